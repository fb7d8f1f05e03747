# Marks show_board(), by the ink that changes from one of their boards to
# another.

judge_drawing <- function(work) {
  if (!capabilities("png")) {
    return(no_verdict("R cannot draw PNG files on this computer."))
  }
  boards <- their_boards(work)
  part_a <- board_of_part_a(work)
  part_b <- best_made_board(boards)
  if (is.null(part_a) && is.null(part_b)) {
    return(judge_without_board(work))
  }
  shown <- lapply(
    Filter(length, list(A = part_a, B = part_b)),
    draw_board,
    work
  )
  verdict <- judge_failures(shown, work) %||% judge_ink(shown, work)
  drawn <- Filter(function(drawing) !is.null(drawing$picture), shown)
  verdict$pictures <- lapply(drawn, `[[`, "picture")
  verdict
}

# The object that their game plays on, or else one with the right squares in it.
board_of_part_a <- function(work) {
  if (is.null(work$board)) {
    trial <- part_a_trials(work$plan)[[1]]
    objects <- work$student$ask("their_objects")
    Find(function(x) is_alike(likeness(x$numbers, trial)), objects)["code"]
  } else if (work$board$sure) {
    (work$board$placing$board %||% work$board$holder)["code"]
  }
}

# A function that draws nothing, and does not even look at its board, is wrong
# on any board.
judge_without_board <- function(work) {
  drawing <- draw_board(NULL, work)
  if (!identical(drawing$failure$kind, "blank") || drawing$unshown) {
    return(no_verdict("The check found no board of yours for it to draw."))
  }
  replay <- c(work$student$before, drawing$replay)
  list(ok = FALSE, problems = "Your function drew nothing.", replay = replay)
}

best_made_board <- function(boards) {
  if (length(boards$run$made) > 0) {
    boards$run$made[[Position(is_right_board, boards$readings, nomatch = 1)]]
  }
}

draw_board <- function(board, work) {
  slot <- work$board$placing$slot %||% work$board$holder
  drawing <- work$student$ask(
    "draw_their_board",
    board,
    slot,
    work$plan$seconds$load
  )
  code <- if (is.null(board$made_by)) board$code else "new_board"
  name <- work$student$code$show_board
  label <- sprintf("%s = ", setdiff(drawing$argument, "..."))[!is.null(code)]
  outside <- is.null(drawing$argument) && isFALSE(slot$argument)
  drawing$replay <- c(
    made_lines(board),
    if (outside) sprintf("%s <- %s", slot$code, setdiff(code, slot$code)),
    paste0(name, "(", if (!is.null(drawing$argument)) paste0(label, code), ")")
  )
  blank <- !is.raw(drawing$picture) ||
    (has_package("png") && is_blank(drawing$pixels))
  if (is.null(drawing$failure) && blank) {
    drawing[c("failure", "picture")] <- list(list(kind = "blank"), NULL)
  }
  drawing
}

# A function that draws one of their boards and not the other may be meant for
# just one form of board, or may have been given a faulty one.
judge_failures <- function(shown, work) {
  failed <- Filter(function(drawing) !is.null(drawing$failure), shown)
  if (length(failed) == 0) {
    return(NULL)
  }
  if (failed[[1]]$unshown) {
    text <- "Your function makes a plot, but does not show it. End it with the
      plot itself, and not with an assignment, unless your report prints it."
    return(no_verdict(sentence(text)))
  }
  boards <- their_boards(work)
  failure <- failed[[1]]$failure
  phrase <- if (failure$kind == "blank") {
    "drew nothing"
  } else {
    failure_phrase(failure)
  }
  text <- sprintf(
    "On your board for Part %s, your function %s.",
    names(failed)[[1]],
    phrase
  )
  # Without their game, nothing shows that an object is the board that it takes.
  guessed <- is.null(work$board) && identical(names(failed), "A")
  fair <- same_form(work$board$form, boards$run$outline$form) &&
    (identical(names(failed), "A") || isTRUE(boards$check$ok))
  sure <- fair || (length(failed) == length(shown) && !guessed)
  if (sure) {
    replay <- c(work$student$before, failed[[1]]$replay)
    list(ok = FALSE, problems = text, replay = replay, failure = failure)
  } else if (is.null(shown$B) || names(failed) == "B") {
    no_verdict(paste(
      text,
      "The cause may be in that board. Look at the report's pictures."
    ))
  }
}

judge_ink <- function(shown, work) {
  if (!has_package("png")) {
    text <- "To check its colours, install the package `png`."
    return(no_verdict(text))
  }
  tests <- if (!is.null(shown$B)) lopsided_drawings(work)
  if (is.null(tests)) {
    return(judge_one_picture(shown, work))
  }
  pixels <- lapply(c(tests$drawings, shown["B"]), `[[`, "pixels")
  found <- compare_ink(pixels[[1]], pixels[[2]], pixels[[3]])
  if (found == "right") {
    text <- "Its chutes are red, its ladders are yellow, and both change with
      the board. The check does not judge where the arrows go: see the
      pictures."
    return(list(ok = TRUE, summary = sentence(text)))
  }
  problem <- switch(
    found,
    none = "Your function draws the same picture for different boards. It must
      draw the chutes and ladders of the board that it is given.",
    swapped = "Your chutes are yellow and your ladders are red. Chutes must be
      red, and ladders yellow.",
    no_red = "Your function draws no red chutes. Draw a red arrow for each
      chute.",
    no_yellow = "Your function draws no yellow ladders. Draw a yellow arrow for
      each ladder."
  )
  if (found == "none" && is.null(shown$B$argument)) {
    text <- "The function has no argument for a whole board, so the check could
      not have it draw another one. Look at the pictures in the report."
    return(no_verdict(sentence(text)))
  }
  if (is.null(problem) || !tests$sure) {
    return(unsure_of_colours())
  }
  replay <- c(
    work$student$before,
    unlist(lapply(tests$drawings, `[[`, "replay"))
  )
  list(ok = FALSE, problems = sentence(problem), replay = replay)
}

# Drawings of a board that is nearly all chutes, and of one that is nearly all
# ladders. They are `sure` if their maker is known to do as it is asked.
lopsided_drawings <- function(work) {
  plan <- work$plan
  sure <- TRUE
  drawings <- list()
  for (counts in list(c(20, 2), c(2, 20))) {
    wanted <- replace(plan$wanted, c("n_chutes", "n_ladders"), as.list(counts))
    seed <- plan$picture_seeds[[length(drawings) + 1]]
    run <- make_boards(work$student, wanted, seed, plan$seconds)
    drawing <- if (length(run$made) > 0) draw_board(run$made[[1]], work)
    if (is.null(drawing) || !is.null(drawing$failure)) {
      return(NULL)
    }
    board <- read_as_board(run$values[[1]], wanted)$board
    as_asked <- if (is.null(board)) {
      their_boards(work)$check$ok
    } else {
      nrow(board$chutes) == counts[[1]]
    }
    sure <- sure && isTRUE(as_asked)
    drawings <- c(drawings, list(drawing))
  }
  list(drawings = drawings, sure = sure)
}

# One picture cannot show which colour is which, but it can lack them both.
judge_one_picture <- function(shown, work) {
  if (is.null(shown$A$picture) || !is_colourless(shown$A$pixels)) {
    text <- "To tell chutes from ladders, the check has the function draw boards
      from `make_random_board()` with few of one kind, and that did not work.
      Look at the picture: chutes must be red, and ladders yellow."
    return(no_verdict(sentence(text)))
  }
  text <- "Your picture has no colour. Make chutes red, and ladders yellow."
  list(
    ok = FALSE,
    problems = text,
    replay = c(work$student$before, shown$A$replay)
  )
}

unsure_of_colours <- function() {
  no_verdict(sentence(
    "The check cannot tell if the chutes are red and the ladders yellow. A
     colour may be near the one that was asked for, as orange is. Look at the
     pictures."
  ))
}
