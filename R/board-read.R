# A board file passes once through these stages, in this order: bytes.R (or
# board-workbook.R), board-lines.R (or board-json.R), the board-jumps-*.R files,
# board-notes.R, board-headings.R and board-build.R. The stages share
# board-tokens.R, board-columns.R and board-found.R. An R object starts at
# board-jumps-object.R.

#' Read and write board files
#'
#' `read_board()` reads a board from a CSV file, typed text, JSON or an Excel
#' workbook. `write_board()` saves a board as CSV.
#'
#' A jump is a ladder or a chute. Every number in a file is read as part of a
#' jump, a size, a count or a row name, or a message tells you that it was
#' ignored. If a line looks like a jump but cannot be read, you get an error
#' that names the line.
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
#' A header names the columns, in any order and letter case. The columns may be
#' separated by commas, semicolons, tabs, bars, colons or spaces. A first line
#' such as `sep=~` can name another separator. Row names and blank rows are
#' skipped. Other columns are ignored, with a message.
#'
#' | Column | Some other names | Holds |
#' |---|---|---|
#' | `from` | `start`, `begin`, `source`, `Start square` | The start. |
#' | `to` | `end`, `finish`, `destination`, `Goes to` | The end. |
#' | `type` | `kind` | `ladder`, `chute` or `snake`. Optional. |
#' | `n_rows`, `n_cols` | `rows`, `columns` | The size. Optional. |
#' | `size` | `dim`, `squares` | `5 x 6`, or how many squares. Optional. |
#'
#' Ladders and chutes may have tables of their own, one below the other or side
#' by side (`ladder_from`, `ladder_to`, `chute_from`, `chute_to`). Where the
#' type is given, `top` and `bottom` (or `head` and `tail`) can name the ends.
#' The German words are known too.
#'
#' Numbers may have decimal commas (`14,0`) and thousands separators (`1,200`).
#' `14.000` could mean 14 or 14,000, so it is an error unless the other numbers
#' and the size show which is meant.
#'
#' @section Typed text:
#' A line that is not part of a table has one of these forms. `N` is a whole
#' number, `|` means "or", and `?` marks a part that may be left out.
#'
#' ```
#' line    = jumps | heading | count | size | comment | note
#'
#' jumps   = type? jump words?                 Snake: 17 to 4 (the long one)
#'         | jump type                         3,14,ladder
#'         | type? jump jump ...               Ladders: 3-14, 8-21
#' jump    = N link N                          3 14   3 -> 14   (3, 14)
#' link    = space | , | ; | - | : | = | -> | to
#' type    = ladder | chute | snake | slide | L | C | S | up | down
#'
#' heading = type :?                           Chutes:
#' count   = N | N ladders | ladders (N)       2
#' size    = N x N | size: N N                 5 x 6
#'         | N rows, N columns                 5 rows, 6 columns
#'         | rows: N | columns: N              rows = 5
#'         | N squares | squares: N            Number of squares: 30
#' comment = # text | // text                  #LADDER=7,8
#' note    = any other text                    Made by class 7
#' ```
#'
#' * A jump is its start and then its end. Brackets, quotes, bullets and list
#'   numbers are skipped. A comment may follow a jump.
#' * When a line has several jumps, what separates the jumps must differ from
#'   the link: `3,14 8,21` is read, but `3,14,8,21` is an error.
#' * `Ladders: 3, 14` is an error, because it could be one ladder or the starts
#'   of two. Write `Ladders: 3 -> 14`.
#' * A heading gives its type to the jumps below it. A ladder that goes down, or
#'   a chute that goes up, is an error.
#' * A file holds one board. If a heading is repeated, or other words such as
#'   `Dice` stand between the jumps, the pairs below are still read as jumps,
#'   and a message says so.
#' * A number alone on a line must be followed by exactly that many jumps.
#' * A size has its rows first. Its numbers may be on the line below its name.
#'   A size in a title or a comment is used too, with a message.
#' * If only the first pair has no type, as in `5 6` above `Ladders:`, it is an
#'   error when it could be the size. Write it as `5 x 6` or as `5 -> 6`.
#' * If a note is refused because of its numbers, begin it with `#`.
#'
#' @section Kinds of file:
#' The content decides how a file is read, not its extension. Text may be in any
#' encoding that an editor or a spreadsheet usually saves, such as UTF-8,
#' Windows-1252 or UTF-16 with its byte-order mark, and with any line ends. A
#' file may have up to 20 MB, and a line up to 10,000 bytes.
#'
#' JSON may hold any of the lists that [as_board()] takes, as in
#' `{"dim": [5, 6], "ladders": [{"from": 3, "to": 14}], "snakes": [[17, 4]]}`.
#' Reading it needs the jsonlite package, unless each of its lines can also be
#' read as typed text. JSON in any other form is read as typed text, with a
#' message.
#'
#' Workbooks (xlsx and xls) need the readxl and xml2 packages. All sheets are
#' read. Only one may hold jumps, unless they are named `Ladders` and `Chutes`.
#' A cell whose formula failed counts as empty. A workbook may have 20 million
#' cells, counted on each sheet from A1 to the last row and column in use.
#'
#' In an xlsx workbook, a sheet that is only a chart is skipped. So is a "very
#' hidden" sheet, which Excel does not list, unless it is named `Ladders` or
#' `Chutes`, or no other sheet holds jumps.
#'
#' @inheritSection as_board Size
#' @inheritSection as_board What was assumed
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
  path <- check_file_path(path, call)
  size <- check_size(n_rows, n_cols, call)
  origin <- file_origin(basename(path), call)
  bytes <- read_bytes(path, origin)
  format <- file_format(bytes, origin)
  if (format != "text") {
    found <- read_workbook(normalizePath(path), format, sheet, origin)
  } else if (is.null(sheet)) {
    found <- read_text(decode_text(bytes, origin), origin)
  } else {
    abort_argument(sheet, "sheet", "NULL for a text file", call)
  }
  if (isFALSE(found$is_board)) {
    hint <- "Write each jump on a line, as {.code 3,14} or {.code 3 -> 14}."
    abort_at(origin, NA, "holds no board.", hint)
  }
  report_board(finish_board(found, size, origin))
}

read_text <- function(text, origin) {
  # Without jsonlite, JSON that has a jump on each line is still typed text.
  explain <- function(error) {
    if (is_json(text) && !has_package("jsonlite")) {
      problem <- "is JSON, and reading it needs the {.pkg jsonlite} package."
      abort_at(origin, NA, problem, 'Run {.code install.packages("jsonlite")}.')
    }
  }
  read_json(text, origin) %||%
    withCallingHandlers(read_lines(text, origin), chancegames_error = explain)
}
