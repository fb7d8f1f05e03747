# Runs each submission in an R process of its own, several at once.

# Returns `judge(steps)` for each file, where `steps` holds what its process
# saved, and its `ending`.
run_submissions <- function(files, job, time_limit, workers, judge) {
  worker <- standalone(run_submission)
  results <- vector("list", length(files))
  waiting <- seq_along(files)
  running <- list()
  on.exit(lapply(running, end_process))
  fill <- function() {
    while (length(running) < workers && length(waiting) > 0) {
      i <- waiting[[1]]
      waiting <<- waiting[-1]
      running[[as.character(i)]] <<- start_process(worker, files[[i]], job)
    }
  }
  is_over <- \(x) !x$process$is_alive() || now() - x$started > time_limit
  cli::cli_progress_bar("Marking", total = length(files))
  fill()
  while (length(running) > 0) {
    over <- Filter(is_over, running)
    if (length(over) == 0) {
      Sys.sleep(0.02)
      next
    }
    steps <- lapply(over, end_process)
    running[names(over)] <- NULL
    # The next students' processes work while these are judged.
    fill()
    results[as.integer(names(over))] <- lapply(steps, judge)
    cli::cli_progress_update(length(over))
  }
  results
}

# A copy of one of our functions that works without the package.
standalone <- function(fun) {
  namespace <- environment(fun)
  home <- new.env(parent = baseenv())
  home$`%||%` <- `%||%`
  copies <- with_helpers(fun, \(f) identical(environment(f), namespace))
  # A function loses its byte code with its environment. Compiling it here saves
  # every process from doing so.
  copies <- lapply(copies, \(f) compiler::cmpfun(`environment<-`(f, home)))
  list2env(copies[-1], home)
  copies[[1]]
}

start_process <- function(worker, file, job) {
  job$folder <- tempfile("submission-")
  folders <- file.path(job$folder, c("work", "library", "temp"))
  lapply(folders, dir.create, recursive = TRUE)
  job$file <- file.path(folders[[1]], basename(file))
  suppressWarnings(file.copy(file, job$file))
  process <- callr::r_bg(
    worker,
    list(job),
    stdout = NULL,
    stderr = NULL,
    user_profile = FALSE,
    env = c(callr::rcmd_safe_env(), TMPDIR = folders[[3]], LANGUAGE = "en"),
    wd = folders[[1]],
    package = TRUE
  )
  list(process = process, folder = job$folder, started = now())
}

# Stops a process and any that it started, and returns what it saved.
end_process <- function(x) {
  on.exit(unlink(x$folder, recursive = TRUE, force = TRUE, expand = FALSE))
  ending <- if (x$process$is_alive()) "late" else "ended"
  tryCatch(x$process$kill_tree(), error = function(cnd) NULL)
  x$process$kill()
  read <- function(step) {
    path <- file.path(x$folder, paste0(step, ".rds"))
    if (file.exists(path)) tryCatch(readRDS(path), error = function(cnd) NULL)
  }
  steps <- c("line", "loaded", homework_functions())
  c(sapply(steps, read, simplify = FALSE), ending = ending)
}
