# Brings a student's code, and as much of their report as is needed, into their
# R process.
#
# A `session` has the `student`, their `source` code, what has been `loaded`,
# the `events` (what went wrong in its lines, or was skipped), and the line of
# the report that it has been `read_to`.

# The `name` of the file that has their functions, its `lines` with their
# `numbers`, and the same for any separate `report`. If R cannot read that file,
# it is `unreadable`, with R's error if there is one.
their_source <- function(core, texts, plan) {
  name <- if (is.null(plan$trials)) core$report else core[["script"]]
  if (is.null(name)) {
    return(NULL)
  }
  read <- \(name) c(code_lines(chunks_in(name, texts[[name]])), name = name)
  code <- if (file_role(name) == "script") parse_code(texts[[name]])
  if (is.null(texts[[name]]) || inherits(code, "error")) {
    return(list(unreadable = if (is.null(texts[[name]])) "" else code$message))
  }
  source <- read(name)
  source$sets_generator <- any(grepl(
    "RNGkind|RNGversion|kind *=",
    texts[[name]]
  ))
  if (!is.null(core$report) && core$report != name) {
    report <- read(core$report)
    script <- file_key(name)
    names_it <- \(line) script %in% file_key(strings_in(line))
    source$report <- some_lines(report, !vapply(report$lines, names_it, TRUE))
  }
  source
}

some_lines <- function(code, at) {
  list(name = code$name, lines = code$lines[at], numbers = code$numbers[at])
}

load_source <- function(student, source, plan) {
  session <- load_lines(list(student = student, source = source), source, plan)
  session$opening <- session$student$before <- opening_lines(session)
  # A function that the script lacks may be in the report, or in a file that the
  # report runs.
  absent <- unlist(plan$names[setdiff(
    names(plan$names),
    names(session$loaded$names)
  )])
  may_define <- function(line) {
    any(absent %in% names_set_by(line)) || "source" %in% called_in(line)
  }
  at <- vapply(source$report$lines, may_define, TRUE) & length(absent) > 0
  load_report_lines(session, which(at), plan)
}

# The code with which a student reaches the state that the check began in.
opening_lines <- function(session) {
  source <- session$source
  name <- encodeString(last_part(source$name), quote = '"')
  left_out <- Filter(function(event) event$left_out, session$events)
  at <- which(source$numbers %in% gather(left_out, "line"))
  c(
    if (file_role(source$name) == "report") {
      "# First run the chunks of your report that define your functions."
    } else if (length(at) == 0) {
      sprintf("source(%s)", name)
    } else {
      c(
        "# This runs your script, without the lines that use your functions.",
        sprintf("invisible(eval(parse(%s)[-%s]))", name, value_code(at))
      )
    },
    if (source$sets_generator) "RNGkind(\"default\", \"default\", \"default\")"
  )
}

# `file` names the lines' file in a note, unless it is the main one.
load_lines <- function(session, code, plan, file = NULL) {
  loaded <- session$student$ask(
    "run_their_lines",
    code$lines,
    code$numbers,
    plan[c("names", "empty", "seconds")]
  )
  session$events <- c(session$events, lapply(loaded$events, c, file = file))
  session$loaded <- loaded[names(loaded) != "events"]
  names <- lapply(loaded$names, \(name) deparse_code(as.name(name)))
  session$student[c("names", "code")] <- list(names)
  session
}

load_report_lines <- function(session, at, plan) {
  if (length(at) == 0) {
    return(session)
  }
  code <- some_lines(session$source$report, at)
  session <- load_lines(session, code, plan, last_part(code$name))
  session$read_to <- max(session$read_to, code$numbers)
  text <- "# Now run the code of your report, as far as line %d."
  session$student$before <- c(session$opening, sprintf(text, session$read_to))
  session
}

# The positions of the report's lines, split into groups. A new group starts
# wherever the report begins to play games. A report may define several boards,
# and the board of Part A is the one that is defined when the first game is
# played.
report_stages <- function(session) {
  lines <- session$source$report$lines
  plays <- vapply(lines, mentions, TRUE, session$loaded$names$play_cl)
  starts <- plays & !c(TRUE, plays)[seq_along(plays)]
  unname(split(seq_along(lines), cumsum(starts)))
}

mentions <- function(line, names) {
  any(names %in% all.names(as.expression(line)))
}

# Runs the report's lines that load packages and files, or define what the
# script does not. Returns NULL if there are none. Lines that call the student's
# functions are sent too, and are skipped. Then the student is not blamed for an
# error in a line that depends on them.
load_report_setup <- function(session, plan) {
  lines <- session$source$report$lines
  sets_up <- function(line) {
    is_new <- !any(names_set_by(line) %in% session$loaded$objects)
    any(c("library", "require", "source") %in% called_in(line)) ||
      (is_assignment(line) && is_new)
  }
  uses <- vapply(lines, mentions, TRUE, unlist(plan$names))
  needed <- vapply(lines, sets_up, TRUE)
  if (any(needed)) load_report_lines(session, which(needed | uses), plan)
}
