# Reads the marks that a teacher gives by hand.

out_of_column <- function(parts) {
  paste0(parts, "_out_of")
}

# A list of tables of text.
read_mark_tables <- function(manual, call) {
  is_several <- (is.list(manual) && !is.object(manual)) ||
    (is.character(manual) && length(manual) > 1)
  sources <- if (is_several) as.list(manual) else list(manual)[!is.null(manual)]
  lapply(sources, as_text_table, "manual", c("id", "siteid"), call)
}

# Returns a matrix of the teacher's `points`, and one of the points that were
# given for `earlier` files. Each has a column for each part, for `cap` and for
# `score`. For each student, the result also has the `comment`, any
# `earlier_comment`, the files `given` to them, and whether they share their
# `group`'s score. The other fields are for inform_about_marks().
read_marks <- function(tables, sheet, call) {
  total <- sum(sheet$points)
  most <- c(sheet$points, cap = total, score = total)
  labels <- student_labels(sheet$grades)
  n <- length(labels)
  read <- lapply(tables, read_mark_table, sheet, most, call)
  row <- as.integer(gather(read, "row"))
  is_current <- as.logical(gather(read, "is_current"))
  cells_of <- \(field) unlist(pluck(pluck(read, "cells"), field))
  # The latest of the earlier marks is the one to show.
  spread <- function(field, blank, current) {
    cells <- cells_of(field)
    at <- which(is_current == current & !is.na(cells))
    column <- replace(rep(blank, n), row[at], cells[at])
    clash <- at[current & column[row[at]] != cells[at]]
    if (length(clash) > 0) {
      problem <- "{.arg manual} has two different marks for
                  {describe(labels[[row[[clash[[1]]]]]])}, in {.field {field}}."
      abort("argument", c(problem, i = "Keep one of them."), call)
    }
    column
  }
  matrix_of <- function(current) {
    columns <- lapply(names(most), spread, NA_real_, current)
    matrix(unlist(columns), n, length(most), dimnames = list(NULL, names(most)))
  }
  list(
    points = matrix_of(TRUE),
    earlier = matrix_of(FALSE),
    group = spread("group", NA, TRUE),
    given = spread("given", "", TRUE),
    comment = spread("comment", "", TRUE),
    earlier_comment = spread("comment", "", FALSE),
    unused = unique(gather(read, "unused")),
    strangers = gather(read, "strangers"),
    scaled = unique(gather(read, "scaled"))
  )
}

# The `row` of the grades for each row of a table that has something in it,
# whether it `is_current` for that student's files, and its `cells`.
read_mark_table <- function(table, sheet, most, call) {
  fields <- c(names(most), "group", "given", "comment")
  names(table)[names(table) == "comments"] <- "comment"
  used <- plain_names(fields)
  twice <- intersect(names(table)[duplicated(names(table))], c(used, "id"))
  if (length(twice) > 0) {
    abort("argument", "{.arg manual} has two columns {twice[[1]]}.", call)
  }
  is_unused <- !names(table) %in% c(used, plain_names(score_columns)) &
    !endsWith(names(table), "outof") &
    colSums(table != "") > 0
  unused <- names(table)[is_unused]
  table <- table[
    rowSums(table[names(table) %in% used] != "") > 0,
    ,
    drop = FALSE
  ]
  column <- \(name) table[[plain_names(name)]] %||% character(nrow(table))
  # A review has the marks of the whole class, whoever is being scored.
  row <- find_students(table, sheet, !"needs" %in% names(table), call)
  strangers <- student_labels(table[
    is.na(row) & column("files") == "",
    ,
    drop = FALSE
  ])
  table <- table[!is.na(row), , drop = FALSE]
  row <- row[!is.na(row)]
  labels <- student_labels(sheet$grades)[row]
  out_of <- lapply(names(most), function(part) {
    said <- column(out_of_column(if (part == "cap") "score" else part))
    replace(read_number(said), !(read_number(said) > 0) %in% TRUE, most[[part]])
  })
  points <- Map(names(most), out_of, f = function(part, out_of) {
    points <- read_points(column(part), part, out_of, labels, call)
    ifelse(out_of == most[[part]], points, points * most[[part]] / out_of)
  })
  text <- \(name) replace(column(name), column(name) == "", NA)
  list(
    row = row,
    is_current = is_for_files(column("files"), sheet$versions[row]),
    cells = c(
      lapply(points, as.double),
      list(group = read_yes_no(column("group"), labels, call)),
      list(given = text("given"), comment = text("comment"))
    ),
    unused = unused,
    strangers = strangers,
    scaled = names(most)[mapply(
      \(x, a, b) any(!is.na(x) & a != b),
      points,
      out_of,
      most
    )]
  )
}

# A mark counts unless it is known to be for another version of the files.
is_for_files <- function(marked, versions) {
  marked == versions | marked == "" | versions == ""
}

# The row of the grades for each row of a table, or NA. A student is looked up
# by ID, or else by the site's number, or else by name: the first of these that
# is given must match. If several students match, the others and the version of
# the files decide between them.
find_students <- function(table, sheet, must_fit, call) {
  known <- c(
    sheet$grades[intersect(c("id", "site_id", "name"), names(sheet$grades))],
    list(files = sheet$versions)
  )
  fields <- c("id", "site_id", "name", "files")
  theirs <- lapply(fields, \(x) {
    id_key(texts_of(known[[x]] %||% character(nrow(sheet$grades))))
  })
  ours <- lapply(plain_names(fields), \(x) {
    id_key(table[[x]] %||% character(nrow(table)))
  })
  fitting <- Map(theirs, ours, f = function(theirs, ours) {
    rows <- split(seq_along(theirs), theirs)
    rows[match(ours, names(rows))]
  })
  vapply(seq_len(nrow(table)), FUN.VALUE = 1L, function(i) {
    given <- which(vapply(ours, `[[`, "", i) != "")
    rows <- if (length(given) > 0) fitting[[given[[1]]]][[i]]
    for (field in given[-1]) {
      rows <- if (length(rows) > 1) {
        intersect(rows, fitting[[field]][[i]])
      } else {
        rows
      }
    }
    if (length(rows) != 1 && must_fit) {
      problem <- "{.arg manual} has marks for
                  {describe(student_labels(table)[[i]])}, and {.arg grades}
                  has {length(rows)} such student{?s}."
      abort("argument", problem, call)
    }
    if (length(rows) == 1) rows else NA_integer_
  })
}

read_number <- function(cells) {
  suppressWarnings(as.double(sub(",", ".", cells, fixed = TRUE)))
}

read_points <- function(cells, part, most, labels, call) {
  points <- read_number(cells)
  points[tolower(cells) == "true"] <- most[tolower(cells) == "true"]
  points[tolower(cells) == "false"] <- 0
  bad <- which(cells != "" & !(points >= 0 & points <= most) %in% TRUE)[1]
  if (!is.na(bad)) {
    problem <- "The mark for {.field {part}} of {describe(labels[[bad]])} is
                {describe(cells[[bad]])}."
    hint <- "Give a number from 0 to {most[[bad]]}, or leave the cell empty."
    abort("argument", c(problem, i = hint), call)
  }
  points
}

read_yes_no <- function(cells, labels, call) {
  said <- unname(c(yes = TRUE, true = TRUE, no = FALSE, false = FALSE)[tolower(
    cells
  )])
  bad <- which(cells != "" & is.na(said))[1]
  if (!is.na(bad)) {
    problem <- "The {.field group} of {describe(labels[[bad]])} is
                {describe(cells[[bad]])}."
    hint <- "Give {.val yes} to share the group's score, or {.val no}."
    abort("argument", c(problem, i = hint), call)
  }
  said
}

inform_about_marks <- function(marks) {
  say <- function(cause, text, items) {
    if (length(items) > 0) {
      inform(cause, sentence(text, format_some(encodeString(items))))
    }
  }
  say(
    "ignored",
    "These columns of `manual` are not among `points`, and were not used: %s.",
    marks$unused
  )
  say(
    "ignored",
    "`manual` has marks for these students, who are not in `grades`: %s.",
    marks$strangers
  )
  say(
    "assumed",
    "These marks were given out of other totals, so they were scaled: %s.",
    marks$scaled
  )
}
