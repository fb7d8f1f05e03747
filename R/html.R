# Pieces of the feedback pages and of the review. htmltools escapes all text, so
# none of it is read as HTML.

tag <- function(.element, ...) {
  htmltools::tag(.element, list(...), .noWS = "inside")
}

# Text, with what is between backticks set as code.
html_inline <- function(text) {
  text <- as_utf8(text)
  pieces <- regmatches(text, gregexpr("`[^`]+`", text), invert = NA)[[1]]
  is_code <- seq_along(pieces) %% 2 == 0
  code <- \(piece) htmltools::tags$code(gsub("`", "", piece), .noWS = "outside")
  replace(as.list(pieces), is_code, lapply(pieces[is_code], code))
}

# An element for each of `text`.
html_text <- function(name, text, ...) {
  lapply(unname(text), \(one) tag(name, ..., html_inline(one)))
}

html_lines <- function(lines, ...) {
  if (length(lines) > 0) tag("pre", ..., paste(as_utf8(lines), collapse = "\n"))
}

# `columns` is a named list of text, or of lists of elements.
html_table <- function(columns, ...) {
  cell <- \(x) tag("td", if (is.atomic(x)) html_inline(x) else x)
  row <- \(...) tag("tr", lapply(list(...), cell))
  rows <- unname(do.call(Map, c(row, unname(columns))))
  header <- tag("tr", html_text("th", names(columns)))
  tag("table", ..., tag("thead", header), tag("tbody", rows))
}

# The file of this name in inst/, as an element that holds it.
html_asset <- function(name, element) {
  path <- system.file(name, package = "chancegames", mustWork = TRUE)
  tag(element, htmltools::HTML(paste(readLines(path), collapse = "\n")))
}

html_head <- function(title) {
  list(
    tag(
      "meta",
      name = "viewport",
      content = "width=device-width, initial-scale=1"
    ),
    tag("title", as_utf8(title)),
    html_asset("feedback.css", "style")
  )
}

# The text of a whole page.
html_page <- function(title, body) {
  head <- tag("head", tag("meta", charset = "utf-8"), html_head(title))
  page <- tag(
    "html",
    lang = "en",
    head,
    tag("body", tag("h1", as_utf8(title)), body)
  )
  paste0("<!DOCTYPE html>\n", htmltools::doRenderTags(page))
}

html_picture <- function(source, caption) {
  image <- tag("img", src = source, alt = caption, loading = "lazy")
  tag("figure", image, tag("figcaption", caption))
}

# A row for each of `checked`, which has a `part` beside check_answers()'s
# columns.
answers_table <- function(checked, assignment) {
  letters <- question_labels(assignment)[checked$statistic]
  columns <- list(
    Part = checked$part,
    Run = checked$n_players,
    Question = sprintf("%s. `%s`", letters, checked$statistic),
    Given = if (!is.null(checked[["given"]])) format_answer(checked$given),
    "A right game gives" = format_answer(checked$key)
  )
  if (nrow(checked) > 0) html_table(Filter(length, columns), class = "answers")
}
