heat_of <- function(plot) {
  plot$layers[[1]]$data
}

test_that("fill colours the squares, with or without square 0", {
  board <- sample_board()
  expect_equal(heat_of(shown(board, fill = 30:1))$square, 1:30)
  tiles <- heat_of(shown(board, fill = c(Inf, NA, 2:30)))
  expect_equal(tiles$square, 0:30)
  expect_equal(tiles$value, c(NA, NA, 2:30))
  expect_equal(unlist(tiles[8, c("x", "y")]), c(x = 6, y = 2))
  game <- play_cl(2, board = board, seed = 1)
  expect_equal(heat_of(shown(game = game, fill = 1:30))$value, 1:30)
  row <- transition_matrix(board)["0", ]
  expect_equal(heat_of(shown(board, fill = row))$value, unname(row))
  expect_silent(shown(board, fill = rep(NA_real_, 30)))

  expect_refusal(
    shown(board, fill = 1:29),
    "argument",
    "29 numbers.*30 squares"
  )
  expect_refusal(shown(board, fill = row[-31]), "argument", 'named "0"')
  expect_refusal(shown(board, fill = matrix(1, 5, 6)), "argument", "a matrix")
  expect_refusal(shown(fill = solve_squares()), "argument", "one column")
  expect_refusal(shown(fill = "red"), "argument", "a number for each square")
})

test_that("the tables' plots show their own numbers", {
  board <- sample_board()
  squares <- solve_squares(board)
  for (type in names(squares)[-1]) {
    expect_equal(heat_of(autoplot(squares, type))$value, squares[[type]])
  }
  part <- heat_of(autoplot(squares[3:2, ]))
  expect_equal(part$value[1:4], c(NA, squares$turns_left[2:3], NA))

  jumps <- solve_jumps()
  bars <- autoplot(jumps)$data
  expect_equal(bars$value, sort(jumps$effect))
  expect_identical(levels(bars$jump)[c(1, 19)], c("80 to 100", "87 to 24"))
  many <- autoplot(solve_jumps(make_random_board(12, 12, 20, 20, seed = 1)))
  expect_match(many$labels$caption, "30 longest bars of 40")

  turns <- solve_turns(0:20, board)
  tiles <- heat_of(autoplot(turns, c(2, 9)))
  expect_equal(expm1(tiles$value) / 150, turns$prob[turns$turn %in% c(2, 9)])
  expect_match(autoplot(turns)$labels$caption, "6 of 21 turns")

  withr::local_pdf(NULL)
  for (table in list(squares, jumps, turns)) {
    expect_silent(expect_invisible(plot(table)))
  }
})

test_that("a plot says when it counts only the games that finish", {
  withr::local_pdf(NULL)
  board <- make_board(c(1, 4, 5), c(6, 2, 2), 1, 8)
  for (solver in list(solve_squares, solve_jumps)) {
    plot <- expect_silent(plot(ignore_unfinished(solver(board, 2))))
    expect_match(plot$labels$subtitle, "among the games that finish")
  }
})

test_that("a table that cannot be drawn says why", {
  squares <- solve_squares()
  expect_refusal(autoplot(squares[1:2]), "argument", "called turns_left")
  expect_refusal(autoplot(squares[c(1, 1), ]), "argument", "repeated rows")
  expect_refusal(autoplot(squares, "mean"), "argument", "`type`")
  expect_refusal(autoplot(solve_jumps(make_board())), "argument", "no rows")
  expect_refusal(autoplot(solve_turns(1:2), 3), "argument", "in the table")
})

test_that("a number is drawn on the colour of its own square", {
  withr::local_pdf(NULL)
  plot <- show_board(make_board(n_rows = 2, n_cols = 3), fill = c(NA, 2:6))
  is_numbers <- function(layer) inherits(layer$geom, "GeomSquareText")
  halos <- Find(is_numbers, plot$layers)$data$fill
  expect_identical(halos, ggplot2::layer_data(plot, 1)$fill)
  expect_identical(unname(is_dark(halos[c(2, 6)])), c(FALSE, TRUE))
})

test_that("each small board's numbers can be read on its own colours", {
  plot <- autoplot(solve_turns(c(1, 200), make_board(9, 0)))
  numbers <- layers_with(plot, "GeomSquareText")[[1]]
  finish <- numbers[numbers$label == "100", ]
  expect_identical(unname(is_dark(finish$own_fill)), c(FALSE, TRUE))
  expect_identical(sum(numbers$label == "0"), 2L)
  expect_false(any(numbers$halo))
})
