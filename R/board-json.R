# A JSON file becomes an R object, whose jumps are read like any other's.

# NULL unless the `lines` are JSON, and jsonlite is installed.
read_json <- function(lines, origin) {
  if (!is_json(lines) || !has_package("jsonlite")) {
    return(NULL)
  }
  text <- sub("^\ufeff", "", paste(lines, collapse = "\n"))
  # The parser can run out of stack on brackets that are nested very deeply.
  brackets <- utf8ToInt(replace_pattern(text, "[^][{}]++"))
  depth <- cumsum(ifelse(brackets %in% utf8ToInt("[{"), 1, -1))
  x <- if (max(depth) <= 50) try_quietly(jsonlite::parse_json(text))
  if (inherits(x, "condition") && depth[[length(depth)]] > 0) {
    hint <- "Check that the end of the file has not been cut off."
    abort_at(origin, NA, "is JSON with a bracket that is not closed.", hint)
  }
  # The board may be the only thing inside another object.
  inside <- length(x) == 1 && "J" %in% part_roles(cell_text(names(x[[1]])))
  if (length(x) > 0 && !inherits(x, "condition")) {
    read_object(if (inside) x[[1]] else x, origin) %||%
      read_unknown_json(lines, origin)
  }
}

read_unknown_json <- function(lines, origin) {
  found <- read_lines(lines, origin)
  note <- "Did not understand the JSON in %s, and read its lines as one board."
  found$notes <- c(sprintf(note, origin$source), found$notes)
  found
}

is_json <- function(text) {
  start <- paste(utils::head(text, 100), collapse = "")
  has_pattern(start, '^[\\s\ufeff]*+(?:\\[\\s*+[[{]|\\{\\s*+")')
}
