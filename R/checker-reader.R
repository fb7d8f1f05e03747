# Reads a student's own boards, whatever their form, by having their play_cl()
# play on them: see student-boards.R.

# The places (`slots`: see student-desk.R) from which the student's function
# might take a new board. A place is `sole` if the function reads nothing else
# that could describe a board. `sizes` are numbers that would describe one, such
# as its number of rows, and `board` is any one of the student's boards.
new_board_slots <- function(student, trial, board, sizes = NULL) {
  arguments <- student$ask("their_arguments", trial$given)$slots
  needed <- Filter(function(slot) slot$needed, arguments)
  inputs <- function(placing) {
    student$ask("their_inputs", trial$given, placing, trial$seconds$line)$slots
  }
  describes <- \(slot) slot$could_be_board || any(slot$numbers %in% sizes)
  slots <- if (length(needed) > 0) {
    needed[length(needed) == 1]
  } else {
    c(
      Filter(\(slot) slot$could_be_board || slot$empty, arguments),
      Filter(\(slot) slot$could_be_board, inputs(NULL))
    )
  }
  lapply(utils::head(slots, 5), function(slot) {
    others <- c(
      Filter(\(other) !identical(other, slot), arguments),
      inputs(list(slot = slot, board = board))
    )
    c(slot, sole = !any(vapply(others, describes, TRUE)))
  })
}

# The engine says which squares one spin can reach under these rules.
route_under <- function(rules, most) {
  rules <- run_rules(rules, 1)
  empty <- make_board(n_rows = 1, n_cols = most + 1)
  prepared <- prepare_cl(1, most, empty, rules, NULL)
  start <- start_squares(prepared$setup)
  squares <- seq(start + 1, most)
  reached <- \(square) replay(prepared, square - start)$positions == square
  list(origin = start, directly = Filter(reached, squares), most = most)
}

# Returns the `last` square of their game on a board. If that is among the
# `last` wanted and every square can be read, it also returns the jumps' `from`
# and `to`.
read_their_board <- function(student, trial, placing, route, last) {
  seconds <- trial$seconds$call
  found <- student$ask(
    "read_by_play",
    trial$given,
    placing,
    route,
    last,
    seconds
  )
  from <- which(found$to != seq_along(found$to))
  complete <- !is.null(found$to) && !anyNA(found$to)
  list(last = found$last, from = if (complete) from, to = found$to[from])
}

# Returns a function that reads one of the `made` boards, or NULL. The student's
# game is trusted to read boards only if it plays right games on a board that it
# has read.
board_reader <- function(student, made, slots, wanted, seconds) {
  size <- wanted$n_rows * wanted$n_cols
  route <- route_under(wanted$rules, size + 1)
  blank <- blank_trial(wanted, seconds)
  for (slot in slots) {
    # Reading takes hundreds of games, so it is done once for each board.
    readings <- list()
    read <- function(board) {
      placing <- list(slot = slot, board = board)
      found <- readings[[board$code]] %||%
        read_their_board(student, blank, placing, route, size)
      readings[[board$code]] <<- found
      if (!is.null(found$from)) {
        new_board(found$from, found$to, wanted$n_rows, wanted$n_cols)
      }
    }
    for (board in utils::head(made, 8)) {
      trial <- trial_on(read(board), wanted, 1, draw_seeds(100), seconds)
      if (!is.null(trial)) {
        placing <- list(slot = slot, board = board)
        if (isTRUE(check_trials(student, list(trial), placing)[[1]]$ok)) {
          return(structure(read, slot = slot))
        }
        break
      }
    }
  }
}

# A set of games (a `trial`) on one of the student's boards, or NULL if the
# board cannot be played on. A board with no jumps is refused, because that is
# what we see when the function cannot read the board that it is given.
trial_on <- function(board, wanted, n_players, seeds, seconds) {
  if (is.null(board) || nrow(jump_table(board)) == 0) {
    return(NULL)
  }
  rules <- run_rules(wanted$rules, n_players)
  spinner <- for_players(wanted$spinner, n_players)
  prepared <- tryCatch(
    prepare_cl(n_players, spinner, board, rules, NULL),
    chancegames_error = function(cnd) NULL
  )
  if (!is.null(prepared) && length(prepared$traps) == 0) {
    trial <- new_trial(list(prepared), spinner, seeds, seconds)
    trial$given$fixes <- wanted$fixes
    trial
  }
}

# The parts of a `trial` that are needed to call the student's game on a board
# that has not yet been read.
blank_trial <- function(wanted, seconds) {
  rules <- run_rules(wanted$rules, 1)
  given <- list(n_players = 1, spinner = 1:6, faces = 1:6, rules = rules)
  given$fixes <- wanted$fixes
  list(given = given, seconds = seconds)
}

# The `board` argument of check_play_cl(), or what their function reads in it if
# as_board() cannot.
read_offered_board <- function(student, board, offered, rules, seconds, call) {
  refusal <- tryCatch(
    return(check_board(board, call)),
    chancegames_error = identity
  )
  rules <- check_rules(rules, call)
  trial <- blank_trial(
    list(rules = rules),
    list(call = seconds %||% 10, line = 1)
  )
  most <- min(max(offered$numbers, length(offered$numbers), 200), 1000)
  if (offered$could_be_board && !offered$ours) {
    route <- route_under(rules, most)
    with_seed(
      1,
      for (slot in new_board_slots(student, trial, offered["code"])) {
        placing <- list(slot = slot, board = offered["code"])
        found <- read_their_board(student, trial, placing, route, seq_len(most))
        if (
          slot$sole &&
            length(found$from) > 0 &&
            max(offered$numbers) <= found$last
        ) {
          inform("read_by_play", word_read_by_play(offered$code))
          return(new_board(found$from, found$to, 1, found$last))
        }
      }
    )
  }
  stop(refusal)
}
