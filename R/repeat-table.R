#' Summarise repeated simulations
#'
#' @param object,x `repeated_games`. The result of [repeat_games()], some of its
#'   rows, or several results joined by `rbind()`.
#' @param n `numeric(1)`. The most rows to print. `Inf` prints them all.
#' @param digits `numeric(1)` or `NULL`. Significant digits to print.
#' @param ... Must be empty, except that `print()` ignores it.
#'
#' @return `summary()` returns a data frame with a row for each statistic of
#'   each experiment:
#'
#'   | Column | Meaning |
#'   |---|---|
#'   | `statistic`, `game`, `n_games`, `level`, `exact` | As in `object`. |
#'   | `runs` | The number of runs that had an estimate. |
#'   | `mean`, `lowest`, `highest` | The mean, lowest and highest estimate. |
#'   | `sd` | Their standard deviation, which estimates the standard error. |
#'   | `coverage` | The proportion of the intervals that contain `exact`. |
#' @export
#' @examples
#' small <- repeat_games(solve_monty(), n_games = 100, seed = 1)
#' large <- repeat_games(solve_monty(), n_games = 10000, seed = 2)
#' small
#' summary(rbind(small, large))
summary.repeated_games <- function(object, ...) {
  check_no_dots()
  if (!is_whole_repeat(object)) {
    return(NextMethod())
  }
  experiment <- experiment_of(object)
  of_each <- function(column, fun) {
    one <- function(x) if (all(is.na(x))) NA_real_ else fun(x[!is.na(x)])
    vapply(split(object[[column]], experiment), one, 1, USE.NAMES = FALSE)
  }
  rows <- lapply(unclass(object)[experiment_key], `[`, !duplicated(experiment))
  rows$runs <- as.vector(rowsum(1L - is.na(object$estimate), experiment))
  spread <- list(mean = mean, sd = stats::sd, lowest = min, highest = max)
  rows <- c(rows, lapply(spread, of_each, column = "estimate"))
  rows$coverage <- of_each("covers", mean)
  statistics_frame(list2DF(rows))
}

experiment_key <- c("statistic", "game", "n_games", "level", "exact")

# A number for each row, shared by the rows that repeat one experiment.
experiment_of <- function(repeated) {
  first_alike <- function(x) match(x, x)
  key <- do.call(paste, lapply(unclass(repeated)[experiment_key], first_alike))
  first_alike(key)
}

# A table may have lost rows or columns since it was made.
is_whole_repeat <- function(x) {
  columns <- c(experiment_key, "run", "estimate", "lower", "upper", "covers")
  all(columns %in% names(x)) && nrow(x) > 0
}

#' @rdname summary.repeated_games
#' @export
print.repeated_games <- function(x, ..., n = 20, digits = NULL) {
  if (!identical(n, Inf)) {
    n <- check_number(n, "n", current_env())
  }
  shown <- utils::head(as.data.frame(x), min(n, nrow(x)))
  print(statistics_frame(shown), digits = digits)
  if (nrow(shown) < nrow(x)) {
    cat_lines(paste0(
      "... and ",
      count_of(nrow(x) - nrow(shown), "more row"),
      ". Use summary(), plot() or print(x, n = Inf)."
    ))
  }
  invisible(x)
}
