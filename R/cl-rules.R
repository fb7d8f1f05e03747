#' Rules of Chutes and Ladders
#'
#' @description
#' Players start off the board on square 0, take turns from player 1, and never
#' affect each other. A turn is one spin. Landing on the start of a chute or
#' ladder takes the player to its end, once: jumps do not chain, and a spin that
#' ends where it began takes none. No move goes below square 0. The first to
#' stand on the last square, by a spin or a ladder, wins at once.
#'
#' `cl_rules()` sets the points on which households differ.
#'
#' @section Close games:
#' A game is *close* if a player other than the winner could win with one more
#' spin, ladders counted.
#'
#' @section Unfinished games:
#' A player is *stuck* if the last square cannot be reached from theirs: with
#' the faces 2, 3 and 5, square 99 is a trap. Being stuck at the start is an
#' error. Otherwise stuck players spin on, and a game ends unfinished, with a
#' warning, on the turn that leaves everyone stuck or after `max_rounds`.
#'
#' @param overshoot `character(1)`. What a spin past the last square does: the
#'   player must `"stay"` in place, or will `"bounce"` back by the excess (and
#'   take any jump there), or will `"win"`.
#' @param start `numeric(1)`. The starting square: any before the last. A jump
#'   there is not taken at the outset.
#' @param max_rounds `numeric(1)`. The turns that each player gets before the
#'   game is abandoned.
#'
#' @return A list of class `cl_rules`, for the `rules` argument of [play_cl()]
#'   and its relatives.
#' @export
#' @examples
#' cl_rules(overshoot = "bounce")
#'
#' # From 97, a 5 bounces back to the chute on 98.
#' play_cl(rules = cl_rules("bounce", start = 97), spins = 5)$moves
cl_rules <- function(
  overshoot = c("stay", "bounce", "win"),
  start = 0,
  max_rounds = 1e6
) {
  if (nargs() == 0L) {
    return(the$rules)
  }
  new_rules(overshoot, start, max_rounds, "", environment())
}

new_rules <- function(overshoot, start, max_rounds, prefix, call) {
  arg <- function(name) paste0(prefix, name)
  choices <- c("stay", "bounce", "win")
  rules <- list(
    overshoot = check_choice(overshoot, choices, arg("overshoot"), call),
    start = check_integer(start, arg("start"), call, min = 0),
    max_rounds = check_integer(max_rounds, arg("max_rounds"), call)
  )
  class(rules) <- "cl_rules"
  rules
}

check_rules <- function(rules, call) {
  if (!inherits(rules, "cl_rules") || !is.list(rules)) {
    abort_argument(rules, "rules", "the result of cl_rules()", call)
  }
  new_rules(
    rules[["overshoot"]],
    rules[["start"]],
    rules[["max_rounds"]],
    "rules$",
    call
  )
}

#' @export
print.cl_rules <- function(x, ...) {
  cat_lines(
    "Chutes and Ladders rules",
    paste("  A spin past the last square:", x$overshoot),
    paste("  Starting square:            ", x$start),
    paste("  Most rounds:                ", format_count(x$max_rounds))
  )
  invisible(x)
}
