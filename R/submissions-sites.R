# Works out which student each file of a course site's download belongs to, from
# its name alone.
#
# The result has a row for each file. `owner` is the same for all of a student's
# files, and NA for a file that matches no student. `file` is the name that the
# student gave it. `id` is there only if it is sure, and `prefix` is what the
# site needs at the start of the name of a file that goes back. A later upload
# has a larger `upload`.

course_sites <- function() {
  c(
    c(moodle_owners, gradescope_owners, blackboard_owners, brightspace_owners),
    canvas_owners
  )
}

# The owner of a file that the site itself added.
the_site <- "the site"

new_owners <- function(owner, file, ...) {
  n <- length(file)
  owners <- list(
    owner = as.character(owner),
    file = file,
    site = "plain",
    site_id = NA_character_,
    id = NA_character_,
    name = NA_character_,
    late = FALSE,
    prefix = NA_character_,
    upload = 0,
    loose = FALSE
  )
  list2DF(lapply(utils::modifyList(owners, list(...)), rep_len, n))
}

# A matrix with a column for each group of `pattern`, and NA where it does not
# match.
name_parts <- function(names, pattern) {
  found <- regexpr(pattern, names, perl = TRUE)
  starts <- attr(found, "capture.start")
  ends <- starts + attr(found, "capture.length") - 1
  parts <- matrix(substring(names, starts, ends), length(names), ncol(starts))
  parts[found < 0, ] <- NA
  parts
}

site_owners <- function(site, site_id, file, ...) {
  owner <- ifelse(is.na(site_id), NA, paste(site, site_id))
  new_owners(owner, file, site = site, site_id = site_id, ...)
}

# NAME_NUMBER_assignsubmission_file, as a folder or before a file's name. For a
# team these are the team's, and students who are in no team have no number.
moodle_owners <- function(names) {
  pattern <- "^(([^/]*?)(?:_(\\d+))?_assignsubmission)_[a-z]+_?/?(.+)"
  parts <- name_parts(names, pattern)
  is_anonymous <- grepl("^Participant ?\\d*$", parts[, 2])
  new_owners(
    ifelse(is.na(parts[, 1]), NA, paste("moodle", parts[, 1])),
    parts[, 4],
    site = "moodle",
    site_id = replace(parts[, 3], parts[, 3] %in% "", NA),
    name = replace(parts[, 2], is_anonymous, NA),
    prefix = paste0(parts[, 1], "_file_")
  )
}

# TITLE_USER_attempt_TIME_file, and TITLE_USER_attempt_TIME.txt about each
# attempt. The title and the user may both have a _ in them.
blackboard_owners <- function(names) {
  pattern <- "^([^/]+?)_attempt_(\\d{4}(?:-\\d\\d){5})(?:_(.+)|[.]txt$)"
  parts <- name_parts(names, pattern)
  users <- parts[, 1]
  first_words <- \() unique(name_parts(users[!is.na(users)], "^([^_]*)_")[, 1])
  while (length(first_words()) == 1 && !is.na(first_words())) {
    users <- sub("^[^_]*_", "", users)
  }
  file <- ifelse(nzchar(parts[, 3]), parts[, 3], "attempt.txt")
  upload <- as.double(gsub("-", "", parts[, 2]))
  site_owners("blackboard", users, file, upload = upload)
}

# USER-ASSIGNMENT - NAME - Mar 4, 2026 1102 PM, as a folder or before a file's
# name. A date in another language cannot say which attempt is the latest.
brightspace_owners <- function(names) {
  pattern <- "^(\\d+)-\\d+ - ([^/]*?) ?- ([^/]*?\\d{4} [^/]*?)(?:/| - )(.+)"
  parts <- name_parts(names, pattern)
  time <- "^(\\w{3})\\w* (\\d+), (\\d{4}) (\\d\\d?)\\D?(\\d\\d)\\W?([AP])M$"
  month_first <- sub("^(\\d+) (\\w+),? ", "\\2 \\1, ", parts[, 3])
  time <- name_parts(month_first, time)
  number <- \(column) as.double(time[, column])
  hour <- number(4) %% 12 + 12 * (time[, 6] == "P")
  month <- match(time[, 1], month.abb)
  upload <- ISOdate(number(3), month, number(2), hour, number(5))
  site_owners(
    "brightspace",
    parts[, 1],
    parts[, 4],
    name = parts[, 2],
    upload = as.double(upload)
  )
}

# A folder submission_N. The metadata says whose it is.
gradescope_owners <- function(names) {
  parts <- name_parts(names, "^submission_(\\d+)/(.+)")
  site_owners("gradescope", parts[, 1], parts[, 2])
}

# NAME[_LATE]_USER_ATTACHMENT_file. A screenshot's name can look like that, so
# most of a folder's names must.
canvas_owners <- function(names) {
  pattern <- paste0(
    "^((?:(?!LATE_anon_)([^/]*?)_)??((?i:LATE)_)?",
    "((?<=_)[1-9]\\d*|anon_[A-Za-z0-9]+)_",
    "(?:([1-9]\\d*)_|(?=(?:text|link)[.]html$)))(.+)"
  )
  parts <- name_parts(names, pattern)
  entries <- !duplicated(sub("/.*", "", names))
  if (!isTRUE(mean(!is.na(parts[entries, 1])) >= 0.5)) {
    parts[] <- NA
  }
  site_owners(
    "canvas",
    parts[, 4],
    parts[, 6],
    name = replace(parts[, 2], parts[, 2] %in% "", NA),
    late = nzchar(parts[, 3]),
    prefix = ifelse(nzchar(parts[, 5]), parts[, 1], NA),
    upload = as.double(parts[, 5])
  )
}

# A row for each student of each submission in Gradescope's metadata.
read_gradescope <- function(path, call) {
  need_package("yaml", "Reading Gradescope's download", call)
  # An ID that starts with a zero would be read as an octal number, and the
  # name "No" as FALSE.
  kinds <- c(
    "int",
    "int#oct",
    "int#hex",
    "float#fix",
    "float#exp",
    "bool#yes",
    "bool#no"
  )
  read <- function() {
    entries <- suppressWarnings(yaml::yaml.load(
      text_in_file(path),
      handlers = sapply(kinds, function(kind) identity),
      eval.expr = FALSE
    ))
    rows <- Map(entries, names(entries), f = function(entry, folder) {
      field <- \(name) vapply(pluck(entry$`:submitters`, name), as_text, "")
      new_frame(
        id = plain_id(field(":sid")),
        name = field(":name"),
        email = field(":email"),
        site_id = rep(sub("^submission_", "", folder), length(field(":sid")))
      )
    })
    do.call(rbind, unname(rows))
  }
  people <- try_quietly(read())
  if (!is.data.frame(people)) {
    problem <- "Gradescope's {.file submission_metadata.yml} cannot be read."
    abort("file", c(problem, i = "Export the submissions again."), call)
  }
  people[people == ""] <- NA
  people
}
