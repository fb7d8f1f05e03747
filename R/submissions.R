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
#' | Blackboard | Files named `TITLE_USER_attempt_TIME_file`. |
#' | Brightspace | Folders named `USER-NUMBER - NAME - DATE`. |
#' | Anywhere else | A folder or a zip for each student, or loose files. |
#'
#' Loose files, which are in no student's folder, are matched to students by the
#' ID in their names. A file with no ID goes to each student whose code names
#' it. You get a warning that lists any file that matches no student. A student
#' whose work it could be does not get a score of zero until you have looked at
#' it. Files that macOS, Windows, Git and RStudio add are left out, and links
#' are never followed.
#'
#' The `-1` that Canvas adds to a second upload is taken off again. A later
#' upload replaces an earlier one of the same name, and the other files are
#' kept. If scripts or reports of two names have the student's function, the
#' marker takes the one from the latest attempt. Canvas does not show attempts,
#' so there you must choose if the later upload has the less likely name.
#'
#' Zip files, and students' own zip files inside them, are unpacked into R's
#' temporary folder. So the paths last until R ends. A download may unpack to
#' 20,000 files and 4 GB, and a student's zip to 2,000 files and 200 MB. If a
#' student's zip cannot be opened, `problems` says so.
#'
#' @section Who is who:
#' A student is found on the roster by the site's own number, or else by their
#' email address or name, or else by the ID in the names of their files. A name
#' is not enough if the files carry quite another ID, and an ID is not enough if
#' the site gives quite another name. With no roster, the ID comes from
#' Gradescope, or from the name of a folder or a file: it is the longest run of
#' five or more digits there, or three or more at its start. If two students
#' have the same ID, or one has two, it is `NA`.
#'
#' A team's work on Moodle goes to each member, if the roster has a column
#' `Group`. Canvas and Blackboard do not say who is in a group, so you must
#' check the group's other members yourself.
#'
#' A roster needs a column of IDs, with a heading such as `id`, `Student ID`,
#' `SID`, `ID number` or `SIS User ID`. It may also have `name` (or `First name`
#' and `Last name`), `email`, `section`, `username` and `site_id`. The
#' gradebooks that the sites export in English can be used as rosters without
#' any change, and so can Moodle's grading worksheet. Commas, semicolons, tabs,
#' capital letters, a title and empty rows make no difference.
#'
#' @param path `character`. Zip files, folders, or single scripts and reports. A
#'   single file comes only with those beside it that have the same name and
#'   another ending.
#' @param roster `data.frame`, `character(1)` or `NULL`. The class list, or the
#'   path of a CSV or Excel file that has it. Students on it who handed in
#'   nothing get a row too.
#'
#' @return A data frame with a row for each student:
#'
#' | Column | Meaning |
#' |---|---|
#' | `id` | The student's ID, as text, or `NA` if it is not known. |
#' | `name`, `email`, `section` | From the roster, or else from the site. |
#' | `site`, `site_id` | The site, and its number for the student. |
#' | `late` | Whether the download says that the work was late. |
#' | `files` | A list of paths, named as the student named the files. |
#' | `problems`, `notes` | What needs your eyes, and what was assumed. |
#' | `group` | The IDs of all who handed in together. |
#' | `return_as` | The name under which the site takes feedback. |
#' | `source` | The path that the files came from. |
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
  read_download(path, roster, call)
}

read_download <- function(paths, roster, call, arg = "path") {
  if (
    !is.character(paths) ||
      length(paths) == 0 ||
      !all(nzchar(paths) & !is.na(paths))
  ) {
    abort_argument(
      paths,
      arg,
      "the paths of zip files, folders or scripts",
      call
    )
  }
  lapply(paths, check_path_exists, arg, call)
  people <- if (!is.null(roster)) read_roster(roster, call)
  scratch <- tempfile("download-")
  files <- do.call(
    rbind,
    lapply(unname(paths), owned_files, paths, scratch, call)
  )
  rosters <- if (is.character(roster)) normalizePath(roster, "/")
  is_metadata <- last_part(files$entry) == "submission_metadata.yml" &
    files$site != "gradescope"
  submitters <- lapply(files$path[is_metadata], read_gradescope, call)
  is_other <- is_metadata | files$path %in% rosters | files$owner %in% the_site
  files <- files[!is_other & !duplicated(files$path, incomparables = NA), ]
  files <- share_loose_files(files)
  if (all(is.na(files$owner))) {
    abort("file", "{.file {as_utf8(paths)}} ha{?s/ve} no homework.", call)
  }
  own <- split(files, factor(files$owner, unique(files$owner)))
  students <- do.call(rbind, unname(lapply(own, student_of, scratch)))
  students <- add_submitters(students, do.call(rbind, submitters))
  if (!is.null(people)) {
    students <- apply_roster(students, people, call)
  }
  students <- settle_ids(students)
  students$claims <- students$row <- rownames(students) <- NULL
  with_unclaimed(students, files[is.na(files$owner), ])
}

# The files at one of `paths`, and whose they are. One of several folders may be
# a student's own, so its name counts.
owned_files <- function(path, paths, scratch, call) {
  files <- list_download(path, scratch, call)
  source <- normalizePath(path, "/")
  is_named <- length(paths) > 1 && (dir.exists(path) || is_zip(path))
  names(files)[[1]] <- "entry"
  if (is_named) {
    files$entry <- paste(
      last_part(source),
      files$entry,
      sep = "/",
      recycle0 = TRUE
    )
  }
  within <- if (length(paths) > 1) paste0(dirname(source), "/") else ""
  cbind(
    files,
    owners_of(files$entry, within),
    source = rep(source, nrow(files))
  )
}

# Files that match no student are kept with the table, for the review. If one
# could be a script or a report, it may belong to any student who lacks that
# kind of file.
with_unclaimed <- function(students, files) {
  warn_unclaimed(files$entry)
  roles <- setdiff(file_role(files$entry), "")
  lacks <- \(own) !all(roles %in% file_role(names(own)))
  at <- vapply(students$files, lacks, TRUE)
  text <- "Some files in the download match no student, and may be this one's."
  students$problems[at] <- join_lines(students$problems[at], text)
  files <- files[!is.na(files$path), c("entry", "path", "source")]
  structure(students, unclaimed = if (nrow(files) > 0) files)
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
  added$group <- stats::ave(people$id, people$site_id, FUN = group_cell)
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
  students$notes[unknown] <- join_lines(students$notes, text)[unknown]
  students
}
