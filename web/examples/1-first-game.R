# Example: a first game
# Press Run. Then change the seed, and run it again.

library(chancegames)
set.seed(123456789)

# One game, with every move drawn on the board.
game <- play_cl(n_players = 2)
game
show_board(game)
