# Prints the table of grades.

#' @export
print.cl_grades <- function(x, ...) {
  table <- x
  class(table) <- "data.frame"
  roles <- homework_functions()
  if (!all(c("id", "file", roles, "ok", "problems", "notes") %in% names(x))) {
    print(table, ...)
    return(invisible(x))
  }
  unit <- if (is_for_class(x)) "student" else "file"
  verdicts <- row_verdicts(table)
  cat_lines(strwrap(count_grades(verdicts, unit), report_width()))
  hidden <- c(
    "file",
    "problems",
    "notes",
    "details",
    if (is_for_class(x)) long_columns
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
      paste("... and", count_of(nrow(x) - 20, paste("more", unit)))
    },
    if (anyNA(verdicts)) "NA means \"needs your eyes\". It is not a failure.",
    "The columns `problems` and `notes` have the details."
  )
  invisible(x)
}

long_columns <- c(
  c("name", "email", "site", "site_id", "late", "group", "return_as"),
  c("ok", "weak", "missing", "misnamed", "collaborators", "similar_to")
)

# Whether each part has all its points.
row_verdicts <- function(grades) {
  verdicts <- list2DF(lapply(grades[homework_functions()], as.logical))
  if (has_reports(grades)) {
    shares <- part_shares(grades)
    verdicts <- list2DF(lapply(shares, function(share) share == 1))
    verdicts[shares$cap %in% 0, ] <- FALSE
  }
  verdicts
}

count_grades <- function(verdicts, unit) {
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
      count_of(length(ok), unit)
    ),
    if (n_failed > 0) paste(verb(n_failed, "has", "have"), "something to fix"),
    if (n_unjudged > 0) paste(verb(n_unjudged, "needs", "need"), "your eyes")
  ))
}
