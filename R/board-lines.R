# Reads a text file or a sheet. Every line ends up as a header, a row under one,
# a typed jump, or a note that was checked for jumps.

# Returns a draft, with `is_board` FALSE if the lines hold only notes.
# `is_ladder` is the type of the jumps until a heading gives another.
draft_lines <- function(lines, origin, is_ladder = NA) {
  lines <- mark_lines(lines, is_ladder)
  tables <- read_tables(lines, origin)
  is_header <- !is.na(lines$sep)
  open <- which(!tables$used & !is_header & !lines$is_comment)
  typed <- typed_jumps(lines$text[open])
  typed$row <- open[typed$row]
  if (any(is_header)) {
    # Beside a table, a bare pair is a misplaced row, or perhaps the size.
    typed <- take_rows(typed, !typed$row %in% typed$row[!typed$pointed])
  }
  typed <- take_rows(typed, fit_the_rest(typed))
  typed$at <- lines$at[typed$row]
  untyped <- is.na(typed$is_ladder)
  typed$is_ladder[untyped] <- lines$section[typed$row[untyped]]
  notes <- take_rows(lines, !replace(tables$used | is_header, typed$row, TRUE))
  sizes <- read_size_statements(notes$text, notes$at, origin)
  headers <- take_rows(lines, is_header)
  draft <- join_drafts(list(
    sizes$draft,
    read_size_statements(headers$text, headers$at, origin)$draft,
    tables$draft,
    draft_jumps(origin, typed$at, typed$from, typed$to, typed$is_ladder)
  ))
  draft$jumps <- take_rows(draft$jumps, order(draft$jumps$at))
  rest <- replace(sizes$rest, notes$is_comment, "")
  first_header <- c(headers$at, 0)[[1]]
  check_notes(notes, rest, draft$jumps$at, first_header, origin)
  check_unknown_header(notes, typed, origin)
  draft$is_board <- any(is_header) ||
    length(typed$at) > 0 ||
    any(has_words(notes$text, "^\\W*+<kind>\\W++none\\W*+$"))
  draft
}

# Adds to each line `is_comment`, its `section`, and `sep` if it is a header.
mark_lines <- function(lines, is_ladder) {
  declared <- capture_groups(
    utils::head(lines$text, 1),
    '^"?sep=([\t -/:-@|~^])"?[\\s,;]*+$'
  )[, 1]
  text <- lines$text
  # A spreadsheet saves pasted CSV as one column of quoted cells.
  if (all(has_pattern(text, '^"[^"]*+"$'))) {
    text <- gsub('"', "", text, fixed = TRUE)
  }
  marker <- "^\\s*+(?:#++ |//)\\s*+"
  is_comment <- has_pattern(text, marker)
  # In "# ,from,to" and "# from to" the mark is a column's name.
  column <- is_comment & has_pattern(text, "^\\s*+# ++[,;\t|]")
  stripped <- is_comment & !column
  text[stripped] <- replace_pattern(text[stripped], marker)
  text <- spell_out_size(spell_out_groups(text))
  list(
    text = text,
    at = lines$at,
    is_comment = is_comment,
    section = section_kinds(text, is_comment, is_ladder),
    sep = header_separators(text, declared[nzchar(declared)])
  )
}

# Reads the rows under all headers; those under equal headers in one go.
read_tables <- function(lines, origin) {
  used <- logical(length(lines$text))
  headers <- which(!is.na(lines$sep))
  if (length(headers) == 0) {
    return(list(used = used))
  }
  above <- c("", lines$text)[headers]
  above[!has_words(above, "^\\W*+(?:<kind>\\W*+){2,20}$")] <- ""
  key <- paste(above, lines$text[headers])
  distinct <- which(!duplicated(key))
  if (length(distinct) > 100) {
    problem <- "starts one table too many for a single board."
    abort_at(origin, lines$at[[headers[[distinct[[101]]]]]], problem, NULL)
  }
  table <- c(0L, match(key, key))[findInterval(seq_along(used), headers) + 1]
  table[!is.na(lines$sep) | lines$is_comment] <- 0L
  drafts <- list()
  for (i in distinct) {
    header <- take_rows(lines, headers[[i]])
    sep <- header$sep
    layout <- header_layout(header$text, above[[i]], sep, origin, header$at)
    rows <- which(table == i)
    read <- read_table(take_rows(lines, rows), layout, sep, origin)
    used[rows] <- read$used
    drafts <- c(drafts, list(read$draft))
  }
  list(draft = join_drafts(drafts), used = used)
}
