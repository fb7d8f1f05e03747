# Turns knitr's Markdown into a page. The markdown package stands in for pandoc.

# The page loads nothing from another host.
.write_page <- function(text, page) {
  parts <- xfun::yaml_body(text)
  in_header <- seq_along(text) <= max(parts$lines, 0)
  html <- if (is.list(parts$yaml$output)) parts$yaml$output$html_document
  markdown::mark_html(
    text = c(text[in_header], .from_pandoc(text[!in_header])),
    output = page,
    options = list(
      toc = is.list(html) && isTRUE(html$toc),
      js_highlight = FALSE,
      js_math = FALSE,
      latex_math = FALSE,
      embed_resources = "local"
    )
  )
}

# Rewrites what reports often use, and only pandoc reads. Code is left alone.
.from_pandoc <- function(lines) {
  is_prose <- seq_along(lines) %in% xfun::prose_index(lines, warn = FALSE)
  runs <- rle(is_prose)
  blocks <- split(lines, rep(seq_along(runs$values), runs$lengths))
  blocks <- vapply(blocks, paste, "", collapse = "\n")
  prose <- .mark_formulas(blocks[runs$values])
  for (rule in .pandoc_rules) {
    prose <- gsub(.outside_code(rule[[1]]), rule[[2]], prose, perl = TRUE)
  }
  unname(replace(blocks, runs$values, prose))
}

.pandoc_rules <- list(
  image_with_spaces = c(
    r"{(!\[[^]]*\])\(((?:[^()"<>\n]|\([^()]*\))+\.[[:alpha:]]{3,4})\)}",
    r"{\1(<\2>)}"
  ),
  lettered_item = c(r"{(?m)^( *[a-z][.)] )}", "\n\\1"),
  caption = c("(?m)^Table: (.+)$", r"{<p class="caption">\1</p>}")
)

.outside_code <- function(pattern) {
  paste0("`[^`]*`(*SKIP)(*FAIL)|", pattern)
}

# knitted.js sets each formula, from the TeX in its attribute.
.mark_formulas <- function(text) {
  forms <- c(
    r"{\$\$[\s\S]+?\$\$}",
    r"{\\\[[\s\S]+?\\\]}",
    r"{\\\(.+?\\\)}",
    r"{\\begin\{([a-z]+\*?)\}[\s\S]+?\\end\{\1\}}",
    r"{(?<!\\)\$(?=\S)[^$`]+(?<=\S)\$(?!\d)}"
  )
  pattern <- .outside_code(paste(forms, collapse = "|"))
  found <- gregexpr(pattern, text, perl = TRUE)
  regmatches(text, found) <- lapply(regmatches(text, found), function(tex) {
    coded <- utils::URLencode(tex, reserved = TRUE, repeated = TRUE)
    sprintf('<span data-tex="%s"></span>', coded)
  })
  text
}
