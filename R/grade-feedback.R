#' Write a class's marks and feedback pages
#'
#' Writes `grades.csv`, and a web page for each student that says what passed,
#' what is wrong and how to find it. A page is one file, pictures included, and
#' says nothing about any other student.
#'
#' You may first drop rows from `grades`, change its verdicts, `problems` or
#' `notes`, or add columns such as a mark. The pages show your changes to the
#' verdicts and text, and `grades.csv` has every column. Files of the same names
#' in `dir` are replaced.
#'
#' In `grades.csv`, text that a spreadsheet would run as a formula gets an
#' apostrophe in front. IDs are written in quotes, with any zeros at their
#' start. To keep the zeros, import that column as text, as in the example.
#'
#' @param grades `data.frame`. The result of [grade_homework()].
#' @param dir `character(1)`. The folder to write to. It is made if need be.
#'
#' @return The paths of the files, invisibly: `grades.csv`, and then a page for
#'   each row. A page is named after its ID, with a number added if two rows
#'   have the same one.
#' @export
#' @examplesIf rlang::is_installed(c("callr", "jsonlite"))
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(dir(class, full.names = TRUE)[[1]], seed = 1)
#' paths <- write_feedback(grades, tempfile())
#' basename(paths)
#' read.csv(paths[[1]], colClasses = c(id = "character"))$id
write_feedback <- function(grades, dir) {
  call <- current_env()
  check_given(grades = missing(grades), dir = missing(dir))
  columns <- c("id", "file", homework_functions(), "problems")
  if (!is.data.frame(grades) || !all(columns %in% names(grades))) {
    wanted <- "the result of grade_homework(), with all its columns"
    abort_argument(grades, "grades", wanted, call)
  }
  if (!rlang::is_string(dir) || !nzchar(dir)) {
    abort_argument(dir, "dir", "the path of a folder", call)
  }
  need_package("jsonlite", "Writing feedback", call)
  dir.create(dir, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(dir)) {
    abort("file", "{.file {dir}} is not a folder, and cannot be made.", call)
  }
  page <- function(i) {
    details <- attr(grades, "details")[[as.character(grades$file[[i]])]]
    feedback_page(lapply(grades, function(x) x[[i]]), details)
  }
  texts <- c(list(grades_csv(grades)), lapply(seq_len(nrow(grades)), page))
  paths <- file.path(dir, c("grades.csv", page_names(grades$id)))
  for (i in seq_along(paths)) {
    text <- paste0(texts[[i]], "\n", collapse = "")
    replace_file(paths[[i]], charToRaw(enc2utf8(text)), call)
  }
  invisible(paths)
}

# Any value as valid UTF-8 text.
as_utf8 <- function(x) {
  iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte")
}

# Names that are safe, and differ even where capital letters make no difference.
page_names <- function(ids) {
  stems <- substr(gsub("[^A-Za-z0-9_-]", "_", as_utf8(ids), perl = TRUE), 1, 80)
  stems[is.na(stems) | !nzchar(stems)] <- "student"
  numbers <- substring(make.unique(tolower(stems), "-"), nchar(stems) + 1)
  sprintf("%s%s.html", stems, numbers)
}

grades_csv <- function(grades) {
  cells <- function(x) {
    if (is.numeric(x) || is.logical(x)) {
      return(paste(x))
    }
    text <- sub("^(\\s*[=+@-]|[\t\r])", "'\\1", as_utf8(x))
    ifelse(is.na(text), "NA", sprintf("\"%s\"", gsub("\"", "\"\"", text)))
  }
  rows <- do.call(paste, c(unname(lapply(grades, cells)), sep = ","))
  c(paste(cells(names(grades)), collapse = ","), rows)
}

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

feedback_page <- function(row, details) {
  style <- system.file("feedback.css", package = "chancegames", mustWork = TRUE)
  title <- paste("Homework feedback for", as_utf8(row$id))
  problems <- lines_by_part(row$problems)
  notes <- lines_by_part(row[["notes"]])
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
  n_passed <- sum(unlist(row[homework_functions()]) %in% TRUE)
  file <- basename(as.character(row$file))
  c(
    "<!DOCTYPE html>",
    "<html lang=\"en\"><head><meta charset=\"utf-8\">",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
    sprintf("<title>%s</title>", escape_html(title)),
    c("<style>", readLines(style), "</style></head><body>"),
    html_text("h1", title),
    html_text(
      "p",
      sprintf("%d of the 3 functions in `%s` passed.", n_passed, as_utf8(file))
    ),
    findings("file"),
    unlist(lapply(homework_functions(), section)),
    "</body></html>"
  )
}

# Splits a cell of `problems` or `notes` by the labels that start its lines.
lines_by_part <- function(text) {
  lines <- as.character(unlist(strsplit(as_utf8(text[!is.na(text)]), "\n")))
  labels <- part_labels()
  part <- pmax(
    match(sub("(\\(\\): ).*", "\\1", lines), labels),
    1,
    na.rm = TRUE
  )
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
    unjudged = "Could not be judged"
  )
  c(
    sprintf("<section class=\"%s\">", status),
    sprintf(
      "<h2><code>%s()</code> <span>%s</span></h2>",
      name,
      labels[[status]]
    ),
    html_text("p", details$summary),
    findings,
    if (status != "passed" && !is.null(details$moves)) {
      sprintf(
        "<pre>%s</pre>",
        paste(escape_html(details$moves), collapse = "\n")
      )
    },
    if (!is.null(details$picture)) {
      sprintf(
        "<img alt=\"The picture that your function drew\" src=\"%s%s\">",
        "data:image/png;base64,",
        gsub("\n", "", jsonlite::base64_enc(details$picture), fixed = TRUE)
      )
    },
    "</section>"
  )
}
