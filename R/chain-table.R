# The data frames of solve_squares(), solve_jumps(), solve_turns(),
# solve_counts() and win_chances().

table_attributes <- c("setup", "caveat", "moves")

# `caveat` says what the numbers are conditional on. It is given as a warning,
# and kept for the printout and the plot.
new_chain_table <- function(columns, kind, setup, caveat = NULL) {
  if (!is.null(caveat)) {
    warn("unfinished", caveat)
  }
  structure(
    list2DF(columns),
    setup = setup,
    caveat = caveat,
    class = c(paste0("cl_", kind), "cl_table", "data.frame")
  )
}

#' @export
as.data.frame.cl_table <- function(x, ...) {
  attributes(x)[table_attributes] <- NULL
  class(x) <- "data.frame"
  x
}

# When columns are selected, R's own method keeps the table's class but drops
# its set-up.
#' @export
`[.cl_table` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) {
    for (name in table_attributes) {
      attr(part, name) <- attr(x, name)
    }
  }
  part
}

# Rows from several set-ups must not be printed or drawn as if from the first.
#' @export
rbind.cl_table <- function(...) {
  plain <- function(x) if (inherits(x, "cl_table")) as.data.frame(x) else x
  do.call(rbind, lapply(list(...), plain))
}

#' @rdname solve_squares
#' @param x `cl_squares`, `cl_jumps` or `cl_turns`. A table to print.
#' @param n `numeric(1)`. The most rows to print. `Inf` prints them all.
#' @param digits `numeric(1)` or `NULL`. Significant digits to print.
#' @export
print.cl_table <- function(x, ..., n = 25, digits = NULL) {
  subject <- sub("cl_(.*)s", "\\1", class(x)[[1]])
  limit <- round_limit(attr(x, "setup")$rules %||% the$rules)
  note <- if (limit != round_limit(the$rules)) {
    "These answers ignore `max_rounds`."
  }
  title <- paste("exact answers for each", subject)
  print_rows(x, title, n, digits, current_env(), note)
}

print_rows <- function(x, title, n, digits, call, note = NULL) {
  if (!identical(n, Inf)) {
    n <- check_number(n, "n", call)
  }
  if (!is.null(digits)) {
    digits <- check_integer(digits, "digits", call, limit = 22)
  }
  if (!is.null(attr(x, "setup"))) {
    cat_lines(
      paste("Chutes and Ladders:", title),
      describe_setup(attr(x, "setup")),
      note,
      attr(x, "caveat"),
      ""
    )
  }
  rows <- as.data.frame(x)
  hides_zeros <- nrow(rows) > n && any(rows[["prob"]] %in% 0)
  if (hides_zeros) {
    rows <- rows[!rows$prob %in% 0, , drop = FALSE]
  }
  rows <- utils::head(rows, min(n, nrow(rows)))
  print(rows, digits = digits, row.names = FALSE)
  if (nrow(rows) < nrow(x)) {
    cat_lines(paste0(
      "... and ",
      count_of(nrow(x) - nrow(rows), "more row"),
      if (hides_zeros) ", including all where `prob` is 0",
      ". To see them, use print(x, n = Inf)."
    ))
  }
  invisible(x)
}

# A table may have lost rows or columns since it was made. `key` names the
# columns that tell its rows apart. Returns the table's board.
check_chain_table <- function(x, key, columns, arg, call) {
  problem <- if (is.null(attr(x, "setup"))) {
    "has lost its board."
  } else if (!all(c(key, columns) %in% names(x))) {
    "has no column called {.field {setdiff(c(key, columns), names(x))}}."
  } else if (nrow(x) == 0) {
    "has no rows."
  } else if (anyNA(x[key]) || anyDuplicated(do.call(paste, x[key])) > 0) {
    "has missing or repeated rows."
  }
  if (!is.null(problem)) {
    message <- paste("There is nothing to draw, because {.arg {arg}}", problem)
    abort("argument", message, call)
  }
  attr(x, "setup")$board
}
