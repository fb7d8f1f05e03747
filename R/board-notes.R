# The lines of a file that are not jumps: titles, headings, comments and notes.

# The type that the latest heading, such as "Ladders:", gives to each line.
section_kinds <- function(text, is_comment, initial) {
  counted <- "\\(\\d++\\)|^\\W*+\\d++ (?=\\p{L}++s\\W*+$)"
  open <- which(!has_pattern(text, "\\d\\D++\\d"))
  open <- open[has_words(text[open], "<kind>|:\\W*+$")]
  open <- open[!has_pattern(replace_pattern(text[open], counted), "\\d")]
  exact <- has_words(text[open], "^\\P{L}*+<kind>\\P{L}*+$")
  heading <- has_words(text[open], "^\\W*+(?:\\w++ ){0,2}<kind>\\b|:\\W*+$") &
    !is_comment[open]
  open <- open[exact | heading]
  kinds <- mentioned_kind(text[open])
  kinds[has_pattern(text[open], "game|board|spiel")] <- NA
  both <- has_words(text[open], "<ladder>") & has_words(text[open], "<chute>")
  kinds[is.na(kinds) & !both] <- initial
  c(initial, kinds)[findInterval(seq_along(text), open) + 1]
}

# Whether a line that was not read as a jump could be a faulty one. A `title`
# stands above a header, where stray numbers are less likely to be jumps.
may_hold_jump <- function(text, title = FALSE) {
  spelt <- paste0(
    "\\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|",
    "\\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\\b"
  )
  risky <- has_words(
    text,
    spelt,
    "(?: to |\\s*+(?:<arrow>|[,;\t])\\s*+)",
    spelt
  )
  open <- which(has_pattern(text, "\\p{Nd}"))
  text <- text[open]
  title <- rep_len(title, length(risky))[open]
  rest <- replace_pattern(text, harmless_numbers_pattern(), " _ ")
  no_years <- replace_pattern(rest, "\\b20\\d\\d(?:[-/]\\d++)?\\b", " _ ")
  digit <- has_pattern(rest, "\\p{Nd}")
  two <- has_pattern(no_years, "\\p{Nd}\\P{Nd}++\\p{Nd}")
  leads <- has_pattern(no_years, "^[^\\p{L}\\p{Nd}_]*+\\p{Nd}")
  wordless <- !has_pattern(text, "\\p{L}")
  pointed <- has_words(rest, "<arrow>|<-|\\d[\\s,;|]++\\d++\\W*+$")
  # An outer cell that is a number may be a jump whose other half is mistyped.
  half <- has_pattern(no_years, "[,;\t|] *+\\d++\\W*+$|^\\W*+\\S \\d++$") |
    has_pattern(rest, "^\\d++[,;\t|]")
  about_jumps <- has_words(
    rest,
    "\\b<kind>\\b|\\b(?:<from>|<to>|squares?)\\W*+\\d|\\d\\W*+to\\b|",
    # A spreadsheet turns "3-14" into "Mar-14".
    "^\\W*+[a-z]{3}-\\d++\\W*+$"
  )
  risky[open] <- risky[open] |
    ifelse(
      title,
      digit & (wordless | pointed | (two & (leads | about_jumps))),
      wordless | (digit & (pointed | two | leads | half | about_jumps))
    )
  risky
}

# Dates, times, the game's name, and numbers that say what they count.
harmless_numbers_pattern <- function() {
  month <- "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
  range <- "\\d++(?:(?: ?[-/.] ?| to | of | and )\\d++)?"
  word_pattern(
    "<kind> ?(?:and|und|&|n) ?<kind>|",
    "\\b(?:\\d{4}([-/.])\\d\\d?\\1\\d\\d?|\\d\\d?([/.])\\d\\d?\\2\\d{2,4}|",
    "\\d\\d?-\\d\\d?-\\d{4})(?:[ T]\\d\\d?:\\d\\d[\\d:.]*+)?|",
    paste0("\\b(?:\\d\\d? ", month, "|", month, " \\d\\d?,?) \\d{4}\\b|"),
    "\\bat \\d\\d?:\\d\\d\\b|\\b\\d++(?:st|nd|rd|th)\\b|",
    "\\b(?:class|klasse|grade|year|room|period|week|lesson|unit|group|page|",
    "version|chapter|section|ages?|players|stats?|math|homework|lab)",
    paste0("[ .:#,;\t]{0,3}", range, "[a-z]?\\b|"),
    paste0("\\b", range, " (?:players?|students|minutes|jumps|"),
    "ladders|chutes|snakes)\\b|\\b1 <kind>\\b(?!\\W*+\\d)|",
    "<kind> ?\\(\\d++\\)"
  )
}

# Stops at the first note that could be a jump. Among the jumps, that is any
# note with a number, unless it is a heading that counts them.
check_notes <- function(notes, rest, jumps_at, first_header, origin) {
  above <- notes$at < first_header
  risky <- logical(length(rest))
  risky[above] <- map_distinct(rest[above], function(x) may_hold_jump(x, TRUE))
  risky[!above] <- map_distinct(rest[!above], may_hold_jump)
  among <- which(notes$at > min(jumps_at, Inf) & notes$at < max(jumps_at, 0))
  heading <- "^\\W*+(?:\\d++ <kind>|<kind> ?\\(\\d++\\))\\W*+$"
  among <- among[has_pattern(rest[among], "\\d")]
  risky[among[!has_words(rest[among], heading)]] <- TRUE
  line <- match(TRUE, risky)
  if (is.na(line)) {
    return(invisible())
  }
  text <- notes$text[[line]]
  problem <- if (has_pattern(text, "^\\D*+\\d++\\W*+$")) {
    "has one number, so a start or an end is missing: {text}."
  } else {
    "cannot be read as a jump: {text}."
  }
  hint <- "Write a jump as {.code 3 -> 14}, or under a header that names the
           columns {.field from} and {.field to}. Begin a note with
           {.code #} and a space."
  abort_at(origin, notes$at[[line]], problem, hint, text)
}

# Bare pairs are a start and then an end, unless a line above says otherwise or
# names the columns in unknown words.
check_unknown_header <- function(notes, jumps, origin) {
  bare <- which(!jumps$pointed & is.na(jumps$is_ladder))
  if (length(bare) == 0) {
    return(invisible())
  }
  first <- bare[[which.min(jumps$at[bare])]]
  above <- take_rows(notes, notes$at < jumps$at[[first]])
  above <- take_rows(above, has_pattern(above$text, "\\p{L}"))
  end <- "(?:<from>|<to>|<top>|<bottom>)"
  suspect <- has_words(
    above$text,
    "\\b<to>\\W++<from>\\b|\\b(?:<top>\\W++<bottom>|<bottom>\\W++<top>)\\b"
  )
  last <- length(suspect)
  if (last > 0 && !above$is_comment[[last]]) {
    text <- above$text[[last]]
    sep <- capture_groups(jumps$link[[first]], "([,;\t|])")[, 1]
    names <- split_cells(text, if (nzchar(sep)) sep else " ")$text
    in_order <- has_words(text, "\\b<from>\\W++<to>\\b")
    known <- any(has_words(names, "^(?:", end, "|<kind>)$"))
    named <- if (nzchar(sep)) length(names) > 1 else length(names) == 2 && known
    # A header that lost a column leaves the row names to pass for starts.
    named <- named || identical(name_roles(names) %in% c("from", "to"), TRUE)
    numbered <- has_pattern(text, "\\b\\d")
    suspect[[last]] <- suspect[[last]] || (named && !in_order && !numbered)
  }
  if (any(suspect)) {
    line <- max(which(suspect))
    abort_unknown_header(origin, above$at[[line]], above$text[[line]])
  }
}
