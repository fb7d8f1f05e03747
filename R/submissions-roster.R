# Reads a roster.

roster_ids <- c(
  c("sisuserid", "idnumber", "sid", "uid", "studentid", "studentnumber"),
  c("universityid", "orgdefinedid", "id")
)

# A row for each student: `id`, `name`, `email`, `username`, `team`, `section`,
# `site_id`, and its `site` if that is known.
read_roster <- function(roster, call) {
  table <- as_text_table(roster, "roster", c(roster_ids, "identifier"), call)
  column <- function(...) {
    found <- intersect(c(...), names(table))
    if (length(found) > 0) table[[found[[1]]]] else character(nrow(table))
  }
  site <- roster_site(table)
  # A site's own number is not the student's ID.
  own_number <- c(canvas = "id", moodle = "identifier", "siteid")[[
    match(site, c("canvas", "moodle"), 3)
  ]]
  headings <- setdiff(intersect(names(table), roster_ids), own_number)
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
    site_id = plain_id(sub("^\\D+ ", "", column(own_number))),
    site = if (nzchar(site)) rep(site, nrow(table)) else column("site"),
    username = sub("^#", "", column("username")),
    team = column("group", "groups"),
    section = column("section", "sections")
  )
  # Canvas adds rows for the points, and for a student who does not exist.
  is_added <- people$site_id == "" |
    people$name %in% c("Student, Test", "Test Student") |
    grepl("^[0-9a-f]{40}$", column("sisloginid"))
  people[] <- lapply(people, \(x) replace(as.character(x), x == "", NA))
  is_student <- !(site == "canvas" & is_added) &
    rowSums(!is.na(people[1:4])) > 0
  check_roster(unique(people[is_student, ]), call)
}

roster_site <- function(table) {
  has <- \(...) any(c(...) %in% names(table))
  is_canvas <- has("sisuserid", "sisloginid") ||
    (has("student") && has("section")) ||
    "Points Possible" %in% table[[1]]
  if (has("id") && is_canvas) {
    "canvas"
  } else if (any(grepl("^\\D+ \\d+$", table[["identifier"]]))) {
    "moodle"
  } else {
    ""
  }
}

# An ID may be written as 123-456-789, 123,456,789, 123456789.0 or #123456789.
plain_id <- function(ids) {
  ids <- sub("^(\\d+)[.,]0{1,2}$", "\\1", sub("^#", "", ids))
  in_parts <- grepl("^(\\d+([- ]\\d+){2}|\\d{1,3}([,.']\\d{3})+)$", ids)
  replace(ids, in_parts, gsub("\\D", "", ids[in_parts]))
}

check_roster <- function(people, call) {
  refuse <- function(problem, ids, hint = NULL) {
    if (length(ids) > 0) {
      abort("argument", c(paste("{.arg roster}", problem), i = hint), call)
    }
  }
  if (nrow(people) == 0) {
    abort("argument", "{.arg roster} has headings, but no students.", call)
  }
  refuse(
    "has IDs that a spreadsheet has rounded, such as {describe(ids[[1]])}.",
    grep(
      "^[0-9.,]+E[+]?[0-9]+$",
      c(people$id, people$site_id),
      TRUE,
      value = TRUE
    ),
    "Download it again, or format that column as text."
  )
  refuse(
    "has {describe(ids[[1]])} in its column of IDs, which is not an ID.",
    grep("[\\s/]", people$id, perl = TRUE, value = TRUE),
    roster_hint
  )
  refuse(
    "gives the ID {describe(ids[[1]])} to more than one student.",
    people$id[duplicated(id_key(people$id), incomparables = NA)]
  )
  people
}

roster_hint <- "Give the column of students' own IDs the heading {.val id}, and
                that of their names the heading {.val name}."
