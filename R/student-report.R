# Knits a student's report, in an R process of its own.

# Returns any `failure` (with the `chunk` that was running), the `tables` of
# answers, and the `boards`: objects that could have been Part B's.
# `size` is the number of squares that such a board has, if there is a Part B.
knit_their_report <- function(desk, path, size = NULL) {
  local_output(nullfile())
  seen <- watch_report(size)
  # knitr runs the chunks of a Quarto report as it does any other's.
  if (grepl("[.]qmd$", path, TRUE)) {
    copy <- sub("qmd$", "quarto.Rmd", path, TRUE)
    file.copy(path, copy)
    path <- copy
  }
  knit <- function() {
    # HTML needs no LaTeX, which the teacher may not have.
    seen$as_asked <- grepl("html", rmarkdown::default_output_format(path)$name)
    format <- if (!seen$as_asked) "html_document"
    rmarkdown::render(path, format, envir = globalenv(), quiet = TRUE)
    NULL
  }
  # A line's warnings say why it failed, but knitr keeps them for the page.
  note_refusal <- \(cnd) seen$refused <- refusal_in(cnd) %||% seen$refused
  knitr::opts_chunk$set(calling.handlers = list(warning = note_refusal))
  failure <- tryCatch(knit(), error = \(cnd) error_failure(cnd, seen$refused))
  note_objects(seen)
  list(
    failure = failure,
    refused = seen$refused,
    chunk = seen$chunk,
    as_asked = seen$as_asked,
    installs = desk$packages,
    tables = lapply(seen$tables, plain_table),
    boards = utils::head(seen$boards, 50)
  )
}

# The start of a table, with nothing in it that needs a package. Anything else
# is NA.
plain_table <- function(x) {
  plain <- function(cell) {
    if (is.factor(cell)) {
      as.character(cell)
    } else if (is.atomic(cell)) {
      utils::head(as.vector(cell), 2)
    } else {
      "not a number"
    }
  }
  tabulate <- function() {
    table <- utils::head(as.data.frame(x), c(100, 100))
    list2DF(lapply(table, function(column) lapply(column, plain)))
  }
  if (!is.null(x)) tryCatch(tabulate(), error = function(cnd) NA)
}

# A report may use one name for several boards, or remove a table. So its
# objects are looked at after each chunk, and as each run sets its seed.
watch_report <- function(size) {
  seen <- list2env(list(objects = list(), boards = list(), n_seeds = 0))
  seen$size <- size
  seen$tables <- list(A = NULL, B = NULL)
  knitr::knit_hooks$set(chancegames = function(before, options) {
    seen$chunk <- if (before) options$label
    if (!before) {
      note_objects(seen)
    }
    NULL
  })
  knitr::opts_chunk$set(chancegames = TRUE)
  set_seed <- set.seed
  replace_function("set.seed", list(baseenv()), function(...) {
    if (identical(topenv(parent.frame()), globalenv()) && seen$n_seeds < 100) {
      seen$n_seeds <- seen$n_seeds + 1
      note_objects(seen)
    }
    set_seed(...)
  })
  seen
}

note_objects <- function(seen) {
  for (slot in workspace_slots(new_desk(list(), globalenv()))) {
    value <- globalenv()[[slot$name]]
    part <- match(tolower(slot$name), table_name(names(seen$tables)))
    if (!is.na(part)) {
      seen$tables[[part]] <- value
    } else if (
      length(seen$size) == 1 && !identical(value, seen$objects[[slot$name]])
    ) {
      seen$objects[[slot$name]] <- value
      seen$boards <- c(seen$boards, possible_board(slot$name, value, seen$size))
    }
  }
}

# A board has no larger number than its last square, and has either a number
# near that, or one for each square. Returns a list of it, or NULL.
possible_board <- function(name, value, size) {
  found <- tryCatch(outline(value), error = function(cnd) NULL)
  n <- length(found$numbers)
  most <- max(abs(c(found$numbers, 0)))
  fits <- n >= 20 &&
    n <= 2000 &&
    most <= size + 1 &&
    (most > 0.7 * size || n >= size - 1)
  bytes <- if (fits) serialize(value, NULL)
  if (fits && length(bytes) < 1e6) {
    board <- list(name = name, form = found$form, bytes = bytes)
    board$value <- if (is.list(value) || is.atomic(value)) value
    list(board)
  }
}

# Keeps one of those boards in the process that has the student's functions.
take_their_board <- function(desk, code, bytes) {
  shelve(desk, code, unserialize(bytes))["code"]
}

# The checks of style, which are the same in every version of lintr. Two of them
# were renamed in lintr 3.1.
style_linters <- function() {
  is_new <- utils::packageVersion("lintr") >= "3.1.0"
  names <- c(
    c("assignment", "brace", "commas", "commented_code", "equals_na"),
    c("function_left_parentheses", "infix_spaces", "line_length"),
    c("object_length", "object_name", "paren_body", "pipe_continuation"),
    c("semicolon", "seq", "spaces_inside", "spaces_left_parentheses"),
    c("T_and_F_symbol", "trailing_blank_lines", "trailing_whitespace"),
    if (is_new) c("quotes", "whitespace") else c("single_quotes", "no_tab")
  )
  names <- rlang::set_names(paste0(names, "_linter"))
  lapply(names, \(name) getExportedValue("lintr", name)())
}

# lintr's complaints about some lines of code. A comment cannot turn a check
# off.
lint_their_code <- function(desk, lines) {
  path <- tempfile(fileext = ".R")
  writeLines(gsub("nolint", "NOLINT", lines), path, useBytes = TRUE)
  linters <- style_linters()
  lints <- unclass(quietly(lintr::lint(path, linters, parse_settings = FALSE)))
  fields <- c(type = "type", line = "line_number", message = "message")
  lapply(fields, gather, parts = lints)
}
