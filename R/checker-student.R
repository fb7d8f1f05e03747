# The checker's view of a student's code, in this R session or in another.
#
# `student$ask(verb, ...)` calls the function named `verb` in student-*.R, and
# gives it the student's functions and objects (the `desk`: see student-desk.R).
# `code` has the code for each of their functions, `names` has what a report
# calls it, and `before` is the code that brings their work into R. `at_home` is
# TRUE if users are checking their own work in their own R session, and have
# said which set-up it is for.

local_student <- function(funs, expressions, frame) {
  code <- lapply(expressions, function_code)
  desk <- new_desk(funs, frame, code$play_cl)
  fallback <- c(play_cl = "my_game", make_random_board = "my_board")
  name <- \(x, otherwise) if (is.name(x)) deparse(x) else otherwise
  list(
    ask = function(verb, ...) get(verb)(desk, ...),
    code = code,
    names = Map(name, expressions, fallback[names(expressions)]),
    at_home = TRUE
  )
}

deparse_code <- function(expression) {
  lines <- as_utf8(deparse(expression, backtick = TRUE))
  paste(trimws(lines, "right"), collapse = "\n")
}

function_code <- function(expression) {
  code <- deparse_code(expression)
  whole <- is.name(expression) ||
    rlang::is_call(expression, c("$", "[[", "::", "("))
  if (whole) code else paste0("(", code, ")")
}

# Code that gives the value of an argument.
value_code <- function(value) {
  code <- if (inherits(value, "cl_rules")) {
    changed <- !mapply(identical, value, cl_rules())
    call_code("cl_rules", unclass(value)[changed])
  } else if (inherits(value, c("cl_spinner", "cl_spinners"))) {
    spinner_code(value)
  } else if (is.logical(value)) {
    vector_code(value, 0)
  } else {
    vector_code(as.double(value), 0)
  }
  gsub("(?<=[(])\\s+|\\s+(?=[)])", "", gsub("\\s+", " ", code), perl = TRUE)
}

call_text <- function(fun, arguments, placing = NULL) {
  values <- vapply(arguments, value_code, "")
  if (isTRUE(placing$slot$argument)) {
    values <- c(rlang::set_names(placing$board$code, placing$slot$name), values)
  }
  labels <- rlang::names2(values)
  labels[nzchar(labels)] <- paste(labels[nzchar(labels)], "= ")
  paste0(fun, "(", paste0(labels, values, collapse = ", "), ")")
}

# The lines that a student can run to see a finding for themselves. `seeds` are
# those of the calls that show it. If there are no `seeds`, it can be seen only
# in `n_calls` calls taken together.
witness <- function(student, role, run, seeds, placing = NULL, n_calls = NULL) {
  board <- placing$board
  if (!is.null(board$made_by)) {
    placing$board$code <- "new_board"
  }
  call <- call_text(student$code[[role]], run$arguments, placing)
  if (length(seeds) == 0) {
    seeds <- 1
    call <- sprintf(
      "games <- replicate(%d, %s, simplify = FALSE)",
      n_calls,
      call
    )
  }
  c(
    student$before,
    made_lines(board),
    if (isFALSE(placing$slot$argument)) {
      paste(placing$slot$code, "<-", placing$board$code)
    },
    paste0("set.seed(", seeds, "); ", call)
  )
}

made_lines <- function(board) {
  if (!is.null(board$made_by)) {
    paste0("set.seed(", board$seed, "); new_board <- ", board$made_by)
  }
}
