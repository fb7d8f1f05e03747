# Students who have filled in the starter, with its 60,000 games and its checks.
# The baseline only knits their reports, each in a new R process, two at a time.

helpers <- new.env()
source("tests/testthat/helper-download.R", helpers)

sections$reports <- function() {
  n_games <- sized(10000, 20)
  ids <- sprintf("%09d", 7919 * seq_len(sized(8, 1)))
  work <- lapply(ids, function(id) {
    helpers$followed_starter(id, n_games, !is_tiny, "tests/testthat/fixtures")
  })
  files <- do.call(c, Map(helpers$on_canvas, work, "student", seq_along(ids)))
  download <- helpers$write_zip(files)
  knit <- function(work) {
    path <- file.path(helpers$write_work(work), names(work)[[2]])
    callr::r(\(x) rmarkdown::render(x, envir = globalenv()), list(path))
  }
  seconds <- race(
    \() stopifnot(lengths(parallel::mclapply(work, knit, mc.cores = 2)) == 1),
    function() {
      grades <- grade_homework(download, n_games = n_games, workers = 2)
      write_feedback(grades, withr::local_tempdir())
      stopifnot(grades$ok, grades$answers == 1)
    },
    times = 2
  )
  ratio <- seconds[[2]] / seconds[[1]]
  report(
    "Marking with reports against only knitting them, on two workers",
    list(data.frame(
      Students = length(ids),
      Knitting = format_time(seconds[[1]]),
      Marking = format_time(seconds[[2]]),
      `Times as long` = sprintf("%.2f", ratio),
      Bar = paste0("1.3", if (ratio > 1.3) " MISSED"),
      check.names = FALSE
    ))
  )
}

# Each hands in a page of 2 MB. Memory is that of the teacher's own R.
sections$`reports-memory` <- function() {
  page <- list(paste(sample(letters, 2e6, TRUE), collapse = ""))
  memory <- function(n) {
    ids <- sprintf("%09d", 7919 * seq_len(n))
    files <- do.call(
      c,
      lapply(ids, function(id) {
        work <- helpers$followed_starter(
          id,
          20,
          FALSE,
          "tests/testthat/fixtures"
        )
        helpers$with_prefix(replace(work, 3, page), paste0(id, "/"))
      })
    )
    download <- helpers$write_zip(files)
    footprint(
      paste(n, "students, with runs of 20 games"),
      bquote(write_feedback(
        grade_homework(.(download), n_games = 20, workers = 2),
        tempfile()
      ))
    )
  }
  report(
    "Marking with reports: time and memory",
    lapply(unique(sized(c(8, 32), 1)), memory)
  )
}
