# Judges show_board(), by the coloured pixels that change from one of the
# student's boards to another.

judge_drawing <- function(found, code, assignment) {
  if (isTRUE(found$cannot_draw)) {
    return(no_verdict("R cannot draw PNG files on this computer."))
  }
  verdict <- if (!is.null(found$bare)) {
    judge_without_board(found$bare)
  } else {
    judge_failures(found$shown, code$functions) %||%
      judge_ink(found, assignment)
  }
  verdict$replay <- if (isFALSE(verdict$ok)) c(code$before, verdict$replay)
  verdict$pictures <- Filter(length, pluck(found$shown, "picture"))
  verdict
}

# A function that draws nothing, and does not even look at its board, is wrong
# on any board.
judge_without_board <- function(drawing) {
  if (!identical(drawing$failure$kind, "blank") || drawing$unshown) {
    return(no_verdict("The check found no board of yours for it to draw."))
  }
  list(
    ok = FALSE,
    problems = "Your function drew nothing.",
    replay = drawing$replay
  )
}

# A function that draws one of their boards and not the other may be meant for
# just one form of board, or may have been given a faulty one.
judge_failures <- function(shown, functions) {
  failed <- Filter(function(drawing) !is.null(drawing$failure), shown)
  if (length(failed) == 0) {
    return(NULL)
  }
  if (failed[[1]]$unshown) {
    text <- "Your function makes a plot, but does not show it. End it with the
      plot itself, and not with an assignment, unless your report prints it."
    return(list(ok = NA, problems = sentence(text)))
  }
  failure <- failed[[1]]$failure
  phrase <- if (failure$kind == "blank") {
    "drew nothing"
  } else {
    failure_phrase(failure)
  }
  text <- "On your board for Part %s, your function %s."
  text <- sprintf(text, names(failed)[[1]], phrase)
  game_board <- functions$play_cl$part_a$board
  maker <- functions$make_random_board
  # Without their game, nothing shows that an object is the board that it takes.
  guessed <- is.null(game_board) && identical(names(failed), "A")
  fair <- same_form(game_board$form, maker$form) &&
    (identical(names(failed), "A") || isTRUE(maker$check$ok))
  if (fair || (length(failed) == length(shown) && !guessed)) {
    list(
      ok = FALSE,
      problems = text,
      replay = failed[[1]]$replay,
      failure = failure
    )
  } else if (is.null(shown$B) || names(failed) == "B") {
    advice <- "The cause may be in that board. Look at the report's pictures."
    no_verdict(paste(text, advice))
  }
}

judge_ink <- function(found, assignment) {
  colours <- assignment$colours
  wanted <- sprintf(
    "Chutes must be %s, and ladders %s.",
    colours[[1]],
    colours[[2]]
  )
  ink <- found$ink
  result <- if (!is.null(ink)) compare_ink(ink) else "unsure"
  problem <- word_ink(result, colours, wanted)
  if (!found$has_png) {
    no_verdict("To check its colours, install the package `png`.")
  } else if (result == "right") {
    judge_right_ink(ink, assignment)
  } else if (result == "none" && is.null(found$shown[[ink$part]]$argument)) {
    text <- "The function has no argument for a whole board, so the check could
      not have it draw another one. Look at the pictures in the report."
    no_verdict(sentence(text))
  } else if (!is.null(problem) && ink$sure) {
    list(ok = FALSE, problems = problem, replay = ink$replay)
  } else if (isTRUE(found$shown$A$colourless)) {
    problem <- paste("Your picture has no colour.", wanted)
    list(ok = FALSE, problems = problem, replay = found$shown$A$replay)
  } else {
    text <- "The check cannot tell if the colours are right. One may only be
      near the one that was asked for. Look at the pictures. %s"
    no_verdict(sentence(text, wanted))
  }
}

judge_right_ink <- function(ink, assignment) {
  text <- "Its chutes are %s, its ladders are %s, and both change with the
    board."
  summary <- sentence(text, assignment$colours[[1]], assignment$colours[[2]])
  if (ink$part == "B" || !assignment$part_b) {
    return(list(ok = TRUE, summary = summary))
  }
  text <- "In Part A it is right. %s Part B could not be checked, because it had
    no boards from `make_random_board()` to draw."
  c(no_verdict(sentence(text, summary)), summary = summary)
}

word_ink <- function(result, colours, wanted) {
  switch(
    result,
    none = sentence(
      "Your function draws the same picture for different boards. It must draw
       the chutes and ladders of the board that it is given."
    ),
    swapped = sprintf(
      "Your chutes are %s and your ladders are %s. %s",
      colours[[2]],
      colours[[1]],
      wanted
    ),
    chutes = ,
    ladders = sprintf(
      "Your function draws no %s %s. %s",
      colours[[result]],
      result,
      wanted
    )
  )
}
