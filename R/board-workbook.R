# Excel workbooks. Each sheet is read as if it were a file with tabs.

read_workbook <- function(path, format, sheet, origin) {
  if (format == "xlsx") {
    check_xlsx(path, origin)
  }
  if (!has_package("readxl")) {
    problem <- "is a workbook, and reading one needs the {.pkg readxl} package."
    hint <- 'Run {.code install.packages("readxl")}, or save the board as CSV.'
    abort_at(origin, NA, problem, hint)
  }
  # readxl believes the extension, and not every locale can pass it every name.
  copy <- tempfile(fileext = paste0(".", format))
  on.exit(unlink(copy))
  from_workbook(stopifnot(file.copy(path, copy, copy.mode = FALSE)), origin)
  names <- from_workbook(readxl::excel_sheets(copy), origin)
  kinds <- from_workbook(sheet_kinds(copy, format, length(names)), origin)
  chosen <- choose_sheets(sheet, names, origin$call)
  chosen <- chosen[kinds[chosen] != "no cells"]
  names <- describe_values(names)
  types <- named_type(names)
  read_sheet <- function(i) {
    origin$unit <- "row"
    origin$source <- paste("sheet", names[[i]], "in", origin$source)
    read_lines(sheet_text(copy, i, origin), origin, types[[i]])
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

from_workbook <- function(code, origin) {
  result <- try_quietly(code)
  if (inherits(result, "condition")) {
    problem <- "is damaged, has a password, or is not an Excel workbook."
    abort_at(origin, NA, problem, "Save the board as CSV or xlsx.")
  }
  result
}

check_xlsx <- function(path, origin) {
  parts <- from_workbook(utils::unzip(path, list = TRUE), origin)
  if (!any(startsWith(parts$Name, "xl/"))) {
    hint <- "Unpack it, or save the board as CSV or xlsx."
    abort_at(origin, NA, "is a zip archive, but not an xlsx workbook.", hint)
  }
  if (from_workbook(is_too_large_xlsx(path), origin)) {
    origin$cause <- "limit"
    hint <- "Copy the board alone to a new workbook, or save it as CSV."
    abort_at(origin, NA, workbook_limit, hint)
  }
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

sheet_text <- function(path, sheet, origin) {
  cells <- from_workbook(
    readxl::read_excel(
      path,
      sheet,
      range = readxl::cell_limits(c(1, 1), c(NA, NA)),
      col_names = FALSE,
      col_types = "list",
      progress = FALSE,
      .name_repair = "minimal"
    ),
    origin
  )
  columns <- lapply(unname(as.list(cells)), function(cells) {
    text <- character(length(cells))
    is_date <- vapply(cells, is.object, TRUE)
    is_number <- vapply(cells, is.double, TRUE) & !is_date
    # A date must not pass for a square, as its serial number would.
    dates <- .POSIXct(as.double(unlist(cells[is_date])), tz = "UTC")
    text[is_date] <- format(dates, "%Y-%m-%d")
    numbers <- as.double(unlist(cells[is_number]))
    text[is_number] <- cell_text(signif(numbers, 15))
    other <- !is_date & !is_number
    words <- to_utf8(as.character(unlist(cells[other])))
    text[other] <- replace_pattern(words, "[\\x01-\\x1f\"]", " ")
    replace(text, is.na(text), "")
  })
  do.call(paste, c(columns, sep = "\t"))
}
