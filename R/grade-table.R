# The table of grades.
#
# A row's `details` has a verdict for each part, as from judge_student(). Its
# attribute `work` has the `assignment`, the `records` of the student's files
# with their `version`, the `source` of those, the names of the `core` ones, the
# `texts` of their code, and the records of files that are `unclaimed`.

identity_columns <- c(
  c("id", "name", "email", "section", "site", "site_id"),
  c("late", "group", "return_as")
)

# One student's details. An error in judging this student's work does not affect
# any other student.
finish_student <- function(evidence, job, assignment, plan) {
  judge <- \(evidence) judge_student(evidence, job, assignment, plan)
  verdicts <- attempt(judge(evidence))
  if (is_stopped(verdicts)) {
    verdicts <- judge(verdicts)
  }
  verdicts$file$name <- job$core[[required_files(assignment)[[1]]]]
  is_short <- \(lines) length(lines) > 0 && sum(nchar(lines, "bytes")) < 2^20
  work <- list(
    assignment = assignment,
    records = job$records,
    version = files_version(job$records),
    source = job$source,
    core = job$core[intersect(names(core_endings), names(job$core))],
    texts = Filter(is_short, evidence$texts)
  )
  structure(verdicts, work = work)
}

new_grades <- function(students, details, assignment, reports) {
  who <- lapply(rlang::set_names(identity_columns), function(name) {
    students[[name]] %||% rep(NA_character_, nrow(students))
  })
  files <- attr(students, "unclaimed")
  if (!is.null(files)) {
    records <- file_records(stats::setNames(files$path, files$entry))
    for (i in seq_along(details)) {
      attr(details[[i]], "work")$unclaimed <- cbind(records, files["source"])
    }
  }
  column <- function(part, field, otherwise) {
    vapply(details, \(x) x[[part]][[field]] %||% otherwise, otherwise)
  }
  passed <- sapply(roles_in(assignment), column, "ok", NA, simplify = FALSE)
  unasked <- setdiff(c("answers", "flowcharts"), parts_in(assignment))
  fields <- unjudged_report[!names(unjudged_report) %in% unasked]
  grades <- list2DF(c(
    who,
    list(file = column("file", "name", NA_character_)),
    passed,
    list(ok = Reduce(`&`, passed), weak = column("play_cl", "weak", FALSE)),
    if (reports) {
      Map(\(x, field) column("report", field, x), fields, names(fields))
    },
    if (reports) list(similar_to = character(length(details))),
    list(
      problems = vapply(details, findings_cell, "", "problems"),
      notes = vapply(details, findings_cell, "", "notes"),
      details = new_details(details)
    )
  ))
  with_similar(structure(grades, class = c("cl_grades", "data.frame")))
}

# One student's `problems` or `notes`, with a line for each.
findings_cell <- function(verdicts, field) {
  labelled <- \(part, label) sprintf("%s%s", label, as.character(part[[field]]))
  lines <- Map(labelled, verdicts, part_labels()[names(verdicts)])
  paste(unlist(lines), collapse = "\n")
}

part_labels <- function() {
  c(file = "", sapply(all_roles(), paste0, "(): "), report = "Report: ")
}

# The findings for each part. If the teacher has edited their `cell`, a line
# goes under the function that it begins with, or else at the top.
findings_by_part <- function(cell, details, field) {
  if (!is.null(details) && identical(cell, findings_cell(details, field))) {
    return(lapply(details, `[[`, field))
  }
  lines <- as.character(unlist(strsplit(as_utf8(cell[!is.na(cell)]), "\n")))
  labels <- part_labels()
  part <- vapply(lines, \(line) max(which(startsWith(line, labels))), 1L)
  lines <- substring(lines, nchar(labels[part]) + 1)
  split(lines, factor(names(labels)[part], names(labels)))
}

roles_of <- function(grades) {
  intersect(all_roles(), names(grades))
}

has_reports <- function(grades) {
  all(c("missing", "misnamed", "knits") %in% names(grades))
}

# A list with the details of each row, or NULL where it has none. The column may
# have been renamed by merge().
details_of <- function(grades) {
  grades <- upgrade_grades(grades)
  details <- Find(\(column) inherits(column, "cl_details"), grades)
  details <- unclass(details) %||% vector("list", nrow(grades))
  lapply(details, \(x) if (is.list(x)) upgrade_details(x))
}

work_of <- function(details) {
  attr(details, "work")
}

# Grades that do not remember their assignment had the usual one.
assignment_of <- function(grades, details, call) {
  found <- Filter(length, pluck(lapply(details, work_of), "assignment"))
  kinds <- unique(lapply(found, `[`, c("game", "name", "points")))
  if (length(kinds) > 1) {
    problem <- "{.arg grades} has rows from different assignments."
    abort("argument", c(problem, i = "Take one assignment at a time."), call)
  }
  has_roles <- \(usual) any(usual$roles %in% names(grades))
  game <- c(names(Filter(has_roles, usual_assignments)), "chutes-and-ladders")
  found[1][[1]] %||% new_assignment(list(game = game[[1]]), call)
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

#' @export
rbind.cl_grades <- function(...) {
  tables <- lapply(Filter(Negate(is.null), list(...)), function(x) {
    if (is.data.frame(x)) with_identity(upgrade_grades(x)) else x
  })
  if (length(unique(vapply(tables, has_reports, TRUE))) > 1) {
    problem <- "Only some of these grades have their reports marked."
    hint <- "Mark every part with {.code reports = TRUE}, or with
             {.code FALSE}."
    abort("argument", c(problem, i = hint), current_env())
  }
  with_similar(do.call(rbind.data.frame, tables))
}

with_identity <- function(grades) {
  absent <- setdiff(identity_columns, names(grades))
  grades[absent] <- list(rep(NA, nrow(grades)))
  grades
}

marker_columns <- function() {
  c(
    c(identity_columns, "file", all_roles(), "ok", "weak"),
    c(names(unjudged_report), "similar_to", "problems", "notes")
  )
}
