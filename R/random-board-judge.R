# Judges a student's random boards.
#
# A `reading` is the result of reading one board. It has the `board`, if that is
# valid, and its `faults`, with a sentence for each kind of mistake. If the
# board could not be read, it has neither.

make_boards <- function(student, wanted, seeds, seconds) {
  run <- student$ask(
    "make_their_boards",
    wanted,
    seeds,
    seconds$call,
    seconds$run
  )
  made_by <- call_text(student$code$make_random_board, run$arguments)
  run$made <- lapply(run$seeds, function(seed) {
    list(code = made_code(seed), seed = seed, made_by = made_by)
  })
  run
}

# Returns the `readings` of a run of boards, and the `check` of them. The other
# arguments are those of read_boards().
check_maker <- function(student, run, wanted, reader, most, budget, crowded) {
  readings <- read_boards(run, wanted, reader, most, budget)
  check <- judge_boards(run, readings, wanted, student)
  if (crowded && isTRUE(check$ok)) {
    stuck <- find_stuck_board(student, run, wanted, if (check$by_play) reader())
    check[names(stuck)] <- stuck
  }
  list(readings = readings, check = check)
}

# With a chute on every third square, many boards cannot be finished unless the
# function that makes them checks for that. Returns the fields of a check that
# shows such a board, or NULL. It is slow to read a board by playing on it, so
# fewer of those are tried.
find_stuck_board <- function(student, run, wanted, reader) {
  size <- wanted$n_rows * wanted$n_cols
  crowd <- list(
    n_chutes = size %/% 3,
    n_ladders = 2,
    spinner = 6,
    rules = cl_rules()
  )
  wanted[names(crowd)] <- crowd
  # Other seeds, so that the first boards stay where the other checks find them.
  seeds <- utils::head(run$seeds, if (is.null(reader)) 40 else 12) + 1L
  run <- make_boards(student, wanted, seeds, list(call = 1, run = 2))
  deadline <- now() + 5
  for (i in seq_along(run$seeds)) {
    reading <- if (is.null(reader)) {
      read_as_board(run$values[[i]], wanted)
    } else {
      new_reading(reader(run$made[[i]]), wanted)
    }
    if (identical(names(reading$faults), "stuck")) {
      text <- "%s with %s and the faces 1 to 6, %s Check that a board can be
        finished before you return it."
      seed <- run$seeds[[i]]
      chutes <- count_of(wanted$n_chutes, "chute")
      return(list(
        ok = FALSE,
        problems = sentence(text, after_seed(seed), chutes, reading$faults),
        seed = seed,
        board = run$values[[i]],
        replay = witness(student, "make_random_board", run, seed)
      ))
    }
    if (now() > deadline) {
      break
    }
  }
}

# Boards are read by as_board() until it finds one that is not right. It may
# have misread that board, so the student's own game is then used to decide.
# `find_reader()` returns a function that reads a board with that game, or NULL.
# Both ways of reading are slow from then on, so at most `most` boards are read
# from there, for at most `budget` seconds.
read_boards <- function(run, wanted, find_reader, most, budget) {
  readings <- list()
  for (value in run$values) {
    readings <- c(readings, list(read_as_board(value, wanted)))
    if (!is_right_board(last_of(readings))) {
      break
    }
  }
  suspect <- Position(Negate(is_right_board), readings)
  if (is.na(suspect)) {
    return(readings)
  }
  read <- function(i) read_as_board(run$values[[i]], wanted)
  reader <- find_reader()
  by_play <- function(i) new_reading(reader(run$made[[i]]), wanted)
  if (!is.null(reader)) {
    played <- by_play(suspect)
    jumps <- \(reading) unclass(reading$board)[c("chutes", "ladders")]
    misread <- is_right_board(played) &&
      !identical(jumps(played), jumps(readings[[suspect]]))
    if (is.null(readings[[suspect]]) || misread) {
      read <- by_play
      attr(readings, "slot") <- attr(reader, "slot")
    }
  }
  deadline <- now() + budget
  for (i in utils::head(suspect:length(run$made), most)) {
    readings[i] <- list(read(i))
    if (now() > deadline) {
      break
    }
  }
  readings
}

is_right_board <- function(reading) {
  !is.null(reading$board) && length(reading$faults) == 0
}

read_as_board <- function(value, wanted) {
  read <- function(n_rows = NULL, n_cols = NULL) {
    size <- check_size(n_rows, n_cols, NULL)
    tryCatch(convert_board(value, size, "board", NULL)$board, error = identity)
  }
  board <- if (has_our_layout(value)) {
    board <- structure(value, class = "cl_board")
    tryCatch(check_board(board, NULL), error = identity)
  } else {
    read(wanted$n_rows, wanted$n_cols)
  }
  # If the board does not fit the size that was asked for, the size that the
  # board itself states is tried.
  as_stated <- if (inherits(board, "chancegames_error_board")) read()
  if (inherits(as_stated, "cl_board")) {
    board <- as_stated
  }
  if (!inherits(board, "error")) {
    new_reading(board, wanted)
  } else if (
    inherits(board, "chancegames_error_board") && !has_row_each(value, wanted)
  ) {
    list(
      faults = c(
        invalid = paste("your board breaks a rule.", error_text(board))
      )
    )
  }
}

# Whether some part has an entry for each square, and so lists plain squares
# too.
has_row_each <- function(x, wanted) {
  NROW(x) >= wanted$n_rows * wanted$n_cols - 1 ||
    (is.list(x) && any(vapply(unclass(x), has_row_each, TRUE, wanted)))
}

# Whether a board is laid out as this package's boards are. Such a board need
# not be converted, and converting takes most of the time.
has_our_layout <- function(x) {
  is_jumps <- function(part) {
    is.data.frame(part) &&
      identical(names(part), c("from", "to")) &&
      all(vapply(part, fits_integer, TRUE))
  }
  is.list(x) &&
    setequal(names(x), c("n_rows", "n_cols", "chutes", "ladders")) &&
    all(vapply(unclass(x)[c("chutes", "ladders")], is_jumps, TRUE))
}

# An error of ours, without cli's symbols for its hints.
error_text <- function(cnd) {
  lines <- c(cnd$message, cnd$body[!names(cnd$body) %in% "i"])
  condition_text(simpleCondition(paste(lines, collapse = " ")))
}

new_reading <- function(board, wanted) {
  if (is.null(board)) {
    return(NULL)
  }
  jumps <- jump_table(board)
  ends <- c(jumps$from, jumps$to)
  counts <- c(
    board$n_rows,
    board$n_cols,
    nrow(board$chutes),
    nrow(board$ladders)
  )
  faults <- c(
    counts = if (any(counts != unlist(wanted[1:4]))) {
      text <- "your board has %s, but it should have %s."
      sprintf(
        text,
        describe_counts(counts),
        describe_counts(unlist(wanted[1:4]))
      )
    },
    shared = if (anyDuplicated(ends)) {
      text <- "square %d of your board is used by two chutes or ladders."
      sprintf(text, ends[[anyDuplicated(ends)]])
    },
    stuck = word_unfinishable(board, wanted)
  )
  list(board = board, faults = faults)
}

word_unfinishable <- function(board, wanted) {
  n_players <- max(
    length(given_starts(wanted$rules)),
    n_spinning(wanted$spinner)
  )
  tryCatch(
    {
      traps <- prepare_cl(n_players, wanted$spinner, board, wanted$rules)$traps
      if (length(traps) > 0) {
        text <- "a player on square %s of your board can never finish."
        sprintf(text, format_count(traps[[1]]))
      }
    },
    chancegames_error = function(cnd) {
      paste("nobody can finish your board.", error_text(cnd))
    }
  )
}

# `counts` are those of rows, columns, chutes and ladders.
describe_counts <- function(counts) {
  parts <- count_of(counts, c("row", "column", "chute", "ladder"))
  paste(toString(parts[1:3]), "and", parts[[4]])
}

judge_boards <- function(run, readings, wanted, student) {
  faults <- lapply(readings, `[[`, "faults")
  wrong <- which(lengths(faults) > 0)
  unread <- which(lengths(readings) == 0)
  findings <- c(
    if (!is.null(run$failure)) {
      text <- word_failure(run$failure, "Check that its loops end.")
      list(list(problems = text, seeds = run$failure$seed))
    },
    sameness_finding(run, readings, wanted),
    fault_findings(faults, run$seeds)
  )
  problems <- as.character(unlist(lapply(findings, `[[`, "problems")))
  check <- list(
    ok = length(problems) == 0,
    problems = problems,
    notes = as.character(word_notes(run)),
    n_boards = length(readings),
    n_wrong = length(wrong),
    seed = run$failure$seed %||% if (length(wrong) > 0) run$seeds[[wrong[[1]]]],
    board = if (is.null(run$failure) && length(wrong) > 0) {
      run$values[[wrong[[1]]]]
    },
    readable = length(unread) < max(length(readings), 1),
    setup = wanted,
    call = short_board_call(student$names$make_random_board, run$arguments),
    judged = TRUE,
    by_play = !is.null(attr(readings, "slot")),
    replay = if (length(findings) > 0) {
      witness(student, "make_random_board", run, findings[[1]]$seeds)
    }
  )
  cause <- if (!is.null(run$failure$package)) {
    word_missing_packages(run$failure$package)
  } else if (check$ok && length(unread) > 0) {
    word_unread(run$seeds[[unread[[1]]]], check$readable)
  }
  if (!is.null(cause)) {
    check <- unjudged(check, cause, c("seed", "board", "replay"))
  }
  structure(check, class = "cl_board_check")
}

# The field `call`, which names no size and spells out no rule.
short_board_call <- function(name, arguments) {
  extras <- arguments[-(1:4)]
  show <- function(value, label) {
    paste(label, "=", if (is.numeric(value)) value_code(value) else label)
  }
  shown <- c(unlist(arguments[1:4]), unlist(Map(show, extras, names(extras))))
  paste0(name, "(", toString(shown), ")")
}

fault_findings <- function(faults, seeds) {
  n_boards <- count_of(length(faults), "board")
  seeds <- rep(seeds[seq_along(faults)], lengths(faults))
  faults <- unlist(faults)
  lapply(unique(names(faults)), function(kind) {
    first <- match(kind, names(faults))
    count <- format_count(sum(names(faults) == kind))
    share <- sprintf("This kind of problem is in %s of %s.", count, n_boards)
    text <- paste(after_seed(seeds[[first]]), faults[[first]], share)
    list(problems = text, seeds = seeds[[first]])
  })
}

# Boards are compared by their jumps, in whatever order those are listed.
sameness_finding <- function(run, readings, wanted) {
  boards <- lapply(readings, `[[`, "board")
  repeated <- length(boards) >= 5 &&
    !is.null(boards[[1]]) &&
    length(unique(boards)) == 1 &&
    # A small board may have so few forms that they repeat by chance.
    wanted$n_chutes + wanted$n_ladders > 0 &&
    wanted$n_rows * wanted$n_cols > if (length(boards) < 20) 20 else 4
  if (sets_own_seed(run)) {
    list(own_seed_finding(run, "boards"))
  } else if (repeated && !isFALSE(attr(readings, "slot")$sole)) {
    text <- "All %s have the same chutes and ladders, which do not follow the
      seed. Each call must choose new squares at random."
    text <- sentence(text, count_of(length(boards), "board"))
    list(list(problems = text, seeds = run$seeds[1:2]))
  }
}

word_unread <- function(seed, some_read) {
  if (some_read) {
    text <- "The check could not read the board that comes after `set.seed(%s)`,
      though it found nothing wrong with those that it could read. Look at that
      board, and play a game on it."
    return(sentence(text, seed))
  }
  sentence(
    "The check cannot read your boards. A form of your own is allowed, but it
     is read by playing your `play_cl()` on it, and that needs a `play_cl()`
     that plays right games on these boards. Until then, look at a few of them."
  )
}
