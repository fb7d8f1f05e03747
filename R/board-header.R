# Finds the lines that name a table's columns.

# For each line, the separator with which it is a header, or NA.
header_separators <- function(text, declared = NULL) {
  separators <- rep(NA_character_, length(text))
  data <- '(?:^|[,;\t|]) *+"?\\d++"? *+(?:[,;\t|]|$)|^[^,;\t|:]* \\d++$'
  open <- which(!has_pattern(text, data))
  open <- open[has_words(text[open], "<to>|<top>|[vx]2")]
  open <- open[has_words(text[open], "<from>|<bottom>|<square>|[vx]1")]
  for (sep in unique(c(declared, "\t", ";", ",", "|", ":", " "))) {
    tried <- open[grepl(sep, text[open], fixed = TRUE)]
    found <- tried[map_distinct(text[tried], function(x) is_header(x, sep))]
    separators[found] <- sep
    open <- setdiff(open, found)
  }
  separators
}

header_cells <- function(text, sep) {
  if (sep == " ") {
    # Names of two words stay in one piece.
    end <- "(?:<from>|<to>|<top>|<bottom>)\\b"
    gap <- word_pattern("\\b<kind>\\K (?=", end, ")|", end, "\\K (?=<square>)")
    text <- replace_pattern(text, gap, "_")
  }
  split_cells(text, sep)
}

is_header <- function(text, sep) {
  header <- logical(length(text))
  # Spaces separate the words of any sentence, so they need more evidence.
  sentence <- sep == " " &
    (nchar(text) > 200 | has_pattern(text, "[(:,;]|\\s\\d++\\b"))
  cells <- header_cells(text[!sentence], sep)
  roles <- name_roles(cells$text)
  # "start: 3" is data, but "start.3" and "start (1-30)" are names.
  outside <- replace_pattern(cells$text, "\\([^()]*+\\)")
  roles[has_pattern(outside, "[^\\w.]\\d|^\\d|\\p{L}\\d\\d")] <- ""
  count <- function(which) tabulate(cells$row[which], sum(!sentence))
  starts <- count(roles %in% c("from", "bottom"))
  ends <- count(roles %in% c("to", "top"))
  starts <- ifelse(starts > 0, starts, count(roles == "square"))
  named <- starts > 0 & ends > 0
  if (sep == " ") {
    is_end <- roles %in% c("from", "bottom", "square", "to", "top")
    repeats <- c(FALSE, utils::head(roles, -1) == roles[-1])
    repeats <- repeats & is_end & duplicated(cells$row)
    mostly_known <- count(nzchar(roles)) >= count(!nzchar(roles))
    named <- named & starts == ends & count(repeats) == 0 & mostly_known
  }
  made_up <- count(has_pattern(cells$text, "^[vx][12]$")) == 2 &
    count(nzchar(cells$text)) == 2
  replace(header, !sentence, named | made_up)
}

# "Ladders,,Chutes," right above the numbers names two columns with each word.
spell_out_groups <- function(text) {
  groups <- word_pattern("^[,;\t]*+<kind>([,;\t])\\1++<kind>\\1*+$")
  found <- which(has_pattern(text, groups))
  found <- found[has_pattern(text[found + 1], "^[,;\t]*+\\d++[,;\t]")]
  sep <- capture_groups(text[found], groups)[, 1]
  text[found] <- replace_pattern(
    paste0(text[found], sep),
    "(\\p{L}++)([,;\t])",
    "\\1 from\\2\\1 to"
  )
  text
}

# "rows,cols" right above "5,6" is a table that holds the size.
spell_out_size <- function(text) {
  pair <- function(x) paste0("^\\W*+(", x, ")\\W++(", x, ")\\W*+$")
  names <- word_pattern(pair("<n_rows>|<n_cols>"))
  found <- which(has_pattern(text, names))
  found <- found[has_pattern(text[found + 1], pair("\\d++"))]
  names <- capture_groups(text[found], names)
  values <- capture_groups(text[found + 1], pair("\\d++"))
  text[c(found, found + 1)] <- paste0(names, ": ", values)
  text
}

# The layout of a header. The line `above` may name the type of each pair.
header_layout <- function(text, above, sep, origin, at) {
  cells <- header_cells(text, sep)
  names <- replace(character(max(cells$col)), cells$col, cells$text)
  layout <- column_layout(names, origin, at)
  if (is.null(layout)) {
    abort_unknown_header(origin, at, text)
  }
  kinds <- named_kind(strsplit(plain_words(above), " ", fixed = TRUE)[[1]])
  if (length(kinds) == nrow(layout$pairs) && anyNA(layout$pairs$is_ladder)) {
    layout$pairs$is_ladder <- kinds
  }
  layout
}

abort_unknown_header <- function(origin, at, text) {
  abort_at(
    origin,
    at,
    "seems to name the columns, but not which is the start and which the end:
     {text}.",
    "Name them {.field from} and {.field to}. If it is a title, remove it.",
    text
  )
}
