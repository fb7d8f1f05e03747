# Runs a student's script, and reports to the page. The files in this folder are
# evaluated in one attached environment, in the order that build.js gives.

.home <- getwd()

# worker.js passes on whatever is written in this folder. No sink() can hide it.
.tell <- function(kind, text) {
  lines <- paste(c(enc2utf8(text), ""), collapse = "\n")
  writeBin(charToRaw(lines), file.path("/page", kind))
}

# Whether all of `code` ran. `name` is its file, or "" for the console. Given
# the `headers` of a report's chunks, `code` has a string for each.
.run <- function(code, headers, name, width, is_example) {
  options(width = width)
  on.exit(.end_run())
  # A report's chunks run in its own folder, as they do when it is knitted.
  if (grepl("[.]rmd$", name, ignore.case = TRUE)) {
    folder <- setwd(file.path(.home, dirname(name)))
    on.exit(setwd(folder), add = TRUE, after = FALSE)
  }
  if (is.character(headers)) {
    .run_chunks(code, headers, name)
  } else {
    .run_script(code, name, "Nothing was run", is_example)
  }
}

.run_script <- function(code, name, if_unreadable, is_example = FALSE) {
  script <- tryCatch(
    .parse_file(code, name),
    error = function(cnd) {
      .tell("error", .describe_syntax_error(cnd, name, if_unreadable))
    }
  )
  if (is_example) {
    .warn_of_hidden(all.names(script))
  }
  sources <- attr(script, "srcref")
  shown <- 0
  for (i in seq_along(sources)) {
    # Each line is shown whole, and once. R cannot cut a statement out of a line
    # that has letters such as accented ones.
    lines <- sources[[i]][7:8]
    if (lines[2] > shown) {
      file <- attr(script, "srcfile")
      text <- getSrcLines(file, max(lines[1], shown + 1), lines[2])
      .echo(text, if (lines[1] > shown) ">" else "+")
      shown <- lines[2]
    }
    if (!.watch(.print_value(script[[i]]), sources[[i]])) {
      return(FALSE)
    }
  }
  !is.null(script)
}

.parse_file <- function(code, name) {
  parse(text = code, srcfile = srcfilecopy(name, code), keep.source = TRUE)
}

.echo <- function(lines, prompt) {
  if (length(lines) > 6) {
    lines <- c(lines[1:5], "...")
  }
  .tell("code", paste(c(prompt, rep("+", length(lines) - 1)), lines))
}

.print_value <- function(expression) {
  result <- withVisible(eval(expression, globalenv()))
  if (result$visible) {
    eval(quote(base::print(x)), list(x = result$value), globalenv())
  }
}

# Whether `code` ran without an error. `source` is its srcref, if it has one.
.watch <- function(code, source = NULL) {
  place <- NULL
  tryCatch(
    withCallingHandlers(
      {
        force(code)
        TRUE
      },
      message = .show_message,
      warning = .show_warning,
      error = function(cnd) {
        place <<- chancegames:::innermost_source(sys.calls())
      }
    ),
    error = function(cnd) {
      # The script will not reach its own sink().
      .end_sinks()
      .tell("error", .describe_error(cnd, place %||% source, source))
      FALSE
    }
  )
}

.end_sinks <- function() {
  sink(type = "message")
  for (i in seq_len(sink.number())) {
    sink()
  }
}

# R's own version would also close the connections that webR needs.
# nolint next: object_name_linter.
closeAllConnections <- function() {
  .end_sinks()
  all <- showConnections(all = TRUE)
  is_webr <- all[, "class"] %in% c("terminal", "outputConnection")
  for (number in rownames(all)[!is_webr]) {
    close(getConnection(as.integer(number)))
  }
}

.end_run <- function() {
  if (sink.number() > 0) {
    .tell("message", "Output is going to a file. Run sink() to see it here.")
  }
  if (!startsWith(paste0(getwd(), "/"), paste0(.home, "/"))) {
    .tell("warning", "Files in this folder are not kept. Run setwd(\"~\").")
  }
  .tell("progress", "")
}

# The homework's functions have the same names as some of the package's.
.warn_of_hidden <- function(used) {
  own <- intersect(used, names(globalenv()))
  hidden <- intersect(own, getNamespaceExports("chancegames"))
  if (length(hidden) > 0) {
    .tell(
      "hidden",
      paste0(
        "This example needs the package's ",
        toString(paste0(hidden, "()")),
        ", but R will use yours. Restart R, and then run it again."
      )
    )
  }
}

# cli redraws a progress bar by returning to the start of the line.
.show_message <- function(cnd) {
  text <- sub("\n$", "", conditionMessage(cnd))
  if (grepl("\r", text, fixed = TRUE, useBytes = TRUE)) {
    .tell("progress", trimws(gsub("[\r\n]", " ", cli::ansi_strip(text))))
  } else {
    .tell("message", text)
  }
  tryInvokeRestart("muffleMessage")
}

.show_warning <- function(cnd) {
  if (getOption("warn") >= 2) {
    return()
  }
  if (getOption("warn") >= 0 && !.is_harmless(cnd)) {
    .tell("warning", paste("Warning:", conditionMessage(cnd)))
  }
  tryInvokeRestart("muffleWarning")
}

# The packages are built with a later patch of R 4.5 than webR's.
.is_harmless <- function(cnd) {
  grepl("was built under R version", conditionMessage(cnd), useBytes = TRUE)
}
