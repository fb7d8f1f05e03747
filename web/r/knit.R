# Knits a report with knitr. src/pandoc.js then makes the page.

# Whether the report `name` was knitted. Its Markdown and pandoc's options then
# wait in /tmp. This R has no other job.
.knit <- function(name) {
  setwd(dirname(name))
  # The package is not attached when a report is marked.
  detach("package:chancegames")
  options(cli.dynamic = FALSE, cli.progress_show_after = Inf)
  .watch({
    .knit_chunks(basename(name), "/tmp/knitted.md")
    header <- xfun::yaml_body(readLines("/tmp/knitted.md"))$yaml
    writeLines(.pandoc_options(header), "/tmp/options.json")
  })
}

# What rmarkdown would tell pandoc about a report with this header, as JSON.
.pandoc_options <- function(header) {
  html <- if (is.list(header$output)) header$output$html_document
  chosen <- function(name) if (is.list(html)) html[[name]]
  depth <- match(chosen("toc_depth")[1], 1:6)
  options <- list(
    `table-of-contents` = isTRUE(chosen("toc")),
    `toc-depth` = if (isTRUE(depth > 0)) depth else 3,
    `number-sections` = isTRUE(chosen("number_sections")),
    citeproc = any(c("bibliography", "references") %in% names(header))
  )
  pairs <- sprintf('"%s": %s', names(options), tolower(options))
  paste0("{", toString(pairs), "}")
}

.knit_chunks <- function(name, output) {
  folder <- getwd()
  on.exit(setwd(folder))
  lines <- readLines(name, warn = FALSE)
  params <- knitr::knit_params(lines)
  if (length(params) > 0) {
    assign("params", lapply(params, `[[`, "value"), globalenv())
  }
  # The defaults of rmarkdown, which knits the report when it is marked.
  knitr::opts_knit$set(
    rmarkdown.pandoc.to = "html",
    rmarkdown.version = 2,
    # Plots go into the text, since their files end with this R.
    upload.fun = xfun::base64_uri
  )
  knitr::render_markdown()
  knitr::knit_hooks$set(evaluate = .checking_syntax(name, lines))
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
    withCallingHandlers(
      knitr::knit(name, output, envir = globalenv()),
      message = .drop_file_names
    )
  )
}

# knitr's way to run a chunk, but a syntax error gives its line in the report.
.checking_syntax <- function(name, lines) {
  run <- knitr::knit_hooks$get("evaluate")
  function(code, ..., stop_on_error) {
    is_here <- \(at) {
      identical(trimws(lines[at + seq_along(code)]), trimws(code))
    }
    before <- Find(is_here, seq_along(lines))
    if (stop_on_error == 2 && !is.null(before)) {
      tryCatch(
        .parse_file(c(rep("", before), code), name),
        error = function(cnd) {
          said <- .describe_syntax_error(cnd, name, "Knitting stopped")
          stop(said[[1]], call. = FALSE)
        }
      )
    }
    run(code, ..., stop_on_error = stop_on_error)
  }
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
