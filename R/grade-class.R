# Shares a class's jobs among workers, and keeps each verdict as it
# comes.

# Returns the verdicts of each job.
mark_class <- function(jobs, plan, workers, cache, call) {
  paths <- if (!is.null(cache)) cache_paths(jobs, plan, cache)
  verdicts <- lapply(seq_along(jobs), \(i) read_cached(paths[i]))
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
    mark_on_workers(jobs, waiting, plan, workers, keep)
  } else {
    lapply(waiting, \(i) keep(i, mark_job(jobs[[i]], plan)))
  }
  verdicts
}

# A verdict is filed under all that it depends on.
cache_paths <- function(jobs, plan, cache) {
  setting <- list(marking_software(), plan$request, isFALSE(plan$confinement))
  key <- \(job) rlang::hash(list(setting, job_contents(job)))
  file.path(cache, paste0(vapply(jobs, key, ""), ".rds"))
}

# Any package may be one that a student's code uses, or looks for in vain. A
# package's description has its version, and the time when it was built.
marking_software <- function() {
  folders <- installed_folders()
  first <- folders[!duplicated(basename(folders))]
  list(
    R.version.string,
    if (!is.null(pandoc_path())) format(rmarkdown::pandoc_version()),
    sort(vapply(
      file.path(first, "DESCRIPTION"),
      file_hash,
      "",
      USE.NAMES = FALSE
    ))
  )
}

read_cached <- function(path) {
  verdicts <- if (!is.null(path) && file.exists(path)) {
    try_quietly(readRDS(path))
  }
  if (identical(names(verdicts)[1:4], c("file", homework_functions()))) verdicts
}

# A worker is an R session with this package loaded. It marks one job at
# a time, and waits while that student's own process works.
mark_on_workers <- function(jobs, waiting, plan, workers, keep) {
  folder <- tempfile("submission-")
  dir.create(folder)
  options <- callr::r_session_options(
    libpath = package_libraries(),
    user_profile = FALSE,
    env = c(TERM = "dumb", TMPDIR = folder),
    extra = list(supervise = TRUE)
  )
  start <- \() with_new_label(callr::r_session$new(options, wait_timeout = 6e4))
  sessions <- list()
  on.exit({
    lapply(sessions, end_process)
    remove_folder(folder)
  })
  for (i in seq_len(min(workers, length(waiting)))) {
    sessions[[i]] <- start()
  }
  mark <- function(...) asNamespace("chancegames")$mark_job(...)
  tasks <- rep(NA, length(sessions))
  while (length(waiting) > 0 || !all(is.na(tasks))) {
    for (i in utils::head(which(is.na(tasks)), length(waiting))) {
      tasks[[i]] <- waiting[[1]]
      waiting <- waiting[-1]
      sessions[[i]]$call(mark, list(jobs[[tasks[[i]]]], plan))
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
