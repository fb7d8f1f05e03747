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

# A small workbook can unpack into more than fits in memory.
check_xlsx <- function(path, origin) {
  parts <- from_workbook(utils::unzip(path, list = TRUE), origin)
  if (!any(startsWith(parts$Name, "xl/"))) {
    hint <- "Unpack it, or save the board as CSV or xlsx."
    abort_at(origin, NA, "is a zip archive, but not an xlsx workbook.", hint)
  }
  sheets <- grep("^xl/worksheets/[^/]*xml$", parts$Name, useBytes = TRUE)
  area <- function(i) sheet_area(path, parts$Name[[i]], parts$Length[[i]])
  too_large <- sum(parts$Length) > 400 * 2^20 ||
    sum(from_workbook(vapply(sheets, area, 1), origin)) > 2e7
  if (too_large) {
    origin$cause <- "limit"
    problem <- "is past the limit for a workbook: 20 million cells, or 400 MB
                unpacked."
    hint <- "Copy the board alone to a new workbook, or save it as CSV."
    abort_at(origin, NA, problem, hint)
  }
}

workbook_part <- function(path, part, size) {
  connection <- unz(path, part, "rb")
  on.exit(close(connection))
  rawToChar(readBin(connection, "raw", size))
}

# "ordinary", "very hidden" or "no cells" for each of the `n` sheets. readxl
# lists them all alike, and fails on those with no cells, such as charts.
sheet_kinds <- function(path, format, n) {
  kinds <- rep("ordinary", n)
  sheets <- if (format == "xlsx") xml_tags(path, "xl/workbook.xml", "sheet")
  if (length(sheets) != n) {
    return(kinds)
  }
  links <- xml_tags(path, "xl/_rels/workbook.xml.rels", "Relationship")
  types <- xml_values(links, "Type")
  no_cells <- links[grepl("(chart|dialog|[Mm]acro)sheet$", types)]
  # A module of macros is listed as a sheet with an empty ID.
  ids <- c("", xml_values(no_cells, "Id"))
  kinds[xml_values(sheets, "state") %in% "veryHidden"] <- "very hidden"
  replace(kinds, xml_values(sheets, "id") %in% ids, "no cells")
}

# The opening tags of this name in one part of a workbook, if it has the part.
xml_tags <- function(path, part, name) {
  parts <- utils::unzip(path, list = TRUE)
  size <- parts$Length[match(part, parts$Name)]
  xml <- if (is.na(size)) "" else workbook_part(path, part, size)
  tag <- sprintf(r"{<(?:\w++:)?%s\s(?:[^>"']++|"[^"]*+"|'[^']*+')*+>}", name)
  regmatches(xml, gregexpr(tag, xml, perl = TRUE, useBytes = TRUE))[[1]]
}

# Each tag's value of an attribute, or NA.
xml_values <- function(tags, name) {
  pattern <- sprintf(r"{(?s)^.*[\s:]%s\s*=\s*(["'])(.*?)\1.*}", name)
  values <- sub(pattern, "\\2", tags, perl = TRUE, useBytes = TRUE)
  replace(values, !grepl(pattern, tags, perl = TRUE, useBytes = TRUE), NA)
}

# The number of cells from A1 to the last row and column in use. The size that a
# sheet declares may be missing, or may count cells that only have a format.
sheet_area <- function(path, part, size) {
  xml <- workbook_part(path, part, size)
  cell <- "<(?:\\w++:)?c(?=[^>]*+(?<!/)>(?!</))\\s[^>]*?\\br=.\\K[A-Z]++\\d++"
  cells <- gregexpr(cell, xml, perl = TRUE, useBytes = TRUE)
  cells <- regmatches(xml, cells)[[1]]
  column <- function(x) Reduce(\(a, b) a * 26 + b, utf8ToInt(x) - 64)
  max(0, vapply(unique(gsub("[0-9]", "", cells)), column, 1)) *
    max(0, as.double(gsub("[A-Z]", "", cells)))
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
