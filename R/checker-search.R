# Finds the board that a student's function plays on.
#
# The board is whichever of the student's objects the function plays the right
# game on. If there is no such object, a wrong game counts as a mistake only if
# it was played on an object that is surely meant to be the right board. The
# names of the objects are not used.
#
# A candidate is an object that may be the board. It has a `placing`, which says
# how to give it to the function (see student-desk.R), the `code` for the
# object, and its `likeness` to the right board. It is `sure` if it is surely
# meant to be that board.

# Returns the `candidates`, likeliest first, and the function's `arguments`.
# `offered` describes a board that the user has named, as outline() does.
search_for_board <- function(student, trial, offered = NULL) {
  arguments <- student$ask("their_arguments", trial$given)
  needed <- Filter(function(slot) slot$needed, arguments$slots)
  candidates <- if (length(needed) == 1) {
    place_objects(student, trial, needed, offered)
  } else {
    as_it_is(student, trial, arguments$slots, offered)
  }
  nothing <- list(likeness = 0, sure = FALSE)
  list(
    candidates = c(rank_candidates(student, trial, candidates), list(nothing)),
    arguments = arguments,
    unfilled = if (length(needed) > 1) vapply(needed, `[[`, "", "name")
  )
}

# The first candidate is the board that the function finds for itself. The
# student's other objects are tried in its place only if it is not like the
# right board.
as_it_is <- function(student, trial, arguments, offered) {
  inputs <- student$ask("their_inputs", trial$given, NULL, trial$seconds$call)
  holders <- Filter(\(slot) slot$could_be_board, c(inputs$slots, arguments))
  numbers <- c(lapply(holders, `[[`, "numbers"), list(inputs$numbers))
  alike <- max(vapply(c(numbers, list(unlist(numbers))), likeness, 1, trial))
  slots <- Filter(\(slot) slot$could_be_board || slot$empty, arguments)
  if (!student$at_home) {
    slots <- c(slots, Filter(\(slot) !slot$argument, holders))
  }
  # A board of the right size is taken to be the student's board for Part A,
  # however wrong it is.
  largest <- vapply(holders, \(slot) max(slot$numbers), 1)
  size <- n_squares(trial$prepared[[1]]$setup$board)
  fits <- any(largest <= size & largest > 0.8 * size)
  is_table <- \(slot) slot$form[[1]] != "function" && length(slot$numbers) > 20
  has_choice <- length(slots) > 0 || any(vapply(holders, is_table, TRUE))
  holds_jumps <- function(slot) {
    !slot$ours &&
      slot$form[[1]] != "function" &&
      likeness(slot$numbers, trial) > 0.3
  }
  own <- list(
    code = unique(unlist(lapply(Filter(holds_jumps, holders), `[[`, "code"))),
    likeness = alike,
    sure = is_alike(alike) || !has_choice || fits,
    holder = Find(\(slot) is_alike(likeness(slot$numbers, trial)), holders)
  )
  own$form <- own$holder$form
  others <- if (!is_alike(alike)) {
    place_objects(student, trial, slots, offered)
  } else if (isFALSE(offered$ours)) {
    place_each(list(c(offered, offered = TRUE)), slots, trial)
  }
  c(list(own), others)
}

# Boards made by this package are tried only if none of the student's own is
# like the right one.
place_objects <- function(student, trial, slots, offered) {
  if (length(slots) == 0) {
    return(list())
  }
  theirs <- function(objects) Filter(function(x) !x$ours, objects)
  any_alike <- function(objects) {
    any(vapply(
      theirs(objects),
      \(x) is_alike(likeness(x$numbers, trial)),
      TRUE
    ))
  }
  objects <- student$ask("their_objects")
  if (!is.null(offered)) {
    objects <- Filter(\(x) x$code != offered$code && !x$ours, objects)
    objects <- c(list(c(offered, offered = TRUE)), objects)
  } else if (!any_alike(objects)) {
    objects <- c(
      objects,
      student$ask("their_built_objects", trial$seconds$line)
    )
  }
  place_each(if (any_alike(objects)) theirs(objects) else objects, slots, trial)
}

place_each <- function(objects, slots, trial) {
  place <- function(object, slot) {
    named <- isTRUE(object$offered) && !object$ours
    alike <- if (named) 2 else likeness(object$numbers, trial)
    list(
      placing = list(slot = slot, board = object["code"]),
      code = object$code,
      likeness = alike,
      sure = is_alike(alike) && !object$ours,
      form = object$form
    )
  }
  pairs <- expand.grid(object = seq_along(objects), slot = seq_along(slots))
  Map(place, objects[pairs$object], slots[pairs$slot])
}

# The proportion of the end squares of the right board's jumps that stand out
# among some `numbers`. A square stands out if it comes up more often than most
# squares do, which holds for a list of jumps and for a table of all the squares
# alike.
likeness <- function(numbers, trial) {
  max(vapply(trial$prepared, FUN.VALUE = 1, function(prepared) {
    board <- prepared$setup$board
    size <- n_squares(board)
    counts <- tabulate(numbers[numbers >= 1 & numbers <= size], size)
    ends <- setdiff(jump_table(board)$to, 0)
    if (length(ends) == 0) 1 else mean(counts[ends] > stats::median(counts))
  }))
}

is_alike <- function(likeness) {
  likeness >= 0.75
}

# Plays a few games on each candidate. Its `fit` is the proportion of them that
# are right. If most are right, the candidate is `sure`, whatever numbers it
# holds.
rank_candidates <- function(student, trial, candidates) {
  field <- function(name) vapply(candidates, \(x) x[[name]] %||% 0, 1)
  candidates <- utils::head(candidates[order(-field("likeness"))], 20)
  trial$seeds <- utils::head(trial$seeds, 20)
  for (i in seq_along(candidates)) {
    brief <- trial
    if (!candidates[[i]]$sure) {
      brief$seconds <- lapply(trial$seconds, min, 0.5)
    } else if (length(candidates) == 1) {
      break
    }
    run <- play_trial(student, brief, candidates[[i]]$placing)
    fit <- max(vapply(trial$prepared, fit_of, 1, run))
    candidates[[i]]$fit <- fit + (length(run$seeds) > 0) / 100
    candidates[[i]]$sure <- candidates[[i]]$sure || fit > 0.5
  }
  candidates[order(-field("sure"), -field("fit"), -field("likeness"))]
}

fit_of <- function(prepared, run) {
  if (length(run$seeds) < 10) {
    return(0)
  }
  way <- likely_ways(run, prepared)[[1]]
  agree <- agreement_in(seq_along(run$seeds), run, game_player(way, prepared))
  max(colMeans(agree))
}

# The checks of `trials` on the candidate that the function plays best on.
check_on_best_board <- function(student, search, trials, alpha = 0.001) {
  candidates <- search$candidates
  sure <- Filter(function(candidate) candidate$sure, candidates)
  tried <- if (length(sure) > 0) utils::head(sure, 3) else candidates[1]
  best <- NULL
  for (candidate in tried) {
    checks <- check_trials(student, trials, candidate$placing, alpha)
    if (is.null(best) || merit(checks) > merit(best$checks)) {
      best <- list(checks = checks, candidate = candidate)
    }
    if (passed_by_moves(checks)) {
      break
    }
  }
  checks <- lapply(best$checks, function(check) {
    check["board"] <- list(best$candidate$code)
    check
  })
  last <- last_of(checks)
  cause <- if (!is.null(search$unfilled) && !isTRUE(last$ok)) {
    word_unfilled(search$unfilled)
  } else if (!isTRUE(last$ok) && length(sure) == 0) {
    word_no_board(last, student$at_home)
  } else if (isFALSE(last$ok) && !is.null(misnamed(search$arguments, last))) {
    word_misnamed(misnamed(search$arguments, last))
  } else if (!is.null(last$failure$package)) {
    word_missing_packages(last$failure$package)
  }
  if (!is.null(cause)) {
    checks[[length(checks)]] <- unjudged(last, cause)
  }
  structure(checks, candidate = best$candidate)
}

# The argument that a failed check could not set, if the function seems to have
# it under another name.
misnamed <- function(arguments, check) {
  defaults <- lapply(arguments$slots, `[[`, "numbers")
  has <- \(...) any(defaults %in% lapply(list(...), as.double))
  has_players <- any(is_players_name(arguments$filled))
  is_die <- identical(single_spinners(check$setup$spinner), list(1:6))
  if (!has_players && identical(check$failure$kind, "field") && has(1, 2)) {
    "n_players"
  } else if (!"spinner" %in% arguments$filled && !is_die && has(6, 1:6)) {
    "spinner"
  }
}

# Whether two boards are laid out alike. One may have parts that the other
# lacks.
same_form <- function(a, b) {
  length(a) > 0 &&
    length(b) > 0 &&
    a[[1]] == b[[1]] &&
    (all(a %in% b) || all(b %in% a))
}
