#' How many games are enough?
#'
#' @description
#' Answers one of two questions about a simulation, before you run it:
#'
#' * With `margin`: how many games give a confidence interval whose margin of
#'   error is at most `margin`?
#' * With `against`: how many games does a two-sided test need, to show that the
#'   true value is different from `against`?
#'
#' @details
#' Both answers use the normal approximation. Let *s* be the standard deviation
#' of one game's result, and *z* be `qnorm((1 + level) / 2)`. Then a given
#' margin of error needs \eqn{(z s / margin)^2} games. A test needs
#' \eqn{((z s_0 + z_{power} s) / d)^2}, where *d* is the distance from
#' `against`. For a proportion, \eqn{s_0} is what *s* would be if `against` were
#' true. Otherwise it is *s*.
#'
#' The answer allows for games that do not finish. It is at least 30 for a mean
#' and 100 for `"sd_turns"`, since fewer games give no interval. A message says
#' if a proportion is too rare for the approximation. For `"sd_turns"`, the real
#' power can differ from `power` by about 0.05.
#'
#' @param x `cl_result` or `strategy_result`. An exact solution of any of the
#'   games. A simulation works too, but then the answer is itself an estimate.
#' @param statistic `character(1)`. For a game show, a strategy's name. For
#'   Chutes and Ladders, `"mean_turns"`, `"sd_turns"`, `"mean_rounds"`,
#'   `"p_min"`, `"p_close"`, `"p_finish"`, or a player's proportion of wins,
#'   such as `"win_prob_1"`.
#' @param margin `numeric(1)` or `NULL`. The margin of error (half of the
#'   interval's width), in the statistic's own units. For one percentage point,
#'   use 0.01.
#' @param against `numeric(1)` or `NULL`. The value under the null hypothesis.
#'   Give either this or `margin`.
#' @param ... Must be empty. Give the arguments after it by name.
#' @param level `numeric(1)`. The confidence level, between 0 and 1. The test's
#'   significance level is `1 - level`.
#' @param power `numeric(1)`. With `against`, the probability that the test
#'   finds the difference. It must be at least 0.5, and below 1.
#'
#' @return A whole number of games.
#' @seealso `vignette("simulation-error")`, [repeat_games()], [compare_games()].
#' @export
#' @examples
#' games_needed(solve_big_deal(), "Jane", margin = 0.01)
#' games_needed(solve_cl(), "mean_turns", margin = 0.1)
#'
#' # How many games show that going first is an advantage?
#' games_needed(solve_cl(n_players = 2), "win_prob_1", against = 0.5)
games_needed <- function(
  x,
  statistic,
  margin = NULL,
  against = NULL,
  ...,
  level = 0.95,
  power = 0.9
) {
  call <- current_env()
  check_no_dots()
  check_given(x = missing(x), statistic = missing(statistic))
  check_result(x, "x", call)
  z <- stats::qnorm(upper_prob(check_level(level, "level", call)))
  if (check_level(power, "power", call) < 0.5) {
    abort_argument(power, "power", "at least 0.5, such as 0.9", call)
  }
  if (is.null(margin) == is.null(against)) {
    abort(
      "argument",
      c(
        "Give exactly one of {.arg margin} and {.arg against}.",
        i = "Use {.arg margin} for the width of an interval, and {.arg against}
             to tell the statistic from another value."
      ),
      call
    )
  }
  game <- one_game_of(x, statistic, call)
  root <- if (is.null(against)) {
    z * game$sd / check_margin(margin, game, call)
  } else {
    against <- check_against(against, game, call)
    null_sd <- if (game$is_share) share_sd(against) else game$sd
    (z * null_sd + stats::qnorm(power) * game$sd) / (game$value - against)
  }
  if (is_simulation(x)) {
    inform(
      "estimated",
      "`x` is a simulation, so this number is an estimate too.",
      "For a number that does not vary, give the exact solution as `x`."
    )
  }
  if (game$is_share && root^2 * min(game$value, 1 - game$value) < 10) {
    inform(
      "rough",
      "This number is too rough to trust: with so few games, the rarer outcome",
      "would come up fewer than 10 times. Check it with `repeat_games()`."
    )
  }
  ceiling(as.double(max(root^2, game$fewest) / game$counted))
}

share_sd <- function(prob) {
  sqrt(max(prob * (1 - prob), 0))
}

# Returns the statistic's `value`, the `sd` of one game's result, the proportion
# of games that are `counted` in the statistic, and the `fewest` games that give
# it an interval.
one_game_of <- function(x, statistic, call) {
  rows <- result_terms(x, 0.95)
  in_steps <- if (inherits(x, "cl_result")) c(without_interval, "median_turns")
  if (rlang::is_string(statistic) && statistic %in% in_steps) {
    abort(
      "argument",
      c(
        "The normal approximation does not hold for {.val {statistic}}, which
         moves in whole steps.",
        i = "To see how much it varies, use {.fn repeat_games}."
      ),
      call
    )
  }
  statistic <- check_statistic(statistic, setdiff(rows$term, in_steps), call)
  value <- rows$estimate[rows$term == statistic]
  game <- list(sd = share_sd(value), is_share = TRUE, counted = 1, fewest = 1)
  if (inherits(x, "cl_result")) {
    game <- utils::modifyList(game, one_cl_game(x, statistic))
  }
  if (is.na(value)) {
    message <- "Too few games finish in {.arg x} to give {.val {statistic}}."
    abort("argument", message, call)
  }
  if (!isTRUE(game$sd > 1e-7)) {
    abort(
      "argument",
      c(
        "{.val {statistic}} does not vary from game to game in {.arg x}, so it
         has no simulation error to measure.",
        i = if (is_simulation(x)) "Give the exact solution, or more games."
      ),
      call
    )
  }
  c(game, value = value)
}

one_cl_game <- function(x, statistic) {
  runs <- as_runs(x)
  spread <- function(values) moments(values, runs$prob, NULL)
  turns <- spread(runs$turns)
  sd <- switch(
    statistic,
    mean_turns = turns$sd,
    mean_rounds = spread(as_rounds(runs$turns, x$setup$n_players))$sd,
    sd_turns = spread(turns$squares)$sd / (2 * turns$sd)
  )
  counted <- list(counted = if (statistic == "p_finish") 1 else x$p_finish)
  if (is.null(sd)) {
    return(counted)
  }
  fewest <- fewest_games[[if (statistic == "sd_turns") "sd" else "mean"]]
  c(counted, sd = sd, is_share = list(FALSE), fewest = fewest)
}

share_hint <- "A proportion runs from 0 to 1, so 5% is 0.05."

check_margin <- function(margin, game, call) {
  if (!is_number(margin) || margin < 1e-100) {
    abort_argument(margin, "margin", "a number above 0", call)
  }
  if (game$is_share && margin >= 1) {
    abort_argument(margin, "margin", "below 1", call, share_hint)
  }
  as.double(margin)
}

check_against <- function(against, game, call) {
  if (!is_number(against)) {
    abort_argument(against, "against", "a number", call)
  }
  if (game$is_share && (against < 0 || against > 1)) {
    abort_argument(against, "against", "from 0 to 1", call, share_hint)
  }
  if (abs(game$value - against) <= tie_tolerance * max(game$value, 1)) {
    abort(
      "argument",
      c(
        "The statistic is equal to {.arg against}, so no number of games can
         tell them apart.",
        i = "To show that it is close to that value, use {.arg margin}."
      ),
      call
    )
  }
  as.double(against)
}
