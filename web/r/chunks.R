# Runs all the chunks of a report, and obeys the options `eval` and `error`.

# Each chunk's code has empty lines before it, so that its lines keep their
# numbers. Like knitr, this works out the options just before the chunk runs.
.run_chunks <- function(code, headers, name) {
  # An earlier run may have changed these for all chunks.
  knitr::opts_chunk$set(eval = TRUE, error = FALSE)
  for (i in seq_along(code)) {
    is_understood <- .watch(chosen <- .chunk_options(code[[i]], headers[[i]]))
    if (!is_understood) {
      .tell("message", paste("That is in the options of", headers[[i]]))
      return(FALSE)
    }
    has_run <- isFALSE(chosen$eval) ||
      .run_script(code[[i]], name, "This chunk was not run")
    if (!has_run && !isTRUE(chosen$error)) {
      return(FALSE)
    }
  }
  TRUE
}

.chunk_options <- function(code, header) {
  lines <- strsplit(sub("^\n+", "", code), "\n", fixed = TRUE)[[1]]
  given <- c(
    knitr::partition_chunk("r", lines)$options,
    xfun::csv_options(sub(
      "^.*?[{][rR][ ,]*(.*)[}].*$",
      "\\1",
      header,
      perl = TRUE
    )),
    knitr::opts_chunk$get(c("eval", "error"))
  )
  list(
    eval = eval(given[["eval"]], globalenv()),
    error = eval(given[["error"]], globalenv())
  )
}
