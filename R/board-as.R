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
#' * **A list of parts**: `ladders`, `chutes` (or `snakes`) and `jumps`, each
#'   in a form above or a list of starts and ends, with `list()` for none. The
#'   size is `dim` (rows, then columns), or `n_rows` and `n_cols`.
#' * **A vector of where each square leads**, as long as the board:
#'   `replace(1:100, c(3, 17), c(14, 4))`. Unless it has 100 squares, it needs
#'   `n_rows` or `n_cols`.
#'
#' @section Size:
#' The size comes from the arguments, else from the data, else is 10 x 10. It is
#' an error for two statements of the size to differ, or for the data to give
#' one side when nothing gives the other.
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
  convert_board(x, check_size(n_rows, n_cols, call), "x", call)
}

convert_board <- function(x, size, arg, call) {
  if (inherits(x, "cl_board") && is.list(x)) {
    board <- check_board(x, call, arg)
    parts <- unclass(board)[c("n_rows", "n_cols")]
    settle_size(draft_parts(parts, arg, call)$sizes, size, call)
    return(board)
  }
  results <- c("cl_game", "cl_rules", "cl_sim", "cl_solution")
  draft <- if (inherits(x, results) || (length(x) == 0 && is.null(dim(x)))) {
    NULL
  } else if (is_list_of_parts(x)) {
    draft_parts(x, arg, call)
  } else if (is_destinations(x)) {
    draft_destinations(x, arg, call)
  } else {
    draft_object(x, arg, call)
  }
  if (is.null(draft)) {
    abort_not_board(x, arg, call)
  }
  finish_draft(draft, size, "board", call)
}

abort_not_board <- function(x, arg, call) {
  hint <- if (is.character(x) && length(x) == 1) {
    "To read a file, use {.fn read_board}."
  } else {
    misplaced_hint(x, "board") %||% "See {.code ?as_board} for the forms."
  }
  abort_argument(x, arg, "a board, such as make_board() returns", call, hint)
}

object_origin <- function(unit, arg, call) {
  new_origin(unit, paste0("`", arg, "`"), "argument", call)
}

# The last square leads to itself, and so do most others. That tells such a
# vector from a spinner.
is_destinations <- function(x) {
  if (!is.numeric(x) || !is.vector(x) || length(x) < 2) {
    return(FALSE)
  }
  stays <- x == seq_along(x)
  if (is.null(names(x))) {
    any(stays, na.rm = TRUE)
  } else {
    identical(names(x), as.character(seq_along(x))) && isTRUE(stays[length(x)])
  }
}

draft_destinations <- function(x, arg, call) {
  origin <- object_origin("element", arg, call)
  from <- which(is.na(x) | x != seq_along(x))
  join_drafts(list(
    draft_jumps(origin, from, cell_text(from), cell_text(x[from])),
    draft_sizes(origin, NA, "squares", cell_text(length(x)))
  ))
}

# Jumps in any form, or NULL. `is_ladder` is their type, if that is known.
draft_object <- function(x, arg, call, is_ladder = NA) {
  if (is.matrix(x) && is.atomic(x) && !is.table(x)) {
    x <- matrix_columns(x)
  } else if (!is.list(x) && !is.null(dim(x))) {
    return(NULL)
  } else if (!is.list(x) && !is.atomic(x)) {
    return(NULL)
  } else if (!is.data.frame(x)) {
    origin <- object_origin("element", arg, call)
    starts <- cell_text(names(x))
    if (any(is_number_text(starts)) && all(lengths(x) == 1)) {
      ends <- if (is.list(x)) scalar_text(x) else cell_text(x)
      return(draft_jumps(origin, seq_along(x), starts, ends, is_ladder))
    }
    if (is.null(column_layout(starts, origin, NA))) {
      return(draft_pairs(x, origin, is_ladder))
    }
  }
  draft_columns(as.list(x), object_origin("row", arg, call), is_ladder)
}

# The text of each element of a list of single values.
scalar_text <- function(x) {
  if (all(vapply(x, is.numeric, TRUE))) {
    return(cell_text(as.double(unlist(x, use.names = FALSE))))
  }
  one <- function(value) {
    if (is.atomic(value)) cell_text(value)[1] else describe(value)
  }
  vapply(x, one, "", USE.NAMES = FALSE)
}

matrix_columns <- function(x) {
  if (all(c("from", "to") %in% name_roles(cell_text(rownames(x))))) {
    x <- t(x)
  }
  columns <- lapply(seq_len(ncol(x)), function(j) x[, j])
  stats::setNames(columns, colnames(x))
}

# A list with an element for each jump.
draft_pairs <- function(x, origin, is_ladder) {
  if (!is.list(x) || any(lengths(x) != 2) || !is.null(names(x))) {
    return(NULL)
  }
  if (!all(vapply(x, is.vector, TRUE))) {
    return(NULL)
  }
  cells <- unlist(lapply(x, as.list), recursive = FALSE)
  labels <- cell_text(names(cells) %||% character(length(cells)))
  roles <- matrix(replace(name_roles(labels), !nzchar(labels), "none"), 2)
  order <- paste(roles[1, ], roles[2, ])
  known <- order %in% c("none none", "from to", "to from")
  if (!all(known) || any(lengths(cells) != 1)) {
    return(NULL)
  }
  text <- matrix(scalar_text(cells), 2)
  turned <- order == "to from"
  text[, turned] <- text[2:1, turned]
  draft_jumps(origin, seq_along(x), text[1, ], text[2, ], is_ladder)
}

draft_columns <- function(columns, origin, is_ladder) {
  names <- cell_text(names(columns) %||% character(length(columns)))
  # These are the names that data.frame() and readxl make up.
  made_up <- "^(?:c[.(].*|[.]{3}\\d)?$"
  if (length(names) == 2 && all(has_pattern(names, made_up))) {
    names <- c("from", "to")
  }
  layout <- column_layout(names, origin, NA)
  if (is.null(layout)) {
    abort_at(
      origin,
      NA,
      "does not say which column holds the starts and which the ends.",
      "Give it a row for each jump, and columns named {.field from} and
       {.field to}."
    )
  }
  ends <- c(layout$pairs$from, layout$pairs$to)
  n <- max(lengths(columns[ends]))
  column <- function(j) {
    values <- columns[[j]]
    fits <- length(values) == n || (length(values) == 1 && !j %in% ends)
    if (fits && is.list(values) && all(lengths(values) == 1)) {
      return(rep_len(scalar_text(values), n))
    }
    if (fits && (is.atomic(values) || n == 0)) {
      return(rep_len(cell_text(values), n))
    }
    if (nzchar(layout$roles[[j]])) {
      problem <- "does not have one value of {text} for each jump."
      abort_at(
        origin,
        NA,
        problem,
        "Give it as many as the others.",
        names[[j]]
      )
    }
    character(n)
  }
  read_columns(layout, column, seq_len(n), origin, is_ladder)
}
