# Example: the Markov chain, and designing a board

library(chancegames)

# The mean number of turns that are left, from each square.
plot(solve_squares())

# How much each chute and ladder changes the length of a game.
solve_jumps()

# A new board on which a game takes 25 turns on average.
board <- design_board(25, seed = 1)
mean(solve_cl(board = board))
show_board(shortest_game(board))
