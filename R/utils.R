# What every part of the package shares. This file uses no other.

# State of the session: prebuilt defaults and recently checked set-ups.
the <- new.env(parent = emptyenv())

# The classes that bind_games() takes.
bindable <- c("cl_game", "cl_sim", "strategy_sim")

# Every simulation records this many of its first games, even if it keeps none.
n_first_games <- 100

# pluck() gives one field of each of `parts`, as a list. gather() joins those
# values into one vector.
pluck <- function(parts, field) {
  lapply(parts, .subset2, field)
}

gather <- function(parts, field) {
  unlist(pluck(parts, field), use.names = FALSE)
}

names_as_numbers <- function(x) {
  labels <- names(x) %||% character()
  labels[!validEnc(labels)] <- NA
  suppressWarnings(as.numeric(labels))
}

# data.frame() for columns that are known to fit, without its slow checks.
new_frame <- function(...) {
  as_frame(list(...))
}

as_frame <- function(columns) {
  n_rows <- length(columns[[1]])
  attributes(columns) <- list(
    names = names(columns),
    class = "data.frame",
    row.names = if (n_rows > 0L) c(NA, -n_rows) else integer()
  )
  columns
}

is_simulation <- function(result) {
  inherits(result, c("cl_sim", "strategy_sim"))
}

# The value of `code`, or its first error or warning.
try_quietly <- function(code) {
  first <- NULL
  result <- withCallingHandlers(
    tryCatch(code, error = identity),
    warning = function(warning) {
      first <<- first %||% warning
      invokeRestart("muffleWarning")
    }
  )
  first %||% result
}

last_of <- function(x) {
  x[[length(x)]]
}

quietly <- function(code) {
  suppressMessages(suppressWarnings(code))
}

# A function that gives the value of `make()`, which is called at most once.
lazily <- function(make) {
  delayedAssign("value", make())
  function() value
}
