# Extracted from test-errors.R:126

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# test -------------------------------------------------------------------------
odd <- list(
    NULL,
    NA,
    NA_integer_,
    NaN,
    Inf,
    -1,
    0,
    1.5,
    2^31,
    -2^31,
    1e300,
    TRUE,
    "",
    "{stop()} 50%s",
    "\xff",
    NA_character_,
    1i,
    as.raw(1),
    c(a = 2),
    matrix(2),
    c(2, 2),
    numeric(),
    list(),
    list(2),
    factor("a"),
    Sys.Date(),
    sum,
    quote(x),
    globalenv(),
    data.frame(a = 1),
    structure(1, class = "cl_board"),
    structure(list(), class = "cl_board"),
    structure(list(), class = "cl_rules"),
    structure(list(), class = "cl_game")
  )
calls <- list(
    play_cl = list(),
    simulate_cl = list(n_games = 5),
    solve_cl = list(),
    transition_matrix = list(),
    cl_rules = list(),
    standard_board = list(),
    make_board = list(from = 2, to = 9),
    make_random_board = list(),
    play_monty = list(),
    simulate_monty = list(n_games = 5),
    solve_monty = list(),
    can_open_door = list(pick = 1, prize = 1, door = 2),
    get_other_door = list(pick = 1, prize = 1),
    play_big_deal = list(),
    simulate_big_deal = list(n_games = 5),
    compare_strategies = list()
  )
unclassed <- character()
for (name in names(calls)) {
    for (arg in setdiff(names(formals(name)), "...")) {
      for (value in odd) {
        args <- calls[[name]]
        args[arg] <- list(value)
        result <- tryCatch(
          do.call(name, args, quote = TRUE),
          condition = identity
        )
        if (
          inherits(result, "condition") &&
            !inherits(result, c("chancegames_error", "chancegames_warning"))
        ) {
          unclassed <- c(unclassed, paste(name, arg, conditionMessage(result)))
        }
      }
    }
  }
expect_identical(unclassed, character())
