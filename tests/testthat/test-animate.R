tiny_board <- function() {
  make_board(c(2, 8), c(7, 3), 3, 3)
}

tiny_game <- function() {
  play_cl(board = tiny_board(), spins = c(2, 2))
}

gif_frames <- function(path) {
  magick::image_coalesce(magick::image_read(as.character(path)))
}

test_that("a game's frames tell every spin, jump and bump", {
  game <- play_cl(
    2,
    board = tiny_board(),
    rules = cl_rules(bump = TRUE),
    spins = c(2, 2, 3, 6, 6)
  )
  expect_identical(
    game_frames(game, NULL)$captions,
    c(
      "The game begins.",
      "Turn 1: player 1 spins 2 and goes to 2.",
      "Turn 1: player 1 takes a ladder to 7.",
      "Turn 1: player 2 spins 2 and goes to 2.",
      "Turn 1: player 2 takes a ladder to 7.",
      "Turn 1: player 1 is bumped back to 0.",
      "Turn 2: player 1 spins 3 and goes to 3.",
      "Turn 2: player 2 spins 6 and stays on 7.",
      "Turn 3: player 1 spins 6 and goes to 9.",
      describe_ending(game)
    )
  )
  expect_length(game_frames(play_cl(spins = integer()), NULL)$captions, 2)
})

test_that("the chances in a frame change when its move is over", {
  game <- play_cl(2, board = tiny_board(), spins = c(2, 1, 2))
  steps <- join_jumps(trace_game(game)$steps)
  exact <- matrix(win_chances(game)$prob, 2)
  # The first move has a frame for its spin, and one for its ladder.
  expect_identical(frame_chances(game, steps, NULL), exact[, c(1, 1:4, 4)])
  expect_null(game_frames(tiny_game(), NULL)$foot)
  crowd <- play_cl(4, rules = cl_rules(bump = TRUE), spins = 2)
  expect_message(
    expect_null(game_frames(crowd, NULL)$foot),
    "to solve, so its chances are not shown",
    class = "chancegames_message_no_exact"
  )
})

test_that("a GIF has a frame for each step, and leaves the device alone", {
  skip_if_not_installed("magick")
  withr::local_pdf(NULL)
  withr::local_pdf(NULL)
  device <- grDevices::dev.cur()
  path <- withr::local_tempfile(fileext = ".gif")
  animation <- animate_cl(tiny_game(), path, width = 200)
  expect_identical(grDevices::dev.cur(), device)
  expect_identical(as.character(animation), path)
  expect_identical(magick::image_info(gif_frames(path))$width, rep(200L, 5))
  expect_output(print(animation), "An animation of a game")
})

test_that("the colours of a frame lie on the right squares", {
  skip_if_not_installed("magick")
  # With one face, the player is surely on square 1 and then on square 4.
  board <- make_board(n_rows = 2, n_cols = 2)
  turns <- solve_turns(c(1, 4), board, make_spinner(1))
  frames <- gif_frames(animate_cl(turns, width = 300))
  dark <- function(i) {
    # The text and the frame are as dark as the square, but not as blue.
    rgb <- as.integer(magick::image_data(frames[i], "rgb"))
    is_dark_blue <- rgb[, 1:220, 1] < 20 & rgb[, 1:220, 3] > 90
    as.data.frame(which(is_dark_blue, arr.ind = TRUE))
  }
  low <- lapply(dark(1), stats::quantile, c(0.02, 0.98), names = FALSE)
  high <- lapply(dark(2), stats::quantile, c(0.02, 0.98), names = FALSE)
  expect_within(low$col, high$col, 3)
  expect_within(low$row - high$row, rep(diff(low$col), 2), 7)
})

test_that("an animation shows in a knitted page", {
  skip_if_not_installed("magick")
  skip_if_not_installed("knitr")
  animation <- animate_cl(tiny_game(), width = 100)
  knit_to <- function(format) {
    old <- knitr::opts_knit$get()
    on.exit(knitr::opts_knit$restore(old))
    knitr::opts_knit$set(rmarkdown.pandoc.to = format)
    chunk <- c("```{r, echo = FALSE, fig.alt = '\"<'}", "animation", "```")
    knitr::knit(text = chunk, quiet = TRUE)
  }
  expect_match(knit_to("gfm"), basename(animation), fixed = TRUE)
  unlink(animation)
  expect_match(knit_to("html"), 'alt="&#34;&#60;"\nsrc="data:image/gif;')
  expect_match(knit_to("latex"), "chancegames-[0-9a-f]+")
})

test_that("bad requests are refused before anything is drawn", {
  game <- tiny_game()
  expect_refusal(animate_cl(), "argument", "`x`")
  expect_refusal(animate_cl(standard_board()), "argument", "not a board")
  expect_refusal(animate_cl(game, "report.Rmd"), "argument", "ends in .gif")
  expect_refusal(animate_cl(game, fps = 0), "argument", "`fps`")
  expect_refusal(animate_cl(game, width = 1e5), "limit", "`width`")
  expect_refusal(animate_cl(solve_turns(0:400)), "limit", "401 frames")
  expect_refusal(animate_cl(play_cl(100, seed = 1)), "limit", "spins")
  absent <- file.path(tempfile(), "game.gif")
  expect_refusal(animate_cl(game, absent), "file", "does not exist")
})
