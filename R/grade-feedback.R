#' Write a class's marks and feedback pages
#'
#' Writes `grades.csv`, and a web page for each student that says what passed,
#' what is wrong and how to find it. A page is one file, pictures included, and
#' says nothing about any other student.
#'
#' You may first drop rows from `grades`, merge or bind it with other tables,
#' change its verdicts, `problems` or `notes`, or add columns such as a mark.
#' The pages show your changes. A line of text that begins with `play_cl(): `,
#' or with the name of another of the functions, goes under that function. Keep
#' the column `details`, which has the pictures and the moves. `grades.csv` has
#' every other column. Files of the same names in `dir` are replaced.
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
#' \dontshow{processx::supervisor_kill()}
write_feedback <- function(grades, dir) {
  call <- current_env()
  check_given(grades = missing(grades), dir = missing(dir))
  columns <- c("id", "file", homework_functions(), "problems")
  if (!is.data.frame(grades) || !all(columns %in% names(grades))) {
    wanted <- "the result of grade_homework(), with all its columns"
    abort_argument(grades, "grades", wanted, call)
  }
  need_package("jsonlite", "Writing feedback", call)
  make_folder(dir, "dir", call)
  grades <- upgrade_grades(grades)
  is_details <- vapply(grades, inherits, TRUE, "cl_details")
  details <- if (any(is_details)) grades[[which(is_details)[[1]]]]
  details <- lapply(seq_len(nrow(grades)), \(i) Find(is.list, details[i]))
  inform_lost_details(grades$id[lengths(details) == 0])
  grades <- as.data.frame(grades)[!is_details]
  page <- \(i) feedback_page(lapply(grades, function(x) x[[i]]), details[[i]])
  texts <- c(list(grades_csv(grades)), lapply(seq_len(nrow(grades)), page))
  paths <- file.path(dir, c("grades.csv", page_names(grades$id)))
  for (i in seq_along(paths)) {
    text <- paste0(texts[[i]], "\n", collapse = "")
    replace_file(paths[[i]], charToRaw(enc2utf8(text)), call)
  }
  invisible(paths)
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
