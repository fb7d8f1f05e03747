points_of <- function(table) {
  complex(real = table$x, imaginary = table$y)
}

# For each arrow, whether its outline enters the circle of another jump.
enters_circle <- function(board) {
  arrows <- board_arrows(board)
  jumps <- as.data.frame(board)
  ends <- c(jumps$from, jumps$to)
  enters <- function(from, to) {
    corners <- points_of(arrows$outlines[arrows$outlines$from == from, ])
    sides <- c(corners[-1], corners[[1]]) - corners
    edge <- corners + c(outer(sides, 0:4 / 5))
    others <- square_points(setdiff(ends, c(from, to)), board)
    any(Mod(outer(edge, others, "-")) < arrows$radius)
  }
  mapply(enters, jumps$from, jumps$to)
}

test_that("squares zig-zag up from the bottom left", {
  plot <- autoplot(make_board(n_rows = 3, n_cols = 4))
  numbers <- layers_with(plot, "GeomSquareText")[[1]]
  expect_identical(numbers$label, as.character(1:12))
  expect_equal(round(numbers$x), c(1:4, 4:1, 1:4))
  expect_equal(round(numbers$y), rep(1:3, each = 4))
})

test_that("arrows go around the circles of other jumps", {
  for (edition in c("classic", "chute48")) {
    expect_false(any(enters_circle(standard_board(edition))))
  }
  skip_on_cran()
  entered <- lapply(1:100, function(seed) {
    enters_circle(make_random_board(11, 13, 13, 11, seed = seed))
  })
  expect_lte(mean(unlist(entered)), 0.02)
})

test_that("an arrow runs from its own square to the circle where it ends", {
  boards <- list(
    standard_board(),
    make_board(c(22, 3), c(0, 9), 5, 6),
    make_board(c(2, 9), c(8, 3), 1, 12)
  )
  for (board in boards) {
    arrows <- board_arrows(board)
    expect_identical(board_arrows(board), arrows)
    jumps <- as.data.frame(board)
    for (i in seq_len(nrow(jumps))) {
      is_own <- arrows$outlines$from == jumps$from[[i]]
      corners <- points_of(arrows$outlines[is_own, ])
      ends <- square_points(c(jumps$from[[i]], jumps$to[[i]]), board)
      expect_within(Mod(corners[[1]] - ends[[1]]), 0, 0.1)
      tip <- corners[[(length(corners) + 1) / 2]]
      expect_within(Mod(tip - ends[[2]]), arrows$radius, 0.01)
    }
  }
})

test_that("chutes are red and ladders yellow, unless you choose", {
  board <- make_board(c(1, 91), c(100, 10))
  fills <- function(plot) {
    arrows <- layers_with(plot, "GeomJumps")[[1]]
    # The chute passes the right edge, and the ladder keeps to the left.
    fill <- arrows[["own_fill"]] %||% arrows$fill
    fill[c(which.max(arrows$x), which.min(arrows$x))]
  }
  channels <- grDevices::col2rgb(fills(autoplot(board))) > 128
  expect_identical(c(channels), c(TRUE, FALSE, FALSE, TRUE, TRUE, FALSE))
  expect_identical(is_dark(jump_fill), c(chutes = TRUE, ladders = FALSE))

  own <- c(chutes = "purple", ladders = "green")
  expect_identical(fills(shown(board, colours = rev(own))), unname(own))
  expect_identical(
    fills(shown(board, colours = own[1], fill = 1:100)),
    c("purple", jump_fill[["ladders"]])
  )
  scale <- ggplot2::scale_fill_manual(values = own)
  restyled <- suppressMessages(autoplot(board) + scale)
  expect_identical(fills(restyled), unname(own))
  expect_refusal(shown(colours = c(chutes = "rde")), "argument", "`colours`")
  expect_refusal(shown(colours = c(snakes = "red")), "argument", "`chutes`")
})

test_that("boards of every shape draw", {
  expect_draws(show_board())
  expect_draws(plot(make_board(n_rows = 1, n_cols = 1)))
  for (size in list(c(3, 4), c(1, 30), c(30, 1), c(40, 40))) {
    expect_draws(show_board(make_random_board(
      size[[1]],
      size[[2]],
      2,
      2,
      seed = 1
    )))
  }
})

test_that("each player has a token on their square", {
  plot <- shown(positions = c(Blue = 34, Red = 34, 0))
  tokens <- rev(layers_with(plot, "GeomSquareText"))[[1]]
  expect_identical(tokens$label, c("B", "R", "3"))
  expect_equal(round(points_of(tokens)), c(7 + 4i, 7 + 4i, 1i))
  expect_identical(anyDuplicated(points_of(tokens)), 0L)
  expect_identical(
    plot$scales$get_scales("colour")$labels,
    c("Blue, on 34", "Red, on 34", "Player 3, on 0")
  )
  scale <- shown(positions = c(Blue = 1, Black = 2))$scales$get_scales("colour")
  expect_identical(scale$labels, c("Blue (1), on 1", "Black (2), on 2"))
  expect_identical(scale$palette(2), c("blue", "black"))
  expect_refusal(shown(positions = c(3, 101)), "argument", "0 to 100.*101")
  expect_refusal(shown(positions = 1:13), "limit", "limit of 12")
  expect_refusal(shown(play_cl(), positions = 3), "argument", "Leave out")
})

test_that("a game's charts give each player's jumps in order", {
  game <- play_cl(2, spins = c(4, 1, 2, 2))
  texts <- layers_with(shown(game), "GeomText")
  expect_true(all(
    c(
      "Player 1 had 1 chute and 1 ladder",
      "Player 2 had 0 chutes and 1 ladder"
    ) %in%
      unlist(lapply(texts, `[[`, "label"))
  ))
  ends <- rev(texts)[[1]]
  expect_equal(ends$label, c(4, 1, 16, 14, 38, 6))
  expect_identical(sign(ends$y[4:6] - ends$y[1:3]), c(1, 1, -1))
  expect_lt(ends$x[[1]], ends$x[[3]])
  expect_lt(ends$y[[5]], ends$y[[1]])
})

test_that("any game draws, on its own board", {
  game <- play_cl(2, 6, make_board(3, 14, 4, 4), spins = c(3, 1))
  expect_draws(show_board(game = game))
  expect_draws(plot(play_cl(spins = integer())))
  expect_draws(plot(play_cl(20, rules = cl_rules(start = 50), seed = 1)))
  long <- play_cl(board = make_board(n_rows = 1, n_cols = 600), spinner = 1)
  expect_match(autoplot(long)$labels$caption, "last 500 turns")
  expect_refusal(
    show_board(standard_board(), game = game),
    "argument",
    "not played on"
  )
})
