means_of <- function(counts) {
  c(tapply(counts$count * counts$prob, counts$type, sum), use.names = FALSE)
}

test_that("the counts have their known values", {
  counts <- solve_counts()
  expect_named(counts, c("player", "type", "count", "prob"))
  none <- counts$prob[counts$count == 0]
  expect_within(none, c(0.1065103849, 0.0075088563), 1e-10)
  expect_within(means_of(counts), c(4.2203409020, 3.3215211249), 1e-10)

  small <- make_board(c(3, 8, 14, 19), c(11, 16, 5, 9), 4, 5)
  counts <- solve_counts(board = small, rules = cl_rules("win"))
  expect_within(counts$prob[[1]], 0.5965286261, 1e-10)
  expect_within(means_of(counts)[[1]], 0.7367783472, 1e-10)
  counts <- solve_counts(2, board = small, rules = cl_rules("win"))
  expect_within(means_of(counts)[[1]], 0.817660, 1e-6)
})

test_that("under any rules, they are what a simulation finds", {
  withr::local_seed(1)
  for (i in 1:25) {
    setup <- random_special_setup()
    setup$rules$max_rounds <- sample(c(4, 40), 1)
    counts <- ignore_unfinished(do.call(solve_counts, setup))
    sim <- ignore_unfinished(do.call(simulate_cl, c(n_games = 5000, setup)))
    players <- sim$players[!is.na(sim$games$winner)[sim$players$game], ]
    seen <- function(player, type, count) {
      sum(players[[paste0(type, "s")]][players$player == player] == count)
    }
    counts <- counts[counts$prob > 1e-4, ]
    n <- as.double(Map(seen, counts$player, counts$type, counts$count))
    expected <- sim$n_finished * counts$prob
    expect_true(all(abs(n - expected) <= 5 * sqrt(expected) + 3))
  }
})

test_that("the counts print and plot, and say what they leave out", {
  counts <- solve_counts(2)
  expect_output(print(counts), "jumps in a game")
  expect_draws(plot(counts))
  expect_draws(plot(solve_counts(board = make_board())))
  bars <- autoplot(subset(counts, type == "chute" & player == 2))$data
  expect_identical(bars$prob[[1]], subset(counts, player == 2)$prob[[1]])
  expect_warning(
    stuck <- solve_counts(spinner = c(2, 3, 5)),
    "The counts describe only"
  )
  expect_equal(sum(stuck$prob), 2)
  expect_match(autoplot(stuck)$labels$caption, "Only finished")
  expect_refusal(solve_counts(1e6), "limit", "simulate_cl")
})
