overshoots <- cl_rules("win")

row_of <- \(rows, statistic) rows[rows$statistic == statistic, ]

test_that("independent simulations give Welch's and Newcombe's intervals", {
  x <- simulate_cl(5000, seed = 1)
  y <- simulate_cl(3000, rules = overshoots, seed = 2)
  means <- row_of(compare_games(x, y, level = 0.9), "mean_turns")
  welch <- t.test(as.numeric(x), as.numeric(y), conf.level = 0.9)
  expect_equal(c(means$x, means$y), unname(welch$estimate))
  expect_equal(c(means$lower, means$upper), c(welch$conf.int), tolerance = 1e-4)
  # Newcombe (1998), Statistics in Medicine 17, 873: 56/70 against 48/80.
  share <- \(wins, n) estimate(wins / n, wilson_interval(wins / n, n))
  limits <- difference_interval(share(56, 70), share(48, 80))
  expect_equal(round(unlist(limits), 4), c(lower = 0.0524, upper = 0.3339))
})

test_that("exact values add no error", {
  exact <- compare_games(solve_monty(), solve_monty(4))
  expect_equal(exact$difference, c(1 / 3 - 1 / 4, 2 / 3 - 3 / 8))
  expect_true(all(is.na(c(exact$lower, exact$upper))))
  sim <- simulate_big_deal(seed = 2)
  rows <- compare_games(solve_big_deal(), sim)
  expect_equal(
    cbind(rows$upper, rows$lower),
    sim$exact - confint(sim),
    ignore_attr = TRUE
  )
})

test_that("the rows are the statistics that both results have", {
  rows <- compare_games(solve_cl(3), solve_cl(2))
  expect_identical(
    rows$statistic,
    rownames(confint(simulate_cl(500, 2, seed = 1)))
  )
  own <- solve_big_deal(advisers = own_advisers)
  expect_equal(nrow(compare_games(own, solve_big_deal())), 4)
})

# For each statistic, the share of intervals that contain the exact difference.
coverage_of <- function(simulate, solve, a, b, paired, n_games = 600) {
  withr::local_seed(1)
  exact <- suppressWarnings(compare_games(do.call(solve, a), do.call(solve, b)))
  covers <- suppressWarnings(replicate(400, {
    sims <- lapply(list(a, b), \(setup) do.call(simulate, c(n_games, setup)))
    rows <- compare_games(sims[[1]], sims[[2]], paired = paired, level = 0.9)
    rows$lower <= exact$difference + 1e-9 &
      exact$difference - 1e-9 <= rows$upper
  }))
  rlang::set_names(rowMeans(covers), exact$statistic)
}

test_that("intervals cover the exact difference, paired or not", {
  skip_on_cran()
  two <- list(n_players = 2)
  cases <- list(
    list(simulate_cl, solve_cl, two, c(two, list(rules = overshoots))),
    list(
      simulate_cl,
      solve_cl,
      two,
      list(n_players = 3, rules = cl_rules(max_rounds = 25))
    ),
    list(simulate_monty, solve_monty, list(), list(n_doors = 4))
  )
  for (paired in c(FALSE, TRUE)) {
    for (case in cases) {
      coverage <- do.call(coverage_of, c(case, paired))
      # The standard error of each is 0.015.
      expect_gt(min(coverage), 0.85)
      smooth <- !names(coverage) %in% c("median_turns", "p_min", "p_finish")
      expect_lt(max(coverage[smooth]), 0.95)
    }
  }
})

test_that("simulations with one seed are not taken as independent", {
  monty <- \(...) simulate_monty(..., seed = 1)
  cl <- \(...) simulate_cl(..., seed = 1)
  unmarked <- \(sim) replace(sim, "streams", NULL)
  pairs <- list(
    list(monty(pick = 1), monty(pick = 2)),
    list(monty(5), monty(n_doors = 4, keep_games = FALSE)),
    list(simulate_big_deal(seed = 1), simulate_big_deal(50, seed = 1)),
    list(cl(), cl(rules = cl_rules(again_on = 6), keep_games = FALSE)),
    list(cl(), bind_games(list(simulate_cl(seed = 2), cl(10)))),
    list(cl(rng = "r"), cl(500, rng = "r")),
    list(unmarked(monty(pick = 1)), monty(pick = 2))
  )
  for (pair in pairs) {
    expect_refusal(do.call(compare_games, pair), "repeated", "paired = TRUE")
    expect_no_error(do.call(compare_games, c(pair, paired = TRUE)) |> quietly())
  }
  expect_refusal(t.test(cl(), cl(spinner = 7)), "repeated", "not independent")
  withr::local_seed(1)
  for (rng in rep(c("chacha", "r"), 20)) {
    sims <- replicate(2, simulate_cl(200, rng = rng), simplify = FALSE)
    expect_no_error(do.call(compare_games, sims))
  }
})

test_that("paired intervals cover when few games differ", {
  skip_on_cran()
  board <- standard_board()
  board$chutes <- rbind(board$chutes, list(2, 0))
  rare <- list(list(), list(board = board))
  coverage <- coverage_of(
    simulate_cl,
    solve_cl,
    rare[[1]],
    rare[[2]],
    TRUE,
    100
  )
  expect_gt(min(coverage), 0.85)
})

test_that("pairing narrows the interval", {
  x <- simulate_cl(seed = 1)
  y <- simulate_cl(rules = overshoots, seed = 2)
  width <- function(...) {
    with(row_of(compare_games(x, y, ...), "mean_turns"), upper - lower)
  }
  expect_lt(width(paired = TRUE, seed = 2), width() / 3)
})

test_that("paired games share their luck, game for game", {
  paired <- \(x, y) withr::with_seed(1, play_paired(list(x = x, y = y), NULL))
  sims <- paired(simulate_cl(3000, seed = 1), solve_cl(rules = overshoots))
  # With the same spins, leave to overshoot can only shorten a game.
  expect_true(all(as.numeric(sims$y) <= as.numeric(sims$x)))
  by_r <- t.test(as.numeric(sims$x), as.numeric(sims$y), paired = TRUE)
  rows <- compare_games(sims$x, sims$y, paired = TRUE, seed = 1)
  means <- row_of(rows, "mean_turns")
  expect_equal(c(means$lower, means$upper), c(by_r$conf.int))
  # The first player has the same spins, however many others there are.
  sims <- paired(sims$x, solve_cl(3))
  first_won <- sims$y$games$winner == 1
  expect_equal(
    as.numeric(sims$x)[first_won],
    (as.numeric(sims$y)[first_won] + 2) / 3
  )
  sims <- paired(simulate_monty(3000, seed = 1), solve_monty(host = "fall"))
  expect_identical(
    sims$x$games[c("prize", "pick")],
    sims$y$games[c("prize", "pick")]
  )
})

test_that("a seed fixes the paired games, and leaves R's generator alone", {
  withr::local_seed(1)
  x <- simulate_cl(200, 2)
  before <- .Random.seed
  rows <- compare_games(x, solve_cl(2, 8), paired = TRUE, seed = 7)
  expect_identical(.Random.seed, before)
  set.seed(7)
  expect_identical(compare_games(x, solve_cl(2, 8), paired = TRUE), rows)
  expect_snapshot(rows)
  expect_message(
    compare_games(x, solve_cl(2), seed = 1),
    class = "chancegames_message_ignored"
  )
})

test_that("a comparison with no meaning is explained", {
  many <- simulate_monty(1e7 + 1, keep_games = FALSE, seed = 1)
  expect_snapshot(error = TRUE, {
    compare_games(solve_monty(), solve_big_deal())
    compare_games(solve_cl(), 39)
    compare_games(solve_cl(), solve_cl(2), paired = TRUE)
    compare_games(many, many, paired = TRUE)
  })
})
