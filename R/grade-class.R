# Shares a class's submissions among workers, and keeps each verdict as it
# comes.

# Returns the verdicts of each submission.
mark_class <- function(submissions, plan, workers, cache, call) {
  paths <- if (!is.null(cache)) cache_paths(submissions, plan, cache)
  verdicts <- lapply(seq_along(submissions), \(i) read_cached(paths[i]))
  waiting <- which(lengths(verdicts) == 0)
  bar <- cli::cli_progress_bar("Marking", total = length(waiting))
  keep <- function(i, marked) {
    verdicts[[i]] <<- marked$verdicts
    if (!is.null(cache) && marked$finished) {
      replace_file(paths[[i]], serialize(marked$verdicts, NULL), call)
    }
    cli::cli_progress_update(id = bar)
  }
  if (min(workers, length(waiting)) > 1) {
    mark_on_workers(submissions, waiting, plan, workers, keep)
  } else {
    lapply(waiting, \(i) keep(i, mark_submission(submissions[[i]], plan)))
  }
  verdicts
}

# A verdict is filed under all that it depends on.
cache_paths <- function(submissions, plan, cache) {
  version <- utils::packageVersion("chancegames")
  key <- function(submission) {
    contents <- lapply(submission$companions, function(companion) {
      list(companion$path, try_quietly(rlang::hash_file(companion$file)))
    })
    names <- basename(c(submission$file, submission$report$file))
    code <- list(submission$text, submission$report$chunks)
    rlang::hash(list(version, plan$request, names, code, contents))
  }
  file.path(cache, paste0(vapply(submissions, key, ""), ".rds"))
}

read_cached <- function(path) {
  verdicts <- if (!is.null(path) && file.exists(path)) {
    try_quietly(readRDS(path))
  }
  if (identical(names(verdicts), c("file", homework_functions()))) verdicts
}

# A worker is an R session with this package loaded. It marks one submission at
# a time, and waits while that student's own process works.
mark_on_workers <- function(submissions, waiting, plan, workers, keep) {
  home <- dirname(getNamespaceInfo("chancegames", "path"))
  folder <- tempfile("submission-")
  dir.create(folder)
  options <- callr::r_session_options(
    libpath = c(home, .libPaths()),
    user_profile = FALSE,
    env = c(TERM = "dumb", TMPDIR = folder),
    extra = list(supervise = TRUE)
  )
  start <- \() with_new_label(callr::r_session$new(options, wait_timeout = 6e4))
  sessions <- list()
  on.exit({
    lapply(sessions, end_process)
    unlink(folder, recursive = TRUE, force = TRUE, expand = FALSE)
  })
  for (i in seq_len(min(workers, length(waiting)))) {
    sessions[[i]] <- start()
  }
  mark <- function(...) asNamespace("chancegames")$mark_submission(...)
  tasks <- rep(NA, length(sessions))
  while (length(waiting) > 0 || !all(is.na(tasks))) {
    for (i in utils::head(which(is.na(tasks)), length(waiting))) {
      tasks[[i]] <- waiting[[1]]
      waiting <- waiting[-1]
      sessions[[i]]$call(mark, list(submissions[[tasks[[i]]]], plan))
    }
    busy <- which(!is.na(tasks))
    signs <- lapply(sessions[busy], \(session) session$get_poll_connection())
    for (i in busy[unlist(callr::poll(signs, 200)) == "ready"]) {
      answer <- sessions[[i]]$read()
      if (!is.null(answer) && answer$code != 301) {
        keep(tasks[[i]], answer$result %||% lost_submission())
        tasks[[i]] <- NA
        if (!sessions[[i]]$is_alive()) {
          sessions[[i]] <- start()
        }
      }
    }
  }
}

lost_submission <- function() {
  cause <- "Nothing was checked, because the marker's own R process stopped."
  list(verdicts = nothing_checked(cause), finished = FALSE)
}
