# Whether the file `name` could be saved again as UTF-8, which the editor needs.
# Its encoding is a guess, so the file as it was stays too, as `copy`.
.save_as_utf8 <- function(name, copy) {
  path <- file.path(.home, name)
  lines <- chancegames:::text_in_file(path)
  if (is.null(lines)) {
    .tell("warning", paste(name, "does not hold text, so it cannot be opened."))
    return(FALSE)
  }
  file.copy(path, file.path(.home, copy))
  writeLines(lines, path, useBytes = TRUE)
  said <- "%s is now in UTF-8. If any letters look wrong, the original is %s."
  .tell("message", sprintf(said, name, copy))
  TRUE
}
