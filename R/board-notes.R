# The lines that are not jumps. Each of their numbers is a size or a count, or
# is reported as ignored, or is an error because it looks like part of a jump.

# Shapes that state a size or a count. See board-tokens.R. In each, "~" stands
# for any punctuation between a word and its number.
statement_shapes <- c(
  "rows, columns: 5, 6" = "[RH][x,;&]*+[CW]~(?<row>N)[x,;]*+(?<column>N)",
  "columns x rows: 6 x 5" = "[CW][x,;&]*+[RH]~(?<column>N)[x,;]*+(?<row>N)",
  "6 x 5 (columns x rows)" = "(?<column>N)x(?<row>N)~[CW]x[RH]",
  "5 rows, 6 columns" = "(?<row>N)[RHU][,;x&f]*+(?<column>N)[CW](?!:|N\\W*+$)",
  "6 wide by 5 high" = "(?<column>N)[CW][,;x&f]*+(?<row>N)[RHU](?!:|N\\W*+$)",
  "5 x 6" = "(?<!u:|Nx)(?<row>N)x(?<column>N)(?!xN|-?u)",
  "size: 5, 6" = "S[Gf]*+~(?<row>N)[,;]*+(?<column>N)",
  "rows: 5" = "(?:[RH]|[Gf]r)~(?<row>N)",
  "columns: 6" = "(?:[CW]|[Gf]c)~(?<column>N)",
  "5 rows" = "^\\W*+(?<row>N)[RHU]\\W*+$",
  "6 columns" = "^\\W*+(?<column>N)[CW]\\W*+$",
  "squares: 30" = "(?:^\\W*+[Gf]*+S|Q)[Gf]*+~(?<square>N)Q?\\W*+$",
  "a board of 30 squares" = "(?:^\\W*+f?|G\\w)(?<square>N)-?[Qq](?!N)",
  "2 ladders" = "(?|(?<!N|N[-:>])(?<ladder>N)L(?!N\\W*+$)|L[(](?<ladder>N)[)])",
  "2 chutes" = "(?|(?<!N|N[-:>])(?<chute>N)K(?!N\\W*+$)|K[(](?<chute>N)[)])",
  "4 jumps" = "(?<jump>N)J"
)

# The sizes and counts in `text`, and the `shape` of each line with "_" in their
# place. `doubt` is as for found_sizes().
read_statements <- function(text, origin, at = seq_along(text), doubt = 0) {
  # "5,0" is five, and "8 ladder" is not a count.
  text <- replace_pattern(text, "(?<=\\d),00?\\b")
  singular <- "(?<=[02-9]|\\d1) (?=(?:ladder|chute|snake)\\b)"
  tokens <- tokenize(replace_pattern(text, singular, ","))
  shape <- tokens$shape
  open <- which(has_shape(shape, "^(?=.*N).*[RCHWUSQqxrcLKJ]"))
  title <- has_shape(shape, "[whLK]|G(?![SRCQ])")
  doubt <- pmax(doubt, title + (title & !has_shape(shape, "[GSRCHWQ]")))
  found <- list()
  for (pattern in if (length(open) > 0) statement_shapes) {
    pattern <- gsub("~", "[:,;()]*+", pattern, fixed = TRUE)
    match <- regexpr(pattern, shape[open], perl = TRUE)
    hit <- open[match > 0]
    starts <- attr(match, "capture.start")[match > 0, , drop = FALSE]
    for (what in if (length(hit) > 0) colnames(starts)) {
      number <- tokens$text[tokens$offset[hit] + starts[, what]]
      sizes <- found_sizes(origin, at[hit], what, number, doubt[hit])
      found <- c(found, list(sizes))
    }
    width <- attr(match, "match.length")[match > 0]
    first <- match[match > 0]
    substr(shape[hit], first, first + width - 1) <- strrep("_", width)
  }
  c(combine_found(found), list(shape = shape))
}

# `remarks` are the lines that ended in a comment with a number in it.
read_notes <- function(lines, jumps_at, remarks, origin) {
  # "#rows=5" is more likely a setting that was switched off than a note.
  doubt <- lines$is_comment + has_pattern(lines$whole, "^\\s*+(?:#|//)\\pL")
  found <- read_statements(lines$text, origin, lines$at, doubt)
  lines$shape <- found$shape
  numbered <- has_shape(lines$shape, "[NDX]")
  among <- lines$at > min(jumps_at, Inf) & lines$at < max(jumps_at, 0)
  lost <- looks_like_jump(lines$text, lines$shape, lines$role == "title") |
    numbered & among & lines$role == "line"
  line <- which(lost & lines$role %in% c("line", "title", "cell"))[1]
  line <- if (is.na(line)) match("count", lines$role) else line
  if (!is.na(line)) {
    abort_lost_jump(take_rows(lines, line), origin)
  }
  ignored <- take_rows(lines[names(remarks)], numbered)
  ignored <- stack_rows(list(ignored, remarks))
  ignored <- take_rows(ignored, match(sort(unique(ignored$at)), ignored$at))
  places <- sprintf("%s %d", origin$unit, ignored$at)
  shown <- describe_values(utils::head(ignored$whole, 3))
  places[seq_along(shown)] <- sprintf("%s (%s)", utils::head(places, 3), shown)
  ignored <- found_ignored(origin, places, "the numbers in ")
  c(combine_found(list(found, ignored)), list(lines = lines))
}

# A `title` stands above a header, where numbers are less likely to be jumps.
looks_like_jump <- function(text, shape = shape_of(text), title = FALSE) {
  wordless <- has_shape(shape, "^[\\WNDX]*+$") &
    (has_shape(shape, "N") | !title & has_shape(shape, "[DX]"))
  # Years, the game's name, measures and numbers such as "class 7" are harmless.
  year <- "(?<![-/.])\\b20\\d\\d(?:[-/]\\d++)?+\\b(?![-/.]\\d)"
  years <- which(has_pattern(text, year) & !has_shape(shape, "_"))
  shape[years] <- shape_of(replace_pattern(text[years], year, " year "))
  harmless <- "[LK][&f][LK]|N(?:xN)++|fN:N|h[.:?,;]*+(N(?:[-.?:Tf&]N)?)|(?1)h"
  shape <- map_distinct(shape, \(x) gsub(harmless, "w", x, perl = TRUE))
  # "8 ->", "Total,55,51", "8l 21", "eight,twenty"
  pair <- has_shape(shape, "^(?=.*N).*[<>]|[NX][,;]*+N\\W*+$|n[T>,;]n")
  two <- has_shape(shape, "^[^N]*+N.*[NX]")
  # "8 2l", "ladder at 8", "go from 8"
  start <- has_shape(shape, "^\\W*+N|^(?=.*N).*(?:[LK]|[FTqQ]\\W?N|N\\W?T)")
  # "#REF!,21", "l 21"
  end <- has_shape(shape, "[,;]N\\W*+$|^\\W*+[?lk]N$")
  wordless | pair | two & start | !title & (two | start | end)
}

abort_lost_jump <- function(line, origin) {
  hint <- "Write a jump as {.code 3 -> 14}, or under a header that names the
           columns {.field from} and {.field to}. Begin a note with {.code #}."
  if (line$role == "cell") {
    problem <- "has more numbers than the header has names: {text}."
    hint <- "Name every column, and put quotes around a number with a comma."
  } else if (line$role == "count") {
    problem <- "has one number, but not that many jumps follow it: {text}."
    hint <- "If it counts the jumps, correct the count. If it is the size of the
             board, write the rows and columns, as in {.code 5 x 6}. If it is a
             jump, add its start or its end."
  } else if (has_shape(line$shape, list_of_two)) {
    problem <- "could be one jump, or the starts of two jumps: {text}."
    hint <- "Write each jump with an arrow, as in {.code 3 -> 14}."
  } else if (has_shape(line$shape, "^[^NDX]*+N\\W*+$")) {
    problem <- "has one number, so a start or an end is missing: {text}."
  } else {
    problem <- "cannot be read as a jump: {text}."
  }
  abort_at(origin, line$at, problem, hint, line$whole)
}
