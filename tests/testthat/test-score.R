# A student with full marks for each ID, but for the changes.
class_of <- function(id, ...) {
  right <- list(
    id = id,
    name = "A B",
    site = "canvas",
    site_id = as.character(500 + seq_along(id)),
    play_cl = TRUE,
    make_random_board = TRUE,
    show_board = TRUE,
    missing = "",
    misnamed = "",
    knits = TRUE,
    answers = 1,
    style = 0L,
    flowcharts = 3L,
    collaborators = ""
  )
  do.call(data.frame, utils::modifyList(right, list(...)))
}

test_that("points add up, under the homework's caps", {
  score <- \(...) score_homework(class_of("1", ...))$score
  expect_identical(score(), 100)
  expect_identical(score(play_cl = FALSE, answers = 0.5), 55)
  expect_identical(score(style = 4L, flowcharts = 1L), 92.33)
  expect_identical(score(style = 400L, flowcharts = 9L), 95)
  expect_identical(score(misnamed = "a.R", show_board = FALSE), 50)
  expect_identical(score(knits = FALSE, play_cl = FALSE, answers = 0), 40)
  expect_identical(score(missing = "a.R", play_cl = NA, knits = NA), 0)
  for (open in c(
    "play_cl",
    "answers",
    "style",
    "knits",
    "missing",
    "misnamed"
  )) {
    expect_identical(do.call(score, stats::setNames(list(NA), open)), NA_real_)
  }
  scores <- score_homework(class_of(
    "1",
    play_cl = FALSE,
    answers = NA,
    knits = FALSE
  ))
  expect_match(
    scores$reasons,
    "eyes: answers.*does not knit.*play_cl\\(\\) needs"
  )
  scores <- score_homework(
    class_of("1", answers = NA),
    c(play_cl = 3, style = 1)
  )
  expect_identical(c(scores$score, scores$out_of), c(4, 4))
  expect_identical(nrow(score_homework(class_of("1")[0, ])), 0L)
})

test_that("a teacher's marks fill in and overrule, for the right student", {
  grades <- class_of(
    c("007", "008", NA),
    answers = c(NA, 1, NA),
    knits = c(TRUE, FALSE, TRUE)
  )
  manual <- data.frame(
    ID = c(8, 7, NA),
    site_id = c(NA, NA, 503),
    Answers = c("", "7,5", "true"),
    cap = c(100, NA, NA),
    plots = c(1, 2, NA)
  )
  expect_message(scores <- score_homework(grades, manual = manual), "plots")
  expect_identical(scores$score, c(77.5, 100, 100))
  expect_match(scores$reasons[[1]], "by hand: answers")
  scores <- score_homework(
    grades,
    c(answers = 10, plots = 2),
    manual = manual[-4]
  )
  expect_identical(scores$score, c(9.5, 6, NA))
  by_hand <- \(...) score_homework(grades, manual = data.frame(...))$score
  expect_identical(by_hand(id = "007", score = 12), c(12, 50, NA))
  expect_refusal(by_hand(id = "009", score = 1), "argument", "0 such students")
  expect_refusal(by_hand(id = c("7", "007"), score = 1), "argument", "two rows")
  expect_refusal(by_hand(id = "007", style = 6), "argument", "from 0 to 5")
  expect_refusal(by_hand(id = "007", style = "good"), "argument", "from 0 to 5")
  expect_refusal(
    score_homework(grades, c(play_c1 = 1)),
    "argument",
    "no part called"
  )
  expect_refusal(
    score_homework(transform(grades, answers = 27)),
    "argument",
    "manual"
  )
})

test_that("a group's different scores are pointed out", {
  grades <- class_of(c("1", "2"), collaborators = c("2", "1"), style = 0:1)
  expect_match(score_homework(grades)$reasons, "has another score")
})

test_that("a gradebook has each site's columns, and nobody else's number", {
  grades <- class_of(
    c("007", NA, "009", NA),
    name = c("=A", "B", "C", "D"),
    site = c("canvas", "canvas", "moodle", "plain"),
    answers = c(1, 0.5, NA, 1)
  )
  scores <- score_homework(grades)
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
