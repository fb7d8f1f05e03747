# What grade_homework() is given, as the rows of its table and a job for each.
#
# A job is a submission (see grade-files.R) or a student, who has `files`.

is_for_students <- function(paths) {
  is.data.frame(paths) ||
    (rlang::is_string(paths) && is_zip(paths) && !dir.exists(paths))
}

student_jobs <- function(students, call) {
  columns <- c(
    "id",
    "name",
    "email",
    "site",
    "site_id",
    "late",
    "group",
    "return_as"
  )
  if (!all(c("id", "files") %in% names(students)) || !is.list(students$files)) {
    wanted <- "paths, or the result of read_submissions()"
    abort_argument(students, "paths", wanted, call)
  }
  text <- function(name, i) as_text(students[[name]][i])
  jobs <- lapply(seq_len(nrow(students)), function(i) {
    list(
      id = if (nzchar(text("id", i))) text("id", i) else NA_character_,
      files = check_student_files(students$files[[i]], call),
      group = text("group", i),
      problems = text("problems", i),
      notes = text("notes", i)
    )
  })
  rows <- as.list(students)[intersect(columns, names(students))]
  absent <- setdiff(c("site_id", "return_as"), names(rows))
  rows[absent] <- list(rep(NA_character_, length(jobs)))
  list(jobs = jobs, rows = rows)
}

check_student_files <- function(files, call) {
  if (length(files) == 0 || identical(files, NA)) {
    return(character())
  }
  if (!is.character(files) || anyNA(files)) {
    abort_argument(files, "paths$files", "a list of paths", call)
  }
  gone <- files[!file.exists(files)]
  if (length(gone) > 0) {
    hint <- "Unpacked files last until R ends, so read the download again."
    problem <- "{.file {as_utf8(gone[[1]])}} does not exist."
    abort("file", c(problem, i = hint), call)
  }
  names <- as_utf8(rlang::names2(files))
  unusable <- !nzchar(names) | leads_outside(names)
  names[unusable] <- last_part(files[unusable])
  stats::setNames(files, names)
}

script_jobs <- function(paths, reports, call) {
  jobs <- read_submissions_at(paths, call)
  files <- vapply(jobs, `[[`, "", "file")
  ids <- vapply(files, student_id, "", USE.NAMES = FALSE)
  warn_left_out(paths[dir.exists(paths)])
  if (reports) {
    alone <- !dirname(files) %in% dirname(files)[duplicated(dirname(files))]
    jobs <- Map(script_as_student, jobs, ids, alone)
  }
  list(jobs = jobs, rows = list(id = ids, file = files))
}

# Unless a script is `alone` in its folder, a file there is its student's only
# if it has the name of the script or its report, or if they use it.
script_as_student <- function(submission, id, alone) {
  folder <- dirname(submission$file)
  near <- files_near(folder)
  code <- c(submission$file, submission$report$file)
  scripts <- near[file_role(near) == "script"]
  is_own <- (alone && length(scripts) == 1) |
    file_stem(near) %in% file_stem(code) |
    tolower(last_part(near)) %in% names_used_by(code) |
    last_part(near) %in% last_part(gather(submission$companions, "file"))
  paths <- paste(folder, near[is_own], sep = "/")
  list(
    id = if (grepl("^[0-9]+$", id)) id else NA_character_,
    files = stats::setNames(paths, as_utf8(near[is_own])),
    script = last_part(submission$file),
    group = "",
    problems = "",
    notes = ""
  )
}

warn_left_out <- function(folders) {
  left_out <- unlist(lapply(folders, function(folder) {
    names <- as_utf8(list.files(folder, recursive = TRUE))
    names <- names[!is_clutter(names)]
    owner <- owners_of(names)$owner
    has_script <- owner %in% owner[grepl("[.][Rr]$", names)]
    is_work <- nzchar(file_role(names)) | is_zip(names)
    at <- which(is_work & !is.na(owner) & !has_script)
    names[at[!duplicated(owner[at])]]
  }))
  if (length(left_out) > 0) {
    warn(
      "left_out",
      paste(
        "These files are from students who have no R script, and so no row:",
        format_some(encodeString(left_out, quote = '"'), 50)
      ),
      "For a row for each student, give `grade_homework()` the result of",
      "`read_submissions()`."
    )
  }
}

# Nothing in one student's files may cost the others their verdicts.
mark_job <- function(job, plan) {
  mark <- if (is.null(job[["files"]])) mark_submission else mark_student
  tryCatch(mark(job, plan), error = function(cnd) {
    text <- "Nothing was checked, because the marker met the error \"%s\"."
    verdicts <- nothing_checked(sprintf(text, condition_text(cnd)))
    list(verdicts = verdicts, finished = FALSE)
  })
}

# All that a job's verdicts depend on, but for the teacher's settings.
job_contents <- function(job) {
  if (!is.null(job[["files"]])) {
    return(replace(job, "files", list(vapply(job$files, file_hash, ""))))
  }
  list(
    basename(c(job$file, job$report$file)),
    list(job$text, job$report$chunks),
    lapply(job$companions, \(x) list(x$path, file_hash(x$file)))
  )
}
