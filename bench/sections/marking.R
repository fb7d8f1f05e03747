# A class of 200, on two workers. It is made of the example class's files, and
# one student in ten draws the board with ggplot2.

sections$marking <- function() {
  class <- system.file("extdata", "class", package = "chancegames")
  examples <- lapply(dir(class, full.names = TRUE), readLines)
  with_ggplot <- c(
    examples[[1]],
    "library(ggplot2)",
    "show_board <- function(board) {",
    "  ggplot(board$ladders, aes(from, to)) + geom_point()",
    "}"
  )
  files <- c(examples, list(with_ggplot))
  kinds <- rep_len(c(1, 2, 1, 5, 7, 1, 3, 1, 4, 1), 200)
  kinds[c(100, 200)] <- 6
  kinds <- kinds[seq_len(sized(200, 5))]
  folder <- withr::local_tempdir()
  names <- sprintf("%09d_stats102a_hw2.R", seq_along(kinds))
  Map(writeLines, files[kinds], file.path(folder, names))

  seconds <- system.time({
    grades <- grade_homework(folder, workers = 2, seed = 1)
    write_feedback(grades, withr::local_tempdir())
  })[["elapsed"]]
  stopifnot(identical(grades$ok, kinds %in% c(1, 5, 7)))
  starting <- system.time(callr::r(function() library(chancegames)))
  report(
    "Marking a class and writing its feedback, on two workers",
    list(data.frame(
      Files = length(kinds),
      Time = format_time(seconds),
      `Each file` = format_time(seconds / length(kinds)),
      `Starting R with the package` = format_time(starting[["elapsed"]]),
      Bar = paste0("300 s", if (seconds > 300) " MISSED"),
      check.names = FALSE
    ))
  )
}
