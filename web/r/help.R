# Prints chancegames' help pages in the output. R's own pages are left out,
# because they would add a third to the download.

.print_help <- function(topic) {
  folder <- system.file("help", package = "chancegames")
  page <- readRDS(file.path(folder, "aliases.rds"))[topic]
  if (is.na(page)) {
    stop(
      "The browser has help only for chancegames, which has no page for ",
      encodeString(topic, quote = '"'),
      ".",
      call. = FALSE
    )
  }
  pages <- tools::Rd_db("chancegames")
  tools::Rd2txt(
    pages[[paste0(page, ".Rd")]],
    options = list(underline_titles = FALSE, width = getOption("width"))
  )
}

# The last name in `solve_cl`, `"solve_cl"` or `chancegames::solve_cl`.
.topic_name <- function(topic) {
  utils::tail(if (is.character(topic)) topic else all.names(topic), 1)
}

help <- `?` <- function(topic = "chancegames", ...) {
  invisible(.print_help(.topic_name(substitute(topic))))
}
