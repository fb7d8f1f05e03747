#' Who is winning?
#'
#' Gives each player's exact chance of winning after every move of a game, under
#' the game's own rules. `plot()` draws the chances, and names the move that
#' changed them most.
#'
#' The game need not be over. To follow a real game, give its spins so far to
#' [play_cl()]. They may stop in the middle of a turn.
#'
#' If a game can end with no winner, because players can get stuck or because of
#' `max_rounds`, the chances add up to less than 1. [solve_cl()] leaves such
#' games out, so its proportions of wins are then higher.
#'
#' The limits of [solve_cl()] apply, and the result can have up to 1,000,000
#' rows. With `bump`, this takes a few times as long as solving the game.
#'
#' @param game `cl_game`. A game from [play_cl()] or [shortest_game()].
#' @param object,x `cl_chances`. The result of `win_chances()`.
#' @param n `numeric(1)`. The most rows to print. `Inf` prints them all.
#' @param digits `numeric(1)` or `NULL`. Significant digits to print.
#' @param ... Must be empty, except that `print()` ignores it.
#'
#' @return A data frame of class `cl_chances`, with a row for each move and
#'   player:
#'
#' | Column | Meaning |
#' |---|---|
#' | `move` | The row of `game$moves`, or 0 before the first move. |
#' | `player` | Whose chance it is. |
#' | `prob` | The probability that they win from there. |
#'
#' `autoplot()` returns a ggplot. `plot()` draws it and returns it invisibly.
#' @seealso [show_board()] and [animate_cl()] to see the game itself.
#' @export
#' @examples
#' plot(win_chances(play_cl(n_players = 2, seed = 4)))
#'
#' # Player 1 has spun a 1, and player 2 a 5.
#' win_chances(play_cl(n_players = 2, spins = c(1, 5)))
win_chances <- function(game) {
  call <- current_env()
  check_given(game = missing(game))
  check_game(game, call)
  chances_of(game, call)
}

chances_of <- function(game, call) {
  prepared <- prepare_setup(game$setup, call)
  moves <- list(spin = spins_of(game), outcome = outcomes_of(game))
  prob <- with_progress("Working out the chances", NULL, function(progress) {
    native_win_chances(prepared$engine, moves$spin, moves$outcome, progress) |>
      from_engine(call)
  })
  n_players <- prepared$setup$n_players
  row <- seq_along(prob) - 1L
  columns <- list(
    move = row %/% n_players,
    player = row %% n_players + 1L,
    prob = prob
  )
  structure(new_chain_table(columns, "chances", prepared$setup), moves = moves)
}

#' @rdname win_chances
#' @export
print.cl_chances <- function(x, ..., n = 25, digits = NULL) {
  title <- "the exact chance of winning after each move"
  print_rows(x, title, n, digits, current_env())
}

# Finds the move that changed a player's chance the most. Returns that row of
# `chances`, the chance `before` the move, and the move in `words`. Returns NULL
# if no chance ever changes.
greatest_swing <- function(chances, call) {
  key <- \(move) move * max(chances$player) + chances$player
  before <- chances$prob[match(key(chances$move - 1), key(chances$move))]
  change <- abs(chances$prob - before)
  if (!any(change > tie_tolerance, na.rm = TRUE)) {
    return(NULL)
  }
  trace <- trace_game(attributes(chances)[c("setup", "moves")], call)
  rows <- which(change > max(change, na.rm = TRUE) - tie_tolerance)
  # What one of two players gains, the other loses. Name the one who moved.
  is_own <- trace$moves$player[chances$move[rows]] == chances$player[rows]
  row <- rows[[which.max(is_own)]]
  move <- chances$move[[row]]
  steps <- join_jumps(trace$steps[trace$steps$move == move, ])
  words <- steps_in_words(steps, rep(trace$moves$spin[[move]], nrow(steps)))
  names <- ifelse(
    duplicated(steps$player),
    "",
    paste("player", steps$player, "")
  )
  c(
    as.list(chances[row, ]),
    before = before[[row]],
    words = paste0(names, words, collapse = ", then ")
  )
}
