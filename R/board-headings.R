# Lines of words that may change what the numbers below them mean.

# A "bare pair" is two numbers with no type, arrow or header to explain them. It
# is read as a start and then an end. Stops if a line above may say otherwise,
# and reports a line that may be a header in unknown words.
check_bare_pairs <- function(pairs, notes, lines_at, origin) {
  if (length(pairs$at) == 0) {
    return(NULL)
  }
  below <- match(lines_at[match(notes$at, lines_at) + 1], pairs$at)
  shape <- notes$shape
  # Above "3,14", a header has commas too. Above "3 14", it has two words.
  link <- pairs$link[below]
  names <- link %in% "," & has_shape(shape, "\\w,++.*\\w")
  names <- names | link %in% ";" & has_shape(shape, "\\w;++.*\\w")
  two_words <- has_pattern(notes$text, "^\\s*+\\S++\\s++\\S++\\s*+$")
  names <- names | two_words & has_shape(shape, "[FTUBLK]") & !link %in% ","
  # If a header names only one end of the jumps, the row names below it could be
  # mistaken for starts.
  names <- names | has_shape(shape, "^\\W*+[FT]\\W*+$")
  unknown <- !is.na(below) & !has_shape(shape, "F\\W*+T|[NDX_]")
  wrong <- unknown & names & below == 1 & notes$role != "comment"
  reversed <- has_shape(shape, "T\\W*+F|U\\W*+B|B\\W*+U")
  wrong <- wrong | reversed & notes$at < pairs$at[[1]]
  if (any(wrong)) {
    abort_unknown_header(take_rows(notes, max(which(wrong))), origin)
  }
  i <- match(TRUE, unknown & has_shape(shape, "^(?=.*\\w)[^LKJ]*+$"))
  if (!is.na(i)) {
    note <- "Did not understand %s, and read each pair as start, then end."
    list(notes = sprintf(note, quote_lines(notes, i, origin)), at = notes$at[i])
  }
}

# Reports the lines that may begin something other than this board's jumps: an
# unknown heading such as "Dice" or "Board B", or a type's second heading.
# `reported` is a line that has its message already.
note_headings <- function(notes, jumps_at, lines_at, reported, origin) {
  shape <- notes$shape
  words <- is.na(notes$sep) & has_shape(shape, "^(?=.*\\w)[^NDX_]*+$")
  words <- words & (!notes$is_comment | has_shape(shape, "G|^\\W*+[LK]\\W*+$"))
  known <- words & has_shape(shape, "^[^G]*[LKJ][^G]*+$")
  again <- replace(known, known, duplicated(mentioned_type(shape[known])))
  jumps_above <- findInterval(notes$at, jumps_at)
  # In a file without headings, the line above the first jump is a title.
  leads <- any(known) & lines_at[match(notes$at, lines_at) + 1] %in% jumps_at
  doubtful <- words & !known & (jumps_above > 0 | leads)
  doubtful <- doubtful | again & jumps_above > 0
  doubtful <- doubtful & jumps_above < length(jumps_at)
  i <- which(doubtful & !notes$at %in% reported)
  i <- i[!duplicated(jumps_above[i])]
  note <- "Read the numbers below %s as jumps of this board."
  list(notes = if (length(i) > 0) sprintf(note, quote_lines(notes, i, origin)))
}

quote_lines <- function(lines, i, origin) {
  text <- describe_values(lines$whole[i])
  sprintf("%s (%s)", name_place(origin, lines$at[i]), text)
}

abort_unknown_header <- function(line, origin) {
  problem <- "seems to name the columns, but not which is the start and which
              the end: {text}."
  hint <- "Name them {.field from} and {.field to}, or remove the line."
  abort_at(origin, line$at, problem, hint, line$whole)
}
