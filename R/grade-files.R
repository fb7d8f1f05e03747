# Finds each student's script, and the files that came with it.

# A submission has the script's `file` and its `text`, any `report` (a `file`
# and its `chunks`), and its `companions`: the files that either of those names.
read_submissions_at <- function(paths, call) {
  files <- find_submissions(paths, call)
  folders <- unique(dirname(files))
  nearby <- lapply(rlang::set_names(folders), function(folder) {
    list(files = lazily(\() files_near(folder)), reports = reports_in(folder))
  })
  submissions <- lapply(files, function(file) {
    near <- nearby[[dirname(file)]]
    read_submission(file, find_report(file, near$reports), near$files)
  })
  # A script that another one uses is a helper, unless it has the homework's
  # name.
  paths <- normalizePath(files)
  uses <- lapply(submissions, function(submission) {
    normalizePath(vapply(submission$companions, `[[`, "", "file"))
  })
  is_helper <- function(i) {
    users <- which(vapply(uses, \(used) paths[[i]] %in% used, TRUE))
    any(!paths[users] %in% uses[[i]]) &&
      !grepl("stats?[_ ]?102a", basename(files[[i]]), TRUE, useBytes = TRUE)
  }
  submissions[!vapply(seq_along(files), is_helper, TRUE)]
}

lazily <- function(make) {
  delayedAssign("value", make())
  function() value
}

find_submissions <- function(paths, call) {
  if (!is.character(paths) || length(paths) == 0 || anyNA(paths)) {
    abort_argument(paths, "paths", "the paths of R files or folders", call)
  }
  find <- function(path) {
    check_path_exists(path, "paths", call)
    if (is_zip(path) && !dir.exists(path)) {
      abort(
        "argument",
        "Give one zip file at a time, with no other path.",
        call
      )
    }
    if (!dir.exists(path)) {
      return(path)
    }
    folder <- sub("(.)/+$", "\\1", path)
    found <- paste(folder, files_near(folder, Inf), sep = "/", recycle0 = TRUE)
    found <- sort(found)
    found <- found[grepl("[.][Rr]$", found, useBytes = TRUE)]
    if (length(found) == 0) {
      hint <- "For a course site's download, use {.fn read_submissions}."
      problem <- "{.file {as_utf8(path)}} has no R files in it."
      abort("file", c(problem, i = hint), call)
    }
    found
  }
  files <- unlist(lapply(unname(paths), find))
  files[!duplicated(normalizePath(files))]
}

# The paths within a folder, as far as two folders down.
files_near <- function(folder, depth = 2) {
  found <- list.files(folder)
  found <- found[!is_link(paste(folder, found, sep = "/", recycle0 = TRUE))]
  is_folder <- dir.exists(paste(folder, found, sep = "/"))
  inner <- lapply(found[is_folder & depth > 0], function(name) {
    below <- files_near(paste(folder, name, sep = "/"), depth - 1)
    paste(name, below, sep = "/", recycle0 = TRUE)
  })
  c(found[!is_folder], unlist(inner))
}

read_submission <- function(file, report, files_near) {
  text <- text_in_file(file)
  chunks <- if (!is.null(report)) report$chunks()
  code <- c(list(text), lapply(chunks, `[[`, "text"))
  list(
    file = file,
    text = text,
    report = if (!is.null(report)) list(file = report$file, chunks = chunks),
    companions = find_companions(file, code, files_near)
  )
}

# Each report, and whether it `has_script` of its own name.
reports_in <- function(folder) {
  files <- list.files(folder, full.names = TRUE)
  files <- files[!is_link(files)]
  ending <- \(pattern) files[grepl(pattern, files, TRUE, useBytes = TRUE)]
  scripts <- file_stem(ending("[.]r$"))
  lapply(ending("[.]rmd$"), function(file) {
    c(report_at(file), has_script = file_stem(file) %in% scripts)
  })
}

# A report's `file`, and functions that read its `chunks` and the files that it
# `names`.
report_at <- function(file) {
  chunks <- lazily(\() report_chunks(text_in_file(file)))
  named <- \(chunk) file_names_in(parse_code(chunk$text))
  list(
    file = file,
    stem = file_stem(file),
    chunks = chunks,
    names = lazily(\() tolower(unlist(lapply(chunks(), named))))
  )
}

file_stem <- function(path) {
  tolower(sub("[.][^.]*$", "", as_utf8(basename(path))))
}

# The report has the script's name, or else is the only one that names it.
find_report <- function(script, reports) {
  name <- tolower(as_utf8(basename(script)))
  names_it <- \(report) !report$has_script && name %in% report$names()
  same <- reports[vapply(reports, `[[`, "", "stem") == file_stem(script)]
  found <- if (length(same) > 0) same else Filter(names_it, reports)
  if (length(found) == 1) found[[1]]
}

# Each chunk of R code that is run: its `text`, and the lines `before` it.
report_chunks <- function(lines) {
  fences <- grep("^\\s*```", lines)
  opens <- grep("^\\s*```+\\s*[{][rR][ ,}]", lines)
  chunks <- lapply(opens, function(open) {
    close <- c(fences[fences > open], length(lines) + 1)[[1]]
    text <- lines[seq_len(close - open - 1) + open]
    options <- c(lines[[open]], grep("^#[|]", text, value = TRUE))
    if (!any(grepl("eval\\s*[=:]\\s*(F|false)", options))) {
      list(text = text, before = open)
    }
  })
  Filter(length, chunks)
}

# The code, or the error from parsing it.
parse_code <- function(text) {
  tryCatch(
    suppressWarnings(parse(
      text = text,
      keep.source = TRUE,
      encoding = "UTF-8"
    )),
    error = identity
  )
}

strings_in <- function(code) {
  if (is.character(code)) {
    code
  } else if (is.call(code) || is.expression(code) || is.pairlist(code)) {
    unlist(lapply(as.list(code), strings_in), use.names = FALSE)
  }
}

file_names_in <- function(code) {
  strings <- as_utf8(tryCatch(strings_in(code), error = function(cnd) NULL))
  unique(sub(".*[/\\\\]", "", strings[grepl("[.]", strings)]))
}

# A folder may hold a whole class, so a file is taken only if the code names it.
# Each has its `file`, the `path` at which the code expects it, and if it is R
# code, its `text`. Capital letters do not matter, as on most students'
# computers.
find_companions <- function(script, code, nearby) {
  companions <- list()
  taken <- basename(script)
  while (length(code) > 0) {
    named <- file_names_in(parse_code(code[[1]] %||% ""))
    code <- code[-1]
    paths <- if (length(named) > 0) setdiff(nearby(), taken)
    name <- named[match(
      tolower(as_utf8(basename(c("", paths))[-1])),
      tolower(named)
    )]
    for (i in which(!is.na(name))) {
      file <- paste(dirname(script), paths[[i]], sep = "/")
      text <- if (grepl("[.][Rr]$", name[[i]])) text_in_file(file)
      path <- file.path(dirname(paths[[i]]), name[[i]])
      if (isTRUE(file.size(file) <= submission_limit)) {
        companions <- c(
          companions,
          list(list(file = file, path = path, text = text))
        )
      }
      code <- c(code, if (!is.null(text)) list(text))
      taken <- c(taken, paths[[i]])
    }
  }
  companions
}

# A course site's own numbers are not the student's ID.
student_id <- function(file) {
  parts <- as_utf8(c(basename(file), basename(dirname(file))))
  own <- sub("^(.*_assignsubmission_file_?|submission_\\d+$)", "", parts)
  own <- sub("^[^0-9]+_[1-9][0-9]{2,}_[1-9][0-9]{2,}_", "", own)
  named <- regexec("([^_ ]+)[_ -]stats?[_ ]?102a", own[[1]], ignore.case = TRUE)
  digits <- Find(length, regmatches(own, gregexpr("[0-9]{4,}", own)))
  c(
    regmatches(own[[1]], named)[[1]][-1],
    digits[which.max(nchar(digits))],
    sub("[.][Rr]$", "", parts[[1]])
  )[[1]]
}
