example_class <- function(...) {
  system.file("extdata", "class", ..., package = "chancegames", mustWork = TRUE)
}

# The lines of a right submission, with each of `...` in place of its name.
right_submission <- function(...) {
  changed(readLines(example_class("004512337_stats102a_hw2.R")), ...)
}

# Writes each student's script, in a folder of their own, and marks them. The
# rows are named too. A student who has other files is a list, with their script
# first.
grade_files <- function(files, ..., folder = withr::local_tempdir()) {
  for (id in names(files)) {
    own <- if (is.list(files[[id]])) files[[id]] else list(files[[id]])
    names(own)[[1]] <- paste0(id, "_stats102a_hw2.R")
    paths <- file.path(folder, id, names(own))
    lapply(dirname(paths), dir.create, FALSE, TRUE)
    Map(writeLines, own, paths, useBytes = TRUE)
  }
  grades <- grade_homework(file.path(folder, names(files)), ..., seed = 1)
  rownames(grades) <- grades$id
  grades
}

# Runs the lines that a student's page gives for one function, in a new R
# session in their folder. Returns the last value.
replay_of <- function(grades, id, name) {
  lines <- grades[id, "details"][[1]][[name]]$replay
  run <- function(lines) {
    grDevices::pdf(NULL)
    eval(parse(text = lines), globalenv())
  }
  callr::r(run, list(lines), wd = dirname(grades[id, "file"]))
}

verdicts <- function(grades, id) {
  columns <- c("play_cl", "make_random_board", "show_board")
  unlist(grades[grades$id == id, columns], use.names = FALSE)
}
