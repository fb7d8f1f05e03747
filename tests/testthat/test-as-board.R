from <- c(3, 8, 17, 27)
to <- c(14, 21, 4, 12)
ladders <- rbind(c(3, 14), c(8, 21))
chutes <- rbind(c(17, 4), c(27, 12))

test_that("vectors, tables and lists of jumps give the same board", {
  forms <- list(
    stats::setNames(to, from),
    stats::setNames(as.character(to), from),
    as.list(stats::setNames(to, from)),
    data.frame(start = from, end = to),
    data.frame(id = 1:4, TO = factor(to), From = as.character(from)),
    data.frame(c(3, 8, 17, 27), c(14, 21, 4, 12)),
    data.frame(
      ladder_start = c(3, 8),
      ladder_end = c(14, 21),
      chute_start = c(17, 27),
      chute_end = c(4, 12)
    ),
    rbind(ladders, chutes),
    as.data.frame(rbind(ladders, chutes)),
    cbind(to, from),
    rbind(from, to),
    list(from = from, to = to),
    Map(c, from, to),
    Map(list, to = to, from = from),
    list(ladders = ladders, Snakes = c("17" = 4, "27" = 12), name = "Mine"),
    list(jumps = cbind(from, to), chutes = list()),
    list(ladders_pos = ladders, chutes_pos = chutes),
    list(ladderList = ladders, my_snakes = chutes, n_ladders = 2),
    replace(1:30, from, to),
    stats::setNames(replace(1:30, from, to), 1:30),
    as.data.frame(sample_board()),
    sample_board()
  )
  for (form in forms) {
    expect_identical(without_notes(as_board(form, 5, 6)), sample_board())
  }
})

test_that("the data may give the size", {
  forms <- list(
    list(
      dim = c(5, 6),
      ladders = data.frame(start = c(3, 8), end = c(14, 21)),
      chutes = data.frame(start = c(17, 27), end = c(4, 12))
    ),
    list(
      dim = list(col = 6, row = 5),
      ladders = list(start = c(3, 8), end = c(14, 21)),
      chutes = list(start = c(17, 27), end = c(4, 12))
    ),
    list(n_rows = 5, n_cols = 6, ladders = ladders, snakes = chutes),
    list(nrow = 5, ncol = 6, from = from, to = to),
    data.frame(from, to, n_rows = 5, n_cols = 6),
    unclass(sample_board())
  )
  for (form in forms) {
    expect_identical(as_board(form), sample_board())
  }
  expect_identical(as_board(replace(1:30, from, to), 5), sample_board())
  without_notes({
    expect_identical(as_board(replace(1:100, from, to)), sample_board(10, 10))
    expect_identical(as_board(cbind(from, to), 3), sample_board(3, 10))
  })
})

test_that("a board may have no jumps", {
  empty <- make_board()
  forms <- list(
    list(ladders = list(), chutes = NULL),
    list(dim = c(10, 10)),
    as.data.frame(empty),
    matrix(0, 0, 2),
    1:100
  )
  for (form in forms) {
    expect_identical(without_notes(as_board(form)), empty)
  }
})

test_that("sizes must agree", {
  expect_snapshot(error = TRUE, {
    as_board(sample_board(), n_cols = 5)
    as_board(list(dim = c(5, 6), n_rows = 6))
    as_board(list(dim = 1:3))
    as_board(replace(1:36, from, to))
    as_board(replace(1:30, from, to), n_rows = 4)
    as_board(ladders, n_rows = 0)
  })
})

test_that("a faulty jump is named", {
  expect_snapshot(error = TRUE, {
    as_board(list(ladders = chutes))
    as_board(data.frame(from = c(3, 8), to = c(14, NA)))
    as_board(c("3" = 14.125))
    as_board(c("3" = 14, "3" = 21))
    as_board(c("3" = 14, 21))
  })
})

test_that("what could be misread is refused", {
  expect_snapshot(error = TRUE, {
    as_board(data.frame(a = from, b = to))
    as_board(list(ladders = ladders, chuets = chutes))
    as_board(list(ladders = c(3, 8)))
    as_board(list(from = from, to = 14))
  })
  others <- list(
    NULL,
    NA,
    6,
    1,
    1:6,
    c(2, 3, 5),
    c(3, 14),
    c(a = 1, b = 2),
    list(),
    sum,
    table(c(1, 1, 2)),
    matrix(1:9, 3),
    array(1:8, c(2, 2, 2)),
    list(1, 2),
    globalenv(),
    quote(a + b),
    Sys.Date(),
    as.POSIXlt("2020-01-01"),
    list(board = "board.csv"),
    list(n_ladders = 3),
    list(ladders = list(row = 5, col = 6)),
    data.frame(),
    list(sum, sum),
    list(from = sum, to = sum),
    list(ladders = sum),
    list(dim = sum),
    "\xff",
    c("\xff" = 3),
    list(ladders = "\xff"),
    data.frame(from = "\xff", to = 3),
    list(ladder_from = 3, ladder_to = 14, shute_from = 17, shute_to = 4),
    list(ladders = ladders, "17" = 4),
    c("3" = TRUE),
    c("3" = Inf),
    c("3" = 1e12),
    list("3" = list(14)),
    list(winner = 1, chutes = c(1, 2), ladders = c(0, 1)),
    rep(1:5, 20)
  )
  for (x in others) {
    expect_error(as_board(x), class = "chancegames_error")
  }
})

test_that("a board argument takes every form", {
  board <- sample_board(10, 10)
  jumps <- stats::setNames(to, from)
  game <- without_notes(play_cl(board = jumps, seed = 1))
  expect_identical(game, play_cl(board = board, seed = 1))
  matrix <- without_notes(transition_matrix(cbind(from, to)))
  expect_identical(matrix, transition_matrix(board))
})

test_that("one message says what was assumed", {
  expect_snapshot({
    x <- as_board(ladders)
    x <- as_board(data.frame(board = c("A", "B"), from = 3:4, to = 14), 5, 6)
    x <- as_board(list(dim = c(5, 6), ladders = ladders, players = 2))
  })
  expect_silent(as_board(ladders, 5, 6))
  expect_silent(as_board(sample_board()))
})

test_that("parts that may not be this board's jumps are never used silently", {
  ends <- list(start = 1, finish = 100, ladders = ladders)
  expect_message(as_board(ends, 10, 10), "ladder from 1 to 100")
  levels <- list(easy_ladders = ladders, hard_ladders = rbind(c(5, 9)))
  expect_message(as_board(levels, 10, 10), "as one board")
  boards <- list(board1 = list(ladders = ladders), board2 = chutes)
  expect_error(as_board(boards), "more than one", class = "chancegames_error")
  parts <- list(ladders = ladders, chutes = chutes, snakes = rbind(c(9, 5)))
  expect_silent(as_board(parts, 10, 10))
})

test_that("a loop of games gives the message once", {
  jumps <- c("5" = 25, "45" = 6)
  said <- capture_messages(
    for (n in 1:20) {
      play_cl(n, board = jumps, seed = 1)
    }
  )
  expect_length(said, 1)
  expect_message(play_cl(board = c("5" = 26), seed = 1), "10 x 10")
  expect_message(as_board(c("5" = 26)), "10 x 10")
})

test_that("a part that is added to a board is used, or is an error", {
  add <- function(...) {
    board <- make_board(3, 14)
    board[names(list(...))] <- list(...)
    board
  }
  chute <- data.frame(from = 50, to = 3)
  both <- make_board(c(3, 50), c(14, 3))
  expect_identical(as_board(add(snakes = chute)), both)
  game <- play_cl(board = add(jumps = c("50" = 3)), seed = 1)
  expect_identical(game$setup$board, both)
  harmless <- add(name = "Mine", size = "large", ladder_lengths = c(11, 12))
  expect_identical(as_board(harmless), make_board(3, 14))
  wrong <- list(add(shutes = chute), add(snakes = c(50, 3)), add(dim = 5:6))
  for (board in wrong) {
    expect_error(as_board(board), class = "chancegames_error")
  }
})

test_that("a misplaced board argument gets a hint", {
  expect_snapshot(error = TRUE, {
    play_cl(board = "board.csv")
    play_cl(board = 6)
    play_cl(board = cl_rules())
    play_cl(board = play_cl(seed = 1))
  })
})
