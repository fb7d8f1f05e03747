# Says whose each file of a download is, from its name alone.
#
# The answer has a row for each file. `owner` is the same for all of a student's
# files, and NA for a file that is nobody's. `file` is the name that the student
# gave it. `id` is there only if it is sure, and `prefix` is what the site needs
# at the start of the name of a file that goes back.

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

# NAME_PARTICIPANT_assignsubmission_file, as a folder or before a file's name.
moodle_owners <- function(names) {
  parts <- name_parts(
    names,
    "^(([^/]*)_(\\d+)_assignsubmission)_[a-z]+_?/?(.+)"
  )
  prefix <- paste0(parts[, 1], "_file_")
  site_owners(
    "moodle",
    parts[, 3],
    parts[, 4],
    name = parts[, 2],
    prefix = prefix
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
    "^((?:([^/]*?)_)??((?i:LATE)_)?((?<=_)[1-9]\\d*|anon_[A-Za-z0-9]+)_",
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
    name = parts[, 2],
    late = nzchar(parts[, 3]),
    prefix = ifelse(nzchar(parts[, 5]), parts[, 1], NA),
    upload = as.double(parts[, 5])
  )
}

owners_of <- function(names, within = "") {
  owners <- new_owners(NA, names, loose = TRUE)
  for (site in c(moodle_owners, gradescope_owners, canvas_owners)) {
    found <- site(names)
    taken <- is.na(owners$owner) & !is.na(found$owner)
    owners[taken, ] <- found[taken, ]
  }
  top <- sub("/.*", "", names)
  open <- is.na(owners$owner)
  in_folder <- top != names | is_zip(names)
  loose <- open & !in_folder
  owners[loose, ] <- loose_owners(names[loose], within)
  for (at in split(which(open & in_folder), top[open & in_folder])) {
    folder <- top[[at[[1]]]]
    inner <- sub("^[^/]*/", "", names[at])
    path <- paste0(within, folder, "/")
    alone <- all(top == folder)
    owners[at, ] <- if (holds_class(folder, inner, alone)) {
      owners_of(inner, path)
    } else {
      folder_owners(folder, inner, path)
    }
  }
  owners
}

# Files that lie side by side go by the ID in their names. Those with none go by
# the rest of the name, if a script or a report has it.
loose_owners <- function(names, within) {
  is_named <- nzchar(file_role(names)) | grepl("^\\d{9}\\D|102a", names, TRUE)
  id <- ifelse(is_named, id_in(names), NA)
  stem <- sub("[.][^.]*$", "", names)
  has_code <- tolower(stem) %in% tolower(stem[is_code_file(names)])
  owner <- ifelse(has_code, paste0("file ", within, tolower(stem)), NA)
  new_owners(
    ifelse(is.na(id), owner, paste("id", id)),
    names,
    id = as.character(id),
    name = as.character(ifelse(is.na(id), stem, NA)),
    loose = TRUE
  )
}

folder_owners <- function(folder, names, path) {
  label <- sub("[.]zip$", "", folder, TRUE)
  id <- folder_id(label)
  owner <- if (is.na(id)) paste("folder", path) else paste("id", id)
  named <- is.na(id) || !startsWith(label, id)
  new_owners(owner, names, id = id, name = if (named) label else NA_character_)
}

folder_id <- function(label) {
  if (grepl("^\\d{5,}$", label, perl = TRUE)) label else id_in(label)
}

# Whether a folder has the work of several students. `alone` says that there is
# nothing beside it.
holds_class <- function(folder, names, alone) {
  if (any(grepl("_assignsubmission_|(^|/)submission_\\d+/", names))) {
    return(TRUE)
  }
  if (!is.na(folder_id(sub("[.]zip$", "", folder, TRUE)))) {
    return(FALSE)
  }
  several <- \(x) length(unique(x[!is.na(x)])) > 1
  role <- file_role(names)
  top <- sub("/.*", "", names)
  users <- canvas_owners(names)$site_id[nzchar(role)]
  ids <- id_in(names)
  several(users) ||
    (alone && (!all(is.na(users)) || several(ids[nzchar(role)]))) ||
    (several(ids[role == "script"]) && sum(role == "report") != 1) ||
    several(ids[role == "report"]) ||
    (!any(is_code_file(top)) && several(top[role == "script"])) ||
    (alone && !several(top) && top[[1]] != names[[1]])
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
