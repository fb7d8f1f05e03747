# Every stage of reading a board (see board-read.R) returns what it found, still
# as text: `jumps`, `sizes` (statements of how many rows, columns, squares or
# jumps there are) and `notes` (sentences for the user). Each row records the
# place that it came from, so that a message can name it.

# A place is `unit`, `at` and `source`, as in: Line 3 of "board.csv". An
# "origin" has the `unit` and `source` of the data that are being read, and the
# `cause` that gives the class of any error in them.
new_origin <- function(unit, source, cause, call) {
  list(unit = unit, source = source, cause = cause, call = call)
}

name_place <- function(origin, at = origin$at) {
  place <- sprintf("%s %s of %s", origin$unit, format_count(at), origin$source)
  replace(place, is.na(at), origin$source)
}

capitalise <- function(text) {
  paste0(toupper(substr(text, 1, 1)), substring(text, 2))
}

# `problem` follows the name of the place. It can show `{text}`, in quotes, and
# the values in `...`.
abort_at <- function(origin, at, problem, hint, text = "", ...) {
  place <- capitalise(name_place(origin, at))
  text <- encodeString(sub("^(.{70}).{4,}", "\\1...", text), quote = '"')
  values <- list2env(list(place = place, text = text, ...), parent = baseenv())
  message <- c(paste("{place}", problem), i = hint)
  abort(origin$cause, message, origin$call, env = values)
}

# Stops at the first of the `rows` that is `bad`.
refuse_first <- function(rows, bad, problem, hint, origin) {
  i <- match(TRUE, bad)
  if (!is.na(i)) {
    abort_at(origin, rows$at[[i]], problem, hint, rows$text[[i]])
  }
}

# A table of rows is kept as a list of columns, which is much faster to work
# with than a data frame.
take_rows <- function(rows, which) {
  lapply(rows, `[`, which)
}

stack_rows <- function(pieces) {
  pieces <- unname(Filter(length, pieces))
  if (length(pieces) > 0) do.call(Map, c(list(c), pieces))
}

found_rows <- function(origin, at, ...) {
  rows <- c(origin[c("unit", "source")], list(at = at, ...))
  lapply(rows, rep_len, length(at))
}

found_jumps <- function(origin, at, from, to, is_ladder = NA) {
  rows <- found_rows(origin, at, from = from, to = to, is_ladder = is_ladder)
  list(jumps = rows)
}

# `doubt` is 1 for a size in a title or a comment, which is reported. It is 2 if
# it may be the size of something else, and then any other stated size is used
# instead.
found_sizes <- function(origin, at, what, text, doubt = 0) {
  rows <- found_rows(origin, at, what = what, text = text, doubt = doubt)
  list(sizes = take_rows(rows, nzchar(rows$text)))
}

found_ignored <- function(origin, items, what = "") {
  note <- paste0("Ignored ", what, format_some(items, 5), " of ", origin$source)
  list(notes = if (length(items) > 0) paste0(note, "."))
}

combine_found <- function(found) {
  part <- function(name) lapply(found, `[[`, name)
  list(
    jumps = stack_rows(part("jumps")),
    sizes = stack_rows(part("sizes")),
    notes = unlist(part("notes"), use.names = FALSE)
  )
}

object_origin <- function(unit, arg, call) {
  new_origin(unit, paste0("`", arg, "`"), "argument", call)
}
