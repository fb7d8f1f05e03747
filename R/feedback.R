#' Write a class's marks and feedback pages
#'
#' Writes a web page for each student, which says what passed, what is wrong and
#' how to find it. With `scores`, it opens with their score, the points for each
#' part, the reasons and your comment. A page is one file, pictures included. It
#' says nothing about any other student, and has no line that is meant for you.
#'
#' | File | For |
#' |---|---|
#' | `<ID>.html` | That student. |
#' | `feedback.zip` | Canvas or Moodle, if the work came from there. |
#' | `grades.csv` | You. It has every column of `grades` but `details`. |
#' | `review.csv` | Your marks: see [review_homework()]. |
#'
#' Upload the zip with Canvas's *Re-Upload Submissions*, or Moodle's *Upload
#' multiple feedback files in a zip*. Canvas names feedback after one of the
#' student's uploads, so a student who uploaded neither a web page nor a zip
#' file gets the words of their page as comments in an R file. A team that
#' handed in together gets the page of its first member, without their name or
#' score.
#'
#' You can write to the same `dir` again. `review.csv` is then added to, and
#' never loses a mark. If another file there holds anything that this package
#' did not write, such as a column that you added, you get an error and nothing
#' is written. A hidden file in `dir` records what this package has written
#' there.
#'
#' You may first drop rows from `grades`, merge or bind it with other tables,
#' or change its verdicts, `problems` or `notes`. The pages show your changes,
#' and **any column that you add is shown to that student**. A line of text that
#' begins with `play_cl(): `, or with the name of another of the functions, goes
#' under that function. Keep the column `details`, which has the pictures.
#'
#' In `grades.csv`, text that a spreadsheet would run as a formula gets an
#' apostrophe in front. IDs are written in quotes, with any zeros at their
#' start. To keep the zeros, import that column as text, as in the example.
#'
#' @inheritParams play_cl
#' @param grades `data.frame`. The result of [grade_homework()].
#' @param dir `character(1)`. The folder to write to. It is made if need be.
#' @param scores `data.frame` or `NULL`. The result of [score_homework()], with
#'   a row for each student in `grades`.
#' @param overwrite `logical(1)`. Whether to replace a file that this package
#'   did not write, or that has been changed since.
#'
#' @return The paths of the files, invisibly: `grades.csv`, a page for each row,
#'   `review.csv`, and any zip. A page is named after its ID, with a number
#'   added if two rows have the same one.
#' @export
#' @examplesIf rlang::is_installed(c("callr", "htmltools")) && can_confine()
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(dir(class, full.names = TRUE)[[1]], seed = 1)
#' paths <- write_feedback(grades, tempfile())
#' basename(paths)
#' read.csv(paths[[1]], colClasses = c(id = "character"))$id
write_feedback <- function(grades, dir, ..., scores = NULL, overwrite = FALSE) {
  call <- current_env()
  check_given(grades = missing(grades), dir = missing(dir))
  check_no_dots()
  check_whole_grades(grades, call)
  check_folder_path(dir, "dir", call)
  need_package(c("htmltools", "jsonlite"), "Writing feedback", call)
  sheet <- new_score_sheet(grades, NULL, call)
  scores <- scores_by_student(scores, sheet, call)
  labels <- student_labels(grades)
  inform_lost_details(labels[lengths(sheet$details) == 0])
  table <- as.data.frame(grades)[!vapply(grades, inherits, TRUE, "cl_details")]
  page <- function(
    i,
    score = scores[[i]],
    label = labels[[i]],
    columns = TRUE
  ) {
    row <- lapply(table[columns], `[[`, i)
    feedback_page(row, sheet$details[[i]], score, label, sheet$assignment)
  }

  paths <- file.path(dir, c("grades.csv", page_names(labels)))
  returned <- last_part(grades[["return_as"]])
  sent <- which(!is.na(returned) & !duplicated(returned))
  zip <- if (length(sent) > 0) file.path(dir, "feedback.zip")
  need_package(
    c("xml2", "zip")[length(sent) > 0],
    "Sending feedback back",
    call
  )
  check_replaceable(c(paths, zip), overwrite, call)
  marks <- file.path(dir, "review.csv")
  review <- with_totals(open_review(marks, sheet, call), sheet, call)

  make_folder(dir, "dir", call)
  write_review(review, marks, call)
  write_own(csv_lines(table, na = "NA"), paths[[1]], call)
  lapply(seq_along(labels), \(i) write_own(page(i), paths[[i + 1]], call))
  if (!is.null(zip)) {
    is_team <- returned[sent] %in% returned[duplicated(returned)]
    team_page <- \(i) {
      page(i, NULL, "your team", names(table) %in% marker_columns())
    }
    texts <- lapply(paths[sent + 1], readLines, encoding = "UTF-8")
    texts[is_team] <- lapply(sent[is_team], team_page)
    write_own(zip_for_site(texts, returned[sent], call), zip, call)
  }
  invisible(c(paths, marks, zip))
}

check_whole_grades <- function(grades, call) {
  is_whole <- is.data.frame(grades) &&
    all(c("id", "file", "problems") %in% names(grades)) &&
    length(roles_of(grades)) > 0
  if (!is_whole) {
    wanted <- "the result of grade_homework(), with all its columns"
    abort_argument(grades, "grades", wanted, call)
  }
  check_grades(grades, call)
}

# Each student's row of `scores`, as a list.
scores_by_student <- function(scores, sheet, call) {
  if (is.null(scores)) {
    return(vector("list", nrow(sheet$grades)))
  }
  check_scores(scores, call)
  who <- scores[intersect(c("id", "site_id", "name"), names(scores))]
  who <- stats::setNames(
    list2DF(lapply(who, texts_of)),
    plain_names(names(who))
  )
  rows <- find_students(who, sheet, FALSE, call)
  counts <- tabulate(rows, nrow(sheet$grades))
  odd <- which(counts != 1)[1]
  if (!is.na(odd)) {
    problem <- "{.arg scores} has {counts[[odd]]} row{?s} for
                {describe(student_labels(sheet$grades)[[odd]])}."
    abort("argument", c(problem, i = "Score the same {.arg grades}."), call)
  }
  lapply(match(seq_along(counts), rows), \(i) lapply(scores, `[[`, i))
}

inform_lost_details <- function(ids) {
  if (length(ids) > 0) {
    text <- "The grades of %s lack their `details`, so the pages have no
      pictures."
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
  numbers <- substring(make.unique(tolower(stems), "-"), nchar(stems) + 1)
  sprintf("%s%s.html", stems, numbers)
}
