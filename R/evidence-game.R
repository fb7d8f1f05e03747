# Tries the three functions of Chutes and Ladders.

# Returns what was found about the student's `functions`, the `session` as it is
# afterwards, and the result of examine_maker() as `maker`.
examine_game <- function(session, plan) {
  trials <- lapply(plan$trials, function(trial) {
    prepared <- lapply(trial$setups, prepare_setup, NULL)
    c(
      new_trial(prepared, trial$spinner, trial$seeds, plan$seconds),
      trial["own_spinner"]
    )
  })
  can_use <- \(role) role %in% usable_roles(session$loaded)
  part_a <- found <- if (can_use("play_cl")) {
    attempt(find_board(session, trials[[1]], plan))
  }
  session <- found$session %||% session
  student <- session$student
  if (!is.null(found$search)) {
    part_a <- attempt(examine_part_a(session, found$search, trials, plan))
  }
  maker <- if (can_use("make_random_board")) {
    attempt(examine_maker(student, can_use("play_cl"), part_a, plan))
  }
  part_b <- if (!is.null(plan$wanted) && isTRUE(part_a$is_understood)) {
    attempt(examine_part_b(student, part_a, maker, plan))
  }
  drawing <- if (can_use("show_board")) {
    attempt(examine_drawing(student, part_a$board, maker, trials[[1]], plan))
  }
  functions <- list(
    play_cl = if (!is.null(part_a)) list(part_a = part_a, part_b = part_b),
    make_random_board = if (is_stopped(maker)) {
      maker
    } else if (!is.null(maker)) {
      list(check = maker$check, failure = maker$run$failure, form = maker$form)
    },
    show_board = drawing
  )
  list(session = session, functions = functions, maker = maker)
}

# Looks for the board in the script, and then in more and more of the report.
find_board <- function(session, trial, plan) {
  search <- search_for_board(session$student, trial)
  one_game <- replace(trial, "seeds", trial$seeds[[1]])
  for (stage in utils::head(report_stages(session), 20)) {
    best <- search$candidates[[1]]
    if (isTRUE(best$fit > 0.5) || is_alike(best$likeness)) {
      failure <- play_trial(session$student, one_game, best$placing)$failure
      if (!identical(failure$kind, "error")) {
        break
      }
    }
    session <- load_report_lines(session, stage, plan)
    search <- search_for_board(session$student, trial)
  }
  list(session = session, search = search)
}

# Returns the `checks`, the candidate that is their `board`, what the function
# `takes`, and any named `mistakes`. Their game `is_understood` if it is right,
# or if those mistakes account for all of its games. The checks of Part A, and
# those of Part B, may each fail a right function once in 2,000 times.
examine_part_a <- function(session, search, trials, plan) {
  takes <- what_it_takes(session$loaded, search$arguments$filled, plan)
  suits <- function(trial) {
    (takes$players || trial$given$n_players == 1) &&
      (takes$spinner || !trial$own_spinner)
  }
  trials <- Filter(suits, trials)
  checks <- check_on_best_board(session$student, search, trials, 0.0005)
  board <- attr(checks, "candidate")
  mistakes <- find_mistakes(session$student, checks, trials, board$placing)
  list(
    checks = c(checks),
    board = board,
    takes = takes,
    mistakes = mistakes,
    is_understood = isTRUE(last_of(checks)$ok) || length(mistakes) > 0
  )
}

# A function must take what the assignment asks for. But one that has another
# name is marked on what it does take.
what_it_takes <- function(loaded, filled, plan) {
  is_usual <- loaded$names$play_cl == "play_cl"
  is_solo <- identical(plan$n_players, 1L)
  list(
    players = !is_solo &&
      (is_usual || !1 %in% plan$n_players || any(is_players_name(filled))),
    spinner = (is_usual && !is_solo) || "spinner" %in% filled
  )
}

# Adds each mistake that a check names to the right game, until that game and
# the student's agree move for move in every trial. Returns those mistakes, or
# NULL if the games never agree.
find_mistakes <- function(student, checks, trials, placing) {
  board <- last_of(checks)$setup$board
  mistakes <- list()
  while (length(mistakes) < 3 && !is.null(last_of(checks)$mistake)) {
    mistakes <- add_mistake(mistakes, last_of(checks)$mistake)
    as_played <- function(trial) {
      setup <- replace(trial$prepared[[1]]$setup, "board", list(board))
      trial$prepared <- list(prepare_setup(
        with_mistakes(setup, mistakes),
        NULL
      ))
      trial$given$fixes <- gather(mistakes, "fix")
      trial
    }
    played <- tryCatch(lapply(trials, as_played), chancegames_error = \(cnd) {
      NULL
    })
    if (is.null(played)) {
      return(NULL)
    }
    checks <- check_trials(student, played, placing, 0.0005)
    if (
      isTRUE(last_of(checks)$ok) && all(gather(checks, "method") == "moves")
    ) {
      return(mistakes)
    }
  }
}

# Makes and checks the student's random boards, which the other checks use too.
# Returns the result of check_maker(), with the places (`slots`) from which
# their game might take a board, the `form` of a board, and the settings of the
# game that their function will be `playing` on them.
examine_maker <- function(student, has_game, part_a, plan) {
  playing <- plan$wanted
  if (isFALSE(part_a$takes$spinner)) {
    playing[names(plan$part_a)] <- plan$part_a
  }
  if (length(part_a$mistakes) > 0) {
    playing <- with_mistakes(playing, part_a$mistakes)
    playing$board <- NULL
    playing$fixes <- gather(part_a$mistakes, "fix")
  }
  seconds <- plan$seconds
  run <- make_boards(student, plan$wanted, plan$board_seeds, seconds)
  slots <- if (has_game && length(run$made) > 0) {
    trial <- blank_trial(playing, seconds)
    new_board_slots(student, trial, run$made[[1]], plan$sizes)
  }
  reader <- lazily(\() board_reader(student, run$made, slots, playing, seconds))
  checked <- check_maker(
    student,
    run,
    plan$wanted,
    reader,
    20,
    seconds$run,
    TRUE
  )
  c(
    checked,
    list(run = run, slots = slots, reader = reader),
    list(form = run$outline$form, playing = playing)
  )
}

# The valid boards for Part B among the `objects` of a report. If as_board()
# cannot read one, it is read by playing the student's game on it.
read_report_boards <- function(objects, student, maker, plan) {
  wanted <- plan$wanted
  read <- function(object, i) {
    is_theirs <- same_form(maker$form, object$form)
    reading <- if (!is_theirs || !maker$check$by_play) {
      read_as_board(object$value, wanted)
    }
    if (is_theirs && is.null(reading$board) && !is.null(maker$reader())) {
      code <- paste("report", i)
      maker$reader()(student$ask("take_their_board", code, object$bytes))
    } else if (is_theirs || is_right_board(reading)) {
      reading$board
    }
  }
  size <- wanted$n_rows * wanted$n_cols
  boards <- Map(objects, seq_along(objects), f = function(object, i) {
    board <- try_quietly(read(object, i))
    if (inherits(board, "cl_board") && n_squares(board) == size) board
  })
  names(boards) <- gather(objects, "name")
  rev(boards[lengths(boards) > 0 & !duplicated(boards)])
}
