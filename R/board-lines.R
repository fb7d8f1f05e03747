# Splits text into lines, and passes them through the stages that read them. The
# rows of tables are read first, and then the jumps that are typed without a
# header. The lines that remain are notes.

# `is_ladder` is the type of the jumps until a heading gives another.
read_lines <- function(text, origin, is_ladder = NA) {
  with_progress("Reading the board", length(text), function(progress) {
    origin$progress <- progress
    if (length(text) > 20000) {
      progress(0)
    }
    lines <- mark_comments(split_lines(text, origin))
    remarks <- list(at = lines$at, whole = lines$remark)
    remarks <- take_rows(remarks, has_pattern(lines$remark, "\\d"))
    lines <- mark_headings(mark_headers(join_size_labels(lines)), is_ladder)
    tables <- read_tables(lines, origin)
    typed <- read_typed(tables$rest, tables$has_rows, origin)
    found <- combine_found(list(tables, typed))
    found$jumps <- take_rows(found$jumps, order(as.integer(found$jumps$at)))
    notes <- read_notes(typed$rest, found$jumps$at, remarks, origin)
    headers <- check_bare_pairs(typed$pairs, notes$lines, lines$at, origin)
    jumps_at <- as.integer(found$jumps$at)
    others <- note_headings(notes$lines, jumps_at, lines$at, headers$at, origin)
    found <- combine_found(list(found, headers, others, notes))
    none <- paste0("^\\W*+", words_of("L", "K"), "\\W++none\\W*+$")
    found$is_board <- length(found$jumps$at) > 0 ||
      (any(!is.na(lines$sep)) && length(found$sizes$at) > 0) ||
      any(has_pattern(typed$rest$text, none))
    found
  })
}

# The lines that are not blank, as `text`, and their numbers, as `at`.
split_lines <- function(text, origin) {
  at <- which(nzchar(text))
  lines <- join_quoted_lines(list(text = text[at], at = at), origin)
  long <- nchar(lines$text, "bytes") > 10000
  problem <- "is longer than the limit of 10,000 bytes."
  hint <- "Put each jump on a line of its own."
  refuse_first(lines, long, problem, hint, replace(origin, "cause", "limit"))
  lines$text <- tidy_unicode(lines$text)
  lines <- take_rows(lines, has_pattern(lines$text, "[^\\s,;|]"))
  # A spreadsheet saves pasted CSV as one column of quoted cells.
  if (all(has_pattern(lines$text, '^"[^"]*+"$'))) {
    lines$text <- gsub('"', "", lines$text, fixed = TRUE)
  }
  lines
}

# Puts a quoted cell that has line breaks in it on one line.
join_quoted_lines <- function(lines, origin) {
  text <- lines$text
  odd <- grep('"', text, fixed = TRUE)
  odd <- odd[nchar(replace_pattern(text[odd], '[^"]++')) %% 2 == 1]
  opens <- has_pattern(text[odd], '(?:^\\W?|[,;\t|]) *+"(?:[^"]++|"")*+$')
  closes <- has_pattern(text[odd], '^(?:[^"]++|"")*+" *+(?:[,;\t|]|$)')
  pairs <- which(opens & c(closes[-1], FALSE))
  # A line that closes one cell cannot also be the start of the next.
  pairs <- pairs[sequence(rle(pairs - seq_along(pairs))$lengths) %% 2 == 1]
  first <- odd[pairs]
  inner <- sequence(odd[pairs + 1] - first, first + 1)
  lost <- has_pattern(text[inner], '^(?:[^"]|"")*?\\d[,;\t|] *+\\d')
  problem <- "may hold a jump, but is inside quotes that an earlier line opens."
  hint <- "Close the quotes on the line where they open."
  refuse_first(take_rows(lines, inner), lost, problem, hint, origin)
  rest <- split(text[inner], findInterval(inner, first))
  rest <- vapply(rest, paste, "", collapse = " ")
  lines$text[first] <- paste(text[first], rest)
  take_rows(lines, !seq_along(text) %in% inner)
}

# Adds `is_comment`, and removes the "#" or "//" that begins a comment. A
# comment that follows a jump is moved to `remark`. `whole` is the line as it
# was written.
mark_comments <- function(lines) {
  text <- lines$whole <- lines$text
  # "#,from", "#1. 3 14" and a spreadsheet's "#REF!" do not begin comments.
  mark <- "^\\s*+(?://++|#++(?! *+[,;\t|]|\\d++[.)]\\s|[\\w/]++[!?]|N/A))\\s*+"
  lines$is_comment <- has_pattern(text, mark)
  text[lines$is_comment] <- replace_pattern(text[lines$is_comment], mark)
  remark <- '"[^"]*+"(*SKIP)(*FAIL)|(?:(?<!\\pL) #(?!\\d)|\\s# |\\s//).*'
  open <- which(has_pattern(text, "\\s[#/]") & !lines$is_comment)
  before <- replace_pattern(text[open], remark)
  after_jump <- has_pattern(before, "\\d\\D++\\d")
  after <- trimws(substring(text[open], nchar(before) + 1))[after_jump]
  lines$remark <- replace(character(length(text)), open[after_jump], after)
  lines$text <- replace(text, open[after_jump], before[after_jump])
  lines
}

# "Size:" or "rows,cols" above a line of numbers is joined to that line.
join_size_labels <- function(lines) {
  text <- lines$text
  labels <- which(!has_pattern(text, "\\d"))
  labels <- labels[has_pattern(text[labels + 1], "^\\W*+\\d[\\d\\Wx]*+$")]
  shape <- name_shape(text[labels])
  # Above a pair, "Squares" could name the columns.
  single <- !has_pattern(text[labels + 1], "\\d\\D++\\d")
  size <- has_shape(shape, "^[Gf]*+[SRCHW][SRCHWGfx&]*+$")
  labels <- labels[size | has_shape(shape, "^[Gfz]*+Q$") & single]
  labels <- labels[lines$is_comment[labels] | !lines$is_comment[labels + 1]]
  lines$text[labels + 1] <- paste0(text[labels], ": ", text[labels + 1])
  take_rows(lines, !seq_along(text) %in% labels)
}

# Adds `section`, the type that the latest heading gives to each line.
mark_headings <- function(lines, initial) {
  text <- lines$text
  is_header <- !is.na(lines$sep)
  short <- !has_pattern(text, "\\d\\D++\\d")
  open <- which(short & (!is_header | lines$is_comment))
  count <- "[(]\\d++[)]|^\\W*+\\d++ (?=\\pL++s\\W*+$)|(?<=s:) *+\\d++$"
  shape <- shape_of(replace_pattern(text[open], count))
  # A heading is a type alone, or begins with a type, or ends in a colon.
  heading <- has_shape(shape, "^\\W*+\\w{0,2}[LK]|:\\W*+$")
  heading <- ifelse(lines$is_comment[open], is_header[open], heading)
  heading <- heading | has_shape(shape, "^\\W*+[LK]\\W*+$")
  heading <- open[heading & !has_shape(shape, "[NDX]")]
  type <- rep(NA, length(text))
  type[open] <- replace(mentioned_type(shape), has_shape(shape, "G"), NA)
  type[open[is.na(type[open]) & !has_shape(shape, "^(?=.*L).*K")]] <- initial
  # A list such as "Chutes: 17-4," ends a section, as it may go on below.
  lists <- has_pattern(text, "^\\W*+", words_of("L", "K"), "(?<=s)\\W?\\h*[:=]")
  starts <- sort(union(heading, which(lists & !short)))
  latest <- findInterval(seq_along(text), starts)
  lines$section <- c(initial, type[starts])[latest + 1]
  lines
}
