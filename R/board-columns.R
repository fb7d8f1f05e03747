# What the columns of a table hold, in a file or in a data frame.

# The role of each column, from its name. A role is the class of the word that
# says what the column holds (see board-tokens.R), or "w" if no word does.
name_roles <- function(names) {
  shape <- name_shape(names)
  # "n_row" is a number of rows, but "row" is not.
  shape <- gsub("([Gf])([rc])", "\\1\\U\\2", shape, perl = TRUE)
  roles <- gsub("[LKJqQf]|G(?=[RC])", "", shape, perl = TRUE)
  roles[!has_shape(roles, "^[FTUBYRCHW]$")] <- "w"
  roles[has_shape(shape, "^[Gfz]*+[SQ][Gf]*+$")] <- "S"
  replace(roles, shape == "q", "q")
}

# The columns that hold each pair of a start (`from`) and an end (`to`), or NULL
# if the names have no such pair. `above` is the shape of the line above the
# header, if that line only names types, as "Ladders, Chutes" does.
column_layout <- function(names, origin, at = NA, above = "") {
  roles <- name_roles(names)
  if (!"F" %in% roles && "T" %in% roles) {
    roles[roles == "q"] <- "F"
  }
  if (all(c("H", "W") %in% roles)) {
    roles <- chartr("HW", "RC", roles)
  }
  # R's own names for two columns that had none.
  if (toString(names[nzchar(names)]) %in% c("V1, V2", "X1, X2")) {
    roles[nzchar(names)] <- c("F", "T")
  }
  roles <- chartr("qHW", "www", roles)
  type <- mentioned_type(shape_of(names))
  by_type <- function(j) j[order(type[j])]
  from <- by_type(which(roles %in% c("F", "B")))
  to <- by_type(which(roles %in% c("T", "U")))
  if (length(from) == 0 || length(to) == 0) {
    return(NULL)
  }
  layout <- list(names = names, roles = roles, from = from, to = to, at = at)
  if (!columns_pair_up(layout, type)) {
    abort_columns(layout, TRUE, "do not pair each start with one end", origin)
  }
  layout$is_ladder <- ifelse(is.na(type[from]), type[to], type[from])
  above <- strsplit(gsub("\\W", "", above), "")[[1]] == "L"
  if (length(above) == length(from) && anyNA(layout$is_ladder)) {
    layout$is_ladder <- above
  }
  layout
}

columns_pair_up <- function(layout, type) {
  from <- layout$from
  to <- layout$to
  # Several pairs of columns must use the same words for their starts and ends.
  # It is not clear what "from, to, start, end" would mean.
  words <- replace_pattern(layout$names, "\\P{L}")
  alike <- function(j) !anyDuplicated(type[j][!duplicated(words[j])])
  several <- identical(type[from], type[to]) && alike(from) && alike(to)
  length(from) == length(to) &&
    all(
      length(from) == 1 || several && length(from) <= 100,
      (layout$roles[from] == "B") == (layout$roles[to] == "U"),
      type[from] == type[to],
      sum(layout$roles == "Y") %in% c(0, 1, length(from)),
      na.rm = TRUE
    )
}

abort_columns <- function(layout, which, problem, origin) {
  problem <- paste0("has columns that ", problem, ": {text}.")
  hint <- "Keep one {.field from} and one {.field to}, or name the pairs as in
           {.field ladder_from} and {.field ladder_to}."
  abort_at(origin, layout$at, problem, hint, toString(layout$names[which]))
}

# Reads the `cells` of a table. `at` numbers its rows, and `section` is the type
# that a heading gives to each.
read_columns <- function(layout, cells, at, origin, section = NA) {
  cells <- take_rows(cells, nzchar(cells$text))
  column <- function(j) cell_column(cells, j, length(at))
  values <- split(cells$text, factor(cells$col, seq_along(layout$roles)))
  types <- which(layout$roles == "Y")
  if (length(types) == 0 && length(layout$from) == 1) {
    # A column of nothing but "ladder" and "chute" gives types under any name.
    only <- paste0("^", words_of("L", "K"), "$")
    full <- layout$roles == "w" & lengths(values) == length(at)
    types <- Find(\(j) all(has_pattern(values[[j]], only)), which(full))
  }
  type <- rep_len(if (length(types) > 0) types else NA, length(layout$to))
  jumps <- lapply(seq_along(type), function(i) {
    columns <- c(from = layout$from[i], to = layout$to[i], text = type[i])
    known <- if (is.na(layout$is_ladder[i])) section else layout$is_ladder[i]
    rows <- found_rows(origin, at, is_ladder = known)
    rows <- c(rows, lapply(columns, column))
    read_pair(rows, layout$roles[layout$to[i]] == "U", length(type), origin)
  })
  is_size <- layout$roles %in% c("R", "C", "S")
  sizes <- lapply(which(is_size), function(j) {
    read_size_column(column(j), layout$roles[[j]], at, origin)
  })
  unread <- replace(layout$roles == "w", is_size, lengths(sizes) == 0)
  id <- has_pattern(layout$names, "^\\W*+(?:x|id|n[or]?|number|row)?\\P{L}*+$")
  unread[c(types, which(id & vapply(values, counts_rows, TRUE)))] <- FALSE
  unread <- unread & lengths(values) > 0
  ignored <- note_columns(layout, unread, values, origin)
  combine_found(c(jumps, sizes, list(ignored)))
}

counts_rows <- function(text) {
  identical(text, as.character(seq_along(text)))
}

# The jumps in one pair of columns. `rows$text` is each row's type. If
# `upright`, the columns hold a bottom and a top.
read_pair <- function(rows, upright, n_pairs, origin) {
  type <- named_type(rows$text)
  filled <- nzchar(rows$from) | nzchar(rows$to) | n_pairs == 1 & !is.na(type)
  unknown <- filled & nzchar(rows$text) & is.na(type)
  problem <- "has the type {text}, which is neither a ladder nor a chute."
  hint <- 'Write "ladder", "chute" or "snake", or remove the row.'
  refuse_first(rows, unknown, problem, hint, origin)
  rows$is_ladder[!is.na(type)] <- type[!is.na(type)]
  rows <- take_rows(rows, filled)
  problem <- "has a top and a bottom, but could be a ladder or a chute."
  hint <- "Add a {.field type} column."
  refuse_first(rows, upright & is.na(rows$is_ladder), problem, hint, origin)
  down <- which(upright & !rows$is_ladder)
  from <- replace(rows$from, down, rows$to[down])
  to <- replace(rows$to, down, rows$from[down])
  found_jumps(origin, rows$at, from, to, rows$is_ladder)
}

# Reads the sizes in a column. Returns NULL for a column called "size" that is
# about something else, such as the length of each jump.
read_size_column <- function(text, role, at, origin) {
  at <- at[nzchar(text) & !duplicated(text)]
  text <- setdiff(text, "")
  if (role != "S") {
    return(found_sizes(origin, at, c(R = "row", C = "column")[[role]], text))
  }
  read <- read_statements(sprintf("size: %s", text), origin, at)
  varies <- length(text) > 1 && all(is_number_text(text))
  if (!varies && all(has_shape(read$shape, "^[^N]*_[^N]*$"))) read["sizes"]
}

# Names the `unread` columns, or stops if they look like more jumps.
note_columns <- function(layout, unread, values, origin) {
  shape <- name_shape(layout$names)
  typed <- !anyNA(layout$is_ladder)
  numbers <- unread
  numbers[unread] <- vapply(values[unread], \(x) any(is_number_text(x)), TRUE)
  end <- function(words) numbers & has_shape(shape, if (!typed) "w", words)
  lost <- if (any(end("[FB]")) && any(end("[TU]"))) end("[FBTU]") else FALSE
  other_type <- !mentioned_type(shape) %in% c(layout$is_ladder, NA)
  lost <- lost | unread & typed & other_type
  if (any(lost)) {
    abort_columns(layout, lost, "may hold jumps under unknown names", origin)
  }
  names <- describe_values(layout$names)
  names <- ifelse(nzchar(layout$names), names, seq_along(names))
  found_ignored(origin, sprintf("column %s", names[unread]))
}
