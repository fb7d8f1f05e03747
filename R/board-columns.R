# Tables with named columns, from a file or from R.

# Which columns hold what. `pairs` has a row for each start and end that belong
# together; if `upright`, they are a bottom and a top instead. NULL if the names
# mention no such pair.
column_layout <- function(names, origin, at) {
  roles <- column_roles(names)
  starts <- which(roles %in% c("from", "bottom"))
  ends <- which(roles %in% c("to", "top"))
  if (length(starts) == 0 || length(ends) == 0) {
    return(NULL)
  }
  pairs <- pair_columns(starts, ends, names, roles)
  types <- which(roles == "type")
  if (is.null(pairs) || !length(types) %in% c(0, 1, nrow(pairs))) {
    abort_at(
      origin,
      at,
      "has column names that do not pair each start with one end: {text}.",
      "Keep one {.field from} and one {.field to}, or name the pairs as in
       {.field ladder_from} and {.field ladder_to}.",
      toString(utils::head(names[nzchar(roles)], 20))
    )
  }
  pairs$type <- rep_len(c(types, if (length(types) == 0) NA), nrow(pairs))
  list(pairs = pairs, roles = roles)
}

column_roles <- function(names) {
  roles <- name_roles(names)
  if (!any(roles == "from") && any(roles == "to")) {
    roles[roles == "square"] <- "from"
  }
  if (all(c("height", "width") %in% roles)) {
    roles[roles == "height"] <- "n_rows"
    roles[roles == "width"] <- "n_cols"
  }
  # R's own names for two columns that had none.
  filled <- which(nzchar(names))
  if (toString(names[filled]) %in% c("V1, V2", "X1, X2")) {
    roles[filled] <- c("from", "to")
  }
  replace(roles, roles %in% c("square", "height", "width"), "")
}

pair_columns <- function(starts, ends, names, roles) {
  if (length(starts) != length(ends) || length(starts) > 100) {
    return(NULL)
  }
  words <- plain_words(names)
  kinds <- mentioned_kind(words)
  if (length(starts) > 1) {
    starts <- starts[order(kinds[starts])]
    ends <- ends[order(kinds[ends])]
    # Pairs repeat their names. "from, to, start, end" could be anything.
    alike <- function(j) !anyDuplicated(kinds[j][!duplicated(words[j])])
    matched <- identical(kinds[starts], kinds[ends])
    if (!matched || !alike(starts) || !alike(ends)) {
      return(NULL)
    }
  }
  upright <- roles[starts] == "bottom"
  is_ladder <- ifelse(is.na(kinds[starts]), kinds[ends], kinds[starts])
  unpaired <- setdiff(kinds[!nzchar(roles)], c(is_ladder, NA))
  clash <- any(upright != (roles[ends] == "top")) ||
    any(kinds[starts] != kinds[ends], na.rm = TRUE) ||
    (length(unpaired) > 0 && !anyNA(is_ladder))
  if (!clash) {
    new_frame(
      from = starts,
      to = ends,
      is_ladder = is_ladder,
      upright = upright
    )
  }
}

# Reads a table. `column(j)` is the text of column `j`, and `at` numbers the
# rows. `section` is the type that a heading gives to each row.
read_columns <- function(layout, column, at, origin, section = NA) {
  jumps <- lapply(seq_len(nrow(layout$pairs)), function(i) {
    pair <- layout$pairs[i, ]
    if (is.na(pair$type) && nrow(layout$pairs) == 1) {
      pair$type <- unnamed_type_column(layout, column)
    }
    alone <- nrow(layout$pairs) == 1
    read_pair(pair, column, at, origin, section, alone)
  })
  sizes <- lapply(which(layout$roles %in% c("n_rows", "n_cols")), function(j) {
    draft_sizes(origin, at, layout$roles[[j]], column(j))
  })
  stated <- lapply(which(layout$roles == "size"), function(j) {
    first <- !duplicated(column(j))
    read_size_statements(column(j)[first], at[first], origin)$draft
  })
  join_drafts(c(jumps, sizes, stated))
}

# A column of nothing but "ladder" and "chute" gives types under any name.
unnamed_type_column <- function(layout, column) {
  for (j in utils::head(which(!nzchar(layout$roles)), 10)) {
    text <- column(j)
    if (length(text) > 0 && all(has_words(text, "^<kind>$"))) {
      return(j)
    }
  }
  NA
}

read_pair <- function(pair, column, at, origin, section, alone) {
  from <- column(pair$from)
  to <- column(pair$to)
  type <- if (is.na(pair$type)) character(length(at)) else column(pair$type)
  is_ladder <- named_kind(type)
  filled <- nzchar(from) | nzchar(to) | (alone & !is.na(is_ladder))
  unknown <- match(TRUE, filled & nzchar(type) & is.na(is_ladder))
  if (!is.na(unknown)) {
    abort_at(
      origin,
      at[[unknown]],
      "has the type {text}, which is neither a ladder nor a chute.",
      'Write "ladder", "chute" or "snake", or remove the row.',
      type[[unknown]]
    )
  }
  otherwise <- if (is.na(pair$is_ladder)) section else pair$is_ladder
  is_ladder <- ifelse(is.na(is_ladder), otherwise, is_ladder)
  if (pair$upright) {
    untyped <- match(TRUE, filled & is.na(is_ladder))
    if (!is.na(untyped)) {
      problem <- "has a top and a bottom, but could be a ladder or a chute."
      abort_at(origin, at[[untyped]], problem, "Add a {.field type} column.")
    }
    bottom <- from
    from <- ifelse(is_ladder, bottom, to)
    to <- ifelse(is_ladder, to, bottom)
  }
  draft_jumps(origin, at[filled], from[filled], to[filled], is_ladder[filled])
}
