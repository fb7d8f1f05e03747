# review.csv over a term.

skip_if_not_installed("htmltools")
skip_if_not_installed("jsonlite")

# Grades for files of the given versions.
handed_in <- function(id, version = "v1", ...) {
  grades <- class_of(id, site_id = NA, ...)
  details <- \(version) structure(list(), work = list(version = version))
  grades$details <- new_details(lapply(rep_len(version, length(id)), details))
  grades
}

local_review <- function(grades, frame = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = frame)
  suppressMessages(write_feedback(grades, folder))
  file.path(folder, "review.csv")
}

read_cells <- function(path) utils::read.csv(path, colClasses = "character")

# As a spreadsheet would: zeros are lost, and the separator changes.
fill_in <- function(path, ...) {
  table <- transform(utils::read.csv(path), ...)
  utils::write.csv2(table, path, row.names = FALSE, na = "")
}

add_to_review <- function(grades, path) {
  suppressMessages(write_feedback(grades, dirname(path), overwrite = TRUE))
}

test_that("every student has a row, which says what each part is out of", {
  table <- read_cells(local_review(handed_in(
    c("007", "008"),
    knits = c(TRUE, FALSE)
  )))
  expect_identical(table$id, c("007", "008"))
  expect_identical(table$needs, c("show_board, flowcharts", ""))
  expect_identical(table$answers_out_of, c("30", "30"))
})

test_that("a late student is added to the same file, and nothing is lost", {
  first <- handed_in("007")
  path <- local_review(first)
  fill_in(
    path,
    show_board = 7.5,
    flowcharts = 10,
    comment = "=Good",
    seat = "B2"
  )
  late <- handed_in("008")
  add_to_review(late, path)
  expect_identical(dir(dirname(path), "^review"), "review.csv")
  expect_identical(read_cells(path)$seat, c("B2", ""))
  scores <- suppressMessages(score_homework(rbind(first, late), manual = path))
  expect_identical(scores$score, c(97.5, NA))
  expect_identical(scores$comment, c("=Good", ""))
  expect_identical(
    suppressMessages(score_homework(late, manual = path))$score,
    NA_real_
  )
})

test_that("a mark is for the files that it was given for", {
  old <- handed_in("007", "v1", play_cl = NA)
  path <- local_review(old)
  fill_in(path, play_cl = 0, show_board = 10, flowcharts = 5, comment = "Old")
  new <- handed_in("007", "v2")
  scores <- score_homework(new, manual = path)
  expect_identical(c(scores$play_cl, scores$score), c(NA_real_, NA))
  expect_match(scores$reasons, "files have changed since you marked play_cl")
  expect_identical(scores$comment, "")

  add_to_review(new, path)
  fill_in(path, play_cl = c(0, 30), show_board = 10, flowcharts = 5)
  expect_identical(score_homework(new, manual = path)$score, 95)
  expect_identical(score_homework(old, manual = path)$score, 65)
})

test_that("two assistants' files combine, unless they disagree", {
  grades <- handed_in(c("007", "008"))
  paths <- c(local_review(grades), local_review(grades))
  fill_in(paths[[1]], show_board = c(10, NA), flowcharts = 10)
  fill_in(paths[[2]], show_board = c(NA, 4), flowcharts = 10)
  expect_identical(score_homework(grades, manual = paths)$score, c(100, 94))
  more <- data.frame(id = "008", show_board = 5)
  expect_refusal(
    score_homework(grades, manual = list(paths[[2]], more)),
    "argument",
    "\"008\", in show_board"
  )
})

test_that("a mark keeps its worth if the points change", {
  grades <- handed_in("007")
  path <- local_review(grades)
  fill_in(path, flowcharts = 0.9, flowcharts_out_of = 1)
  expect_message(scores <- score_homework(grades, manual = path), "scaled")
  expect_identical(scores$flowcharts, 9)
  scores <- suppressMessages(score_homework(
    grades,
    c(flowcharts = 50),
    manual = path
  ))
  expect_identical(scores$score, 45)
})

test_that("the review.csv of 0.4.0 opens, and keeps its marks", {
  grades <- readRDS(saved_fixtures("0.4.0", "cl_grades_reports"))
  path <- test_path("fixtures", "review-0.4.0.csv")
  scores <- score_homework(grades, manual = path)
  marked <- scores[scores$id %in% "205118346", ]
  expect_identical(c(marked$answers, marked$flowcharts), c(12.5, 7))
  expect_identical(marked$comment, "Label the axes, please.")
  expect_identical(scores$score[scores$id %in% "104738291"], 81)
})

test_that("the review.csv of 0.3.0 opens, and keeps its marks", {
  grades <- readRDS(saved_fixtures("0.3.0", "cl_grades_reports"))
  folder <- withr::local_tempdir()
  file.copy(
    test_path("fixtures", "review-0.3.0.csv"),
    file.path(folder, "review.csv")
  )
  path <- file.path(folder, "review.csv")
  before <- score_homework(grades, manual = path)
  expect_identical(before$answers[before$id %in% "205118346"], 12.5)
  expect_identical(before$score[before$id %in% "104738291"], 81)
  skip_if_not_installed("zip")
  write_feedback(grades, folder)
  expect_identical(score_homework(grades, manual = path), before)
  expect_true(all(grades$id %in% read_cells(path)$id))
})
