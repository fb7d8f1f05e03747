# Whether the file `name` could be saved again as UTF-8, which the editor needs.
.save_as_utf8 <- function(name) {
  path <- file.path(.home, name)
  lines <- chancegames:::text_in_file(path)
  if (is.null(lines)) {
    .tell("warning", paste(name, "does not hold text, so it cannot be opened."))
    return(FALSE)
  }
  writeLines(lines, path, useBytes = TRUE)
  .tell("message", paste(name, "was in another encoding. It is now in UTF-8."))
  TRUE
}
