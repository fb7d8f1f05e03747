# The lines of a file that stand under a header.

# Returns the draft, and which lines were `used`. The others are notes, or
# jumps in another form.
read_table <- function(lines, layout, sep, origin) {
  n <- length(lines$text)
  cells <- drop_row_names(split_cells(lines$text, sep), lines, layout, sep)
  column <- column_reader(cells, n)
  used <- table_rows(lines$text, cells, column, layout)
  cells <- take_rows(cells, used[cells$row])
  # A note to the right of the table may state the size.
  aside <- which(cells$col > length(layout$roles))
  at <- lines$at[cells$row[aside]]
  sizes <- read_size_statements(cells$text[aside], at, origin)
  cells$text[aside] <- sizes$rest
  check_table_rows(lines, cells, layout, sep, origin)
  draft <- read_columns(
    layout,
    function(j) column(j)[used],
    lines$at[used],
    origin,
    lines$section[used]
  )
  list(draft = join_drafts(list(draft, sizes$draft)), used = used)
}

# write.table() and print() give rows a name, with no header above it.
drop_row_names <- function(cells, lines, layout, sep) {
  longer <- cells$row[cells$col == length(layout$roles) + 1]
  if (length(longer) == 0) {
    return(cells)
  }
  numbered <- unique(cells$row[cells$col > 1 & is_number_text(cells$text)])
  if (length(numbered) == 0 || !all(numbered %in% longer)) {
    return(cells)
  }
  names <- column_reader(cells, length(lines$text))(1)[numbered]
  text <- lines$text[numbered]
  quoted <- all(has_pattern(text, '^"[^"]*+"(?:[^"]|"\\D[^"]*+")*+$'))
  counted <- sep %in%
    c(" ", "\t") &&
    identical(names, as.character(seq_along(names))) &&
    (length(names) > 1 || sep == " ")
  after <- cells$text[cells$col == max(layout$pairs$from, layout$pairs$to) + 1]
  if ((quoted || counted) && any(is_number_text(after))) {
    cells$col <- cells$col - (cells$row %in% numbered)
  }
  take_rows(cells, cells$col > 0)
}

# Which lines are rows of the table, whether whole or faulty.
table_rows <- function(text, cells, column, layout) {
  whole <- faulty <- filled <- logical(length(text))
  unit <- word_pattern("^(?:[<(\\[].*|<square>|<kind>)$")
  is_word <- function(x) has_pattern(x, "^\\S++$") & !has_pattern(x, unit)
  for (i in seq_len(nrow(layout$pairs))) {
    from <- column(layout$pairs$from[[i]])
    to <- column(layout$pairs$to[[i]])
    numbers <- is_number_text(from) + is_number_text(to)
    whole <- whole | numbers == 2
    faulty <- faulty | numbers == 1
    filled <- filled | nzchar(from) | nzchar(to)
    rest <- which(numbers == 0 & !faulty)
    faulty[rest] <- is_word(from[rest]) & is_word(to[rest])
  }
  rest <- which(!whole)
  for (j in which(layout$roles == "type")) {
    typed <- has_words(column(j)[rest], "^<kind>(?<!s)$")
    faulty[rest] <- faulty[rest] | typed
  }
  # A line such as "Rows,5" states the size.
  without_size <- read_size_statements(text[rest])$rest
  states_size <- without_size != text[rest] & !has_pattern(without_size, "\\d")
  faulty[rest[states_size]] <- FALSE
  # A row with no jump may still carry the size, or its own number.
  sizes <- which(layout$roles %in% c("n_rows", "n_cols", "size"))
  cells <- take_rows(cells, !filled[cells$row])
  digits <- has_pattern(cells$text, "\\d")
  own <- cells$col %in% sizes | (cells$col == 1 & is_number_text(cells$text))
  bare <- setdiff(cells$row[digits & own], cells$row[digits & !own])
  replace(whole | faulty, bare, TRUE)
}

check_table_rows <- function(lines, cells, layout, sep, origin) {
  refuse <- function(rows, problem, hint) {
    if (length(rows) > 0) {
      row <- min(rows)
      abort_at(origin, lines$at[[row]], problem, hint, lines$text[[row]])
    }
  }
  width <- length(layout$roles)
  beyond <- take_rows(cells, cells$col > width)
  # A column that counts the rows needs no name.
  counts <- identical(beyond$text, as.character(seq_along(unique(cells$row))))
  beyond <- take_rows(beyond, !counts || length(beyond$text) == 1)
  refuse(
    beyond$row[map_distinct(beyond$text, may_hold_jump)],
    "has more numbers than the header has names: {text}.",
    "Name every column, and put quotes around a number that has a comma in it."
  )
  other <- take_rows(cells, cells$col %in% which(!nzchar(layout$roles)))
  refuse(
    other$row[has_pattern(other$text, total_pattern())],
    "looks like a row of totals: {text}.",
    "Remove it."
  )
  if (sep == " " && nrow(layout$pairs) == 1) {
    # Spaces leave no trace of an empty cell, so the later ones move left.
    count <- function(rows) tabulate(rows, length(lines$text))
    n_cells <- count(cells$row)
    n_numbers <- count(cells$row[is_number_text(cells$text)])
    usual <- max(0, n_numbers[n_cells == width])
    refuse(
      which(n_cells < width & n_numbers >= 2 & n_numbers < usual),
      "has fewer numbers than the other rows: {text}.",
      "Fill every column, or separate the columns with commas."
    )
  }
}

total_pattern <- function() {
  "^\\W*+(?:(?:grand |sub)?totals?|sum(?:me)?|mean|average|gesamt)\\W*+$"
}
