#' Design a board whose games have a given mean length
#'
#' Searches for a board that could be printed and played, and whose exact mean
#' length, `mean(solve_cl())`, is close to `mean_turns`. Use it to fit a game
#' into a lesson, or to get a new board each year that plays like the last one.
#'
#' The board always has these properties:
#'
#' * It has exactly the chutes and ladders that you ask for, and at most one of
#'   them starts or ends on any square.
#' * No player can get stuck, given `spinner` and `rules`.
#' * Every jump ends on a different row from the one where it starts.
#' * Straight lines between the jumps' ends cross at most once for every three
#'   jumps.
#' * The shortest game takes at least a third of the turns that it would take
#'   with no jumps.
#'
#' The search also prefers a mixture of long and short jumps that are spread
#' over the board and do not hide each other's ends. The board may look less
#' tidy if you ask for a mean that is very small or very large for its size.
#'
#' The search does a fixed amount of work, so a seed gives the same board on
#' every computer. If it finds no board, the error gives the nearest mean that
#' it reached, which is also in the error's field `nearest`. The board can have
#' up to 2,500 squares. The search takes longer with the rule `bump`.
#'
#' @inheritParams make_random_board
#' @inheritParams play_cl
#' @param mean_turns `numeric(1)`. The mean length of a game, counting the turns
#'   of all the players. If `max_rounds` stops some games, the mean counts only
#'   the games that finish, and you get a warning.
#' @param tolerance `numeric(1)`. How far the mean may be from `mean_turns`, as
#'   a proportion of it: 0.01 is 1%. It must be at least 0.000001, and below 1.
#'
#' @return A `cl_board`: see [make_board()].
#' @seealso [make_random_board()], [write_board()].
#' @export
#' @examples
#' board <- design_board(30, seed = 1)
#' mean(solve_cl(board = board))
#' show_board(board)
#'
#' # Pairs who take six seconds a turn will need four minutes on average.
#' design_board(4 * 60 / 6, 8, 8, 6, 5, n_players = 2, seed = 1)
design_board <- function(
  mean_turns,
  n_rows = 10,
  n_cols = 10,
  n_chutes = 10,
  n_ladders = 9,
  ...,
  n_players = 1,
  spinner = 6,
  rules = cl_rules(),
  tolerance = 0.01,
  seed = NULL
) {
  call <- current_env()
  check_given(mean_turns = missing(mean_turns))
  check_no_dots()
  target <- check_target(mean_turns, tolerance, call)
  empty <- build_board(integer(), integer(), n_rows, n_cols, NULL, call)
  counts <- c(
    empty$n_cols,
    check_integer(n_chutes, "n_chutes", call, min = 0),
    check_integer(n_ladders, "n_ladders", call, min = 0),
    check_integer(n_players, "n_players", call, limit = the$limits$players)
  )
  if (empty$n_rows == 1 && (n_chutes > 0 || n_ladders > 0)) {
    abort(
      "impossible",
      "Every jump must change row, so {.arg n_rows} must be 2 or more.",
      call
    )
  }
  setup <- check_course(spinner, empty, rules, call)
  refuse_own_rule(setup$rules, call)
  course <- engine_course(setup)
  search <- function(progress) {
    from_engine(native_design(course, counts, target, progress), call)
  }
  found <- with_seed(seed, with_progress("Designing a board", NULL, search))
  if (found$outcome != "found") {
    abort_design(found, target[[1]], target[[2]], call)
  }
  board <- new_board(found$from, found$to, empty$n_rows, empty$n_cols)
  if (round_limit(setup$rules) < 100 * mean_turns) {
    # This warns if the mean leaves out games that reach `max_rounds`.
    solve_cl(n_players, spinner, board, rules = rules)
  }
  board
}

check_target <- function(mean_turns, tolerance, call) {
  if (!is.numeric(mean_turns) || !isTRUE(mean_turns >= 1 & mean_turns < Inf)) {
    abort_argument(mean_turns, "mean_turns", "one number, 1 or more", call)
  }
  if (!is.numeric(tolerance) || !isTRUE(tolerance >= 1e-6 & tolerance < 1)) {
    wanted <- "one number that is at least 0.000001 and below 1"
    abort_argument(tolerance, "tolerance", wanted, call)
  }
  as.double(c(mean_turns, tolerance))
}

abort_design <- function(found, mean_turns, tolerance, call) {
  digits <- min(ceiling(2 - log10(tolerance)), 7)
  details <- switch(
    found$outcome,
    crowded = c(
      x = "The jumps did not fit without crossing too often.",
      i = "Ask for fewer chutes and ladders, or a larger board."
    ),
    unplayable = c(
      x = "On every board tried, a player could get stuck, the shortest game was
           too short, or no game could finish.",
      i = "Change {.arg spinner} or {.arg rules}, or the numbers of chutes and
           ladders."
    ),
    nearest = c(
      x = paste(
        "The nearest mean was",
        format_statistic(found$nearest, digits),
        "turns."
      ),
      i = if (found$nearest < mean_turns) {
        "For longer games, ask for more chutes, fewer ladders or a larger
         board."
      } else {
        "For shorter games, ask for fewer chutes, more ladders or a smaller
         board."
      },
      i = "You can also raise {.arg tolerance}, or try another {.arg seed}."
    )
  )
  abort(
    "not_found",
    c(
      "No board was found with a mean within {format_percent(tolerance)} of
       {describe(mean_turns)} turns.",
      details
    ),
    call,
    nearest = found$nearest %||% NA_real_
  )
}
