# Nothing that has been marked is lost, and nothing is left running.

skip_if_not_installed("callr")
skip_on_cran()

test_that("a rerun with a cache marks only what could have changed", {
  skip_if_not_installed("testthat", "3.1.7")
  folder <- withr::local_tempdir()
  library <- withr::local_tempdir()
  withr::local_libpaths(library, "prefix")
  files <- list(
    a = "stop(format(packageVersion('withr')))",
    b = list("readLines('data.txt')", data.txt = "1"),
    c = "tools::pskill(Sys.getpid(), 9)"
  )
  ids <- NULL
  mark <- examine_job
  local_mocked_bindings(examine_job = function(job, plan) {
    ids <<- c(ids, job$id)
    mark(job, plan)
  })
  marked <- function(...) {
    ids <<- NULL
    cache <- file.path(folder, "cache")
    grades <- grade_files(
      files,
      ...,
      folder = folder,
      cache = cache,
      workers = 1
    )
    list(grades = grades, ids = ids)
  }
  first <- marked()
  expect_identical(first$ids, c("a", "b", "c"))
  expect_identical(marked(), list(grades = first$grades, ids = "c"))
  files$c <- NULL
  files$b$data.txt <- "2"
  second <- marked()
  expect_identical(second$ids, "b")
  expect_identical(marked(rules = cl_rules("win"))$ids, c("a", "b"))
  kept <- dir(file.path(folder, "cache"), full.names = TRUE)
  lapply(kept, writeLines, text = "x")
  expect_identical(marked()$grades, second$grades)

  # The teacher upgrades a package. It could as well be lintr.
  file.copy(system.file(package = "withr"), library, recursive = TRUE)
  meta <- file.path(library, "withr", "Meta", "package.rds")
  about <- readRDS(meta)
  about$DESCRIPTION[["Version"]] <- "99.0"
  saveRDS(about, meta)
  write.dcf(t(about$DESCRIPTION), file.path(library, "withr", "DESCRIPTION"))
  expect_match(marked()$grades["a", "notes"], "99")
})

test_that("stopping one student's process leaves another's alone", {
  students <- lapply(1:2, \(i) {
    with_seed(1, start_student(list(), 60, test_confinement()))
  })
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
    paths <- file.path(folder, c("a.R", "b.R", "cache"))
    writeLines("x <- 1", paths[[1]])
    # The length of this sleep tells it from all others.
    sleep <- sprintf("sleep 600.%d%d", Sys.getpid(), workers)
    writeLines(sprintf("system('%s')", sleep), paths[[2]])
    is_running <- \() sleep %in% system2("ps", c("-A", "-o", "args="), TRUE)
    mark <- function(paths, ...) {
      chancegames::grade_homework(paths[1:2], ..., cache = paths[[3]])
    }
    settings <- list(
      workers = workers,
      time_limit = 600,
      confine = confinable()
    )
    teacher <- callr::r_bg(mark, c(list(paths), settings), cleanup_tree = TRUE)
    expect_true(wait_for(\() is_running() && length(dir(paths[[3]])) == 1))
    tools::pskill(teacher$get_pid(), tools::SIGKILL)
    expect_true(wait_for(Negate(is_running)))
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
    lines <- readLines(file.path(folder, "a.html"))
    lines[!grepl("class=\"added\"", lines)]
  }
  whole <- page(grades)
  expect_match(whole, "<img", all = FALSE)
  expect_match(whole, "The right moves", all = FALSE)
  tables <- list(
    subset(grades, id == "a", -weak),
    merge(grades, roster, "id"),
    merge(roster, grades, "id", all = TRUE),
    transform(grades, mark = 1),
    cbind(grades, mark = 1:2),
    cbind(seat = 3:2, grades),
    rbind(grades[2, ], grades[1, ]),
    unserialize(serialize(grades[2:1, ], NULL))
  )
  for (table in tables) {
    expect_identical(page(table), whole)
    expect_no_error(utils::write.csv(table, nullfile()))
    expect_lt(length(utils::capture.output(print(table))), 40)
  }
  expect_message(
    write_feedback(grades[names(grades) != "details"], withr::local_tempdir()),
    class = "chancegames_message_no_details"
  )

  saved <- readRDS(saved_fixtures("0.2.0", "cl_grades"))
  paths <- write_feedback(rbind(saved, grades), withr::local_tempdir())
  expect_match(readLines(paths[[2]]), "<img", all = FALSE)
  expect_identical(readLines(paths[[nrow(saved) + 2]]), whole)
})
