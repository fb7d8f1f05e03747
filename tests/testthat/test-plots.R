test_that("every type of plot draws, for simulations and solutions", {
  results <- list(
    simulate_cl(500, 2, seed = 1),
    simulate_cl(1, seed = 1),
    solve_cl(30)
  )
  for (result in results) {
    for (type in c("lengths", "winners", "squares")) {
      expect_draws(plot(result, type = type))
    }
  }
  expect_draws(plot(solve_big_deal()))
  for (n_games in c(1, 300)) {
    expect_draws(plot(simulate_monty(n_games, seed = 1)))
    expect_draws(plot(simulate_big_deal(n_games, seed = 1), "convergence"))
  }
})

test_that("plots show the results' own numbers", {
  sim <- simulate_cl(500, 2, seed = 1)
  exact <- solve_cl(2)
  plot <- plot_lengths(list(a = sim, b = exact))
  steps <- layers_with(plot, "GeomStep")[[1]]
  line <- layers_with(plot, "GeomLine")[[1]]
  bars <- layers_with(autoplot(sim), "GeomCol")[[1]]
  turns <- sim$games$total_turns
  in_bar <- mapply(\(a, b) mean(turns > a & turns < b), bars$xmin, bars$xmax)
  expect_equal(bars$y * (bars$xmax - bars$xmin), in_bar)
  expect_equal(steps$y[match(bars$x, steps$x)], bars$y)
  expect_equal(
    layers_with(autoplot(sim), "GeomVline")[[1]]$xintercept,
    c(stats::quantile(turns, 0.5, names = FALSE, type = 1), mean(turns))
  )
  expect_equal(line$y[match(13:50, line$x)], exact$lengths$prob[1:38])
  expect_false(steps$colour[[1]] == line$colour[[1]])

  bars <- layers_with(autoplot(sim, "winners"), "GeomErrorbar")[[1]]
  rows <- as.data.frame(summary(sim))
  expect_equal(bars$ymin, rows$lower[rows$statistic == "win_prob"])

  show <- simulate_big_deal(seed = 1)
  curves <- autoplot(show, "convergence")$data
  expect_equal(curves$prob[curves$game == 1000], summary(show)$prob)
})

test_that("a plot that cannot be made says why", {
  none <- suppressWarnings(solve_cl(rules = cl_rules(max_rounds = 2)))
  expect_refusal(autoplot(solve_cl(), "convergence"), "argument", "no games")
  expect_refusal(autoplot(none), "argument", "no game finished")
  expect_refusal(autoplot(none, "squares"), "argument", "at_turn")
  expect_refusal(autoplot(none, "pie"), "argument", "`type`")
  expect_refusal(plot_lengths(play_cl()), "argument", "a game of Chutes")
  expect_refusal(
    autoplot(simulate_monty(keep_games = FALSE), "convergence"),
    "argument",
    "keep_games"
  )
})

test_that("unnamed results share a label only if they share a set-up", {
  curves <- plot_lengths(
    solve_cl(),
    solve_cl(1, 15),
    simulate_cl(99, 1, 15, seed = 1)
  )$data
  expect_identical(
    unique(curves$result[curves$simulated]),
    "1 player, set-up 2"
  )
  twice <- plot_lengths(a = solve_cl(), a = solve_cl(2))$data
  expect_identical(unique(twice$result), c("a", "a (2)"))
})

test_that("the running mean is the mean of the games so far", {
  sim <- simulate_cl(1000, 2, seed = 1)
  plot <- autoplot(sim, "convergence")
  for (n in c(30, 1000)) {
    test <- t.test(sim$games$total_turns[1:n])
    row <- plot$data[plot$data$game == n, -1]
    expect_equal(unname(unlist(row)), unname(c(test$estimate, test$conf.int)))
  }
  expect_identical(min(plot$data$game[!is.na(plot$data$lower)]), 30)
  expect_within(layers_with(plot, "GeomHline")[[1]]$yintercept, 52.1540016902)
  for (n_games in c(1, 2, 30, 31)) {
    expect_draws(plot(simulate_cl(n_games, seed = 1), "convergence"))
  }
})

test_that("the running mean does without an exact mean that is out of reach", {
  board <- make_board(n_rows = 250, n_cols = 200)
  sim <- simulate_cl(50, board = board, rules = cl_rules(start = 49990))
  plot <- autoplot(sim, "convergence")
  expect_length(layers_with(plot, "GeomHline"), 0)
  expect_match(plot$labels$caption, "not shown")
})

test_that("the winners plot has a fair game, and the exact values", {
  plot <- autoplot(simulate_cl(500, 3, seed = 1), "winners")
  expect_equal(ggplot2::layer_data(plot, 1)$yintercept, 1 / 3)
  expect_equal(ggplot2::layer_data(plot, 4)$y, solve_cl(3)$winners$prob)
  crowd <- simulate_cl(50, 5, rules = cl_rules(bump = TRUE), seed = 1)
  expect_match(autoplot(crowd, "winners")$labels$caption, "are not shown")
})
