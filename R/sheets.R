# Tables that people keep in spreadsheets: rosters, marks and gradebooks.

sheet_rows_limit <- 10000

# A data frame of text, from a data frame or from the path of a CSV or xlsx
# file. Its header is the first row that has one of `keys`. Headings are given
# as plain_names(), and empty rows are left out.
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
  cells <- lapply(frame, function(column) vapply(column, as_text, ""))
  matrix(as.character(unlist(cells)), ncol = ncol(frame))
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
  size <- file.size(path)
  refuse <- function(problem, hint = "Save it as CSV.", cause = "file") {
    abort(cause, c(paste("{.file {as_utf8(path)}}", problem), i = hint), call)
  }
  if (is.na(size) || dir.exists(path)) {
    refuse("is not a file.", "Check the spelling of {.arg {arg}}.")
  }
  if (size > submission_limit) {
    refuse("is past the limit of 20 MB.", NULL, "limit")
  }
  if (grepl("[.]xlsx?$", path, TRUE, useBytes = TRUE)) {
    need_package("readxl", "Reading a workbook", call)
    format <- readxl::format_from_signature(path)
    if (isTRUE(try_quietly(format == "xlsx" && is_too_large_xlsx(path)))) {
      refuse(workbook_limit, cause = "limit")
    }
    grids <- try_quietly(workbook_grids(path, format))
    if (inherits(grids, "condition")) {
      refuse("is damaged, has a password, or is not an Excel workbook.")
    }
    return(structure(grids, are_sheets = TRUE))
  }
  lines <- text_in_file(path) %||% refuse("does not hold plain text.")
  grids <- lapply(c(",", ";", "\t"), \(sep) try_quietly(text_grid(lines, sep)))
  if (!any(vapply(grids, is.matrix, TRUE))) {
    refuse("is empty, or has a quotation mark that is not closed.")
  }
  Filter(is.matrix, grids)
}

# Sheets with no cells, and those that Excel does not list, are left out.
workbook_grids <- function(path, format) {
  n_sheets <- length(readxl::excel_sheets(path))
  shown <- which(sheet_kinds(path, format, n_sheets) == "ordinary")
  lapply(shown, function(sheet) {
    cells_as_text(readxl::read_excel(
      path,
      sheet,
      col_names = FALSE,
      col_types = "list",
      n_max = 2 * sheet_rows_limit,
      progress = FALSE,
      .name_repair = "minimal"
    ))
  })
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
  # Spreadsheets keep zeros by writing '007 or ="007".
  cells <- trimws(as_utf8(grid), whitespace = "[\\h\\v]")
  grid[] <- sub("^'|^=\"?([0-9]+)\"?$", "\\1", cells)
  top <- utils::head(grid, 50)
  header <- min(row(top)[plain_names(top) %in% keys], Inf)
  if (is.finite(header)) {
    headings <- plain_names(grid[header, ])
    body <- grid[-seq_len(header), , drop = FALSE]
    body[body == "NA"] <- ""
    body <- body[rowSums(body != "") > 0, nzchar(headings), drop = FALSE]
    table <- as.data.frame(unname(body))
    stats::setNames(table, headings[nzchar(headings)])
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
      vapply(x, as_text, "")
    } else {
      text <- sub("^(\\s*[=+@-]|[\t\r])", "'\\1", as_utf8(x))
      sprintf("\"%s\"", gsub("\"", "\"\"", text))
    }
    replace(text, is.na(x), na)
  }
  rows <- do.call(paste, c(unname(lapply(table, cells)), sep = ","))
  c(paste(cells(names(table)), collapse = ","), rows)
}
