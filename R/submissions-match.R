# Finds each student of a download on the roster.

# Canvas writes "Lovelace, Ada" as "lovelaceada", and others as "Ada Lovelace".
name_keys <- function(name) {
  words <- name_words(name)
  turned <- \(i) paste(c(words[-seq_len(i)], words[seq_len(i)]), collapse = "")
  unique(vapply(seq_along(words), turned, ""))
}

# The words of a name, without their accents.
name_words <- function(name) {
  name <- comparable(name[!is.na(name)])
  words <- unlist(strsplit(name, "[\\s,_]+", perl = TRUE))
  gsub("[^\\p{L}\\p{N}]", "", words, perl = TRUE)
}

# Whether a word of each of `names` is in a student's name on a course site, or
# NA if that cannot be told. Canvas runs the words together, family name first.
# Elsewhere in them, a short word could be part of anyone's name.
shares_name <- function(student, names) {
  own <- name_words(student$name)
  is_own <- function(word) {
    if (nchar(word) > 3) {
      grepl(word, paste(own, collapse = ""), fixed = TRUE)
    } else if (length(own) == 1) {
      startsWith(own, word)
    } else {
      word %in% own
    }
  }
  shares <- function(name) {
    words <- Filter(function(word) nchar(word) > 1, name_words(name))
    if (length(words) > 0) any(vapply(words, is_own, TRUE)) else NA
  }
  known <- student$site != "plain" && any(nzchar(own))
  if (known) vapply(names, shares, TRUE) else rep(NA, length(names))
}

# The row of the roster for each student, or NA. What the course site knows is
# trusted more than what a student has typed. If two students fit the same row,
# neither gets it.
match_roster <- function(students, roster) {
  keys <- id_key(roster$id)
  by_name <- rows_by_name(students, roster)
  equal <- \(x, y) which(x %in% y[!is.na(y)])
  fits <- lapply(seq_len(nrow(students)), function(i) {
    student <- lapply(students, `[[`, i)
    named <- if (!is_namesake(student, roster$id[by_name[[i]]], roster)) {
      by_name[[i]]
    }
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

# For each student, the rows of the roster that have their name.
rows_by_name <- function(students, roster) {
  keys <- lapply(roster$name, name_keys)
  rows <- split(rep(seq_along(keys), lengths(keys)), as.character(unlist(keys)))
  unname(rows[match(lapply(students$name, \(x) name_keys(x)[1]), names(rows))])
}

# Whether a student's files carry an ID that is not on the roster, and is not a
# mistyped form of one of `ids`, which belong to the students with the same
# name.
is_namesake <- function(student, ids, roster) {
  claims <- id_key(stats::na.omit(c(student$id, student$claims)))
  ids <- id_key(ids[!is.na(ids)])
  length(claims) > 0 &&
    length(ids) > 0 &&
    !any(claims %in% id_key(roster$id)) &&
    all(utils::adist(claims, ids) > 2)
}

# NA for a row of the roster that does not say.
same_site_id <- function(student, roster) {
  if (student$site == "blackboard") {
    return(tolower(roster$username) == tolower(student$site_id))
  }
  same <- roster$site_id == student$site_id
  # A team on Moodle has a number too, which may be some student's.
  at <- which(same & student$site == "moodle")
  same[at] <- !shares_name(student, roster$name[at]) %in% FALSE
  is_hidden <- student$site == "gradescope" || grepl("^anon_", student$site_id)
  replace(same, is_hidden | !roster$site %in% c(NA, student$site), NA)
}

# Fills in IDs and names, and adds the students who handed in nothing.
apply_roster <- function(students, roster, call) {
  numbers <- students$site_id[students$site == "canvas"]
  if (isTRUE(mean(numbers %in% roster$id) > 0.5)) {
    problem <- "The IDs on {.arg roster} are Canvas's own numbers."
    abort("argument", c(problem, i = roster_hint), call)
  }
  students <- split_teams(students, roster)
  rows <- students$row
  rows[is.na(rows)] <- match_roster(students[is.na(rows), ], roster)
  rows[duplicated(rows) | duplicated(rows, fromLast = TRUE)] <- NA
  if (
    length(rows) > 1 &&
      all(is.na(rows)) &&
      !any(has_roster_id(students, roster))
  ) {
    problem <- "Nobody in the download is on {.arg roster}."
    abort("argument", c(problem, i = roster_hint), call)
  }
  roster$id <- restore_zeros(roster$id, c(students$id, unlist(students$claims)))
  named <- rows_by_name(students, roster)
  for_team <- is_for_team(students, roster$name[rows])
  members <- team_members(students, roster, rows, for_team)
  for (field in c("id", "name", "email", "section")) {
    known <- !is.na(roster[[field]][rows])
    students[[field]][known] <- roster[[field]][rows][known]
  }
  hidden <- grepl("^anon_", students$site_id) & roster$site[rows] %in% "canvas"
  students$site_id[hidden] <- roster$site_id[rows[hidden]]
  in_team <- !is.na(students$row)
  students$group[in_team] <-
    stats::ave(students$id[in_team], students$group[in_team], FUN = group_cell)
  students$group[for_team] <- members
  added <- absent_students(roster, students, rows, named, any(for_team))
  students$notes[is.na(rows)] <- join_lines(
    students$notes[is.na(rows)],
    "This student does not match exactly one row of the roster."
  )
  # Someone who has the same name as a student on the roster may be that student
  # after all, so the ID in their files is not used.
  is_doubtful <- is.na(rows) & lengths(named) > 0
  students$id[is_doubtful] <- NA
  students$claims[is_doubtful] <- list(character())
  rbind(students, added)
}

# Those on the roster who have no files. A problem keeps their score from being
# zero, if their work may be there after all.
absent_students <- function(roster, students, rows, named, has_teams) {
  absent <- roster[!seq_len(nrow(roster)) %in% rows, ]
  absent$site[is.na(absent$site)] <- c(students$site, "plain")[[1]]
  added <- new_students(absent)
  has_namesake <- absent$name %in% roster$name[unlist(named[is.na(rows)])]
  may_be <- may_be_stranger(absent, students[is.na(rows), ], roster$id) |
    (has_namesake & is.na(absent$site_id))
  added$problems[may_be] <- sentence(
    "No files were found for this student, but some in the download match nobody
     on the roster, and may be theirs."
  )
  added$problems[rep(has_teams, nrow(added))] <- sentence(
    "No files were found for this student, but the download has the work of
     groups, and they may be in one."
  )
  added
}

has_roster_id <- function(students, roster) {
  id_key(c(students$id, unlist(students$claims))) %in%
    id_key(stats::na.omit(roster$id))
}

# Whether each `absent` student could be one of the `strangers`, who handed in
# files but match nobody on the roster. A stranger who has used an ID that is on
# the roster could be anyone.
may_be_stranger <- function(absent, strangers, taken) {
  may_be <- logical(nrow(absent))
  for (i in seq_len(nrow(strangers))) {
    stranger <- lapply(strangers, `[[`, i)
    ids <- stats::na.omit(c(stranger$id, stranger$claims))
    ids <- ids[!id_key(ids) %in% id_key(taken)]
    mistyped <- rowSums(utils::adist(absent$id, ids) <= 2) > 0
    near <- length(ids) == 0 | is.na(absent$id) | mistyped
    # On Moodle and Blackboard, a stranger may be a team.
    is_other <- same_site_id(stranger, absent) %in% FALSE
    may_be <- may_be |
      (near & !is_other) |
      (stranger$site %in% c("moodle", "blackboard") & is_other)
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
