#' Write scores for a gradebook
#'
#' Writes a CSV file that your course site can import.
#'
#' * `"csv"` has all the columns of `scores`.
#' * `"canvas"` has `Student`, `ID`, `SIS User ID`, `SIS Login ID`, `Section`
#'   and the assignment. Canvas finds a student by its own number for them, or
#'   else by their ID.
#' * `"moodle"` has `Full name`, `ID number`, `Email address` and the
#'   assignment. Tell Moodle to match the ID number or the email address. If
#'   some students lack one of those, that column is left out.
#'
#' An empty cell would erase the grade that a student has on the site. So a
#' student who has no score yet gets no row there, and `"csv"` says `NA`. A
#' student whom the site could not find gets no row either. You get a warning
#' that names them all.
#'
#' Text that a spreadsheet would run as a formula gets an apostrophe in front.
#' Import the file as it is, because a spreadsheet that saves it may drop the
#' zeros at the start of an ID.
#'
#' @inheritParams play_cl
#' @inheritParams write_feedback
#' @param scores `data.frame`. The result of [score_homework()].
#' @param path `character(1)`. The file to write. One that exists is replaced
#'   only if this package wrote it, and it has not been changed since.
#' @param format `character(1)`. `"csv"`, `"canvas"` or `"moodle"`.
#' @param assignment `character(1)`. The name of the assignment on the site.
#'
#' @return `path`, invisibly.
#' @seealso `vignette("teachers")` for the whole workflow.
#' @export
#' @examples
#' grades <- data.frame(id = c("004512337", "104738291"), play_cl = TRUE)
#' scores <- score_homework(grades, c(play_cl = 10))
#' path <- write_gradebook(scores, tempfile(fileext = ".csv"), "canvas")
#' writeLines(readLines(path))
write_gradebook <- function(
  scores,
  path,
  format = c("csv", "canvas", "moodle"),
  ...,
  assignment = "Homework 2",
  overwrite = FALSE
) {
  call <- current_env()
  check_given(scores = missing(scores), path = missing(path))
  check_no_dots()
  check_scores(scores, call)
  target <- check_file_path(path, call)
  format <- check_choice(format, c("csv", "canvas", "moodle"), "format", call)
  if (!rlang::is_string(assignment) || !grepl("\\S", as_utf8(assignment))) {
    abort_argument(assignment, "assignment", "the name of one assignment", call)
  }
  check_replaceable(target, overwrite, call)
  table <- if (format == "csv") {
    as.data.frame(scores)
  } else {
    site_gradebook(scores, format, assignment, call)
  }
  write_own(csv_lines(table, na = "NA"), target, call)
  warn_students(
    "unscored",
    student_labels(scores)[is.na(scores$score)],
    "These students have no score yet: %s.",
    "Mark them with `review_homework()`, and score them again."
  )
  invisible(path)
}

check_scores <- function(scores, call) {
  if (
    !is.data.frame(scores) ||
      is.null(scores[["id"]]) ||
      !is.numeric(scores[["score"]])
  ) {
    abort_argument(scores, "scores", "the result of score_homework()", call)
  }
}

site_gradebook <- function(scores, site, assignment, call) {
  text <- \(name) texts_of(scores[[name]] %||% character(nrow(scores)))
  # A student's number from another site would belong to a different student on
  # Canvas.
  is_own <- text("site") == "canvas" & grepl("^[0-9]+$", text("site_id"))
  table <- switch(
    site,
    canvas = list(
      Student = text("name"),
      ID = replace(text("site_id"), !is_own, ""),
      `SIS User ID` = text("id"),
      `SIS Login ID` = character(nrow(scores)),
      Section = character(nrow(scores))
    ),
    moodle = list(
      `Full name` = text("name"),
      `ID number` = text("id"),
      `Email address` = text("email")
    )
  )
  keys <- table[2:3]
  twice <- unlist(lapply(keys, \(x) {
    x[duplicated(id_key(x), incomparables = "")]
  }))
  if (length(twice) > 0) {
    problem <- "{.arg scores} has more than one row for {describe(twice[[1]])}."
    abort("argument", c(problem, i = "Keep one row for each student."), call)
  }
  is_scored <- !is.na(scores$score)
  is_known <- nzchar(keys[[1]]) | nzchar(keys[[2]])
  # Moodle matches by one column, and stops at a row in which that is empty.
  if (site == "moodle") {
    is_known <- nzchar(keys[[which.max(vapply(
      keys,
      \(x) sum(nzchar(x[is_scored])),
      1
    ))]])
    has_gap <- vapply(keys, \(x) !all(nzchar(x[is_known & is_scored])), TRUE)
    table[names(which(has_gap))] <- NULL
  }
  warn_students(
    "left_out",
    student_labels(scores)[is_scored & !is_known],
    "These students have no ID, so they are not in the file: %s.",
    "Give `read_submissions()` a roster, or fill in `scores$id`."
  )
  table <- list2DF(c(table, stats::setNames(list(scores$score), assignment)))
  table <- table[is_scored & is_known, ]
  total <- unique(scores[["out_of"]])
  if (site == "canvas" && is.numeric(total) && length(total) == 1) {
    table <- rbind(list("Points Possible", "", "", "", "", total), table)
  }
  table
}

warn_students <- function(cause, labels, text, hint) {
  if (length(labels) > 0) {
    warn(cause, sprintf(text, format_some(encodeString(labels), 50)), hint)
  }
}
