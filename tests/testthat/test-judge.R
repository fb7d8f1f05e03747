# The judges, on evidence that is written out here. No student's code is run.

id <- "012345670"
assignment <- make_assignment(n_games = 100, part_b = FALSE)
plan <- plan_marking(assignment, TRUE, list(code = 60, report = 9), 1, NULL)
work <- c(bare_work(id, "![](all-three.jpg)"), `all-three.jpg` = "")
files <- file.path(write_work(work), names(work))
job <- student_jobs(
  list2DF(list(id = id, files = list(stats::setNames(files, names(work))))),
  assignment,
  NULL
)[[1]]
key <- answer_key(id, assignment = assignment)

# Evidence of a script with no functions, and a report that knits to `answers`.
judged <- function(answers = key, ..., code = list(loaded = list())) {
  knitted <- list(as_asked = TRUE, tables = list(A = answers), ...)
  evidence <- list(
    texts = work[1:2],
    code = code,
    report = list(
      lints = data.frame(file = "a", line = 1, type = "style", message = "?"),
      knitted = knitted
    )
  )
  judge_student(evidence, job, assignment, plan)
}

test_that("a function is absent only if no failed line may have defined it", {
  expect_true(judged()$play_cl$absent)
  near <- judged(code = list(loaded = list(functions = "play_c1")))$play_cl
  expect_identical(near$ok, NA)
  expect_identical(near$private, near$problems)
  stopped <- judged(code = list(stopped = list(cause = "memory")))
  expect_identical(stopped$play_cl$ok, NA)
  expect_match(stopped$file$problems, "Nothing was checked.*memory")
})

test_that("a report fails to knit only through its own fault", {
  knits <- \(...) judged(...)$report$knits
  expect_true(knits())
  expect_false(knits(failure = list(text = "oops")))
  expect_identical(knits(failure = list(text = "oops"), absent = "nosuch"), NA)
  expect_identical(
    knits(failure = list(text = "oops", refused = "network")),
    NA
  )
  expect_identical(knits(stopped = list(cause = "time")), NA)
})

test_that("no cause is named for a wrong answer from a game that is unknown", {
  expect_identical(judged()$report$answers, 1)
  report <- judged(transform(key, p_close = c(0, 0.9, 0.9)))$report
  expect_identical(report$answers, 20 / 22)
  expect_match(report$problems[[1]], "2 answers are wrong.*almost never")
  expect_match(report$doubt, "may be right for this student's own game")
})

test_that("three flowcharts in one photo may have all the points", {
  report <- judged()$report
  expect_identical(report$flowcharts, 1L)
  share <- by_eye_share(report$flowcharts, list(report = report), "flowcharts")
  expect_identical(
    share[c("share", "proposed")],
    list(share = NA_real_, proposed = 1)
  )
})
