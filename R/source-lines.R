# Finds where a piece of code is in a user's file. The browser edition uses
# these too.

# The srcref of the last of `calls` that has one. Packages keep no source, and
# "<text>" is code that was never in a file.
innermost_source <- function(calls) {
  in_file <- \(source) isTRUE(attr(source, "srcfile")$filename != "<text>")
  Find(in_file, lapply(calls, attr, "srcref"), right = TRUE)
}

# The console has no name, and RStudio runs unsaved code from a hidden file.
describe_place <- function(source) {
  name <- basename(attr(source, "srcfile")$filename %||% "")
  if (grepl("^[^.]", name)) paste("line", source[[1]], "of", name)
}
