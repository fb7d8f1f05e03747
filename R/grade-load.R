# Brings a student's script, and as much of their report as is needed, into
# their R process.

load_script <- function(work, code) {
  numbers <- line_numbers(code)
  load_lines(work, as.list(code), numbers)
  # A student must reach the same state to see what the check saw.
  name <- encodeString(as_utf8(basename(work$submission$file)), quote = '"')
  left_out <- Filter(function(event) event$left_out, work$events)
  at <- which(numbers %in% vapply(left_out, `[[`, 1, "line"))
  work$opening <- c(
    if (length(at) == 0) {
      sprintf("source(%s)", name)
    } else {
      c(
        "# This runs your script, without the lines that use your functions.",
        sprintf("invisible(eval(parse(%s)[-%s]))", name, value_code(at))
      )
    },
    if (any(grepl("RNGkind|RNGversion|kind *=", work$submission$text))) {
      "RNGkind(\"default\", \"default\", \"default\")"
    }
  )
  work$student$before <- work$opening
  NULL
}

line_numbers <- function(code, before = 0) {
  before + vapply(attr(code, "srcref"), `[[`, 1L, 1)
}

load_lines <- function(work, lines, numbers, file = NULL) {
  plan <- work$plan
  loaded <- work$student$ask(
    "run_their_lines",
    lines,
    numbers,
    plan$names,
    plan$seconds
  )
  work$events <- c(work$events, lapply(loaded$events, c, file = file))
  work$loaded <- loaded
  work$student$names <- lapply(loaded$names, \(x) deparse_code(as.name(x)))
  work$student$code <- work$student$names
}

# The report's code, cut before each line that plays a game. A report may define
# several boards, and Part A's is in place when it is first played on. Each
# stage has its `lines` and their `numbers`.
report_stages <- function(submission, play_name) {
  script <- tolower(as_utf8(basename(submission$file)))
  lines <- list()
  numbers <- integer()
  for (chunk in submission$report$chunks) {
    code <- parse_code(chunk$text)
    if (is.expression(code)) {
      lines <- c(lines, as.list(code))
      numbers <- c(numbers, line_numbers(code, chunk$before))
    }
  }
  sources <- vapply(lines, \(x) script %in% tolower(file_names_in(x)), TRUE)
  plays <- vapply(lines, \(x) play_name %in% all.names(as.expression(x)), TRUE)
  stages <- split(which(!plays & !sources), cumsum(plays)[!plays & !sources])
  lapply(unname(stages), \(at) list(lines = lines[at], numbers = numbers[at]))
}

load_stage <- function(work, stage) {
  report <- as_utf8(basename(work$submission$report$file))
  load_lines(work, stage$lines, stage$numbers, report)
  text <- "# Now run the code of your report, as far as line %d."
  work$read_to <- max(work$read_to, stage$numbers)
  work$student$before <- c(work$opening, sprintf(text, work$read_to))
}

# Runs the report's lines that load packages and files, or define what the
# script does not. Returns whether there were any.
load_report_setup <- function(work) {
  stages <- report_stages(work$submission, work$loaded$names$play_cl %||% "")
  lines <- do.call(c, lapply(stages, `[[`, "lines"))
  numbers <- unlist(lapply(stages, `[[`, "numbers"))
  sets_up <- function(line) {
    any(c("library", "require", "source") %in% called_in(line)) ||
      (is_assignment(line) && !any(names_set_by(line) %in% work$loaded$objects))
  }
  at <- which(vapply(lines, sets_up, TRUE))
  if (length(at) > 0) {
    load_stage(work, list(lines = lines[at], numbers = numbers[at]))
  }
  length(at) > 0
}
