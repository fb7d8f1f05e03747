# Marks all that one student handed in.

# `student` is a row of read_submissions(), as a list. Returns what
# mark_submission() does, with a verdict on the `report` if that is asked for.
mark_student <- function(student, plan) {
  core <- find_core_files(student)
  files <- student$files
  knitted <- if (plan$reports && !is.null(core$report)) {
    knit_report(files, core$report, plan$report_limit, plan$confinement)
  }
  read_boards <- \(work) read_report_boards(knitted$boards, work, plan)
  marked <- mark_their_script(files, core, plan, read_boards)
  verdicts <- marked$verdicts
  verdicts$file$name <- core[["script"]]
  if (plan$reports) {
    boards <- marked$also %||% read_boards(NULL)
    verdicts$report <- judge_report(
      student,
      core,
      knitted,
      boards,
      verdicts,
      plan
    )
  } else if (core$has_script && is.null(core[["script"]])) {
    verdicts$file$problems <- c(verdicts$file$problems, core$problems)
  }
  list(
    verdicts = verdicts,
    finished = marked$finished && !isFALSE(knitted$finished)
  )
}

mark_their_script <- function(files, core, plan, also) {
  if (is.null(core[["script"]])) {
    sure <- !core$has_script && !is.na(core$missing)
    verdicts <- if (sure) {
      what <- if (length(files) == 0) "Nothing" else "No R script"
      nothing_checked(paste(what, "was handed in."), ok = FALSE)
    } else {
      nothing_checked("No function was checked, as the script was not found.")
    }
    return(list(verdicts = verdicts, finished = TRUE))
  }
  folder <- tempfile("submission-")
  on.exit(remove_folder(folder))
  write_copies(lay_out_files(files, core$script), folder)
  path <- \(name) paste(folder, name, sep = "/", recycle0 = TRUE)
  report <- lapply(path(core$report), report_at)
  near <- \() files_near(dirname(path(core$script)))
  submission <- read_submission(path(core$script), report[1][[1]], near)
  mark_submission(submission, plan, also)
}

judge_report <- function(student, core, knitted, boards, verdicts, plan) {
  files <- student$files
  names <- c(core[["script"]], core$report)
  parts <- list(
    core[c("missing", "misnamed", "problems")],
    knitted[intersect(c("knits", "problems", "notes"), names(knitted))],
    if (!is.null(knitted)) judge_tables(knitted, boards, core$id, plan),
    if (length(names) > 0) judge_style(files, names, plan),
    if (!is.null(knitted)) judge_flowcharts(files, core$report)
  )
  fields <- do.call(c, parts)
  is_text <- names(fields) %in% c("problems", "notes")
  report <- utils::modifyList(unjudged_report, fields[!is_text])
  # A file that could not be used may be the one that the report lacks.
  if (nzchar(student$problems)) {
    report$knits[isFALSE(report$knits)] <- NA
    report$flowcharts[isTRUE(report$flowcharts < n_flowcharts)] <- NA
  }
  lines <- if (!is.null(knitted)) text_in_file(files[[core$report]])
  collaborators <- find_collaborators(lines, core$id)
  report$collaborators <- toString(collaborators)
  report$problems <- gather(parts, "problems")
  report$pointers <- c(
    word_pointers(borrowed_answers(all_code(files)), collaborators),
    word_empty_tables(report$checked)
  )
  report$notes <- c(
    report$pointers,
    gather(parts, "notes"),
    word_other_seed(report$checked, verdicts$play_cl)
  )
  if (!is.null(core[["script"]])) {
    report$fingerprint <- code_fingerprint(text_in_file(files[[core$script]]))
  }
  if (
    anyNA(report[c("knits", "answers", "flowcharts")]) && !is.null(core$knitted)
  ) {
    report$page <- keep_page(files[core$knitted])
  }
  report
}

# The columns that `reports` adds, but for `similar_to`.
unjudged_report <- list(
  missing = NA_character_,
  misnamed = NA_character_,
  knits = NA,
  answers = NA_real_,
  style = NA_integer_,
  flowcharts = NA_integer_,
  collaborators = ""
)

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

# The review shows the knitted file, whose own path may not last.
keep_page <- function(file) {
  size <- file.size(file)
  if (isTRUE(size > 0 && size <= submission_limit)) {
    list(
      ending = if (grepl("[.]pdf$", names(file), TRUE)) "pdf" else "html",
      bytes = memCompress(readBin(file, "raw", size), "gzip")
    )
  }
}
