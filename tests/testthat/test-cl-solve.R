test_that("one player's mean turns are the known ones", {
  known <- rbind(
    classic = c(
      stay = 39.2251223082,
      win = 35.8349384137,
      bounce = 43.3245974417
    ),
    chute48 = c(39.5983656402, 36.193070219, 43.7396433197)
  )
  for (edition in rownames(known)) {
    for (overshoot in colnames(known)) {
      exact <- solve_cl(
        board = standard_board(edition),
        rules = cl_rules(overshoot)
      )
      expect_within(summary(exact)$mean_turns, known[edition, overshoot])
      expect_lt(exact$tail, 1e-15)
    }
  }
})

test_that("one to three players have the known figures", {
  wins <- list(
    1,
    c(0.50791159387, 0.49208840613),
    c(0.342988512977, 0.333230565304, 0.323780921719)
  )
  for (n in 1:3) {
    stats <- summary(solve_cl(n))
    expect_identical(
      c(stats$min_turns, stats$max_turns),
      c(c(7, 13, 19)[[n]], Inf)
    )
    expect_within(
      stats$mean_turns,
      c(39.2251223082, 52.1540016902, 64.1649439277)[[n]]
    )
    expect_within(stats$win_prob, wins[[n]])
    expect_within(stats$p_close, c(0, 0.189685673107, 0.314758303644)[[n]])
    expect_within(stats$p_min, 0.00151105967078, 1e-13)
    expect_identical(
      c(stats$likeliest_square, stats$runner_up_square),
      c(42L, 26L)
    )
  }
})

test_that("the other known figures hold", {
  exact <- solve_cl()
  expect_within(summary(exact)$sd_turns, 25.2249571128)
  expect_identical(c(median(exact), exact$p_finish), c(32, 1))
  expect_within(mean(exact), 39.2251223082)
  expect_identical(
    exact$lengths$total_turns[[which.max(exact$lengths$prob)]],
    22L
  )
  expect_within(max(exact$squares$prob), 0.0454175240055)

  stranded <- summary(ignore_unfinished(solve_cl(spinner = c(2, 3, 5))))
  expect_within(
    c(stranded$p_finish, stranded$mean_turns),
    c(0.573019021953, 37.4291277637)
  )

  means <- vapply(
    2:30,
    function(k) summary(solve_cl(spinner = k))$mean_turns,
    1
  )
  expect_equal(c(which.min(means) + 1, round(min(means), 2)), c(15, 25.81))

  quoted <- summary(solve_cl(
    2,
    6,
    standard_board("chute48"),
    rules = cl_rules("win")
  ))
  expect_equal(
    round(c(quoted$mean_turns, quoted$win_prob[[1]]), 2:3),
    c(47.76, 0.509)
  )
})

test_that("the matrix is the plain-R one, and gives the solver's mean", {
  withr::local_seed(1)
  for (i in 1:20) {
    args <- random_setup()[-1]
    leads <- leads_to(args$board)
    last <- length(leads)
    expected <- matrix(0, last + 1, last + 1, dimnames = list(0:last, 0:last))
    expected[last + 1, last + 1] <- 1
    for (from in 1:last - 1) {
      for (spin in args$spinner) {
        to <- reference_move(from, spin, leads, args$rules$overshoot)[[2]]
        expected[from + 1, to + 1] <- expected[from + 1, to + 1] +
          1 / length(args$spinner)
      }
    }
    expect_equal(do.call(transition_matrix, args), expected)
    means <- solve(diag(last) - expected[1:last, 1:last], rep(1, last))
    expect_equal(
      summary(do.call(solve_cl, args))$mean_turns,
      means[[args$rules$start + 1]],
      tolerance = 1e-10
    )
  }
})

test_that("the extreme lengths come from the graph, past any underflow", {
  long <- make_board(n_rows = 40, n_cols = 100)
  stats <- summary(solve_cl(2, 6, long, rules = cl_rules("win")))
  expect_identical(
    c(stats$min_turns, stats$max_turns, stats$p_min),
    c(1333, 7999, 0)
  )
})

test_that("max_rounds cuts the distribution, and the rest is the tail", {
  full <- solve_cl(2)$lengths
  cut <- ignore_unfinished(solve_cl(2, rules = cl_rules(max_rounds = 20)))
  expect_within(cut$p_finish, sum(full$prob[full$total_turns <= 40]), 1e-14)
  expect_within(cut$p_finish + cut$tail, 1, 1e-14)
  expect_identical(summary(cut)$max_turns, 40)
})

test_that("squares can be asked for long after most games are over", {
  expect_within(sum(solve_cl(at_turn = 50000)$squares$prob), 1)
})
