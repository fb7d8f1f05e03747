# Each lab, from its download to the gradebook.

skip_without_reports()

# A lab's report, with some code after the starter's functions.
lab_work <- function(lab, code = NULL) {
  lines <- readLines(suppressMessages(use_lab(lab, withr::local_tempdir())))
  at <- grep("^```[{]r check", lines) - 1
  list(`my lab.Rmd` = append(lines, if (!is.null(code)) chunk(code), at))
}

mark_lab <- function(lab, right, wrong) {
  download <- write_zip(c(
    on_canvas(lab_work(lab, right), "a", 501),
    on_canvas(lab_work(lab, wrong), "b", 502),
    on_canvas(lab_work(lab), "c", 503)
  ))
  ids <- c("100000001", "100000002", "100000003")
  class <- read_submissions(download, data.frame(id = ids, site_id = 501:503))
  grade_homework(class, assignment = make_assignment(lab), seed = 1)
}

uploaded <- function(grades, ...) {
  manual <- data.frame(id = grades$id[1:2], style = 10, write_up = 35, ...)
  path <- withr::local_tempfile(fileext = ".csv")
  write_gradebook(score_homework(grades, manual = manual), path, "canvas")
  utils::read.csv(path)[-1, 6]
}

test_that("the Monty Hall lab is marked", {
  rule <- "can_open_door <- function(pick, prize, door)
    !door %in% c(pick, prize)"
  host <- "get_other_door <- function(prize, pick) {
    doors <- setdiff(1:3, c(prize, pick))
    %s
  }"
  grades <- mark_lab(
    "monty-hall",
    c(rule, sprintf(host, "doors[sample.int(length(doors), 1)]")),
    c(rule, sprintf(host, "doors[1]"))
  )
  expect_identical(grades$can_open_door, c(TRUE, TRUE, FALSE))
  expect_identical(grades$get_other_door, c(TRUE, FALSE, FALSE))
  expect_identical(grades$knits, c(TRUE, TRUE, TRUE))
  expect_identical(score_homework(grades)$score, c(NA, NA, 0))
  expect_identical(
    uploaded(grades, get_other_door = c(NA, 20)),
    c(95L, 85L, 0L)
  )
  expect_match(page_words(grades)[[2]], "get_other_door.*Needs fixing")
})

test_that("the Big Deal lab is marked", {
  show <- function(change) {
    c(
      paste(c("maker <-", deparse(show_maker)), collapse = "\n"),
      sprintf("play_show <- function(commentary = FALSE) maker(%s)()", change)
    )
  }
  grades <- mark_lab(
    "big-deal",
    show(""),
    show("open = function(rank, picks) picks[1]")
  )
  expect_identical(grades$play_show, c(TRUE, FALSE, FALSE))
  expect_identical(uploaded(grades, play_show = c(NA, 25)), c(95L, 70L, 0L))
})
