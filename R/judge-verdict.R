# A verdict has `ok` (NA if we cannot judge), `problems` and `notes`, and for
# the feedback page a `summary`, `replay`, `moves` and `pictures`. Its `private`
# lines are those that only the teacher should see. A function that is `absent`
# has not been written, and `mistakes` are those that explain all that it does.

# Marks lines that would mean nothing to a student, or are not theirs to see.
for_teacher <- function(lines) {
  stats::setNames(as.character(lines), rep("teacher", length(lines)))
}

with_private_lines <- function(verdict) {
  lines <- c(verdict$problems, verdict$notes)
  verdict$private <- unname(lines[rlang::names2(lines) == "teacher"])
  verdict$problems <- unname(verdict$problems)
  verdict$notes <- unname(verdict$notes)
  verdict
}

no_verdict <- function(cause) {
  list(ok = NA, problems = for_teacher(cause))
}

judge_stop <- function(found, plan) {
  cause <- word_stop(found$stopped, plan$limits$code)
  no_verdict(sprintf("It was not checked, because %s.", cause))
}

# A check's verdict. Advice about the time limit goes to the teacher, because a
# student cannot raise the limit that is used in marking.
verdict_of <- function(check, failure) {
  problems <- sub(paste0(" ", slow_advice), "", check$problems, fixed = TRUE)
  if (is.na(check$ok)) {
    problems <- for_teacher(problems)
  } else if (identical(failure$kind, "late")) {
    problems <- c(problems, for_teacher(slow_advice))
  }
  list(
    ok = check$ok,
    problems = problems,
    notes = check$notes,
    replay = check$replay,
    failure = failure
  )
}
