# Words for what went wrong in a call, for advice, and for a lack of a verdict.

slow_advice <- "If it is only slow, the check needs a higher `time_limit`."

word_failure <- function(failure, advice_if_late) {
  advice <- if (failure$kind == "late") {
    paste(advice_if_late, slow_advice)
  }
  text <- paste(
    after_seed(failure$seed),
    "your function",
    failure_phrase(failure)
  )
  paste(c(paste0(text, "."), advice), collapse = " ")
}

# Completes "your function ...". See student-call.R for the kinds.
failure_phrase <- function(failure) {
  switch(
    failure$kind,
    late = paste(
      "did not return within",
      count_of(signif(failure$seconds, 2), "second")
    ),
    error = paste0(
      "stopped with the error \"",
      failure$text,
      "\"",
      if (!is.null(failure$place)) paste(", on", failure$place)
    ),
    form = paste0(
      "returned ",
      describe(failure$value),
      if (!is.null(failure$field)) paste0(" as `", failure$field, "`"),
      ". It must ",
      failure$wanted
    ),
    no_board = "returned NULL. It must return a board",
    no_game = sentence(
      "returned %s. End it with
       `list(winner = , turns = , chutes = , ladders = )`",
      describe(failure$value)
    ),
    field = field_phrase(failure)
  )
}

field_phrase <- function(failure) {
  if (is.null(failure$value)) {
    text <- "returned no `%s`. It must return `winner`, `turns`, `chutes` and
      `ladders`, by name"
    return(sentence(text, failure$field))
  }
  wanted <- if (failure$field == "winner") {
    "the winning player's number, or NA if nobody won"
  } else {
    text <- "a whole number, 0 or more, for each player, and `n_players` is %s"
    sprintf(text, failure$n_players)
  }
  text <- "returned `%s` as %s. It must be %s"
  sprintf(text, failure$field, describe(failure$value), wanted)
}

word_endless_game <- function(prepared) {
  if (length(prepared$traps) > 0) {
    text <- "A player can be stuck for good (on %s). When every player is, stop
      with `winner = NA`."
    return(sentence(text, format_some(prepared$traps)))
  }
  text <- "Check that its loop ends when a player reaches square %s, by a spin
    or by a ladder, and that every face of the spinner can come up."
  sentence(text, format_count(n_squares(prepared$setup$board)))
}

word_own_seed <- function(run, things) {
  clocks <- c("Sys.time", "Sys.Date", "proc.time", "date")
  cause <- if ("set.seed" %in% run$code && any(clocks %in% run$code)) {
    "Your function sets the seed from the clock, as `set.seed(Sys.time())` does.
     Calls in the same second then give the same %s, and nobody can repeat your
     results later."
  } else {
    "Your function's %s do not follow the seed that is set before it is called.
     It probably calls `set.seed()` or passes a `seed`, or else draws no new
     random numbers."
  }
  paste(sentence(cause, things), "Set the seed once, outside the function.")
}

# Advice that does not affect the verdict.
word_notes <- function(run) {
  labels <- unlist(run$labels[lengths(run$labels) == 1])
  renamed <- labels[labels != names(labels)]
  read <- encodeString(sprintf("`%s` as `%s`", renamed, names(renamed)))
  warned <- "%s your function gave the warning \"%s\". Find its cause, because a
    warning is often the sign of a mistake."
  loud <- "One call of your function prints about %s characters, which would
    flood a simulation. Remove its calls to `print()`, `cat()` and `message()`,
    or turn them off by default."
  printed <- format_count(signif(run$printed %||% 0, 2))
  c(
    if (length(read) > 0) paste0("The check read your ", toString(read), "."),
    sentence(warned, after_seed(run$warning$seed), run$warning$text),
    if (isTRUE(run$printed > 2000)) sentence(loud, printed)
  )
}

word_close_notes <- function(run, method) {
  if (run$n_players == 1 || length(run$seeds) == 0) {
    NULL
  } else if (!is.null(run$odd_close)) {
    text <- "Your `close` was not checked where it is %s. Make it TRUE or
      FALSE."
    sentence(text, describe(run$odd_close[[1]]))
  } else if (method != "moves" && !all(is.na(run$close))) {
    sentence(
      "Your `close` was not checked, because that needs games that can be
       compared move for move."
    )
  }
}

word_read_by_play <- function(code) {
  text <- "`%s` is in a form of your own, so it was read by playing your
    function on it. The check cannot tell if your function reads it as you
    meant."
  sentence(text, code)
}

word_unfilled <- function(names) {
  text <- "The function needs values for %s, and the check cannot tell what to
    give. It can fill in `n_players`, `spinner` and one board. Give each other
    argument a default."
  sentence(text, toString(backticks(names)))
}

# `check` is that of the likeliest candidate.
word_no_board <- function(check, at_home) {
  tried <- if (!is.null(check$failure)) {
    text <- "When it was called as `%s`, it %s."
    sprintf(text, check$call, failure_phrase(check$failure))
  }
  advice <- if (at_home) {
    "If the function takes a board, make yours first, or pass it as `board`. If
     it reads a board outside itself, that must be the one that is checked."
  } else {
    "If the board is made in a file that was not handed in, put that file in the
     student's folder, and mark that again."
  }
  found <- "The check found no object that holds the board for this game, in the
    form that the function takes."
  paste(c(sentence(found), tried, sentence(advice)), collapse = " ")
}

word_missing_packages <- function(packages) {
  text <- "The code needs the %s %s, which this computer does not have. Install
    %s, and check again."
  several <- length(packages) > 1
  named <- toString(backticks(packages))
  sentence(
    text,
    if (several) "packages" else "package",
    named,
    if (several) "them" else "it"
  )
}

# `moves` is what explain_moves() found.
word_unexplained <- function(moves) {
  text <- "The function draws one spin at a time, but its games are not the
    right ones for those spins: the first differs after `set.seed(%s)`. It may
    have a small mistake, such as when a turn ends. It may also be right, and
    use its spins in another way. Read its code."
  sentence(text, moves$seed)
}

word_misnamed <- function(name) {
  text <- "The function has no argument named `%s`, so the check could not set
    it. If another argument does that job, give it this name."
  sentence(text, name)
}
