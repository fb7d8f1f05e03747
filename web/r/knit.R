# Knits a report with knitr. markdown.R then makes the page.

# Whether the report `name` was knitted to `page`. This R has no other job.
.knit <- function(name, page) {
  page <- file.path(getwd(), page)
  setwd(dirname(name))
  # The package is not attached when a report is marked.
  detach("package:chancegames")
  options(cli.dynamic = FALSE, cli.progress_show_after = Inf)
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
    fig.path = file.path(tempdir(), "figure-"),
    calling.handlers = list(warning = function(cnd) {
      if (.is_harmless(cnd)) invokeRestart("muffleWarning")
    })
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
