# Extracted from test-checker.R:50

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
eight <- function() function() ceiling(8 * runif(1))
game <- student_game(spinning = eight)
expect_check_passes(check(game, spinner = 8), "distribution")
game <- student_game(
    spinning = spin_faces(c(1:10, 12, 11)),
    board = make_board(),
    overshoot = "win"
  )
expect_check_passes(
    check(game, 1, 12, make_board(), rules = cl_rules("win")),
    "distribution"
  )
