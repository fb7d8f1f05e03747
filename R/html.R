# Pieces of a web page. All that they are given stays text.

escape_html <- function(text) {
  text <- gsub("&", "&amp;", as_utf8(text), fixed = TRUE)
  gsub(">", "&gt;", gsub("<", "&lt;", text, fixed = TRUE), fixed = TRUE)
}

# Text, with what is between backticks set as code.
html_inline <- function(text) {
  gsub("`([^`]+)`", "<code>\\1</code>", escape_html(text))
}

# An element for each of `text`.
html_text <- function(tag, text, class = NULL) {
  class <- if (is.null(class)) "" else sprintf(" class=\"%s\"", class)
  sprintf("<%s%s>%s</%s>", tag, class, html_inline(text), tag)
}

html_lines <- function(lines) {
  if (length(lines) > 0) {
    sprintf("<pre>%s</pre>", paste(escape_html(lines), collapse = "\n"))
  }
}

# `page` is a name from page_names().
html_link <- function(page, text) {
  sprintf("<a href=\"%s\">%s</a>", page, escape_html(text))
}

html_table <- function(columns, headings) {
  cells <- do.call(paste0, unname(lapply(columns, html_text, tag = "td")))
  header <- paste(html_text("th", headings), collapse = "")
  c("<table>", sprintf("<tr>%s</tr>", c(header, cells)), "</table>")
}

html_page <- function(title, body, class = "feedback") {
  style <- system.file("feedback.css", package = "chancegames", mustWork = TRUE)
  c(
    "<!DOCTYPE html>",
    "<html lang=\"en\"><head><meta charset=\"utf-8\">",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">",
    sprintf("<title>%s</title>", escape_html(title)),
    c("<style>", readLines(style), "</style></head>"),
    sprintf("<body class=\"%s\">", class),
    html_text("h1", title),
    body,
    "</body></html>"
  )
}
