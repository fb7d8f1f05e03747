test_that("common mistakes get a message that says what to do", {
  expect_snapshot(error = TRUE, {
    play_cl(0)
    play_cl(2.5)
    play_cl(0.1 * 3 * 10)
    play_cl("2")
    play_cl(standard_board())
    simulate_cl(100, 2, standard_board())
    play_cl(spinner = c(1, NA))
    play_cl(1, 6, standard_board(), cl_rules())
    play_cl(players = 2)
    simulate_cl(seeed = 2)
    play_cl(rules = "bounce")
    play_cl(rules = cl_rules(start = 100))
    play_cl(spins = c(1, 7))
    play_cl(rng = "R")
    play_cl(seed = 1234567890123)
    play_cl(spinner = 1)
    cl_rules(max_rounds = Inf)
    simulate_cl(1e9)
    make_board(c(3, 3), c(10, 20))
    make_board(5, 5)
    make_board(100, 1)
    make_board(5, 101)
    make_board(1:2, 9)
  })
})

test_that("each limit is refused just past it, by name", {
  strip <- function(squares) make_board(n_rows = 1, n_cols = squares)
  expect_refusal(strip(1e6 + 1), "limit", "1,000,000")
  expect_refusal(make_board(n_rows = 2e9, n_cols = 2e9), "limit", "1,000,000")
  expect_refusal(solve_cl(board = strip(40001)), "limit", "40,000")
  expect_refusal(show_board(strip(10001)), "limit", "10,000")
  expect_refusal(transition_matrix(strip(5001)), "limit", "5,000")
  expect_refusal(play_cl(spinner = 10001), "limit", "10,000")
  expect_refusal(play_cl(spinner = 2e9), "limit", "10,000")
  expect_refusal(play_cl(1, 101, strip(1e6)), "limit", "100,000,000")
  expect_refusal(play_cl(1e6 + 1), "limit", "1,000,000")
  expect_refusal(play_cl(1e10), "limit", "1,000,000\\.")
  expect_refusal(solve_monty(10001), "limit", "10,000")
  expect_refusal(
    simulate_cl(1e12 + 1, keep_games = FALSE),
    "limit",
    "1,000,000,000,000"
  )
  expect_refusal(simulate_cl(5e7 + 1, 2), "limit", "keep_games")
  expect_refusal(simulate_monty(1e8 + 1), "limit", "keep_games")
  expect_refusal(simulate_big_deal(1e8 + 1), "limit", "keep_games")
})

test_that("users' text stays text", {
  expect_refusal(
    play_cl(rng = "{stop()} 50% sure"),
    "argument",
    "\\{stop\\(\\)\\} 50% sure"
  )
  expect_refusal(play_cl(`{stop()}` = 1), "argument", "\\{stop\\(\\)\\}")
})

test_that("the threads option is checked, and named", {
  withr::local_options(chancegames.threads = 0)
  expect_refusal(simulate_cl(10), "argument", "chancegames.threads")
})

test_that("slips get a hint", {
  expect_refusal(play_cl(overshoot = "win"), "argument", "cl_rules\\(overshoot")
  expect_refusal(play_monty("switch"), "argument", "strategy =")
  expect_refusal(play_cl(seed = c("3", "2")), "argument", "collapse")
  expect_refusal(plot(solve_cl(), main = "a"), "argument", "labs")
  expect_refusal(bind_games(play_cl(), play_cl()), "argument", "list\\(a, b")
})
