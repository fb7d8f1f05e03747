# Confidence intervals. Each is a list of `lower` and `upper`. A sample of size
# `n` is its distinct `values`, in increasing order, with their shares `prob`.
# test-intervals.R measures how often each interval contains the true value.

no_interval <- list(lower = NA_real_, upper = NA_real_)

# The length of a game is skewed. With fewer games than these, a 95% interval
# contains the true value only about 90% of the time, so none is given.
fewest_games <- c(mean = 30, sd = 100)

# The probability at or below the upper limit: 0.975 for a 95% interval.
upper_prob <- function(level) {
  (1 + level) / 2
}

# Wilson's interval. It is too narrow within three games of none or of all, so
# there it reaches at least to the exact one-sided limit.
wilson_interval <- function(prob, n, level = 0.95) {
  z <- stats::qnorm(upper_prob(level))
  centre <- (prob + z^2 / (2 * n)) / (1 + z^2 / n)
  half <- z * sqrt(prob * (1 - prob) / n + z^2 / (4 * n^2)) / (1 + z^2 / n)
  exact_limit <- function(count) {
    limit <- rep(Inf, length(count))
    few <- which(count <= 3)
    limit[few] <- stats::qbeta(1 - level, count[few], (n - count)[few] + 1)
    limit
  }
  count <- round(prob * n)
  list(
    lower = pmax(pmin(centre - half, exact_limit(count)), 0),
    upper = pmin(pmax(centre + half, 1 - exact_limit(n - count)), 1)
  )
}

# Bonett and Price's 95% interval for a difference of paired shares. `only_a`
# and `only_b` count the games that just one of the pair won.
paired_interval <- function(only_a, only_b, n) {
  a <- (only_a + 1) / (n + 2)
  b <- (only_b + 1) / (n + 2)
  half <- stats::qnorm(0.975) * sqrt((a + b - (a - b)^2) / (n + 2))
  list(lower = pmax(a - b - half, -1), upper = pmin(a - b + half, 1))
}

mean_interval <- function(values, prob, n, level) {
  if (n < fewest_games[["mean"]] || !varies(values)) {
    return(no_interval)
  }
  sample <- moments(values, prob, n)
  half <- stats::qt(upper_prob(level), n - 1) * sample$sd / sqrt(n)
  list(lower = sample$mean - half, upper = sample$mean + half)
}

# The variance is the mean of the squared deviations, so their spread gives its
# standard error. A sample that happens to lack long games makes both too small.
# Two things allow for that: the error is taken as a share of the true variance,
# and Satterthwaite's degrees of freedom say how well the error itself is known.
sd_interval <- function(values, prob, n, level) {
  if (n < fewest_games[["sd"]] || !varies(values)) {
    return(no_interval)
  }
  sample <- moments(values, prob, n)
  squares <- (values - sample$mean)^2
  excess <- squares / sum(squares * prob) - 1
  spread <- sum(excess^2 * prob)
  kurtosis <- sum(excess^4 * prob) / spread^2
  df <- min(2 * n / max(kurtosis - 1, 0), n - 1, na.rm = TRUE)
  error <- sqrt((spread + 2 / (n - 1)) / n)
  half <- stats::qt(upper_prob(level), df) * error
  list(
    lower = sample$sd / sqrt(1 + half),
    upper = sample$sd / sqrt(max(1 - half, 0))
  )
}

# Between two of the sorted values, whose ranks come from the binomial
# distribution. It holds for every distribution.
median_interval <- function(values, prob, n, level) {
  rank <- stats::qbinom(1 - upper_prob(level), n, 0.5)
  if (rank == 0) {
    return(no_interval)
  }
  limits <- lowest_reaching(values, prob, c(rank, n + 1 - rank) / n)
  list(lower = limits[[1]], upper = limits[[2]])
}

varies <- function(values) {
  any(values != values[[1]])
}
