skip_if_not_installed("callr")

test_that("the example class gets the marks that it should", {
  skip_on_cran()
  set.seed(1)
  before <- .Random.seed
  grades <- grade_homework(example_class(), seed = 1, thorough = TRUE)
  expect_identical(.Random.seed, before)
  expect_identical(grades$id[[1]], "004512337")
  expect_identical(grades$play_cl, c(TRUE, FALSE, FALSE, FALSE, TRUE, NA))
  expect_identical(
    grades$make_random_board,
    c(TRUE, TRUE, TRUE, FALSE, TRUE, NA)
  )
  expect_identical(grades$show_board, c(rep(TRUE, 5), NA))
  expect_identical(grades$ok, c(TRUE, FALSE, FALSE, FALSE, TRUE, NA))
  expect_false(any(grades$weak))
  expect_match(grades$notes[[5]], "Line 4 changes.*Line 5 tries to install")
  expect_snapshot(print(grades))
})

test_that("a bad line earns a note, and the definitions still count", {
  skip_on_cran()
  package <- file.path(withr::local_tempdir(), "harmless")
  library <- withr::local_tempdir()
  dir.create(package)
  writeLines(
    c("Package: harmless", "Version: 1"),
    file.path(package, "DESCRIPTION")
  )
  file.create(file.path(package, "NAMESPACE"))
  install <- sprintf(
    "utils::install.packages(%s, %s, NULL, type = 'source')",
    deparse(package),
    deparse(library)
  )
  file <- c(
    "\ufeff# caf\u00e9",
    "base::quit('no')",
    install,
    sprintf("setwd(%s); writeLines('x', 'litter')", deparse(library)),
    "repeat cat('flood\\n')",
    "stop('{oops}')",
    right_submission(),
    "board <- make_random_board(11, 13, 13, 11)",
    "games <- replicate(1e6, play_cl(1, 6)$turns)",
    "mean(games)",
    "options(warn = 2); RNGkind('Wichmann-Hill')",
    "suppressWarnings(RNGkind(sample.kind = 'Rounding'))",
    "rm(list = ls())"
  )
  grades <- grade_files(list(a = file), time_limit = 30)
  expect_identical(grades$problems, "")
  expect_true(grades$ok)
  expect_length(dir(library), 0)
  expect_identical(
    strsplit(grades$notes, "\n")[[1]],
    c(
      "Line 2 stopped with the error \"quit() would close R\".",
      "Line 3 tries to install or remove a package, which was not done.",
      "Line 4 changes the working folder, which was ignored.",
      "Line 5 took too long, and was stopped.",
      "Line 6 stopped with the error \"{oops}\"."
    )
  )
})

test_that("a crash or an endless loop costs that student alone", {
  skip_on_cran()
  folders <- dir(tempdir(), "^submission-")
  grades <- grade_files(
    list(
      hangs = c("x <- 1", "repeat try(repeat system('sleep 0.1'), TRUE)"),
      crashes = "play_cl <- function(...) tools::pskill(Sys.getpid(), 9)",
      loops = "play_cl <- function(...) repeat cat('again')",
      quits = "play_cl <- function(...) q()"
    ),
    time_limit = 8
  )
  expect_identical(verdicts(grades, "hangs"), c(NA, NA, NA))
  expect_match(grades["hangs", "problems"], "8 seconds ran out on line 2")
  expect_identical(verdicts(grades, "crashes"), c(NA, FALSE, FALSE))
  expect_match(grades["crashes", "problems"], "R crashed")
  expect_match(grades["loops", "problems"], "did not return within")
  expect_match(grades["quits", "problems"], "would close R")
  expect_identical(grades$play_cl[3:4], c(FALSE, FALSE))
  expect_identical(grades$ok, c(NA, FALSE, FALSE, FALSE))
  expect_identical(dir(tempdir(), "^submission-"), folders)
})

test_that("a function that is missing, borrowed or empty fails", {
  skip_on_cran()
  folder <- withr::local_tempdir()
  grades <- grade_files(
    folder = folder,
    list(
      missing = c(
        "library(chancegames)",
        "make_random_board <- make_random_board"
      ),
      wraps = c(
        "helper <- function(...) chancegames::play_cl(..., rng = 'r')",
        "play_cl <- function(n_players, spinner) helper(n_players, spinner)",
        "make_random_board <- function(...) board <- NULL",
        "show_board <- function(board) plot.new()",
        "my_board <- list(1)"
      )
    )
  )
  expect_identical(verdicts(grades, "missing"), c(FALSE, FALSE, FALSE))
  expect_match(grades["missing", "problems"], "defines no function.*your own")
  expect_identical(verdicts(grades, "wraps"), c(FALSE, FALSE, FALSE))
  expect_match(grades["wraps", "problems"], "your own.*NULL.*drew nothing")
  expect_false(replay_of(grades, "missing", "play_cl"))
})

test_that("what the marker cannot know is not held against a student", {
  skip_on_cran()
  grades <- grade_files(list(
    a = c(
      "play_cl <- function(spinner, board) stopifnot(is.matrix(board))",
      "make_random_board <- function(...) list(a = runif(3))",
      "show_board <- function(board) library(no.such.package)"
    )
  ))
  expect_identical(verdicts(grades, "a"), c(NA, NA, NA))
  expect_match(
    grades$problems,
    "found no object.*cannot read.*needs the package `no.such.package`"
  )
})

test_that("any of several boards is accepted, under house rules", {
  skip_on_cran()
  again <- c(
    "turns[i] <- turns[i] + 1" = "turns[i] <- turns[i] + 1; repeat {",
    "+ sample(faces, 1)" = "+ (spin <- sample(faces, 1, prob = prob))",
    "if (squares[i] == last) {" = "if (spin != 6 || squares[i] == last) break }
      if (squares[i] == last) {",
    "faces <- if" = "prob <- if (is.list(spinner)) spinner$prob
      faces <- if (is.list(spinner)) spinner$faces else if",
    "16, 47" = "16, 48"
  )
  grades <- grade_files(
    list(
      right = right_submission(
        again,
        "play_cl <- function(" = "play_cl <- function(board, "
      ),
      wrong = right_submission(again, "14, 31" = "14, 13")
    ),
    board = list(standard_board(), standard_board("chute48")),
    spinner = make_spinner(1:6, c(1, 1, 1, 1, 1, 3)),
    rules = cl_rules(again_on = 6)
  )
  expect_identical(grades$ok, c(TRUE, FALSE))
  expect_false(any(grades$weak))
  expect_match(grades["wrong", "problems"], "from 9 to 31 ended on 13")
})

test_that("a pass by statistics is marked as weak", {
  skip_on_cran()
  file <- right_submission("sample(faces, 1)" = "sample(rev(faces), 1)")
  grades <- grade_files(list(a = file))
  expect_true(grades$ok)
  expect_true(grades$weak)
  expect_match(grades$notes, "This is a weak pass")
})

test_that("the teacher's own generator changes no verdict, and is kept", {
  skip_on_cran()
  withr::defer(RNGkind("default"))
  withr::local_seed(1, .rng_kind = "Wichmann-Hill")
  before <- .Random.seed
  grades <- grade_files(list(a = right_submission()))
  expect_true(grades$ok && !grades$weak)
  expect_identical(.Random.seed, before)
})

test_that("one board is told from a list of boards", {
  jumps <- data.frame(from = c(3, 17), to = c(14, 4))
  parts <- list(ladders = jumps[c(1, 1), ], chutes = jumps[c(2, 2), ])
  for (one in list(
    standard_board(),
    jumps,
    parts,
    list(1:2, 3:4),
    as.list(jumps)
  )) {
    expect_identical(as_board_list(one), list(one))
  }
  for (two in list(list(jumps, parts), list(a = standard_board(), b = jumps))) {
    expect_identical(as_board_list(two), two)
  }
})

test_that("bad arguments are classed errors", {
  class <- "chancegames_error_argument"
  files <- example_class()
  expect_error(grade_homework(), class = class)
  expect_error(grade_homework(character()), class = class)
  expect_error(grade_homework(files, time_limit = 0), class = class)
  expect_error(grade_homework(files, workers = 0), class = class)
  expect_error(grade_homework(files, rules = "win"), class = class)
  expect_error(grade_homework(files, seed = "a"), class = class)
  expect_error(grade_homework(files, functions = "play"), class = class)
  expect_error(grade_homework(files, functions = c(play = "a")), class = class)
  expect_error(grade_homework(files, cache = TRUE), class = class)
  long <- strrep("a", 5000)
  expect_error(grade_homework(long), class = class)
  expect_error(grade_homework(files, cache = long), class = class)
  expect_error(use_homework("1", long), class = class)
  expect_error(grade_homework(tempfile()), class = "chancegames_error_file")
  empty <- withr::local_tempdir()
  expect_error(grade_homework(empty), class = "chancegames_error_file")
})
