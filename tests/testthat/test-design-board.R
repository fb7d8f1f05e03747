# The pairs of jumps whose straight lines cross or touch.
count_crossings <- function(board) {
  jumps <- as.data.frame(board)
  place <- function(square) {
    row <- (square - 1) %/% board$n_cols
    along <- (square - 1) %% board$n_cols
    ifelse(row %% 2 == 0, along, board$n_cols - 1 - along) + 1i * row
  }
  from <- place(jumps$from)
  span <- place(jumps$to) - from
  cross <- function(a, b) Im(Conj(a) * b)
  meet <- function(pair) {
    gap <- diff(from[pair])
    turn <- cross(span[[pair[[1]]]], span[[pair[[2]]]])
    shares <- cross(gap, span[rev(pair)]) / turn
    turn != 0 && all(shares >= 0 & shares <= 1)
  }
  if (nrow(jumps) < 2) 0 else sum(utils::combn(nrow(jumps), 2, meet))
}

expect_designed <- function(
  mean_turns,
  size,
  n_players = 1,
  spinner = 6,
  rules = cl_rules(),
  tolerance = 0.01,
  seed = 1
) {
  board <- design_board(
    mean_turns,
    size[[1]],
    size[[2]],
    size[[3]],
    size[[4]],
    n_players = n_players,
    spinner = spinner,
    rules = rules,
    tolerance = tolerance,
    seed = seed
  )
  exact <- solve_cl(n_players, spinner, board, rules = rules)
  testthat::expect_lte(abs(mean(exact) / mean_turns - 1), tolerance)
  testthat::expect_identical(exact$p_finish, 1)
  testthat::expect_equal(c(nrow(board$chutes), nrow(board$ladders)), size[3:4])
  jumps <- as.data.frame(board)
  testthat::expect_identical(anyDuplicated(c(jumps$from, jumps$to)), 0L)
  row <- function(square) (square - 1) %/% size[[2]]
  testthat::expect_true(all(row(jumps$from) != row(jumps$to)))
  testthat::expect_lte(count_crossings(board), nrow(jumps) / 3)
  bare <- make_board(n_rows = size[[1]], n_cols = size[[2]])
  bare <- suppressWarnings(solve_cl(n_players, spinner, bare, rules = rules))
  testthat::expect_gte(exact$min_possible, bare$min_possible / 3)
}

test_that("a designed board keeps every promise", {
  expect_designed(20, c(10, 10, 10, 9))
  expect_designed(300, c(10, 10, 10, 9))
  expect_designed(30, c(8, 8, 6, 5), n_players = 2, tolerance = 0.001)
  expect_designed(12, c(5, 6, 7, 7))
  expect_designed(12, c(2, 15, 3, 3))
  expect_designed(12, c(30, 1, 3, 3))
  expect_designed(100 / 3, c(10, 10, 0, 0))
  for (seed in 1:8) {
    expect_designed(10 + 2 * seed, c(6, 7, 4, 3), seed = seed)
  }
})

test_that("a design follows the spinner and the rules", {
  size <- c(6, 7, 4, 3)
  expect_designed(15, size, spinner = sum_of_dice())
  expect_designed(20, size, spinner = c(2, 3, 5))
  expect_designed(
    15,
    size,
    rules = cl_rules("bounce", again_on = 6, streak = 2)
  )
  expect_designed(30, size, n_players = 2, rules = cl_rules(bump = TRUE))
  expect_designed(25, size, n_players = 2, rules = cl_rules(start = c(0, 9)))
})

test_that("a seed gives the same board for ever", {
  expect_identical(
    design_board(15, 6, 6, 3, 3, seed = 1),
    make_board(c(1, 17, 24, 10, 31, 34), c(26, 19, 36, 2, 20, 5), 6, 6)
  )
  withr::local_seed(2)
  first <- design_board(15, 6, 6, 3, 3)
  expect_identical(first, design_board(15, 6, 6, 3, 3, seed = 2))
  expect_false(identical(first, design_board(15, 6, 6, 3, 3)))
})

test_that("a search that fails says how near it came", {
  expect_refusal(design_board(20, 10, 10, 0, 0), "not_found", "was 33.33 turns")
  nearest <- function(mean_turns) {
    tryCatch(
      design_board(mean_turns, 3, 3, 1, 0, seed = 1),
      chancegames_error_not_found = function(error) error$nearest
    )
  }
  chutes <- expand.grid(from = 4:8, to = 1:6)
  chutes <- chutes[(chutes$from - 1) %/% 3 > (chutes$to - 1) %/% 3, ]
  means <- mapply(
    \(from, to) mean(solve_cl(board = make_board(from, to, 3, 3))),
    chutes$from,
    chutes$to
  )
  expect_equal(c(nearest(2), nearest(1e40)), range(means), tolerance = 1e-6)
  expect_refusal(
    design_board(
      9,
      3,
      3,
      1,
      0,
      spinner = c(2, 4),
      rules = cl_rules(max_rounds = 1)
    ),
    "not_found",
    "On every board tried"
  )
  expect_refusal(design_board(9, 2, 2, 2, 0), "not_found", "did not fit")
})

test_that("impossible designs and bad arguments are refused", {
  expect_refusal(design_board(), "argument", "mean_turns")
  for (bad in list(0, NA, Inf, "30", c(30, 40), NULL)) {
    expect_refusal(design_board(bad), "argument", "`mean_turns`")
    expect_refusal(design_board(30, tolerance = bad), "argument", "`tolerance`")
  }
  expect_refusal(design_board(30, 1, 50), "impossible", "change row")
  expect_refusal(design_board(30, 5, 5), "impossible", "need 38 squares")
  expect_refusal(design_board(30, 51, 50), "limit", "2,500")
  expect_refusal(
    design_board(30, rules = cl_rules(start = 0:1)),
    "argument",
    "one for each player"
  )
})

test_that("a design warns if its mean leaves out unfinished games", {
  expect_warning(
    design_board(10, 5, 5, 2, 2, rules = cl_rules(max_rounds = 20), seed = 1),
    "limit of 20 rounds",
    class = "chancegames_warning_unfinished"
  )
  rules <- cl_rules(max_rounds = 1000)
  expect_silent(design_board(10, 5, 5, 2, 2, rules = rules, seed = 1))
})
