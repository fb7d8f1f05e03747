test_that("a gradebook has each site's columns, and nobody else's number", {
  grades <- class_of(
    c("007", NA, "009", NA),
    name = c("=A", "B", "C", "D"),
    site = c("canvas", "canvas", "moodle", "plain"),
    answers = c(1, 0.5, NA, 1)
  )
  scores <- score_homework(grades, seen_points)
  path <- withr::local_tempfile(fileext = ".csv")
  written <- function(format) {
    suppressWarnings(write_gradebook(scores, path, format, assignment = "HW 2"))
    utils::read.csv(path, colClasses = "character", check.names = FALSE)
  }
  expect_identical(
    as.list(written("canvas")),
    list(
      Student = c("Points Possible", "'=A", "B"),
      ID = c("", "501", "502"),
      `SIS User ID` = c("", "007", ""),
      `SIS Login ID` = character(3),
      Section = character(3),
      `HW 2` = c("100", "100", "85")
    )
  )
  expect_identical(
    as.list(written("moodle")[-1]),
    list(`ID number` = "007", `HW 2` = "100")
  )
  expect_identical(written("csv")$score, c("100", "85", NA, "100"))
  expect_named(written("csv"), names(scores))
  expect_warning(
    write_gradebook(scores, path),
    "009",
    class = "chancegames_warning_unscored"
  )
  expect_warning(
    write_gradebook(scores[-3, ], path, "canvas"),
    ": D",
    class = "chancegames_warning_left_out"
  )
  expect_refusal(
    write_gradebook(scores[c(1, 1), ], path, "moodle"),
    "argument",
    "more than one row"
  )
})

test_that("every row for Moodle has the column that Moodle matches", {
  written <- function(id, email) {
    path <- withr::local_tempfile()
    scores <- data.frame(id, email, score = 1:3)
    suppressWarnings(write_gradebook(scores, path, "moodle", assignment = "A"))
    as.list(read.csv(path, colClasses = "character")[-1])
  }
  ids <- c("1", "2", "3")
  mails <- c("a@x.example", "b@x.example", "c@x.example")
  expect_named(written(ids, mails), c("ID.number", "Email.address", "A"))
  expect_named(written(ids, c(mails[1:2], NA)), c("ID.number", "A"))
  expect_identical(
    written(c("1", NA, NA), c(NA, mails[2:3])),
    list(Email.address = mails[2:3], A = c("2", "3"))
  )
})
