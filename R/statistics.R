# Estimates and 95% intervals. Distributions are `values` in increasing order,
# with their `prob`.

z_95 <- function() stats::qnorm(0.975)

# Probabilities closer than this count as tied.
tie_tolerance <- 1e-12

share <- function(count, total) {
  if (total > 0) count / total else rep(NA_real_, length(count))
}

# The sum of `values` for each of `keys`, where `key` labels each value.
sum_by <- function(values, key, keys) {
  groups <- split(values, factor(match(key, keys), seq_along(keys)))
  vapply(groups, sum, 1, USE.NAMES = FALSE)
}

wilson_interval <- function(prob, n) {
  z <- z_95()
  centre <- (prob + z^2 / (2 * n)) / (1 + z^2 / n)
  half <- z * sqrt(prob * (1 - prob) / n + z^2 / (4 * n^2)) / (1 + z^2 / n)
  list(
    lower = ifelse(prob == 0, 0, centre - half),
    upper = ifelse(prob == 1, 1, centre + half)
  )
}

# Bonett and Price's interval for a difference of paired shares. `only_a` and
# `only_b` count the games that just one of the pair won.
paired_interval <- function(only_a, only_b, n) {
  a <- (only_a + 1) / (n + 2)
  b <- (only_b + 1) / (n + 2)
  half <- z_95() * sqrt((a + b - (a - b)^2) / (n + 2))
  list(lower = pmax(a - b - half, -1), upper = pmin(a - b + half, 1))
}

# The lowest value that has at least each share `probs` at or below it.
lowest_reaching <- function(values, prob, probs) {
  below <- findInterval(probs - tie_tolerance, cumsum(prob), left.open = TRUE)
  as.double(values[pmin(below + 1, max(length(values), 1))])
}

# The position of the greatest probability; the first of a tie.
likeliest <- function(prob) {
  which(prob >= max(prob, 0) - tie_tolerance)[1]
}

# The mean and standard deviation, each with its interval. `n` is the sample
# size, or NULL for an exact distribution.
moments <- function(values, prob, n) {
  none <- c(NA_real_, NA_real_)
  if (length(values) == 0) {
    return(list(mean = c(NA, none), sd = c(NA, none)))
  }
  mean <- sum(values * prob)
  variance <- sum((values - mean)^2 * prob)
  if (is.null(n)) {
    return(list(mean = c(mean, none), sd = c(sqrt(variance), none)))
  }
  if (n == 1) {
    return(list(mean = c(mean, none), sd = c(NA, none)))
  }
  sd <- sqrt(variance * n / (n - 1))
  # Lengths are far from normal, so the spread of `sd` comes from the kurtosis.
  kurtosis <- if (sd > 0) sum((values - mean)^4 * prob) / variance^2 else 1
  sides <- c(0, -1, 1)
  list(
    mean = mean + sides * stats::qt(0.975, n - 1) * sd / sqrt(n),
    sd = sd * exp(sides * z_95() * sqrt(max(kurtosis - 1, 0) / (4 * n)))
  )
}
