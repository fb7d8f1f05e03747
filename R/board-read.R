#' Read and write board files
#'
#' `read_board()` reads a board from a CSV file, typed text or an Excel
#' workbook. A line that may hold a jump is either read or is an error that
#' names it. `write_board()` saves a board as CSV.
#'
#' @section The format that is written:
#' ```
#' type,from,to,n_rows,n_cols
#' ladder,3,14,5,6
#' ladder,8,21,5,6
#' chute,17,4,5,6
#' chute,27,12,5,6
#' ```
#' Ladders come first and then chutes, each sorted by `from`, and every row
#' repeats the size. A board with no jumps has the one row `,,,5,6`. The file is
#' ASCII without quotes, and every line ends with a line feed on all platforms.
#' An existing file is replaced only once the new one is complete.
#'
#' @section Tables:
#' A header names the columns, in any order and letter case. Commas, semicolons,
#' tabs, bars, colons or spaces separate them, or what a first line such as
#' `sep=~` declares. Other columns, row names and blank rows are ignored.
#'
#' | Column | Some other names | Holds |
#' |---|---|---|
#' | `from` | `start`, `begin`, `source`, `Start square` | The start. |
#' | `to` | `end`, `finish`, `destination`, `Goes to` | The end. |
#' | `type` | `kind` | `ladder`, `chute` or `snake`. Optional. |
#' | `n_rows`, `n_cols` | `rows`, `columns` | The size. Optional. |
#'
#' Ladders and chutes may have tables of their own, one below the other or side
#' by side (`ladder_from`, `ladder_to`, `chute_from`, `chute_to`). Where the
#' type is given, `top` and `bottom` (or `head` and `tail`) can name the ends.
#' The German words are known too.
#'
#' Numbers may have decimal commas (`14,0`) and thousands separators (`1,200`).
#' `14.000` is an error unless the other numbers and the size settle its value.
#'
#' @section Typed text:
#' Without a header, each jump is its start and then its end: `3 14`, `3,14`,
#' `3 -> 14`, `3 to 14` or `ladder from 3 to 14`. One line can list several, as
#' in `Ladders: 3-14, 8-21`. A heading such as `Chutes:` gives its type to the
#' jumps below, and a jump that goes against its type is an error.
#'
#' @section Titles and notes:
#' Lines that cannot be jumps are skipped. If a note is refused because of its
#' numbers, begin it with `#` and a space. A title, note or comment can state
#' the size, as `5 x 6` (rows first), `5 rows, 6 columns`, or `rows: 5` and
#' `columns: 6`.
#'
#' @section Kinds of file:
#' The content decides how a file is read, not its extension. Text may be UTF-8,
#' UTF-16, UTF-32 or Windows-1252, with any line ends. A file may have up to
#' 20 MB, and a line up to 10,000 bytes.
#'
#' Workbooks (xlsx and xls) need the readxl package. All sheets are read. Only
#' one may hold jumps, unless they are named `Ladders` and `Chutes`. A cell
#' whose formula failed counts as empty.
#'
#' @inheritSection as_board Size
#' @inheritParams as_board
#' @param path `character(1)`. A file on this computer.
#' @param ... Must be empty.
#' @param sheet `character(1)`, `numeric(1)` or `NULL`. The name or number of
#'   the one sheet to read from a workbook.
#' @param board `cl_board`, or anything that [as_board()] takes.
#'
#' @return `read_board()` returns a `cl_board`, as from [make_board()].
#'   `write_board()` returns `path`, invisibly.
#' @seealso [as_board()] for boards in R objects.
#' @export
#' @examples
#' examples <- system.file("extdata", package = "chancegames")
#' read_board(file.path(examples, "sprint.csv"))
#'
#' typed <- file.path(examples, "snake-pit.txt")
#' writeLines(readLines(typed))
#' read_board(typed)
#'
#' if (requireNamespace("readxl", quietly = TRUE)) {
#'   read_board(file.path(examples, "tower.xlsx"))
#' }
#'
#' path <- tempfile(fileext = ".csv")
#' write_board(standard_board(), path)
#' identical(read_board(path), standard_board())
#' unlink(path)
read_board <- function(path, n_rows = NULL, n_cols = NULL, ..., sheet = NULL) {
  call <- current_env()
  check_given(path = missing(path))
  check_no_dots()
  path <- check_board_path(path, call)
  size <- check_size(n_rows, n_cols, call)
  bytes <- read_board_bytes(path, call)
  origin <- new_origin("line", quote_path(basename(path)), "file", call)
  format <- board_file_format(bytes, origin)
  if (format != "text") {
    draft <- draft_workbook(normalizePath(path), format, sheet, origin)
  } else if (is.null(sheet)) {
    lines <- join_quoted_lines(decode_lines(bytes, origin), origin)
    draft <- draft_lines(lines, origin)
  } else {
    abort_argument(sheet, "sheet", "NULL for a text file", call)
  }
  if (!draft$is_board) {
    hint <- "Write each jump on a line, as {.code 3,14} or {.code 3 -> 14}."
    abort_at(origin, NA, "holds no board.", hint)
  }
  finish_draft(draft, size, "file", call)
}

board_file_limit <- 20 * 2^20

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

quote_path <- function(path) {
  encodeString(as_utf8(enc2utf8(path)), quote = '"')
}

abort_path <- function(path, problem, hint, call, cause = "file") {
  abort_at(new_origin("", quote_path(path), cause, call), NA, problem, hint)
}

check_board_path <- function(path, call) {
  if (!rlang::is_string(path) || !nzchar(path)) {
    hint <- 'Give it in quotes, as in {.code "board.csv"}.'
    abort_argument(path, "path", "the path of one file", call, hint)
  }
  path <- as.vector(path)
  if (grepl("^[A-Za-z][A-Za-z0-9+.-]+://", path, useBytes = TRUE)) {
    hint <- "Give the path of a file on this computer."
    abort_path(path, "is a URL.", hint, call)
  }
  is_folder <- try_quietly(dir.exists(path) && nzchar(basename(path)))
  if (nchar(path, "bytes") > 4000 || inherits(is_folder, "condition")) {
    abort_argument(path, "path", "a path that this computer can use", call)
  }
  if (dir.exists(path)) {
    abort_path(path, "is a folder.", "Give the path of a file.", call)
  }
  path
}

read_board_bytes <- function(path, call) {
  size <- file.size(path)
  if (is.na(size)) {
    hint <- "Check the spelling, and the folder that {.code getwd()} shows."
    abort_path(path, "does not exist.", hint, call)
  }
  name <- basename(path)
  # Pipes and devices have no size, and opening one can wait for ever.
  if (size == 0) {
    problem <- "is empty, or is not an ordinary file."
    abort_path(name, problem, "Save the board again.", call)
  }
  if (size > board_file_limit) {
    problem <- "is larger than the limit of 20 MB for a board file."
    abort_path(name, problem, "Keep only the jumps in it.", call, "limit")
  }
  read <- function() {
    # The full path keeps a file called "stdin" or "clipboard" a file.
    connection <- file(normalizePath(path), "rb", raw = TRUE)
    on.exit(close(connection))
    readBin(connection, "raw", size)
  }
  bytes <- try_quietly(read())
  if (inherits(bytes, "condition")) {
    hint <- "Check its permissions, and close any program that has it open."
    abort_path(name, "cannot be opened.", hint, call)
  }
  bytes
}

board_file_format <- function(bytes, origin) {
  begins <- function(...) starts_with_bytes(bytes, ...)
  compressed <- c(
    gzip = begins(0x1f, 0x8b),
    bzip2 = begins(utf8ToInt("BZh")),
    xz = begins(0xfd, utf8ToInt("7zXZ")),
    zstd = begins(0x28, 0xb5, 0x2f, 0xfd)
  )
  if (any(compressed)) {
    hint <- "Unpack it first. If {.fn saveRDS} wrote it, use {.fn readRDS}."
    abort_at(origin, NA, "is compressed.", hint)
  }
  if (begins(utf8ToInt("%PDF")) || begins(utf8ToInt("{\\rtf"))) {
    hint <- "Save the board as plain text, CSV or xlsx."
    abort_at(origin, NA, "is a formatted document.", hint)
  }
  if (begins(0x50, 0x4b, 3, 4)) {
    "xlsx"
  } else if (begins(0xd0, 0xcf, 0x11, 0xe0)) {
    "xls"
  } else {
    "text"
  }
}
