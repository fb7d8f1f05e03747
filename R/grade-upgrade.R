# Brings grades that an earlier release saved up to date.

# Version 0.2.0 kept the verdicts in an attribute, by file.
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

# Before 0.4.0, a verdict did not say which lines were for the teacher, or that
# a function was absent. A key was a matrix, and 0.2.0 had only one picture.
upgrade_details <- function(details) {
  if (!is.null(work_of(details))) {
    return(details)
  }
  upgraded <- lapply(details, function(verdict) {
    lines <- c(verdict$problems, verdict$notes)
    is_private <- grepl("by eye|`report_limit`|and check again", lines)
    verdict$private <- c(
      if (identical(verdict[["ok"]], NA)) verdict$problems,
      lines[is_private],
      verdict$of_download
    )
    verdict$absent <- isFALSE(verdict[["ok"]]) &&
      all(startsWith(c(verdict$problems, character()), "The file defines no"))
    verdict$pictures <- verdict[["pictures"]] %||%
      verdict["picture"][!is.null(verdict[["picture"]])]
    verdict
  })
  cells <- answer_cells(list(n_players = 1:3))
  cells_of <- \(key) {
    key[cbind(cells$n_players, match(cells$statistic, colnames(key)))]
  }
  if (length(details$report$keys) > 0) {
    upgraded$report$keys <- lapply(details$report$keys, cells_of)
  }
  upgraded
}
