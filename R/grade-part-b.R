# Plays a student's game on boards of their own making.

# Returns the checks, if they all pass, or else a verdict.
check_part_b_games <- function(work, players) {
  boards <- their_boards(work)
  if (length(boards$run$made) == 0) {
    return(part_b_unplayed("`make_random_board()` made no board to play it on"))
  }
  # A fault counts only in a slot that takes Part A's board, and needs no more.
  is_sure <- function(slot) {
    form <- if (isTRUE(slot$needed)) work$board$form else slot$form
    slot$sole && same_form(form, boards$run$outline$form)
  }
  sure <- Find(is_sure, boards$slots)
  early <- if (!is.null(sure)) find_early_win(work, boards, sure)
  if (!is.null(early)) {
    return(early)
  }
  # The homework does not say how a function is told that a rule has changed.
  if (!identical(work$plan$wanted$rules, work$plan$part_a[[2]])) {
    sure <- NULL
  }
  trials <- part_b_trials(work, boards, players)
  verdict <- part_b_unplayed(why_unplayable(boards, trials))
  for (slot in if (length(trials) > 0) boards$slots) {
    checks <- check_on_own_boards(work$student, trials, slot)
    if (isTRUE(last_of(checks)$ok)) {
      return(checks)
    }
    if (identical(slot, sure) && trials[[length(checks)]]$is_right) {
      verdict <- play_verdict(checks)[c(
        "ok",
        "problems",
        "replay",
        "moves",
        "failure"
      )]
      verdict <- Filter(Negate(is.null), verdict)
    }
  }
  verdict
}

part_b_unplayed <- function(cause) {
  text <- "Part B could not be checked, because %s. Look at Part B in the
    report."
  no_verdict(sentence(text, cause))
}

why_unplayable <- function(boards, trials) {
  sentence(
    if (length(boards$slots) == 0) {
      "the function keeps its board where the check cannot change it"
    } else if (length(trials) == 0) {
      "the check could not read and play any board from `make_random_board()`"
    } else if (!all(vapply(trials, `[[`, TRUE, "is_right"))) {
      "the boards from `make_random_board()` are not all valid"
    } else {
      "its games were not right on a new board, but it may need more than the
     board itself, need it in another form, or need to be told of Part B's
       rules"
    }
  )
}

# A trial for each of `players`, on the best boards that are as large as asked.
part_b_trials <- function(work, boards, players) {
  plan <- work$plan
  wanted <- work$part_b %||% plan$wanted
  seconds <- replace(plan$seconds, "run", plan$seconds$run / 3)
  is_right <- vapply(boards$readings, is_right_board, TRUE)
  trials <- list()
  for (i in order(!is_right)) {
    board <- boards$readings[[i]]$board
    n <- length(trials) + 1
    large <- !is.null(board) &&
      n_squares(board) >= wanted$n_rows * wanted$n_cols
    trial <- if (large) {
      trial_on(board, wanted, players[[n]], plan$part_b_seeds[[n]], seconds)
    }
    if (!is.null(trial)) {
      trials[[n]] <- c(
        trial,
        list(board = boards$run$made[[i]], is_right = is_right[[i]])
      )
    }
    if (length(trials) == length(players)) {
      break
    }
  }
  trials
}

check_on_own_boards <- function(student, trials, slot) {
  checks <- list()
  for (trial in trials) {
    placing <- list(slot = slot, board = trial$board)
    checks <- c(checks, check_trials(student, list(trial), placing, 0.0005 / 3))
    if (!isTRUE(last_of(checks)$ok)) {
      break
    }
  }
  checks
}

# A verdict on a game that ends before the last square, or NULL. Such a game
# cannot read their boards, so the board's size is known from what else it
# holds.
find_early_win <- function(work, boards, slot) {
  wanted <- work$part_b %||% work$plan$wanted
  size <- wanted$n_rows * wanted$n_cols
  trial <- blank_trial(wanted, work$plan$seconds)
  route <- route_under(wanted$rules, size)
  for (made in utils::head(boards$run$made, 3)) {
    placing <- list(slot = slot, board = made)
    last <- read_their_board(work$student, trial, placing, route, NULL)$last
    if (!is.null(last)) {
      break
    }
  }
  numbers <- boards$run$outline$numbers
  if (
    !isTRUE(last %in% route$directly) || !any(numbers > last & numbers <= size)
  ) {
    return(NULL)
  }
  spin <- last - route$origin
  trial$given[c("spinner", "faces")] <- list(c(spin, spin))
  run <- play_trial(work$student, c(trial, list(seeds = 1)), placing)
  if (identical(c(run$results), c(1, 1, 0, 0))) {
    text <- "In Part B a player wins on square %d, but the board has %d squares.
      With a spinner that always gives %d, your game is over in one turn. Work
      out the last square from the board."
    list(
      ok = FALSE,
      problems = sentence(text, last, size, spin),
      replay = witness(work$student, "play_cl", run, 1, placing)
    )
  }
}
