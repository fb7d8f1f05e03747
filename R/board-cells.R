# The cells of a board, as text and as numbers.

# Any vector, or list of single values, as text with "" for a missing value.
cell_text <- function(x) {
  if (is.list(x)) {
    x <- unclass(as.list(x))
    x[lengths(x) == 0] <- NA
    other <- lengths(x) > 1 | !vapply(x, is.atomic, TRUE)
    x[other] <- lapply(x[other], describe)
    number <- vapply(x, is.numeric, TRUE)
    text <- character(length(x))
    text[!number] <- cell_text(vapply(x[!number], as.character, ""))
    return(replace(text, number, cell_text(as.double(unlist(x[number])))))
  }
  if (is.numeric(x) && !is.integer(x)) {
    x <- as.double(x)
    text <- sprintf("%.15g", x)
    hides_fraction <- which(x != round(x) & !grepl(".", text, fixed = TRUE))
    text[hides_fraction] <- sprintf("%.17g", x[hides_fraction])
    # A fourth decimal keeps 3.142 from being taken for three thousand.
    text <- sub("([.]\\d{3})$", "\\10", text, perl = TRUE)
    return(replace(text, is.na(x) & !is.nan(x), ""))
  }
  text <- enc2utf8(as.character(x))
  tidy_cells(tidy_unicode(to_utf8(replace(text, is.na(text), ""))))
}

cell_column <- function(cells, j, n_rows) {
  here <- which(cells$col == j)
  replace(character(n_rows), cells$row[here], cells$text[here])
}

# Each text's value, or NA. A point, comma, apostrophe or space before exactly
# three digits is read as a thousands separator.
parse_numbers <- function(text) {
  other <- which(!has_pattern(text, "^\\d++$"))
  odd <- text[other]
  groups <- "^[1-9]\\d{0,2}(?:[%s]\\d{3})++(?:(?![%1$s])[.,]\\d++)?$"
  for (mark in c(".", ",", "'", " ")) {
    grouped <- has_pattern(text[other], sprintf(groups, mark))
    odd[grouped] <- gsub(mark, "", odd[grouped], fixed = TRUE)
  }
  valid <- has_pattern(odd, "^[-+]?\\d++(?:[.,]\\d*+)?(?:e[-+]?\\d++)?$")
  as.double(replace(text, other, ifelse(valid, chartr(",", ".", odd), NA)))
}
