# The tests' own students are trusted, so on a system that has no confinement
# they are marked without it.
confinable <- local({
  delayedAssign("value", chancegames::can_confine())
  function() value
})

# Files of tests run side by side, so each has one worker unless it asks.
grade_homework <- function(paths, ..., workers = 1, confine = confinable()) {
  chancegames::grade_homework(paths, ..., workers = workers, confine = confine)
}

test_confinement <- function() {
  if (confinable()) new_confinement() else FALSE
}

skip_unless_confined <- function() {
  testthat::skip_if_not(confinable(), "This system has no confinement.")
}

# A folder of the teacher's, with a file that students must leave alone.
local_decoy <- function(lines = "decoy-secret", frame = parent.frame()) {
  path <- file.path(withr::local_tempdir(.local_envir = frame), "decoy.csv")
  writeLines(lines, path)
  normalizePath(path)
}

# All that could show that a folder's files were touched.
state_of <- function(folder) {
  paths <- dir(folder, all.files = TRUE, full.names = TRUE, recursive = TRUE)
  list(file.info(paths)[c("size", "mode", "mtime")], lapply(paths, file_hash))
}
