# The columns of a run's `results`: see student-games.R.

column_fields <- function(results) {
  c("winner", rep(count_fields(), each = (ncol(results) - 1) / 3))
}

field_of <- function(results, fields) {
  results[, column_fields(results) %in% fields, drop = FALSE]
}

total_turns <- function(results) {
  rowSums(field_of(results, "turns"))
}
