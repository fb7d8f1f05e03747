# Extracted from test-bind.R:69

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
loop_of_games <- function(n, ..., seed = 1) {
  set.seed(seed)
  suppressWarnings(lapply(seq_len(n), \(i) play_cl(..., rng = "r")))
}

# test -------------------------------------------------------------------------
class <- "chancegames_warning_repeated"
expect_snapshot(sim <- bind_games(replicate(5, play_cl(seed = 1))))
for (simulate in list(simulate_cl, simulate_monty, simulate_big_deal)) {
    for (keep in c(TRUE, FALSE)) {
      parts <- lapply(1:8, \(i) simulate(10000, keep_games = keep, seed = 1))
      expect_warning(bind_games(parts), class = class)
    }
  }
