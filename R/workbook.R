# What is inside an Excel workbook, for boards and for rosters.

workbook_limit <- "is past the limit for a workbook: 20 million cells, or 400 MB
                   unpacked."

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
