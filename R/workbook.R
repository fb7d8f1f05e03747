# What is inside an Excel workbook, for boards and for rosters.

# Returns the `names` and `kinds` of the sheets, and `cells(sheet, origin)`,
# which gives a matrix of text. `cells()` reads a temporary copy, so it works
# only until the calling function returns.
open_workbook <- function(path, format, origin, frame = parent.frame()) {
  if (format == "xlsx") {
    check_xlsx(path, origin)
  }
  absent <- Filter(Negate(has_package), c("readxl", "xml2"))
  if (length(absent) > 0) {
    problem <- "is a workbook, and reading one needs the {.pkg {absent}}
                package{?s}."
    hint <- "Run {.code install.packages({deparse(absent)})}, or save it
             as CSV."
    abort_at(origin, NA, problem, hint, absent = absent)
  }
  # The file is copied to a simple name, because readxl takes the format from
  # the extension, and some locales cannot pass it every file name.
  copy <- tempfile(fileext = paste0(".", format))
  do.call(on.exit, list(call("unlink", copy), TRUE), envir = frame)
  from_workbook(stopifnot(file.copy(path, copy, copy.mode = FALSE)), origin)
  names <- from_workbook(readxl::excel_sheets(copy), origin)
  list(
    names = names,
    kinds = from_workbook(sheet_kinds(copy, format, length(names)), origin),
    cells = \(sheet, origin) from_workbook(sheet_cells(copy, sheet), origin)
  )
}

from_workbook <- function(code, origin) {
  result <- try_quietly(code)
  if (inherits(result, "condition")) {
    problem <- "is damaged, has a password, or is not an Excel workbook."
    abort_at(origin, NA, problem, "Save it as CSV or xlsx.")
  }
  result
}

sheet_cells <- function(path, sheet) {
  cells <- readxl::read_excel(
    path,
    sheet,
    range = readxl::cell_limits(c(1, 1), c(NA, NA)),
    col_names = FALSE,
    col_types = "list",
    progress = FALSE,
    .name_repair = "minimal"
  )
  columns <- lapply(unname(as.list(cells)), function(cells) {
    text <- character(length(cells))
    is_date <- vapply(cells, is.object, TRUE)
    is_number <- vapply(cells, is.double, TRUE) & !is_date
    # A date is written as a date, because Excel's serial number for it would be
    # mistaken for an ordinary number.
    dates <- .POSIXct(as.double(unlist(cells[is_date])), tz = "UTC")
    text[is_date] <- format(dates, "%Y-%m-%d")
    numbers <- as.double(unlist(cells[is_number]))
    text[is_number] <- cell_text(signif(numbers, 15))
    other <- !is_date & !is_number
    text[other] <- to_utf8(as.character(unlist(cells[other])))
    replace(text, is.na(text), "")
  })
  matrix(as.character(unlist(columns)), nrow(cells), ncol(cells))
}

check_xlsx <- function(path, origin) {
  parts <- from_workbook(utils::unzip(path, list = TRUE), origin)
  if (!any(startsWith(parts$Name, "xl/"))) {
    hint <- "Unpack it, or save it as CSV or xlsx."
    abort_at(origin, NA, "is a zip archive, but not an xlsx workbook.", hint)
  }
  if (from_workbook(is_too_large_xlsx(path), origin)) {
    origin$cause <- "limit"
    problem <- "is past the limit for a workbook: 20 million cells, or 400 MB
                unpacked."
    hint <- "Copy what you need to a new workbook, or save it as CSV."
    abort_at(origin, NA, problem, hint)
  }
}

# A small xlsx file can unpack into more than fits in memory.
is_too_large_xlsx <- function(path) {
  parts <- utils::unzip(path, list = TRUE)
  sheets <- grep("^xl/worksheets/[^/]*xml$", parts$Name, useBytes = TRUE)
  area <- function(i) sheet_area(path, parts$Name[[i]], parts$Length[[i]])
  sum(parts$Length) > 400 * 2^20 || sum(vapply(sheets, area, 1)) > 2e7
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
  sheets <- if (format == "xlsx") xml_nodes(path, "xl/workbook.xml", "sheet")
  if (length(sheets) != n) {
    return(kinds)
  }
  links <- xml_nodes(path, "xl/_rels/workbook.xml.rels", "Relationship")
  types <- xml2::xml_attr(links, "Type")
  no_cells <- links[grepl("(chart|dialog|[Mm]acro)sheet$", types)]
  # A module of macros is listed as a sheet with an empty ID.
  ids <- c("", xml2::xml_attr(no_cells, "Id"))
  kinds[xml2::xml_attr(sheets, "state") %in% "veryHidden"] <- "very hidden"
  replace(kinds, xml2::xml_attr(sheets, "id") %in% ids, "no cells")
}

# The elements of this name in one part of a workbook.
xml_nodes <- function(path, part, name) {
  is_there <- part %in% utils::unzip(path, list = TRUE)$Name
  xml <- xml2::read_xml(
    if (is_there) unz(path, part) else "<none/>",
    options = "NONET"
  )
  xml2::xml_find_all(xml, sprintf("//*[local-name() = '%s']", name))
}

# The number of cells from A1 to the last row and column in use. The size that a
# sheet declares may be missing, or may count cells that only have a format.
# This guards against a sheet that is too large to parse, so it searches the XML
# as text and does not parse it.
sheet_area <- function(path, part, size) {
  xml <- workbook_part(path, part, size)
  cell <- "<(?:\\w++:)?c(?=[^>]*+(?<!/)>(?!</))\\s[^>]*?\\br=.\\K[A-Z]++\\d++"
  cells <- gregexpr(cell, xml, perl = TRUE, useBytes = TRUE)
  cells <- regmatches(xml, cells)[[1]]
  column <- function(x) Reduce(\(a, b) a * 26 + b, utf8ToInt(x) - 64)
  max(0, vapply(unique(gsub("[0-9]", "", cells)), column, 1)) *
    max(0, as.double(gsub("[A-Z]", "", cells)))
}
