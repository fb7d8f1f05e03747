# Extracted from test-read-board.R:100

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
two_jumps <- make_board(c(3, 17), c(14, 4))

# test -------------------------------------------------------------------------
faulty <- c(
    "8", "8,", ",21", "8 ->", "8 2l", "8,x", "8,21,5", "8.5,21", "21 <- 8",
    "Go from 8 up until 21", "eight,twenty", "#REF!,21", "#8,21", "Mar-14",
    "Total,55,51", "ladder at 8", "2024-08-21", "\u0668,\u0662\u0661"
  )
expect_all_refused_at(3, paste("from,to / 3,14 /", faulty))
expect_all_refused_at(3, paste("17 4 / 3 14 /", faulty))
