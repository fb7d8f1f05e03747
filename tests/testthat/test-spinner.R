test_that("a table is faces and their weights", {
  totals <- table(outer(1:6, 1:6, "+"))
  expect_identical(make_spinner(totals), sum_of_dice())
  expect_identical(sum_of_dice(), make_spinner(2:12, c(1:6, 5:1)))
  win <- cl_rules("win")
  for (spinner in list(totals, prop.table(totals))) {
    expect_within(mean(solve_cl(1, spinner, rules = win)), 16.827469902)
  }
  expect_refusal(play_cl(1, c(totals)), "argument", "make_spinner")
  expect_refusal(make_spinner(c(totals)), "argument", "which are the faces")
  expect_refusal(make_spinner(12:2, totals), "argument", "which weight")
  expect_identical(make_spinner(2:12, c(totals)), sum_of_dice())
  expect_refusal(play_cl(1, table(c("a", "b"))), "argument", "whole numbers")
  expect_refusal(play_cl(1, table(1:2, 1:2)), "argument", "one-way")
  named <- play_cl(1, c(`1` = 1, `6` = 6, low = 2), seed = 1)
  expect_identical(named$setup$spinner, c(1L, 6L, 2L))
})

test_that("dice have the sums' exact distribution", {
  three <- table(rowSums(expand.grid(1:4, 1:4, 1:4)))
  expect_identical(sum_of_dice(3, 4), make_spinner(three))
  expect_within(sum_of_dice(1500, 2)$prob, stats::dbinom(0:1500, 1500, 0.5))
  expect_refusal(sum_of_dice(2000, 7), "limit", "12,001 faces")
})

test_that("a set-up's spinner can be given again", {
  spinners <- list(make_spinner(1:6), make_spinner(5), make_spinner(1:7, 7:1))
  for (spinner in spinners) {
    game <- play_cl(1, spinner, make_board(), rules = cl_rules("win"), seed = 1)
    expect_identical(do.call(play_cl, c(game$setup, seed = 1)), game)
  }
  expect_identical(play_cl(1, spinners[[1]], seed = 1), play_cl(seed = 1))
  expect_identical(play_cl(1, spinners[[2]], make_board())$turns, 20L)
})

test_that("weighted spins follow sample.int(), ties and all", {
  withr::local_seed(1)
  for (n_faces in c(1, 2, 6, 11, 300)) {
    weights <- c(1, sample(0:3, n_faces - 1, replace = TRUE))
    spinner <- make_spinner(seq_len(n_faces), weights)
    board <- make_board(n_rows = 50, n_cols = 50)
    set.seed(n_faces)
    spins <- play_cl(2, spinner, board, rng = "r")$moves$spin
    state <- .Random.seed
    set.seed(n_faces)
    spin <- function(i) sample.int(n_faces, 1, prob = weights)
    expect_identical(vapply(spins, spin, 1L), spins)
    expect_identical(.Random.seed, state)
  }
})

test_that("a face with no weight never comes up", {
  spinner <- make_spinner(c(9, 1, 2, 9), c(0, 1, 1, 0))
  game <- play_cl(3, spinner, make_board(n_rows = 100), seed = 1)
  expect_setequal(game$moves$spin, 1:2)
  expect_refusal(play_cl(1, spinner, spins = 9), "argument", "\\(1, 2\\)")
})

test_that("bad weights are refused", {
  for (prob in list(1:2, c(1, 1, -1), c(0, 0, 0), c(1, NA, 1), c(1, 1, Inf))) {
    expect_refusal(make_spinner(1:3, prob), "argument", "`prob`")
  }
  expect_refusal(make_spinner(c(1.5, 2)), "argument", "whole numbers")
  expect_refusal(play_cl(1, c(0.5, 0.5)), "argument", "make_spinner")
})

test_that("a spinner prints and plots its probabilities", {
  loaded <- make_spinner(1:3, c(1, 1, 2))
  expect_snapshot({
    loaded
    play_cl(1, sum_of_dice(), rules = cl_rules("win"), seed = 1)
  })
  expect_equal(ggplot2::layer_data(autoplot(loaded))$y, c(0.25, 0.25, 0.5))
})
