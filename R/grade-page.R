# One student's page of feedback.

feedback_page <- function(row, details, label) {
  problems <- findings_by_part(row$problems, details, "problems")
  notes <- findings_by_part(row[["notes"]], details, "notes")
  findings <- function(part) {
    c(
      html_text("p", problems[[part]], "problem"),
      html_text("p", sprintf("Note: %s", notes[[part]]), "note")
    )
  }
  section <- function(name) {
    weak <- name == "play_cl" && isTRUE(row[["weak"]])
    feedback_section(name, row[[name]], weak, findings(name), details[[name]])
  }
  body <- c(
    html_text("p", count_verdicts(row)),
    findings("file"),
    if (!is.na(row$file)) unlist(lapply(homework_functions(), section)),
    if (has_reports(row)) {
      report_section(row, findings("report"), details$report)
    }
  )
  html_page(paste("Homework feedback for", label), body)
}

count_verdicts <- function(row) {
  if (is.na(row$file)) {
    return(NULL)
  }
  ok <- unlist(row[homework_functions()])
  file <- basename(as_utf8(row$file))
  passed <- sprintf(
    "%d of the 3 functions in `%s` passed.",
    sum(ok %in% TRUE),
    file
  )
  text <- "The check could not judge %d, which is not a failure: your teacher
    will look at %s."
  n <- sum(is.na(ok))
  paste(
    c(passed, if (n > 0) sentence(text, n, if (n == 1) "it" else "them")),
    collapse = " "
  )
}

# The findings for each part of the page. If the teacher has edited their
# `cell`, a line goes under the function that it begins with, or else at the
# top.
findings_by_part <- function(cell, details, field) {
  if (!is.null(details) && identical(cell, findings_cell(details, field))) {
    return(lapply(details, `[[`, field))
  }
  lines <- as.character(unlist(strsplit(as_utf8(cell[!is.na(cell)]), "\n")))
  labels <- part_labels()
  part <- vapply(lines, \(line) max(which(startsWith(line, labels))), 1L)
  lines <- substring(lines, nchar(labels[part]) + 1)
  split(lines, factor(names(labels)[part], names(labels)))
}

section_heading <- function(title, ok, weak = FALSE) {
  status <- if (is.na(ok)) {
    "unjudged"
  } else if (isTRUE(ok)) {
    "passed"
  } else {
    "failed"
  }
  labels <- c(
    passed = if (weak) "Weak pass" else "Passed",
    failed = "Needs fixing",
    unjudged = "Needs your teacher's eyes"
  )
  c(
    sprintf("<section class=\"%s\">", status),
    sprintf("<h2>%s <span>%s</span></h2>", html_inline(title), labels[[status]])
  )
}

report_section <- function(row, findings, details) {
  columns <- intersect(c("id", names(unjudged_report)), names(row))
  shares <- part_shares(list2DF(row[columns]))
  ok <- all(shares[c("answers", "style", "flowcharts", "cap")] == 1)
  verdicts <- gather(details$checked, "verdict")
  counted <- sprintf(
    "%d of your %d answers are right.",
    sum(is_right_answer(verdicts)),
    length(verdicts)
  )
  c(
    section_heading("Your report and files", ok),
    html_text(
      "p",
      paste(
        c(
          if (isTRUE(row$knits)) "Your report knits.",
          if (length(verdicts) > 0) counted
        ),
        collapse = " "
      )
    ),
    findings,
    unlist(Map(wrong_answers_table, details$checked, names(details$checked))),
    html_lines(details$lints),
    "</section>"
  )
}

wrong_answers_table <- function(checked, part) {
  wrong <- checked[checked$verdict == "wrong", ]
  if (nrow(wrong) > 0) {
    html_table(
      list(
        backticks(wrong$statistic),
        wrong$n_players,
        format_answer(wrong$given),
        format_answer(wrong$key)
      ),
      c(paste("Wrong in Part", part), "Run", "Yours", "The key's")
    )
  }
}

feedback_section <- function(name, ok, weak, findings, details) {
  failed <- !is.na(ok) && !isTRUE(ok)
  pictures <- details[["pictures"]] %||%
    Filter(length, list(details[["picture"]]))
  c(
    section_heading(backticks(paste0(name, "()")), ok, weak),
    html_text("p", details$summary),
    findings,
    if (failed && !is.null(details$replay)) {
      c(
        "<p>To see it again, run this in a new R session:</p>",
        html_lines(details$replay)
      )
    },
    if (failed) html_lines(details$moves),
    unlist(Map(html_picture, pictures, rlang::names2(pictures))),
    "</section>"
  )
}

html_picture <- function(picture, part) {
  caption <- paste0(
    "What your function drew",
    if (nzchar(part)) " for Part ",
    part
  )
  bytes <- gsub("\n", "", jsonlite::base64_enc(picture), fixed = TRUE)
  sprintf(
    "<figure><img alt=\"%s\" src=\"data:image/png;base64,%s\">%s</figure>",
    caption,
    bytes,
    html_text("figcaption", caption)
  )
}
