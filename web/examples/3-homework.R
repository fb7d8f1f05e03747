# Example: the homework

library(chancegames)

# Put your own student ID here. Keep the quotes.
id <- "123456789"

# Three runs of 10,000 games, each with its own seed.
three_runs <- function(board, spinner) {
  players <- c("One player" = 1, "Two players" = 2, "Three players" = 3)
  lapply(players, function(n_players) {
    set.seed(homework_seed(id, n_players))
    simulate_cl(10000, n_players, spinner, board, rng = "r")
  })
}

# Part A uses the standard board.
show_board(standard_board())
runs <- three_runs(standard_board(), 1:6)

# Questions a to f, for each run.
lapply(runs, summary)

# Question 4: the three distributions of a game's length.
plot_lengths(runs)

# Question 5: the proportion of three-player games that were
# shorter than the longest one-player game.
longest <- max(runs[[1]]$games$total_turns)
mean(runs[[3]]$games$total_turns < longest)

# Part B repeats all that on a board of your own.
board <- homework_board(id)
show_board(board)
runs_b <- three_runs(board, c(1, 2, 3, 5, 7, 11, 13))
lapply(runs_b, summary)
plot_lengths(runs_b)
