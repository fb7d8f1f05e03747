# From lines of text to cells.

# The cells that are not empty, as `row`, `col` and `text`. A `sep` of " " is
# any run of spaces, with or without an arrow.
split_cells <- function(text, sep) {
  if (sep == " ") {
    text <- replace_pattern(text, "^\\s++|\\s#\\s.*")
    mark <- word_pattern("(?:\\s|<arrow>)++")
    field <- '(?<!\\S)"[^"]*+"(?!\\S)'
    marked <- seq_along(text)
  } else {
    mark <- sprintf("\\x{%x}", utf8ToInt(sep))
    field <- paste0("(?<=^|", mark, ') *+"(?:[^"]++|"")*+" *+(?=', mark, "|$)")
    marked <- grep('"', text, fixed = TRUE)
  }
  outside_quotes <- paste0(field, "(*SKIP)(*FAIL)|", mark)
  cells <- strsplit(text, sep, fixed = TRUE)
  cells[marked] <- strsplit(
    replace_pattern(text[marked], outside_quotes, "\x1f"),
    "\x1f",
    fixed = TRUE
  )
  counts <- lengths(cells)
  cells <- as.character(unlist(cells))
  filled <- which(nzchar(cells))
  cells <- list(
    row = rep(seq_along(text), counts)[filled],
    col = sequence(counts)[filled],
    text = tidy_cells(cells[filled])
  )
  take_rows(cells, nzchar(cells$text))
}

# A function that gives any column of `cells` in full.
column_reader <- function(cells, n_rows) {
  function(j) {
    here <- which(cells$col == j)
    replace(character(n_rows), cells$row[here], cells$text[here])
  }
}

# Puts a quoted cell that has line breaks in it on one line.
join_quoted_lines <- function(lines, origin) {
  text <- lines$text
  quoted <- grep('"', text, fixed = TRUE)
  odd <- quoted[!has_pattern(text[quoted], '^(?:[^"]*+"[^"]*+")*+[^"]*+$')]
  opens <- has_pattern(text[odd], '(?:^|[,;\t|]) *+"(?:[^"]++|"")*+$')
  closes <- has_pattern(text[odd], '^(?:[^"]++|"")*+" *+(?:[,;\t|]|$)')
  pairs <- which(opens & c(closes[-1], FALSE))
  # A line that closes one cell cannot also be the start of the next.
  pairs <- pairs[sequence(rle(pairs - seq_along(pairs))$lengths) %% 2 == 1]
  if (length(pairs) == 0) {
    return(lines)
  }
  first <- odd[pairs]
  extra <- odd[pairs + 1] - first
  inner <- sequence(extra, first + 1)
  inside <- replace_pattern(text[inner], '^((?:[^"]++|"")*+)".*', "\\1")
  swallowed <- match(TRUE, has_pattern(inside, "\\d[,;\t|] *+\\d"))
  if (!is.na(swallowed)) {
    abort_at(
      origin,
      lines$at[[inner[[swallowed]]]],
      "may hold a jump, but is inside quotes that an earlier line opens.",
      "Close the quotes on the line where they open."
    )
  }
  rest <- split(text[inner], rep(seq_along(first), extra))
  text[first] <- paste(text[first], vapply(rest, paste, "", collapse = " "))
  tidy_lines(text[-inner], lines$at[-inner], origin)
}
