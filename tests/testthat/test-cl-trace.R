test_that("a trace tells each step of a game", {
  rules <- cl_rules(again_on = 3, streak = 2, chain = TRUE, bump = TRUE)
  game <- play_cl(
    2,
    c(1, 3, 6, -9),
    make_board(c(1, 8), c(8, 5), 1, 10),
    rules = rules,
    spins = c(1, 1, 3, 3, 6, -9)
  )
  trace <- trace_game(list(setup = game$setup, moves = game$moves["spin"]))
  expect_identical(trace$moves[names(game$moves)], game$moves)
  expect_equal(trace$moves$from, c(0, 0, 0, 3, 5, 0))
  expect_equal(which(!trace$moves$ends_turn), 3)
  expect_equal(which(trace$moves$cancelled), 4)
  expect_equal(which(trace$moves$overshot), 5)
  expect_equal(which(trace$moves$undershot), 6)
  climb <- c("spin", "ladder", "chute")
  expect_equal(
    trace$steps,
    data.frame(
      move = c(1, 1, 1, 2, 2, 2, 2, 3, 4, 5, 6),
      player = c(1, 1, 1, 2, 2, 2, 1, 1, 1, 2, 1),
      kind = c(climb, climb, "bump", "spin", "cancelled", "spin", "spin"),
      from = c(0, 1, 8, 0, 1, 8, 5, 0, 3, 5, 0),
      to = c(1, 8, 5, 1, 8, 5, 0, 3, 0, 5, 0)
    )
  )
})

test_that("a game with no spins has an empty trace", {
  trace <- trace_game(play_cl(spins = numeric()))
  expect_equal(vapply(trace, nrow, 1L), c(moves = 0, steps = 0))
})

test_that("the engine says what kind of game the rules make", {
  facts <- function(n_players, ...) {
    prepared <- prepare_cl(n_players, 6, standard_board(), cl_rules(...))
    flags <- prepared[c("one_spin_a_turn", "one_jump_a_turn", "independent")]
    unname(unlist(flags))
  }
  expect_equal(facts(2, "bounce", enter_on = 1), c(TRUE, TRUE, TRUE))
  expect_equal(facts(2, again_on = 6), c(FALSE, FALSE, TRUE))
  expect_equal(facts(2, chain = TRUE), c(TRUE, FALSE, TRUE))
  expect_equal(facts(2, bump = TRUE), c(TRUE, TRUE, FALSE))
  expect_equal(facts(1, bump = TRUE), c(TRUE, TRUE, TRUE))
})
