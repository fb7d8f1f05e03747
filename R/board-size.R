# A board's size comes from the arguments, else from the data, else is 10 x 10.

# The size arguments, with NA for one that was not given.
check_size <- function(n_rows, n_cols, call) {
  c(
    n_rows = if (is.null(n_rows)) NA else check_number(n_rows, "n_rows", call),
    n_cols = if (is.null(n_cols)) NA else check_number(n_cols, "n_cols", call)
  )
}

settle_size <- function(sizes, given, call) {
  stated <- vapply(
    c(n_rows = "n_rows", n_cols = "n_cols", squares = "squares"),
    stated_size,
    1,
    sizes,
    given,
    call
  )
  size <- ifelse(is.na(given), stated[1:2], given)
  squares <- stated[["squares"]]
  if (!is.na(squares)) {
    place <- place_of(sizes, match("squares", sizes$what))
    return(size_for_squares(size, squares, place, call))
  }
  if (anyNA(size) && !all(is.na(stated))) {
    abort(
      "board",
      c(
        "{capitalise(place_of(sizes, 1))} gives only half of the board's size.",
        i = "Give {.arg {names(size)[is.na(size)]}} too."
      ),
      call
    )
  }
  replace(size, is.na(size), 10)
}

# The one value that the data give to `what`, or NA.
stated_size <- function(what, sizes, given, call) {
  rows <- which(sizes$what == what)
  if (length(rows) == 0) {
    return(NA_real_)
  }
  text <- sizes$text[rows]
  value <- parse_numbers(text)
  valid <- value == trunc(value) & value >= 1 & value <= .Machine$integer.max
  bad <- match(FALSE, valid %in% TRUE & !has_pattern(text, "^\\d+[.]000$"))
  argument <- unname(given[what])
  other <- match(TRUE, value != if (is.na(argument)) value[[1]] else argument)
  if (is.na(bad) && is.na(other)) {
    return(value[[1]])
  }
  i <- if (is.na(bad)) other else bad
  message <- if (!is.na(bad)) {
    c(
      "{place} gives {describe_values(text[[i]])} as the number of {noun}s.",
      i = "Write a whole number, 1 or more, with digits only."
    )
  } else if (is.na(argument)) {
    c(
      "{place} gives the board {count_of(value[[i]], noun)}, but
       {place_of(sizes, rows[[1]])} gives it {format_count(value[[1]])}.",
      i = "Make the sizes agree."
    )
  } else {
    c(
      "{place} gives the board {count_of(value[[i]], noun)}, but {.arg {what}}
       is {format_count(argument)}.",
      i = "Leave out {.arg {what}}, or make the sizes agree."
    )
  }
  values <- list(
    place = capitalise(place_of(sizes, rows[[i]])),
    noun = c(n_rows = "row", n_cols = "column", squares = "square")[[what]]
  )
  abort("board", message, call, env = list2env(values))
}

# A number of squares settles one side, but never both: 36 is also 4 x 9.
size_for_squares <- function(size, squares, place, call) {
  unknown <- all(is.na(size))
  rest <- if (unknown) 10 else squares / prod(size, na.rm = TRUE)
  full <- replace(size, is.na(size), rest)
  if (is_whole(full) && prod(full) == squares) {
    return(full)
  }
  message <- if (unknown) {
    c(
      "{capitalise(place)} describes {count_of(squares, 'square')}, but not how
       many rows they make.",
      i = "Give {.arg n_rows} or {.arg n_cols} to {.fn as_board} or
           {.fn read_board}."
    )
  } else {
    c(
      "{capitalise(place)} describes {count_of(squares, 'square')}, which do not
       make {count_of(size, c('row', 'column'))[!is.na(size)]}.",
      i = "Make the sizes agree."
    )
  }
  abort("board", message, call)
}

# The ways to state a size in words: each a pattern, and what its groups give.
size_statements <- function() {
  number <- "(?<![\\w.])(\\d++(?:[.,]0++)?+)(?![.]\\d)"
  by <- paste0(
    "(?<![\\w.])(\\d++) ?(?:x|by|\\*) ?(\\d++)",
    "(?!\\w|[.]\\d|[ -]?(?:x ?\\d|cm\\b|mm\\b|inch|sided))"
  )
  gap <- "[\\s:=,;|\"(\\[]++"
  rows <- "(?:<n_rows>|height)"
  cols <- "(?:<n_cols>|width)"
  # In "5 rows, 6 columns, 4 jumps" each number comes before its word.
  high <- paste0(number, " ?(?:rows|high|tall|zeilen)\\b")
  wide <- paste0(number, " ?(?:col(?:umn)?s|wide|spalten)\\b")
  and <- "[\\s,;]*+(?:(?:x|by|and|of|und) )?"
  unlabelled <- "(?![:=]|\\s++\\d++\\W*+$)"
  both <- c("n_rows", "n_cols")
  statement <- function(what, ...) list(what = what, pattern = paste0(...))
  list(
    statement(both, high, and, wide, unlabelled),
    statement(rev(both), wide, and, high, unlabelled),
    statement(rev(both), cols, " ?(?:x|by) ?", rows, "\\W++", by),
    statement(rev(both), by, "\\W++", cols, " ?(?:x|by) ?", rows),
    statement(both, by),
    statement(both, "\\b<size>", gap, "(\\d++)", gap, "(\\d++)(?![.,]?\\d)"),
    statement("n_rows", "\\b", rows, gap, number),
    statement("n_cols", "\\b", cols, gap, number),
    statement("n_rows", "^\\W*+", high, "\\W*+$"),
    statement("n_cols", "^\\W*+", wide, "\\W*+$"),
    statement("squares", "^\\W*+(?:squares|<size>)", gap, number, "\\W*+$"),
    statement("squares", "(?:^\\W*+|board \\w++ )", number, "[ -]squares?\\b")
  )
}

# The sizes that lines of text state, and the `rest` of each line.
read_size_statements <- function(text, at = seq_along(text), origin = NULL) {
  origin <- origin %||% new_origin("", "", NULL, NULL)
  hints <- "\\d ?(?:x|by|\\*) ?\\d|row|col|size|dim|square|wid|high|height|tall"
  hints <- paste0(hints, "|zeilen|spalten")
  open <- which(has_pattern(text, "\\d") & has_pattern(text, hints))
  if (length(open) == 0) {
    return(list(rest = text))
  }
  drafts <- list()
  for (statement in size_statements()) {
    pattern <- word_pattern(statement$pattern)
    hit <- open[has_pattern(text[open], pattern)]
    groups <- capture_groups(text[hit], pattern)
    for (j in seq_along(statement$what)) {
      sizes <- draft_sizes(origin, at[hit], statement$what[[j]], groups[, j])
      drafts <- c(drafts, list(sizes))
    }
    text[hit] <- sub(pattern, " ", text[hit], perl = TRUE, ignore.case = TRUE)
  }
  list(draft = join_drafts(drafts), rest = text)
}
