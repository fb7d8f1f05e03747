#' Exact answers for the chutes and ladders in a game
#'
#' Gives the probability that a player slides down 0, 1, 2 or more chutes in one
#' game, and the same for ladders. These are the exact distributions of the
#' fields `chutes` and `ladders` of [play_cl()]. A game stops when somebody
#' wins, so each player takes fewer jumps when there are more players.
#'
#' The table stops at the largest count whose probability is at least 1e-16. If
#' some games never finish, you get a warning, and only the others are counted.
#'
#' The limits of [solve_cl()] apply. The table can have up to 1,000,000 rows,
#' and each kind of jump can take up to 1e11 steps of work. With `bump`, two
#' players on the standard board take some seconds, and three players are past
#' the limit.
#'
#' @inheritParams play_cl
#' @param ... Must be empty, except that `print()` ignores it.
#' @param object,x `cl_counts`. The result of `solve_counts()`.
#' @param n `numeric(1)`. The most rows to print. `Inf` prints them all.
#' @param digits `numeric(1)` or `NULL`. Significant digits to print.
#'
#' @return A data frame of class `cl_counts`:
#'
#' | Column | Meaning |
#' |---|---|
#' | `player` | Whose jumps are counted. |
#' | `type` | `"chute"` or `"ladder"`. |
#' | `count` | A number of such jumps in one game. |
#' | `prob` | The probability of exactly that number. |
#'
#' `autoplot()` returns a ggplot of up to six players. `plot()` draws it and
#' returns it invisibly.
#' @seealso [solve_jumps()] for how often each chute and ladder is used.
#' @export
#' @examples
#' counts <- solve_counts()
#' plot(counts)
#'
#' # The chance of a game with no chute, and with no ladder.
#' counts[counts$count == 0, ]
solve_counts <- function(
  n_players = 1,
  spinner = 6,
  board = standard_board(),
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  prepared <- prepare_cl(n_players, spinner, board, rules)
  exact <- with_progress("Counting", NULL, function(progress) {
    from_engine(native_counts(prepared$engine, progress), call)
  })
  warn_unsolved(exact, prepared, "The counts")
  players <- seq_len(prepared$setup$n_players)
  types <- rep(c("chute", "ladder"), each = length(players))
  columns <- list(
    player = rep(c(players, players), exact$lengths),
    type = rep(types, exact$lengths),
    count = sequence(exact$lengths) - 1L,
    prob = exact$prob
  )
  columns <- lapply(columns, `[`, order(columns$player))
  structure(
    new_chain_table(columns, "counts", prepared$setup),
    caveat = if (exact$finish < 1) "Only finished games are counted."
  )
}

#' @rdname solve_counts
#' @export
print.cl_counts <- function(x, ..., n = 25, digits = NULL) {
  title <- "exact answers for the jumps in a game"
  print_rows(x, title, n, digits, current_env())
}
