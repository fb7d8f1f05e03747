# Confidence intervals. Each is a list of `lower` and `upper`. A sample of size
# `n` is its distinct `values`, in increasing order, with their proportions
# `prob`. Matrices of those, with a column for each run, give limits for each
# run. test-intervals.R measures how often each interval contains the true
# value.

no_interval <- list(lower = NA_real_, upper = NA_real_)

# The length of a game is skewed. With fewer games than these, a 95% interval
# contains the true value only about 90% of the time, so none is given.
fewest_games <- c(mean = 30, sd = 100)

# The probability at or below the upper limit: 0.975 for a 95% interval.
upper_prob <- function(level) {
  (1 + level) / 2
}

# Wilson's interval. It is too narrow if there are only one to three successes,
# or one to three failures. There it is widened to reach at least the exact
# one-sided limit.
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

# Bonett and Price's 95% interval for a difference of paired proportions.
# `only_a` and `only_b` count the games that just one of the pair won.
paired_interval <- function(only_a, only_b, n) {
  a <- (only_a + 1) / (n + 2)
  b <- (only_b + 1) / (n + 2)
  half <- stats::qnorm(0.975) * sqrt((a + b - (a - b)^2) / (n + 2))
  list(lower = pmax(a - b - half, -1), upper = pmin(a - b + half, 1))
}

# `sample` is from moments(), and is given if it has been worked out already.
mean_interval <- function(values, prob, n, level, sample = NULL) {
  sample <- sample %||% moments(values, prob, n)
  n <- if_enough(n, "mean", values)
  t <- once_for_each(n - 1, \(df) stats::qt(upper_prob(level), df))
  half <- t * sample$sd / sqrt(n)
  list(lower = sample$mean - half, upper = sample$mean + half)
}

# The variance is the mean of the squared deviations, so their spread gives its
# standard error. A sample that happens to lack long games makes both too small.
# Two things allow for that: the standard error is taken as a proportion of the
# true variance, and Satterthwaite's degrees of freedom say how well the error
# itself is known.
sd_interval <- function(values, prob, n, level, sample = NULL) {
  sample <- sample %||% moments(values, prob, n)
  n <- if_enough(n, "sd", values)
  variance <- down_runs(sample$mean_square, prob)
  excess_squared <- (sample$squares / variance - 1)^2
  spread <- means_by_run(excess_squared, prob)
  kurtosis <- means_by_run(excess_squared^2, prob) / spread^2
  df <- pmin(2 * n / pmax(kurtosis - 1, 0), n - 1, na.rm = TRUE)
  error <- sqrt((spread + 2 / (n - 1)) / n)
  half <- stats::qt(upper_prob(level), df) * error
  half[is.na(n)] <- NA
  list(
    lower = sample$sd / sqrt(1 + half),
    upper = sample$sd / sqrt(pmax(1 - half, 0))
  )
}

# The interval for the median runs between two of the sorted values, whose ranks
# come from the binomial distribution. It holds for every distribution.
median_interval <- function(values, prob, n, level, cumulative = NULL) {
  cumulative <- cumulative %||% cumulative_by_run(prob)
  rank <- once_for_each(n, \(n) stats::qbinom(1 - upper_prob(level), n, 0.5))
  rank[rank == 0] <- NA
  list(
    lower = quantile_by_run(values, cumulative, rank / n),
    upper = quantile_by_run(values, cumulative, (n + 1 - rank) / n)
  )
}

# `n`, or NA where a run has too few games or only one value.
if_enough <- function(n, statistic, values) {
  values <- as.matrix(values)
  varies <- values[1, ] != values[nrow(values), ]
  ifelse(n >= fewest_games[[statistic]] & varies, n, NA_real_)
}

# The interval for a - b, from each one's `estimate`, `lower` and `upper`, and
# the correlation of the two estimates. This is Zou and Donner's method, which
# for two proportions is Newcombe's.
difference_interval <- function(a, b, correlation = 0) {
  combine <- function(of_a, of_b) {
    squared <- of_a^2 + of_b^2 - 2 * correlation * of_a * of_b
    ifelse(is.infinite(of_a + of_b), Inf, sqrt(pmax(squared, 0)))
  }
  difference <- a$estimate - b$estimate
  list(
    lower = difference - combine(a$estimate - a$lower, b$upper - b$estimate),
    upper = difference + combine(a$upper - a$estimate, b$estimate - b$lower)
  )
}
