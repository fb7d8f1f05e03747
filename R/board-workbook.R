# Excel workbooks. Each sheet is read as if it were a file with tabs.

read_workbook <- function(path, format, sheet, origin) {
  book <- open_workbook(path, format, origin)
  names <- book$names
  kinds <- book$kinds
  chosen <- choose_sheets(sheet, names, origin$call)
  chosen <- chosen[kinds[chosen] != "no cells"]
  names <- describe_values(names)
  types <- named_type(names)
  read_sheet <- function(i) {
    origin$unit <- "row"
    origin$source <- paste("sheet", names[[i]], "in", origin$source)
    read_lines(sheet_text(book$cells(i, origin)), origin, types[[i]])
  }
  has_jumps <- function(found) length(found$jumps$at) > 0
  # Add-ins keep their data on very hidden sheets, which Excel does not list.
  ignored <- chosen[kinds[chosen] == "very hidden" & is.na(types[chosen])]
  sheets <- lapply(setdiff(chosen, ignored), read_sheet)
  if (length(ignored) > 0 && !any(vapply(sheets, has_jumps, TRUE))) {
    ignored <- integer()
    sheets <- lapply(chosen, read_sheet)
  }
  filled <- setdiff(chosen, ignored)[vapply(sheets, has_jumps, TRUE)]
  if (length(filled) > 1 && anyNA(types[filled])) {
    message <- c(
      "{origin$source} has jumps on more than one sheet:
       {format_some(names[filled])}.",
      i = 'Choose one with {.arg sheet}. If they make one board, name them
           "Ladders" and "Chutes".'
    )
    abort("file", message, origin$call)
  }
  note <- found_ignored(origin, sprintf("the hidden sheet %s", names[ignored]))
  c(
    combine_found(c(sheets, list(note))),
    is_board = any(vapply(sheets, `[[`, TRUE, "is_board"))
  )
}

choose_sheets <- function(sheet, names, call) {
  known <- if (is.numeric(sheet)) seq_along(names) else names
  if (is.null(sheet)) {
    return(seq_along(names))
  }
  if (!is.atomic(sheet) || length(sheet) != 1 || !sheet %in% known) {
    names <- format_some(describe_values(names))
    wanted <- paste("the name or number of a sheet:", names)
    abort_argument(sheet, "sheet", wanted, call)
  }
  match(sheet, known)
}

sheet_text <- function(cells) {
  cells[] <- replace_pattern(cells, "[\\x01-\\x1f\"]", " ")
  do.call(paste, c(asplit(cells, 2), sep = "\t"))
}
