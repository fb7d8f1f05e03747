# Jumps in R objects, and in JSON files once they are R objects.

# Reads the jumps in an object of any form, or returns NULL. `type` is TRUE if
# they are known to be ladders, FALSE if chutes, and otherwise NA.
read_object <- function(x, origin, type = NA) {
  origin$unit <- "element"
  if (is.matrix(x) && is.atomic(x) && !is.table(x)) {
    if (all(c("F", "T") %in% name_roles(cell_text(rownames(x))))) {
      x <- t(x)
    }
    columns <- lapply(seq_len(ncol(x)), function(j) x[, j])
    read_frame(stats::setNames(columns, colnames(x)), origin, type)
  } else if (is.data.frame(x)) {
    read_frame(as.list(x), origin, type)
  } else if (is.list(x) || is.atomic(x) && is.null(dim(x))) {
    x <- if (inherits(x, "POSIXlt")) format(x) else x
    read_vector(x, origin, type)
  }
}

read_vector <- function(x, origin, type) {
  names <- cell_text(names(x))
  starts <- is_number_text(names)
  if (is.list(x) && any(part_roles(names[!starts]) != "w")) {
    read_parts(unclass(x), origin, type)
  } else if (any(starts) && all(lengths(x) == 1)) {
    found_jumps(origin, seq_along(x), names, cell_text(x), type)
  } else if (!is.null(column_layout(names, origin))) {
    read_frame(as.list(x), origin, type)
  } else if (is.list(x) && is.null(names(x))) {
    read_records(x, origin, type)
  }
}

# Reads a vector that says where each square leads. In such a vector, the last
# square and most others lead to themselves, which is how it differs from a
# spinner.
read_destinations <- function(x, origin) {
  if (!is.numeric(x) || !is.vector(x) || length(x) < 2) {
    return(NULL)
  }
  stays <- (x == seq_along(x)) %in% TRUE
  numbered <- counts_rows(names(x)) && stays[[length(x)]]
  if (numbered || is.null(names(x)) && any(stays)) {
    from <- which(!stays)
    size <- found_sizes(origin, NA, "square", cell_text(length(x)))
    c(size, found_jumps(origin, from, cell_text(from), cell_text(x[from])))
  }
}

# A list with an element for each jump: a pair, or values with names.
read_records <- function(x, origin, type) {
  if (!all(vapply(x, is.vector, TRUE), lengths(x) > 1)) {
    return(NULL)
  }
  values <- unlist(lapply(x, as.list), recursive = FALSE)
  row <- rep(seq_along(x), lengths(x))
  names <- cell_text(names(values) %||% character(length(row)))
  pair <- lengths(x) == 2 & !seq_along(x) %in% row[nzchar(names)]
  names[pair[row]] <- c("from", "to")
  # One jump may say "start" where another says "from".
  end <- match(map_distinct(names, name_shape), c("F", "T"))
  names <- ifelse(is.na(end), names, c("from", "to")[end])
  layout <- column_layout(unique(names), origin)
  col <- match(names, unique(names))
  if (!is.null(layout) && all(nzchar(names), !duplicated(row + col * 1i))) {
    cells <- list(row = row, col = col, text = cell_text(values))
    read_columns(layout, cells, seq_along(x), origin, type)
  }
}

read_frame <- function(columns, origin, type) {
  origin$unit <- "row"
  names <- cell_text(names(columns) %||% character(length(columns)))
  # These are the names that data.frame() and readxl make up.
  made_up <- has_pattern(names, "^(?:c[.(].*|[.]{3}\\d)?$")
  if (length(names) == 2 && all(made_up)) {
    names <- c("from", "to")
  }
  problem <- "does not say which column holds the starts and which the ends."
  hint <- "Give it a row for each jump, and columns named {.field from} and
           {.field to}."
  layout <- column_layout(names, origin) %||%
    abort_at(origin, NA, problem, hint)
  ends <- seq_along(names) %in% c(layout$from, layout$to)
  n <- max(lengths(columns[ends]))
  fits <- vapply(columns, function(x) n == 0 || is.atomic(x) || is.list(x), NA)
  fits <- fits & (lengths(columns) == n | lengths(columns) == 1 & !ends)
  problem <- "does not have one value of {text} for each jump."
  for (name in names[!fits & layout$roles != "w"]) {
    abort_at(origin, NA, problem, "Give it as many as the others.", name)
  }
  text <- lapply(replace(columns, !fits, "?"), \(x) rep_len(cell_text(x), n))
  cells <- list(row = sequence(lengths(text)), text = unlist(unname(text)))
  cells$col <- rep(seq_along(names), each = n)
  read_columns(layout, cells, seq_len(n), origin, type)
}

# Like name_roles(), with "J" for a part that holds jumps and "G" for a board.
part_roles <- function(names) {
  shape <- name_shape(names)
  roles <- ifelse(shape %in% c("r", "c", "G"), shape, name_roles(names))
  jumps <- roles == "w" & has_shape(shape, "^[^FTUB]*[LKJ][^FTUB]*$")
  chartr("rcHW", "RCRC", replace(roles, jumps, "J"))
}

# A list of named parts: the ladders, the chutes and the size.
read_parts <- function(x, origin, type) {
  names <- cell_text(names(x))
  roles <- part_roles(names)
  ends <- has_shape(name_shape(names), "[FTUB]") & vapply(x, is.numeric, TRUE)
  is_column <- has_shape(roles, "[FTUBYq]") | ends
  is_column <- is_column & any(has_shape(roles, "[FTUB]"))
  filled <- which(!is_column & lengths(x) > 0)
  parts <- lapply(filled, function(i) {
    name <- encodeString(substr(names[[i]], 1, 40))
    step <- if (nzchar(name)) paste0("$", name) else paste0("[[", i, "]]")
    origin$source <- if (origin$cause == "file") {
      paste0('"', name, '" in ', origin$source)
    } else {
      paste0(sub("`$", "", origin$source), step, "`")
    }
    read_part(x[[i]], names[[i]], roles[[i]], origin, type)
  })
  columns <- if (any(is_column)) read_frame(x[is_column], origin, type)
  with_jumps <- filled[lengths(pluck(parts, "jumps")) > 0]
  repeats <- check_one_board(names[with_jumps], roles[with_jumps], origin)
  found <- combine_found(c(parts, list(columns, repeats)))
  says_none <- any(roles == "J" & lengths(x) == 0)
  if (says_none || length(c(found$jumps, found$sizes)) > 0) found
}

# `names` are the parts that hold jumps. Stops if one is a whole board, and
# reports names such as "easy_ladders" and "hard_ladders".
check_one_board <- function(names, roles, origin) {
  shown <- format_some(describe_values(names), 5)
  if (length(names) > 1 && "G" %in% roles) {
    problem <- "seems to hold more than one board: {shown}."
    abort_at(origin, NA, problem, "Keep only one of them.", shown = shown)
  }
  type <- paste0("^.*?(", words_of("L", "K", "J"), ").*")
  if (anyDuplicated(tolower(replace_pattern(names, type, "\\1"))) > 0) {
    list(notes = sprintf("Read %s in %s as one board.", shown, origin$source))
  }
}

read_part <- function(x, name, role, origin, type) {
  values <- unlist(x)
  text <- if (is.atomic(values)) cell_text(values)
  if (role %in% c("R", "C", "S")) {
    return(read_size_part(text, names(values), role, origin))
  }
  # A title or a setting does no harm. Other numbers could be jumps.
  numbers <- has_pattern(c(name, names(values), text), "\\b\\d")
  single <- length(text) == 1 && sum(numbers) == 1
  setting <- single && (is.numeric(values) || !looks_like_jump(text))
  harmless <- setting || length(text) > 0 && !any(numbers)
  if (harmless && !has_shape(name_shape(name), "^[LKJ&]+$")) {
    return(list(notes = if (setting) sprintf("Ignored %s.", origin$source)))
  }
  if (!role %in% c("J", "G")) {
    hint <- "The parts are {.field ladders}, {.field chutes}, {.field jumps},
             {.field dim}, {.field n_rows} and {.field n_cols}."
    abort_at(origin, NA, "is not a part of a board.", hint)
  }
  own <- mentioned_type(shape_of(name))
  problem <- "must hold jumps, each with a start and an end."
  hint <- "For example, write {.code rbind(c(3, 14), c(8, 21))} in R, or
           {.code [[3, 14], [8, 21]]} in JSON."
  found <- read_object(x, origin, if (is.na(own)) type else own)
  if (is.null(found) || !is.na(own) && is.null(found$jumps)) {
    abort_at(origin, NA, problem, hint)
  }
  found
}

read_size_part <- function(text, names, role, origin) {
  sides <- if (is.null(names)) c("R", "C") else part_roles(cell_text(names))
  found <- if (role != "S" || length(text) == 1 && is.null(names)) {
    read_size_column(text, role, rep(NA, length(text)), origin)
  } else if (length(text) == 2 && setequal(sides, c("R", "C"))) {
    found_sizes(origin, c(NA, NA), ifelse(sides == "R", "row", "column"), text)
  }
  if (is.null(text) || is.null(found) || role == "S" && !all(nzchar(text))) {
    hint <- "Give the rows and then the columns, as in {.code dim = c(5, 6)}."
    abort_at(origin, NA, "is not a size.", hint)
  }
  found
}
