# The names `conf.int` and `conf.level` are the ones that every tidy() uses.
# nolint start: object_name_linter.

#' Turn a result into a data frame
#'
#' @description
#' These are methods for three functions of the generics package, which broom
#' and tidymodels also provide. Load one of those packages to use them.
#'
#' * `tidy()` gives a row for each statistic, or for each strategy.
#' * `glance()` gives one row for the whole result.
#' * `augment()` gives a row for each game. It needs a simulation with
#'   `keep_games = TRUE`.
#'
#' `ggplot2::ggplot(sim)` uses the same rows as `augment(sim)`. Given one game
#' from [play_cl()], it uses that game's moves.
#'
#' @param x,model `cl_result` or `strategy_result`. A simulation or an exact
#'   solution of any of the games. `tidy()` and `glance()` also take a
#'   `cl_summary`.
#' @param conf.int `logical(1)`. Whether to include confidence intervals.
#' @param conf.level `numeric(1)`. Their confidence level, between 0 and 1.
#' @param data,... Ignored.
#'
#' @return A data frame.
#'
#'   `tidy()` has `term`, `estimate`, and the limits `conf.low` and `conf.high`
#'   that [confint()][confint.cl_result] gives. They are `NA` where there is no
#'   interval. A game show also has the `exact` value.
#'
#'   `glance()` of Chutes and Ladders has `n_players`, `n_games` (`NA` for a
#'   solution) and the statistics of [summary()][summary.cl_result]. It has only
#'   the first player's proportion of wins, `win_prob_1`, so that the rows of
#'   any results can be stacked with `rbind()`. `glance()` of a game show has
#'   its settings, `n_games`, and a proportion of wins for each strategy, such
#'   as `win_prob_stay`.
#'
#'   `augment()` is the simulation's table `games`. For Chutes and Ladders it
#'   includes any games that did not finish, which have `NA` as their `winner`.
#'   The statistics leave those games out.
#' @exportS3Method generics::tidy
#' @examples
#' sim <- simulate_cl(n_players = 2, seed = 1)
#' ggplot2::ggplot(sim, ggplot2::aes(total_turns, factor(winner))) +
#'   ggplot2::geom_boxplot()
#'
#' @examplesIf rlang::is_installed("generics")
#' generics::tidy(sim)
#' generics::glance(simulate_monty(seed = 1))
#' mean(generics::augment(sim)$total_turns)
tidy.cl_result <- function(x, conf.int = TRUE, conf.level = 0.95, ...) {
  call <- current_env()
  rows <- cl_terms(x, check_level(conf.level, "conf.level", call))
  tidy_columns(rows, conf.int, call)
}

#' @rdname tidy.cl_result
#' @exportS3Method generics::tidy
tidy.strategy_result <- function(x, conf.int = TRUE, conf.level = 0.95, ...) {
  call <- current_env()
  rows <- strategy_terms(x, check_level(conf.level, "conf.level", call))
  cbind(tidy_columns(rows, conf.int, call), exact = unname(x$exact))
}
# nolint end

#' @exportS3Method generics::tidy
tidy.cl_summary <- function(x, ...) {
  tidy.cl_result(x$result, ...)
}

tidy_columns <- function(rows, with_limits, call) {
  columns <- list(term = rows$term, estimate = rows$estimate)
  if (check_flag(with_limits, "conf.int", call)) {
    columns <- c(columns, list(conf.low = rows$lower, conf.high = rows$upper))
  }
  list2DF(columns)
}

#' @rdname tidy.cl_result
#' @exportS3Method generics::glance
glance.cl_result <- function(x, ...) {
  rows <- cl_terms(x, 0.95)
  rows <- rows[rows$player %in% c(NA, 1), ]
  one_row(
    list(n_players = x$setup$n_players),
    x,
    rlang::set_names(rows$estimate, rows$term)
  )
}

#' @rdname tidy.cl_result
#' @exportS3Method generics::glance
glance.strategy_result <- function(x, ...) {
  settings <- Filter(rlang::is_scalar_atomic, x$setup)
  one_row(
    settings[union("game", names(settings))],
    x,
    rlang::set_names(summary(x)$prob, paste0("win_prob_", x$strategies))
  )
}

#' @exportS3Method generics::glance
glance.cl_summary <- function(x, ...) {
  glance.cl_result(x$result, ...)
}

one_row <- function(settings, result, statistics) {
  size <- list(n_games = result[["n_games"]] %||% NA_real_)
  count_frame(list2DF(c(settings, size, as.list(statistics))))
}

#' @rdname tidy.cl_result
#' @exportS3Method generics::augment
augment.cl_result <- function(x, ...) {
  kept_games(x, "augment()", current_env())
}

#' @rdname tidy.cl_result
#' @exportS3Method generics::augment
augment.strategy_result <- augment.cl_result

#' @rdname tidy.cl_result
#' @exportS3Method ggplot2::fortify
fortify.cl_result <- function(model, data, ...) {
  kept_games(model, "ggplot()", call = NULL)
}

#' @rdname tidy.cl_result
#' @exportS3Method ggplot2::fortify
fortify.strategy_result <- fortify.cl_result

#' @exportS3Method ggplot2::fortify
fortify.cl_game <- function(model, data, ...) {
  model$moves
}
