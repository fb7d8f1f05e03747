# Reads the marks that a teacher gives by hand.

# Columns that hold no marks.
manual_labels <- c(
  "id",
  "siteid",
  "name",
  "needs",
  "notes",
  "comment",
  "comments"
)

# A column of points for each of `most`, with a row for each of `grades`. It is
# NA where the teacher has said nothing.
manual_points <- function(marks, grades, most, call) {
  given <- list2DF(lapply(most, function(x) rep(NA_real_, nrow(grades))))
  if (is.null(marks)) {
    return(given)
  }
  parts <- names(most)[plain_names(names(most)) %in% names(marks)]
  check_manual_columns(marks, plain_names(parts), call)
  marks <- marks[rowSums(marks[plain_names(parts)] != "") > 0, , drop = FALSE]
  rows <- vapply(seq_len(nrow(marks)), FUN.VALUE = 1L, function(i) {
    find_student(marks[i, , drop = FALSE], grades, call)
  })
  labels <- student_labels(grades)[rows]
  if (anyDuplicated(rows)) {
    problem <- "{.arg manual} has two rows for
                {describe(labels[duplicated(rows)][[1]])}."
    abort("argument", problem, call)
  }
  for (part in parts) {
    cells <- marks[[plain_names(part)]]
    given[[part]][rows] <- read_points(cells, part, most[[part]], labels, call)
  }
  given
}

check_manual_columns <- function(marks, parts, call) {
  names <- names(marks)
  twice <- intersect(names[duplicated(names)], c(parts, "id"))
  if (length(twice) > 0) {
    abort("argument", "{.arg manual} has two columns {twice[[1]]}.", call)
  }
  unused <- names[
    !names %in% c(parts, manual_labels) & colSums(marks != "") > 0
  ]
  if (length(unused) > 0) {
    text <- "These columns of `manual` are not among `points`, and were not
      used: %s."
    inform("ignored", sentence(text, format_some(unused)))
  }
}

# The first of the ID, the site's number and the name that is given must fit.
# The others choose among students who share it.
find_student <- function(mark, grades, call) {
  keys <- c(
    id = mark[["id"]],
    site_id = mark[["siteid"]],
    name = mark[["name"]]
  )
  keys <- keys[nzchar(keys)]
  rows <- if (length(keys) > 0) seq_len(nrow(grades))
  for (field in names(keys)) {
    known <- vapply(grades[[field]][rows], as_text, "")
    rows <- rows[id_key(known) == id_key(keys[[field]])]
    if (length(rows) <= 1) {
      break
    }
  }
  if (length(rows) != 1) {
    problem <- "{.arg manual} has marks for {describe(c(keys, '')[[1]])}, and
                {.arg grades} has {length(rows)} such student{?s}."
    abort("argument", problem, call)
  }
  rows
}

read_points <- function(cells, part, most, labels, call) {
  points <- suppressWarnings(as.double(sub(",", ".", cells, fixed = TRUE)))
  points[tolower(cells) == "true"] <- most
  points[tolower(cells) == "false"] <- 0
  bad <- which(cells != "" & !(points >= 0 & points <= most) %in% TRUE)
  if (length(bad) > 0) {
    problem <- "{.arg manual} gives {describe(labels[[bad[[1]]]])} the mark
                {describe(cells[[bad[[1]]]])} for {.field {part}}."
    hint <- "Give a number from 0 to {most}, or leave the cell empty."
    abort("argument", c(problem, i = hint), call)
  }
  points
}
