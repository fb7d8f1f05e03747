#' Check a home-made maker of random boards
#'
#' Calls your own `make_random_board()` many times, and checks every board.
#'
#' A board passes if it has the size and the numbers of chutes and ladders that
#' were asked for, its chutes go down and its ladders go up, no square is used
#' by two of their ends, and no player can get stuck. The boards must also
#' differ from each other. The check does not ask that all boards are equally
#' likely.
#'
#' As in [check_play_cl()], it is a problem in the report, not an error, if
#' `fun` fails or never returns, and what it prints is hidden.
#'
#' @inheritParams make_random_board
#' @param fun `function`. Takes `n_rows`, `n_cols`, `n_chutes` and `n_ladders`,
#'   by those names or else in that order. If it has arguments named `spinner`
#'   or `rules`, it gets those too. It returns a board in a form that
#'   [as_board()] reads, or a list with one part whose name has "chute" or
#'   "snake" in it and one whose name has "ladder".
#' @param n_boards `numeric(1)`. The number of boards to make, at most 10,000.
#' @param time_limit `numeric(1)` or `NULL`. The seconds that one board may
#'   take. `NULL` means 10.
#'
#' @return A list of class `cl_board_check`, which prints as a report.
#'   `as.data.frame()` gives its main fields as one row.
#'
#' | Field | Meaning |
#' |---|---|
#' | `ok` | Whether no problem was found. |
#' | `problems` | Sentences that say what is wrong. |
#' | `notes` | Sentences of advice, which do not affect `ok`. |
#' | `n_boards`, `n_wrong` | How many boards `fun` made, and how many failed. |
#' | `seed` | The seed of the first board that failed, or `NULL`. |
#' | `board` | What `fun` returned for that seed, or `NULL`. |
#' | `readable` | `FALSE` if the boards are in a form that cannot be read. |
#' | `setup` | What `fun` was asked for. |
#' | `call` | How `fun` was called, as text. |
#' @seealso [grade_homework()] for a whole class.
#' @export
#' @examples
#' my_board <- function(n_rows, n_cols, n_chutes, n_ladders) {
#'   squares <- sample(n_rows * n_cols, 2 * (n_chutes + n_ladders))
#'   ends <- matrix(squares, ncol = 2)
#'   low <- pmin(ends[, 1], ends[, 2])
#'   high <- pmax(ends[, 1], ends[, 2])
#'   chute <- seq_along(low) <= n_chutes
#'   list(
#'     n_rows = n_rows,
#'     n_cols = n_cols,
#'     chutes = data.frame(from = high[chute], to = low[chute]),
#'     ladders = data.frame(from = low[!chute], to = high[!chute])
#'   )
#' }
#'
#' # Sometimes a chute starts on the last square.
#' check_random_board(my_board, n_boards = 30, seed = 1)
check_random_board <- function(
  fun,
  n_rows = 11,
  n_cols = 13,
  n_chutes = 13,
  n_ladders = 11,
  ...,
  spinner = 6,
  rules = cl_rules(),
  n_boards = 200,
  seed = NULL,
  time_limit = NULL
) {
  call <- current_env()
  check_given(fun = missing(fun))
  check_no_dots()
  name <- if (is.name(substitute(fun))) deparse(substitute(fun)) else "my_board"
  check_student_function(
    fun,
    "makes a board",
    "check_random_board(my_board)",
    call
  )
  wanted <- wanted_board(
    n_rows,
    n_cols,
    n_chutes,
    n_ladders,
    spinner,
    rules,
    call
  )
  n_boards <- check_number(n_boards, "n_boards", call, limit = 1e4)
  check_time_limit(time_limit, call)
  seeds <- with_seed(seed, draw_seeds(n_boards))
  run <- with_seed(
    seeds[[1]],
    make_their_boards(fun, wanted, seeds, time_limit %||% 10)
  )
  judge_boards(run, wanted, name)
}

wanted_board <- function(
  n_rows,
  n_cols,
  n_chutes,
  n_ladders,
  spinner,
  rules,
  call
) {
  empty <- build_board(integer(), integer(), n_rows, n_cols, NULL, call)
  course <- check_course(spinner, empty, rules, call)
  wanted <- list(
    n_rows = as.double(n_rows),
    n_cols = as.double(n_cols),
    n_chutes = check_number(n_chutes, "n_chutes", call, min = 0),
    n_ladders = check_number(n_ladders, "n_ladders", call, min = 0),
    spinner = if (is.vector(spinner, "numeric")) spinner else course$spinner,
    rules = course$rules
  )
  # A request that no board can meet is the caller's mistake, not the student's.
  rlang::try_fetch(
    suppressWarnings(do.call(make_random_board, c(wanted, seed = 1))),
    chancegames_error_not_found = function(cnd) NULL,
    chancegames_error = function(cnd) {
      cnd$call <- rlang::frame_call(call)
      stop(cnd)
    }
  )
  wanted
}

# This also runs in the processes of grade_homework(): see checker-run.R.
make_their_boards <- function(fun, wanted, seeds, seconds, budget = Inf) {
  formal <- names(formals(fun))
  args <- wanted[1:4]
  if (!all(names(args) %in% formal)) {
    names(args) <- NULL
  }
  args <- c(args, wanted[intersect(c("spinner", "rules"), formal)])
  read <- function(value) {
    if (length(value) == 0 || !(is.list(value) || is.numeric(value))) {
      paste0("returned ", describe(value), ". It must return a board")
    } else {
      list(value)
    }
  }
  run <- call_repeatedly(fun, args, seeds, read, seconds, budget)
  run$values <- lapply(run$values, `[[`, 1)
  extra <- names(args)[-(1:4)]
  shown <- vapply(extra, function(name) show_argument(name, args[[name]]), "")
  run$arguments <- c(unlist(wanted[1:4]), shown)
  run
}

judge_boards <- function(run, wanted, name) {
  faults <- lapply(run$values, board_faults, wanted)
  wrong <- which(lengths(faults) > 0)
  seeds <- rep(run$seeds, lengths(faults))
  faults <- unlist(faults)
  word <- function(kind) {
    first <- match(kind, names(faults))
    paste(
      after_seed(seeds[[first]]),
      faults[[first]],
      "This kind of problem is in",
      format_count(sum(names(faults) == kind)),
      paste0("of ", count_of(length(run$seeds), "board"), ".")
    )
  }
  repeated <- length(run$values) >= 20 &&
    wanted$n_chutes + wanted$n_ladders > 0 &&
    length(unique(run$values)) == 1 &&
    wanted$n_rows * wanted$n_cols > 4
  problems <- c(
    if (!is.null(run$failure)) word_failure(run, "Check that its loops end."),
    if (repeated || sets_own_seed(run)) {
      word_own_seed(run, "boards")
    },
    vapply(unique(names(faults)), word, "", USE.NAMES = FALSE)
  )
  check <- list(
    ok = length(problems) == 0,
    problems = problems,
    notes = as.character(word_notes(run)),
    n_boards = length(run$seeds),
    n_wrong = length(wrong),
    seed = run$failure$seed %||% if (length(wrong) > 0) seeds[[1]],
    board = if (is.null(run$failure) && length(wrong) > 0) {
      run$values[[wrong[[1]]]]
    },
    readable = sum(names(faults) == "unreadable") < max(length(run$seeds), 1),
    setup = wanted,
    call = paste0(name, "(", toString(run$arguments), ")")
  )
  structure(check, class = "cl_board_check")
}

# What is wrong with one board, as sentences that are named by their kind.
board_faults <- function(value, wanted) {
  board <- read_their_board(value, wanted)
  if (inherits(board, "error")) {
    invalid <- inherits(board, "chancegames_error_board")
    text <- gsub("`x[$]?", "`", gsub("`x`", "the result", error_text(board)))
    return(
      if (invalid) {
        c(invalid = paste("your board breaks a rule.", text))
      } else {
        c(unreadable = paste("the check cannot read your board.", text))
      }
    )
  }
  jumps <- jump_table(board)
  ends <- c(jumps$from, jumps$to)
  counts <- c(
    board$n_rows,
    board$n_cols,
    nrow(board$chutes),
    nrow(board$ladders)
  )
  c(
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
}

# An error of ours, without cli's symbols for its hints.
error_text <- function(cnd) {
  lines <- c(cnd$message, cnd$body[!names(cnd$body) %in% "i"])
  condition_text(simpleCondition(paste(lines, collapse = " ")))
}

# The board, or the error from reading it.
read_their_board <- function(value, wanted) {
  read <- function(x) {
    # The size that was asked for is used only if the board states none.
    sized <- is.list(x) && any(grepl("row|col|dim", names(x)))
    args <- c(list(x), if (!sized) wanted[1:2])
    tryCatch(suppressMessages(do.call(as_board, args)), error = identity)
  }
  if (has_our_layout(value)) {
    board <- structure(value, class = "cl_board")
    return(tryCatch(check_board(board, NULL), error = identity))
  }
  board <- read(value)
  unreadable <- inherits(board, "error") &&
    !inherits(board, "chancegames_error_board")
  parts <- if (unreadable) board_parts(value)
  if (is.null(parts)) board else read(parts)
}

# Such a board needs no interpreting, which takes most of the time.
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

# The parts of a list that hold its chutes, its ladders and its size, or NULL.
board_parts <- function(x) {
  labels <- plain_names(if (is.list(x)) names(x))
  labels[grepl("^(n|num)(chute|snake|ladder)", labels)] <- ""
  at <- list(
    chutes = grep("chute|snake", labels),
    ladders = grep("ladder", labels)
  )
  if (all(lengths(at) == 1)) {
    size <- intersect(c("n_rows", "n_cols", "dim"), names(x))
    c(lapply(at, function(i) x[[i]]), unclass(x)[size])
  }
}

word_unfinishable <- function(board, wanted) {
  n_players <- length(wanted$rules$start)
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

#' @export
print.cl_board_check <- function(x, ...) {
  cat_lines(paste("Check of a function that makes random boards:", verdict(x)))
  cat_findings(x, describe_board_check(x))
  if (!is.null(x[["seed"]])) {
    cat_lines("", word_replay(x))
  }
  invisible(x)
}

describe_board_check <- function(check) {
  paste0(
    "Checked ",
    count_of(check$n_boards, "board"),
    " with ",
    describe_counts(unlist(check$setup[1:4])),
    if (check$ok) ". All are valid." else "."
  )
}

#' @rdname check_random_board
#' @param x `cl_board_check`. A check.
#' @export
as.data.frame.cl_board_check <- function(x, ...) {
  new_frame(
    ok = x$ok,
    n_boards = x$n_boards,
    n_wrong = x$n_wrong,
    seed = x[["seed"]] %||% NA_integer_,
    problems = paste(x$problems, collapse = "\n"),
    notes = paste(x$notes, collapse = "\n")
  )
}
