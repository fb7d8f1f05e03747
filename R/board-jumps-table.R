# Jumps in the rows of a table, under a header that names the columns.

# The cells that are not empty, as `row`, `col` and `text`. A `sep` of " " is
# any run of spaces, with or without an arrow.
split_cells <- function(text, sep, progress = NULL) {
  edge <- if (sep == " ") "\\s" else sprintf("\\x{%x}", utf8ToInt(sep))
  quoted <- sprintf('(?<![^%s]) *+"(?:[^"]++|"")*+" *(?![^%1$s])', edge)
  cells <- map_blocks(text, progress, function(text) {
    if (sep == " ") {
      text <- replace_pattern(text, "[-=]{0,5}>|\\\\|\\s#\\s.*", " ")
    }
    # scan() would open a quote at the inch mark in `5" long`.
    text <- replace_pattern(text, paste0(quoted, '(*SKIP)(*FAIL)|"'))
    text <- paste0(text, sep, "\x1f")
    sep <- sub(" ", "", sep)
    scan(text = text, what = "", sep = sep, quote = '"', quiet = TRUE)
  })
  ends <- which(cells == "\x1f")
  counts <- diff(c(0L, ends))
  text <- tidy_cells(replace(cells, c(ends, which(is.na(cells))), ""))
  row <- rep(seq_along(ends), counts)
  cells <- list(row = row, col = sequence(counts), text = text)
  take_rows(cells, nzchar(cells$text))
}

header_cells <- function(text, sep) {
  if (sep == " ") {
    # Names of two words stay in one piece.
    end <- paste0(words_of("F", "T", "U", "B"), "\\b")
    gap <- "\\b%s\\K (?=%s)|%2$s\\K (?=%s|n[or]|numbers?|points?)"
    gap <- sprintf(gap, words_of("L", "K"), end, words_of("q", "Q"))
    text <- replace_pattern(text, gap, "_")
  }
  split_cells(text, sep)
}

# Adds `sep` to the lines. For a line that is a header, it is the character that
# separates the names. For other lines it is NA.
mark_headers <- function(lines) {
  text <- lines$text
  # "Ladders,,Chutes," right above the numbers names two columns with each word.
  groups <- sprintf("^[,;\t]*+%s([,;\t])\\1++%1$s\\1*+$", words_of("L", "K"))
  found <- grep(groups, text, ignore.case = TRUE, perl = TRUE)
  found <- found[has_pattern(text[found + 1], "^[,;\t]*+\\d++[,;\t]")]
  words <- paste0(text[found], replace_pattern(text[found], groups, "\\1"))
  text[found] <- replace_pattern(words, "(\\pL++)(.)", "\\1 from\\2\\1 to")
  declared <- '^"?sep=([\t -/:-@|~^])"?[\\s,;]*+$'
  first <- grep(declared, utils::head(text, 1), TRUE, perl = TRUE, value = TRUE)
  data <- '(?:^|[,;\t|]) *+"?\\d++"? *+(?:[,;\t|]|$)|^[^,;\t|:]* \\d++$'
  open <- which(!has_pattern(text, data))
  open <- open[has_pattern(text[open], words_of("T", "U"), "|[vx]2")]
  seps <- c(replace_pattern(first, declared, "\\1"), "\t", ";", ",", "|", ":")
  lines$sep <- rep(NA_character_, length(text))
  for (sep in c(seps, " ")) {
    tried <- open[is.na(lines$sep[open]) & grepl(sep, text[open], fixed = TRUE)]
    lines$sep[tried[map_distinct(text[tried], \(x) is_header(x, sep))]] <- sep
  }
  replace(lines, "text", list(text))
}

is_header <- function(text, sep) {
  if (length(text) == 0) {
    return(logical())
  }
  cells <- header_cells(text, sep)
  roles <- name_roles(cells$text)
  # "start: 3" is data, but "start.3" and "start (1-30)" are names.
  outside <- replace_pattern(cells$text, "\\([^()]*+\\)")
  roles[has_pattern(outside, "[^\\w.]\\d|^\\d|\\p{L}\\d\\d")] <- "w"
  roles[has_pattern(cells$text, "^[vx][12]$")] <- "v"
  rows <- split(roles, factor(cells$row, seq_along(text)))
  roles <- vapply(rows, paste, "", collapse = "", USE.NAMES = FALSE)
  count <- function(which) nchar(gsub(paste0("[^", which, "]"), "", roles))
  starts <- ifelse(count("FB") > 0, count("FB"), count("q"))
  named <- starts > 0 & count("TU") > 0
  if (sep == " ") {
    # Spaces separate the words of any sentence, so they need more evidence.
    sentence <- has_pattern(text, "[(:,;]|\\s\\d++\\b|^.{201}") |
      has_shape(roles, "([FTUBq])\\1") |
      count("w") > nchar(roles) / 2
    named <- named & starts == count("TU") & !sentence
  }
  named | roles == "vv"
}

# Reads the rows under every header. Rows under equal headers are read together.
# `rest` has the other lines, and the cells to the right of a table. Their
# `role` is "line", "title" (above the first header), "comment" or "cell".
read_tables <- function(lines, origin) {
  headers <- which(!is.na(lines$sep))
  above <- shape_of(c("", lines$text)[headers])
  above[!has_shape(above, "^\\W*+(?:[LK]\\W*+){2,20}$")] <- ""
  key <- paste(above, lines$whole[headers])
  distinct <- which(!duplicated(key))
  if (length(distinct) > 100) {
    problem <- "starts a table past the limit of 100 different headers."
    abort_at(origin, lines$at[headers[distinct[101]]], problem, NULL)
  }
  under <- findInterval(seq_along(lines$at), headers)
  table <- replace(c(0L, match(key, key))[under + 1], headers, 0L)
  tables <- lapply(distinct, function(i) {
    header <- take_rows(lines, headers[[i]])
    read_table(take_rows(lines, table == i), header, above[[i]], origin)
  })
  lines$role <- ifelse(under == 0 & length(headers) > 0, "title", "line")
  lines$role[lines$is_comment | !is.na(lines$sep)] <- "comment"
  used <- unlist(lapply(tables, `[[`, "used"))
  rest <- list(take_rows(lines, !lines$at %in% used))
  rest <- stack_rows(c(rest, lapply(tables, `[[`, "beside")))
  rest <- take_rows(rest, order(rest$at))
  has_rows <- any(vapply(tables, `[[`, TRUE, "has_rows"))
  c(combine_found(tables), list(rest = rest, has_rows = has_rows))
}

read_table <- function(lines, header, above, origin) {
  sep <- header$sep
  names <- header_cells(header$text, sep)
  names <- replace(character(max(names$col)), names$col, names$text)
  layout <- column_layout(names, origin, header$at, above) %||%
    abort_unknown_header(header, origin)
  # A first column of labels may hold "#1".
  labels <- layout$roles[[1]] == "w" & has_pattern(lines$whole, "^#[^#\\s]")
  lines$text[labels] <- lines$whole[labels]
  lines <- take_rows(lines, labels | !lines$is_comment)
  cells <- split_cells(lines$text, sep, \(i) origin$progress(lines$at[[i]]))
  cells <- drop_row_names(cells, lines$text, length(names), sep)
  used <- table_rows(lines, cells, layout, header$is_comment, origin)
  has_rows <- any(used) || any(cells$col > 1 & is_number_text(cells$text))
  cells <- take_rows(cells, used[cells$row])
  cells$row <- cumsum(used)[cells$row]
  lines <- take_rows(lines, used)
  check_rows(lines, cells, layout, sep, origin)
  right <- take_rows(cells, cells$col > length(names))
  right <- take_rows(right, length(right$row) < 2 || !counts_rows(right$text))
  beside <- take_rows(lines, right$row)
  beside$text <- right$text
  beside$role <- rep("cell", length(right$row))
  found <- read_columns(layout, cells, lines$at, origin, lines$section)
  has_rows <- has_rows && !header$is_comment
  c(found, list(used = lines$at, beside = beside, has_rows = has_rows))
}

# write.table() and print() give rows a name, with no header above it.
drop_row_names <- function(cells, text, width, sep) {
  longer <- take_rows(cells, cells$col == width + 1)
  if (length(longer$row) == 0) {
    return(cells)
  }
  rows <- unique(cells$row[cells$col > 1 & is_number_text(cells$text)])
  quoted <- has_pattern(text[rows], '^"[^"]*+"(?:[^"]|"\\D[^"]*+")*+$')
  counted <- counts_rows(cell_column(cells, 1, length(text))[rows]) &&
    (sep == " " || sep == "\t" && length(rows) > 1)
  # With two names, a third cell that is a word is a remark.
  shifted <- width > 2 || any(is_number_text(longer$text))
  if (all(rows %in% longer$row) && (all(quoted) || counted) && shifted) {
    cells$col <- cells$col - (cells$row %in% rows)
  }
  take_rows(cells, cells$col > 0)
}

# Finds the lines that are rows of the table, including rows with a mistake. A
# header in a comment may be only a remark, so it takes only the lines that fit
# it.
table_rows <- function(lines, cells, layout, in_comment, origin) {
  n <- length(lines$at)
  pair <- match(cells$col, c(layout$from, layout$to)) %% length(layout$to)
  number <- !is.na(pair) & is_number_text(cells$text)
  if (in_comment) {
    number[number] <- !is.na(parse_numbers(cells$text[number]))
  }
  rows <- cells$row[number]
  whole <- tabulate(rows[duplicated(rows * 100 + pair[number])], n) > 0
  if (in_comment) {
    other_type <- length(layout$to) == 1 & lines$section != layout$is_ladder[1]
    return(whole & !other_type %in% TRUE)
  }
  is_end <- !is.na(pair[!whole[cells$row]])
  rest <- take_rows(cells, !whole[cells$row])
  count <- function(which) tabulate(rest$row[which], n)
  role <- layout$roles[rest$col]
  shape <- shape_of(rest$text)
  # Two single words are mistyped squares, unless they are units like "<dbl>".
  word <- has_pattern(rest$text, "^[^\\s<(\\[]\\S*+$") &
    !has_shape(shape, "[NDX]|^[qQLK]$")
  type <- role %in% "Y" & has_shape(shape, "^[LK]$") & !endsWith(rest$text, "s")
  faulty <- which(!whole & tabulate(rows, n) > 0 | count(is_end & word) > 1)
  # A line such as "Rows,5" states the size.
  left <- read_statements(lines$text[faulty], origin)$shape
  faulty <- faulty[has_shape(left, "^[^_]*+$|[NDX]")]
  # A row with no jump may still carry the size, or its own number.
  row_name <- rest$col == 1 & role %in% "w" & shape == "N"
  own <- role %in% c("R", "C", "S") | row_name
  digits <- has_shape(shape, "[NDX]")
  bare <- count(digits & own) > 0 & count(is_end | digits & !own) == 0
  replace(whole | bare | count(type) > 0, faulty, TRUE)
}

check_rows <- function(lines, cells, layout, sep, origin) {
  count <- function(which) tabulate(cells$row[which], length(lines$at))
  other <- which(cells$col %in% which(layout$roles == "w"))
  total <- paste0("^\\W*+(?:grand )?", words_of("z"), "\\W*+$")
  totals <- count(other[has_pattern(cells$text[other], total)]) > 0
  problem <- "looks like a row of totals: {text}."
  refuse_first(lines, totals, problem, "Remove it.", origin)
  if (sep == " " && length(layout$from) == 1) {
    # If spaces separate the columns, an empty cell cannot be seen, and the
    # later cells would be read in the wrong columns.
    short <- count(cells$col > 0) < length(layout$roles)
    numbers <- count(is_number_text(cells$text))
    short <- short & numbers >= 2 & numbers < max(0, numbers[!short])
    problem <- "has fewer numbers than the other rows: {text}."
    hint <- "Fill every column, or separate the columns with commas."
    refuse_first(lines, short, problem, hint, origin)
  }
}
