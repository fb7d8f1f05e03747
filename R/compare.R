#' Compare two games
#'
#' Gives the difference between each statistic of two results, with a confidence
#' interval. If the interval does not contain zero, that is evidence of a real
#' difference.
#'
#' @section Independent simulations:
#' Give the two simulations different seeds, or none. Two that share a seed are
#' not independent, and you get an error. One of `x` and `y` can be an exact
#' solution. Two solutions need no interval, so their limits are `NA`.
#'
#' Each interval is built from the two that [confint()][confint.cl_result]
#' gives, by Zou and Donner's method. It is `NA` if either of those is.
#'
#' @section Paired games:
#' With `paired = TRUE`, both set-ups are played again with the same random
#' numbers, for as many games as `x` has. In Chutes and Ladders, a player's
#' first spin in game 1 comes from the same random number under both set-ups,
#' and so does every later spin. In a game show, the prizes and the picks come
#' from the same random numbers. This is called using *common random numbers*.
#' Much of the luck cancels in the difference, so the interval is narrower. The
#' more alike the set-ups are, the narrower it is. Pairing does not make the
#' interval for the median narrower.
#'
#' A paired comparison can have up to 10,000,000 games. If fewer than 100 of
#' them differ in length, that is too few to measure the effect of pairing, and
#' the intervals for lengths are as wide as those of independent games.
#'
#' @param x,y `cl_result` or `strategy_result`. Two simulations or exact
#'   solutions of the same game, with any settings.
#' @param ... Must be empty. Give the arguments after it by name.
#' @param paired `logical(1)`. Whether to play both set-ups again with the same
#'   random numbers. Then `x` must be a simulation.
#' @param level `numeric(1)`. The confidence level, between 0 and 1.
#' @param seed `numeric(1)`, `character(1)` or `NULL`. A seed for the paired
#'   games: see [randomness].
#'
#' @return A data frame with a row for each `statistic` that
#'   [confint()][confint.cl_result] gives for both results. It has the two
#'   values `x` and `y`, their `difference` (`x` minus `y`), and its limits
#'   `lower` and `upper`.
#' @seealso `vignette("simulation-error")`, [games_needed()], [repeat_games()],
#'   and [compare_strategies()] for two strategies of one simulation.
#' @export
#' @examples
#' stay <- simulate_cl(seed = 1)
#' win <- simulate_cl(rules = cl_rules(overshoot = "win"), seed = 2)
#' compare_games(stay, win)
#' compare_games(stay, win, paired = TRUE, seed = 3)
#'
#' compare_games(solve_monty(), solve_monty(n_doors = 4))
compare_games <- function(
  x,
  y,
  ...,
  paired = FALSE,
  level = 0.95,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  check_given(x = missing(x), y = missing(y))
  check_result(x, "x", call)
  check_result(y, "y", call)
  check_same_game(x, y, call)
  level <- as.double(check_level(level, "level", call))
  sides <- list(x = x, y = y)
  if (check_flag(paired, "paired", call)) {
    sides <- with_seed(seed, play_paired(sides, call))
  } else if (!is.null(seed)) {
    check_seed(seed, call)
    inform("ignored", "`seed` was ignored, because `paired` is FALSE.")
  }
  if (!paired && is_simulation(x) && is_simulation(y)) {
    check_independent(x, y, call)
  }
  rows <- lapply(sides, terms_to_compare, level)
  shared <- intersect(rows$x$term, rows$y$term)
  rows <- lapply(rows, function(side) side[match(shared, side$term), ])
  correlation <- if (paired) vapply(shared, paired_correlation, 1, sides) else 0
  limits <- if (is_simulation(x) || is_simulation(y)) {
    difference_interval(rows$x, rows$y, unname(correlation))
  }
  difference <- rows$x$estimate - rows$y$estimate
  # Two solutions can reach one value with different rounding.
  difference[which(abs(difference) <= tie_tolerance * rows$x$estimate)] <- 0
  statistics_frame(data.frame(
    statistic = shared,
    x = rows$x$estimate,
    y = rows$y$estimate,
    difference = difference,
    limits %||% no_interval
  ))
}

check_same_game <- function(x, y, call) {
  game_of <- function(result) result$setup[["game"]] %||% "Chutes and Ladders"
  if (!identical(game_of(x), game_of(y))) {
    abort(
      "argument",
      c(
        "{.arg x} and {.arg y} must be results of the same game.",
        x = "{.arg x} is {game_of(x)}, and {.arg y} is {game_of(y)}."
      ),
      call
    )
  }
}

# For an exact value, both limits of the interval are the value itself.
terms_to_compare <- function(result, level) {
  rows <- result_terms(result, level)
  if (!is_simulation(result)) {
    rows$lower <- rows$upper <- rows$estimate
  }
  if (inherits(result, "cl_result")) {
    rows <- rows[!rows$term %in% without_interval, ]
  }
  rows
}
