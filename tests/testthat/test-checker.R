withr::local_options(cli.progress_show_after = Inf)

check <- function(fun, ..., n_games = 200) {
  check_play_cl(fun, ..., n_games = n_games, seed = 1)
}

chained_board <- make_board(c(3, 10), c(10, 20), n_rows = 5, n_cols = 5)

test_that("right games that spin with sample() pass move for move", {
  expect_check_passes(check(student_game()), "moves")
  expect_check_passes(check(student_game(3), 3), "moves")
  expect_check_passes(check(student_game(), n_games = 1), "moves")
  bouncing <- student_game(2, board = chained_board, overshoot = "bounce")
  expect_check_passes(
    check(bouncing, 2, board = chained_board, rules = cl_rules("bounce")),
    "moves"
  )
})

test_that("spins drawn in blocks or by the round still match", {
  for (size in c(2, 500)) {
    game <- student_game(2, spinning = spin_from_blocks(size))
    expect_check_passes(check(game, 2), "moves")
  }
})

test_that("right games that draw in other ways pass by statistics", {
  for (spinning in spin_styles[-1]) {
    game <- student_game(spinning = spinning)
    expect_check_passes(check(game), "distribution")
  }
  two_players <- student_game(2, spinning = spin_styles$runif)
  expect_check_passes(check(two_players, 2), "distribution")
  expect_check_passes(check(play_cl), "distribution")
  expect_check_passes(check(play_cl, n_games = 1), "distribution")
})

test_that("other spinners are not mistaken for sample() either", {
  eight <- function() function() ceiling(8 * runif(1))
  game <- student_game(spinning = eight)
  expect_check_passes(check(game, spinner = 8), "distribution")

  # Swapping these two faces changes few games.
  game <- student_game(
    spinning = spin_faces(c(1:10, 12, 11)),
    board = make_board(),
    overshoot = "win"
  )
  expect_check_passes(
    check(game, 1, 12, make_board(), rules = cl_rules("win")),
    "distribution"
  )
})

test_that("a mistyped square is named, with the game that shows it", {
  game <- student_game(2, board = mistyped_board(87, to = 42))
  result <- check(game, 2)
  expect_check_finds(result, "lands on square 87", "moves")
  expect_check_finds(result, "as if the chute from 87 to 24 ended on 42")

  set.seed(result$seed)
  theirs <- game()
  right <- play_cl(2, rng = "r", seed = result$seed)
  expect_identical(result$game, right)
  expect_true(any(theirs[[result$field]] != right[[result$field]]))
  expect_snapshot(print(result))
})

test_that("slips too small for statistics are found move for move", {
  other_edition <- student_game(board = standard_board("chute48"))
  expect_check_finds(check(other_edition), "started on 48", "moves")
  one_out <- student_game(board = mistyped_board(62, to = 18))
  expect_check_finds(check(one_out), "from 62 to 19 ended on 18", "moves")
  expect_check_finds(check(one_out, n_games = 30), "set.seed(", "moves")
  expect_check_finds(check(student_game(start = 1)), "on square 1,", "moves")
})

test_that("each known mistake is explained move for move", {
  expect_check_finds(
    check(student_game(2, "one_players_turns"), 2),
    "look at how you keep `turns` (too low)",
    "moves"
  )
  expect_check_finds(
    check(student_game(1, "win_before_jump")),
    "test for a win after the jump",
    "moves"
  )
  chaining <- student_game(1, "chain", board = chained_board)
  expect_check_finds(
    check(chaining, board = chained_board),
    "a turn takes one jump at most",
    "moves"
  )
  skipping <- student_game(1, "bounce_skips_jump", overshoot = "bounce")
  expect_check_finds(
    check(skipping, rules = cl_rules("bounce")),
    "a bounce takes the jump there",
    "moves"
  )
  expect_check_finds(
    check(student_game(overshoot = "win")),
    "as if a spin past the last square won",
    "moves"
  )
})

test_that("a game that is always wrong is still seen to use sample()", {
  result <- check(student_game(board = make_board()))
  expect_check_finds(result, "0 chutes on average", "moves")
})

test_that("slips are found move for move with larger spinners", {
  for (k in c(8, 30)) {
    game <- student_game(
      1,
      "none",
      spin_faces(1:k),
      mistyped_board(87, to = 42)
    )
    expect_check_finds(check(game, spinner = k), "lands on square 87", "moves")
  }
})

test_that("swapped counts are named", {
  game <- student_game()
  swapped <- function() {
    setNames(game(), c("winner", "turns", "ladders", "chutes"))
  }
  expect_check_finds(check(swapped), "are swapped", "moves")
})

test_that("statistics catch the mistakes that change results enough", {
  by_runif <- function(...) student_game(..., spinning = spin_styles$runif)
  expect_check_finds(
    check(by_runif(2, "one_players_turns"), 2),
    "those after have one fewer",
    "distribution"
  )
  expect_check_finds(
    check(by_runif(1, "chain", board = chained_board), board = chained_board),
    "the shortest game takes 3 turns",
    "distribution"
  )
  skipping <- by_runif(1, "bounce_skips_jump", overshoot = "bounce")
  expect_check_finds(
    check(skipping, rules = cl_rules("bounce"), n_games = 1000),
    "chutes on average",
    "distribution"
  )
  expect_check_finds(
    check(by_runif(1, board = mistyped_board(87, to = 42)), n_games = 2000),
    "too few turns for their numbers of chutes and ladders",
    "distribution"
  )
  short_board <- make_board(3, 12, n_rows = 3, n_cols = 4)
  late_win <- by_runif(1, "win_before_jump", board = short_board)
  expect_check_finds(
    check(late_win, board = short_board),
    "take each spin with `sample(1:6, 1)`",
    "distribution"
  )
})

test_that("one impossible result is enough", {
  finds <- function(text, ..., board = standard_board()) {
    fields <- list(winner = 1, turns = 30, chutes = 1, ladders = 1)
    game <- function() modifyList(fields, list(...))
    expect_check_finds(check(game, board = board, n_games = 1), text)
  }
  finds("the shortest game takes 7 turns", turns = 6)
  finds("one jump at most", chutes = 30)
  finds("nobody can be stuck", winner = NA)
  finds("stops after `max_rounds`", turns = 2e6)
  finds("the board has none", board = make_board())
})

test_that("games that can end unfinished are checked, quietly", {
  stuck <- list(spinner = c(2, 3, 5))
  cut_short <- list(n_players = 2, rules = cl_rules(max_rounds = 20))
  never_won <- list(rules = cl_rules(max_rounds = 3))
  methods <- c(r = "moves", chacha = "distribution")
  for (setup in list(stuck, cut_short, never_won)) {
    for (rng in names(methods)) {
      game <- function() do.call(play_cl, c(setup, rng = rng))
      expect_silent(result <- do.call(check, c(game, setup, n_games = 15)))
      expect_check_passes(result, methods[[rng]])
    }
  }
})

test_that("a board too large to solve is checked by simulation", {
  board <- make_board(c(900, 40000), c(20000, 100), n_rows = 250, n_cols = 200)
  rules <- cl_rules("win")
  on_board <- function(spinner) {
    game <- function() play_cl(1, spinner, board, rules = rules)
    check(game, 1, 1000, board, rules = rules)
  }
  expect_check_passes(on_board(1000), "distribution")
  expect_check_finds(on_board(900), "turns on average", "distribution")
})

test_that("a set-up with one possible game passes", {
  game <- function() list(winner = 1, turns = 100, chutes = 0, ladders = 0)
  expect_check_passes(check(game, 1, 1, make_board()), "moves")
})

test_that("Chernoff's bound is no less than the exact chance", {
  values <- rep(0:1, c(90, 10))
  for (count in 4:10) {
    exact <- phyper(count - 1, 10, 90, 20, lower.tail = FALSE)
    expect_gte(chernoff_bound(values, count / 20, 20), exact)
  }
  expect_lt(chernoff_bound(values, 0.5, 20), 1e-4)
})

test_that("a seed repeats the check and leaves the generator alone", {
  game <- student_game(start = 1)
  set.seed(2)
  before <- .Random.seed
  seeded <- check_play_cl(game, n_games = 20, seed = 7)
  expect_identical(.Random.seed, before)
  set.seed(7)
  expect_identical(check_play_cl(game, n_games = 20), seeded)
})

test_that("without a seed, the caller's stream moves on", {
  next_number <- function(seed) {
    set.seed(seed)
    check_play_cl(\() set.seed(1), n_games = 2)
    runif(1)
  }
  expect_false(next_number(1) == next_number(2))
  set.seed(1)
  expect_false(runif(1) == next_number(1))
})

test_that("bad arguments are classed errors", {
  expect_snapshot(check_play_cl(play_cl(seed = 1)), error = TRUE)
  class <- "chancegames_error_argument"
  expect_error(check_play_cl(), class = class)
  expect_error(check_play_cl("play_cl"), class = class)
  expect_error(check_play_cl(play_cl, n_games = 0), class = class)
  expect_error(check_play_cl(play_cl, time_limit = 0), class = class)
  expect_error(check_play_cl(play_cl, games = 5), class = class)
  expect_error(check_play_cl(play_cl, seed = 1234567890123), class = class)
  expect_error(check(play_cl, n_games = 1e7), class = "chancegames_error_limit")
  expect_error(check(play_cl, 1, 1), class = "chancegames_error_unwinnable")
})

test_that("a pass says how it was reached", {
  expect_snapshot({
    check(student_game(), n_games = 20)
    check(play_cl, n_games = 20)
  })
})
