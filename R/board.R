#' Chutes and Ladders boards
#'
#' `standard_board()` is the 10 x 10 board of the game sold in shops.
#' `make_board()` builds your own.
#'
#' Squares are numbered from 1, at the bottom left, to `n_rows * n_cols`. The
#' first row runs from left to right, the next from right to left, and so on.
#' A jump upward is a ladder, and a jump downward is a chute. Jumps may share an
#' end, and a ladder may end on the last square. Two jumps cannot start on the
#' same square. A jump cannot end where it starts, start on the last square, or
#' have an end off the board. The one exception is that a chute may end on
#' square 0, where players start.
#'
#' @param edition `character(1)`. `"classic"` has a chute from 47 to 26.
#'   `"chute48"`, also common in print, has a chute from 48 to 26 instead.
#' @param from,to `numeric`. The squares where each jump starts and ends.
#' @param n_rows,n_cols `numeric(1)`. The size of the board.
#' @param x `cl_board`. A board.
#' @param row.names,optional,... Not used.
#'
#' @return A list of class `cl_board`, with `n_rows`, `n_cols`, and the data
#'   frames `chutes` and `ladders` (`from` and `to`, sorted by `from`). You may
#'   edit it, or add a part such as `snakes`; it is checked again when you use
#'   it. `as.data.frame()` gives every jump's `type`, `from` and `to`.
#' @seealso [make_random_board()], [as_board()], [read_board()],
#'   [show_board()].
#' @export
#' @examples
#' standard_board()
#'
#' small <- make_board(c(3, 8, 17, 27), c(14, 21, 4, 12), 5, 6)
#' as.data.frame(small)
make_board <- function(
  from = integer(),
  to = integer(),
  n_rows = 10,
  n_cols = 10
) {
  call <- current_env()
  from <- check_squares(from, "from", call)
  to <- check_squares(to, "to", call)
  if (length(from) != length(to)) {
    abort(
      "argument",
      c(
        "{.arg from} has {length(from)} square{?s}, but {.arg to} has
         {length(to)}.",
        i = "Give one of each for every jump."
      ),
      call
    )
  }
  build_board(from, to, n_rows, n_cols, call = call, where = function(jump) {
    paste("Jump", jump, "in `from` and `to`")
  })
}

#' @rdname make_board
#' @export
standard_board <- function(edition = c("classic", "chute48")) {
  if (nargs() == 0L) {
    return(the$standard_board)
  }
  editions <- c("classic", "chute48")
  edition <- check_choice(edition, editions, "edition", current_env())
  chute <- if (edition == "classic") 47 else 48
  new_board(
    from = c(
      c(1, 4, 9, 21, 28, 36, 51, 71, 80),
      c(16, chute, 49, 56, 62, 64, 87, 93, 95, 98)
    ),
    to = c(
      c(38, 14, 31, 42, 84, 44, 67, 91, 100),
      c(6, 26, 11, 53, 19, 60, 24, 73, 75, 78)
    ),
    n_rows = 10,
    n_cols = 10
  )
}

# Makes a board without checks, from jumps that are known to be valid.
new_board <- function(from, to, n_rows, n_cols) {
  jumps <- function(which) {
    rows <- which[order(from[which])]
    new_frame(from = as.integer(from[rows]), to = as.integer(to[rows]))
  }
  board <- list(
    n_rows = as.integer(n_rows),
    n_cols = as.integer(n_cols),
    chutes = jumps(which(to < from)),
    ladders = jumps(which(to > from))
  )
  structure(board, class = "cl_board")
}

# Has the engine check the jumps, then makes the board. `from` and `to` are
# integer. `is_ladder` is what the user called each jump, or NA. `where(i)` is
# plain text that names jump `i` in an error.
build_board <- function(from, to, n_rows, n_cols, where, call, is_ladder = NA) {
  n_rows <- check_number(n_rows, "n_rows", call)
  n_cols <- check_number(n_cols, "n_cols", call)
  result <- native_check_board(engine_board(
    from,
    to,
    is_ladder,
    n_rows * n_cols
  ))
  if (!is.null(result$jump)) {
    values <- fault_values(result)
    values$where <- where(as.integer(result$jump))
    message <- c("{where} is not valid.", word_jump_fault(result))
    abort("board", message, call, env = values)
  }
  from_engine(result, call)
  new_board(from, to, n_rows, n_cols)
}

engine_board <- function(from, to, is_ladder, squares) {
  is_ladder <- rep_len(as.integer(is_ladder), length(from))
  list(squares = squares, from = from, to = to, is_ladder = is_ladder)
}

check_squares <- function(x, arg, call) {
  is_empty <- is.null(x) || rlang::is_vector(x, n = 0)
  if (!is_empty && !fits_integer(x)) {
    bad <- if (is.numeric(x)) x[!vapply(x, fits_integer, TRUE)][[1]] else x
    abort_argument(bad, arg, "whole numbers of squares on the board", call)
  }
  as.integer(x)
}

# A `board` argument in any form that as_board() takes, as a valid and tidy
# cl_board.
check_board <- function(board, call, arg = "board") {
  if (!inherits(board, "cl_board") || !is.list(board)) {
    return(convert_board_argument(board, arg, call))
  }
  added <- added_parts(board)
  if (length(added) > 0) {
    parts <- unclass(board)[c("n_rows", "n_cols", "chutes", "ladders", added)]
    return(convert_board_argument(parts, arg, call))
  }
  parts <- lapply(c("chutes", "ladders"), check_board_part, board, arg, call)
  counts <- vapply(parts, nrow, 1L)
  build_board(
    c(parts[[1]]$from, parts[[2]]$from),
    c(parts[[1]]$to, parts[[2]]$to),
    check_number(board[["n_rows"]], paste0(arg, "$n_rows"), call),
    check_number(board[["n_cols"]], paste0(arg, "$n_cols"), call),
    is_ladder = rep(c(FALSE, TRUE), counts),
    where = function(jump) {
      part <- rep(c("chutes", "ladders"), counts)[[jump]]
      paste0("Row ", sequence(counts)[[jump]], " of `", arg, "$", part, "`")
    },
    call = call
  )
}

check_board_part <- function(part, board, arg, call) {
  jumps <- board[[part]]
  arg <- paste0(arg, "$", part)
  complete <- is.list(jumps) &&
    all(c("from", "to") %in% names(jumps)) &&
    length(jumps[["from"]]) == length(jumps[["to"]])
  if (length(jumps) > 0 && !complete) {
    abort_argument(jumps, arg, "a data frame with columns from and to", call)
  }
  column <- function(name) {
    check_squares(if (complete) jumps[[name]], paste0(arg, "$", name), call)
  }
  new_frame(from = column("from"), to = column("to"))
}

n_squares <- function(board) {
  as.double(board$n_rows) * board$n_cols
}

#' @rdname make_board
#' @export
as.data.frame.cl_board <- function(
  x,
  row.names = NULL, # nolint: object_name_linter.
  optional = FALSE,
  ...
) {
  jump_table(check_board(x, current_env(), "x"))
}

jump_table <- function(board) {
  counts <- c(nrow(board$ladders), nrow(board$chutes))
  new_frame(
    type = rep(c("ladder", "chute"), counts),
    from = c(board$ladders$from, board$chutes$from),
    to = c(board$ladders$to, board$chutes$to)
  )
}

describe_board <- function(board) {
  paste(
    board$n_rows,
    "x",
    board$n_cols,
    "board with",
    count_of(nrow(board$chutes), "chute"),
    "and",
    count_of(nrow(board$ladders), "ladder")
  )
}

#' @export
print.cl_board <- function(x, ...) {
  # An edit may have broken the board, and printing is how the user finds out.
  board <- tryCatch(check_board(x, NULL), chancegames_error = identity)
  if (inherits(board, "error")) {
    cat_lines("Chutes and Ladders: a broken board", conditionMessage(board), "")
    print(unclass(x))
    return(invisible(x))
  }
  listing <- function(label, jumps) {
    items <- paste0(jumps$from, "->", jumps$to)
    text <- if (nrow(jumps) == 0) "none" else format_some(items, 40)
    strwrap(text, initial = label, prefix = strrep(" ", nchar(label)))
  }
  cat_lines(
    paste("Chutes and Ladders:", describe_board(board)),
    listing("Ladders: ", board$ladders),
    listing("Chutes:  ", board$chutes)
  )
  invisible(x)
}
