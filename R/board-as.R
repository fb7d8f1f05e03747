#' Turn your own data into a board
#'
#' `as_board()` makes a board from the vector, table or list that you already
#' have. Every `board` argument in the package takes these forms too, so you
#' need `as_board()` only to give a size or to look at the result.
#'
#' @section Forms:
#' * **A named vector**, from starts to ends: `c("3" = 14, "17" = 4)`.
#' * **A data frame or matrix** with a row for each jump. Its columns are named
#'   as in a file (see [read_board()]), or are just two columns without names:
#'   the start, then the end. Numbers may be text or factors.
#' * **A list of pairs**, each a start and an end: `list(c(3, 14), c(17, 4))`.
#'   The two may have names, as columns do.
#' * **A list of parts**: `ladders`, `chutes` (or `snakes`) and `jumps`, each
#'   in a form above or a list of starts and ends, with `list()` for none. A
#'   name may have other words, as in `ladders_pos`. The size is `dim` (rows,
#'   then columns), or `n_rows` and `n_cols`.
#' * **A vector of where each square leads**, as long as the board:
#'   `replace(1:100, c(3, 17), c(14, 4))`. Unless it has 100 squares, it needs
#'   `n_rows` or `n_cols`.
#'
#' @section Size:
#' You can give the size in the arguments or in the data. If you do neither, it
#' is 10 x 10. You get an error if two sizes differ, or if the data give only
#' the rows or only the columns and nothing gives the other. A number of squares
#' other than 100 needs `n_rows` or `n_cols` as well. A size in a title may be
#' the size of something else, as in `Poster 11 x 17`. It is then used only if
#' nothing else gives the size.
#'
#' @section What was assumed:
#' One message, of class `chancegames_message_assumed`, tells you if the size
#' was assumed or taken from a title, if a header was not understood, and which
#' columns, parts or numbers were ignored. It also names what was read as a jump
#' but may be something else, such as `start = 1, finish = 100`.
#'
#' A file from [write_board()] gets no message. When the same data are passed as
#' `board` several times in a row, as in a loop of games, the message is given
#' only the first time.
#'
#' @param x `numeric`, `data.frame`, `matrix`, `list` or `cl_board`. The jumps,
#'   in one of the forms below.
#' @param n_rows,n_cols `numeric(1)` or `NULL`. The size of the board.
#'
#' @return A `cl_board`, as from [make_board()].
#' @seealso [read_board()] for files.
#' @export
#' @examples
#' as_board(c("3" = 14, "8" = 21, "17" = 4, "27" = 12), n_rows = 5, n_cols = 6)
#'
#' as_board(list(
#'   dim = c(5, 6),
#'   ladders = rbind(c(3, 14), c(8, 21)),
#'   snakes = data.frame(start = c(17, 27), end = c(4, 12))
#' ))
#'
#' play_cl(board = data.frame(from = c(4, 62), to = c(56, 19)), seed = 1)
as_board <- function(x, n_rows = NULL, n_cols = NULL) {
  call <- current_env()
  check_given(x = missing(x))
  report_board(convert_board(x, check_size(n_rows, n_cols, call), "x", call))
}

# Returns the `board`, and the `notes` on what was assumed.
convert_board <- function(x, size, arg, call) {
  origin <- object_origin("element", arg, call)
  if (inherits(x, "cl_board") && is.list(x)) {
    board <- check_board(x, call, arg)
    sides <- read_parts(unclass(board)[c("n_rows", "n_cols")], origin, NA)
    settle_size(combine_found(list(size, sides))$sizes, origin)
    return(list(board = board))
  }
  results <- c("cl_game", "cl_rules", "cl_sim", "cl_solution")
  found <- if (!inherits(x, results) && length(x) + length(dim(x)) > 0) {
    read_destinations(x, origin) %||% read_object(x, origin)
  }
  if (is.null(found)) {
    hint <- if (is.character(x) && length(x) == 1) {
      "To read a file, use {.fn read_board}."
    } else {
      misplaced_hint(x, "board") %||% "See {.code ?as_board} for the forms."
    }
    abort_argument(x, arg, "a board, such as make_board() returns", call, hint)
  }
  finish_board(found, size, origin)
}

# Converts a `board` argument that is not a plain cl_board. A loop may pass the
# same one thousands of times, so the same message about the same board is not
# given twice in a row.
convert_board_argument <- function(x, arg, call) {
  read <- convert_board(x, NULL, arg, call)
  repeated <- identical(read, the$last_converted)
  the$last_converted <- read
  if (repeated) read$board else report_board(read)
}

# The names of the elements of a cl_board that were added by hand, as in
# `board$snakes <- ...`, and that hold jumps or a size.
added_parts <- function(board) {
  matters <- function(name) {
    part <- board[[name]]
    role <- part_roles(cell_text(name))
    columns <- name_roles(cell_text(colnames(part) %||% names(part)))
    pairs <- is.list(part) || is.matrix(part) || !is.null(names(part))
    pairs <- pairs || name_shape(cell_text(name)) %in% c("L", "K", "J")
    size <- role %in% c("R", "C", "S") && is.numeric(part)
    size || role == "J" && pairs || all(c("F", "T") %in% columns)
  }
  own <- c("n_rows", "n_cols", "chutes", "ladders", "", NA)
  Filter(matters, setdiff(names(board), own))
}
