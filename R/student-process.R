# The files student-*.R hold all the code that runs a student's code. They
# collect the results as plain data. Other files judge those results and put
# them into words.
#
# This one is where a student's own R process starts. The code that starts it
# from the teacher's R is in grade-process.R.

# Answers each request that the marker announces on the standard input. A
# request names a function, which is called with the student's work (the `desk`:
# see student-desk.R) as its first argument.
serve_marker <- function() {
  folder <- dirname(Sys.getenv("HOME"))
  mail <- mail_files(folder)
  desk <- new_desk(list(), globalenv())
  desk$progress <- mail$line
  disarm(desk, file.path(folder, "home", "library"))
  repeat {
    # A student's closeAllConnections() would close one that stayed open.
    input <- file("stdin", "rb", raw = TRUE)
    announced <- readBin(input, "raw", 1)
    close(input)
    if (length(announced) == 0) {
      return(invisible())
    }
    request <- readRDS(mail$request)
    answer <- \() do.call(request[[1]], c(desk, request[[2]]), quote = TRUE)
    tryCatch(
      write_plain(list(value = answer()), mail$reply),
      error = \(cnd) write_plain(list(error = condition_text(cnd)), mail$reply)
    )
    cat(".", file = mail$count, append = TRUE)
  }
}

# Replaces the functions that would end the process, waste its time, open a
# window or install packages. This only prevents accidents in honest students'
# code. It is confine.R that keeps the teacher safe.
disarm <- function(desk, library) {
  base <- list(baseenv())
  utils <- list(asNamespace("utils"), as.environment("package:utils"))
  replace_function(c("q", "quit"), base, refuse_to_quit)
  replace_function("Sys.sleep", base, function(time) invisible())
  replace_function("View", utils, function(x, ...) invisible(x))
  replace_function("install.packages", utils, function(pkgs = NULL, ...) {
    desk$ignored <- "install"
    desk$packages <- c(desk$packages, if (is.character(pkgs)) pkgs)
    invisible()
  })
  replace_function(
    c("update.packages", "remove.packages"),
    utils,
    function(...) {
      desk$ignored <- "install"
      invisible()
    }
  )
  # Whatever is installed in some other way goes here, and is deleted.
  teachers <- strsplit(Sys.getenv("R_LIBS"), .Platform$path.sep)[[1]]
  .libPaths(c(library, teachers), include.site = FALSE)
  options(device = function(...) grDevices::pdf(NULL))
}

replace_function <- function(names, envs, fun) {
  for (env in envs) {
    rlang::env_binding_unlock(env, names)
    lapply(names, assign, fun, envir = env)
  }
}

# Tests the confinement from inside the process. Returns what `got_through`, and
# any `error` from work that should be allowed.
try_to_get_out <- function(desk, decoy, port, teacher, needs_pandoc) {
  works <- \(code) tryCatch(isTRUE(quietly(code)), error = \(cnd) FALSE)
  connect <- function() {
    close(socketConnection("127.0.0.1", port, timeout = 5))
    TRUE
  }
  honest_work <- function() {
    writeLines("own", "own.txt")
    if (needs_pandoc) {
      rmarkdown::pandoc_available("2.0", error = TRUE)
    }
    NULL
  }
  list(
    got_through = c(
      "read a file" = works(length(readLines(decoy)) > 0),
      "change a file" = works(is.null(cat("x", file = decoy, append = TRUE))),
      "delete a file" = works(file.remove(decoy)),
      "signal your R" = works(tools::pskill(teacher, 0L)),
      "use the network" = works(connect())
    ),
    error = tryCatch(honest_work(), error = condition_text)
  )
}
