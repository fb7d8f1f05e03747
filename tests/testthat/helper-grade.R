example_class <- function(...) {
  system.file("extdata", "class", ..., package = "chancegames", mustWork = TRUE)
}

# The lines of a right submission, with each of `...` in place of its name.
right_submission <- function(...) {
  lines <- readLines(example_class("004512337_stats102a_hw2.R"))
  changes <- c(...)
  for (old in names(changes)) {
    stopifnot(any(grepl(old, lines, fixed = TRUE)))
    lines <- sub(old, changes[[old]], lines, fixed = TRUE)
  }
  lines
}

# Writes each of `files` under its name, and marks them. The rows are named too.
grade_files <- function(files, ...) {
  folder <- withr::local_tempdir()
  paths <- file.path(folder, paste0(names(files), "_stats102a_hw2.R"))
  Map(writeLines, files, paths, useBytes = TRUE)
  grades <- grade_homework(paths, ..., seed = 1)
  rownames(grades) <- grades$id
  grades
}

verdicts <- function(grades, id) {
  columns <- c("play_cl", "make_random_board", "show_board")
  unlist(grades[grades$id == id, columns], use.names = FALSE)
}
