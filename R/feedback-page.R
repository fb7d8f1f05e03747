# One student's page of feedback. It has nothing that is meant for the teacher.

# `row` and `score` are the student's rows of the grades and of any scores, as
# lists.
feedback_page <- function(row, details, score, label, assignment) {
  problems <- findings_by_part(row$problems, details, "problems")
  notes <- findings_by_part(row[["notes"]], details, "notes")
  findings <- function(part) {
    public <- \(lines) lines[!lines %in% details[[part]]$private]
    list(
      html_text("p", public(problems[[part]]), class = "problem"),
      html_text("p", sprintf("Note: %s", public(notes[[part]])), class = "note")
    )
  }
  is_scored <- isTRUE(!is.na(score$score))
  section <- function(role) {
    weak <- role == "play_cl" && isTRUE(row[["weak"]])
    status <- section_status(row[[role]], is_scored, weak)
    function_section(role, status, findings(role), details[[role]])
  }
  body <- list(
    if (!is.null(score)) score_section(score),
    added_section(row),
    if (!is.na(row$file)) html_text("p", count_verdicts(row)),
    findings("file"),
    if (!is.na(row$file)) lapply(roles_of(row), section),
    if (has_reports(row)) {
      report_section(
        row,
        is_scored,
        findings("report"),
        details$report,
        assignment
      )
    }
  )
  html_page(paste("Feedback for", label), body)
}

score_section <- function(score) {
  number <- \(x) format_answer(round(unlist(x), 2))
  parts <- names(score)[out_of_column(names(score)) %in% names(score)]
  points <- sprintf(
    "%s of %s",
    number(score[parts]),
    number(score[out_of_column(parts)])
  )
  is_open <- is.na(unlist(score[parts]))
  points[is_open] <- if (is.na(score$score)) "not yet marked" else "not marked"
  reasons <- unlist(strsplit(as_text(score[["reasons"]]), "\n", fixed = TRUE))
  comment <- as_text(score[["comment"]])
  heading <- if (is.na(score$score)) {
    "Your teacher has not finished marking"
  } else {
    paste(
      c("Your score:", number(score$score), sprintf("out of %s", score$out_of)),
      collapse = " "
    )
  }
  tag(
    "section",
    class = "score",
    tag("h2", heading),
    if (length(parts) > 0 && !isTRUE(score$cap == 0)) {
      html_table(list(Part = backticks(parts), Points = points))
    },
    html_text("p", reasons[!startsWith(reasons, eyes_line)]),
    if (nzchar(comment)) {
      list(
        tag("h3", "From your teacher"),
        tag("blockquote", html_inline(comment))
      )
    }
  )
}

# The columns that the teacher has added to the grades.
added_section <- function(row) {
  # merge() adds .x and .y to the names that two tables share.
  cells <- vapply(
    row[!sub("[.][xy]$", "", names(row)) %in% marker_columns()],
    as_text,
    ""
  )
  html_text(
    "p",
    sprintf("%s: %s", names(cells), cells)[cells != ""],
    class = "added"
  )
}

count_verdicts <- function(row) {
  ok <- unlist(row[roles_of(row)])
  sprintf(
    "%d of the %s in `%s` passed the automatic check.",
    sum(ok %in% TRUE),
    count_of(length(ok), "function"),
    last_part(row$file)
  )
}

section_status <- function(ok, is_scored, weak = FALSE) {
  if (is.na(ok)) {
    c(
      unjudged = if (is_scored) {
        "Not checked automatically"
      } else {
        "Your teacher will look"
      }
    )
  } else if (isTRUE(ok)) {
    c(passed = if (weak) "Weak pass" else "Passed")
  } else {
    c(failed = "Needs fixing")
  }
}

html_section <- function(title, status, ...) {
  heading <- tag(
    "h2",
    tag("span", html_inline(title)),
    tag("span", class = "status", status)
  )
  tag("section", class = names(status), heading, ...)
}

function_section <- function(role, status, findings, verdict) {
  failed <- names(status) == "failed"
  picture <- function(bytes, part) {
    source <- gsub("\n", "", jsonlite::base64_enc(bytes), fixed = TRUE)
    html_picture(
      paste0("data:image/png;base64,", source),
      drew_caption("your", part)
    )
  }
  html_section(
    backticks(paste0(role, "()")),
    status,
    html_text("p", verdict$summary),
    if (names(status) == "unjudged") {
      tag(
        "p",
        "The automatic check could not judge all of it, which is not a failure."
      )
    },
    findings,
    if (failed && length(verdict$replay) > 0) {
      list(
        tag("p", "To see it again, run this in a new R session:"),
        html_lines(verdict$replay)
      )
    },
    if (failed) html_lines(verdict$moves),
    unname(Map(picture, verdict$pictures, rlang::names2(verdict$pictures)))
  )
}

drew_caption <- function(whose, part) {
  paste0(
    "What ",
    whose,
    " function drew",
    if (part %in% c("A", "B")) paste(" for Part", part)
  )
}

report_section <- function(row, is_scored, findings, report, assignment) {
  answers <- all_answers(report$checked)
  is_by_eye <- "answers" %in%
    names(row) &&
    identical(row$missing, "") &&
    (is.na(row$answers) || length(report$doubt) > 0)
  summary <- c(
    if (isTRUE(row$knits)) "Your report knits.",
    if (is_by_eye) {
      if (is_scored) {
        "Your teacher marked your answers."
      } else {
        "Your teacher will mark your answers."
      }
    } else if (!is.null(answers)) {
      sprintf(
        "%d of your %d answers are right.",
        sum(is_right_answer(answers$verdict)),
        nrow(answers)
      )
    }
  )
  verdicts <- report_verdicts(list2DF(row[
    names(row) %in% names(unjudged_report)
  ]))
  ok <- all(unlist(verdicts), if (is_by_eye) NA)
  html_section(
    "Your report and files",
    section_status(ok, is_scored),
    html_text("p", paste(summary, collapse = " ")),
    findings,
    if (!is.null(answers)) {
      answers_table(answers[answers$verdict == "wrong", ], assignment)
    },
    html_lines(report$lints)
  )
}
