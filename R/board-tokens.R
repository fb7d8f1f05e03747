# Text is split into tokens: numbers, words and punctuation marks. Each token
# gets a class, which is one character. The classes of a line, in order, are its
# shape: "Ladders: 3 -> 14" has the shape "L:N>N". The later stages state their
# grammar as regular expressions over shapes.

# The first pattern that matches a whole token gives its class.
token_classes <- c(
  # Dates. A spreadsheet turns "3-14" into "Mar-14".
  D = "\\d{4}([-/.])\\d\\d?\\g{-1}\\d\\d?(?:[ T]\\d\\d?:\\d\\d[\\d:.]*+)?",
  D = "\\d\\d?([/.])\\d\\d?\\g{-1}\\d{2,4}(?: \\d\\d?:\\d\\d[\\d:]*+)?",
  D = "\\d\\d?-\\d\\d?-\\d{4}|(?:jan|feb|mar|apr|may|ju[nl]|aug|sep)-\\d++",
  # Numbers, digits joined to letters, and numbers in words.
  N = "\\d++(?:[.'\x1e]\\d++)*+(?:e[-+]?\\d++)?",
  X = "\\p{Nd}.*",
  n = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve",
  n = "\\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty",
  # Types, and their short forms.
  L = "ladders?|leitern?",
  K = "chutes?|snakes?|slides?|schlangen?|rutschen?",
  J = "jumps?",
  l = "l|up",
  k = "c|s|down",
  Y = "type|kind|typ|art|direction|or",
  # The ends of a jump: from, to, upper and bottom.
  F = "from|start(?:s|ing)?|begin(?:s|ning)?|source|src|origin|entry|initial",
  F = "von|anfang|startfeld",
  T = "to|end(?:s|ing)?|finish|dest(?:ination)?|dst|target|stop|exit|final",
  T = "nach|bis|ende|ziel|zielfeld|endfeld",
  U = "top|head|mouth|high|upper",
  B = "bottom|tail|foot|base|low|lower",
  # The size.
  R = "(?:n|num|board)rows?|rows|zeilen",
  C = "(?:n|num|board)col(?:umn)?s?|col(?:umn)?s|spalten",
  r = "row",
  c = "col|column",
  H = "height|tall",
  W = "width|wide",
  S = "(?:board)?(?:size|dims?|dimensions?)",
  Q = "n?squares|cells|spaces|tiles|fields",
  q = "square|sq|positions?|pos|cell|space|tile|field|feld",
  G = "\\w*(?:game|board|grid|spiel|brett)\\w*",
  x = "x|by|\\*",
  # Words for what else a number can count or measure.
  h = "class|klasse|grade|year|room|period|week|lesson|unit|group|page|version",
  h = "chapter|section|ages?|players?|stats?|math|homework|lab|students",
  h = "minutes|(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}",
  u = "cm|mm|inch(?:es)?|sided|paper|tibble",
  z = "(?:sub)?totals?|sum|summe|mean|average|gesamt",
  # Fillers, other words, and punctuation. A tab is trimmed to "".
  f = "an?|the|at|on|of|is|has|go(?:es)?|leads?|moves?|climbs?",
  f = "n|num|numbers?|no|nr|points?",
  `&` = "and|und|&",
  w = "\\p{L}.*",
  `>` = "[-=]*>",
  `<` = "<-+",
  `-` = "-",
  `:` = "[:=]",
  `,` = ",",
  `;` = "[;|]?",
  `(` = "[({[]",
  `)` = "[]})]",
  `.` = "[.]",
  `?` = ".+"
)

# One token, after any spaces and quotes. "startSquare" is two words.
token_pattern <- paste0(
  "(?:[ \"'`_\\f\\x0b]|\\*\\*|\\bc(?=[(]))*+(",
  paste0("(?:", token_classes[1:3], ")(?!\\w)|", collapse = ""),
  token_classes[["N"]],
  "(?:(?!(?:x|by|to) ?\\d|rows|col)\\p{L}++)?|",
  "(?-i:\\p{L}+?(?<=[a-z])(?=[A-Z][a-z])|\\p{L}[\\p{L}\\p{M}]*+)|",
  "<-++|\\h*+(?:[-=]{0,5}>|[-,;|:=])\\h*+|\t\\h*+|.|\n)"
)

# The `text` and `class` of all tokens, and the `shape` of each line. Token `i`
# of a line is at `offset + i`.
tokenize <- function(text, progress = NULL) {
  tokens <- map_blocks(text, progress, function(text) {
    marked <- replace_pattern(paste0(text, "\n"), token_pattern, "\\1\x1f")
    unlist(strsplit(marked, "\x1f", fixed = TRUE))
  })
  class <- map_distinct(tokens, classify_tokens)
  shape <- strsplit(paste(class, collapse = ""), "\n", fixed = TRUE)[[1]]
  offset <- utils::head(c(0L, which(class == "\n")), -1)
  list(text = tokens, class = class, shape = shape, offset = offset)
}

classify_tokens <- function(tokens) {
  class <- ifelse(tokens == "\n", "\n", "N")
  other <- which(!has_pattern(tokens, "^(?:\\d++|\n)$"))
  # Each pattern ends in a group of its own, so one match finds the class.
  ends <- paste0("(?<c", seq_along(token_classes), ">)")
  pattern <- paste0("^(?:", token_classes, ")$", ends, collapse = "|")
  words <- trimws(tokens[other], whitespace = "\\h")
  match <- regexpr(pattern, paste0(words, "\n"), TRUE, perl = TRUE)
  starts <- attr(match, "capture.start")
  matched <- starts[, nzchar(colnames(starts)), drop = FALSE] > 0
  replace(class, other, names(token_classes)[max.col(matched, "first")])
}

shape_of <- function(text) {
  if (length(text) == 0) {
    return(character())
  }
  map_distinct(text, function(text) {
    tokenize(chartr("\n\x1f", "  ", text))$shape
  })
}

has_shape <- function(shape, ...) {
  map_distinct(shape, function(shape) grepl(paste0(...), shape, perl = TRUE))
}

# TRUE for a shape that mentions ladders alone, FALSE for chutes alone, or NA.
mentioned_type <- function(shape) {
  ladder <- has_shape(shape, "L")
  replace(ladder, ladder == has_shape(shape, "K"), NA)
}

# Like mentioned_type(), but for a text that is only a type, such as "Snake 2"
# or "L".
named_type <- function(text) {
  map_distinct(text, function(text) {
    types <- c(L = TRUE, l = TRUE, K = FALSE, k = FALSE)
    unname(types[name_shape(text)])
  })
}

# The classes of a name's words: "Start_1 (cm)" has only "F".
name_shape <- function(names) {
  gsub("(?<=\\w)[(][^()]*+[)]|[^\\w&]|[NDX]", "", shape_of(names), perl = TRUE)
}

# A regular expression that matches any word of the given classes.
words_of <- function(...) {
  words <- token_classes[names(token_classes) %in% c(...)]
  paste0("(?:", paste(words, collapse = "|"), ")")
}

has_pattern <- function(text, ...) {
  grepl(paste0(...), text, perl = TRUE, ignore.case = TRUE)
}

replace_pattern <- function(text, pattern, by = "") {
  gsub(pattern, by, text, perl = TRUE, ignore.case = TRUE)
}

# Gives `f(x)`, but saves time by computing each distinct value only once.
map_distinct <- function(x, f) {
  distinct <- unique(x)
  f(distinct)[match(x, distinct)]
}

# `f(text)`, a block at a time. `progress()` is told how many lines are done.
map_blocks <- function(text, progress, f, size = 20000) {
  firsts <- seq(1, by = size, length.out = ceiling(length(text) / size))
  as.character(unlist(lapply(firsts, function(first) {
    if (first > 1 && !is.null(progress)) {
      progress(first)
    }
    f(text[first:min(first + size - 1, length(text))])
  })))
}

# Takes off spaces and quotes, and empties the cells that mean "none".
tidy_cells <- function(text) {
  untidy <- which(has_pattern(text, "\\D"))
  text[untidy] <- map_distinct(text[untidy], function(text) {
    text <- replace_pattern(text, "^[\\s\"'=*]++|(?<![\\s\"'*])[\\s\"'*]++$")
    text <- replace_pattern(text, "^(\\d++)\\s++(?:#|//).*", "\\1")
    replace(text, has_pattern(text, "^(?:na|<na>|none|null|:?-++:?)$"), "")
  })
  text
}

is_number_text <- function(text) {
  has_pattern(text, "^[-+]?\\d[\\d.,' ]*+(?:e[-+]?\\d++)?$")
}
