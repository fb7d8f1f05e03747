# The mean turns from each square under the best choices, by value iteration.
iterated_turns <- function(spinners, board, rules) {
  last <- length(leads_to(board))
  setup <- list(board = board, rules = rules)
  costs <- c(again = 0, end = 1, win = 1, miss = 2)
  moves <- lapply(spinners, function(faces) {
    cases <- expand.grid(square = 1:last - 1, face = faces)
    steps <- Map(special_spin, cases$face, cases$square, 0, 0, 0, list(setup))
    list(
      to = sapply(steps, \(step) step$move[[2]]) + 1,
      cost = costs[sapply(steps, `[[`, "then")]
    )
  })
  turns <- numeric(last + 1)
  repeat {
    before <- turns
    each <- lapply(moves, \(x) rowMeans(matrix(x$cost + turns[x$to], last)))
    turns <- c(do.call(pmin, each), 0)
    if (max(turns - before) < 1e-13) {
      return(turns[1:last])
    }
  }
}

test_that("the best choices are the known ones", {
  best <- best_spinner(list(3, 6))
  rows <- as.data.frame(best)
  expect_named(rows, c("square", "choice", "turns_left"))
  expect_equal(
    rows$square[rows$choice == "1 to 3"],
    c(0:2, 6, 25:27, 33, 43, 44, 48:50, 56:58, 76:79, 81:83, 97:99)
  )
  expect_equal(mean(solve_cl(spinner = best)), 27.01669289)
  second <- solve_cl(2, spinner_by_player(list(6, best)))
  expect_equal(
    c(mean(second), second$winners$prob[[1]]),
    c(43.1982640842, 0.3482274311)
  )
  expect_equal(
    best_spinner(list(4, 6, 8, 12, 20))$turns_left[[1]],
    13.173248644
  )
  small <- make_board(c(3, 10), c(8, 2), 1, 12)
  expect_equal(best_spinner(list(2, 4), small)$turns_left[[1]], 6.521484375)
})

test_that("they match value iteration under random rules", {
  withr::local_seed(1)
  for (seed in 1:20) {
    squares <- sample(29, 4)
    rules <- cl_rules(
      sample(c("stay", "bounce", "win"), 1),
      again_on = if (seed %% 2 == 0) 3,
      chain = seed %% 3 == 0,
      lose_turn_at = squares[1:2],
      again_at = squares[3:4]
    )
    board <- make_random_board(
      5,
      6,
      3,
      3,
      spinner = 3,
      rules = rules,
      seed = seed
    )
    spinners <- list(c(2, 4), 1:3, c(-1, sample(7, 2)))
    best <- best_spinner(spinners, board, rules = rules)
    expect_equal(best$turns_left, iterated_turns(spinners, board, rules))
    expect_equal(
      best$turns_left,
      head(solve_squares(board, best, rules = rules)$turns_left, -1)
    )
  }
})

test_that("a tie goes to the first, however the spinners are written", {
  best <- best_spinner(list(a = 6, b = 6, c = 6:1, d = c(1:6, 1:6), e = 3))
  expect_setequal(as.character(as.data.frame(best)$choice), c("a", "e"))
})

test_that("traps are avoided if they can be, and reported if not", {
  strip <- make_board(n_rows = 1, n_cols = 7)
  # Neither finishes alone for sure, and the first never does.
  best <- expect_silent(best_spinner(list(make_spinner(2), c(3, 5)), strip))
  expect_identical(solve_cl(1, best, strip)$p_finish, 1)
  expect_true(is.na(best$turns_left[[7]]))
  expect_warning(
    risky <- best_spinner(list(c(2, 3), c(5, 6)), strip),
    class = "chancegames_warning_unfinished"
  )
  expect_lt(risky$p_finish[[1]], 1)
  expect_output(print(risky), "in the games that finish")
  expect_error(
    best_spinner(list(c(2, 4), c(2, 6)), strip),
    class = "chancegames_error_unwinnable"
  )
})

test_that("the plot colours each square by its choice", {
  best <- best_spinner(list(3, 6))
  tiles <- ggplot2::layer_data(autoplot(best), 1)
  expect_identical(match(tiles$fill, unique(tiles$fill)), best$choice)
})

test_that("a question with no exact answer is explained", {
  endless <- make_board(seq(3, 121, 2), rep(1, 60), 1, 123)
  expect_snapshot(error = TRUE, {
    best_spinner(c(3, 6))
    best_spinner(list(3, 6), rules = cl_rules(again_on = 6, streak = 3))
    best_spinner(list(3, 6), rules = cl_rules(start = 0:1))
    best_spinner(list(2, c(1, 1, 2)), endless)
  })
})
