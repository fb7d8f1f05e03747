#' Make a random board
#'
#' The board has exactly the chutes and ladders that you ask for. At most one of
#' them starts or ends on any square, and no player can get stuck, given
#' `spinner` and `rules`.
#'
#' The function first chooses the starts, at least `min_spacing` apart. Then it
#' chooses an end for each from the unused squares. Where that fails, small
#' random changes repair the board. So any valid board may come up, but not all
#' are equally likely.
#'
#' If counting the squares shows that no such board exists, you get an error at
#' once. Otherwise the search does a fixed amount of work, and may report that
#' it found nothing. You get a warning if most trial games on the board do not
#' finish within `max_rounds`.
#'
#' @inheritParams make_board
#' @inheritParams play_cl
#' @param n_chutes,n_ladders `numeric(1)`. The numbers of chutes and of ladders.
#' @param shortest_chute,longest_chute,shortest_ladder,longest_ladder
#'   `numeric(1)`. The limits on their lengths, in squares.
#' @param min_spacing `numeric(1)`. The least distance, in squares, between the
#'   starts of any two jumps.
#'
#' @return A `cl_board`: see [make_board()].
#' @export
#' @examples
#' make_random_board(seed = 1)
#'
#' primes <- c(1, 2, 3, 5, 7, 11, 13)
#' board <- make_random_board(11, 13, 13, 11, spinner = primes, seed = 1)
#' show_board(board)
make_random_board <- function(
  n_rows = 10,
  n_cols = 10,
  n_chutes = 10,
  n_ladders = 9,
  ...,
  shortest_chute = 1,
  longest_chute = Inf,
  shortest_ladder = 1,
  longest_ladder = Inf,
  min_spacing = 1,
  spinner = 6,
  rules = cl_rules(),
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  empty <- build_board(integer(), integer(), n_rows, n_cols, NULL, call)
  chutes <- check_wanted("chute", n_chutes, shortest_chute, longest_chute, call)
  ladders <- check_wanted(
    "ladder",
    n_ladders,
    shortest_ladder,
    longest_ladder,
    call
  )
  min_spacing <- check_integer(min_spacing, "min_spacing", call)
  setup <- check_course(spinner, empty, rules, call)
  refuse_own_rule(setup$rules, call)
  course <- engine_course(setup)
  found <- with_seed(
    seed,
    from_engine(native_random_board(course, chutes, ladders, min_spacing), call)
  )
  if (found$slow) {
    warn(
      "slow_board",
      paste0(
        "A typical game on this board is longer than `max_rounds`, ",
        count_of(round_limit(setup$rules), "round"),
        "."
      ),
      "Ask for fewer or shorter chutes, or raise `max_rounds` in `cl_rules()`."
    )
  }
  new_board(found$from, found$to, empty$n_rows, empty$n_cols)
}

# The count, least length and greatest length of one kind of jump.
check_wanted <- function(kind, count, shortest, longest, call) {
  count <- check_integer(count, paste0("n_", kind, "s"), call, min = 0)
  args <- paste0(c("shortest_", "longest_"), kind)
  shortest <- check_integer(shortest, args[[1]], call)
  if (is.numeric(longest)) {
    longest <- pmin(longest, .Machine$integer.max)
  }
  longest <- check_integer(longest, args[[2]], call)
  if (longest < shortest) {
    abort(
      "impossible",
      "{.arg {args[[2]]}} must be at least {.arg {args[[1]]}}, {shortest}, not
       {longest}.",
      call
    )
  }
  c(count, shortest, longest)
}
