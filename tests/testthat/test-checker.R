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

test_that("the package's own game passes, with its arguments filled", {
  expect_check_passes(check(play_cl, 2, c(1, 3, 4)), "distribution")
  expect_check_passes(check(play_cl, n_games = 1), "distribution")
  expect_check_passes(check(\() play_cl(3, rng = "r"), 3), "moves")
})

test_that("a function that ignores the spinner is told so", {
  for (faces in list(1:6, 1:7, 1:13)) {
    game <- student_game(faces = faces)
    result <- check(game, 1, c(1, 2, 3, 5, 7, 11, 13), n_games = 50)
    text <- paste(
      "ignores the faces of `spinner`, and always spins 1 to",
      max(faces)
    )
    expect_check_finds(result, text, "moves")
  }
  expect_check_passes(check(student_game(), 1, 6:1), "moves")
})

test_that("a close-game field is checked, if there is one", {
  with_close <- function(squares) {
    function() {
      game <- play_cl(2, rng = "r")
      c(unclass(game)[1:4], Close_Game = any(game$positions %in% squares))
    }
  }
  # From 97, a 3 wins. Nobody stands on 95 or 98, where chutes start.
  expect_check_passes(check(with_close(c(74:79, 94:99)), 2), "moves")
  result <- check(with_close(94:99), 2)
  expect_check_finds(result, "count a win by a ladder", "moves")
  expect_identical(result$field, "close")
  expect_true(result$game$close)
})

test_that("a check converts to a data frame", {
  checks <- list(check(student_game()), check(student_game(start = 1)))
  rows <- do.call(rbind, lapply(checks, as.data.frame))
  expect_identical(rows$ok, c(TRUE, FALSE))
  expect_identical(rows$seed, c(NA, checks[[2]]$seed))
  expect_identical(rows$n_wrong, c(0L, checks[[2]]$n_wrong))
  expect_identical(strsplit(rows$problems, "\n")[[2]], checks[[2]]$problems)
})

test_that("a check that the first release saved prints and converts", {
  saved <- check(student_game(start = 1))
  saved[c("n_wrong", "suspect", "call", "replay", "judged", "board")] <- NULL
  expect_output(print(saved), "my_game().*Player 1 won")
  expect_identical(as.data.frame(saved)$n_wrong, NA_integer_)
})

test_that("a mistyped square is named, with the game that shows it", {
  game <- student_game(2, board = mistyped_board(87, to = 42))
  result <- check(game, 2)
  expect_check_finds(result, "as if the chute from 87 to 24 ended on 42")
  expect_identical(result$suspect, match(87L, result$game$moves$landed))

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
  expect_check_finds(check(one_out, n_games = 40), "set.seed(", "moves")
  expect_check_finds(check(student_game(start = 1)), "on square 1,", "moves")
})

test_that("each known mistake is explained move for move", {
  expect_check_finds(
    check(student_game(2, "one_players_turns"), 2),
    "your `turns` is too low",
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
    "the ladder from 3 to 10 ended on 20",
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
    "past the last square win, but they must stay put",
    "moves"
  )
})

test_that("a game that is always wrong is still seen to use sample()", {
  result <- check(student_game(board = make_board()))
  expect_check_finds(result, "there were no chutes or ladders", "moves")
})

test_that("slips are found move for move with larger spinners", {
  for (k in c(8, 30)) {
    board <- mistyped_board(87, to = 42, board = mistyped_board(9, to = 13))
    game <- student_game(board = board, faces = 1:k)
    expect_check_finds(check(game, spinner = k), "square 9 or 87", "moves")
  }
})

test_that("swapped counts are named", {
  game <- student_game()
  swapped <- function() {
    setNames(game(), c("winner", "turns", "ladders", "chutes"))
  }
  expect_check_finds(check(swapped), "Are they swapped?", "moves")
})

test_that("statistics catch the mistakes that change results enough", {
  oddly <- function(...) student_game(..., spinning = odd_styles$reversed)
  expect_check_finds(
    check(oddly(2, "one_players_turns"), 2),
    "the game stops at a win",
    "distribution"
  )
  expect_check_finds(
    check(oddly(1, "chain", board = chained_board), board = chained_board),
    "the shortest game takes 3 turns",
    "distribution"
  )
  skipping <- oddly(1, "bounce_skips_jump", overshoot = "bounce")
  expect_check_finds(
    check(skipping, rules = cl_rules("bounce"), n_games = 1000),
    "chutes on average",
    "distribution"
  )
  expect_check_finds(
    check(oddly(1, board = mistyped_board(87, to = 42)), n_games = 2000),
    "too few turns for their numbers of chutes and ladders",
    "distribution"
  )
  short_board <- make_board(3, 12, n_rows = 3, n_cols = 4)
  late_win <- oddly(1, "win_before_jump", board = short_board)
  expect_check_finds(
    check(late_win, board = short_board),
    "keep the faces in the order given",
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

test_that("a large board with a large spinner is checked", {
  board <- make_board(c(90, 4000), c(2000, 10), n_rows = 100, n_cols = 50)
  rules <- cl_rules("win")
  on_board <- function(spinner) {
    game <- function() play_cl(1, spinner, board, rules = rules)
    check(game, 1, 100, board, rules = rules)
  }
  expect_check_passes(on_board(100), "distribution")
  expect_check_finds(on_board(90), "turns on average", "distribution")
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
