test_that("a random board has what was asked for", {
  for (seed in 1:20) {
    board <- make_random_board(
      11,
      13,
      13,
      11,
      shortest_chute = 4,
      longest_chute = 30,
      shortest_ladder = 10,
      longest_ladder = 12,
      min_spacing = 5,
      spinner = c(2, 3, 5),
      seed = seed
    )
    jumps <- as.data.frame(board)
    expect_identical(jumps$type, rep(c("ladder", "chute"), c(11, 13)))
    expect_identical(anyDuplicated(c(jumps$from, jumps$to)), 0L)
    expect_in <- function(x, values) expect_true(all(x %in% values))
    expect_in(board$chutes$from - board$chutes$to, 4:30)
    expect_in(board$ladders$to - board$ladders$from, 10:12)
    expect_gte(min(diff(sort(jumps$from))), 5)
    expect_silent(simulate_cl(200, 1, c(2, 3, 5), board, seed = 1))
    expect_identical(board, make_board(jumps$from, jumps$to, 11, 13))
  }
})

test_that("tight requests succeed", {
  for (seed in 1:10) {
    expect_identical(
      nrow(as.data.frame(make_random_board(10, 10, 23, 22, seed = seed))),
      45L
    )
    starts <- as.data.frame(make_random_board(
      min_spacing = 5,
      seed = seed
    ))$from
    expect_gte(min(diff(sort(starts))), 5)
  }
})

test_that("counting refuses at once; a search only says it found nothing", {
  expect_snapshot(error = TRUE, {
    make_random_board(n_chutes = 30, n_ladders = 21)
    make_random_board(min_spacing = 6)
    make_random_board(shortest_ladder = 95)
    make_random_board(shortest_chute = 9, longest_chute = 3)
    make_random_board(n_ladders = 0, spinner = 1, seed = 1)
  })
})

test_that("a board that outlasts max_rounds comes with a warning", {
  expect_warning(
    make_random_board(30, 30, 200, 0, seed = 1),
    class = "chancegames_warning_slow_board"
  )
})
