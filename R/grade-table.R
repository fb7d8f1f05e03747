# The table of grades.

new_grades <- function(files, verdicts) {
  ids <- vapply(files, student_id, "", USE.NAMES = FALSE)
  for (i in which(ids %in% ids[duplicated(ids)])) {
    text <- "More than one file has this ID."
    verdicts[[i]]$file$notes <- c(text, verdicts[[i]]$file$notes)
  }
  passed <- sapply(homework_functions(), simplify = FALSE, function(name) {
    vapply(verdicts, function(verdict) verdict[[name]]$ok, TRUE)
  })
  grades <- list2DF(c(
    list(id = ids, file = files),
    passed,
    list(
      ok = Reduce(`&`, passed),
      weak = vapply(verdicts, \(verdict) isTRUE(verdict$play_cl$weak), TRUE),
      problems = vapply(verdicts, findings_cell, "", "problems"),
      notes = vapply(verdicts, findings_cell, "", "notes"),
      details = new_details(verdicts)
    )
  ))
  structure(grades, class = c("cl_grades", "data.frame"))
}

# One student's `problems` or `notes`, with a line for each.
findings_cell <- function(verdicts, field) {
  labelled <- \(part, label) sprintf("%s%s", label, as.character(part[[field]]))
  lines <- Map(labelled, verdicts, part_labels()[names(verdicts)])
  paste(unlist(lines), collapse = "\n")
}

part_labels <- function() {
  c(file = "", sapply(homework_functions(), paste0, "(): "))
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
  do.call(rbind.data.frame, tables)
}

#' @export
print.cl_grades <- function(x, ...) {
  table <- x
  class(table) <- "data.frame"
  roles <- homework_functions()
  if (!all(c("id", "file", roles, "ok", "problems", "notes") %in% names(x))) {
    print(table, ...)
    return(invisible(x))
  }
  cat_lines(strwrap(count_grades(table[roles]), report_width()))
  shown <- table[setdiff(names(x), c("file", "problems", "notes", "details"))]
  if (nrow(x) > 0) {
    print(utils::head(shown, 20), row.names = FALSE)
  }
  first <- sub("\n.*", "", utils::head(x$problems, 20))
  for (i in which(nzchar(first))) {
    label <- paste0(encodeString(x$id[[i]]), ": ")
    cat_lines(
      "",
      strwrap(first[[i]], report_width(), initial = label, prefix = "  ")
    )
  }
  cat_lines(
    "",
    if (nrow(x) > 20) paste("... and", count_of(nrow(x) - 20, "more file")),
    if (anyNA(table[roles])) {
      "NA means \"needs your eyes\". It is not a failure."
    },
    "The columns `problems` and `notes` have the details."
  )
  invisible(x)
}

count_grades <- function(verdicts) {
  ok <- Reduce(`&`, lapply(verdicts, as.logical))
  n_failed <- sum(ok %in% FALSE)
  n_unjudged <- sum(rowSums(is.na(verdicts)) > 0)
  verb <- function(n, one, many) {
    paste(format_count(n), if (n == 1) one else many)
  }
  toString(c(
    sprintf(
      "Homework: %s of %s passed",
      format_count(sum(ok %in% TRUE)),
      count_of(length(ok), "file")
    ),
    if (n_failed > 0) paste(verb(n_failed, "has", "have"), "something to fix"),
    if (n_unjudged > 0) paste(verb(n_unjudged, "needs", "need"), "your eyes")
  ))
}
