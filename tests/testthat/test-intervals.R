# How often each interval contains the true value. Shares are summed over every
# possible count. Lengths are drawn from exact distributions.

contains <- function(interval, truth) {
  interval$lower <= truth & truth <= interval$upper
}

share_coverage <- function(prob, n, level = 0.95) {
  covers <- contains(wilson_interval(0:n / n, n, level), prob)
  sum(dbinom(0:n, n, prob)[covers])
}

length_coverage <- function(exact, n, method, statistic, level = 0.95) {
  truth <- summary(exact)[[statistic]]
  turns <- exact$lengths$total_turns
  if (statistic == "mean_rounds") {
    turns <- ceiling(turns / exact$setup$n_players)
  }
  covers <- function(counts) {
    seen <- counts > 0
    contains(method(turns[seen], counts[seen] / n, n, level), truth)
  }
  mean(apply(rmultinom(2000, n, exact$lengths$prob), 2, covers))
}

test_that("an interval for a share holds, for rare events too", {
  shortest_game <- 0.00151105967078
  probs <- c(shortest_game, 0.01, 0.1897, 1 / 3, 4 / 9, 0.5, 2 / 3, 0.99)
  sizes <- c(1:30, seq(40, 400, 5), 1000, 10000)
  coverage <- outer(probs, sizes, Vectorize(share_coverage))
  expect_gt(min(coverage[, sizes >= 30]), 0.91)
  expect_gt(min(coverage), 0.87)
  expect_gt(min(rowMeans(coverage)), 0.945)
  expect_within(coverage[, sizes == 10000], rep(0.95, 8), 0.012)
  # Wilson's own interval has 86% here.
  expect_gt(share_coverage(shortest_game, 100), 0.95)
  expect_within(share_coverage(1 / 3, 1000, 0.8), 0.8, 0.01)
})

test_that("an interval for a share includes the estimate, within 0 and 1", {
  for (n in c(1, 2, 7, 1000, 1e12)) {
    prob <- pmin(pmax(c(0:4, n - 4:0), 0), n) / n
    interval <- expect_silent(wilson_interval(prob, n))
    expect_true(all(contains(interval, prob)))
    expect_identical(range(interval), c(0, 1))
  }
})

test_that("an interval for the difference of two strategies holds", {
  for (exact in list(solve_big_deal(), solve_monty(host = "fall"))) {
    outcomes <- exact$outcomes
    for (pair in asplit(combn(exact$strategies, 2), 2)) {
      a <- sum(outcomes$prob[outcomes[[pair[1]]] & !outcomes[[pair[2]]]])
      b <- sum(outcomes$prob[outcomes[[pair[2]]] & !outcomes[[pair[1]]]])
      for (n in c(10, 30, 200)) {
        counts <- subset(expand.grid(a = 0:n, b = 0:n), a + b <= n)
        prob <- dbinom(counts$a, n, a) *
          dbinom(counts$b, n - counts$a, min(b / (1 - a), 1))
        covers <- contains(paired_interval(counts$a, counts$b, n), a - b)
        expect_gt(sum(prob[covers]), 0.91)
      }
    }
  }
})

test_that("intervals for lengths hold from the fewest games that get one", {
  skip_on_cran()
  withr::local_seed(1)
  results <- list(
    solve_cl(),
    solve_cl(3),
    solve_cl(board = make_board(), rules = cl_rules("win"))
  )
  for (exact in results) {
    coverage <- function(...) length_coverage(exact, ...)
    expect_gt(coverage(30, mean_interval, "mean_turns"), 0.92)
    expect_gt(coverage(30, mean_interval, "mean_rounds"), 0.92)
    expect_gt(coverage(6, median_interval, "median_turns"), 0.95)
    expect_gt(coverage(100, median_interval, "median_turns"), 0.95)
    for (n in c(100, 300, 10000)) {
      expect_within(coverage(n, sd_interval, "sd_turns"), 0.95, 0.02)
    }
    expect_within(coverage(1000, mean_interval, "mean_turns", 0.8), 0.8, 0.03)
    expect_within(coverage(1000, sd_interval, "sd_turns", 0.8), 0.8, 0.03)
  }
  skewed <- solve_cl(rules = cl_rules(start = 97))
  expect_gt(length_coverage(skewed, 100, sd_interval, "sd_turns"), 0.92)
})

test_that("the game shows' own intervals contain the exact values", {
  skip_on_cran()
  for (simulate in list(simulate_monty, simulate_big_deal)) {
    covers <- sapply(1:300, function(seed) {
      rows <- summary(simulate(100, keep_games = FALSE, seed = seed))
      contains(rows, rows$exact)
    })
    expect_gt(min(rowMeans(covers)), 0.91)
  }
})

test_that("too few games get no interval, and the printout says why", {
  lacking <- function(n) {
    limits <- suppressMessages(confint(simulate_cl(n, 2, seed = 1)))
    rownames(limits)[is.na(limits[, 1])]
  }
  means <- c("mean_turns", "mean_rounds")
  expect_setequal(lacking(5), c(means, "sd_turns", "median_turns"))
  expect_setequal(lacking(29), c(means, "sd_turns"))
  expect_identical(lacking(30), "sd_turns")
  expect_identical(lacking(99), "sd_turns")
  expect_length(lacking(100), 0)
  expect_output(
    print(summary(simulate_cl(99, seed = 1))),
    "standard deviation needs 100 finished games"
  )
})

test_that("games of one or two lengths get no false precision", {
  same <- simulate_cl(200, spinner = 1, board = make_board())
  expect_message(limits <- confint(same, "sd_turns"), "all equal")
  expect_identical(c(limits), c(NA_real_, NA_real_))
  halves <- sd_interval(1:2, c(0.5, 0.5), 100, 0.95)
  expect_true(contains(halves, 0.5))
  expect_identical(sd_interval(c(1, 99), c(0.99, 0.01), 100, 0.95)$upper, Inf)
})
