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

# Quantiles: for each of `probs`, the lowest value whose cumulative probability
# is at least that large.
lowest_reaching <- function(values, prob, probs) {
  below <- findInterval(probs - tie_tolerance, cumsum(prob), left.open = TRUE)
  as.double(values[pmin(below + 1, max(length(values), 1))])
}

# The position of the greatest probability. If several are tied, it is the
# first.
likeliest <- function(prob) {
  which(prob >= max(prob, 0) - tie_tolerance)[1]
}

# In the functions below, `values` and `prob` may be matrices, with a column for
# each run.

means_by_run <- function(values, prob) {
  .colSums(values * prob, NROW(prob), NCOL(prob))
}

# One value for each run, repeated to fill its column.
down_runs <- function(x, prob) {
  rep.int(x, rep.int(NROW(prob), NCOL(prob)))
}

cumulative_by_run <- function(prob) {
  prob <- as.matrix(prob)
  sums <- lapply(seq_len(ncol(prob)), function(run) cumsum(prob[, run]))
  structure(unlist(sums), dim = dim(prob))
}

# What lowest_reaching() gives for each run. `at` is one probability, or one for
# each run.
quantile_by_run <- function(values, cumulative, at) {
  n_rows <- nrow(cumulative)
  at <- rep_len(at - tie_tolerance, ncol(cumulative))
  below <- colSums(cumulative < down_runs(at, cumulative))
  as.double(values[(seq_along(at) - 1) * n_rows + pmin(below + 1, n_rows)])
}

# `fun(x)`, for a slow function of values that are mostly the same.
once_for_each <- function(x, fun) {
  distinct <- unique(x)
  fun(distinct)[match(x, distinct)]
}

# The mean, the standard deviation, and the squared deviations with their mean.
# `n` is the sample size, or NULL for an exact distribution.
moments <- function(values, prob, n) {
  mean <- means_by_run(values, prob)
  squares <- (values - down_runs(mean, prob))^2
  variance <- mean_square <- means_by_run(squares, prob)
  if (!is.null(n)) {
    variance <- ifelse(n > 1, variance * n / (n - 1), NA_real_)
  }
  list(
    mean = mean,
    sd = sqrt(variance),
    squares = squares,
    mean_square = mean_square
  )
}
