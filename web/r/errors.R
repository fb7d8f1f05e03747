# Says where an error happened, and whether the browser is its cause.

.describe_place <- function(source) chancegames:::describe_place(source)

# `place` is the srcref of the failing code, and `start` of what was run.
.describe_error <- function(cnd, place, start) {
  call <- conditionCall(cnd)
  name <- if (is.call(call) && is.name(call[[1]])) as.character(call[[1]])
  heading <- c(
    paste(c("Error", sprintf("on %s", .describe_place(place))), collapse = " "),
    if (isTRUE(name != "eval" & make.names(name) == name)) {
      paste0("in ", name, "()")
    }
  )
  is_inside <- identical(attr(place, "srcfile"), attr(start, "srcfile")) &&
    isTRUE(place[1] >= start[1] & place[1] <= start[3])
  c(
    paste0(toString(heading), ":"),
    conditionMessage(cnd),
    if (!is_inside) sprintf("R came there from %s.", .describe_place(start)),
    .package_advice(cnd),
    .chunk_advice(cnd),
    if (inherits(cnd, "stackOverflowError")) {
      "Does a function call itself for ever? If not, use a loop instead."
    }
  )
}

# `outcome` begins the sentence.
.describe_syntax_error <- function(cnd, name, outcome) {
  text <- conditionMessage(cnd)
  prefix <- paste0(name, if (nzchar(name)) ":")
  if (startsWith(text, prefix)) {
    text <- substring(text, nchar(prefix) + 1)
  }
  heading <- paste0(outcome, ", because R cannot read line \\1:")
  c(sub("^([0-9]+):[0-9]+:", heading, text), .chunk_advice(cnd))
}

# R reads the backticks of a chunk that is not closed as an empty name.
.chunk_advice <- function(cnd) {
  if (grepl("zero-length variable", conditionMessage(cnd), useBytes = TRUE)) {
    "In a report, each chunk must end with a line of three backticks: ```"
  }
}

# A line to follow an error that came from a missing package.
.package_advice <- function(cnd) {
  absent <- c("packageNotFoundError", "rlib_error_package_not_found")
  advice <- "Run `install.packages("
  advises <- grepl(advice, conditionMessage(cnd), fixed = TRUE, useBytes = TRUE)
  if (!inherits(cnd, absent) && !advises) {
    return(NULL)
  }
  switch(
    toString(cnd$package),
    rmarkdown = "In the browser, open the report and press Knit.",
    knitr = "In the browser, run library(knitr) first.",
    "Packages cannot be installed in the browser. This needs R on a computer."
  )
}
