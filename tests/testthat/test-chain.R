expect_ratios_near_one <- function(actual, expected, tolerance = 1e-9) {
  testthat::expect_length(actual, length(expected))
  testthat::expect_lt(max(abs(actual / expected - 1)), tolerance)
}

test_that("the standard board has its known values", {
  squares <- solve_squares()
  expect_identical(squares$square, 0:100)
  expect_identical(squares$p_finish, rep(1, 101))
  known <- rbind(
    c(39.225122308, 25.224957113, 1, 1),
    c(34.822322123, 25.197152159, 1.0558729017, 0.55929472753),
    c(17.495206131, 22.074047947, 0.26180092487, 0.2372365863),
    c(6, 5.4772255751, 1.5516207705, 0.25860346174),
    0
  )
  expect_within(as.matrix(squares[c(0, 26, 74, 99, 100) + 1, 3:6]), known)
  expect_equal(sum(squares$visits), squares$turns_left[[1]])

  jumps <- solve_jumps()
  expect_identical(as.data.frame(jumps)[1:3], as.data.frame(standard_board()))
  rows <- match(c(87, 80, 56), jumps$from)
  expect_within(jumps$effect[rows], c(7.283817084, -19.765700682, -0.013596489))
  expect_within(jumps$uses[[rows[[1]]]], 0.5251287063)
  more <- make_board(c(jumps$from, 79), c(jumps$to, 81))
  more <- solve_jumps(more)
  expect_within(more$effect[more$from == 79], 41.94874221 - 39.22512231, 1e-7)

  turns <- solve_turns()
  expect_identical(turns$turn, rep(0:60, each = 101))
  expect_within(turns$prob[turns$turn == 50][[101]], 0.75868126076)
  expect_within(turns$prob[turns$turn == 6][[43]], 0.0454175240055)
})

test_that("house rules have their known means", {
  mean_with <- function(..., spinner = 6) {
    solve_squares(spinner = spinner, rules = cl_rules(...))$turns_left[[1]]
  }
  means <- c(
    mean_with(again_on = 6),
    mean_with(again_on = 6, streak = 3),
    mean_with(again_on = 6, streak = 3, on_streak = "undo"),
    mean_with(again_on = 6, streak = 3, on_streak = "stop"),
    mean_with("bounce", again_on = 6, streak = 3, on_streak = 1),
    mean_with(enter_on = 6, again_on = 6),
    mean_with(spinner = make_spinner(1:6, c(1, 1, 1, 1, 1, 3))),
    mean_with("win", spinner = sum_of_dice())
  )
  known <- c(
    c(32.799361786, 34.775705622, 33.443997478, 33.104045889),
    c(38.328308308, 37.684405307, 34.739844806, 16.827469902)
  )
  expect_within(means, known)
})

test_that("squares and turns match dense algebra under any rules", {
  withr::local_seed(1)
  n_with_traps <- 0
  for (i in 1:80) {
    setup <- random_solo_setup()
    start <- setup$rules$start
    turn <- unname(do.call(transition_matrix, setup))
    squares <- as.data.frame(ignore_unfinished(do.call(solve_squares, setup)))
    names(squares)[[4]] <- "variance"
    squares$variance <- squares$variance^2
    expect_equal(squares, dense_squares(turn, start), tolerance = 1e-7)
    n_with_traps <- n_with_traps + any(squares$visits == Inf)

    cube <- turn %*% turn %*% turn
    expect_within(
      do.call(solve_turns, c(list(c(1, 3)), setup))$prob,
      c(turn[start + 1, ], cube[start + 1, ])
    )
  }
  expect_gt(n_with_traps, 5)
})

test_that("each effect is the difference of two means, under any rules", {
  withr::local_seed(2)
  mean_of <- function(setup) {
    start <- setup$rules$start
    tryCatch(
      ignore_unfinished(do.call(solve_squares, setup))$turns_left[[start + 1]],
      chancegames_error_unwinnable = function(error) NA
    )
  }
  for (i in 1:50) {
    setup <- random_solo_setup()
    jumps <- ignore_unfinished(do.call(solve_jumps, setup))
    without <- vapply(
      jumps$from,
      \(from) mean_of(replace(setup, 1, list(without_jump(setup$board, from)))),
      1
    )
    mean <- mean_of(setup)
    expect_equal(mean - jumps$effect, without, tolerance = 1e-9)
  }
})

test_that("the uses of a jump match a chain of single spins", {
  withr::local_seed(3)
  n_checked <- 0
  while (n_checked < 30) {
    setup <- random_solo_setup()
    squares <- ignore_unfinished(do.call(solve_squares, setup))
    if (all(squares$visits < 1e4)) {
      jumps <- ignore_unfinished(do.call(solve_jumps, setup))
      row <- order(-jumps$uses)[[sample(2, 1)]]
      expect_equal(
        c(jumps$uses[[row]], jumps$p_used[[row]]),
        dense_uses(setup, jumps$from[[row]]),
        tolerance = 1e-9
      )
      n_checked <- n_checked + 1
    }
  }
})

test_that("a long streak can be solved on the standard board", {
  rules <- cl_rules(again_on = 5:6, streak = 8, on_streak = "undo")
  means <- vapply(
    list(standard_board(), without_jump(standard_board(), 87)),
    \(board) mean(solve_cl(board = board, rules = rules)),
    1
  )
  jumps <- solve_jumps(rules = rules)
  expect_within(jumps$effect[jumps$from == 87], -diff(means))
  squares <- solve_squares(rules = cl_rules(again_on = 6, streak = 1000))
  expect_within(squares$turns_left[[1]], 32.799361786)
})

test_that("very long games keep their digits", {
  board <- make_random_board(n_chutes = 35, n_ladders = 0, seed = 6)
  expect_ratios_near_one(solve_squares(board)$turns_left[[1]], 384672.502289)

  for (n in c(41, 300)) {
    squares <- solve_squares(run_of_twos(n), 2)
    evens <- squares[squares$square %% 2 == 0 & squares$square < 2 * n, ]
    run <- evens$square / 2
    expect_ratios_near_one(evens$turns_left, 2^(n + 1) - 2^(run + 1), 1e-12)
    expect_ratios_near_one(evens$visits, 2^(n - run), 1e-12)
    expect_within(evens$p_visit, rep(1, n), 1e-12)
    variance <- 4^(n + 1) - (2 * n + 1) * 2^(n + 1) - 2
    expect_ratios_near_one(squares$sd_left[[1]]^2, variance, 1e-12)
  }

  # Without the last chute, the last two may be two ones, or wait for a one.
  jumps <- solve_jumps(run_of_twos(41), 2)
  expect_ratios_near_one(jumps$uses, 2^(40:0))
  expect_ratios_near_one(jumps$p_used, 1 - 1 / (1 + 2^(40:0)))
  expect_ratios_near_one(jumps$effect[[41]], (2^42 - 2) - (2^41 - 2 + 2))
  expect_refusal(solve_squares(run_of_twos(600), 2), "limit", "1e150")
  expect_refusal(solve_jumps(run_of_twos(1200), 2), "limit", "1e150")
})

test_that("a long board keeps the digits of its standard deviation", {
  # Each square takes a geometric number of turns, with mean 1.25.
  spinner <- make_spinner(0:1, c(1, 4))
  squares <- solve_squares(make_board(n_rows = 100, n_cols = 1000), spinner)
  expect_ratios_near_one(squares$turns_left[1:1e5], 1.25 * 1e5:1)
  expect_ratios_near_one(squares$sd_left[1:1e5], sqrt(0.3125 * 1e5:1))
  certain <- solve_squares(make_board(), make_spinner(1))
  expect_identical(certain$sd_left, rep(0, 101))
})

test_that("a large board with long chutes matches base R", {
  board <- make_random_board(20, 20, 40, 36, seed = 1)
  counts <- unname(solve(diag(400) - transition_matrix(board)[-401, -401]))
  squares <- solve_squares(board)[-401, ]
  expect_ratios_near_one(squares$turns_left, rowSums(counts))
  expect_within(squares$p_visit, counts[1, ] / diag(counts))
})

test_that("traps are reported, and means are given a finish", {
  expect_warning(
    squares <- solve_squares(spinner = c(2, 3, 5)),
    "from square 99.*0.573019",
    class = "chancegames_warning_unfinished"
  )
  expect_within(unlist(squares[1, 2:3]), c(0.573019021953, 37.4291277637))
  expect_equal(
    unlist(squares[100, -1], use.names = FALSE),
    c(0, NA, NA, Inf, 1 - 0.573019021953)
  )
  expect_output(print(squares[1:2, 1:3]), "only the games that finish")
  expect_warning(
    solve_jumps(spinner = c(2, 3, 5)),
    "0.573019",
    class = "chancegames_warning_unfinished"
  )
  turns <- expect_silent(solve_turns(1e6, spinner = c(2, 3, 5)))
  expect_within(turns$prob[100:101], c(1 - 0.573019021953, 0.573019021953))
  for (solver in list(solve_squares, solve_jumps, shortest_game)) {
    expect_refusal(solver(spinner = 1), "unwinnable", "cannot be finished")
  }
})

test_that("a jump that the game needs, or that lies in a trap, is reported", {
  # Only the ladder leads past the two chutes.
  board <- make_board(c(1, 4, 5), c(6, 2, 2), 1, 8)
  expect_warning(jumps <- solve_jumps(board, 2), "probability 0.5")
  expect_equal(jumps$uses, c(0.5, Inf, Inf))
  expect_equal(jumps$p_used, c(0.5, 0.5, 0.5))
  expect_identical(is.na(jumps$effect), c(TRUE, FALSE, FALSE))

  board <- make_board(c(3, 4, 5), c(6, 0, 0), 1, 8)
  expect_warning(
    jumps <- solve_jumps(board, 2),
    "without the jump from square 3"
  )
  expect_identical(is.na(jumps$effect), c(TRUE, FALSE, FALSE))
  expect_identical(nrow(solve_jumps(make_board())), 0L)
})

test_that("distant turns agree with near ones", {
  near <- solve_turns(c(70, 0, 3, 3))
  expect_identical(unique(near$turn), c(0L, 3L, 70L))
  far <- solve_turns(c(0, 3, 70, 2e9))
  expect_within(far$prob, c(near$prob, rep(0, 100), 1), 1e-14)

  # Such a long game's length is very nearly exponential.
  slow <- solve_turns(2^30, run_of_twos(41), 2)
  expect_ratios_near_one(slow$prob[[83]], -expm1(-(2^30 - 39) / 2^42))
})

test_that("the shortest game is the likeliest of those with the fewest turns", {
  game <- shortest_game()
  expect_identical(game, play_cl(spins = game$moves$spin))
  expect_identical(game$total_turns, 7L)
  expect_identical(
    shortest_game(rules = cl_rules(max_rounds = 2))$ending,
    "won"
  )

  withr::local_seed(4)
  for (i in 1:40) {
    setup <- random_solo_setup()
    game <- do.call(shortest_game, setup)
    turns <- do.call(solve_turns, c(list(game$total_turns - 1:0), setup))
    expect_identical(turns$prob[turns$square == 24] > 0, c(FALSE, TRUE))
  }

  # Every way to reach square 9 with three spins, by brute force.
  weights <- c(5, 1, 2, 3)
  spins <- as.matrix(expand.grid(1:4, 1:4, 1:4))
  chances <- apply(spins[rowSums(spins) == 9, ], 1, \(x) prod(weights[x]))
  game <- shortest_game(
    make_board(NULL, NULL, 3, 3),
    make_spinner(1:4, weights)
  )
  expect_identical(prod(weights[game$moves$spin]), max(chances))
})

test_that("rules for several players are ignored aloud, or refused", {
  turns_left <- solve_squares()$turns_left
  expect_message(
    bumping <- solve_squares(rules = cl_rules(max_rounds = 3, bump = TRUE)),
    class = "chancegames_message_ignored"
  )
  expect_identical(bumping$turns_left, turns_left)
  expect_output(print(bumping), "ignore `max_rounds`")
  solvers <- list(solve_squares, solve_jumps, solve_turns, shortest_game)
  for (solver in solvers) {
    expect_refusal(
      solver(rules = cl_rules(start = 1:2)),
      "argument",
      "one player"
    )
    expect_identical(
      solver(rules = cl_rules(start = c(5, 5))),
      solver(rules = cl_rules(start = 5))
    )
    expect_refusal(solver(again_on = 6), "argument", "cl_rules")
  }
})

test_that("bad turns and boards past a limit are refused", {
  for (turns in list(-1, 1.5, NA, NULL, "6", Inf, 1e10)) {
    expect_refusal(solve_turns(turns), "argument", "whole numbers from 0")
  }
  expect_refusal(solve_turns(standard_board()), "argument", "board = ")
  huge <- make_board(n_rows = 1000, n_cols = 1000)
  expect_refusal(solve_squares(huge, 30), "limit", "more moves")
  expect_refusal(solve_turns(0:200, huge), "limit", "201,000,201 rows")
  tangled <- make_board(seq(20001, 40000, 4), seq(1, 20000, 4), 200, 201)
  expect_refusal(solve_squares(tangled), "limit", "shorter chutes")
  expect_refusal(solve_turns(1e9, tangled), "limit", "earlier turns")
  ladders <- make_board(seq(1, 99990, 2), seq(4, 99993, 2), 100, 1000)
  expect_refusal(solve_jumps(ladders), "limit", "multiplications")
})

test_that("tables print, and behave as data frames", {
  expect_snapshot({
    print(solve_squares(), n = 3)
    solve_jumps(sample_board())
    print(solve_turns(0:1), n = 7)
  })
  squares <- solve_squares()
  expect_identical(class(as.data.frame(squares)), "data.frame")
  expect_identical(squares[2:3, "square"], 1:2)
  expect_identical(attr(squares[1:2], "setup")$board, standard_board())
  both <- rbind(squares, solve_squares(spinner = 7))
  expect_identical(class(both), "data.frame")
  expect_identical(nrow(both), 202L)
  expect_length(utils::capture.output(print(squares, n = Inf)), 106)
})
