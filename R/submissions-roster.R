# Reads a roster, and gives each student their ID.

roster_ids <- c(
  "sisuserid",
  "idnumber",
  "sid",
  "uid",
  "studentid",
  "studentnumber",
  "universityid",
  "id"
)

# A row for each student: `id`, `name`, `email`, `site_id`, and its `site` if
# that is known.
read_roster <- function(roster, call) {
  keys <- c(roster_ids, "identifier")
  table <- as_text_table(roster, "roster", keys, call)
  column <- function(...) {
    found <- intersect(c(...), names(table))
    if (length(found) > 0) table[[found[[1]]]] else character(nrow(table))
  }
  has <- \(...) any(c(...) %in% names(table))
  from_canvas <- has("student") && has("id") && has("section", "sisuserid")
  from_moodle <- any(grepl("^\\D+ \\d+$", column("identifier")))
  headings <- names(table)[names(table) %in% roster_ids]
  headings <- headings[!from_canvas | headings != "id"]
  if (length(unique(as.list(table)[names(table) %in% headings])) > 1) {
    problem <- "{.arg roster} has more than one column of IDs: {headings}."
    hint <- "Keep the one that students put in the names of their files."
    abort("argument", c(problem, i = hint), call)
  }
  last <- column("lastname", "surname", "familyname")
  in_parts <- trimws(paste(column("firstname", "givenname"), last))
  whole <- column("name", "fullname", "student", "studentname")
  people <- new_frame(
    id = plain_id(column(headings)),
    name = ifelse(nzchar(whole), whole, in_parts),
    email = column("email", "emailaddress"),
    site_id = if (from_moodle) {
      sub(".* ", "", column("identifier"))
    } else {
      column(if (from_canvas) "id" else "siteid")
    },
    site = column("site")
  )
  people$site[from_canvas] <- "canvas"
  people$site[from_moodle] <- "moodle"
  # Canvas adds rows for the points, and for a student who does not exist.
  added <- from_canvas & (people$site_id == "" | people$name == "Student, Test")
  people[] <- lapply(people, \(x) replace(as.character(x), x == "", NA))
  check_roster(
    unique(people[!added & rowSums(!is.na(people[1:4])) > 0, ]),
    call
  )
}

check_roster <- function(people, call) {
  rounded <- grep("^[0-9.,]+E[+]?[0-9]+$", people$id, TRUE, value = TRUE)
  if (length(rounded) > 0) {
    problem <- "{.arg roster} has IDs that a spreadsheet has rounded, such as
                {describe(rounded[[1]])}."
    hint <- "Download it again, or format that column as text."
    abort("argument", c(problem, i = hint), call)
  }
  twice <- people$id[duplicated(id_key(people$id), incomparables = NA)]
  if (length(twice) > 0) {
    problem <- "{.arg roster} gives the ID {describe(twice[[1]])} to more than
                one student."
    abort("argument", problem, call)
  }
  people
}

# Canvas writes "Lovelace, Ada" as "lovelaceada", and others as "Ada Lovelace".
name_keys <- function(name) {
  words <- name_words(name)
  turned <- \(i) paste(c(words[-seq_len(i)], words[seq_len(i)]), collapse = "")
  unique(vapply(seq_along(words), turned, ""))
}

name_words <- function(name) {
  words <- unlist(strsplit(
    tolower(name[!is.na(name)]),
    "[\\s,_]+",
    perl = TRUE
  ))
  gsub("[^\\p{L}\\p{N}]", "", words, perl = TRUE)
}

# Whether a word of each of `names` is in a student's name on a course site, or
# NA if that cannot be told.
shares_name <- function(student, names) {
  own <- paste(name_words(student$name), collapse = "")
  shares <- function(name) {
    words <- Filter(function(word) nchar(word) > 1, name_words(name))
    if (length(words) > 0) {
      any(vapply(words, grepl, TRUE, own, fixed = TRUE))
    } else {
      NA
    }
  }
  known <- student$site != "plain" && nzchar(own)
  if (known) vapply(names, shares, TRUE) else rep(NA, length(names))
}

# The row of the roster for each student, or NA. What the site knows comes
# before what a student has typed, and a row that two students fit goes to
# neither.
match_roster <- function(students, roster) {
  keys <- id_key(roster$id)
  names <- lapply(roster$name, name_keys)
  name_rows <- rep(seq_along(names), lengths(names))
  names <- unlist(names)
  equal <- \(x, y) which(x %in% y[!is.na(y)])
  fits <- lapply(seq_len(nrow(students)), function(i) {
    student <- lapply(students, `[[`, i)
    named <- unique(name_rows[equal(names, name_keys(student$name)[1])])
    claimed <- equal(keys, id_key(student$claims))
    claimed <- claimed[!shares_name(student, roster$name[claimed]) %in% FALSE]
    rows <- list(
      which(same_site_id(student, roster)),
      equal(keys, id_key(student$id)),
      equal(tolower(roster$email), tolower(student$email)),
      named,
      if (length(named) > 0) intersect(claimed, named) else claimed
    )
    if (length(rows[[2]]) > 0) {
      rows[3:5] <- list(integer())
    }
    lapply(rows, setdiff, which(!same_site_id(student, roster)))
  })
  rows <- rep(NA_integer_, nrow(students))
  for (step in 1:5) {
    open <- lapply(pluck(fits, step), \(x) if (length(x) == 1) x else NA)
    open <- replace(as.integer(open), !is.na(rows), NA)
    sure <- !open %in% c(NA, rows, open[duplicated(open)])
    rows[sure] <- open[sure]
  }
  rows
}

# NA for a row of the roster that does not say.
same_site_id <- function(student, roster) {
  elsewhere <- !roster$site %in% c(NA, student$site) |
    student$site == "gradescope"
  replace(roster$site_id == student$site_id, elsewhere, NA)
}

# Fills in IDs and names, and adds the students who handed in nothing.
apply_roster <- function(students, roster) {
  rows <- match_roster(students, roster)
  roster$id <- restore_zeros(roster$id, c(students$id, unlist(students$claims)))
  for (field in c("id", "name", "email")) {
    known <- !is.na(roster[[field]][rows])
    students[[field]][known] <- roster[[field]][rows][known]
  }
  strangers <- students[is.na(rows), ]
  students$notes[is.na(rows)] <- "No one row of the roster fits this student."
  absent <- roster[!seq_len(nrow(roster)) %in% rows, ]
  absent$site[is.na(absent$site)] <- c(students$site, "plain")[[1]]
  added <- new_students(absent)
  added$problems[may_be_stranger(absent, strangers, roster$id)] <- sentence(
    "No files were found for this student, but some in the download match nobody
     on the roster, and may be theirs."
  )
  rbind(students, added)
}

# A stranger who has used an ID that is on the roster could be anyone.
may_be_stranger <- function(absent, strangers, taken) {
  may_be <- logical(nrow(absent))
  for (i in seq_len(nrow(strangers))) {
    stranger <- lapply(strangers, `[[`, i)
    ids <- stats::na.omit(c(stranger$id, stranger$claims))
    ids <- ids[!id_key(ids) %in% id_key(taken)]
    mistyped <- rowSums(utils::adist(absent$id, ids) <= 2) > 0
    near <- length(ids) == 0 | is.na(absent$id) | mistyped
    may_be <- may_be | (near & !same_site_id(stranger, absent) %in% FALSE)
  }
  may_be
}

# If students' own IDs show that a spreadsheet has dropped zeros from the
# roster, they go back on all its IDs that are as short.
restore_zeros <- function(ids, seen) {
  own <- seen[match(id_key(ids), id_key(seen), incomparables = NA)]
  lost <- which(nchar(own) > nchar(ids))
  digits <- grepl("^[0-9]+$", ids)
  width <- max(nchar(ids[digits]), 0)
  if (length(lost) > 0) {
    width <- max(width, min(nchar(own[lost])))
  }
  short <- which(digits & nchar(ids) < width)
  is_sure <- any(nchar(own[lost]) == width) &&
    !any(startsWith(ids[digits], "0"))
  if (is_sure) {
    ids[short] <- paste0(strrep("0", width - nchar(ids[short])), ids[short])
  }
  if (length(short) > 0) {
    text <- if (is_sure) {
      "The roster had lost the zeros at the start of these IDs, so they were put
       back: %s."
    } else {
      "These IDs on the roster are shorter than the others, and may have lost
       zeros at their start: %s."
    }
    inform("assumed", sentence(text, format_some(ids[short])))
  }
  ids
}
