#' Which spinner should I use here?
#'
#' @description
#' Suppose that before every spin you may choose among several spinners.
#' `best_spinner()` finds the choice on each square that gives one player the
#' fewest turns on average. The answer is exact. If two spinners are equally
#' good (to 12 digits), the first in the list is chosen.
#'
#' @details
#' A spinner that could never finish by itself can still be the best on some
#' squares. Where a player could get stuck, the choice first makes the chance of
#' finishing as great as it can be, and then makes the games that finish as
#' short as they can be. You get a warning if a player may get stuck even so.
#'
#' Against an opponent, the fewest turns on average is not quite the same as the
#' best chance of winning, which also depends on where the opponent is.
#'
#' The method is *policy iteration*. It solves the game under one set of
#' choices, as [solve_squares()] does. Then each square takes the spinner that
#' would be best if only the next spin could be changed, and this is repeated
#' until no square changes. It ignores `max_rounds` and `bump`. You get an error
#' with `streak`, or with a `memory` that changes, because the best choice then
#' depends on more than the square. You also get an error if the best mean is
#' more than a billion turns.
#'
#' @inheritParams play_cl
#' @param spinners `list`. The spinners to choose from, each in any form that
#'   [make_spinner()] describes. Their names, if any, label the choices.
#'
#' @return A [spinner_by_square()] of class `cl_best_spinner`, which you can
#'   give as `spinner`. It also has, for each square from 0 to the last but one,
#'   `turns_left` (the mean among the games that finish) and `p_finish`.
#'   `as.data.frame()` gives `square`, `choice` and `turns_left`, and `plot()`
#'   colours the board by the choice.
#' @seealso `vignette("markov-chain")`.
#' @export
#' @examples
#' best <- best_spinner(list(3, 6))
#' best
#' plot(best)
#' head(as.data.frame(best))
#'
#' # Does the choice beat going first?
#' solve_cl(2, spinner_by_player(list(6, best)))$winners
best_spinner <- function(
  spinners,
  board = standard_board(),
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  check_given(spinners = missing(spinners))
  spinners <- check_spinner_list(spinners, "cl_spinners", "spinners", call)
  setup <- check_solo(1, board, rules, call)
  # The engine chooses among the spinners of several players.
  setup$spinner <- new_by_player(spinners)
  if (length(given_starts(setup$rules)) > 1) {
    words <- word_rule_fault(list(problem = "several_starts"))
    abort(words$cause, words$message, call)
  }
  setup <- with_move_table(setup, call, from_any_square = TRUE)
  found <- with_progress("Choosing", NULL, function(progress) {
    course <- engine_course(setup, from_any_square = TRUE)
    from_engine(native_best(course, progress), call)
  })
  # The engine is given each different spinner once.
  firsts <- which(!duplicated(spinners))
  best <- new_by_square(spinners, firsts[found$choice])
  setup$spinner <- best
  p_finish <- found$p_finish[[start_squares(setup) + 1]]
  if (p_finish < 1) {
    warn(
      "unfinished",
      "Even with the best choices, a player can get stuck.",
      describe_finishing(p_finish),
      "`turns_left` counts only the games that finish."
    )
  }
  structure(
    c(best, found[c("turns_left", "p_finish")], list(setup = setup)),
    class = c("cl_best_spinner", class(best))
  )
}
