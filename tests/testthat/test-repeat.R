# The rows that a loop of simulations gives after one seed.
looped_runs <- function(simulate, times, level) {
  withr::local_seed(1)
  rows <- do.call(
    rbind,
    lapply(seq_len(times), function(run) {
      result_terms(suppressWarnings(simulate()), level)
    })
  )
  rows[rows$term != "min_possible", c("term", "estimate", "lower", "upper")]
}

expect_loop <- function(simulate, times = 4, level = 0.9) {
  x <- suppressWarnings(withr::with_seed(5, simulate()))
  for (threads in 1:2) {
    runs <- suppressWarnings(
      repeat_games(
        x,
        times,
        x$n_games,
        level = level,
        seed = 1,
        threads = threads
      )
    )
    expect_equal(
      unname(as.list(runs)[c("statistic", "estimate", "lower", "upper")]),
      unname(as.list(looped_runs(simulate, times, level)))
    )
  }
}

test_that("the runs are those of a loop of simulations", {
  expect_loop(\() simulate_cl(10000))
  expect_loop(\() simulate_cl(500, 3, at_turn = 2))
  expect_loop(\() simulate_cl(1, 2))
  expect_loop(\() {
    simulate_cl(200, 2, rules = cl_rules(again_on = 6, bump = TRUE))
  })
  # Some of these runs finish no game, and nobody takes turn 50.
  expect_loop(
    \() simulate_cl(9, rules = cl_rules(max_rounds = 14), at_turn = 50),
    20
  )
  expect_loop(\() simulate_cl(3, rules = cl_rules(max_rounds = 2)))
  expect_loop(\() {
    simulate_monty(
      3000,
      host = "fall",
      strategies = list(a = \(pick, opened) pick)
    )
  })
  expect_loop(\() simulate_monty(100, n_doors = 6, n_prizes = 2))
  expect_loop(\() simulate_big_deal(2000, advisers = own_advisers))
})

test_that("runs that are played in several groups are still a loop's", {
  expect_loop(\() simulate_cl(1e5, 1, 20), times = 21)
})

test_that("every interval covers the exact value as often as it says", {
  results <- list(
    solve_cl(2),
    solve_cl(3, rules = cl_rules(again_on = 6)),
    solve_monty(host = "fall"),
    solve_big_deal()
  )
  for (level in c(0.8, 0.95)) {
    for (x in results) {
      runs <- repeat_games(x, 2000, 2000, level = level, seed = 1)
      coverage <- summary(runs)
      coverage <- coverage[!is.na(coverage$coverage), ]
      slack <- 4 * sqrt(level * (1 - level) / 2000)
      expect_gt(min(coverage$coverage), level - slack - 0.01)
      # The others take few values, so their intervals cover more often.
      smooth <- !coverage$statistic %in% c("median_turns", "p_min", "p_finish")
      expect_lt(max(coverage$coverage[smooth]), level + slack + 0.01)
    }
  }
})

test_that("runs are independent, and spread as theory says", {
  runs <- repeat_games(solve_cl(), 2000, 500, seed = 2)
  means <- runs$estimate[runs$statistic == "mean_turns"]
  expect_lt(abs(cor(means[-1], means[-2000])), 4 / sqrt(2000))
  error <- summary(solve_cl())$sd_turns / sqrt(500)
  expect_equal(sd(means), error, tolerance = 0.06)
})

test_that("a simulation is solved for its exact values, if it can be", {
  runs <- repeat_games(
    simulate_cl(5, 2, at_turn = 1, seed = 1),
    1,
    10,
    seed = 1
  )
  exact <- summary(solve_cl(2, at_turn = 1))
  expect_identical(
    runs$exact[runs$statistic == "win_prob_2"],
    exact$win_prob[[2]]
  )
  expect_equal(
    runs$exact[runs$statistic == "likeliest_square"],
    exact$likeliest_square
  )
  crowd <- simulate_cl(5, 5, rules = cl_rules(bump = TRUE), seed = 1)
  expect_message(
    runs <- repeat_games(crowd, 3, 100, seed = 1),
    class = "chancegames_message_no_exact"
  )
  expect_true(all(is.na(runs$covers)))
  expect_match(autoplot(runs)$labels$title, "another interval")
})

test_that("unfinished games give one warning for all the runs", {
  x <- suppressWarnings(simulate_cl(1, rules = cl_rules(max_rounds = 2)))
  seen <- capture_warnings(repeat_games(x, 3, 10, seed = 1))
  expect_match(seen, "^30 of 30 games ended without a winner")
  expect_length(seen, 1)
})

test_that("results that a release saved can be repeated and compared", {
  saved <- lapply(saved_fixtures(), readRDS)
  results <- Filter(\(x) inherits(x, c("cl_result", "strategy_result")), saved)
  expect_gt(length(results), 8)
  for (x in results) {
    suppressWarnings(suppressMessages({
      expect_s3_class(repeat_games(x, 2, 10, seed = 1), "repeated_games")
      same <- compare_games(x, x, paired = is_simulation(x), seed = 1)
    }))
    expect_true(all(same$difference %in% c(0, NA)))
  }
})

test_that("the table survives subsetting, stacking and merging", {
  small <- repeat_games(solve_monty(), 30, 100, seed = 1)
  large <- repeat_games(solve_monty(4), 20, 1000, seed = 2)
  both <- summary(rbind(small, large))
  expect_equal(both$runs, c(30, 30, 20, 20))
  expect_equal(both$exact, c(1 / 3, 2 / 3, 1 / 4, 3 / 8))
  stay <- small[small$statistic == "stay", ]
  expect_equal(
    unlist(both[1, c("mean", "sd", "lowest", "highest", "coverage")]),
    with(stay, c(mean(estimate), sd(estimate), range(estimate), mean(covers))),
    ignore_attr = TRUE
  )
  expect_equal(nrow(merge(small, large, by = c("run", "statistic"))), 40)
  expect_output(print(small[1:2, c("run", "estimate")]), "estimate")
  expect_output(print(small[0, ]), "0 rows")
  expect_s3_class(summary(small["estimate"]), "table")
  expect_error(
    autoplot(small["estimate"]),
    class = "chancegames_error_argument"
  )
  panels <- ggplot2::layer_data(autoplot(rbind(small, large)))$PANEL
  expect_equal(as.vector(table(panels)), c(30, 20))
  expect_snapshot({
    print(small, n = 3)
    both
  })
})

test_that("joined tables keep different games apart, and number runs afresh", {
  runs <- \(x, seed) repeat_games(x, 5, 50, seed = seed)
  hosts <- rbind(runs(solve_monty(), 1), runs(solve_monty(host = "crawl"), 2))
  expect_equal(summary(hosts)$runs, rep(5, 4))
  twice <- rbind(runs(solve_monty(), 1), runs(solve_monty(), 2))
  expect_equal(ggplot2::layer_data(autoplot(twice))$x, 1:10)
})

test_that("the plots show the runs, and mark the misses", {
  runs <- repeat_games(solve_cl(), seed = 1)
  means <- runs[runs$statistic == "mean_turns", ]
  plot <- autoplot(runs)
  lines <- ggplot2::layer_data(plot, 1)
  expect_equal(lines$ymin, means$lower)
  expect_identical(lines$colour == "#D55E00", !means$covers)
  expect_match(plot$labels$title, paste0("^", sum(means$covers), " of 100"))
  expect_equal(ggplot2::layer_data(plot, 3)$yintercept, mean(solve_cl()))
  for (statistic in unique(runs$statistic)) {
    plot <- autoplot(runs, "distribution", statistic = statistic)
    expect_equal(sum(ggplot2::layer_data(plot, 1)$ymax), 100)
  }
})

test_that("mistakes are explained, and limits are named", {
  runs <- repeat_games(solve_cl(), 2, 50, seed = 1)
  expect_snapshot(error = TRUE, {
    repeat_games(play_cl(seed = 1))
    repeat_games(solve_cl(), 1e5 + 1)
    repeat_games(solve_cl(), 1e5, 1e8)
    repeat_games(solve_cl(200), 1e5)
    plot(runs, statistic = "mean")
    plot(runs, statistic = "max_turns")
  })
})
