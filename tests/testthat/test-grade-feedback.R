skip_if_not_installed("callr")
skip_if_not_installed("htmltools")
skip_if_not_installed("jsonlite")

table_of <- function(id, problems = "") {
  data.frame(
    id = id,
    file = "a.R",
    play_cl = TRUE,
    make_random_board = FALSE,
    show_board = NA,
    problems = problems
  )
}

test_that("a page has the cause, the moves and the picture", {
  skip_on_cran()
  grades <- grade_homework(example_class("104738291_stats102a_hw2.R"), seed = 1)
  grades$mark <- 7
  paths <- write_feedback(grades[1, ], file.path(withr::local_tempdir(), "a/b"))
  expect_identical(
    basename(paths),
    c("grades.csv", "104738291.html", "review.csv")
  )
  page <- read_page(paths[[2]])
  expect_match(page, "2 of the 3 functions")
  expect_match(page, "Needs fixing.*ended on 13.*9-&gt;31\nThe first suspect")
  expect_match(page, "src=\"data:image/png;base64,iVBOR")
  expect_match(
    page,
    "source(\"104738291_stats102a_hw2.R\")\nset.seed(",
    fixed = TRUE
  )
  expect_match(page, "mark: 7")
  expect_match(page, "<meta name=\"viewport\"")
  expect_no_match(page, example_class(), fixed = TRUE)
  grades$details <- NULL
  csv <- read.csv(paths[[1]], colClasses = sapply(grades, class))
  expect_identical(as.list(csv), lapply(grades, identity))
})

test_that("students' text stays text, and IDs keep their zeros", {
  ids <- c("007", "=1+1", "../<b>", "Ab", "aB")
  text <- c(
    "play_cl(): <script>`a` & \"b\"\nsecond",
    " @SUM(1)",
    "caf\u00e9",
    "\xff",
    NA
  )
  folder <- withr::local_tempdir()
  paths <- suppressMessages(write_feedback(table_of(ids, text), folder))
  expect_identical(
    basename(paths)[2:6],
    paste0(c("007", "_1_1", "____b_", "Ab", "aB-1"), ".html")
  )
  expect_setequal(dir(folder), basename(paths))
  csv <- read.csv(paths[[1]], colClasses = "character", encoding = "UTF-8")
  expect_identical(csv$id, replace(ids, 2, "'=1+1"))
  expect_identical(csv$problems, c(text[1], "' @SUM(1)", text[3], "<ff>", NA))
  expect_match(read_page(paths[[2]]), "&lt;script&gt;<code>a</code> &amp;")
  expect_no_match(read_page(paths[[4]]), "<b>")
})

test_that("a page shows the teacher's edits, and words NA as no failure", {
  table <- table_of("1", "show_board(): Ask me.\nWell done.")
  paths <- suppressMessages(write_feedback(table, withr::local_tempdir()))
  page <- read_page(paths[[2]])
  expect_match(
    page,
    "Well done.*<section"
  )
  expect_match(page, "Your teacher will look.*not a failure.*Ask me")
})

test_that("an empty table and bad arguments are handled", {
  folder <- withr::local_tempdir()
  path <- write_feedback(table_of("1")[0, ], folder)[[1]]
  expect_identical(nrow(read.csv(path)), 0L)
  class <- "chancegames_error_argument"
  expect_error(write_feedback(table_of("1")), class = class)
  expect_error(write_feedback(table_of("1")[-1], folder), class = class)
  expect_error(write_feedback(table_of("1"), NA), class = class)
  expect_error(
    suppressMessages(write_feedback(table_of("1"), path)),
    class = "chancegames_error_file"
  )
})
