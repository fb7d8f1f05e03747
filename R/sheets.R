# Tables that people keep in spreadsheets: rosters, marks and gradebooks.

sheet_rows_limit <- 10000

# A data frame of text, from a data frame or from the path of a CSV or xlsx
# file. Its header is the first row that has one of `keys`. Headings are given
# as plain_names(), and empty rows are left out. The attributes `headings` and
# `above` have the headings as they were written, and any rows above them.
as_text_table <- function(x, arg, keys, call) {
  grids <- if (is.data.frame(x)) {
    list(rbind(names(x), cells_as_text(x)))
  } else if (rlang::is_string(x) && nzchar(x)) {
    read_grids(x, arg, call)
  } else {
    abort_argument(x, arg, "a data frame, or the path of a CSV file", call)
  }
  tables <- Filter(length, lapply(grids, table_in_grid, keys))
  if (length(tables) == 0) {
    problem <- "{.arg {arg}} has no column of IDs."
    abort("argument", c(problem, i = "Give it the heading {.val id}."), call)
  }
  if (length(tables) > 1 && isTRUE(attr(grids, "are_sheets"))) {
    problem <- "{.arg {arg}} has IDs on more than one sheet."
    abort("file", c(problem, i = "Save the right sheet as CSV."), call)
  }
  table <- tables[[which.max(lengths(tables))]]
  if (nrow(table) > sheet_rows_limit) {
    problem <- "{.arg {arg}} is past the limit of
                {format_count(sheet_rows_limit)} rows."
    abort("limit", problem, call)
  }
  table
}

cells_as_text <- function(frame) {
  cells <- lapply(frame, texts_of)
  matrix(as.character(unlist(cells)), ncol = ncol(frame))
}

# as_text() for each element.
texts_of <- function(x) {
  if (!is.atomic(x)) {
    return(vapply(x, as_text, "", USE.NAMES = FALSE))
  }
  replace(if (is.numeric(x)) sprintf("%.15g", x) else as_utf8(x), is.na(x), "")
}

as_text <- function(x) {
  if (!is.atomic(x) || length(x) != 1 || is.na(x)) {
    ""
  } else if (is.numeric(x)) {
    sprintf("%.15g", x)
  } else {
    as_utf8(x)
  }
}

# A matrix of text for each sheet of a workbook, or for each separator that a
# text file may have.
read_grids <- function(path, arg, call) {
  check_usable_path(path, arg, call)
  origin <- file_origin(path, call)
  bytes <- read_bytes(path, origin)
  format <- file_format(bytes, origin)
  if (format != "text") {
    book <- open_workbook(normalizePath(path), format, origin)
    grids <- lapply(which(book$kinds == "ordinary"), book$cells, origin)
    return(structure(grids, are_sheets = TRUE))
  }
  lines <- decode_text(bytes, origin)
  grids <- lapply(c(",", ";", "\t"), \(sep) try_quietly(text_grid(lines, sep)))
  if (!any(vapply(grids, is.matrix, TRUE))) {
    problem <- "is empty, or has a quotation mark that is not closed."
    abort_at(origin, NA, problem, "Save it as CSV.")
  }
  Filter(is.matrix, grids)
}

text_grid <- function(lines, sep) {
  connection <- textConnection(lines)
  on.exit(close(connection))
  widths <- utils::count.fields(connection, sep, "\"", comment.char = "")
  as.matrix(utils::read.csv(
    text = lines,
    header = FALSE,
    sep = sep,
    col.names = seq_len(max(widths, na.rm = TRUE)),
    colClasses = "character",
    na.strings = character()
  ))
}

table_in_grid <- function(grid, keys) {
  # Spreadsheets keep the zeros at the start of a number by writing '007 or
  # ="007".
  cells <- trimws(as_utf8(grid), whitespace = "[\\h\\v]")
  grid[] <- sub("^'|^=\"?([0-9]+)\"?$", "\\1", cells)
  top <- utils::head(grid, 50)
  header <- min(row(top)[plain_names(top) %in% keys], Inf)
  if (is.finite(header)) {
    body <- grid[-seq_len(header), , drop = FALSE]
    body[body == "NA"] <- ""
    used <- grid[header, ] != "" | colSums(body != "") > 0
    body <- body[rowSums(body != "") > 0, used, drop = FALSE]
    structure(
      stats::setNames(
        as.data.frame(unname(body)),
        plain_names(grid[header, used])
      ),
      headings = unname(grid[header, used]),
      above = unname(grid[seq_len(header - 1), , drop = FALSE])
    )
  }
}

# A spreadsheet drops the zeros at the start of an ID, so they do not count when
# two are compared.
id_key <- function(ids) {
  sub("^0+(?=.)", "", tolower(ids), perl = TRUE)
}

# The lines of a CSV file. Text that a spreadsheet would run as a formula gets
# an apostrophe in front.
csv_lines <- function(table, na = "") {
  cells <- function(x) {
    text <- if (is.numeric(x) || is.logical(x)) {
      texts_of(x)
    } else {
      text <- sub("^(\\s*[=+@-]|[\t\r])", "'\\1", as_utf8(x))
      sprintf("\"%s\"", gsub("\"", "\"\"", text))
    }
    replace(text, is.na(x), na)
  }
  rows <- do.call(paste, c(unname(lapply(table, cells)), sep = ","))
  c(paste(cells(names(table)), collapse = ","), rows)
}

# The IDs of a group in one cell, which is empty for a student alone.
group_cell <- function(ids) {
  if (length(ids) > 1) toString(ids[!is.na(ids)]) else ""
}

ids_in_cell <- function(cell) {
  unlist(strsplit(as.character(cell[!is.na(cell)]), ", ", fixed = TRUE))
}

# What each row's student is called: their ID, or else whatever is known.
student_labels <- function(table) {
  labels <- rep(NA_character_, nrow(table))
  known <- intersect(c("id", "name", "site_id", "siteid"), names(table))
  for (column in lapply(table[known], texts_of)) {
    is_new <- is.na(labels) & column != ""
    labels[is_new] <- column[is_new]
  }
  labels
}
