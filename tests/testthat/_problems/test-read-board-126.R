# Extracted from test-read-board.R:126

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
two_jumps <- make_board(c(3, 17), c(14, 4))

# test -------------------------------------------------------------------------
expect_all_refused_at(1, c(
    "hacia,desde / 14,3",
    "to,whence / 14,3",
    "Jumps (to, from): / 14 3",
    "from,to,start,end / 3,14,8,21",
    "from,from,to / 3,8,14",
    "from,3,8 / to,14,21",
    "Ladders: 3, 8",
    "5,6 / from,to / 3,14"
  ))
