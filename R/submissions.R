#' Read a course site's download
#'
#' Sorts the files of a download by student, and runs none of them. Give the
#' result to [grade_homework()].
#'
#' @section Downloads:
#' | From | What it has |
#' |---|---|
#' | Canvas | Files named `NAME_USER_ATTACHMENT_file`, or `NAME_LATE_...`. |
#' | Moodle | Folders or files that start `NAME_NUMBER_assignsubmission_file`. |
#' | Gradescope | Folders `submission_N`, and `submission_metadata.yml`. |
#' | Anywhere else | A folder or a zip for each student, or loose files. |
#'
#' Loose files are matched to students by the ID in their names. One with no ID
#' goes to each student whose code names it. You get a warning that lists any
#' file that is nobody's. Files that macOS, Windows, Git and RStudio add are
#' left out. The `-1` that Canvas adds to a second upload is taken off again.
#'
#' Zip files, and students' own zip files inside them, are unpacked into R's
#' temporary folder. So the paths last until R ends. A download may unpack to
#' 20,000 files and 4 GB, and a student's zip to 2,000 files and 200 MB. If a
#' student's zip cannot be opened, `problems` says so.
#'
#' @section Who is who:
#' A student is found on the roster by the site's own number, or else by their
#' email address or name, or else by the ID in the names of their files. That
#' last way is not used if the site gives them quite another name. With no
#' roster, the ID comes from Gradescope, from the name of their folder, or from
#' the names of their files. If two students have the same ID, or one has two,
#' it is `NA`.
#'
#' A roster needs a column of IDs, with a heading such as `id`, `Student ID`,
#' `SID`, `ID number` or `SIS User ID`. It may also have `name` (or
#' `First name` and `Last name`), `email` and `site_id`. The gradebooks that the
#' three sites export are rosters as they are, and so is Moodle's grading
#' worksheet. Commas, semicolons, tabs, capital letters, a title and empty rows
#' make no difference.
#'
#' @param path `character(1)`. A folder, or a zip file.
#' @param roster `data.frame`, `character(1)` or `NULL`. The class list, or the
#'   path of a CSV or Excel file that has it. Students on it who handed in
#'   nothing get a row too.
#'
#' @return A data frame with a row for each student:
#'
#' | Column | Meaning |
#' |---|---|
#' | `id` | The student's ID, as text, or `NA` if it is not known. |
#' | `name`, `email` | From the roster, or else from the site. |
#' | `site`, `site_id` | The site, and its number for the student. |
#' | `late` | Whether the download says that the work was late. |
#' | `files` | A list of paths, named as the student named the files. |
#' | `problems`, `notes` | What needs your eyes, and what was assumed. |
#' | `group` | The IDs of all who handed in together, on Gradescope. |
#' | `return_as` | The name under which the site takes feedback. |
#'
#' Gradescope's `site_id` is the number of the submission.
#' @seealso `vignette("teachers")` for the whole workflow.
#' @export
#' @examplesIf rlang::is_installed("zip")
#' example <- system.file("extdata", "canvas", package = "chancegames")
#' download <- file.path(example, "download.zip")
#' roster <- file.path(example, "roster.csv")
#' class <- read_submissions(download, roster)
#' class[c("id", "name", "late", "files")]
#' names(class$files[[1]])
read_submissions <- function(path, roster = NULL) {
  call <- current_env()
  check_given(path = missing(path))
  read_download(path, roster, tempfile("download-"), call)
}

read_download <- function(path, roster, scratch, call, arg = "path") {
  if (!rlang::is_string(path) || !nzchar(path)) {
    abort_argument(path, arg, "the path of one folder or zip file", call)
  }
  check_path_exists(path, arg, call)
  people <- if (!is.null(roster)) read_roster(roster, call)
  files <- list_download(path, scratch, call)
  is_metadata <- last_part(files$name) == "submission_metadata.yml" &
    !grepl("(^|/)submission_\\d+/", files$name)
  submitters <- lapply(files$path[is_metadata], read_gradescope, call)
  files <- files[!is_metadata, ]
  if (is.character(roster)) {
    files <- files[!files$path %in% normalizePath(roster, "/"), ]
  }
  names(files)[[1]] <- "entry"
  files <- share_loose_files(cbind(files, owners_of(files$entry)))
  if (all(is.na(files$owner))) {
    abort("file", "{.file {as_utf8(path)}} has no homework in it.", call)
  }
  warn_unclaimed(files$entry[is.na(files$owner)])
  own <- split(files, factor(files$owner, unique(files$owner)))
  students <- do.call(rbind, unname(lapply(own, student_of, scratch)))
  students <- add_submitters(students, do.call(rbind, submitters))
  if (!is.null(people)) {
    students <- apply_roster(students, people)
  }
  students <- settle_ids(students)
  students$claims <- rownames(students) <- NULL
  students
}

warn_unclaimed <- function(names) {
  if (length(names) > 0) {
    warn(
      "unclaimed",
      sprintf("Nobody was found for %s:", count_of(length(names), "file")),
      paste("*", encodeString(names, quote = '"')),
      "If one is homework, put it in a folder with the student's other files."
    )
  }
}

# A file that is not surely anyone's goes to each loose script or report that
# names it.
share_loose_files <- function(files) {
  has_code <- files$owner %in% files$owner[is_code_file(files$file)]
  spare <- files$site == "plain" & is.na(files$id) & (files$loose | !has_code)
  users <- which(files$loose & is_code_file(files$file))
  users <- users[order(spare[users], file_role(files$file[users]))]
  names <- tolower(last_part(files$file))
  taken <- logical(nrow(files))
  shared <- list()
  for (owner in unique(files$owner[users])) {
    own <- which(files$owner == owner & !taken)
    used <- names_used_by(files$path[intersect(own, users)])
    at <- setdiff(which(spare & names %in% used), own)
    taken[at] <- TRUE
    copies <- files[rep(own[1], length(at)), ]
    copies[c("entry", "path", "problem", "file")] <-
      files[at, c("entry", "path", "problem", "file")]
    shared <- c(shared, list(copies))
  }
  do.call(rbind, c(list(files[!taken, ]), shared))
}

# `claims` are the IDs in the names of a student's files.
new_students <- function(people) {
  n <- nrow(people)
  field <- \(name, otherwise) people[[name]] %||% rep(otherwise, n)
  new_frame(
    id = people$id,
    name = people$name,
    email = field("email", NA_character_),
    site = people$site,
    site_id = people$site_id,
    late = field("late", FALSE),
    files = new_files(rep(list(character()), n)),
    problems = character(n),
    notes = character(n),
    group = character(n),
    return_as = rep(NA_character_, n),
    claims = rep(list(character()), n)
  )
}

student_of <- function(files, scratch) {
  student <- new_students(files[order(is.na(files$name))[[1]], ])
  student$late <- any(files$late)
  lost <- is.na(files$path)
  text <- "The file `%s` could not be used, because it %s."
  student$problems <- paste(
    sprintf(text, files$file[lost], files$problem[lost]),
    collapse = "\n"
  )
  student$return_as <- return_name(files)
  names <- student_file_names(files[!lost, ])
  student$files[[1]] <- rename_files(files$path[!lost], names, scratch)
  student$claims[[1]] <- claimed_ids(files$file)
  student
}

# Canvas gives feedback the name of the upload that it answers, so it must be
# the same kind of file: a page, a zip that holds one, or else text.
return_name <- function(files) {
  upload <- sub("/.*", "", files$file)
  ending <- tolower(sub(".*[.]", "", upload))
  ending[files$site != "canvas"] <- "html"
  rank <- match(ending, c("html", "htm", "zip", "r", "rmd", "qmd", "txt"))
  best <- order(replace(rank, is.na(files$prefix), NA), na.last = NA)[1]
  name <- paste0(files$prefix[best], "feedback.", ending[best])
  replace(name, is.na(best), NA)
}

# The IDs that most of the core files are named with, or else the zip files.
claimed_ids <- function(names) {
  ids <- id_in(last_part(names[nzchar(file_role(names))]))
  if (all(is.na(ids))) {
    zips <- name_parts(names, "(?i)^([^/]*)[.]zip(?:/|$)")[, 1]
    ids <- id_in(unique(zips[!is.na(zips)]))
  }
  counts <- table(ids)
  as.character(names(counts)[counts == max(counts, 0)])
}

# A student's zip file was only the wrapping. Where two files would have the
# same name, the wrapping stays, or Canvas's later upload takes the name.
student_file_names <- function(files) {
  names <- gsub("(?i)(?<![^/])[^/]*[.]zip/", "", files$file, perl = TRUE)
  first <- sub("(-[0-9]+|-[-0-9a-f]{36})+([.][^.]+)$", "\\2", names)
  again <- files$site == "canvas" & first != names & names == files$file
  if (any(again)) {
    used <- names_used_by(files$path[is_code_file(names)])
    is_meant <- tolower(first) %in% used | grepl("_hw2[.]", first, TRUE)
    again <- again & is_meant & !tolower(names) %in% used
    names[again] <- first[again]
    newest <- stats::ave(files$upload, tolower(names), FUN = max)
    earlier <- which(files$upload < newest & names %in% first[again])
    names[earlier] <- paste0(earlier_uploads, files$file[earlier])
  }
  twice <- tolower(names) %in% tolower(names[duplicated(tolower(names))])
  replace(names, twice, files$entry[twice])
}

earlier_uploads <- "earlier uploads/"

# Files that a site has renamed get copies under the student's own names.
rename_files <- function(paths, names, scratch) {
  for (i in which(last_part(paths) != last_part(names))) {
    copy <- paste(tempfile("file-", scratch), last_part(names[[i]]), sep = "/")
    made <- try_quietly(
      dir.create(dirname(copy), recursive = TRUE) && file.copy(paths[[i]], copy)
    )
    if (isTRUE(made)) paths[[i]] <- copy
  }
  stats::setNames(paths, names)
}

# Gradescope's submissions get a row for each of their students.
add_submitters <- function(students, people) {
  if (is.null(people)) {
    return(students)
  }
  people$site <- "gradescope"
  at <- match(people$site_id, students$site_id[students$site == "gradescope"])
  at <- which(students$site == "gradescope")[at]
  added <- new_students(people)
  added[!is.na(at), ] <- students[at[!is.na(at)], ]
  added[names(people)] <- people
  added$problems[is.na(at)] <-
    "Gradescope lists a submission, but the download has no files for it."
  together <- \(ids) if (length(ids) > 1) toString(ids[!is.na(ids)]) else ""
  added$group <- stats::ave(people$id, people$site_id, FUN = together)
  rbind(added, students[!seq_len(nrow(students)) %in% at, ])
}

# An ID from a file's name is taken only if nobody else has it.
settle_ids <- function(students) {
  twice <- \(keys) !is.na(keys) & keys %in% keys[duplicated(keys)]
  disputed <- twice(id_key(students$id))
  claimed <- is.na(students$id) & lengths(students$claims) == 1
  students$id[claimed] <- unlist(students$claims[claimed])
  disputed <- disputed | (claimed & twice(id_key(students$id)))
  students$id[disputed] <- NA
  cause <- ifelse(
    disputed,
    "the one in their files' names is another student's too",
    "the names of the files do not give just one"
  )
  text <- sprintf("The student's ID is not known, because %s.", cause)
  unknown <- is.na(students$id) & lengths(students$files) > 0
  students$notes[unknown] <- trimws(paste(students$notes, text))[unknown]
  students
}

# A list column that prints briefly.
new_files <- function(files) {
  structure(unname(files), class = c("cl_files", "list"))
}

#' @export
`[.cl_files` <- function(x, ...) {
  new_files(unclass(x)[...])
}

#' @export
format.cl_files <- function(x, ...) {
  sprintf("<%s>", count_of(lengths(unclass(x)), "file"))
}

#' @export
as.character.cl_files <- function(x, ...) {
  vapply(unclass(x), function(files) toString(names(files)), "")
}

#' @export
as.data.frame.cl_files <- function(x, ...) {
  list2DF(list(files = x))
}
