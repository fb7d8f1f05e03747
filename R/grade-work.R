# What the checks of one submission share.
#
# `work` is an environment that gathers what is known as they go on: the `plan`,
# the `submission`, the `student`, what was `loaded`, the `events` of its lines,
# the candidate that is their `board` for Part A, and their random `boards`.
#
# A verdict is a list of `ok` (NA if we cannot judge), `problems` and `notes`,
# and of `summary`, `replay`, `moves` and `pictures` for the feedback page.
# While it is being reached, it may also have the `failure` of a call.

no_verdict <- function(cause) {
  list(ok = NA, problems = cause)
}

part_a_trials <- function(plan) {
  lapply(plan$trials, function(trial) {
    prepared <- lapply(trial$setups, prepare_setup, NULL)
    new_trial(prepared, trial$spinner, trial$seeds, plan$seconds)
  })
}

# Their random boards, which all three checks use: the `run` that made them,
# their `readings`, and the `slots` in which their game might take one.
their_boards <- function(work) {
  usable <- function(role) {
    !is.null(work$loaded$names[[role]]) && !role %in% work$loaded$borrowed
  }
  if (is.null(work$boards) && usable("make_random_board")) {
    plan <- work$plan
    student <- work$student
    run <- make_boards(student, plan$wanted, plan$board_seeds, plan$seconds)
    wanted <- work$part_b %||% plan$wanted
    slots <- if (usable("play_cl") && length(run$made) > 0) {
      trial <- blank_trial(wanted, plan$seconds)
      new_board_slots(student, trial, run$made[[1]], plan$sizes)
    }
    reader <- \() board_reader(student, run$made, slots, wanted, plan$seconds)
    readings <- read_boards(run, plan$wanted, reader, 20, plan$seconds$run)
    check <- judge_boards(run, readings, plan$wanted, student)
    work$boards <- list(
      run = run,
      readings = readings,
      slots = slots,
      check = check
    )
  }
  work$boards
}

# Whether two boards are laid out alike. One may have parts that the other
# lacks.
same_form <- function(a, b) {
  length(a) > 0 && a[[1]] == b[[1]] && (all(a %in% b) || all(b %in% a))
}
