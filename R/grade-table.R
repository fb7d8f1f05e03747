# The table of grades.

# `class` has the `jobs`, and the `rows`: the columns that say whose they are.
new_grades <- function(class, verdicts, reports) {
  rows <- class$rows
  verdicts <- Map(with_download_findings, verdicts, class$jobs)
  for (i in which(rows$id %in% rows$id[duplicated(rows$id, NA)])) {
    text <- "More than one file has this ID."
    verdicts[[i]]$file$notes <- c(text, verdicts[[i]]$file$notes)
  }
  column <- function(part, field, otherwise) {
    vapply(verdicts, \(x) x[[part]][[field]] %||% otherwise, otherwise)
  }
  rows$file <- rows[["file"]] %||% column("file", "name", NA_character_)
  passed <- sapply(homework_functions(), column, "ok", NA, simplify = FALSE)
  grades <- list2DF(c(
    rows,
    passed,
    list(ok = Reduce(`&`, passed), weak = column("play_cl", "weak", FALSE)),
    if (reports) {
      c(
        Map(
          \(x, field) column("report", field, x),
          unjudged_report,
          names(unjudged_report)
        ),
        list(similar_to = character(length(verdicts)))
      )
    },
    list(
      problems = vapply(verdicts, findings_cell, "", "problems"),
      notes = vapply(verdicts, findings_cell, "", "notes"),
      details = new_details(verdicts)
    )
  ))
  with_similar(structure(grades, class = c("cl_grades", "data.frame")))
}

# What read_submissions() found goes first.
with_download_findings <- function(verdicts, job) {
  for (field in c("problems", "notes")) {
    lines <- unlist(strsplit(c(job[[field]], ""), "\n", fixed = TRUE))
    verdicts$file[[field]] <- c(lines, verdicts$file[[field]])
    verdicts$file$of_download <- c(verdicts$file$of_download, lines)
  }
  verdicts
}

# One student's `problems` or `notes`, with a line for each.
findings_cell <- function(verdicts, field) {
  labelled <- \(part, label) sprintf("%s%s", label, as.character(part[[field]]))
  lines <- Map(labelled, verdicts, part_labels()[names(verdicts)])
  paste(unlist(lines), collapse = "\n")
}

part_labels <- function() {
  c(
    file = "",
    sapply(homework_functions(), paste0, "(): "),
    report = "Report: "
  )
}

# The verdicts are a column, so that they stay with their row whatever is done
# to the table.
new_details <- function(verdicts) {
  structure(unname(verdicts), class = c("cl_details", "list"))
}

#' @export
`[.cl_details` <- function(x, ...) {
  new_details(unclass(x)[...])
}

#' @export
format.cl_details <- function(x, ...) {
  ifelse(vapply(unclass(x), is.list, TRUE), "<details>", NA_character_)
}

#' @export
as.character.cl_details <- function(x, ...) {
  format(x)
}

#' @export
print.cl_details <- function(x, ...) {
  print(format(x), quote = FALSE)
  invisible(x)
}

#' @export
as.data.frame.cl_details <- function(x, ...) {
  list2DF(list(details = x))
}

# Version 0.2.0 kept the verdicts in an attribute, by file, with one `picture`.
upgrade_grades <- function(grades) {
  saved <- attr(grades, "details")
  if (
    !is.null(saved) &&
      is.null(grades[["details"]]) &&
      !is.null(grades[["file"]])
  ) {
    grades$details <- new_details(saved[as.character(grades$file)])
    attr(grades, "details") <- NULL
  }
  grades
}

#' @export
rbind.cl_grades <- function(...) {
  tables <- lapply(list(...), \(x) {
    if (is.data.frame(x)) upgrade_grades(x) else x
  })
  with_similar(do.call(rbind.data.frame, tables))
}
