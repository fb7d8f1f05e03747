# Extracted from test-checker.R:172

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
check <- function(fun, ..., n_games = 200) {
  check_play_cl(fun, ..., n_games = n_games, seed = 1)
}
chained_board <- make_board(c(3, 10), c(10, 20), n_rows = 5, n_cols = 5)

# test -------------------------------------------------------------------------
stuck <- list(spinner = c(2, 3, 5))
cut_short <- list(n_players = 2, rules = cl_rules(max_rounds = 20))
never_won <- list(rules = cl_rules(max_rounds = 3))
methods <- c(r = "moves", chacha = "distribution")
for (setup in list(stuck, cut_short, never_won)) {
    for (rng in names(methods)) {
      game <- function() do.call(play_cl, c(setup, rng = rng))
      expect_silent(result <- do.call(check, c(game, setup, n_games = 50)))
      expect_check_passes(result, methods[[rng]])
    }
  }
