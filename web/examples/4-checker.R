# Example: check your own game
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

check_play_cl(my_game, seed = 1)

# Now make a mistake on purpose, and see what the checker says.
jumps$to[jumps$from == 87] <- 42
check_play_cl(my_game, seed = 1)
