#' Write a class's marks and feedback pages
#'
#' Writes `grades.csv`, and a web page for each student that says what passed,
#' what is wrong and how to find it. A page is one file, pictures included, and
#' says nothing about any other student.
#'
#' If `grades` has a row for each student, or has marked reports, you also get:
#'
#' | File | For |
#' |---|---|
#' | `review.html` | You. It has all that needs your eyes, on one page. |
#' | `reports/` | The students' knitted pages that the review shows. |
#' | `review.csv` | Your marks, to give to [score_homework()] as `manual`. |
#' | `feedback.zip` | Canvas or Moodle, if the work came from there. |
#'
#' A `review.csv` that you have typed marks into is never replaced. Upload the
#' zip with Canvas's *Re-Upload Submissions*, or Moodle's *Upload multiple
#' feedback files in a zip*. Gradescope takes no such file. Canvas names feedback
#' after one of the student's uploads, so a student who uploaded neither a web
#' page nor a zip file gets the words of their page as comments in an R file.
#'
#' You may first drop rows from `grades`, merge or bind it with other tables,
#' change its verdicts, `problems` or `notes`, or add columns such as a mark.
#' The pages show your changes. A line of text that begins with `play_cl(): `,
#' or with the name of another of the functions, goes under that function. Keep
#' the column `details`, which has the pictures and the moves. `grades.csv` has
#' every other column.
#'
#' You can write to the same `dir` again. But if a file there holds anything
#' that this package did not write, such as a column that you added, you get an
#' error and nothing is written. A hidden file in `dir` records what was.
#'
#' In `grades.csv`, text that a spreadsheet would run as a formula gets an
#' apostrophe in front. IDs are written in quotes, with any zeros at their
#' start. To keep the zeros, import that column as text, as in the example.
#'
#' @inheritParams play_cl
#' @param grades `data.frame`. The result of [grade_homework()].
#' @param dir `character(1)`. The folder to write to. It is made if need be.
#' @param overwrite `logical(1)`. Whether to replace a file that this package
#'   did not write, or that has been changed since.
#'
#' @return The paths of the files, invisibly: `grades.csv`, and then a page for
#'   each row. A page is named after its ID, with a number added if two rows
#'   have the same one. The paths of any review and zip come last.
#' @export
#' @examplesIf rlang::is_installed(c("callr", "jsonlite")) && can_confine()
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(dir(class, full.names = TRUE)[[1]], seed = 1)
#' paths <- write_feedback(grades, tempfile())
#' basename(paths)
#' read.csv(paths[[1]], colClasses = c(id = "character"))$id
write_feedback <- function(grades, dir, ..., overwrite = FALSE) {
  call <- current_env()
  check_given(grades = missing(grades), dir = missing(dir))
  check_no_dots()
  columns <- c("id", "file", homework_functions(), "problems")
  if (!is.data.frame(grades) || !all(columns %in% names(grades))) {
    wanted <- "the result of grade_homework(), with all its columns"
    abort_argument(grades, "grades", wanted, call)
  }
  need_package("jsonlite", "Writing feedback", call)
  check_folder_path(dir, "dir", call)
  grades <- upgrade_grades(grades)
  is_details <- vapply(grades, inherits, TRUE, "cl_details")
  details <- if (any(is_details)) grades[[which(is_details)[[1]]]]
  details <- lapply(seq_len(nrow(grades)), \(i) Find(is.list, details[i]))
  inform_lost_details(student_labels(grades)[lengths(details) == 0])
  grades <- as.data.frame(grades)[!is_details]
  rows <- lapply(seq_len(nrow(grades)), \(i) lapply(grades, `[[`, i))
  labels <- student_labels(grades)
  pages <- page_names(labels)
  paths <- file.path(dir, c("grades.csv", pages))
  returned <- last_part(grades[["return_as"]])
  sent <- which(!is.na(returned) & !duplicated(returned))
  zip <- if (is_for_class(grades) && length(sent) > 0) {
    need_package("zip", "Sending feedback to a course site", call)
    file.path(dir, "feedback.zip")
  }
  review <- if (is_for_class(grades)) review_paths(details, pages, dir)
  check_replaceable(c(paths, review, zip), overwrite, call)
  make_folder(dir, "dir", call)
  write_own(csv_lines(grades, na = "NA"), paths[[1]], call)
  for (i in seq_along(rows)) {
    page <- feedback_page(rows[[i]], details[[i]], labels[[i]])
    write_own(page, paths[[i + 1]], call)
  }
  if (is_for_class(grades)) {
    review <- write_review(grades, rows, details, pages, dir, call)
  }
  if (!is.null(zip)) {
    write_own(zip_for_site(paths[sent + 1], returned[sent], call), zip, call)
  }
  invisible(c(paths, review, zip))
}

inform_lost_details <- function(ids) {
  if (length(ids) > 0) {
    text <- "The pages of %s have no pictures or moves, because `grades` has no
      `details` for them."
    inform(
      "no_details",
      sentence(text, format_some(describe_values(as_utf8(ids))))
    )
  }
}

# Names that are safe, and differ even where capital letters make no difference.
page_names <- function(ids) {
  stems <- substr(gsub("[^A-Za-z0-9_-]", "_", as_utf8(ids), perl = TRUE), 1, 80)
  stems[is.na(stems) | !nzchar(stems)] <- "student"
  unique <- make.unique(c("review", tolower(stems)), "-")[-1]
  numbers <- substring(unique, nchar(stems) + 1)
  sprintf("%s%s.html", stems, numbers)
}
