#' Look at the games of a result
#'
#' `head()` and `tail()` show the first and last games of a simulation.
#' `min()`, `max()`, `range()`, `sd()` and `IQR()` describe the length of a game
#' of Chutes and Ladders, as [mean() and its relatives][summary.cl_result] do.
#' They leave out the games that did not finish.
#'
#' `sort()`, `ecdf()` and `t.test()` work on those lengths too. For the chance
#' that a game ends within 20 turns, use [`mean(x <= 20)`][length_events], which
#' also works on an exact solution.
#'
#' `var(sim)` does not work, because R does not let a package extend `var()`.
#' Use `sd(sim)^2`. For any other statistic, start from the lengths, as in
#' `mean(as.numeric(sim), trim = 0.1)`.
#'
#' A game show has a result for each strategy and no length, so use
#' [summary()][summary.strategy_result] on it.
#'
#' @param x `cl_result` or `strategy_result`. A simulation or an exact solution
#'   of any of the games.
#' @param n `numeric(1)`. The number of rows, as [head()] takes it.
#' @param ... For `min()`, `max()` and `range()`, results or numbers. For
#'   the others, arguments for R's usual method.
#' @param y `cl_sim`, `numeric` or `NULL`. A second sample, for `t.test()`.
#' @param decreasing `logical(1)`. Whether to put the longest games first.
#' @param na.rm `logical(1)`. Whether to ignore a result in which no game
#'   finished.
#'
#' @return `head()` and `tail()` return rows of the table `games`. An exact
#'   solution has no games, and nor has a simulation with `keep_games = FALSE`.
#'   For those you get rows of `as.data.frame(x)`.
#'
#'   `min()`, `max()` and `range()` return the lengths seen in a simulation, or
#'   the lengths that are possible in a solution.
#'
#'   `as.numeric()` returns the length of each finished game, in order. That is
#'   how `sd()`, `IQR()`, `sort()`, `ecdf()` and `t.test()` get their data, so
#'   they all need a simulation with `keep_games = TRUE`.
#' @seealso [augment()][tidy.cl_result] for all the games.
#' @exportS3Method utils::head
#' @examples
#' sim <- simulate_cl(n_players = 2, seed = 1)
#' head(sim)
#' range(sim)
#' sd(sim)
#' var(as.numeric(sim))
#' ecdf(sim)(50)
#' t.test(sim, mu = 50)
#'
#' tail(simulate_monty(seed = 1), 3)
head.cl_result <- function(x, n = 6L, ...) {
  utils::head(rows_to_show(x), n, ...)
}

#' @rdname head.cl_result
#' @exportS3Method utils::tail
tail.cl_result <- function(x, n = 6L, ...) {
  utils::tail(rows_to_show(x), n, ...)
}

#' @rdname head.cl_result
#' @exportS3Method utils::head
head.strategy_result <- head.cl_result

#' @rdname head.cl_result
#' @exportS3Method utils::tail
tail.strategy_result <- tail.cl_result

rows_to_show <- function(result) {
  games <- result[["games"]]
  if (is.null(games) && is_simulation(result)) {
    inform(
      "no_games",
      "This simulation did not keep its games, so these rows are totals.",
      "To see the games, simulate with `keep_games = TRUE`."
    )
  }
  games %||% as.data.frame(result)
}

# `what` is the code that needs the games.
kept_games <- function(result, what, call, instead = NULL) {
  hint <- if (is_simulation(result)) {
    "Simulate with {.code keep_games = TRUE}, or use {.fn summary}."
  } else {
    "An exact solution plays no games. Use {.fn summary}, or a simulation."
  }
  result[["games"]] %||%
    abort(
      "argument",
      c(
        "{.code {what}} needs every game, but this result has none.",
        i = instead,
        i = hint
      ),
      call
    )
}

finished_lengths <- function(result, what, call, instead = NULL) {
  games <- kept_games(result, what, call, instead)
  as.double(games$total_turns[!is.na(games$winner)])
}

#' @rdname head.cl_result
#' @export
as.double.cl_result <- function(x, ...) {
  finished_lengths(x, "as.numeric()", current_env())
}

# ecdf() gets its data from this.
#' @rdname head.cl_result
#' @export
sort.cl_result <- function(x, decreasing = FALSE, ...) {
  call <- current_env()
  decreasing <- check_flag(decreasing, "decreasing", call)
  instead <- "For the chance that a game ends within 20 turns, use
              {.code mean(x <= 20)}."
  sort(finished_lengths(x, "sort() or ecdf()", call, instead), decreasing, ...)
}

# nolint start: object_name_linter, object_usage_linter.
#' @rdname head.cl_result
#' @importFrom stats t.test
#' @method t.test cl_result
#' @export
t.test.cl_result <- function(x, y = NULL, ...) {
  call <- current_env()
  samples <- c(
    deparse1(substitute(x)),
    if (!is.null(y)) deparse1(substitute(y))
  )
  if (inherits(y, "cl_result")) {
    if (is_simulation(x) && is_simulation(y) && !isTRUE(list(...)$paired)) {
      check_independent(x, y, call)
    }
    y <- finished_lengths(y, "t.test()", call)
  } else if (is.numeric(y) && length(y) == 1) {
    hint <- "To test the mean against a value, name it: {.code mu = 40}."
    abort_argument(y, "y", "a second sample", call, hint)
  } else if (!is.null(y) && !is.numeric(y)) {
    abort_argument(
      y,
      "y",
      "a simulation of Chutes and Ladders, or numbers",
      call
    )
  }
  test <- stats::t.test(finished_lengths(x, "t.test()", call), y, ...)
  test$data.name <- paste("game lengths of", paste(samples, collapse = " and "))
  test
}

#' @method t.test strategy_result
#' @export
t.test.strategy_result <- function(x, ...) {
  abort_no_length(
    "t.test",
    "Use {.fn confint} for each strategy's proportion of wins, and
     {.fn compare_strategies} or {.fn compare_games} for differences."
  )
}

#' @rdname head.cl_result
#' @export
Summary.cl_result <- function(..., na.rm = FALSE) {
  if (!.Generic %in% c("min", "max", "range")) {
    abort(
      "argument",
      c(
        "{.fn {(.Generic)}} does not work on a simulation or a solution.",
        i = "Use it on a column of the games, as in
             {.code sum(sim$games$total_turns)}."
      ),
      call = NULL
    )
  }
  ends <- function(x) {
    if (inherits(x, "cl_result")) length_quantiles(x, c(0, 1)) else x
  }
  do.call(.Generic, c(lapply(list(...), ends), na.rm = na.rm))
}

#' @export
Summary.strategy_result <- function(..., na.rm = FALSE) {
  abort_no_length(.Generic)
}

#' @export
Ops.strategy_result <- function(e1, e2) {
  abort_no_length(.Generic)
}

#' @export
Ops.cl_game <- function(e1, e2) {
  abort_one_game(.Generic)
}

#' @export
Summary.cl_game <- function(..., na.rm = FALSE) {
  abort_one_game(.Generic)
}
# nolint end

#' @export
mean.strategy_result <- function(x, ...) {
  abort_no_length("mean")
}

#' @export
median.strategy_result <- function(x, ...) {
  abort_no_length("median")
}

#' @export
quantile.strategy_result <- function(x, ...) {
  abort_no_length("quantile")
}

#' @export
as.double.strategy_result <- function(x, ...) {
  abort_no_length("as.numeric")
}

#' @export
sort.strategy_result <- function(x, decreasing = FALSE, ...) {
  abort_no_length(c("sort", "ecdf"))
}

abort_no_length <- function(generic, hint = NULL) {
  abort(
    "argument",
    c(
      "{.code {as_code(generic)}} {?does/do} not work on a game show, which has
       a result for each strategy.",
      i = hint %||%
        "Use {.fn summary} for each strategy's proportion of wins, or
         {.fn plot}."
    ),
    call = NULL
  )
}

#' @export
mean.cl_game <- function(x, ...) {
  abort_one_game("mean")
}

#' @export
median.cl_game <- function(x, ...) {
  abort_one_game("median")
}

abort_one_game <- function(generic) {
  abort(
    "argument",
    c(
      "{.code {as_code(generic)}} does not work on one game.",
      i = "Its length is {.code game$total_turns}. For many games, use
           {.fn simulate_cl}."
    ),
    call = NULL
  )
}

# A function is shown with brackets, and an operator without.
as_code <- function(generic) {
  sub("([a-z])$", "\\1()", generic)
}
