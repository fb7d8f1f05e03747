# One student's page of feedback.

escape_html <- function(text) {
  text <- gsub("&", "&amp;", as_utf8(text), fixed = TRUE)
  gsub(">", "&gt;", gsub("<", "&lt;", text, fixed = TRUE), fixed = TRUE)
}

# An element for each of `text`, with what is between backticks set as code.
html_text <- function(tag, text, class = NULL) {
  text <- gsub("`([^`]+)`", "<code>\\1</code>", escape_html(text))
  class <- if (is.null(class)) "" else sprintf(" class=\"%s\"", class)
  sprintf("<%s%s>%s</%s>", tag, class, text, tag)
}

html_lines <- function(lines) {
  if (length(lines) > 0) {
    sprintf("<pre>%s</pre>", paste(escape_html(lines), collapse = "\n"))
  }
}

feedback_page <- function(row, details) {
  style <- system.file("feedback.css", package = "chancegames", mustWork = TRUE)
  title <- paste("Homework feedback for", as_utf8(row$id))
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
  c(
    "<!DOCTYPE html>",
    "<html lang=\"en\"><head><meta charset=\"utf-8\">",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
    sprintf("<title>%s</title>", escape_html(title)),
    c("<style>", readLines(style), "</style></head><body>"),
    html_text("h1", title),
    html_text("p", count_verdicts(row)),
    findings("file"),
    unlist(lapply(homework_functions(), section)),
    "</body></html>"
  )
}

count_verdicts <- function(row) {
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

feedback_section <- function(name, ok, weak, findings, details) {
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
  failed <- status == "failed"
  pictures <- details[["pictures"]] %||%
    Filter(length, list(details[["picture"]]))
  c(
    sprintf("<section class=\"%s\">", status),
    sprintf(
      "<h2><code>%s()</code> <span>%s</span></h2>",
      name,
      labels[[status]]
    ),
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
