#' Summarise a simulation or solution of Chutes and Ladders
#'
#' A game's length is the number of turns that all the players took together.
#' Statistics leave out the games that did not finish, and are `NA` if no game
#' finished. When two values are tied (within 1e-12), the lower one is chosen.
#' So a median or a quantile is always a length that a game can have.
#'
#' @param object,x `cl_sim`, `cl_solution` or `cl_summary`. The result of
#'   [simulate_cl()], [bind_games()] or [solve_cl()], or its summary.
#' @param probs `numeric`. Probabilities, from 0 to 1.
#' @param names `logical(1)`. Whether to name the quantiles.
#' @param na.rm `logical(1)`. It has no effect, because games that did not
#'   finish are always left out.
#' @param ... Must be empty, except that `print()` and `as.data.frame()` ignore
#'   it.
#'
#' @return `summary()` returns a list of class `cl_summary`, which prints as a
#'   table:
#'
#' | Field | Meaning |
#' |---|---|
#' | `min_turns`, `max_turns` | The shortest and longest seen, or possible. |
#' | `min_possible` | The shortest possible game, if it is known. |
#' | `p_min` | The proportion of games that took `min_possible` turns. |
#' | `mean_turns`, `median_turns` | The mean and the median length. |
#' | `sd_turns` | The standard deviation of the length. |
#' | `mean_rounds` | The mean number of turns that the winner took. |
#' | `win_prob` | Each player's proportion of the wins. |
#' | `p_close` | The proportion of close games: see [cl_rules()]. |
#' | `p_finish` | The proportion of all games that finish. |
#' | `likeliest_square` | The likeliest square after turn `at_turn`. |
#' | `runner_up_square` | The next likeliest square. |
#'
#' Squares count only the players who were still playing at turn `at_turn`. The
#' two likeliest squares are often so close that a correct simulation puts them
#' in the wrong order, so both are printed.
#'
#' `as.data.frame()` of a summary has `statistic`, `player`, `estimate`, and for
#' a simulation the limits `lower` and `upper` of a
#' [95% confidence interval][confint.cl_result].
#'
#' `as.data.frame()` of a simulation or solution is its frequency table
#' `lengths`, which has a row for each length, **not for each game**. So the
#' mean of its column `total_turns` is not the mean length. Use `mean()`,
#' `median()` and `quantile()` on the result itself, or get a row for each game
#' from [augment()][tidy.cl_result].
#' @seealso [confint()][confint.cl_result], [tidy()][tidy.cl_result],
#'   [head() and range()][head.cl_result], [hist()][hist.cl_result] and
#'   [plot()][autoplot.cl_result].
#' @export
#' @examples
#' sim <- simulate_cl(n_players = 3, seed = 1)
#' summary(sim)$win_prob
#' as.data.frame(summary(sim))
#' quantile(solve_cl(), c(0.5, 0.9, 0.99))
summary.cl_result <- function(object, ...) {
  check_no_dots()
  estimates <- cl_estimates(as_runs(object))
  of_games <- c("games", "players", "first_lengths", "streams")
  rest <- list(
    runner_up_square = runner_up_square(object$squares),
    estimates = estimate_table(estimates),
    result = object[setdiff(names(object), of_games)]
  )
  class(rest$result) <- class(object)
  structure(c(pluck(estimates, "estimate"), rest), class = "cl_summary")
}

runner_up_square <- function(squares) {
  others <- -max(likeliest(squares$prob), 1, na.rm = TRUE)
  squares$square[others][likeliest(squares$prob[others])]
}

# The tables `lengths`, `winners` and `squares` of any result. `values` holds
# probabilities for a solution, and counts for a simulation, which passes its
# own `table` function to turn them into proportions.
result_tables <- function(values, table = exact_table) {
  turns <- values$total_turns
  if (all(turns <= .Machine$integer.max)) {
    turns <- as.integer(turns)
  }
  on_square <- which(values$squares > 0)
  list(
    lengths = table(total_turns = turns, values = values$lengths),
    winners = table(
      player = seq_along(values$winners),
      values = values$winners
    ),
    squares = table(square = on_square - 1L, values = values$squares[on_square])
  )
}

exact_table <- function(..., values) {
  new_frame(..., prob = values)
}

#' @rdname summary.cl_result
#' @importFrom stats quantile
#' @export
quantile.cl_result <- function(x, probs = seq(0, 1, 0.25), ..., names = TRUE) {
  call <- current_env()
  check_no_dots()
  if (!is.numeric(probs) || anyNA(probs) || any(probs < 0 | probs > 1)) {
    abort_argument(probs, "probs", "numbers from 0 to 1", call)
  }
  values <- length_quantiles(x, probs)
  if (check_flag(names, "names", call) && length(probs) > 0) {
    names(values) <- format_percent(probs)
  }
  values
}

# nolint start: object_name_linter.
#' @rdname summary.cl_result
#' @param trim `numeric(1)`. Must be 0, since the mean is of all the games.
#' @export
mean.cl_result <- function(x, trim = 0, na.rm = FALSE, ...) {
  hint <- "For the length of each game, use {.code as.numeric(sim)}."
  check_no_dots(hint)
  if (!is.numeric(trim) || !isTRUE(trim == 0)) {
    abort_argument(trim, "trim", "0", current_env(), hint)
  }
  summary(x)$mean_turns
}

#' @rdname summary.cl_result
#' @importFrom stats median
#' @export
median.cl_result <- function(x, na.rm = FALSE, ...) {
  check_no_dots("For the length of each game, use {.code as.numeric(sim)}.")
  length_quantiles(x, 0.5)
}
# nolint end

#' @rdname summary.cl_result
#' @export
as.data.frame.cl_result <- function(x, ...) {
  x$lengths
}

#' @rdname summary.cl_result
#' @export
quantile.cl_summary <- function(x, ...) {
  quantile(x$result, ...)
}

#' @rdname summary.cl_result
#' @export
as.data.frame.cl_summary <- function(x, ...) {
  x$estimates
}
