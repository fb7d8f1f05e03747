# Prints the table of grades.

#' @export
print.cl_grades <- function(x, ...) {
  table <- x
  class(table) <- "data.frame"
  if (!all(c("id", "file", "ok", "problems", "notes") %in% names(x))) {
    print(table, ...)
    return(invisible(x))
  }
  verdicts <- row_verdicts(table)
  cat_lines(strwrap(count_grades(verdicts), report_width()))
  hidden <- c(
    setdiff(identity_columns, "id"),
    c("file", "problems", "notes", "details"),
    if (has_reports(x)) long_columns
  )
  shown <- table[setdiff(names(x), hidden)]
  if (is.numeric(shown[["answers"]])) {
    shown$answers <- round(shown$answers, 2)
  }
  if (nrow(x) > 0) {
    print(utils::head(shown, 20), row.names = FALSE)
  }
  first <- sub("\n.*", "", utils::head(x$problems, 20))
  labels <- paste0(encodeString(student_labels(table)), ": ")
  for (i in which(nzchar(first))) {
    cat_lines(
      "",
      strwrap(first[[i]], report_width(), initial = labels[[i]], prefix = "  ")
    )
  }
  cat_lines(
    "",
    if (nrow(x) > 20) {
      paste("... and", count_of(nrow(x) - 20, "more student"))
    },
    if (anyNA(verdicts)) "NA means \"needs your eyes\". It is not a failure.",
    "The columns `problems` and `notes` have the details."
  )
  invisible(x)
}

long_columns <- c(
  c("ok", "weak", "missing", "misnamed"),
  c("collaborators", "similar_to")
)

# Whether the marker found each part right.
row_verdicts <- function(grades) {
  verdicts <- lapply(grades[roles_of(grades)], as.logical)
  if (has_reports(grades)) {
    verdicts <- c(verdicts, report_verdicts(grades))
    verdicts <- lapply(verdicts, replace, which(grades$missing != ""), FALSE)
  }
  list2DF(verdicts, nrow(grades))
}

report_verdicts <- function(grades) {
  verdicts <- list(
    files = grades$missing == "" & grades$misnamed == "",
    knits = grades$knits,
    answers = grades[["answers"]] == 1,
    style = grades[["style"]] == 0,
    flowcharts = grades[["flowcharts"]] > 0
  )
  verdicts[lengths(verdicts) == nrow(grades)]
}

count_grades <- function(verdicts) {
  ok <- Reduce(`&`, verdicts)
  n_failed <- sum(ok %in% FALSE)
  n_unjudged <- sum(rowSums(is.na(verdicts)) > 0)
  verb <- function(n, one, many) {
    paste(format_count(n), if (n == 1) one else many)
  }
  toString(c(
    sprintf(
      "Homework: %s of %s passed",
      format_count(sum(ok %in% TRUE)),
      count_of(length(ok), "student")
    ),
    if (n_failed > 0) paste(verb(n_failed, "has", "have"), "something to fix"),
    if (n_unjudged > 0) paste(verb(n_unjudged, "needs", "need"), "your eyes")
  ))
}
