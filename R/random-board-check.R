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
#' You may represent a board in any way. If [as_board()] cannot read it, or
#' finds a fault in it, the check reads it by playing your own game on it. It
#' chooses spins that take a player to each square. Then it finds which spin
#' wins from there, which shows where any jump took the player. Your game must
#' draw its spins with `sample()`, `sample.int()` or `runif()`, and play right
#' games on the board as it was read. If neither way works, `ok` is `NA`, which
#' is not a failure. Once a board has a fault or must be read in this way, the
#' check goes on for at most 30 seconds.
#'
#' As in [check_play_cl()], the report lists a problem if `fun` gives an error
#' or never ends. What `fun` prints is hidden.
#'
#' @param ... Must be empty, except that `as.data.frame()` ignores it. Give the
#'   arguments after it by name.
#' @inheritParams make_random_board
#' @param fun `function`. Takes `n_rows`, `n_cols`, `n_chutes` and `n_ladders`,
#'   by those names or else in that order. If it has arguments named `spinner`
#'   or `rules`, it gets those too. It returns a board.
#' @param n_boards `numeric(1)`. The number of boards to make, at most 10,000.
#' @param time_limit `numeric(1)` or `NULL`. The seconds that one board may
#'   take. `NULL` means 10.
#' @param play `function` or `NULL`. Your game, as for [check_play_cl()]. `NULL`
#'   means your own `play_cl()`, if it can be found from where `fun` is defined.
#' @param crowded `logical(1)`. Whether to ask for boards with a great many
#'   chutes too, as [grade_homework()] does. Such a board often has six chutes
#'   in a row, which a spinner of 1 to 6 cannot pass, unless `fun` checks that
#'   its board can be finished. Only a board on which a player can get stuck
#'   counts as a mistake here. It is not a mistake if `fun` cannot find a board.
#'
#' @return A list of class `cl_board_check`, which prints as a report.
#'   `as.data.frame()` gives its main fields as one row.
#'
#' | Field | Meaning |
#' |---|---|
#' | `ok` | `TRUE`, `FALSE`, or `NA` if the check cannot tell. |
#' | `judged` | `FALSE` if the check cannot tell. |
#' | `problems` | What is wrong, or why the check cannot tell. |
#' | `notes` | Sentences of advice, which do not affect `ok`. |
#' | `n_boards`, `n_wrong` | The boards checked, and those that failed. |
#' | `seed` | The seed of the first board that failed, or `NULL`. |
#' | `board` | What `fun` returned for that seed, or `NULL`. |
#' | `readable` | `FALSE` if the boards are in a form that cannot be read. |
#' | `by_play` | Whether they were read by playing your game. |
#' | `setup` | What `fun` was asked for. |
#' | `call` | How `fun` was called, as text. |
#' | `replay` | Lines of code that show the first problem, or `NULL`. |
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
  time_limit = NULL,
  play = NULL,
  crowded = FALSE
) {
  call <- current_env()
  check_given(fun = missing(fun))
  check_no_dots()
  check_student_function(
    fun,
    "makes a board",
    "check_random_board(my_board)",
    call
  )
  size <- list(
    n_rows = n_rows,
    n_cols = n_cols,
    n_chutes = n_chutes,
    n_ladders = n_ladders
  )
  wanted <- wanted_board(size, spinner, rules, call)
  crowded <- check_flag(crowded, "crowded", call)
  n_boards <- check_number(n_boards, "n_boards", call, limit = 1e4)
  time_limit <- check_time_limit(time_limit, call)
  if (!is.null(play) && !is.function(play)) {
    abort_argument(play, "play", "a function that plays one game", call)
  }
  funs <- list(make_random_board = fun)
  funs$play_cl <- play %||% game_beside(fun)
  code <- list(make_random_board = substitute(fun), play_cl = quote(play_cl))
  student <- local_student(funs, code, parent.frame())
  seeds <- with_seed(seed, draw_seeds(n_boards))
  seconds <- list(call = time_limit %||% 10, line = 1, run = Inf)
  with_seed(seeds[[1]], {
    run <- make_boards(student, wanted, seeds, seconds)
    find_reader <- function() {
      if (!is.null(funs$play_cl)) {
        slots <- new_board_slots(
          student,
          blank_trial(wanted, seconds),
          run$made[[1]]
        )
        board_reader(student, run$made, slots, wanted, seconds)
      }
    }
    reader <- lazily(find_reader)
    check_maker(student, run, wanted, reader, n_boards, 30, crowded)$check
  })
}

# `size` has the numbers of rows, columns, chutes and ladders.
wanted_board <- function(size, spinner, rules, call) {
  empty <- build_board(
    integer(),
    integer(),
    size$n_rows,
    size$n_cols,
    NULL,
    call
  )
  course <- check_course(spinner, empty, rules, call)
  refuse_own_rule(course$rules, call)
  wanted <- list(
    n_rows = as.double(size$n_rows),
    n_cols = as.double(size$n_cols),
    n_chutes = check_number(size$n_chutes, "n_chutes", call, min = 0),
    n_ladders = check_number(size$n_ladders, "n_ladders", call, min = 0),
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

# The student's `play_cl()`, if it can be seen from their other function.
game_beside <- function(fun) {
  game <- if (!is.primitive(fun)) get0("play_cl", environment(fun), "function")
  if (!is.null(game) && !is_borrowed(game)) game
}

#' @export
print.cl_board_check <- function(x, ...) {
  cat_lines(paste("Check of a function that makes random boards:", verdict(x)))
  cat_findings(x, describe_board_check(x))
  cat_replay(x)
  invisible(x)
}

describe_board_check <- function(check) {
  if (isFALSE(check$judged)) {
    return("The check cannot tell if the function is right.")
  }
  paste0(
    "Checked ",
    count_of(check$n_boards, "board"),
    " with ",
    describe_counts(unlist(check$setup[1:4])),
    if (check$ok) ". All are valid." else ".",
    if (isTRUE(check$by_play)) " They were read by playing your game on them."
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
