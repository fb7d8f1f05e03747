# Statistics of a distribution: `values` in increasing order, with their `prob`.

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

# The lowest value that has at least each share `probs` at or below it.
lowest_reaching <- function(values, prob, probs) {
  below <- findInterval(probs - tie_tolerance, cumsum(prob), left.open = TRUE)
  as.double(values[pmin(below + 1, max(length(values), 1))])
}

# The position of the greatest probability; the first of a tie.
likeliest <- function(prob) {
  which(prob >= max(prob, 0) - tie_tolerance)[1]
}

# The mean and the standard deviation. `n` is the sample size, or NULL for an
# exact distribution.
moments <- function(values, prob, n) {
  if (length(values) == 0) {
    return(list(mean = NA_real_, sd = NA_real_))
  }
  mean <- sum(values * prob)
  variance <- sum((values - mean)^2 * prob)
  if (!is.null(n)) {
    variance <- if (n > 1) variance * n / (n - 1) else NA_real_
  }
  list(mean = mean, sd = sqrt(variance))
}
