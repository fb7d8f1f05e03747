# Example: simulate, then solve exactly

library(chancegames)
set.seed(1)

games <- simulate_cl(10000, n_players = 2)
summary(games)

# The exact answers, which the simulation estimates.
exact <- solve_cl(n_players = 2)
summary(exact)

plot_lengths(list(Simulated = games, Exact = exact))
