# Checks the style of a student's code, and knits their report among the files
# that came with it. The code that runs in the student's process is in
# student-report.R.

# lintr takes about a second for 300 lines.
lint_lines_limit <- 3000

# Returns the `lints` of each file, and what knit_their_report() does as
# `knitted`, with the packages that are `absent`.
examine_report <- function(job, texts, plan) {
  report <- job$core$report
  names <- c(job$core[["script"]], report)
  if (length(names) == 0) {
    return(NULL)
  }
  copies <- if (!is.null(report)) lay_out_files(job$files, texts, report)
  student <- start_student(copies, 120, plan$confinement)
  on.exit(student$end())
  # lintr comes first, so that none of the student's code can have changed it.
  found <- list(lints = attempt(lint_files(student, texts[names])))
  if (!is.null(report) && !is.null(texts[[report]])) {
    student$allow(plan$limits$report)
    size <- plan$wanted$n_rows * plan$wanted$n_cols
    knitted <- attempt(student$ask("knit_their_report", report, size))
    loaded <- unlist(lapply(all_lines(texts), packages_loaded_by))
    wanted <- c(knitted$failure$package, knitted$installs, loaded)
    found$knitted <- c(knitted, list(absent = not_installed(wanted)))
  }
  found
}

# The top-level lines of all of a student's code that R can read.
all_lines <- function(texts) {
  code_lines(do.call(c, unname(Map(chunks_in, names(texts), texts))))$lines
}

# A table of lintr's complaints, or NULL if there is too much code.
lint_files <- function(student, texts) {
  code <- Map(numbered_code, names(texts), texts)
  lines <- gather(code, "text")
  if (length(lines) > lint_lines_limit || sum(nchar(lines)) > 3e5) {
    return(NULL)
  }
  lint <- function(code, name) {
    lints <- if (any(nzchar(code$text))) {
      student$ask("lint_their_code", code$text)
    }
    new_frame(
      file = rep(last_part(name), length(lints$line)),
      line = as.double(code$number[lints$line]),
      type = as.character(lints$type),
      message = as.character(lints$message)
    )
  }
  do.call(rbind, unname(Map(lint, code, names(code))))
}

# The `text` of a file's code, and the `number` of each line in the file.
numbered_code <- function(name, lines) {
  chunks <- chunks_in(name, lines %||% "(")
  text <- as.character(gather(chunks, "text"))
  number <- unlist(lapply(chunks, \(x) x$before + seq_along(x$text)))
  # Options for knitr are not code, and a chunk may end with an empty line.
  keep <- file_role(name) == "script" |
    (grepl("\\S", text) & !startsWith(text, "#|"))
  list(text = text[keep], number = number[keep])
}

# The copies of a student's files with which `main` is run. Course sites flatten
# folders, and most students' computers ignore capital letters. So a file also
# goes wherever the code looks for one of that name.
lay_out_files <- function(files, texts, main) {
  copy <- \(at, path) {
    list(file = files[[at]], path = path, text = texts[[names(files)[[at]]]])
  }
  folder_of <- \(name) sub("[^/]*$", "", name)
  named <- paths_named_in(unlist(texts))
  named <- gsub("\\", "/", named[!leads_outside(named)], fixed = TRUE)
  own <- file_key(names(files))
  more <- lapply(sub("^[.]/", "", named), function(name) {
    at <- which(own == file_key(name))
    if (length(at) == 1) {
      folders <- folder_of(c(main, names(files)[[at]]))
      paths <- setdiff(paste0(folders, c(name, last_part(name))), names(files))
      lapply(paths, copy, at = at)
    }
  })
  c(Map(copy, seq_along(files), names(files)), do.call(c, more))
}
