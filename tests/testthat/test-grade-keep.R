# Nothing that has been marked is lost, and nothing is left running.

skip_if_not_installed("callr")
skip_on_cran()
withr::local_options(cli.progress_show_after = Inf)

test_that("a rerun with a cache marks only what changed or was not finished", {
  folder <- withr::local_tempdir()
  log <- file.path(folder, "log")
  logs <- \(id) {
    sprintf("cat('%s\\n', file = %s, append = TRUE)", id, deparse(log))
  }
  files <- list(
    a = logs("a"),
    b = list(c(logs("b"), "readLines('data.txt')"), data.txt = "1"),
    c = c(logs("c"), "library(no.such.package)")
  )
  marked <- function(...) {
    unlink(log)
    cache <- file.path(folder, "cache")
    grades <- grade_files(
      files,
      ...,
      folder = folder,
      cache = cache,
      workers = 1
    )
    list(grades = grades, ids = readLines(log))
  }
  first <- marked()
  expect_identical(first$ids, c("a", "b", "c"))
  expect_identical(marked(), list(grades = first$grades, ids = "c"))
  files$b$data.txt <- "2"
  expect_identical(marked()$ids, c("b", "c"))
  expect_identical(marked(rules = cl_rules("win"))$ids, c("a", "b", "c"))
  lapply(
    dir(file.path(folder, "cache"), full.names = TRUE),
    writeLines,
    text = "x"
  )
  expect_identical(marked()$grades, first$grades)
})

test_that("stopping one student's process leaves another's alone", {
  students <- lapply(1:2, \(i) with_seed(1, start_student(list(), 60)))
  withr::defer(students[[2]]$end())
  students[[1]]$end()
  expect_identical(students[[2]]$ask("their_objects"), list())
})

wait_for <- function(condition) {
  for (i in 1:1200) {
    if (condition()) {
      return(TRUE)
    }
    Sys.sleep(0.05)
  }
  FALSE
}

test_that("when the teacher's R ends, verdicts stay and no student runs on", {
  skip_on_os("windows")
  for (workers in 1:2) {
    folder <- withr::local_tempdir()
    paths <- file.path(folder, c("a.R", "b.R", "pid", "cache"))
    writeLines("x <- 1", paths[[1]])
    loop <- "cat(Sys.getpid(), '\\n', file = %s); repeat try(repeat NULL, TRUE)"
    writeLines(sprintf(loop, deparse(paths[[3]])), paths[[2]])
    mark <- function(paths, workers) {
      chancegames::grade_homework(
        paths[1:2],
        workers = workers,
        time_limit = 600,
        cache = paths[[4]]
      )
    }
    teacher <- callr::r_bg(mark, list(paths, workers), cleanup_tree = TRUE)
    expect_true(wait_for(\() {
      isTRUE(file.size(paths[[3]]) > 0) && length(dir(paths[[4]])) == 1
    }))
    pid <- scan(paths[[3]], quiet = TRUE)
    tools::pskill(teacher$get_pid(), tools::SIGKILL)
    # An ended process that nobody has waited for has the state Z.
    state <- \() {
      suppressWarnings(system2("ps", c("-o", "stat=", "-p", pid), TRUE))
    }
    expect_true(wait_for(\() !any(grepl("^\\s*[^Z ]", state()))))
  }
})

test_that("pictures and moves stay with their rows", {
  skip_if_not_installed("jsonlite")
  skip_if_not_installed("png")
  grades <- grade_files(list(a = right_submission("14, 31" = "14, 13"), b = ""))
  roster <- data.frame(id = c("z", "b", "a"), name = c("Z", "B", "A"))
  page <- function(table) {
    folder <- withr::local_tempdir()
    suppressMessages(write_feedback(table, folder))
    readLines(file.path(folder, "a.html"))
  }
  whole <- page(grades)
  expect_match(whole, "<img", all = FALSE)
  expect_match(whole, "The right moves", all = FALSE)
  tables <- list(
    subset(grades, id == "a", -weak),
    merge(grades, roster),
    merge(roster, grades, all = TRUE),
    transform(grades, mark = 1),
    cbind(grades, mark = 1:2),
    cbind(roster[3:2, "name", drop = FALSE], grades),
    rbind(grades[2, ], grades[1, ]),
    unserialize(serialize(grades[2:1, ], NULL))
  )
  for (table in tables) {
    expect_identical(page(table), whole)
    expect_no_error(utils::write.csv(table, nullfile()))
    expect_lt(length(utils::capture.output(print(table))), 40)
  }
  expect_message(
    write_feedback(grades[1:9], withr::local_tempdir()),
    class = "chancegames_message_no_details"
  )

  saved <- readRDS(test_path("fixtures", "saved-0.2.0", "cl_grades.rds"))
  paths <- write_feedback(rbind(saved, grades), withr::local_tempdir())
  expect_match(readLines(paths[[2]]), "<img", all = FALSE)
  expect_identical(readLines(paths[[nrow(saved) + 2]]), whole)
})
