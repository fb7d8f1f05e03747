# Numbers as people write them.

# Any column as text, with "" for a missing value.
cell_text <- function(x) {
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
  text[is.na(text)] <- ""
  tidy_cells(tidy_unicode(as_utf8(text)))
}

# Takes off spaces, quotes and comments, and empties the cells that mean "none".
tidy_cells <- function(text) {
  untidy <- which(has_pattern(text, "\\D"))
  text[untidy] <- map_distinct(text[untidy], function(text) {
    text <- replace_pattern(text, "^[\\s\"'=*]++|(?<![\\s\"'*])[\\s\"'*]++$")
    text <- replace_pattern(text, "^(\\d++)\\s++(?:#|//).*", "\\1")
    replace(text, has_pattern(text, "^(?:na|<na>|none|null|:?-++:?)$"), "")
  })
  text
}

is_number_text <- function(text) {
  has_pattern(text, "^[-+]?\\d[\\d.,' ]*+(?:e[-+]?\\d++)?$")
}

# Each text's value, or NA. A mark before three digits separates thousands.
parse_numbers <- function(text) {
  other <- which(!has_pattern(text, "^\\d++$"))
  odd <- text[other]
  grouped <- "^[1-9]\\d{0,2}([.,' ])\\d{3}(?:\\1\\d{3})*+((?!\\1)[.,]\\d++)?$"
  groups <- capture_groups(odd, grouped)
  whole <- substr(odd, 1, nchar(odd) - nchar(groups[, 2]))
  joined <- paste0(replace_pattern(whole, "\\D"), groups[, 2])
  odd <- ifelse(nzchar(groups[, 1]), joined, odd)
  valid <- has_pattern(odd, "^[-+]?\\d++(?:[.,]\\d*+)?(?:e[-+]?\\d++)?$")
  text[other] <- ifelse(valid, sub(",", ".", odd, fixed = TRUE), NA)
  as.double(text)
}

# Reads the starts and then the ends of all jumps. "14.000" is fourteen or
# fourteen thousand: the other numbers and the size decide, or it is `unsure`.
parse_squares <- function(from, to, last) {
  text <- c(from, to)
  value <- parse_numbers(text)
  unsure <- has_pattern(text, "^[1-9]\\d{0,2}[.,]000$")
  if (any(unsure)) {
    by_column <- matrix(unsure, ncol = 2)
    decimals <- any(has_pattern(text, "[.,](?!\\d{3}\\b)|\\d{4}[.,]"))
    if (all(unsure) && max(value) > last) {
      value <- value / 1000
      unsure[] <- FALSE
    } else if (!decimals && all(colSums(!by_column) > 0)) {
      unsure[] <- FALSE
    }
  }
  list(text = text, value = value, unsure = unsure)
}
