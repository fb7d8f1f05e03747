skip_if_not_installed("jsonlite")
skip_if_not_installed("zip")

saved_grades <- function() {
  readRDS(saved_fixtures("0.3.0", "cl_grades_reports"))
}

test_that("feedback replaces its own files, and nothing else", {
  grades <- saved_grades()
  folder <- withr::local_tempdir()
  paths <- write_feedback(grades, folder)
  grades$notes[[1]] <- "Well done."
  expect_identical(write_feedback(grades, folder), paths)
  expect_match(readLines(paths[[2]]), "Well done", all = FALSE)

  files <- dir(folder, recursive = TRUE, full.names = TRUE)
  grades$notes[[1]] <- "Very well done."
  for (path in files[basename(files) != "review.csv"]) {
    own <- readBin(path, "raw", file.size(path))
    cat("mine", file = path, append = TRUE)
    before <- state_of(folder)
    expect_refusal(write_feedback(grades, folder), "file", basename(path))
    expect_identical(state_of(folder), before)
    writeBin(own, path)
  }
  write.csv(data.frame(mine = 1), paths[[1]])
  write_feedback(grades, folder, overwrite = TRUE)
  expect_identical(nrow(read.csv(paths[[1]])), 4L)
})

test_that("somebody else's grades.csv stops feedback before it writes", {
  folder <- write_work(list(grades.csv = "id,midterm"))
  expect_refusal(write_feedback(saved_grades(), folder), "file", "overwrite")
  expect_identical(dir(folder, all.files = TRUE, no.. = TRUE), "grades.csv")
})

test_that("a gradebook replaces its own file, and never the roster", {
  scores <- data.frame(id = "007", score = 1)
  roster <- local_decoy(c("Student,ID,SIS User ID", "A,501,007"))
  before <- state_of(dirname(roster))
  expect_refusal(write_gradebook(scores, roster, "canvas"), "file", "overwrite")
  expect_identical(state_of(dirname(roster)), before)
  write_gradebook(scores, roster, overwrite = TRUE)
  write_gradebook(transform(scores, score = 2), roster)
  expect_identical(read.csv(roster)$score, 2L)
})

test_that("feedback is the kind of file that Canvas will call it", {
  work <- bare_work("100000001")
  class <- read_submissions(write_work(c(
    on_canvas(work, "page", 501),
    on_canvas(list(hw2.zip = zipped(bare_work("100000002"))), "zip", 502),
    on_canvas(c(hw2.pdf = "%PDF", bare_work("100000003")[1:2]), "pdf", 503)
  )))
  expect_setequal(
    class$return_as,
    paste0(
      c("page_501_50103", "zip_502_50201", "pdf_503_50302"),
      c("_feedback.html", "_feedback.zip", "_feedback.r")
    )
  )
  grades <- saved_grades()[c(2, 2, 2), ]
  grades$return_as <- sort(class$return_as)
  grades$notes <- "a < b\rstop()"
  paths <- write_feedback(grades, withr::local_tempdir())
  folder <- withr::local_tempdir()
  sent <- sort(utils::unzip(last_of(paths), exdir = folder))
  expect_identical(basename(sent), grades$return_as)
  expect_identical(readLines(sent[[1]]), readLines(paths[[2]]))
  expect_length(parse(sent[[2]]), 0)
  text <- paste(readLines(sent[[2]]), collapse = "\n")
  expect_match(
    text,
    "a < b.*play_cl[(][)] [|] Passed.*A [|] 2 [|] a. min_turns"
  )
  inner <- utils::unzip(sent[[3]], exdir = folder)
  expect_identical(readLines(inner), readLines(paths[[4]]))
})
