# What is checked about a whole class before any of its code runs. A mistake in
# the teacher's settings must not become everyone's low score.

# A `job` has a student's `id`, `group`, `site`, `source`, `problems`, `notes`
# and `files`. `records` describes each file (see grade-records.R), and `core`
# says which are the script, the report and the knitted report.
student_jobs <- function(students, assignment, call) {
  if (!all(c("id", "files") %in% names(students)) || !is.list(students$files)) {
    wanted <- "paths, or the result of read_submissions()"
    abort_argument(students, "paths", wanted, call)
  }
  lapply(seq_len(nrow(students)), function(i) {
    fields <- c("id", "group", "site", "source", "problems", "notes")
    job <- lapply(rlang::set_names(fields), \(x) as_text(students[[x]][i]))
    job$id[job$id == ""] <- NA
    job$files <- check_student_files(students$files[[i]], call)
    job$records <- file_records(job$files)
    c(job, list(core = find_core_files(job, assignment)))
  })
}

check_student_files <- function(files, call) {
  if (length(files) == 0 || identical(files, NA)) {
    return(stats::setNames(character(), character()))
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

# Whether at least half of those who handed in anything have a report.
has_most_reports <- function(jobs) {
  roles <- Filter(length, lapply(jobs, \(job) file_role(names(job$files))))
  has <- vapply(roles, \(role) any(role %in% c("report", "knitted")), TRUE)
  if (any(has) && mean(has) < 0.5) {
    inform(
      "assumed",
      "Most students have no report, so only the scripts were marked.",
      "To mark the reports too, use `reports = TRUE`."
    )
  }
  !isTRUE(mean(has) < 0.5)
}

check_most_names <- function(jobs, assignment, call) {
  cores <- pluck(jobs[lengths(pluck(jobs, "files")) > 0], "core")
  names <- gather(cores, "misnamed")
  wrong <- names[!names %in% c("", NA)]
  if (length(wrong) > max(length(names) / 2, 2)) {
    wrong <- sub(", .*", "", wrong)
    abort(
      "assignment",
      c(
        "{length(wrong)} of {length(names)} students have files with other names
         than {.file <ID>_{assignment$name}}, so nothing was marked.",
        x = "For example: {.file {utils::head(unique(wrong), 3)}}.",
        i = "If that is what you asked for, say so in {.fn make_assignment}.",
        i = "If your course site renamed them, put each student's files in a
             folder, under their own names.",
        i = "To mark only the functions, use {.code reports = FALSE}."
      ),
      call
    )
  }
}

# Adds to each job the `differences` between its report's settings and ours.
with_differences <- function(jobs, assignment, call) {
  boards <- c(list(assignment[["board"]]), assignment$other_boards)
  ours <- lapply(boards, function(board) {
    text <- starter_files(replace(assignment, "board", list(board)), "0")
    recorded_settings(strsplit(text[["Rmd"]], "\n")[[1]])
  })
  recorded <- lapply(jobs, function(job) {
    if (!is.null(job$core$report)) {
      recorded_settings(text_in_file(job$files[[job$core$report]]))
    }
  })
  differences <- lapply(recorded, function(theirs) {
    found <- lapply(ours, word_differences, theirs)
    found[[which.min(lengths(found))]]
  })
  n_differ <- sum(lengths(differences) > 0)
  n_recorded <- sum(lengths(recorded) > 0)
  if (n_differ > n_recorded / 2) {
    counts <- table(unlist(differences))
    common <- names(counts)[counts > max(counts) / 2]
    abort(
      "assignment",
      c(
        "{n_differ} of {n_recorded} report{?s} {?was/were} written with other
         settings than these, so nothing was marked.",
        rlang::set_names(sprintf("{common[[%d]]}", seq_along(common)), "x"),
        i = "Give the marker the {.arg assignment}, or the settings, that you
             gave to {.fn use_homework}."
      ),
      call
    )
  }
  Map(\(job, found) c(job, list(differences = found)), jobs, differences)
}

# The code of each setting in a report's chunk `settings`, which is not run.
recorded_settings <- function(lines) {
  is_settings <- \(chunk) grepl("[{]r,? +settings *[,}]", chunk$options)
  code <- code_lines(Filter(is_settings, report_chunks(lines)))$lines
  code <- Filter(is_assignment, code)
  values <- lapply(code, `[[`, 3)
  names(values) <- vapply(code, \(line) deparse1(line[[2]]), "")
  game <- c(board = "board_a", spinner = "spinner_a", rules = "rules_a")
  settings <- stats::setNames(values[game], names(game))
  if (rlang::is_call(values[["settings"]], "list")) {
    listed <- as.list(values[["settings"]])[-1]
    settings <- c(
      settings,
      listed,
      questions = if (is.null(listed$questions)) "none"
    )
  } else {
    # In a starter file from version 0.3.0, the number of games is only in the
    # text.
    said <- all_matches(lines, "then plays ([0-9,]+) games in a loop")
    settings$n_games <- as.double(gsub(",", "", utils::head(said, 1)))
  }
  vapply(settings[lengths(settings) > 0], deparse1, "")
}

word_differences <- function(ours, theirs) {
  names <- intersect(names(ours), names(theirs))
  names <- names[ours[names] != theirs[names]]
  brief <- \(code) {
    sub("^(.{70}).{4,}", "\\1...", sub("^chancegames::", "", code))
  }
  text <- sprintf(
    "`%s` is %s in the report, but %s here.",
    names,
    brief(theirs[names]),
    brief(ours[names])
  )
  text[names == "wording"] <- "The report's own `questions` have other words."
  replace(text, names == "board", "The report has another `board`.")
}
