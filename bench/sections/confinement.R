# The same students, marked with and without confinement. The time includes the
# trial that comes before any student's code is run.

sections$confinement <- function() {
  helpers <- new.env()
  source("tests/testthat/helper-download.R", helpers)
  n_games <- sized(1000, 20)
  ids <- sprintf("%09d", 7919 * seq_len(sized(8, 1)))
  work <- lapply(ids, function(id) {
    helpers$followed_starter(id, n_games, !is_tiny, "tests/testthat/fixtures")
  })
  files <- do.call(c, Map(helpers$on_canvas, work, "student", seq_along(ids)))
  class <- read_submissions(helpers$write_zip(files))
  row <- function(label, reports) {
    mark <- function(confine) {
      grades <- grade_homework(
        class,
        reports = reports,
        n_games = n_games,
        workers = 2,
        seed = 1,
        confine = confine
      )
      stopifnot(grades$ok)
    }
    seconds <- race(\() mark(FALSE), \() mark(TRUE), times = 2)
    ratio <- seconds[[2]] / seconds[[1]]
    data.frame(
      Work = paste(length(ids), label),
      Trusted = format_time(seconds[[1]]),
      Confined = format_time(seconds[[2]]),
      `Times as long` = sprintf("%.2f", ratio),
      Bar = paste0("1.05", if (ratio > 1.05) " MISSED"),
      check.names = FALSE
    )
  }
  report(
    "What confinement costs, on two workers",
    list(row("scripts", FALSE), row("scripts and reports", TRUE))
  )
}
