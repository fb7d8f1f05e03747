# Binding, summaries, printouts and plots under house rules.

test_that("mean_rounds has its known values", {
  rounds <- function(n) {
    summary(solve_cl(n, rules = cl_rules("win")))$mean_rounds
  }
  expect_within(
    sapply(1:3, rounds),
    c(35.83493841, 23.96840491, 19.79368632),
    1e-8
  )
})

test_that("mean_rounds counts the winner's turns, and not their spins", {
  rules <- cl_rules(start = c(0, 20, 40), again_on = 6, bump = TRUE)
  sim <- simulate_cl(500, 3, rules = rules, seed = 1)
  winners <- sim$players[sim$players$position == 100, ]
  expect_equal(summary(sim)$mean_rounds, mean(winners$turns))
})

test_that("under any rules, a bound loop is the batch", {
  withr::local_seed(1)
  for (seed in 1:35) {
    setup <- random_house_setup()
    setup$rules$max_rounds <- 30L
    play <- function(fun, ...) {
      ignore_unfinished(do.call(fun, c(setup, list(..., rng = "r"))))
    }
    games <- withr::with_seed(seed, lapply(1:15, \(i) play(play_cl)))
    for (at_turn in c(1, 4)) {
      batch <- play(simulate_cl, n_games = 15, at_turn = at_turn, seed = seed)
      expect_identical(bind_games(games, at_turn), batch)
    }
    halves <- list(bind_games(games[1:5], 4), bind_games(games[6:15], 4))
    expect_identical(bind_games(halves), batch)
  }
})

test_that("squares are counted where a turn ends, before any later bump", {
  rules <- cl_rules(again_on = 6, bump = TRUE)
  squares <- function(spins) {
    game <- play_cl(2, 6, make_board(), rules = rules, spins = spins)
    table <- bind_games(game, at_turn = 1)$squares
    rep(table$square, table$n)
  }
  expect_identical(squares(c(6, 2, 6, 2)), c(8L, 8L))
  expect_identical(squares(c(6, 2, 3)), c(3L, 8L))
  # The second player has not finished the turn.
  expect_identical(squares(c(6, 2, 6)), 8L)
  expect_identical(squares(numeric()), integer())
})

test_that("a weighted spinner's likely games are not taken for repeats", {
  loaded <- make_spinner(c(1, 2, 6), c(1, 1, 1000))
  loop <- function(seeds, spinner) {
    lapply(seeds, function(seed) {
      play_cl(1, spinner, make_board(), rules = cl_rules("win"), seed = seed)
    })
  }
  expect_no_warning(bind_games(loop(1:200, loaded)))
  expect_no_warning(bind_games(loop(1:5, make_spinner(4))))
  expect_error(
    bind_games(loop(c(1:20, 1:30), sum_of_dice())),
    class = "chancegames_error_repeated"
  )
})

test_that("results under any rules print and plot, with no gaps", {
  skip_on_cran()
  withr::local_seed(2)
  for (i in 1:12) {
    setup <- c(random_house_setup(), at_turn = 1)
    setup$rules$max_rounds <- 200L
    sim <- ignore_unfinished(do.call(simulate_cl, c(n_games = 3000, setup)))
    exact <- ignore_unfinished(do.call(solve_cl, setup))
    if (sim$n_finished < 100) {
      next
    }
    for (result in list(sim, exact)) {
      text <- capture.output(print(result), print(summary(result)))
      known <- !grepl("ewest.* possible", text) | !is.na(result$min_possible)
      expect_identical(
        grep("NA|NaN|NULL", text[known], value = TRUE),
        character()
      )
    }
    stats <- summary(sim)
    expect_within(
      stats$mean_rounds,
      summary(exact)$mean_rounds,
      5 * summary(exact)$sd_turns / sqrt(sim$n_finished) + 1e-9
    )
    type <- c("lengths", "winners", "squares", "convergence")[[i %% 4 + 1]]
    expect_silent(ggplot2::ggplot_build(autoplot(sim, type)))
  }
})

test_that("a mean does not need the shortest possible game to be known", {
  sim <- simulate_cl(200, 2, rules = cl_rules(bump = TRUE), seed = 1)
  sim$min_possible <- NA_real_
  expect_equal(mean(sim), mean(sim$games$total_turns))
  expect_false(anyNA(confint(sim, c("mean_turns", "mean_rounds"))))
  expect_output(print(summary(sim)), "use solve_cl")
})

test_that("a saved result shares its label with a new one of the same set-up", {
  saved <- readRDS(saved_fixtures("0.1.0", "cl_sim"))
  curves <- plot_lengths(saved, solve_cl(2))$data
  expect_identical(unique(curves$result), "2 players")
})
