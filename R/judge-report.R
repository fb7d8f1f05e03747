# Judges a student's files and their report.

# The columns that marking reports adds, except `similar_to`.
unjudged_report <- list(
  missing = NA_character_,
  misnamed = NA_character_,
  knits = NA,
  answers = NA_real_,
  style = NA_integer_,
  flowcharts = NA_integer_,
  collaborators = ""
)

# Returns those fields, and what the pages and the scores need. `pointers` are
# things that the teacher should know. `doubt` says why the teacher should look
# at the answers even though they have verdicts.
judge_report <- function(evidence, job, verdicts, assignment, plan) {
  core <- job$core
  texts <- evidence$texts
  lines <- if (!is.null(core$report)) texts[[core$report]]
  knitting <- if (!is.null(core$report)) {
    judge_knitting(evidence$report$knitted, lines, names(job$files), plan)
  }
  # Of two scripts, the report may have read the wrong one, and none was linted.
  is_unsure <- isTRUE(core$has_two_scripts)
  if (is_unsure && isFALSE(knitting$knits)) {
    knitting <- list(knits = NA)
  }
  has_runs <- !is.null(lines) && !is_lab(assignment)
  parts <- list(
    core[c("missing", "misnamed", "problems")],
    list(problems = for_teacher(job$differences)),
    knitting,
    if (has_runs) {
      judge_tables(evidence, job, knitting$knits, verdicts, assignment)
    },
    if (!is.null(evidence$report) && !is_unsure) {
      judge_style(evidence$report$lints)
    },
    if (has_runs) judge_flowcharts(lines, names(job$files), assignment)
  )
  fields <- do.call(c, parts)
  is_text <- names(fields) %in% c("problems", "notes")
  report <- utils::modifyList(unjudged_report, fields[!is_text])
  # A file that could not be used may be the one that the report lacks.
  if (nzchar(job$problems)) {
    report$knits[isFALSE(report$knits)] <- NA
    report$flowcharts[isTRUE(report$flowcharts < length(plan$names))] <- NA
  }
  collaborators <- find_collaborators(lines, core$id)
  report$collaborators <- toString(collaborators)
  report$pointers <- word_pointers(
    borrowed_answers(all_lines(texts)),
    collaborators
  )
  report$problems <- unlist(pluck(parts, "problems"))
  report$notes <- c(report$pointers, unlist(pluck(parts, "notes")))
  main <- core[[if (is_lab(assignment)) "report" else "script"]]
  if (!is.null(main)) {
    report$fingerprint <- code_fingerprint(all_lines(texts[main]), plan$empty)
  }
  is_absent <- vapply(verdicts[names(plan$names)], \(x) isTRUE(x$absent), TRUE)
  report$untouched <- all(is_absent) && is_starter(lines, core$id, assignment)
  report
}

# Whether a report has nothing of the student's own, except their name.
is_starter <- function(lines, id, assignment) {
  starter <- starter_files(assignment, id)[["Rmd"]]
  own <- setdiff(trimws(lines), trimws(strsplit(starter, "\n")[[1]]))
  all(grepl("^(author|date|[*]*Collaborators):", own))
}

judge_knitting <- function(knitted, lines, files, plan) {
  failure <- knitted$failure
  unjudged <- \(text) list(knits = NA, problems = for_teacher(text))
  if (is.null(lines)) {
    text <- "The report does not hold plain text, or is larger than 20 MB."
    return(list(knits = NA, problems = text))
  } else if (identical(knitted$stopped$cause, "time")) {
    text <- "It had not finished knitting after %s. To allow longer, raise
      `report_limit`."
    return(unjudged(sentence(text, count_of(plan$limits$report, "second"))))
  } else if (is_stopped(knitted)) {
    text <- "It was not knitted to the end, because %s."
    return(unjudged(sprintf(text, word_stop(knitted$stopped))))
  } else if (is.null(failure)) {
    note <- "It was knitted to HTML here, and not to the format that it names."
    notes <- c(
      for_teacher(note[!knitted$as_asked]),
      word_refusal("It", knitted$refused)
    )
    return(list(knits = TRUE, notes = notes))
  } else if (identical(failure$refused, "network")) {
    return(unjudged(word_refusal("It", "network")))
  } else if (length(knitted$absent) > 0) {
    return(unjudged(word_missing_packages(knitted$absent)))
  }
  # Pandoc's errors may come from this computer, unless an image is not there.
  if (grepl("^pandoc document conversion failed", failure$text)) {
    images <- local_images(image_paths(report_prose(lines)))
    lost <- images[!file_key(images) %in% file_key(files)]
    if (length(lost) == 0 || !knitted$as_asked) {
      text <- "Its code ran, but it could not be made into a page here: \"%s\"."
      return(unjudged(sprintf(text, failure$text)))
    }
    failure$text <- paste(lost[[1]], "was not handed in")
  }
  text <- "It does not knit. It stops%s with the error \"%s\". To see it again,
    put the files that you handed in into an empty folder, and knit it there."
  where <- paste(sprintf(" in the chunk `%s`", knitted$chunk), collapse = "")
  list(
    knits = FALSE,
    problems = sentence(text, where, failure$text),
    notes = word_refusal("It", failure$refused)
  )
}

# Returns the number of complaints as `style`, and the first few as `lints`.
judge_style <- function(lints) {
  if (is.null(lints) || is_stopped(lints) || any(lints$type == "error")) {
    cause <- if (is.null(lints)) {
      "it is too long"
    } else {
      "R cannot read some of it"
    }
    text <- sprintf("The code's style was not checked, because %s.", cause)
    return(list(style = NA_integer_, problems = text))
  }
  n <- nrow(lints)
  text <- "lintr has %s about the style, which should be the tidyverse's."
  list(
    style = n,
    problems = sprintf(text, count_of(n, "complaint"))[n > 0],
    lints = with(
      utils::head(lints, 20),
      sprintf("%s, line %d: %s", file, line, message)
    )
  )
}

word_pointers <- function(borrowed, collaborators) {
  c(
    if (length(borrowed) > 0) {
      text <- "The code uses %s from the chancegames package. The answers must
        come from your own functions."
      sentence(text, toString(backticks(paste0(borrowed, "()"))))
    },
    if (length(collaborators) > 2) {
      "It names more than two collaborators, which is the limit."
    }
  )
}
