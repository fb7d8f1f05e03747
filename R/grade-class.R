# Shares a class's jobs among workers, and keeps the evidence on each student as
# it comes.

# Returns what `judge(evidence, job)` gives for each job. `request` is what the
# teacher chose, and a cache is used only for the same again.
mark_class <- function(jobs, plan, judge, workers, cache, request, call) {
  paths <- if (!is.null(cache)) cache_paths(jobs, request, cache)
  verdicts <- vector("list", length(jobs))
  bar <- cli::cli_progress_bar("Marking", total = length(jobs))
  keep <- function(i, evidence, is_new = TRUE) {
    if (is_new && !is.null(cache) && is_repeatable(evidence)) {
      replace_file(paths[[i]], serialize(evidence, NULL), call)
    }
    verdicts[[i]] <<- judge(evidence, jobs[[i]])
    cli::cli_progress_update(id = bar)
  }
  for (i in which(file.exists(as.character(paths)))) {
    evidence <- try_quietly(readRDS(paths[[i]]))
    if (identical(names(evidence), c("texts", "code", "report"))) {
      keep(i, evidence, is_new = FALSE)
    }
  }
  waiting <- which(lengths(verdicts) == 0)
  if (min(workers, length(waiting)) > 1) {
    mark_on_workers(jobs, waiting, plan, workers, keep)
  } else {
    lapply(waiting, \(i) keep(i, examine_job(jobs[[i]], plan)))
  }
  verdicts
}

# An error from one student's files must not stop the marking of the others.
examine_job <- function(job, plan) {
  attempt(gather_evidence(job, plan))
}

# The name of a student's file in the cache is a hash of everything that the
# evidence depends on.
cache_paths <- function(jobs, request, cache) {
  setting <- list(marking_software(), request)
  key <- \(job) rlang::hash(list(setting, job$core, job$records))
  file.path(cache, paste0(vapply(jobs, key, ""), ".rds"))
}

# Any package may be one that a student's code uses, or looks for in vain. A
# package's description has its version, and the time when it was built.
marking_software <- function() {
  list(
    R.version.string,
    if (!is.null(pandoc_path())) format(rmarkdown::pandoc_version()),
    sort(vapply(
      file.path(installed_folders(), "DESCRIPTION"),
      file_hash,
      "",
      USE.NAMES = FALSE
    ))
  )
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
  mark <- function(...) asNamespace("chancegames")$examine_job(...)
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
        keep(
          tasks[[i]],
          answer$result %||% list(stopped = list(cause = "crash"))
        )
        tasks[[i]] <- NA
        if (!sessions[[i]]$is_alive()) {
          sessions[[i]] <- start()
        }
      }
    }
  }
}
