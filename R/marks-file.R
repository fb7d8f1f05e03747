# Keeps review.csv, which is the only place where a teacher's marks are stored.
# It has a row for each student, and for each earlier set of files that they
# were given marks for. Nothing that a teacher has put in it is ever taken out.

# The file's table, with a row for each student of the score sheet. It is a
# table of text, as from as_text_table(). `at` has each student's row in it.
open_review <- function(path, sheet, call) {
  parts <- names(sheet$points)
  headings <- c(
    c("id", "site_id", "name", "section", "needs"),
    rbind(parts, out_of_column(parts)),
    c("cap", "score", "score_out_of", "group", "comment", "given", "files")
  )
  table <- if (isTRUE(file.size(path) > 0)) {
    as_text_table(path, "path", c("id", "siteid"), call)
  } else {
    data.frame()
  }
  above <- attr(table, "above")
  added <- headings[!plain_names(headings) %in% names(table)]
  headings <- c(attr(table, "headings"), added)
  cells <- cbind(as.matrix(table), matrix("", nrow(table), length(added)))
  colnames(cells) <- c(names(table), plain_names(added))
  row <- find_students(as.data.frame(cells), sheet, FALSE, call)
  has_marks <- rowSums(
    cells[, is_teachers_column(colnames(cells)), drop = FALSE] != ""
  ) >
    0
  is_current <- is_for_files(cells[, "files"], sheet$versions[row])
  cells[
    which(!is_current & has_marks),
    "needs"
  ] <- "nothing: these marks are for earlier files"
  # A row for other files can be used again if it has no marks.
  usable <- c(which(is_current), which(!is_current & !has_marks))
  at <- usable[match(seq_along(sheet$versions), row[usable])]
  n_new <- sum(is.na(at))
  at[is.na(at)] <- nrow(cells) + seq_len(n_new)
  cells <- rbind(cells, matrix("", n_new, ncol(cells)))
  review <- list(cells = cells, at = at, headings = headings, above = above)
  with_marker_cells(review, sheet)
}

# Whether each column is for the teacher to fill in, and not for the marker.
is_teachers_column <- function(names) {
  !names %in% c("id", "siteid", "name", "section", "needs", "files") &
    !endsWith(names, "outof")
}

# Fills in who each student is, and what each part that has no mark is out of.
with_marker_cells <- function(review, sheet) {
  cells <- review$cells
  at <- review$at
  who <- c(
    sheet$grades[intersect(identity_columns, names(sheet$grades))],
    list(files = sheet$versions)
  )
  for (name in intersect(
    c("id", "site_id", "name", "section", "files"),
    names(who)
  )) {
    text <- texts_of(who[[name]])
    # A spreadsheet may have taken the zeros off an ID.
    is_new <- text != "" &
      (name %in% c("id", "files") | cells[at, plain_names(name)] == "")
    cells[at[is_new], plain_names(name)] <- text[is_new]
  }
  most <- c(sheet$points, score = sum(sheet$points))
  for (part in names(most)) {
    marked <- plain_names(c(part, if (part == "score") "cap"))
    is_blank <- rowSums(cells[at, marked, drop = FALSE] != "") == 0
    cells[at[is_blank], plain_names(out_of_column(part))] <- as_text(most[[
      part
    ]])
  }
  replace(review, "cells", list(cells))
}

# The review, with its `marks` and the `totals` that they give.
with_totals <- function(review, sheet, call) {
  review$marks <- read_marks(list(as.data.frame(review$cells)), sheet, call)
  review$totals <- add_up(sheet, review$marks)
  review$cells[review$at, "needs"] <- names_by_row(review$totals$needs)
  review
}

# Sets one `field` for some `students`. A mark is out of the sheet's points.
with_mark <- function(review, sheet, students, field, value) {
  rows <- review$at[students]
  review$cells[rows, plain_names(field)] <- ""
  review <- with_marker_cells(review, sheet)
  review$cells[rows, plain_names(field)] <- value
  review
}

write_review <- function(review, path, call) {
  cells <- stats::setNames(as.data.frame(review$cells), review$headings)
  above <- if (length(review$above) > 0) {
    csv_lines(as.data.frame(review$above))[-1]
  }
  text <- paste0(c(above, csv_lines(cells)), "\n", collapse = "")
  replace_file(path, charToRaw(enc2utf8(text)), call)
}
