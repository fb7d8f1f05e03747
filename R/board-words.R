# The words that people use for jumps, their ends and a board's size.

# With no text, the pattern is neither built nor compiled.
has_pattern <- function(text, pattern) {
  if (length(text) == 0) {
    return(logical())
  }
  grepl(pattern, text, perl = TRUE, ignore.case = TRUE)
}

replace_pattern <- function(text, pattern, by = "") {
  if (length(text) == 0) {
    return(character())
  }
  gsub(pattern, by, text, perl = TRUE, ignore.case = TRUE)
}

# A column for each group of the first match, with "" where there is none.
capture_groups <- function(text, pattern) {
  match <- regexpr(pattern, text, perl = TRUE, ignore.case = TRUE)
  start <- attr(match, "capture.start")
  groups <- substring(text, start, start + attr(match, "capture.length") - 1L)
  matrix(groups, nrow(start), ncol(start))
}

# `f(x)`, at the cost of the distinct values only.
map_distinct <- function(x, f) {
  distinct <- unique(x)
  f(distinct)[match(x, distinct)]
}

# Regular expressions, in English and German.
board_words <- local({
  either <- function(...) paste0("(?:", paste(..., sep = "|"), ")")
  ladder <- either("ladders?", "leitern?")
  chute <- either("chutes?", "snakes?", "slides?", "schlangen?", "rutschen?")
  list(
    ladder = ladder,
    chute = chute,
    kind = either(ladder, chute),
    from = either(
      "from|start(?:s|ing)?|begin(?:s|ning)?|source|src|origin|entry|initial",
      "von|anfang|startfeld"
    ),
    to = either(
      "to|end(?:s|ing)?|finish|dest(?:ination)?|dst|target|stop|exit|final",
      "nach|bis|ende|ziel|zielfeld|endfeld"
    ),
    top = either("top", "head", "mouth", "high", "upper"),
    bottom = either("bottom", "tail", "foot", "base", "low", "lower"),
    square = either(
      "squares?|sq|positions?|pos|cells?|spaces?|tiles?|fields?|feld",
      "numbers?|no|nr|points?"
    ),
    n_rows = either("(?:n|num|number.of|board)[ _.]?rows?", "rows", "zeilen"),
    n_cols = either(
      "(?:n|num|number.of|board)[ _.]?col(?:umn)?s?|col(?:umn)?s|spalten"
    ),
    size = either("(?:board[ _.]?)?(?:size|dims?|dimensions?)"),
    arrow = "(?:[-=]{0,5}>)"
  )
})

# Fills each `<name>` in the pieces of a pattern from `board_words`.
word_pattern <- function(...) {
  pattern <- paste0(...)
  for (name in names(board_words)) {
    slot <- paste0("<", name, ">")
    pattern <- gsub(slot, board_words[[name]], pattern, fixed = TRUE)
  }
  pattern
}

has_words <- function(text, ...) {
  has_pattern(text, word_pattern(...))
}

# "StartSquare_1 (cm)" becomes "Start Square".
plain_words <- function(text) {
  text <- gsub("([a-z])([A-Z][a-z])", "\\1 \\2", text, perl = TRUE)
  text <- replace_pattern(text, "(?<=[a-z ])\\([^()]*+\\)")
  trimws(replace_pattern(text, "\\P{L}++", " "))
}

# TRUE if the text mentions ladders alone, FALSE if chutes alone, or else NA.
mentioned_kind <- function(text) {
  ladder <- has_words(text, "\\b<ladder>\\b")
  chute <- has_words(text, "\\b<chute>\\b")
  replace(ladder, ladder == chute, NA)
}

# The same for a cell that holds nothing but a type, such as "Snake 2" or "L".
named_kind <- function(text) {
  map_distinct(text, function(text) {
    text <- plain_words(text)
    kind <- rep(NA, length(text))
    kind[has_words(text, "^(?:<ladder>|l|up)$")] <- TRUE
    kind[has_words(text, "^(?:<chute>|c|s|down)$")] <- FALSE
    kind
  })
}

# What a column or list element with each name holds, or "" if unknown.
name_roles <- function(names) {
  patterns <- c(
    from = "<from>",
    to = "<to>",
    top = "<top>",
    bottom = "<bottom>",
    type = "type|kind|typ|art|direction|or",
    n_rows = "<n_rows>",
    n_cols = "<n_cols>",
    size = "<size>",
    height = "height",
    width = "width"
  )
  filler <- word_pattern(
    "(?<!\\S)(?:<kind>|<square>(?! of)|jumps?|go(?:es)?|leads?|moves?|",
    "at|on|the)(?!\\S)"
  )
  map_distinct(names, function(names) {
    words <- plain_words(names)
    words <- replace_pattern(words, word_pattern("\\bof (?:the )?<kind>$"))
    core <- trimws(replace_pattern(words, filler))
    roles <- character(length(names))
    for (role in names(patterns)) {
      roles[has_words(core, "^(?:", patterns[[role]], ")$")] <- role
    }
    roles[has_pattern(words, "^(?:square|position|space|feld)$")] <- "square"
    roles
  })
}
