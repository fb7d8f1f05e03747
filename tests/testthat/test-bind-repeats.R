expect_repeat <- function(parts, pattern = NULL) {
  testthat::expect_error(
    bind_games(parts),
    pattern,
    class = "chancegames_error_repeated"
  )
}

simulators <- list(simulate_cl, simulate_monty, simulate_big_deal)

test_that("runs of different lengths from one seed are refused", {
  for (simulate in simulators) {
    for (keep in list(c(TRUE, TRUE), c(TRUE, FALSE), c(FALSE, FALSE))) {
      parts <- list(
        simulate(5000, seed = 1, keep_games = keep[[1]]),
        simulate(300, seed = 2),
        simulate(6000, seed = 1, keep_games = keep[[2]])
      )
      expect_repeat(parts, "Elements 1 and 3")
      expect_no_error(bind_games(parts[1:2]))
    }
    expect_repeat(list(simulate(1, seed = 1), simulate(2, seed = 1)))
    expect_repeat(list(simulate(25, seed = 1), simulate(2e5, seed = 1)))
  }
})

test_that("a run inside another is refused", {
  set.seed(1)
  parts <- replicate(3, simulate_cl(500, rng = "r"), simplify = FALSE)
  expect_repeat(list(parts[[2]], simulate_cl(2000, rng = "r", seed = 1)))
  expect_repeat(list(bind_games(parts[1:2]), bind_games(parts[3:2])))
  # Earlier releases bound such parts, with a warning.
  twice <- simulate_cl(1000, rng = "r", seed = 2)
  twice$games$total_turns[501:1000] <- twice$games$total_turns[1:500]
  expect_repeat(list(parts[[2]], twice), "Element 2 of `games` already")
})

test_that("loops that share some games are refused", {
  loop <- function(seeds, ...) lapply(seeds, \(seed) play_cl(..., seed = seed))
  expect_repeat(loop(c(1:100, 51:150), 2), "game 101 repeats game 51")
  expect_repeat(loop(c(1:20, 7), 2), "game 21 repeats game 7")
  expect_repeat(loop(c(1, 1)), "All 2 games")
  # One of these short games could repeat by chance, but not forty in a row.
  tiny <- make_board(n_rows = 1, n_cols = 3)
  win <- cl_rules("win")
  expect_repeat(loop(c(1:40, 1:60), 1, 2, tiny, rules = win))
  expect_no_error(bind_games(loop(1:500, 1, 2, tiny, rules = win)))
  replay <- play_cl(spins = play_cl(seed = 1)$moves$spin)
  expect_no_error(bind_games(c(loop(1:3), list(replay))))
})

test_that("independent runs are never refused, however alike their games are", {
  withr::local_seed(1)
  tiny <- make_board(n_rows = 1, n_cols = 2)
  runs <- list(
    function(...) simulate_cl(..., n_players = 2),
    function(...) simulate_cl(..., spinner = 50, board = tiny, rules = win),
    function(...) simulate_cl(..., spinner = 1, board = tiny),
    function(...) simulate_monty(..., n_doors = 100, host = "devilish"),
    simulate_monty,
    simulate_big_deal
  )
  win <- cl_rules("win")
  for (run in runs) {
    for (keep in c(TRUE, FALSE)) {
      sizes <- sample(c(1, 10, 100, 1000), 25, replace = TRUE)
      expect_no_error(bind_games(lapply(sizes, run, keep_games = keep)))
    }
  }
})

test_that("a bound simulation with no games remembers every part", {
  for (simulate in simulators) {
    parts <- lapply(1:3, \(i) simulate(500, keep_games = FALSE, seed = i))
    total <- Reduce(\(a, b) bind_games(list(a, b)), parts)
    expect_identical(total, bind_games(parts))
    expect_repeat(list(total, simulate(800, keep_games = FALSE, seed = 2)))
    expect_no_error(bind_games(list(total, simulate(800, seed = 4))))
  }
})

test_that("a stream's mark is the sum and the end of the generator's state", {
  withr::defer(RNGkind("default"))
  for (kind in c("Mersenne-Twister", "L'Ecuyer-CMRG", "Wichmann-Hill")) {
    withr::local_seed(1, .rng_kind = kind)
    mark <- simulate_cl(1)$streams
    state <- as.double(.Random.seed)
    numbers <- sprintf("%.0f", c(sum(state), utils::tail(state, 2)))
    expect_identical(mark, paste(numbers, collapse = " "))
  }
})
