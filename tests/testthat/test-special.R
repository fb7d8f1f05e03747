# Special squares, and several spinners in one game.

losing <- cl_rules(lose_turn_at = c(19, 31, 52, 99))
gaining <- cl_rules(again_at = c(5, 42, 77))
dice <- spinner_by_player(list(6, 8))

test_that("the classic board has its known values", {
  known <- function(...) {
    two <- solve_cl(2, ...)
    c(mean(two), two$winners$prob[[1]])
  }
  close_to <- \(x, y) expect_equal(x, y, tolerance = 1e-10)
  close_to(mean(solve_cl(rules = losing)), 41.1536614788)
  close_to(known(rules = losing), c(54.6834002242, 0.5075080005))
  close_to(solve_squares(rules = gaining)$turns_left[[1]], 37.8829486502)
  close_to(known(rules = gaining), c(50.2117991123, 0.5081352024))
  close_to(known(dice), c(47.5213375661, 0.4242186560))
  small <- make_board(c(3, 10), c(8, 2), 1, 12)
  close_to(
    mean(solve_cl(1, 3, small, rules = cl_rules(lose_turn_at = 5))),
    9.9051008304
  )
})

test_that("a special square acts only on a player whom a spin moves to it", {
  moves <- \(spins, ...) play_cl(rules = cl_rules(...), spins = spins)$moves
  # By a ladder, and though the face would earn another spin.
  after_ladder <- moves(c(1, 2), lose_turn_at = 38, again_on = 1)
  expect_identical(after_ladder$spin, c(1L, NA, 2L))
  expect_identical(after_ladder$turn, 1:3)
  expect_identical(moves(c(1, 2), lose_turn_at = 1)$turn, 1:2)
  expect_identical(
    moves(c(6, 6), start = 99, lose_turn_at = 99)$spin,
    c(6L, 6L)
  )
  sent_back <- moves(
    c(6, 2),
    again_on = 6,
    streak = 1,
    on_streak = 7,
    again_at = 7
  )
  expect_identical(sent_back$turn, 1:2)
  # The spin from square 2 is free, so the second six is the one that is
  # cancelled.
  streak <- moves(c(2, 6, 6), again_on = 6, streak = 2, again_at = 2)
  expect_identical(streak$square, c(2L, 8L, 0L))
  is_close <- function(...) {
    play_cl(2, rules = cl_rules(start = c(96, 99), ...), spins = c(3, 1))$close
  }
  expect_true(is_close())
  expect_false(is_close(lose_turn_at = 99))
})

test_that("random mixtures match a plain-R game, move for move", {
  withr::local_seed(1)
  n_missed <- 0
  for (seed in 1:120) {
    setup <- random_special_setup()
    setup$rules$max_rounds <- 40
    game <- ignore_unfinished(do.call(
      play_cl,
      c(setup, rng = "r", seed = seed)
    ))
    expected <- withr::with_seed(seed, special_game(setup, game$total_turns))
    expect_equal(as.matrix(game$moves), expected$moves, ignore_attr = TRUE)
    expect_equal(game$positions, expected$positions)
    n_missed <- n_missed + sum(is.na(game$moves$spin))
    again <- ignore_unfinished(do.call(
      play_cl,
      c(setup, list(spins = game$moves$spin))
    ))
    expect_identical(again$moves, game$moves)
    expect_equal(trace_game(game)$moves[names(game$moves)], game$moves)
  }
  expect_gt(n_missed, 30)
})

test_that("a loop of games binds to the simulation of the same spins", {
  withr::local_seed(2)
  for (seed in 1:25) {
    setup <- c(random_special_setup(), rng = "r")
    setup$rules$max_rounds <- 40
    ignore_unfinished({
      sim <- do.call(simulate_cl, c(n_games = 30, setup, seed = seed))
      games <- withr::with_seed(
        seed,
        replicate(30, do.call(play_cl, setup), FALSE)
      )
      bound <- suppressWarnings(bind_games(games))
    })
    fields <- c("lengths", "squares", "games", "players", "p_close")
    expect_equal(bound[fields], sim[fields])
  }
})

test_that("the solvers match dense algebra, and simulations match them", {
  skip_on_cran()
  withr::local_seed(3)
  for (n_players in rep(1:3, c(40, 40, 2))) {
    setup <- random_special_setup(n_players)
    expected <- special_solution(setup)
    exact <- ignore_unfinished(do.call(solve_cl, setup))
    got <- list(exact$p_finish, mean(exact), exact$winners$prob, exact$p_close)
    expect_equal(got, unname(expected), tolerance = 1e-8)
    expect_equal(exact$min_possible, exact$lengths$total_turns[[1]])
    setup$rules$max_rounds <- 60
    exact <- ignore_unfinished(do.call(solve_cl, setup))
    rows <- suppressWarnings(repeat_games(exact, 1, 1e4, level = 1 - 1e-7))
    expect_true(all(rows$covers, na.rm = TRUE))
  }
})

test_that("one player's chain matches dense algebra", {
  withr::local_seed(4)
  for (case in 1:40) {
    setup <- random_special_setup(1)
    setup$rules$bump <- FALSE
    solo <- \(f, ...) ignore_unfinished(do.call(f, c(setup[-1], list(...))))
    last <- n_squares(setup$board)
    start <- setup$rules$start + 1
    turn <- rbind(special_turn(1, setup), 0)
    turn[[length(turn)]] <- 1
    kept <- c(1:last, 2 * last + 1, last + 1 + setup$rules$lose_turn_at)
    expect_equal(solo(transition_matrix), turn[kept, kept], ignore_attr = TRUE)
    fifth <- Reduce(`%*%`, rep(list(turn), 5))[start, ]
    by_square <- c(fifth[1:last] + fifth[last + 1:last], fifth[[2 * last + 1]])
    expect_equal(solo(solve_turns, turns = 5)$prob, by_square)
    squares <- solo(solve_squares)
    expected <- special_solution(setup)
    expect_equal(squares$turns_left[[start]], expected$mean)
    exact <- ignore_unfinished(do.call(solve_cl, setup))
    expect_equal(
      squares$sd_left[[start]],
      summary(exact)$sd_turns,
      tolerance = 1e-6
    )
    expect_equal(solo(shortest_game)$total_turns, exact$min_possible)
    if (all(squares$p_finish == 1)) {
      expect_equal(sum(squares$visits), expected$mean)
    }
  }
})

test_that("a jump's effect allows for special squares at both of its ends", {
  rules <- cl_rules(again_on = 6, lose_turn_at = c(16, 38), again_at = c(4, 26))
  best <- best_spinner(list(3, 6))
  jumps <- solve_jumps(spinner = best, rules = rules)
  turns <- \(board) solve_squares(board, best, rules = rules)$turns_left[[1]]
  without <- \(i) turns(make_board(jumps$from[-i], jumps$to[-i]))
  expected <- turns(standard_board()) - vapply(seq_len(nrow(jumps)), without, 1)
  expect_equal(jumps$effect, expected)
})

test_that("random and designed boards suit every player", {
  awkward <- spinner_by_player(list(6, c(2, 3, 5)))
  for (seed in 1:5) {
    board <- make_random_board(spinner = awkward, rules = losing, seed = seed)
    expect_identical(solve_cl(2, awkward, board, rules = losing)$p_finish, 1)
  }
  board <- design_board(
    40,
    n_players = 2,
    spinner = dice,
    rules = gaining,
    seed = 1
  )
  expect_equal(
    mean(solve_cl(2, dice, board, rules = gaining)),
    40,
    tolerance = 0.01
  )
})

test_that("pictures mark the special squares, and words tell of missed turns", {
  withr::local_pdf(NULL)
  rules <- cl_rules(lose_turn_at = 2, again_at = c(5, 42))
  game <- play_cl(rules = rules, spins = c(2, 3, 1))
  for (plot in list(show_board(rules = rules), autoplot(game))) {
    marks <- layers_with(plot, "GeomPoint")[[1]]
    expect_equal(marks$shape, c(25, 24, 24))
    expect_equal(round(marks$x), c(2, 5, 2))
  }
  expect_match(game_frames(game, NULL)$captions[[3]], "misses a turn")
  expect_snapshot({
    rules
    game
    dice
    best_spinner(list(small = 3, big = 6))
  })
})

test_that("a mixture with no meaning is explained", {
  halves <- spinner_by_square(list(3, 6), rep(1:2, 50))
  loop <- make_board(3, 2, 1, 9)
  expect_snapshot(error = TRUE, {
    play_cl(rules = cl_rules(lose_turn_at = 5, again_at = 5))
    play_cl(rules = cl_rules(lose_turn_at = 100))
    play_cl(1, 1, loop, rules = cl_rules(again_at = 2))
    play_cl(3, dice)
    play_cl(2, dice, spins = 8)
    play_cl(spinner = list(6, 8))
    play_cl(1, halves, loop)
    solve_squares(spinner = dice)
    spinner_by_player(c(6, 8))
    spinner_by_player(list(6, 0))
    spinner_by_square(list(a = 3, b = 6), c("a", "c"))
    spinner_by_square(list(3, halves), 1:2)
    show_board(loop, rules = losing)
  })
})
