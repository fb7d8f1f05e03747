# The tests' own students are trusted, so on a system that has no confinement
# they are marked without it.
confinable <- local({
  delayedAssign("value", chancegames::can_confine())
  function() value
})

# Files of tests run side by side, so each has one worker unless it asks. Unless
# it is `thorough`, marking asks each student for fewer games and boards, and
# does not repeat the trial of confinement.
grade_homework <- function(
  paths,
  ...,
  workers = 1,
  confine = confinable(),
  thorough = FALSE
) {
  grade <- chancegames::grade_homework
  if (!thorough) {
    environment(grade) <- rlang::env(
      environment(grade),
      plan_marking = \(...) shorter_plan(plan_marking(...)),
      check_confinement = \(...) new_confinement()
    )
  }
  grade(paths, ..., workers = workers, confine = confine)
}

# Games of three players or more take the longest, and go the same way as those
# of two. With fewer than 100 games in a trial, a pass would be a weak one.
shorter_plan <- function(plan) {
  is_small <- \(trial) {
    trial$setups[[1]]$n_players <= max(2, min(plan$n_players))
  }
  plan$trials <- Filter(is_small, plan$trials)
  plan$n_players <- utils::head(plan$n_players, 2)
  for (i in seq_along(plan$trials)) {
    plan$trials[[i]]$seeds <- utils::head(plan$trials[[i]]$seeds, 100)
  }
  plan$board_seeds <- utils::head(plan$board_seeds, 4)
  plan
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
