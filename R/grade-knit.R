# Knits a report among the files that came with it. The other end of this is in
# student-report.R.

# Returns what knit_their_report() does, with the verdict `knits`, its
# `problems` and `notes`, and whether the verdict is `finished`.
knit_report <- function(files, report, seconds, confinement) {
  if (is.null(text_in_file(files[[report]]))) {
    text <- "The report does not hold plain text, or is larger than 20 MB."
    return(list(knits = NA, problems = text, finished = TRUE))
  }
  copies <- lay_out_files(files, report)
  student <- start_student(copies, seconds, confinement)
  on.exit(student$end())
  knitted <- tryCatch(
    student$ask("knit_their_report", report),
    error = function(cnd) list(stopped = cnd$cause %||% "crash")
  )
  c(knitted, judge_knitting(knitted, all_code(files), copies, report, seconds))
}

# The R code of each script and report, as lines.
all_code <- function(files) {
  lapply(names(files)[is_code_file(names(files))], function(name) {
    lines <- text_in_file(files[[name]])
    if (file_role(name) == "report") {
      gather(report_chunks(lines), "text")
    } else {
      lines
    }
  })
}

# Course sites flatten folders, and most students' computers ignore capital
# letters. So a file also goes wherever the code looks for one of that name.
lay_out_files <- function(files, report) {
  copies <- as_companions(files)
  home <- sub("[^/]*$", "", report)
  named <- paths_named_in(gather(copies, "text"))
  named <- gsub("\\", "/", named[!leads_outside(named)], fixed = TRUE)
  paths <- setdiff(sprintf("%s%s", home, sub("^[.]/", "", named)), names(files))
  own <- tolower(last_part(names(files)))
  more <- lapply(paths, function(path) {
    at <- which(own == tolower(last_part(path)))
    if (length(at) == 1) replace(copies[[at]], "path", path)
  })
  c(copies, Filter(length, more))
}

as_companions <- function(files) {
  copy <- function(file, name) {
    list(
      file = file,
      path = name,
      text = if (is_code_file(name)) text_in_file(file)
    )
  }
  unname(Map(copy, files, names(files)))
}

judge_knitting <- function(knitted, code, copies, report, seconds) {
  failure <- knitted$failure
  unjudged <- function(text, finished = FALSE) {
    list(knits = NA, problems = text, finished = finished)
  }
  if (identical(knitted$stopped, "time")) {
    text <- "It had not finished knitting after %s. To allow longer, raise
      `report_limit`."
    return(unjudged(sentence(text, count_of(seconds, "second"))))
  } else if (!is.null(knitted$stopped)) {
    text <- "It was not knitted to the end, because %s."
    return(unjudged(sprintf(text, word_stop_cause(knitted$stopped))))
  } else if (is.null(failure)) {
    note <- "It was knitted to HTML here, and not to the format that it names."
    notes <- c(note[!knitted$as_asked], word_refusal("It", knitted$refused))
    return(list(knits = TRUE, notes = notes, finished = TRUE))
  } else if (identical(failure$refused, "network")) {
    return(unjudged(word_refusal("It", "network"), TRUE))
  }
  absent <- absent_packages(code, c(failure$package, knitted$installs))
  if (length(absent) > 0) {
    return(unjudged(word_missing_packages(absent), TRUE))
  }
  # Pandoc's errors may come from this computer, unless an image is not there.
  if (grepl("^pandoc document conversion failed", failure$text)) {
    lines <- Find(\(copy) copy$path == report, copies)$text
    images <- local_images(image_paths(report_prose(lines)))
    lost <- setdiff(images, last_part(gather(copies, "path")))
    if (length(lost) == 0 || !knitted$as_asked) {
      text <- "Its code ran, but it could not be made into a page here: \"%s\"."
      return(unjudged(sprintf(text, failure$text), TRUE))
    }
    failure$text <- paste(lost[[1]], "was not handed in")
  }
  text <- "It does not knit. It stops%s with the error \"%s\". To see it again,
    put the files that you handed in into an empty folder, and knit it there."
  where <- paste(sprintf(" in the chunk `%s`", knitted$chunk), collapse = "")
  list(
    knits = FALSE,
    problems = sentence(text, where, failure$text),
    notes = word_refusal("It", failure$refused),
    finished = TRUE
  )
}

# The names of the images that must be handed in.
local_images <- function(paths) {
  last_part(paths[!grepl("^(https?|data):", paths)])
}

absent_packages <- function(code, others) {
  lines <- parsed_lines(code)
  not_installed(c(others, unlist(lapply(lines, packages_loaded_by))))
}

# The top-level lines of all_code(), from the files that R can read.
parsed_lines <- function(code) {
  unlist(lapply(code, \(text) as.list(parsed_or_null(text))))
}

parsed_or_null <- function(text) {
  code <- parse_code(c(text, ""))
  if (is.expression(code)) code
}
