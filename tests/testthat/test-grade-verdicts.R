# Verdicts on scripts that differ from the usual homework.

skip_if_not_installed("callr")
skip_if_not_installed("png")
skip_on_cran()

script <- right_submission()

test_that("the one-player edition is marked under an assignment that says so", {
  solo <- c(
    changed(
      without(script, "play_cl", "make_random_board"),
      "gold" = "green"
    ),
    changed(
      solo_game,
      "(board) {" = "(board, verbose) {",
      "to <- at" = "if (verbose) cat('Turn', turns); to <- at"
    )
  )
  assignment <- make_assignment(
    n_players = 1,
    part_b = FALSE,
    functions = c(play_cl = "play_solo"),
    colours = c(chutes = "red", ladders = "green")
  )
  wrong <- changed(
    solo,
    "\"green\"" = "'red'",
    "\"red\"" = "'green'",
    "if (to > last) next" = "to <- min(to, last)"
  )
  vector <- changed(
    solo,
    "list(turns = turns, chute_tally = chute_tally," = "c(turns = turns,",
    "ladder_tally = ladder_tally)" = "chutes = sum(chute_tally),
      ladders = sum(ladder_tally))"
  )
  six <- changed(solo, "(board, verbose)" = "(board, verbose, spinner)")
  grades <- grade_files(
    list(right = solo, wrong = wrong, vector = vector, six = six),
    assignment = assignment
  )
  expect_identical(roles_of(grades), c("play_cl", "show_board"))
  expect_identical(grades$play_cl, c(TRUE, FALSE, TRUE, FALSE))
  expect_identical(grades$show_board, c(TRUE, FALSE, TRUE, TRUE))
  expect_match(grades["six", "problems"], "ignores the faces")
  expect_identical(grades["right", "problems"], "")
  expect_identical(score_homework(grades)$play_cl, c(30, 18, 30, 18))
})

test_that("one function's fate says nothing false about another", {
  no_maker <- without(script, "make_random_board")
  board <- changed(
    script[grep("^board <-", script):match(")", script)],
    "14, 31" = "14, 13"
  )
  grades <- grade_files(
    list(
      absent = no_maker,
      endless = c(no_maker, "make_random_board <- function(...) repeat NULL"),
      typo = list(
        without(no_maker, "board"),
        typo_stats102a_hw2.Rmd = chunk(
          board,
          "play_cl(1, 6)",
          "b <- make_random_board()"
        )
      )
    ),
    reports = FALSE,
    time_limit = 20
  )
  expect_identical(grades$make_random_board, c(FALSE, FALSE, FALSE))
  expect_match(grades["typo", "problems"], "ended on 13.*defines no function")
  expect_identical(grades$play_cl, c(NA, NA, FALSE))
  expect_match(
    grades$problems[1:2],
    "It passed [0-9,]+ games on the board of Part A"
  )
  expect_match(grades$problems, "show_board[(][)]: In Part A it is right")
})

test_that("a limit on players fails, and so does a board that has no end", {
  four <- changed(
    script,
    "  faces <- if" = "  stopifnot(n_players <= 4); faces <- if"
  )
  grades <- grade_files(list(four = four), thorough = TRUE)
  expect_identical(verdicts(grades, "four"), c(FALSE, TRUE, TRUE))
  expect_match(grades["four", "problems"], "7 players")
  trap <- changed(script, "if (all(diff(" = "if (TRUE || all(diff(")
  grades <- grade_files(list(trap = trap))
  expect_identical(verdicts(grades, "trap"), c(TRUE, FALSE, TRUE))
  expect_match(grades["trap", "problems"], "finish|stuck|last square")
})
