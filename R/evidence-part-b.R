# Plays a student's game on boards of their own making.

# Returns the `checks` if they pass, or if they show a mistake that is surely
# the game's. Otherwise it returns `early`, if a player wins before the last
# square, or else `unplayed`, which says why Part B could not be played.
examine_part_b <- function(student, part_a, maker, plan) {
  if (length(maker$run$made) == 0) {
    return(list(unplayed = "no_board"))
  }
  # Blame the student only if swapping the board is all that their function
  # needs, and the new board has the same form as Part A's.
  is_sure <- function(slot) {
    form <- if (isTRUE(slot$needed)) part_a$board$form else slot$form
    slot$sole && same_form(form, maker$form)
  }
  sure <- Find(is_sure, maker$slots)
  early <- if (!is.null(sure)) find_early_win(student, maker, sure, plan)
  if (!is.null(early)) {
    return(list(early = early))
  }
  # The homework does not say how a function is told that a rule has changed.
  if (!identical(plan$wanted$rules, plan$part_a$rules)) {
    sure <- NULL
  }
  players <- rep_len(if (part_a$takes$players) plan$n_players else 1, 3)
  trials <- part_b_trials(maker, players, plan)
  found <- list(unplayed = why_unplayable(maker$slots, trials))
  for (slot in if (length(trials) > 0) maker$slots) {
    checks <- check_on_own_boards(student, trials, slot)
    if (isTRUE(last_of(checks)$ok)) {
      return(list(checks = checks))
    }
    if (identical(slot, sure) && trials[[length(checks)]]$is_right) {
      found <- list(checks = checks)
    }
  }
  found
}

why_unplayable <- function(slots, trials) {
  if (length(slots) == 0) {
    "no_slot"
  } else if (length(trials) == 0) {
    "unread"
  } else if (!all(gather(trials, "is_right"))) {
    "invalid"
  } else {
    "not_right"
  }
}

# A trial for each of `players`, on the best boards that are as large as asked.
part_b_trials <- function(maker, players, plan) {
  wanted <- maker$playing
  seconds <- replace(plan$seconds, "run", plan$seconds$run / 3)
  is_right <- vapply(maker$readings, is_right_board, TRUE)
  trials <- list()
  for (i in order(!is_right)) {
    board <- maker$readings[[i]]$board
    n <- length(trials) + 1
    large <- !is.null(board) &&
      n_squares(board) >= wanted$n_rows * wanted$n_cols
    trial <- if (large) {
      trial_on(board, wanted, players[[n]], plan$part_b_seeds[[n]], seconds)
    }
    if (!is.null(trial)) {
      made <- list(board = maker$run$made[[i]], is_right = is_right[[i]])
      trials[[n]] <- c(trial, made)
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

# A game that ends before the last square, or NULL. Such a game cannot read
# their boards, so the board's size is known from what else it holds.
find_early_win <- function(student, maker, slot, plan) {
  wanted <- maker$playing
  size <- wanted$n_rows * wanted$n_cols
  trial <- blank_trial(wanted, plan$seconds)
  route <- route_under(wanted$rules, size)
  for (made in utils::head(maker$run$made, 3)) {
    placing <- list(slot = slot, board = made)
    last <- read_their_board(student, trial, placing, route, NULL)$last
    if (!is.null(last)) {
      break
    }
  }
  numbers <- maker$run$outline$numbers
  if (
    !isTRUE(last %in% route$directly) || !any(numbers > last & numbers <= size)
  ) {
    return(NULL)
  }
  spin <- last - route$origin
  trial$given[c("spinner", "faces")] <- list(c(spin, spin))
  run <- play_trial(student, c(trial, list(seeds = 1)), placing)
  if (identical(c(run$results), c(1, 1, 0, 0))) {
    replay <- witness(student, "play_cl", run, 1, placing)
    list(last = last, size = size, spin = spin, replay = replay)
  }
}
