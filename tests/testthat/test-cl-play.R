test_that("rng = 'r' walks the known route", {
  game <- play_cl(rng = "r", seed = 5)
  route <- c(
    c(2, 5, 6, 31, 32, 33, 38, 44, 26, 29, 35, 37, 42, 46),
    c(48, 53, 53, 54, 60, 60, 63, 65, 70, 72, 74, 77, 78, 100)
  )
  expect_identical(game$moves$square, as.integer(route))
  expect_identical(
    game[c("winner", "turns", "close")],
    list(winner = 1L, turns = 28L, close = FALSE)
  )
})

test_that("rng = 'r' matches a plain-R game move for move", {
  withr::local_seed(1)
  for (seed in 1:60) {
    args <- random_setup()
    set.seed(seed)
    game <- do.call(play_cl, c(args, rng = "r"))
    state <- .Random.seed
    set.seed(seed)
    moves <- reference_moves(game$setup)
    expect_identical(game$moves, moves)
    expect_identical(.Random.seed, state)
    count <- function(rows) tabulate(moves$player[rows], args$n_players)
    expect_identical(game$turns, count(TRUE))
    expect_identical(game$chutes, count(moves$square < moves$landed))
    expect_identical(game$ladders, count(moves$square > moves$landed))
    expect_identical(game$total_turns, nrow(moves))
    expect_identical(game$winner, moves$player[[nrow(moves)]])
  }
})

test_that("rng = 'r' follows sample() under the old sample kind too", {
  withr::local_preserve_seed()
  withr::defer(RNGkind(sample.kind = "default"))
  suppressWarnings(set.seed(1, sample.kind = "Rounding"))
  game <- play_cl(2, rng = "r")
  set.seed(1)
  expect_identical(game$moves, reference_moves(game$setup))
})

test_that("a ladder to the last square wins", {
  game <- play_cl(rules = cl_rules(start = 79), spins = 1)
  expect_identical(
    c(game$winner, game$ladders, game$positions),
    c(1L, 1L, 100L)
  )
})

test_that("jumps do not chain, and need a move", {
  board <- make_board(c(3, 10), c(10, 20))
  game <- play_cl(1, 0:3, board, spins = c(3, 0))
  expect_identical(game$moves$square, c(10L, 10L))
  expect_identical(game$ladders, 1L)
  expect_identical(
    play_cl(rules = cl_rules(start = 1), spins = 1)$positions,
    2L
  )
})

test_that("a bounce takes the jump that it lands on", {
  moves <- play_cl(rules = cl_rules("bounce", start = 97), spins = 5)$moves
  expect_identical(c(moves$landed, moves$square), c(98L, 78L))
})

test_that("close counts every spin, and ladders", {
  close_from <- function(start, spins) {
    play_cl(2, rules = cl_rules(start = start), spins = spins)$close
  }
  expect_true(close_from(97, 3))
  expect_true(close_from(74, 6))
  expect_false(close_from(92, c(2, 1, 6)))
})

test_that("a replay draws nothing, and stops quietly", {
  withr::local_seed(1)
  game <- play_cl(3)
  state <- .Random.seed
  expect_identical(play_cl(3, spins = c(game$moves$spin, 1))$moves, game$moves)
  short <- expect_silent(play_cl(3, spins = c(2, 3)))
  expect_identical(short$turns, c(1L, 1L, 0L))
  expect_identical(
    short[c("winner", "close")],
    list(winner = NA_integer_, close = NA)
  )
  expect_identical(dim(play_cl(spins = integer())$moves), c(0L, 5L))
  expect_identical(.Random.seed, state)
})

test_that("games that cannot finish end with one warning", {
  trap <- cl_rules(start = 97)
  expect_snapshot(
    game <- play_cl(2, c(2, 3, 5), rules = trap, spins = c(2, 5, 3, 2))
  )
  expect_identical(game$total_turns, 4L)
  expect_identical(game$ending, "stuck")
  expect_warning(
    game <- play_cl(2, rules = cl_rules(max_rounds = 3), seed = 1),
    class = "chancegames_warning_unfinished"
  )
  expect_identical(
    game[c("winner", "turns")],
    list(winner = NA_integer_, turns = c(3L, 3L))
  )
})

test_that("a board that cannot be finished is an error", {
  expect_refusal(play_cl(spinner = 1), "unwinnable", "cannot be finished")
  expect_refusal(simulate_cl(spinner = c(6, 6)), "unwinnable", "`spinner`")
})

test_that("games share nothing that an edit could spoil", {
  first <- play_cl(seed = 1)
  edited <- play_cl(seed = 1)
  edited$moves$spin <- 0
  edited$setup$board$n_rows <- 1L
  expect_identical(play_cl(seed = 1), first)
  expect_identical(unserialize(serialize(first, NULL)), first)
})

test_that("an edited board is checked again, and then used", {
  board <- standard_board()
  expect_identical(play_cl(board = board, spins = 1)$positions, 38L)
  board$ladders$to[[1]] <- 50
  expect_identical(play_cl(board = board, spins = 1)$positions, 50L)
  board$ladders$to[[1]] <- 101
  expect_refusal(play_cl(board = board), "board", "Row 1 of `board\\$ladders`")
})

test_that("games, boards and rules print", {
  expect_snapshot({
    play_cl(2, seed = 1)
    play_cl(12, c(1, 1, 4), rules = cl_rules("win", start = 5), spins = 4)
    standard_board()
    cl_rules("bounce")
  })
})

test_that("a game that must be too long to record is refused before a spin", {
  withr::local_seed(1)
  state <- .Random.seed
  long <- make_board(5000, 1, 100, 100)
  refused <- function(...) {
    expect_refusal(play_cl(1e6, board = long, ...), "limit", "more moves")
  }
  refused()
  refused(rng = "r")
  refused(spinner = c(2, 3, 5))
  refused(rules = cl_rules(max_rounds = 101))
  expect_identical(.Random.seed, state)
})

test_that("a crowd on a long board plays if its game can be short", {
  long <- make_board(5000, 1, 100, 100)
  turns <- function(...) {
    suppressWarnings(play_cl(1e5, ..., seed = 1))$total_turns
  }
  expect_identical(turns(6, long, spins = 1:3), 3L)
  expect_identical(turns(6, long, rules = cl_rules(max_rounds = 2)), 200000L)
  # Nearly everyone climbs to a trap at once, and the rest soon follow.
  trap <- make_board(c(2, 5), c(9999, 9999), 100, 100)
  rare <- make_spinner(c(2, 3), c(1e6, 1))
  expect_lt(turns(rare, trap), 1e6)
})
