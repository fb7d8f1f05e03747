# Example: check your own functions
# Replace my_game() with your own code. It plays one game, with
# one player, on the standard board.

library(chancegames)
jumps <- as.data.frame(standard_board())

my_game <- function() {
  square <- turns <- chutes <- ladders <- 0
  while (square < 100) {
    turns <- turns + 1
    spin <- sample(1:6, 1)
    if (square + spin <= 100) {
      square <- square + spin
    }
    to <- jumps$to[jumps$from == square]
    if (length(to) == 1) {
      chutes <- chutes + (to < square)
      ladders <- ladders + (to > square)
      square <- to
    }
  }
  list(winner = 1, turns = turns, chutes = chutes, ladders = ladders)
}

check_play_cl(my_game, n_games = 300, seed = 1)

# Now make a mistake on purpose, and see what the checker says.
jumps$to[jumps$from == 87] <- 42
check_play_cl(my_game, n_games = 300, seed = 1)

# check_random_board() tests a function that makes random boards.
# This one has a mistake: a chute can start on the last square.
my_board <- function(n_rows, n_cols, n_chutes, n_ladders) {
  squares <- sample(n_rows * n_cols, 2 * (n_chutes + n_ladders))
  ends <- matrix(squares, ncol = 2)
  low <- pmin(ends[, 1], ends[, 2])
  high <- pmax(ends[, 1], ends[, 2])
  chute <- seq_along(low) <= n_chutes
  list(
    n_rows = n_rows,
    n_cols = n_cols,
    chutes = data.frame(from = high[chute], to = low[chute]),
    ladders = data.frame(from = low[!chute], to = high[!chute])
  )
}

check_random_board(my_board, n_boards = 40, seed = 1)
