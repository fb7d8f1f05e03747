# A draft is what was found in a file or an object, still as text: `jumps`, and
# `sizes` (statements about `n_rows`, `n_cols` or the number of `squares`). Each
# of their rows remembers its place, so that an error can name it.

# A place is `unit`, `at` and `source`, as in: Line 3 of "board.csv".
new_origin <- function(unit, source, cause, call) {
  list(unit = unit, source = source, cause = cause, call = call)
}

name_place <- function(unit, at, source) {
  if (is.na(at)) source else paste(unit, format_count(at), "of", source)
}

place_of <- function(rows, i) {
  name_place(rows$unit[[i]], rows$at[[i]], rows$source[[i]])
}

capitalise <- function(text) {
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
}

# `problem` follows the name of the place, and can show `text` as `{text}`.
abort_at <- function(origin, at, problem, hint, text = "") {
  values <- list(
    place = capitalise(name_place(origin$unit, at, origin$source)),
    text = describe_values(substr(text, 1, 100))
  )
  abort(
    origin$cause,
    c(paste("{place}", problem), i = hint),
    origin$call,
    env = list2env(values, parent = baseenv())
  )
}

draft_rows <- function(origin, at, ...) {
  columns <- list(at = at, unit = origin$unit, source = origin$source, ...)
  lapply(columns, rep_len, length(at))
}

draft_jumps <- function(origin, at, from, to, is_ladder = NA) {
  jumps <- draft_rows(origin, at, from = from, to = to, is_ladder = is_ladder)
  list(jumps = jumps)
}

draft_sizes <- function(origin, at, what, text) {
  sizes <- draft_rows(origin, at, what = what, text = text)
  news <- nzchar(sizes$text) & !duplicated(sizes$text)
  list(sizes = take_rows(sizes, news))
}

take_rows <- function(columns, rows) {
  lapply(columns, `[`, rows)
}

join_drafts <- function(drafts) {
  join <- function(part) {
    pieces <- Filter(length, lapply(unname(drafts), `[[`, part))
    if (length(pieces) > 0) do.call(Map, c(list(c), pieces))
  }
  list(jumps = join("jumps"), sizes = join("sizes"))
}

# `size` is from check_size(), and `cause` classes a square that is no number.
finish_draft <- function(draft, size, cause, call) {
  size <- settle_size(draft$sizes, size, call)
  jumps <- draft$jumps
  squares <- read_squares(jumps, prod(size), cause, call)
  from <- squares[, 1]
  where <- function(jump) {
    first <- match(from[[jump]], from)
    other <- if (first < jump) {
      paste0(", with the same start as ", place_of(jumps, first), ",")
    }
    paste0(capitalise(place_of(jumps, jump)), other)
  }
  is_ladder <- jumps$is_ladder %||% NA
  build_board(from, squares[, 2], size[[1]], size[[2]], where, call, is_ladder)
}

# An integer matrix of starts and ends.
read_squares <- function(jumps, last, cause, call) {
  read <- parse_squares(as.character(jumps$from), as.character(jumps$to), last)
  value <- read$value
  whole <- !is.na(value) & value == trunc(value)
  bad <- !whole | abs(value) > .Machine$integer.max | read$unsure
  if (!any(bad)) {
    return(matrix(as.integer(value), ncol = 2))
  }
  n <- length(jumps$from)
  jump <- min((which(bad) - 1L) %% n + 1L)
  cell <- if (bad[[jump]]) jump else jump + n
  end <- if (cell == jump) "start" else "end"
  hint <- "Give every jump a start and an end, as whole numbers."
  if (!nzchar(read$text[[cell]])) {
    problem <- paste0("has a jump whose ", end, " is missing.")
  } else {
    fault <- if (read$unsure[[cell]]) {
      hint <- "Write it with digits only."
      "whose mark could stand for decimals or for thousands."
    } else if (whole[[cell]]) {
      "which is off the board."
    } else {
      "which is not a whole number."
    }
    problem <- paste("has the", end, "{text},", fault)
  }
  origin <- new_origin(jumps$unit[[jump]], jumps$source[[jump]], cause, call)
  abort_at(origin, jumps$at[[jump]], problem, hint, read$text[[cell]])
}
