odd_values <- alist(
  NULL,
  NA,
  NA_integer_,
  NaN,
  Inf,
  -1,
  0,
  1.5,
  2^31,
  -2^31,
  1e300,
  TRUE,
  "",
  "{stop()} 50%s",
  "\xff",
  NA_character_,
  c("a", "b"),
  1i,
  as.raw(1),
  c(a = 2),
  matrix(2),
  c(2, 2),
  numeric(),
  character(),
  list(),
  list(2),
  factor("a"),
  as.Date("2020-01-01"),
  sum,
  quote(x),
  emptyenv(),
  data.frame(a = 1),
  standard_board(),
  cl_rules(),
  structure(1, class = "cl_board"),
  structure(list(), class = "cl_board"),
  structure(list(), class = "cl_rules"),
  structure(list(), class = "cl_spinner"),
  structure(list(), class = "cl_game")
)

# Stands in for cli_abort(). It works out each value that goes into the message.
# Laying the message out takes most of the time, so that is done only once for
# each `value`, whichever argument it was given as.
quick_abort <- function(value, message, class, ..., call, .envir) {
  key <- rlang::hash(list(message, value))
  if (is.null(laid_out[[key]])) {
    laid_out[[key]] <- lapply(message, cli::format_inline, .envir = .envir)
  } else {
    used <- unlist(strsplit(message, "[^[:alnum:]_]+"))
    lapply(
      intersect(used, c("arg", "wanted", "x")),
      get0,
      .envir,
      inherits = FALSE
    )
  }
  text <- paste(laid_out[[key]], collapse = "\n")
  stop(errorCondition(text, ..., class = class))
}

laid_out <- new.env()

# Runs `code` to its end, and returns the words of each warning or error that
# lacks one of the package's classes.
unclassed_conditions <- function(code) {
  found <- character()
  note <- function(condition) {
    if (!any(startsWith(class(condition), "chancegames_"))) {
      found <<- c(found, conditionMessage(condition))
    }
  }
  tryCatch(
    withCallingHandlers(
      suppressMessages(code),
      warning = function(warning) {
        note(warning)
        tryInvokeRestart("muffleWarning")
      }
    ),
    error = note
  )
  found
}

# Gives `fun` each odd value in each of `targets`, and `args` in the others.
# Each call starts in an empty folder.
odd_value_faults <- function(fun, args, targets = names(formals(fun))) {
  abort <- \(...) quick_abort(value, ...)
  testthat::local_mocked_bindings(cli_abort = abort, .package = "cli")
  folder <- withr::local_tempdir()
  withr::local_dir(folder)
  withr::local_output_sink(nullfile())
  faults <- character()
  for (target in targets) {
    for (value in odd_values) {
      odd_args <- args
      odd_args[if (target == "...") "extra" else target] <- list(eval(value))
      found <- unclassed_conditions(
        use_result(do.call(fun, odd_args, quote = TRUE))
      )
      made <- dir(folder, all.files = TRUE, full.names = TRUE, no.. = TRUE)
      unlink(made, recursive = TRUE)
      if (length(found) > 0) {
        faults <- c(faults, paste0(target, " = ", deparse1(value), ": ", found))
      }
    }
  }
  faults
}

# A bad value that was let in may fail only when the result is shown.
use_result <- function(result) {
  if (inherits(result, "ggplot")) {
    ggplot2::ggplot_build(result)
  } else if (!inherits(result, c("shiny.appobj", "cl_animation"))) {
    print(result)
  }
}
