test_that("the numbers of games are the known ones", {
  expect_identical(games_needed(solve_big_deal(), "Jane", 0.01), 8537)
  expect_identical(games_needed(solve_cl(), "mean_turns", 0.1), 244432)
  first <- games_needed(solve_cl(2), "win_prob_1", against = 0.5)
  expect_equal(first, 41960, tolerance = 1e-3)
  by_r <- power.t.test(
    delta = 40 - mean(solve_cl()),
    sd = summary(solve_cl())$sd_turns,
    power = 0.8,
    sig.level = 0.01,
    type = "one.sample"
  )
  expect_equal(
    games_needed(
      solve_cl(),
      "mean_turns",
      against = 40,
      level = 0.99,
      power = 0.8
    ),
    by_r$n,
    tolerance = 1e-3
  )
})

cut_short <- suppressWarnings(solve_cl(2, rules = cl_rules(max_rounds = 25)))

runs_of <- function(x, statistic, n_games, times, ...) {
  runs <- suppressWarnings(repeat_games(x, times, n_games, ..., seed = 1))
  runs[runs$statistic == statistic, ]
}

test_that("that many games give the margin that was asked for", {
  cases <- list(
    list(solve_cl(2), "mean_turns", 0.5),
    list(solve_cl(2), "mean_rounds", 0.3),
    list(solve_cl(), "sd_turns", 0.5),
    list(solve_cl(3), "p_close", 0.01),
    list(cut_short, "win_prob_2", 0.01),
    list(cut_short, "mean_turns", 0.2),
    list(cut_short, "p_finish", 0.01),
    list(solve_monty(5), "switch", 0.02)
  )
  for (case in cases) {
    n_games <- do.call(games_needed, c(case, level = 0.9))
    runs <- runs_of(case[[1]], case[[2]], n_games, 100, level = 0.9)
    expect_equal(
      mean(runs$upper - runs$lower) / 2 / case[[3]],
      1,
      tolerance = 0.02
    )
  }
})

test_that("that many games have the power that was asked for", {
  cases <- list(
    list(solve_big_deal(), "Frank", against = 0.5),
    list(solve_monty(10), "stay", against = 0.07),
    list(solve_cl(), "mean_turns", against = 38),
    list(solve_cl(), "sd_turns", against = 24),
    list(cut_short, "p_close", against = 0.12)
  )
  for (power in c(0.6, 0.9)) {
    for (case in cases) {
      n_games <- do.call(games_needed, c(case, power = power))
      runs <- runs_of(case[[1]], case[[2]], n_games, 1500)
      found <- runs$lower > case$against | runs$upper < case$against
      slack <- if (case[[2]] == "sd_turns") 0.09 else 0.05
      expect_lt(abs(mean(found) - power), slack)
    }
  }
})

test_that("the answer is enough for an interval, and says if it is estimated", {
  expect_identical(games_needed(solve_cl(), "mean_turns", 1000), 30)
  expect_identical(games_needed(solve_cl(), "sd_turns", 1000), 100)
  expect_message(
    n_games <- games_needed(simulate_cl(1e5, seed = 1), "mean_turns", 0.1),
    class = "chancegames_message_estimated"
  )
  expect_equal(n_games, 244432, tolerance = 0.03)
  expect_message(
    games_needed(solve_cl(), "p_min", 0.01),
    class = "chancegames_message_rough"
  )
})

test_that("a question with no answer is explained", {
  expect_snapshot(error = TRUE, {
    games_needed(solve_big_deal(), "Jane")
    games_needed(solve_big_deal(), "jane", 0.01)
    games_needed(solve_big_deal(), "Jane", 5)
    games_needed(solve_big_deal(), "Jane", against = 50)
    games_needed(solve_big_deal(), "Fred", against = 0.5)
    games_needed(solve_big_deal(), "Jane", against = 0.5, power = 0.1)
    games_needed(solve_cl(), "median_turns", 1)
    games_needed(solve_cl(), "win_prob_1", 0.01)
    games_needed(solve_cl(2), "win_prob", 0.01)
  })
})
