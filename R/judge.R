# Turns evidence into verdicts. The files judge-*.R run no student's code, and
# open none of the student's files.

# Returns a verdict on the `file` itself, on each function, and on any `report`.
judge_student <- function(evidence, job, assignment, plan) {
  verdicts <- judge_code(evidence, job, assignment, plan)
  if (plan$reports && !is_stopped(evidence)) {
    verdicts$report <- judge_report(evidence, job, verdicts, assignment, plan)
  }
  from_download <- \(field) unlist(strsplit(job[[field]], "\n", fixed = TRUE))
  problems <- from_download("problems")
  is_own <- startsWith(problems, "The file `")
  verdicts$file$problems <- c(
    problems[is_own],
    for_teacher(problems[!is_own]),
    verdicts$file$problems
  )
  verdicts$file$notes <- c(
    for_teacher(from_download("notes")),
    verdicts$file$notes
  )
  verdicts$file$of_download <- c(problems, from_download("notes"))
  lapply(verdicts, with_private_lines)
}

judge_code <- function(evidence, job, assignment, plan) {
  roles <- rlang::set_names(roles_in(assignment))
  code <- evidence$code
  unchecked <- function(cause, verdict = list(ok = NA)) {
    c(list(file = list(problems = cause)), lapply(roles, \(role) verdict))
  }
  stopped <- evidence$stopped %||% code$stopped
  if (!is.null(stopped)) {
    cause <- word_stop(stopped, plan$limits$code)
    return(unchecked(sprintf("Nothing was checked, because %s.", cause)))
  } else if (!is.null(code$unreadable)) {
    return(unchecked(word_unreadable(code$unreadable)))
  } else if (is.null(code$loaded) && job$core$lacks_code) {
    what <- if (length(job$files) == 0) "Nothing" else "No R code"
    absent <- list(ok = FALSE, absent = TRUE)
    return(unchecked(paste(what, "was handed in."), absent))
  } else if (is.null(code$loaded)) {
    cause <- "No function was checked, as the file that has them is not known."
    return(unchecked(c(cause, if (!plan$reports) job$core$doubts)))
  }
  judge <- function(role) {
    verdict <- weigh_doubts(
      judge_role(role, code, assignment, plan),
      code,
      role
    )
    doubt_settings(verdict[names(verdict) != "failure"], job$differences)
  }
  own_events <- Filter(\(event) is.null(event[["file"]]), code$events)
  c(list(file = list(notes = word_events(own_events))), lapply(roles, judge))
}

judge_role <- function(role, code, assignment, plan) {
  name <- code$loaded$names[[role]]
  found <- code$functions[[role]]
  shows_itself <- c(code$before, name)
  verdict <- if (is.null(name)) {
    judge_absence(role, code, plan)
  } else if (role %in% code$loaded$empty) {
    text <- "It is still the starter's empty function."
    list(ok = FALSE, absent = TRUE, problems = text, replay = shows_itself)
  } else if (role %in% code$loaded$borrowed) {
    text <- "It uses the solution in the chancegames package. Write your own."
    list(ok = FALSE, problems = text, replay = shows_itself)
  } else if (is.null(found)) {
    no_verdict("It was not checked, because only the report defines it.")
  } else if (is_stopped(found)) {
    judge_stop(found, plan)
  } else {
    switch(
      role,
      play_cl = judge_play(found, code, plan),
      make_random_board = judge_maker(found),
      show_board = judge_drawing(found, code, assignment),
      judge_lab_function(found, code)
    )
  }
  if (!is.null(name) && name != role) {
    text <- sprintf("Your `%s()` was marked as this function.", name)
    verdict$notes <- c(text, verdict$notes)
  }
  verdict
}

# A function with nearly the right name may be the one that was meant. And a
# line that did not run here may be the one that defines it.
judge_absence <- function(role, code, plan) {
  loaded <- code$loaded
  wanted <- plan$names[[role]]
  others <- setdiff(loaded$functions, unlist(loaded$names))
  distance <- utils::adist(plain_names(others), plain_names(wanted[[1]]))[, 1]
  verb <- sub("_.*", "", role)
  is_near <- distance <= 2 |
    (verb %in% c("play", "show") & startsWith(tolower(others), verb))
  near <- others[is_near][which.min(distance[is_near])]
  may_define <- \(event) isTRUE(event$runs_file) || any(event$sets %in% wanted)
  culprit <- Find(may_define, failed_lines(code$events))
  text <- "The file defines no function with this name."
  if (length(near) > 0) {
    advice <- "It has `%s()`. To mark that instead, add
      `functions = c(%s = \"%s\")` to the assignment."
    no_verdict(paste(text, sentence(advice, near, role, near)))
  } else if (!is.null(culprit)) {
    no_verdict(word_culprit(culprit))
  } else {
    exists <- sprintf("exists(\"%s\", inherits = FALSE)", wanted[[1]])
    list(
      ok = FALSE,
      absent = TRUE,
      problems = text,
      replay = c(code$before, exists)
    )
  }
}

failed_lines <- function(events) {
  Filter(\(event) event$kind %in% c("error", "late", "no_time"), events)
}

# A mistake is not held against a student if it may come from something that
# works on their computer but not on this one.
weigh_doubts <- function(verdict, code, role) {
  if (isTRUE(verdict$ok) || isTRUE(verdict$absent)) {
    return(verdict)
  }
  failure <- verdict$failure
  uses <- c(code$loaded$uses[[role]], code$functions$play_cl$part_a$board$code)
  matters <- function(event) {
    (isTRUE(failure$undefined) && !event$left_out) || any(event$sets %in% uses)
  }
  culprit <- Find(matters, failed_lines(code$events))
  packages <- union(code$loaded$packages, failure$package)
  lacks <- is.na(verdict$ok) ||
    !is.null(culprit) ||
    identical(failure$kind, "error")
  doubt <- if (length(packages) > 0 && lacks) {
    word_missing_packages(packages)
  } else if (!is.null(culprit)) {
    word_culprit(culprit)
  } else {
    word_refusal("The function", failure$refused)
  }
  if (length(doubt) == 0) {
    return(verdict)
  }
  kept <- if (is.na(verdict$ok)) verdict$problems
  c(
    no_verdict(unique(c(doubt, kept))),
    verdict[intersect(c("pictures", "summary"), names(verdict))]
  )
}

# A function that is wrong for our game may be right for the one in its report.
doubt_settings <- function(verdict, differences) {
  if (
    !isFALSE(verdict$ok) || isTRUE(verdict$absent) || length(differences) == 0
  ) {
    return(verdict)
  }
  text <- "It fails, but the report was written with other settings."
  c(
    no_verdict(c(text, verdict$problems)),
    verdict[intersect("pictures", names(verdict))]
  )
}

judge_maker <- function(found) {
  summary <- if (found$check$judged) describe_board_check(found$check)
  c(verdict_of(found$check, found$failure), list(summary = summary))
}

judge_lab_function <- function(found, code) {
  verdict <- verdict_of(found$check, found$failure)
  verdict$replay <- if (!verdict$ok) c(code$before, verdict$replay)
  verdict
}
