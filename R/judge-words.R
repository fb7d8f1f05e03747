# Words for what happened to a student's files. See student-script.R for events.

# `error` is R's message, or "" if the file is not text.
word_unreadable <- function(error) {
  if (error == "") {
    return(sentence(
      "The file does not hold plain text, or is larger than 20 MB, so nothing
       was checked. Save it as an R script."
    ))
  }
  first <- sub("\n.*", "", error)
  first <- sub("^<text>:([0-9]+):[0-9]+:", "Line \\1 has an", first)
  paste0(
    "R cannot read the file, so nothing was checked. ",
    condition_text(simpleCondition(first)),
    ". Fix it, and check that `source()` runs the file."
  )
}

# Completes "... because ...". `stopped` is from attempt().
word_stop <- function(stopped, seconds = NA) {
  in_gb <- \(text) sprintf(text, process_limits[[stopped$cause]] / 2^30)
  cause <- switch(
    stopped$cause,
    time = paste("the time limit of", count_of(seconds, "second"), "ran out"),
    memory = in_gb("the code took more than %g GB of memory"),
    disk = in_gb("the code wrote more than %g GB of files"),
    processes = "the code started too many processes",
    earlier = "an earlier check did not finish",
    error = sprintf("the marker met the error \"%s\"", stopped$text),
    "R crashed"
  )
  paste(c(cause, sprintf("on line %s", stopped$line)), collapse = " ")
}

refusal_phrases <- c(
  file = "tries to use a file outside its own folder, which is not allowed",
  network = "tries to use the network, which is not allowed in marking"
)

# A sentence, or none if nothing was `refused`.
word_refusal <- function(subject, refused) {
  sprintf(
    "%s %s.",
    subject,
    refusal_phrases[intersect(refused, names(refusal_phrases))]
  )
}

word_event <- function(event) {
  what <- switch(
    event$refused %||% event$kind,
    file = ,
    network = refusal_phrases[[event$refused %||% event$kind]],
    install = "tries to install or remove a package, which was not done",
    folder = "changes the working folder, which was ignored",
    no_time = "was not run, because the lines before it took too long",
    late = "took too long, and was stopped",
    failure_phrase(event)
  )
  where <- c(paste("Line", event$line), sprintf("of `%s`", event[["file"]]))
  paste0(paste(c(where, what), collapse = " "), ".")
}

word_culprit <- function(event) {
  paste(
    "The function may need a line that did not run here.",
    word_event(event)
  )
}

word_events <- function(events) {
  events <- Filter(function(event) !event$left_out, events)
  more <- if (length(events) > 5) {
    lines <- count_of(length(events) - 5, "more line")
    sprintf("There are notes like these on %s.", lines)
  }
  c(vapply(utils::head(events, 5), word_event, ""), more)
}
