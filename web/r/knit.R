# Knits a report to HTML with knitr and markdown, since there is no pandoc.

# Whether the report `name` was knitted to `page`. This R has no other job.
.knit <- function(name, page) {
  page <- file.path(getwd(), page)
  setwd(dirname(name))
  .watch({
    text <- .knit_chunks(basename(name))
    .tell("progress", "Writing the page")
    .write_page(text, page)
  })
}

.knit_chunks <- function(name) {
  folder <- getwd()
  on.exit(setwd(folder))
  params <- knitr::knit_params(readLines(name, warn = FALSE))
  if (length(params) > 0) {
    assign("params", lapply(params, `[[`, "value"), globalenv())
  }
  # The defaults of rmarkdown, which knits the report when it is marked.
  knitr::opts_knit$set(rmarkdown.pandoc.to = "html")
  knitr::opts_chunk$set(
    error = FALSE,
    fig.width = 7,
    fig.height = 5,
    dpi = 96,
    fig.path = file.path(tempdir(), "figure-")
  )
  options(knitr.progress.fun = .knit_progress)
  # knitr reports its progress, and the chunk that failed, only if not quiet.
  utils::capture.output(
    knitted <- withCallingHandlers(
      knitr::knit(name, tempfile(), envir = globalenv()),
      message = .drop_file_names
    )
  )
  readLines(knitted)
}

.drop_file_names <- function(cnd) {
  if (grepl("^\\s*(processing|output) file:", conditionMessage(cnd))) {
    invokeRestart("muffleMessage")
  }
}

.knit_progress <- function(total, labels) {
  update <- function(i) {
    .tell("progress", sprintf("Knitting: part %d of %d", i, total))
  }
  list(update = update, done = function() NULL)
}

# The page loads nothing from another host. knitted.js sets its formulas.
.write_page <- function(text, page) {
  header <- xfun::yaml_body(text)$yaml
  html <- if (is.list(header$output)) header$output$html_document
  options <- list(
    toc = is.list(html) && isTRUE(html$toc),
    js_highlight = FALSE,
    js_math = FALSE,
    embed_resources = "local"
  )
  markdown::mark_html(
    text = .bracket_paths(text),
    output = page,
    options = options
  )
}

# pandoc lets the name of an image have spaces. Here it needs brackets round it.
.bracket_paths <- function(text) {
  prose <- xfun::prose_index(text, warn = FALSE)
  image <- "(!\\[[^]]*\\]\\()([^\"<>]*? [^\"<>]*?\\.[[:alpha:]]{3,4})\\)"
  replace(text, prose, gsub(image, "\\1<\\2>)", text[prose], perl = TRUE))
}
