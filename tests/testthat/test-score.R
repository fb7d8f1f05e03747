# The score of one student, whose pictures and flowcharts have been seen.
score_of <- function(..., manual = NULL) {
  grades <- class_of("1", ...)
  score_homework(
    grades,
    manual = list(seen_by_eye(grades), manual)[
      c(TRUE, !is.null(manual))
    ]
  )
}

with_verdict <- function(...) {
  grades <- class_of("1", play_cl = FALSE)
  details <- structure(list(play_cl = list(ok = FALSE, ...)), work = list())
  grades$details <- new_details(list(details))
  grades
}

test_that("points add up, under the homework's caps", {
  score <- \(...) score_of(...)$score
  expect_identical(score(), 100)
  expect_identical(score(answers = 0.5), 85)
  expect_identical(score(style = 4L), 99)
  expect_identical(score(style = 400L), 95)
  expect_identical(score(misnamed = "a.R"), 50)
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
  expect_match(
    score_of(answers = NA, play_cl = NA, knits = FALSE)$reasons,
    "eyes: play_cl, answers.*does not knit"
  )
  scores <- score_homework(
    class_of("1", answers = NA),
    c(play_cl = 3, style = 1)
  )
  expect_identical(c(scores$score, scores$out_of), c(4, 4))
  expect_identical(nrow(score_homework(class_of("1")[0, ])), 0L)
})

test_that("the marker gives no points for what it has not seen", {
  scores <- score_homework(class_of("1"))
  expect_identical(scores$score, NA_real_)
  expect_identical(scores$reasons, "Needs your eyes: show_board, flowcharts.")
  expect_identical(score_homework(class_of("1"), seen_points)$score, 100)
})

test_that("a score is NA only while an open part could change it", {
  expect_identical(score_homework(class_of("1", knits = FALSE))$score, 50)
  grades <- class_of("1", answers = 0, style = 20L, play_cl = NA, knits = NA)
  manual <- seen_by_eye(grades, 0, 0)
  expect_identical(score_homework(grades, manual = manual)$score, NA_real_)
  manual$play_cl <- 20
  expect_identical(score_homework(grades, manual = manual)$score, 35)
})

test_that("a named mistake costs its share, and any other needs eyes", {
  points <- \(...) score_homework(with_verdict(...))$play_cl
  expect_identical(points(mistakes = "wrong field"), 24)
  expect_identical(points(mistakes = "mistyped square"), 18)
  expect_identical(points(mistakes = c("wrong rule", "wrong field")), 12)
  expect_identical(points(mistakes = rep("wrong rule", 3)), 0)
  expect_identical(points(absent = TRUE), 0)
  expect_identical(points(), NA_real_)

  grades <- with_verdict(mistakes = "wrong rule")
  attr(grades$details[[1]], "work")$assignment <- make_assignment(
    deductions = data.frame(mistake = "wrong rule", share = 0.1)
  )
  scores <- score_homework(grades)
  expect_identical(scores$play_cl, 27)
  expect_match(scores$reasons, "a wrong rule, which costs 10")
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
  score <- \(manual) score_homework(grades, seen_points, manual = manual)
  expect_message(scores <- score(manual), "plots")
  expect_identical(scores$score, c(77.5, 100, 100))
  expect_match(scores$reasons[[1]], "by hand: answers")
  scores <- score_homework(
    grades,
    c(answers = 10, plots = 2),
    manual = manual[-4]
  )
  expect_identical(scores$score, c(9.5, 6, NA))
  by_hand <- \(...) score(data.frame(...))$score
  expect_identical(by_hand(id = "007", score = 12), c(12, 50, NA))
  expect_refusal(by_hand(id = "009", score = 1), "argument", "0 such students")
  expect_refusal(
    by_hand(id = c("7", "007"), score = 1:2),
    "argument",
    "two different"
  )
  expect_refusal(by_hand(id = "007", style = 11), "argument", "from 0 to 10")
  expect_refusal(
    by_hand(id = "007", style = "good"),
    "argument",
    "from 0 to 10"
  )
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

test_that("students who name each other get the best of their scores", {
  score <- function(..., manual = NULL) {
    grades <- class_of(c("1", "2", "3"), answers = c(1, 0.5, 0), ...)
    score_homework(grades, seen_points, manual = manual)
  }
  expect_identical(score()$score, c(100, 85, 70))
  scores <- score(collaborators = c("2", "1", ""))
  expect_identical(scores$score, c(100, 100, 70))
  expect_match(scores$reasons[[2]], "best of the group")
  on_site <- score(group = c("", "2, 3", "2, 3"), missing = c("", "", "a.R"))
  expect_identical(on_site$score, c(100, 85, 85))
  waiting <- score(collaborators = c("2", "1", ""), play_cl = c(NA, TRUE, TRUE))
  expect_identical(waiting$score, c(NA, NA, 70))

  # A claim that is not returned needs eyes, whichever of the two made it.
  for (claim in list(c("", "", "1"), c("3", "", ""))) {
    expect_identical(score(collaborators = claim)$score, c(100, 85, NA))
    said <- \(group) {
      score(collaborators = claim, manual = data.frame(id = "3", group))$score
    }
    expect_identical(said("Yes"), c(100, 85, 100))
    expect_identical(said("no"), c(100, 85, 70))
  }
  expect_refusal(said("maybe"), "argument", "yes")
})

test_that("a known score is one that no mark by hand could change", {
  withr::local_seed(1)
  for (i in 1:25) {
    some <- \(...) sample(c(...), 6, TRUE)
    grades <- class_of(
      as.character(1:6),
      play_cl = some(TRUE, TRUE, NA),
      answers = some(0, 1, 0.5, NA),
      knits = some(TRUE, TRUE, FALSE, NA),
      collaborators = some("", "", 1:6)
    )
    before <- score_homework(grades, seen_points)
    fill <- \(column, ...) ifelse(is.na(before[[column]]), some(...), NA)
    manual <- data.frame(
      id = grades$id,
      play_cl = fill("play_cl", 0, 40),
      answers = fill("answers", 0, 30),
      cap = fill("cap", 50, 100),
      group = ifelse(grepl("only one", before$reasons), some("yes", "no"), "")
    )
    after <- score_homework(grades, seen_points, manual = manual)$score
    is_known <- !is.na(before$score)
    expect_identical(after[is_known], before$score[is_known])
    expect_false(anyNA(after))
  }
})
