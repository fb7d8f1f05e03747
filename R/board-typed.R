# Jumps that are typed without a header: "3 14", "8 -> 21", "Snake: 17 to 4".

# The jumps in the lines that hold nothing else. Each has its `row` in `text`,
# and is `pointed` if an arrow or a word shows which way it goes.
typed_jumps <- function(text) {
  rows <- which(has_pattern(text, "\\d\\D++\\d"))
  text <- text[rows]
  is_ladder <- rep(NA, length(text))
  dressed <- which(!has_pattern(text, "^\\d++(?:[ ,;\t]| ?-> ?)\\d++$"))
  labelled <- take_label(undress_line(text[dressed]))
  text[dressed] <- labelled$text
  is_ladder[dressed] <- labelled$is_ladder
  several <- dressed[has_pattern(text[dressed], several_jumps_pattern())]
  pieces <- strsplit(
    replace_pattern(
      text[several],
      paste0(listed_jump_pattern(), "\\K", list_gap_pattern()),
      "\x1f"
    ),
    "\x1f",
    fixed = TRUE
  )
  line <- c(setdiff(seq_along(text), several), rep(several, lengths(pieces)))
  pieces <- take_label(as.character(unlist(pieces)))
  single <- text[setdiff(seq_along(text), several)]
  own_kind <- c(rep(NA, length(single)), pieces$is_ladder)
  is_ladder <- ifelse(is.na(own_kind), is_ladder[line], own_kind)
  jumps <- match_jumps(c(single, pieces$text), is_ladder)
  jumps$row <- rows[line]
  take_rows(jumps, !jumps$row %in% jumps$row[!jumps$valid])
}

# Takes off comments, quotes, bullets, list numbers, empty cells and the names
# in "start: 3, end: 14".
undress_line <- function(text) {
  text <- replace_pattern(text, "\\s(?:#|//)(?!\\d).*|[\"`{}]|\\*\\*")
  text <- replace_pattern(text, "(?<!\\d)'|'(?!\\d)")
  text <- replace_pattern(text, "^[\\s,;|]++|(?<![\\s,;|.])[\\s,;|.]++$")
  text <- replace_pattern(text, "^(?:[-*+]|#?\\d++[.)])\\s++")
  named <- "\\b<from>[:= ]++(\\d++)[\\s,;]++<to>[:= ]++(?=\\d)"
  replace_pattern(text, word_pattern(named), "\\1 to ")
}

# Splits off a leading "Ladders:", "snake 2:" or "L,".
take_label <- function(text) {
  label <- word_pattern(
    "^(?:an? |the )?(<kind>|[lcs](?!\\d)|up|down)(?!\\p{L})",
    "(?: ?#?\\d++ ?:(?=.*\\d\\D++\\d))?(?:[\\s:,;|=]|-\\s)*+"
  )
  # "Ladders: 3, 8" may list where two ladders start.
  listing <- has_words(text, "^<kind>(?<=s) ?[:=]\\s*+\\d++, ?\\d++$")
  list(
    text = replace(replace_pattern(text, label), listing, ""),
    is_ladder = named_kind(capture_groups(text, label)[, 1])
  )
}

listed_jump_pattern <- function() {
  word_pattern(
    "(?:<kind>:? ?)?(?:(?:from )?(?<!\\d)\\d++ *+(?:<arrow>|to|[-:=]) *+\\d++|",
    "[(\\[]\\d++ ?, ?\\d++[)\\]])"
  )
}

list_gap_pattern <- function() {
  "[\\s,;|]++(?:and )?"
}

several_jumps_pattern <- function() {
  jump <- listed_jump_pattern()
  paste0("^", jump, "(?:", list_gap_pattern(), jump, ")++$")
}

match_jumps <- function(text, is_ladder) {
  number <- "(-?\\d++(?:[.,']\\d++)*+(?:e[-+]?\\d++)?)"
  no_comma <- "(-?\\d++(?:[.']\\d++)*+(?:e[-+]?\\d++)?)"
  arrow <- "[\\s,;|]*+<arrow>[\\s,;|]*+"
  verb <- "(?:(?:go(?:es)?|leads?|climbs?|slides?) )?(?:up |down )?"
  words <- paste0("\\s*+", verb, "(?:to|nach|bis)\\s*+")
  square <- "(?:square )?"
  pattern <- word_pattern(
    "^[(\\[]?(?|",
    paste0("(?:from |von )?", square, number, "(", arrow, "|", words, ")"),
    paste0(square, number, "|", no_comma, "(\\s*+,\\s*+)", no_comma),
    paste0("(?=\\D*+$)|", number, "(\\s*+[-;|:=]\\s*+|\\s++)", number),
    ")[)\\]]?(\\D*+)$"
  )
  parts <- capture_groups(text, pattern)
  link <- parts[, 2]
  tail <- parts[, 4]
  tail_kind <- named_kind(replace_pattern(tail, "[()]"))
  valid <- nzchar(link)
  more <- which(valid & nzchar(tail))
  has_kind <- !is.na(tail_kind[more]) | !is.na(is_ladder[more])
  valid[more] <- is_remark(tail[more], link[more], has_kind)
  list(
    from = parts[, 1],
    to = parts[, 3],
    is_ladder = ifelse(is.na(is_ladder), tail_kind, is_ladder),
    pointed = map_distinct(link, function(link) has_pattern(link, "[>a-z]")),
    link = link,
    valid = valid
  )
}

# Words may follow a jump, but "2 to 4 players" and "8 2l" are not jumps.
is_remark <- function(tail, link, has_kind) {
  own_cell <- has_pattern(link, "[,;\t|]") & has_pattern(tail, "^ *+[,;\t|]")
  clear <- has_kind | has_pattern(link, ">") | has_pattern(tail, "^\\s*+\\(")
  apart <- has_pattern(tail, "^[\\s,;|(]")
  apart & (own_cell | clear) & !has_pattern(tail, total_pattern())
}

# FALSE for a "7-8" or "12:30" above or below jumps that are all written another
# way. That is as likely to be a class or a time.
fit_the_rest <- function(jumps) {
  n <- length(jumps$row)
  odd <- jumps$row %in%
    range(jumps$row, if (n == 0) 0) &
    jumps$link %in% c("-", ":") &
    is.na(jumps$is_ladder)
  others <- jumps$link[!odd]
  alike <- length(others) > 1 && all(others == others[[1]])
  !(odd & alike & !has_pattern(others[1], "^ *[-:] *$"))
}
