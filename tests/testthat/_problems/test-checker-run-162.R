# Extracted from test-checker-run.R:162

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
check <- function(fun, ..., n_games = 10) {
  check_play_cl(fun, ..., n_games = n_games, seed = 1)
}
right <- student_game()

# test -------------------------------------------------------------------------
withr::local_options(
    cli.progress_show_after = 0,
    cli.progress_handlers_only = "cli"
  )
ticking <- function() {
    cli::cli_tick_reset()
    right()
  }
messages <- capture_messages(check(ticking))
expect_match(messages, "Playing your games", all = FALSE)
