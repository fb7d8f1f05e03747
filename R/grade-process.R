# Gives a student's code an R process of its own. The other end of this is
# serve_marker(), in student-script.R.

# Returns a student, as in checker-student.R, who also has `end()`. The process
# may work for `time_limit` seconds in all. If it stops, `ask()` signals a
# condition of class "chancegames_stopped".
start_student <- function(submission, time_limit) {
  folder <- tempfile("submission-")
  folders <- file.path(folder, c("work", "library", "temp"))
  lapply(folders, dir.create, recursive = TRUE)
  copy_submission(submission, folders[[1]])
  process <- with_new_label(
    callr::r_bg(
      student_kit$serve_marker,
      list(folder),
      libpath = package_libraries(),
      stdin = "|",
      stdout = NULL,
      stderr = NULL,
      user_profile = FALSE,
      env = c(callr::rcmd_safe_env(), TMPDIR = folders[[3]], LANGUAGE = "en"),
      wd = folders[[1]],
      supervise = TRUE,
      package = TRUE
    )
  )
  left <- time_limit
  ask <- function(verb, ...) {
    started <- now()
    on.exit(left <<- left - (now() - started))
    request <- list(verb = verb, arguments = list(...))
    exchange(process, folder, request, started + left)
  }
  end <- function() {
    end_process(process)
    unlink(folder, recursive = TRUE, force = TRUE, expand = FALSE)
  }
  list(ask = ask, end = end, at_home = FALSE)
}

# A report's checks use this package, which may not be on the usual path.
package_libraries <- function() {
  c(dirname(getNamespaceInfo("chancegames", "path")), .libPaths())
}

copy_submission <- function(submission, folder) {
  for (companion in submission$companions) {
    path <- file.path(folder, companion$path)
    dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
    if (is.null(companion$text)) {
      suppressWarnings(file.copy(companion$file, path))
    } else {
      writeLines(companion$text, path, useBytes = TRUE)
    }
  }
}

# A new, empty file says that the reply is ready. Renaming the reply would not
# do: Windows shows the new name before it lets the file be opened.
exchange <- function(process, folder, request, deadline) {
  paths <- file.path(folder, c("request", "reply", "line"))
  request$ready <- tempfile("ready-", folder)
  saveRDS(request, paths[[1]], compress = FALSE)
  started <- now()
  try(process$write_input("\n"), silent = TRUE)
  while (!file.exists(request$ready)) {
    late <- now() > deadline
    if (late || !process$is_alive()) {
      end_process(process)
      line <- if (file.exists(paths[[3]])) readLines(paths[[3]])
      rlang::abort("", "chancegames_stopped", late = late, line = line)
    }
    # A long job is looked at less often.
    Sys.sleep(min(0.003 + (now() - started) / 20, 0.05))
  }
  reply <- readRDS(paths[[2]])
  if (!is.null(reply$error)) {
    stop(reply$error, call. = FALSE)
  }
  reply$value
}

# Stops a process, and any that it started.
end_process <- function(process) {
  tryCatch(process$kill_tree(), error = function(cnd) NULL)
  process$kill()
}

# callr labels a process with random letters, by which end_process() finds those
# that it started. Two that came from one seed would be stopped together.
with_new_label <- function(start) {
  with_seed(1, {
    set.seed(NULL)
    start
  })
}
