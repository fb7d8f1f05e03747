# Draws on a device that keeps nothing, and says whether anything was drawn.
expect_draws <- function(code) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  grDevices::dev.control("enable")
  result <- testthat::expect_silent(withVisible(code))
  testthat::expect_false(result$visible)
  testthat::expect_s3_class(result$value, "ggplot")
  testthat::expect_gt(length(grDevices::recordPlot()[[1]]), 0)
}

layers_with <- function(plot, geom) {
  found <- which(vapply(plot$layers, function(x) inherits(x$geom, geom), TRUE))
  lapply(unname(found), ggplot2::layer_data, plot = plot)
}

test_that("squares zig-zag up from the bottom left", {
  plot <- autoplot(make_board(n_rows = 3, n_cols = 4))
  numbers <- layers_with(plot, "GeomSquareText")[[1]]
  expect_identical(numbers$label, as.character(1:12))
  expect_equal(round(numbers$x), c(1:4, 4:1, 1:4))
  expect_equal(round(numbers$y), rep(1:3, each = 4))
})

test_that("ladders are yellow, chutes red, and heads at the destination", {
  arrows <- layers_with(
    autoplot(make_board(c(1, 100 - 9), c(100, 10))),
    "GeomPolygon"
  )
  ladder <- arrows[[1]]
  chute <- arrows[[2]]
  expect_identical(
    c(grDevices::col2rgb(ladder$fill[[1]]) > 128),
    c(TRUE, TRUE, FALSE)
  )
  expect_identical(
    c(grDevices::col2rgb(chute$fill[[1]]) > 128),
    c(TRUE, FALSE, FALSE)
  )
  # The rows of an arrow's sharp corners: its tip and its two barbs.
  head_rows <- function(arrow) {
    points <- complex(real = arrow$x, imaginary = arrow$y)
    sides <- diff(c(tail(points, 1), points, points[[1]]))
    turns <- abs(Arg(sides[-1] / head(sides, -1)))
    arrow$y[turns > 0.57 * pi]
  }
  expect_within(head_rows(ladder), rep(10, 3), 1)
  expect_within(head_rows(chute), rep(1, 3), 1)
})

test_that("boards of every shape draw", {
  expect_draws(show_board())
  expect_draws(plot(make_board(n_rows = 1, n_cols = 1)))
  for (size in list(c(3, 4), c(1, 30), c(30, 1), c(40, 40))) {
    expect_draws(show_board(make_random_board(
      size[[1]],
      size[[2]],
      2,
      2,
      seed = 1
    )))
  }
})

test_that("a game draws its own board and routes", {
  game <- play_cl(2, 6, make_board(3, 14, 4, 4), spins = c(3, 1))
  routes <- layers_with(autoplot(game), "GeomSegment")[[1]]
  expect_equal(round(routes$xend), c(3, 1, 3))
  expect_equal(round(routes$yend), c(1, 1, 4))
  expect_draws(show_board(game = game))
  expect_draws(plot(play_cl(spins = integer())))
  expect_draws(plot(play_cl(20, rules = cl_rules(start = 50), seed = 1)))
  expect_refusal(
    show_board(standard_board(), game = game),
    "argument",
    "not played on"
  )
  expect_refusal(show_board(game), "argument", "game = game")
})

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
  expect_equal(
    steps$y[match(sim$lengths$total_turns[1:20], steps$x)],
    sim$lengths$prob[1:20]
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
