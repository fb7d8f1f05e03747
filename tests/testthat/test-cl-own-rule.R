small <- make_board(c(3, 8, 14, 19), c(11, 16, 5, 9), 4, 5)

under <- function(on_move, ...) cl_rules(..., on_move = on_move)

test_that("the shield, the coin and doubles have their known values", {
  first_wins <- \(...) solve_cl(2, ...)$winners$prob[[1]]
  doubles <- function(move) {
    if (move$spin %% 2 == 0) {
      double <- 1 / (6 - abs(move$spin - 7))
      list(again = c(TRUE, FALSE), prob = c(double, 1 - double))
    }
  }
  found <- c(
    mean(solve_cl(rules = under(shield, memory = 1))),
    solve_squares(rules = under(shield, memory = 1))$turns_left[[1]],
    first_wins(rules = under(shield, memory = 0:1)),
    first_wins(board = small, rules = under(shield, "win", memory = 0:1)),
    mean(solve_cl(rules = under(coin))),
    mean(solve_cl(board = small, rules = under(coin, "win"))),
    mean(solve_cl(1, sum_of_dice(), rules = under(doubles, "win")))
  )
  known <- c(33.1552502042, 33.1552502042, 0.4182602222, 0.4587187201)
  expect_within(
    found,
    c(known, 60.3750961363, 7.6810884378, 14.197140648),
    1e-9
  )
})

test_that("a rule that copies a built-in one plays the same games", {
  copies <- list(
    list(\(move) NULL, cl_rules()),
    list(\(move) list(again = move$spin == 6), cl_rules(again_on = 6)),
    list(
      \(move) list(lose_turn = move$to == 19 && move$from != 19),
      cl_rules(lose_turn_at = 19)
    )
  )
  for (copy in copies) {
    own <- simulate_cl(9000, 2, rules = under(copy[[1]]), seed = 1)
    built_in <- simulate_cl(9000, 2, rules = copy[[2]], seed = 1)
    fields <- c("games", "players", "squares")
    expect_identical(own[fields], built_in[fields])
    jumps <- \(rules) as.data.frame(solve_jumps(small, rules = rules))
    expect_equal(jumps(under(copy[[1]])), jumps(copy[[2]]))
  }
})

test_that("random rules play as plain R does, replay, and bind", {
  withr::local_seed(1)
  n_picked <- 0
  for (seed in 1:40) {
    setup <- random_own_setup()
    setup$rules$max_rounds <- 15
    play <- \(fun, ...) ignore_unfinished(do.call(fun, c(setup, list(...))))
    game <- play(play_cl, rng = "r", seed = seed)
    expected <- withr::with_seed(seed, own_game(setup, nrow(game$moves)))
    expect_equal(unname(as.matrix(game$moves[-2])), expected$moves)
    expect_equal(cbind(game$chutes, game$ladders), expected$jumps)
    again <- play(
      play_cl,
      spins = game$moves$spin,
      outcomes = game$moves$outcome
    )
    expect_identical(again$moves, game$moves)
    expect_equal(nrow(summary(game)$jumps), sum(expected$jumps))
    sim <- play(simulate_cl, n_games = 1, rng = "r", seed = seed)
    fields <- c("games", "players", "squares")
    expect_identical(bind_games(list(game))[fields], sim[fields])
    n_picked <- n_picked + sum(!is.na(game$moves$outcome))
  }
  expect_gt(n_picked, 15)
})

test_that("random rules are solved as dense algebra solves them", {
  skip_on_cran()
  withr::local_seed(2)
  n_solved <- 0
  while (n_solved < 30) {
    setup <- random_own_setup(sample(2, 1))
    chain <- own_chain(setup)
    if (is.null(chain)) {
      next
    }
    n_solved <- n_solved + 1
    dense <- own_solution(chain)
    ask <- \(fun, ...) ignore_unfinished(do.call(fun, c(setup, list(...))))
    exact <- ask(solve_cl)
    wins <- \(player) dense$mean_of(chain$to == 0 & chain$player == player)
    winners <- vapply(seq_len(setup$n_players), wins, 1)
    expect_equal(
      c(exact$p_finish, mean(exact), exact$p_close, exact$winners$prob),
      c(
        dense$p_finish,
        dense$mean_of(chain$turns),
        dense$mean_of(chain$close),
        winners
      )
    )
    expect_equal(
      win_chances(ask(play_cl, spins = integer()))$prob,
      winners * dense$p_finish
    )
    counts <- ask(solve_counts)
    for (rows in split(counts, counts[c("player", "type")])) {
      jumps <- chain[[rows$type[[1]]]] * (chain$player == rows$player[[1]])
      expect_equal(
        c(sum(rows$count * rows$prob), rows$prob[[1]]),
        c(dense$mean_of(jumps), dense$never(jumps > 0))
      )
    }
    setup$rules$max_rounds <- 60
    rows <- suppressWarnings(repeat_games(
      ask(solve_cl),
      1,
      1e4,
      level = 1 - 1e-7
    ))
    expect_true(all(rows$covers, na.rm = TRUE))
  }
})

test_that("one player's chain follows a rule", {
  rules <- under(shield, "win", memory = 1)
  squares <- solve_squares(small, rules = rules)
  expect_identical(squares$square[1:21], 0:20)
  expect_identical(unique(squares$memory), 1:0)
  from_19 <- solve_cl(
    board = small,
    rules = under(shield, "win", 13, memory = 0)
  )
  expect_equal(
    subset(squares, square == 13 & memory == 0)$turns_left,
    mean(from_19)
  )
  expect_equal(sum(squares$visits), squares$turns_left[[1]])

  turn <- transition_matrix(small, rules = rules)
  expect_equal(
    turn["13", c("5", "14 memory 0")],
    c(0, 1 / 6),
    ignore_attr = TRUE
  )
  left <- solve(diag(nrow(turn) - 1) - turn[-21, -21], rep(1, nrow(turn) - 1))
  expect_equal(unname(left), squares$turns_left[-21])
  lengths <- solve_cl(board = small, rules = rules)$lengths
  expect_equal(
    solve_turns(4, small, rules = rules)$prob[[21]],
    sum(lengths$prob[lengths$total_turns <= 4])
  )

  jumps <- solve_jumps(small, rules = under(coin, "win"))
  counts <- solve_counts(board = small, rules = under(coin, "win"))
  expect_equal(sum(jumps$uses), sum(counts$count * counts$prob))
  fewer <- make_board(c(8, 14, 19), c(16, 5, 9), 4, 5)
  expect_equal(
    jumps$effect[jumps$from == 3],
    7.6810884378 - mean(solve_cl(board = fewer, rules = under(coin, "win")))
  )
  shortest <- shortest_game(rules = under(coin))
  expect_identical(shortest$total_turns, 7L)
  expect_true(all(shortest$moves$outcome %in% c(1, NA)))
})

test_that("the best spinner follows a rule with no memory", {
  rules <- under(coin, "win")
  best <- best_spinner(list(3, 6), small, rules = rules)
  turns_with <- function(choice) {
    mean(solve_cl(
      1,
      spinner_by_square(list(3, 6), choice),
      small,
      rules = rules
    ))
  }
  expect_equal(best$turns_left[[1]], turns_with(best$choice))
  others <- vapply(
    1:20,
    \(at) turns_with(replace(best$choice, at, 3 - best$choice[[at]])),
    1
  )
  expect_gte(min(others), best$turns_left[[1]] - 1e-9)
  expect_refusal(
    best_spinner(list(3, 6), rules = under(shield, memory = 1)),
    "argument",
    "depends on the player's memory"
  )
})

test_that("games with a rule compare, draw and animate", {
  withr::local_pdf(NULL)
  rules <- under(coin)
  sim <- simulate_cl(2000, rules = rules, seed = 1)
  rows <- compare_games(sim, solve_cl(), paired = TRUE, seed = 2, level = 0.999)
  row <- rows[rows$statistic == "mean_turns", ]
  expect_within(
    abs(row$difference),
    60.3750961 - 39.2251223,
    row$upper - row$difference
  )

  geese <- \(move) if (move$to == 5) list(to = 5 + move$spin)
  game <- play_cl(2, rules = under(geese), spins = c(5, 4))
  expect_identical(game$positions, c(10L, 14L))
  expect_draws(plot(game))
  expect_draws(plot(win_chances(play_cl(2, rules = rules, seed = 1))))
  expect_draws(plot(solve_squares(rules = under(shield, memory = 1))))
  expect_s3_class(game_frames(game, NULL)$over(3), "grob")
})

test_that("the function is asked once about each move that can be made", {
  asked <- NULL
  spy <- function(move) {
    asked <<- rbind(asked, unlist(move))
    shield(move)
  }
  sim <- simulate_cl(100, board = small, rules = under(spy, memory = 1))
  expect_identical(anyDuplicated(asked), 0L)
  expect_identical(nrow(asked), nrow(sim$setup$rules$on_move))
  # Nobody stands at the foot of a ladder, or on a chute with the shield unused.
  expect_false(any(asked[, "from"] %in% c(3, 8, 20)))
  expect_identical(unique(asked[asked[, "from"] == 14, "memory"]), 0L)
})

test_that("a result keeps the table, and a changed variable is noticed", {
  hold <- 0.5
  rules <- under(function(move) {
    if (move$to > move$landed) {
      list(to = c(move$to, move$landed), prob = c(hold, 1 - hold))
    }
  })
  game <- play_cl(2, rules = rules, seed = 1)
  expect_within(mean(solve_cl(rules = rules)), 60.3750961363)
  hold <- 1
  expect_within(mean(solve_cl(rules = rules)), 39.2251223082)

  expect_false(any(rapply(unclass(game), is.function)))
  expect_identical(do.call(play_cl, c(game$setup, seed = 1)), game)
  expect_within(mean(solve_cl(rules = game$setup$rules)), 60.3750961363)
  for (other in list(
    list(spinner = 7),
    list(board = standard_board("chute48"))
  )) {
    expect_refusal(
      do.call(solve_cl, c(other, list(rules = game$setup$rules))),
      "argument",
      "Give the function again"
    )
  }
})

test_that("a mistake in a rule is named, with its move", {
  at_7 <- \(answer) under(\(move) if (move$to == 7) answer)
  set.seed(1)
  before <- .Random.seed
  expect_snapshot(error = TRUE, {
    solve_cl(rules = at_7(list(to = 101)))
    solve_cl(rules = at_7(list(to = 1:2, prob = c(0.5, 0.6))))
    solve_cl(rules = at_7(list(to = 1:2)))
    solve_cl(rules = at_7(list(square = 3)))
    solve_cl(rules = at_7(3))
    solve_cl(rules = at_7(list(again = NA)))
    solve_cl(rules = at_7(list(memory = "used")))
    solve_cl(rules = at_7(stop("Oh {no}")))
    solve_cl(rules = under(\(move) list(to = sample(9, 1))))
    solve_cl(3, rules = under(shield, memory = 0:1))
    solve_squares(rules = under(shield, memory = 0:1))
    play_cl(rules = under(coin), spins = 4)
    make_random_board(rules = under(coin))
    cl_rules(on_move = "shield")
    under(\(from, to) NULL)
    under(\(m) if (m$to == 50) list(to = m$start))
    under(\(m) if (m$to < m$landed && !used) list(to = m$landed, used <<- TRUE))
    solve_cl(rules = at_7(list(1)))
    solve_cl(rules = shield)
  })
  expect_identical(.Random.seed, before)
  local_wordless_errors()
  for (answer in odd_values) {
    for (field in c("to", "memory", "again", "prob")) {
      said <- rlang::set_names(list(eval(answer)), field)
      rules <- under(\(move) if (move$from == 0) said)
      found <- unclassed_conditions(play_cl(
        board = small,
        rules = rules,
        spins = integer()
      ))
      expect_identical(found, character(), info = deparse1(answer))
    }
  }
})

test_that("what needs a rule in words refuses one of your own", {
  rules <- under(coin)
  calls <- alist(
    design_board(30, rules = rules),
    make_assignment(rules = rules),
    answer_key("1", rules = rules),
    homework_rules(rules),
    check_play_cl(play_cl, rules = rules),
    check_random_board(make_random_board, rules = rules)
  )
  for (call in calls) {
    expect_refusal(eval(call), "argument", "Leave out `on_move`")
  }
})

test_that("a memory or a turn with no end is refused", {
  skip_on_cran()
  # Many outcomes reach the limit in fewer calls than one would.
  growing <- under(\(move) {
    list(memory = 200 * move$memory + 1:200, prob = rep(1 / 200, 200))
  })
  expect_refusal(solve_cl(rules = growing), "limit", "1,000,000.*without end")
  circling <- under(\(move) {
    if (move$to == 7) list(to = 1, memory = move$memory + 1)
  })
  line <- make_board(n_rows = 1, n_cols = 9)
  expect_refusal(solve_cl(1, 1, line, rules = circling), "limit", "10,000")
  endless <- under(\(move) list(to = min(move$to, 9), again = TRUE))
  expect_refusal(play_cl(rules = endless), "limit", "for ever")
})

test_that("rules and set-ups print their own rule", {
  expect_output(print(under(shield, memory = 0:1)), "0, 1.*move\\$landed")
  game <- play_cl(2, rules = under(shield, memory = 0:1), seed = 1)
  expect_output(print(game), "on_move = your own; memory = c\\(0, 1\\)")
  expect_output(print(game$setup$rules), "as a table of")
  expect_message(cl_rules(memory = 1), class = "chancegames_message_ignored")
})

test_that("a rule cannot keep its own memory in an environment", {
  state <- rlang::env(used = FALSE)
  once <- function(move) {
    if (move$to < move$landed && !state$used) {
      state$used <- TRUE
      list(to = move$landed)
    }
  }
  expect_refusal(cl_rules(on_move = once), "argument", "changes `state`")
})
