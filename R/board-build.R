# The last stage of reading a board. The text that the earlier stages found (see
# board-found.R) becomes numbers, a size and a board.

# Puts the arguments `n_rows` and `n_cols` in the same form as the sizes that
# are found in the data.
check_size <- function(n_rows, n_cols, call) {
  state <- function(n, arg, what) {
    text <- if (is.null(n)) "" else cell_text(check_number(n, arg, call))
    found_sizes(object_origin("argument", arg, call), NA, what, text)
  }
  rows <- state(n_rows, "n_rows", "row")
  combine_found(list(rows, state(n_cols, "n_cols", "column")))
}

# Returns the `board`, and the `notes` on what was assumed.
finish_board <- function(found, given, origin) {
  sizes <- stack_rows(list(given$sizes, found$sizes))
  size <- settle_size(sizes, origin)
  n <- size$value
  jumps <- found$jumps
  squares <- read_squares(jumps, prod(n), origin)
  from <- squares[, 1]
  where <- function(jump) {
    first <- match(from[[jump]], from)
    places <- name_place(take_rows(jumps, c(jump, first)))
    same <- paste0(", with the same start as ", places[[2]], ",")
    paste0(capitalise(places[[1]]), if (first < jump) same)
  }
  type <- jumps$is_ladder %||% NA
  board <- build_board(from, squares[, 2], n[1], n[2], where, origin$call, type)
  doubts <- c(note_start(jumps, squares, prod(n)), note_counts(sizes, board))
  notes <- unique(c(size$notes, found$notes, doubts))
  more <- if (length(notes) > 6) paste("And", length(notes) - 6, "more.")
  list(board = board, notes = c(utils::head(notes, 6), more))
}

# Gives one message with all the notes, and returns the board.
report_board <- function(read) {
  if (length(read$notes) > 0) {
    inform("assumed", read$notes)
  }
  read$board
}

# Stops with an error that names where row `i` of the jumps or sizes came from.
abort_row <- function(rows, i, cause, call, ...) {
  origin <- new_origin(rows$unit[[i]], rows$source[[i]], cause, call)
  abort_at(origin, rows$at[[i]], ...)
}

# Decides the board's size. Returns the numbers of rows and columns as `value`,
# and `notes` on any size that was assumed, taken from a title or ignored.
settle_size <- function(sizes, origin) {
  refuse <- function(i, ...) abort_row(sizes, i, "board", origin$call, ...)
  sides <- c("row", "column")
  sure <- sizes$what[sizes$doubt < 2]
  settled <- all(sides %in% sure) | sizes$what == "square" & "square" %in% sure
  unused <- sizes$doubt == 2 & sizes$what %in% c(sides, "square") & settled
  ignored <- take_rows(sizes, match(TRUE, unused))
  sizes <- take_rows(sizes, !unused & sizes$what %in% c(sides, "square"))
  sizes <- take_rows(sizes, order(as.double(sizes$doubt)))
  first <- match(c(sides, "square"), sizes$what)
  value <- check_sizes_agree(sizes, refuse)[first]
  size <- value[1:2]
  if (!is.na(value[[3]])) {
    size <- size_for_squares(size, value[[3]], \(...) refuse(first[[3]], ...))
  } else if (anyNA(size) && any(sizes$unit != "argument")) {
    hint <- sprintf("Give {.arg %s} too.", c("n_rows", "n_cols")[is.na(size)])
    refuse(length(sizes$at), "gives only half of the board's size.", hint)
  }
  assumed <- anyNA(size) || all(is.na(first[1:2]))
  size[is.na(size)] <- 10
  words <- paste(format_count(size), collapse = " x ")
  titles <- take_rows(sizes, first[which(sizes$doubt[first] > 0)])
  title <- if (length(titles$at) > 0) name_place(take_rows(titles, 1))
  reader <- if (origin$cause == "file") "read_board()" else "as_board()"
  advice <- sprintf("To set it, give `n_rows` and `n_cols` to `%s`.", reader)
  notes <- c(
    if (assumed) sprintf("Assumed that the size is %s. %s", words, advice),
    if (!assumed) sprintf("Took the size %s from %s.", words, title),
    if (any(unused)) sprintf("Ignored the size in %s.", name_place(ignored))
  )
  list(value = size, notes = notes)
}

# Checks that the stated sizes are whole numbers that agree, and returns them.
check_sizes_agree <- function(sizes, refuse) {
  text <- as.character(sizes$text)
  value <- parse_numbers(text)
  valid <- value == trunc(value) & value >= 1 & value <= .Machine$integer.max
  i <- match(FALSE, valid %in% TRUE & !has_pattern(text, "^\\d+[.]000$"))
  if (!is.na(i)) {
    problem <- "gives {text} as the number of {what}s."
    hint <- "Write a whole number, 1 or more, with digits only."
    refuse(i, problem, hint, text[[i]], what = sizes$what[[i]])
  }
  first <- match(sizes$what, sizes$what)
  i <- match(TRUE, value != value[first])
  if (!is.na(i)) {
    n <- count_of(value[c(i, first[[i]])], sizes$what[[i]])
    other <- name_place(take_rows(sizes, first[[i]]))
    problem <- "gives the board {n[1]}, but {other} gives it {n[2]}."
    refuse(i, problem, "Make the sizes agree.", n = n, other = other)
  }
  value
}

# The number of squares gives the rows if the columns are known, and the other
# way round. It cannot give both, because 36 could be 6 x 6 or 4 x 9. The one
# exception is 100, which is taken as 10 x 10.
size_for_squares <- function(size, squares, refuse) {
  known <- !is.na(size)
  full <- replace(size, !known, if (any(known)) squares / size[known] else 10)
  if (is_whole(full) && prod(full) == squares) {
    return(full)
  }
  n <- count_of(c(size, squares), c("row", "column", "square"))
  if (any(known)) {
    problem <- "describes {n[3]}, which do not make {sides}."
    refuse(problem, "Make the sizes agree.", n = n, sides = n[which(known)])
  }
  problem <- "describes {n[3]}, but not how many rows and columns they make."
  hint <- "Give {.arg n_rows} or {.arg n_cols} to {.fn as_board} or
           {.fn read_board}."
  refuse(problem, hint, n = n)
}

# "Start: 1, End: 100" looks like a jump, but may say where the game starts and
# ends. So a jump from square 1 gets a note if it has no type, and either it
# ends on the last square or other jumps have types.
note_start <- function(jumps, squares, last) {
  untyped <- is.na(jumps$is_ladder)
  doubtful <- squares[, 1] == 1 & (squares[, 2] == last | !all(untyped))
  i <- which(untyped & doubtful)
  note <- "Read %s as a ladder from 1 to %s. Remove it if it is not a ladder."
  if (length(i) > 0) {
    sprintf(note, name_place(take_rows(jumps, i)), format_count(squares[i, 2]))
  }
}

# The data may say how many jumps there are, as in "2 ladders". This reports the
# first such count that does not match the board.
note_counts <- function(sizes, board) {
  n <- c(ladder = nrow(board$ladders), chute = nrow(board$chutes))
  n <- c(n, jump = sum(n))[as.character(sizes$what)]
  i <- match(TRUE, sizes$text != n)
  if (!is.na(i)) {
    place <- name_place(take_rows(sizes, i))
    has <- count_of(n[[i]], sizes$what[[i]])
    sprintf("Ignored the count in %s, as the board has %s.", place, has)
  }
}

# An integer matrix of starts and ends.
read_squares <- function(jumps, last, origin) {
  text <- matrix(as.character(c(jumps$from, jumps$to)), ncol = 2)
  value <- matrix(parse_numbers(text), ncol = 2)
  # "14.000" is fourteen or fourteen thousand. The other numbers may show which.
  unsure <- matrix(has_pattern(text, "^[1-9]\\d{0,2}[.,]000$"), ncol = 2)
  if (any(unsure) && all(unsure) && max(value) > last) {
    value <- value / 1000
    unsure[] <- FALSE
  } else if (any(unsure) && all(colSums(!unsure) > 0)) {
    unsure <- unsure & any(has_pattern(text, "[.,](?!\\d{3}\\b)|\\d{4}[.,]"))
  }
  whole <- !is.na(value) & value == trunc(value)
  bad <- !whole | abs(value) > .Machine$integer.max | unsure
  if (!any(bad)) {
    return(matrix(as.integer(value), ncol = 2))
  }
  i <- match(TRUE, bad[, 1] | bad[, 2])
  j <- match(TRUE, bad[i, ])
  hint <- "Give every jump a start and an end, as whole numbers."
  problem <- if (!nzchar(text[i, j])) {
    "has a jump whose {end} is missing."
  } else if (unsure[i, j]) {
    hint <- "Write it with digits only."
    "has the {end} {text}, whose mark could stand for decimals or thousands."
  } else if (whole[i, j]) {
    "has the {end} {text}, which is off the board."
  } else {
    "has the {end} {text}, which is not a whole number."
  }
  cause <- if (origin$cause == "file") "file" else "board"
  end <- c("start", "end")[[j]]
  abort_row(jumps, i, cause, origin$call, problem, hint, text[i, j], end = end)
}
