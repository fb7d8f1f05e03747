# Gives a student's code an R process of its own. The code that runs in that
# process is in student-process.R.
#
# The process has a `home` to work in, and beside it a `mail` folder in which it
# can write to three files, but not replace them. The marker reads nothing else
# that the process has touched.

mail_files <- function(folder) {
  names <- c("request", "reply", "count", "line")
  as.list(stats::setNames(file.path(folder, "mail", names), names))
}

# Returns a student, as in checker-student.R, who also has `end()`. The process
# may work for `time_limit` seconds in all, until `allow()` sets a new limit. It
# starts in the folder of the file `main`.
start_student <- function(copies, time_limit, confinement, main = "") {
  process <- start_process(copies, confinement, sub("[^/]*$", "", main))
  left <- time_limit
  has_stopped <- FALSE
  ask <- function(verb, ...) {
    # An argument may itself call `ask()`, so the arguments are evaluated first.
    arguments <- list(...)
    if (has_stopped) {
      rlang::abort("", "chancegames_stopped", cause = "earlier", line = NULL)
    }
    started <- now()
    on.exit(left <<- left - (now() - started))
    withCallingHandlers(
      process$ask(verb, arguments, left),
      chancegames_stopped = \(cnd) has_stopped <<- TRUE
    )
  }
  allow <- \(seconds) left <<- seconds
  list(ask = ask, allow = allow, end = process$end, at_home = FALSE)
}

# `confinement` is from check_confinement(), or FALSE for work that is trusted.
# If the process stops, `ask()` signals an error of class "chancegames_stopped",
# with the `cause` and any `line` of a script that was running.
start_process <- function(
  copies,
  confinement,
  start = "",
  keep_errors = FALSE
) {
  folder <- tempfile("submission-")
  inside <- c("mail", "home/work", "home/library", "home/temp")
  lapply(file.path(folder, inside), dir.create, recursive = TRUE)
  folder <- normalizePath(folder, "/")
  file.create(unlist(mail_files(folder)))
  write_copies(copies, file.path(folder, "home", "work"))
  command <- process_command(folder, confinement)
  process <- with_new_label(processx::process$new(
    command[[1]],
    command[-1],
    stdin = "|",
    stdout = if (!isFALSE(confinement)) "|",
    stderr = if (keep_errors) "|",
    env = process_environment(file.path(folder, "home")),
    wd = file.path(folder, "home", "work", start),
    supervise = !nzchar(launcher_path()),
    windows_hide_window = TRUE
  ))
  list(
    ask = function(verb, arguments, seconds) {
      exchange(process, mail_files(folder), list(verb, arguments), seconds)
    },
    end = function() {
      end_process(process)
      remove_folder(folder)
    }
  )
}

process_command <- function(folder, confinement) {
  # R starts a quarter sooner if the methods package is attached after this one
  # has been loaded.
  first <- "--default-packages=datasets,utils,grDevices,graphics,stats"
  code <- paste(
    "local({serve <- asNamespace('chancegames')$serve_marker",
    "library(methods, pos = length(search()) - 1)",
    "Sys.unsetenv('R_DEFAULT_PACKAGES'); serve()})",
    sep = "; "
  )
  r <- c(file.path(R.home("bin"), "Rscript"), "--vanilla", first, "-e", code)
  if (isFALSE(confinement)) {
    return(c(if (nzchar(launcher_path())) c(launcher_path(), "trust", "--"), r))
  }
  mail <- unlist(mail_files(folder))
  options <- c(confinement, lapply(process_limits, sprintf, fmt = "%.0f"))
  options$read <- c(options$read, dirname(mail[[1]]))
  options$write <- c(file.path(folder, "home"), mail[-1])
  names <- paste0("--", rep(names(options), lengths(options)))
  c(launcher_path(), "run", rbind(names, unlist(options)), "--", r)
}

# None of the teacher's variables but those without which R may not start.
process_environment <- function(home) {
  each <- \(names, value) stats::setNames(rep(value, length(names)), names)
  pandoc <- dirname(as.character(pandoc_path()))
  programs <- c(
    file.path(conda_prefix(), "bin"),
    c("/usr/local/bin", "/usr/bin", "/bin", R.home("bin"))
  )
  own <- if (.Platform$OS.type == "windows") {
    c(
      Sys.getenv(c("SystemRoot", "ComSpec", "PATH", "PATHEXT")),
      each(c("USERPROFILE", "R_USER", "APPDATA", "LOCALAPPDATA"), home)
    )
  } else {
    c(
      PATH = paste(programs, collapse = ":"),
      LD_LIBRARY_PATH = Sys.getenv("LD_LIBRARY_PATH"),
      LANG = Sys.getlocale("LC_CTYPE")
    )
  }
  c(
    own[nzchar(own)],
    HOME = home,
    each(c("TMPDIR", "TMP", "TEMP"), file.path(home, "temp")),
    R_LIBS = paste(package_libraries(), collapse = .Platform$path.sep),
    RSTUDIO_PANDOC = pandoc,
    LANGUAGE = "en",
    each(c("R_BROWSER", "R_PDFVIEWER"), "false"),
    # With its usual small heap, R spends a fifth of a short run on garbage
    # collection.
    R_NSIZE = "2000k",
    # Otherwise R starts a thread for each core.
    each(c("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
  )
}

# Each copy has its `path` in the folder, and its `text` or else its `file`.
write_copies <- function(copies, folder) {
  for (copy in copies) {
    path <- file.path(folder, copy$path)
    dir.create(dirname(path), showWarnings = FALSE, recursive = TRUE)
    if (is.null(copy$text)) {
      suppressWarnings(file.copy(copy$file, path, copy.mode = FALSE))
    } else {
      writeLines(copy$text, path, useBytes = TRUE)
    }
  }
}

# The file `count` grows by a byte when a reply is complete.
exchange <- function(process, mail, request, seconds) {
  started <- now()
  count <- file.size(mail$count)
  if (process$is_alive()) {
    saveRDS(request, mail$request, compress = FALSE)
    try(process$write_input("\n"), silent = TRUE)
  }
  while (identical(file.size(mail$count), count)) {
    late <- now() > started + seconds
    if (late || !process$is_alive()) {
      signal_stop(process, mail, late)
    }
    # A long job is looked at less often.
    Sys.sleep(min(0.002 + (now() - started) / 40, 0.03))
  }
  reply <- read_plain(mail$reply)
  if (!is.null(reply$error)) {
    stop(as_text(reply$error), call. = FALSE)
  }
  reply$value
}

# The `cause` is "time", "crash", or a name in `process_limits`.
signal_stop <- function(process, mail, late) {
  said <- \(read) tryCatch(read(), error = function(cnd) character())
  limit <- intersect(said(process$read_output_lines), names(process_limits))
  errors <- said(process$read_error_lines)
  end_process(process)
  line <- try_quietly(read_plain(mail$line))
  rlang::abort(
    paste(errors, collapse = " "),
    "chancegames_stopped",
    cause = c(limit, if (late) "time" else "crash")[[1]],
    line = if (rlang::is_scalar_integerish(line)) line
  )
}

# Stops a process, and any that it started.
end_process <- function(process) {
  tryCatch(process$kill_tree(), error = function(cnd) NULL)
  process$kill()
}

# processx labels a process with random letters, by which end_process() finds
# those that it started. Two processes that were started from the same seed
# would have the same label, and would be stopped together.
with_new_label <- function(start) {
  with_seed(1, {
    set.seed(NULL)
    start
  })
}
