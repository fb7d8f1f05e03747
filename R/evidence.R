# Gathers all that can be learnt from one student's files, as plain data. The
# files evidence-*.R decide what to ask a student's code next, and leave the
# verdicts to judge-*.R.

# The evidence has the `texts` of the files that are code, what examine_code()
# found as `code`, and what examine_report() found as `report`.
gather_evidence <- function(job, plan) {
  is_code <- is_code_file(names(job$files))
  texts <- lapply(job$files[is_code], text_in_file)
  report <- if (plan$reports) examine_report(job, texts, plan)
  code <- with_default_seed(
    plan$seed,
    examine_code(job, texts, plan, report$knitted$boards)
  )
  if (!is.null(report$knitted)) {
    report$knitted$boards <- NULL
    report$boards <- code$report_boards
  }
  code$report_boards <- NULL
  list(texts = texts, code = code, report = report)
}

# Whether the same files would give the same evidence again.
is_repeatable <- function(evidence) {
  stops <- c(
    list(evidence, evidence$code, evidence$report$knitted),
    evidence$code$functions,
    evidence$code$functions$play_cl
  )
  !any(vapply(stops, is_stopped, TRUE))
}

# The value of `step`. If the step stops, the result has `stopped` instead, with
# a `cause` as from signal_stop(), and any `line` or `text`.
attempt <- function(step) {
  tryCatch(
    step,
    chancegames_stopped = \(cnd) {
      list(stopped = list(cause = cnd$cause, line = cnd$line))
    },
    error = \(cnd) {
      list(stopped = list(cause = "error", text = condition_text(cnd)))
    }
  )
}

is_stopped <- function(found) {
  is.list(found) && !is.null(found[["stopped"]])
}

# Returns why the code is `unreadable` or `stopped`, or else what was `loaded`,
# the `events` of its lines, and the evidence on each of its `functions`. It
# also has the `report_boards` that are among the report's `objects`.
examine_code <- function(job, texts, plan, objects) {
  source <- their_source(job$core, texts, plan)
  alone <- \() {
    list(report_boards = read_report_boards(objects, NULL, NULL, plan))
  }
  if (is.null(source$lines)) {
    return(c(source, alone()))
  }
  copies <- lay_out_files(job$files, texts, source$name)
  student <- start_student(
    copies,
    plan$limits$code,
    plan$confinement,
    source$name
  )
  on.exit(student$end())
  session <- attempt(load_source(student, source, plan))
  if (is_stopped(session)) {
    return(c(session, alone()))
  }
  examine <- if (is.null(plan$trials)) examine_lab else examine_game
  found <- examine(session, plan)
  # What a function could not find may be in the report.
  if (lacks_object(found$functions)) {
    more <- attempt(load_report_setup(found$session, plan))
    if (!is.null(more$student)) {
      found <- examine(more, plan)
    }
  }
  session <- found$session
  list(
    loaded = session$loaded,
    events = session$events,
    before = session$student$before,
    has_report = !is.null(source$report),
    functions = found$functions,
    report_boards = read_report_boards(
      objects,
      session$student,
      found$maker,
      plan
    )
  )
}

lacks_object <- function(found) {
  parts <- if (is.list(found)) unclass(found)
  isTRUE(parts[["undefined"]]) || any(vapply(parts, lacks_object, TRUE))
}

# The functions that are worth trying.
usable_roles <- function(loaded) {
  setdiff(names(loaded$names), c(loaded$borrowed, loaded$empty))
}

examine_lab <- function(session, plan) {
  roles <- rlang::set_names(usable_roles(session$loaded))
  examine <- function(role) {
    tried <- lab_trial(role)(session$student, plan$seconds)
    failures <- Filter(length, pluck(tried$runs, "failure"))
    list(check = new_lab_check("", "", list(tried)), failure = failures[1][[1]])
  }
  list(session = session, functions = lapply(roles, \(x) attempt(examine(x))))
}

# The function that tries each of the labs' functions. It takes a student, as in
# checker-student.R, and the seconds, and returns the `findings` and the `runs`.
lab_trial <- function(role) {
  switch(
    role,
    play_show = try_shows,
    can_open_door = try_rule,
    get_other_door = try_host
  )
}
