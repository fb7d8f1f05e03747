# Runs a student's script, and reports to the page. The files in this folder are
# evaluated in one attached environment, in the order that build.js gives.

# Marks lines for session.js, with a character that no alphabet uses.
.tell <- function(kind, text) {
  lines <- unlist(strsplit(paste0(enc2utf8(text), "\n"), "\n", useBytes = TRUE))
  writeLines(paste0("\ue000", kind, ":", lines), stderr(), useBytes = TRUE)
}

.run_script <- function(code, width) {
  options(width = width)
  script <- tryCatch(
    parse(text = code, srcfile = srcfilecopy("script", code)),
    error = function(cnd) .tell("error", .describe_syntax_error(cnd))
  )
  sources <- attr(script, "srcref")
  for (i in seq_along(sources)) {
    .echo(as.character(sources[[i]]))
    if (!.run_expression(script[[i]], sources[[i]][[1]])) {
      break
    }
  }
}

.echo <- function(lines) {
  if (length(lines) > 6) {
    lines <- c(lines[1:5], "...")
  }
  .tell("code", paste(c(">", rep("+", length(lines) - 1)), lines))
}

# Whether the expression ran without an error.
.run_expression <- function(expression, line) {
  on.exit(.end_line())
  tryCatch(
    withCallingHandlers(
      {
        result <- withVisible(eval(expression, globalenv()))
        if (result$visible) {
          eval(quote(base::print(x)), list(x = result$value), globalenv())
        }
        TRUE
      },
      message = .show_message,
      warning = .show_warning
    ),
    error = function(cnd) {
      .end_line()
      .tell("error", c(.describe_error(cnd, line), .browser_advice(cnd)))
      FALSE
    }
  )
}

# The page gets a line only when it ends, so this ends the last one.
.end_line <- function() {
  if (sink.number() == 0) {
    cat("\ue000flush:\n")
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
  # The packages are built with a later patch of R 4.5 than webR's.
  harmless <- grepl("was built under R version", conditionMessage(cnd))
  if (getOption("warn") >= 0 && !harmless) {
    .tell("warning", paste("Warning:", conditionMessage(cnd)))
  }
  tryInvokeRestart("muffleWarning")
}

.describe_error <- function(cnd, line) {
  call <- conditionCall(cnd)
  name <- if (is.call(call) && is.name(call[[1]])) as.character(call[[1]])
  where <- if (isTRUE(name != "eval" & make.names(name) == name)) {
    paste0(", in ", name, "()")
  }
  c(paste0("Error on line ", line, where, ":"), conditionMessage(cnd))
}

# A line to follow an error that came from a missing package.
.browser_advice <- function(cnd) {
  absent <- c("packageNotFoundError", "rlib_error_package_not_found")
  advice <- 'install.packages("'
  advises <- grepl(advice, conditionMessage(cnd), fixed = TRUE, useBytes = TRUE)
  if (!inherits(cnd, absent) && !advises) {
    return(NULL)
  }
  if (isTRUE(cnd$package %in% c("knitr", "rmarkdown"))) {
    "Knitting does not work in the browser. Knit your report in RStudio."
  } else {
    "Packages cannot be installed in the browser. This needs R on a computer."
  }
}

.describe_syntax_error <- function(cnd) {
  sub(
    "^script:([0-9]+):[0-9]+:",
    "Nothing was run, because R cannot read line \\1:",
    conditionMessage(cnd)
  )
}

# The names of the files under `folder`, then a stamp for each.
.list_files <- function(folder) {
  names <- list.files(folder, recursive = TRUE)
  info <- file.info(file.path(folder, names))
  c(names, paste(info$size, as.numeric(info$mtime)))
}
