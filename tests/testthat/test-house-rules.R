mean_under <- function(..., n_players = 1, spinner = 6, board = NULL) {
  board <- board %||% standard_board()
  mean(solve_cl(n_players, spinner, board, rules = cl_rules(...)))
}

test_that("each rule has its known mean", {
  sixes <- function(...) mean_under(..., again_on = 6, streak = 3)
  chained <- make_board(c(3, 10, 17, 27), c(10, 20, 4, 17), 5, 6)
  means <- c(
    `32.799361786` = mean_under(again_on = 6),
    `34.775705622` = sixes(),
    `33.443997478` = sixes(on_streak = "undo"),
    `33.104045889` = sixes(on_streak = "stop"),
    `38.328308308` = sixes("bounce", on_streak = 1),
    `40.013794984` = mean_under(enter_on = c(1, 6)),
    `37.684405307` = mean_under(enter_on = 6, again_on = 6),
    `34.739844806` = mean_under(spinner = make_spinner(1:6, c(rep(1, 5), 3))),
    `16.827469902` = mean_under("win", spinner = sum_of_dice()),
    `14.647993487` = mean_under(chain = TRUE, board = chained),
    `14.091620205` = mean_under(board = chained),
    `2` = mean_under("win", spinner = 2, board = make_board(1, 0, 1, 2))
  )
  expect_within(unname(means), as.numeric(names(means)))
})

test_that("two players have their known means and chances", {
  race <- function(...) {
    exact <- solve_cl(2, rules = cl_rules(...))
    c(mean(exact), exact$winners$prob[[1]])
  }
  expect_within(race(again_on = 6), c(43.29944462, 0.5093265372), 1e-8)
  expect_within(race(start = c(65, 81)), c(22.940415186, 0.6115681234))
  expect_within(race(bump = TRUE), c(55.588859965, 0.5055716891))
})

test_that("any mixture of rules plays as plain R does, move for move", {
  withr::local_seed(1)
  n_bumps <- 0
  for (case in 1:120) {
    setup <- random_house_setup(sample(4, 1))
    setup$rules$max_rounds <- 30L
    game <- ignore_unfinished(
      do.call(play_cl, c(setup, rng = "r", seed = case))
    )
    expected <- withr::with_seed(case, house_game(setup, game$total_turns))
    actual <- unclass(game)[names(expected)]
    actual$moves <- unname(as.matrix(game$moves))
    expect_equal(actual, expected)
    replay <- ignore_unfinished(
      do.call(play_cl, c(setup, list(spins = game$moves$spin)))
    )
    fields <- setdiff(names(game), "rng")
    expect_identical(replay[fields], game[fields])
    n_bumps <- n_bumps + NROW(game$bumps)
  }
  expect_gt(n_bumps, 30)
})

test_that("any mixture of rules is solved as dense algebra solves it", {
  withr::local_seed(2)
  n_trapped <- 0
  for (case in 1:100) {
    setup <- random_house_setup()
    setup$rules$max_rounds <- 100000L
    exact <- ignore_unfinished(do.call(solve_cl, setup))
    if (exact$tail > 1e-14 || exact$p_finish == 0) {
      next
    }
    expect_equal(
      list(exact$p_finish, mean(exact), exact$winners$prob),
      unname(dense_solution(setup)),
      tolerance = 1e-9
    )
    n_trapped <- n_trapped + (exact$p_finish < 1)
    rules <- setup$rules
    rules[c("start", "bump")] <- list(rules$start[[1]], FALSE)
    expect_within(
      unname(transition_matrix(setup$board, setup$spinner, rules = rules)),
      dense_turn(setup, rules$start),
      1e-13
    )
  }
  expect_gt(n_trapped, 3)
})

test_that("any mixture of rules simulates as it solves", {
  withr::local_seed(3)
  for (case in 1:60) {
    setup <- random_house_setup()
    setup$rules$max_rounds <- 200L
    exact <- ignore_unfinished(do.call(solve_cl, c(setup, at_turn = 2)))
    sim <- ignore_unfinished(
      do.call(simulate_cl, c(setup, n_games = 4000, at_turn = 2, seed = case))
    )
    agree <- function(n, of, prob) {
      error <- abs(n - of * prob) - 3
      expect_true(all(error <= 5 * sqrt(abs(of * prob * (1 - prob)))))
    }
    agree(sim$n_finished, sim$n_games, exact$p_finish)
    for (table in c("lengths", "winners", "squares")[sim$n_finished > 0]) {
      rows <- match(sim[[table]][[1]], exact[[table]][[1]])
      agree(sim[[table]]$n, sum(sim[[table]]$n), exact[[table]]$prob[rows])
    }
    game <- ignore_unfinished(do.call(play_cl, c(setup, seed = case)))
    first <- sim$players[sim$players$game == 1, ]
    expect_identical(
      unname(as.list(first[c("turns", "chutes", "ladders", "position")])),
      unname(game[c("turns", "chutes", "ladders", "positions")])
    )
  }
})

test_that("a streak's last spin is not played, and jumps stay counted", {
  ends <- function(on_streak) {
    rules <- cl_rules(
      start = 2,
      again_on = 6,
      streak = 3,
      on_streak = on_streak
    )
    game <- play_cl(rules = rules, spins = c(1, 6, 6, 6))
    expect_identical(game$moves$turn, c(1L, 2L, 2L, 2L))
    expect_identical(c(game$turns, game$ladders), c(2L, 1L))
    game$positions
  }
  # 2, 3, the ladder from 9 to 31, and 37. Square 1 has a ladder.
  places <- list("restart", "undo", "stop", 1)
  expect_identical(vapply(places, ends, 1L), c(2L, 3L, 37L, 1L))
})

test_that("a bump is recorded, and shows in the routes and the printout", {
  rules <- cl_rules(start = c(0, 10), bump = TRUE, again_on = 6)
  game <- play_cl(2, rules = rules, spins = c(4, 4, 2, 1))
  expect_identical(
    game$bumps,
    data.frame(move = 2L, player = 1L, from = 14L, to = 0L)
  )
  expect_identical(trace_game(game)$moves$from, c(0L, 10L, 0L, 14L))
  steps <- route_steps(game, NULL)
  expect_identical(
    paste(steps$from, steps$to, steps$end, steps$is_forced)[steps$player == 1],
    c("0 4 1 FALSE", "4 14 1 FALSE", "14 0 1 TRUE", "0 2 2 FALSE")
  )
  expect_snapshot({
    game
    cl_rules(again_on = 5:6, streak = 3, enter_on = 1, chain = TRUE)
  })
})

test_that("a streak's move bumps, and a bumped player's does not", {
  rules <- cl_rules(
    start = c(0, 10, 20),
    again_on = 6,
    streak = 1,
    on_streak = 12,
    bump = TRUE
  )
  # Player 2 goes to 12 and player 1 to 10. Then player 3's streak leads to 12.
  spins <- c(5, 2, 1, 5)
  game <- play_cl(3, 0:6, make_board(), rules = rules, spins = c(spins, 0, 6))
  expect_identical(game$positions, c(10L, 10L, 12L))
  expect_identical(game$bumps$player, 2L)
})

test_that("a bump frees a stuck player", {
  rules <- cl_rules(start = 94, bump = TRUE)
  game <- play_cl(2, c(2, 3, 5), rules = rules, spins = c(5, 5))
  expect_identical(game$positions, c(94L, 99L))
  expect_identical(solve_cl(2, c(2, 3, 5), rules = rules)$p_finish, 1)
})

test_that("random boards strand nobody under house rules", {
  rules <- cl_rules(start = c(0, 7), again_on = 2, streak = 2, on_streak = 3)
  spinner <- make_spinner(c(2, 3, 5), c(1, 1, 4))
  for (seed in 1:5) {
    board <- make_random_board(spinner = spinner, rules = rules, seed = seed)
    expect_identical(solve_cl(2, spinner, board, rules = rules)$p_finish, 1)
  }
})

test_that("rules that cannot be played are refused", {
  play <- function(..., n = 1) play_cl(n, rules = cl_rules(...))
  expect_refusal(play(again_on = 1:6), "argument", "never end")
  expect_refusal(play(again_on = 7), "argument", "`again_on`.*7")
  expect_refusal(play(enter_on = 0), "argument", "`enter_on`.*0")
  expect_refusal(play(start = 1:3, n = 2), "argument", "3 squares.*is 2")
  expect_refusal(
    play(again_on = 6, streak = 2, on_streak = 100),
    "argument",
    "`on_streak`.*before the last square"
  )
  expect_refusal(play(again_on = 6, streak = 1001), "limit", "`streak`")
  expect_refusal(cl_rules(streak = 0), "argument", "`streak`")
  expect_refusal(cl_rules(on_streak = "home"), "argument", "or a square")
  expect_refusal(cl_rules(enter_on = numeric()), "argument", "one or more")
  expect_refusal(cl_rules(bump = NA), "argument", "TRUE or FALSE")
  expect_refusal(cl_rules(agian_on = 6), "argument", "`again_on`")
  expect_refusal(play_cl(bump = TRUE), "argument", "cl_rules\\(bump")
  expect_refusal(
    play_cl(1, make_spinner(1:2, c(1, 1e6)), rules = cl_rules(again_on = 2)),
    "limit",
    "spins on average"
  )
  expect_refusal(
    play_cl(2, 1, make_board(), rules = cl_rules(bump = TRUE)),
    "unwinnable",
    "bump each other for ever"
  )
  ring <- make_board(c(3, 10, 20), c(10, 20, 10))
  expect_refusal(
    play_cl(board = ring, rules = cl_rules(chain = TRUE)),
    "board",
    "square [12]0 lead round in a ring"
  )
  expect_refusal(
    solve_cl(4, rules = cl_rules(bump = TRUE)),
    "limit",
    "simulate_cl"
  )
  expect_refusal(
    transition_matrix(rules = cl_rules(start = 0:1, again_on = 6, streak = 3)),
    "argument",
    "one player"
  )
})

test_that("a rule that does nothing is pointed out", {
  note <- "chancegames_message"
  expect_message(cl_rules(streak = 3), "again_on", class = note)
  expect_message(cl_rules(on_streak = 1), "without `streak`", class = note)
  expect_message(transition_matrix(rules = cl_rules(bump = TRUE)), class = note)
  misspelt <- cl_rules()
  misspelt$bumb <- TRUE
  expect_message(play_cl(rules = misspelt), "bumb", class = note)
})

test_that("rules saved before there were house rules play as they did", {
  old <- readRDS(saved_fixtures("0.1.0", "cl_rules"))
  expect_identical(upgrade_rules(old), cl_rules("bounce", 3, 500))
  expect_identical(
    play_cl(rules = old, seed = 1),
    play_cl(rules = cl_rules("bounce", 3, 500), seed = 1)
  )
})

test_that("a solution warns of the games that it leaves out", {
  unfinished <- "chancegames_warning_unfinished"
  expect_warning(
    exact <- solve_cl(spinner = sum_of_dice()),
    "^36.*% of games end without a winner.*square 99",
    class = unfinished
  )
  expect_within(exact$p_finish, 0.64, 0.005)
  expect_warning(
    solve_cl(rules = cl_rules(max_rounds = 50)),
    "24.1% of games reach the limit of 50 rounds.*solve_squares",
    class = unfinished
  )
  expect_silent(solve_cl(3))
})
