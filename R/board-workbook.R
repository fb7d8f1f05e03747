# Excel workbooks. Each sheet is read as if it were a file with tabs.

draft_workbook <- function(path, format, sheet, origin) {
  if (format == "xlsx") {
    check_xlsx(path, origin)
  }
  if (!has_readxl()) {
    abort_at(
      origin,
      NA,
      "is a workbook, and reading one needs the {.pkg readxl} package.",
      'Run {.code install.packages("readxl")}, or save the board as CSV.'
    )
  }
  path <- with_extension(path, format, origin)
  if (attr(path, "is_copy")) {
    on.exit(unlink(path))
  }
  names <- from_workbook(readxl::excel_sheets(c(path)), origin)
  chosen <- choose_sheets(sheet, names, origin$call)
  kinds <- named_kind(names[chosen])
  drafts <- lapply(seq_along(chosen), function(i) {
    source <- paste("sheet", describe_values(names[[chosen[[i]]]]), "in")
    inner <- origin
    inner$unit <- "row"
    inner$source <- paste(source, origin$source)
    draft_lines(sheet_lines(c(path), chosen[[i]], inner), inner, kinds[[i]])
  })
  join_sheets(drafts, names[chosen], kinds, origin)
}

has_readxl <- function() {
  requireNamespace("readxl", quietly = TRUE)
}

# readxl believes the extension, and not every locale can pass it every name.
with_extension <- function(path, format, origin) {
  plain <- paste0("^[ -~]*[.]", format, "$")
  if (grepl(plain, path, perl = TRUE, useBytes = TRUE)) {
    return(structure(path, is_copy = FALSE))
  }
  copy <- tempfile(fileext = paste0(".", format))
  from_workbook(stopifnot(file.copy(path, copy)), origin)
  structure(copy, is_copy = TRUE)
}

from_workbook <- function(code, origin) {
  result <- try_quietly(code)
  if (inherits(result, "condition")) {
    problem <- "is damaged, has a password, or is not an Excel workbook."
    abort_at(origin, NA, problem, "Save the board as CSV or xlsx.")
  }
  result
}

# A small workbook can unpack into more than fits in memory.
check_xlsx <- function(path, origin) {
  parts <- from_workbook(utils::unzip(path, list = TRUE), origin)
  if (!any(startsWith(parts$Name, "xl/"))) {
    problem <- "is a zip archive, but not an xlsx workbook."
    abort_at(
      origin,
      NA,
      problem,
      "Unpack it, or save the board as CSV or xlsx."
    )
  }
  sheets <- grep("^xl/worksheets/[^/]*xml$", parts$Name, useBytes = TRUE)
  cells <- from_workbook(
    vapply(parts$Name[sheets], sheet_area, 1, path),
    origin
  )
  if (sum(parts$Length) > 400 * 2^20 || sum(cells) > 2e7) {
    origin$cause <- "limit"
    abort_at(
      origin,
      NA,
      "is past the limit for a workbook: 20 million cells, or 400 MB unpacked.",
      "Copy the board alone to a new workbook, or save it as CSV."
    )
  }
}

# The number of cells from A1 to the last one that a sheet declares.
sheet_area <- function(part, path) {
  connection <- unz(path, part, "rb")
  on.exit(close(connection))
  start <- as_utf8(rawToChar(readBin(connection, "raw", 4096)))
  last <- capture_groups(start, 'dimension ref="(?:\\w+:)?([A-Z]+)(\\d+)"')
  digits <- rev(utf8ToInt(last[[1]]) - 64)
  columns <- sum(digits * 26^(seq_along(digits) - 1))
  if (columns > 0) columns * as.double(last[[2]]) else 0
}

choose_sheets <- function(sheet, names, call) {
  if (is.null(sheet)) {
    return(seq_along(names))
  }
  known <- if (is.numeric(sheet)) seq_along(names) else names
  if (!is.atomic(sheet) || length(sheet) != 1 || !sheet %in% known) {
    wanted <- paste(
      "the name or number of a sheet:",
      format_some(describe_values(names))
    )
    abort_argument(sheet, "sheet", wanted, call)
  }
  match(sheet, known)
}

sheet_lines <- function(path, sheet, origin) {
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
  columns <- lapply(unname(as.list(cells)), sheet_column_text)
  text <- do.call(paste, c(columns, sep = "\t"))
  tidy_lines(text, seq_along(text), origin)
}

sheet_column_text <- function(cells) {
  text <- character(length(cells))
  is_date <- vapply(cells, is.object, TRUE)
  is_number <- vapply(cells, is.double, TRUE) & !is_date
  other <- !is_date & !is_number
  # A date must not pass for a square, as its serial number would.
  dates <- .POSIXct(as.double(unlist(cells[is_date])), tz = "UTC")
  text[is_date] <- format(dates, "%Y-%m-%d")
  text[is_number] <- cell_text(signif(as.double(unlist(cells[is_number])), 15))
  words <- as.character(unlist(cells[other]))
  text[other] <- replace_pattern(as_utf8(words), "[\\x01-\\x1f\"]", " ")
  replace(text, is.na(text), "")
}

# Sheets make one board if only one has jumps, or if each is named for a type.
join_sheets <- function(drafts, names, kinds, origin) {
  filled <- vapply(drafts, function(draft) length(draft$jumps$at) > 0, TRUE)
  if (sum(filled) > 1 && anyNA(kinds[filled])) {
    abort(
      "file",
      c(
        "{origin$source} has jumps on more than one sheet:
         {format_some(describe_values(names[filled]))}.",
        i = 'Choose one with {.arg sheet}. If they make one board, name them
             "Ladders" and "Chutes".'
      ),
      origin$call
    )
  }
  draft <- join_drafts(drafts)
  draft$is_board <- any(vapply(drafts, `[[`, TRUE, "is_board"))
  draft
}
