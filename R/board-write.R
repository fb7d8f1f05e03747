#' @rdname read_board
#' @export
write_board <- function(board, path) {
  call <- current_env()
  check_given(board = missing(board), path = missing(path))
  board <- check_board(board, call)
  target <- check_file_path(path, call)
  if (
    grepl("[.](xls[xmb]?|ods)$", target, ignore.case = TRUE, useBytes = TRUE)
  ) {
    abort_path(
      basename(target),
      "is the name of a workbook, but {.fn write_board} writes CSV.",
      "End the name with {.file .csv}. Spreadsheets open such files too.",
      call,
      "argument"
    )
  }
  bytes <- board_bytes(board)
  if (length(bytes) > file_limit) {
    abort(
      "limit",
      c(
        "{.arg board} has too many jumps for the limit of 20 MB for a board
         file.",
        i = "Save it with {.fn saveRDS}."
      ),
      call
    )
  }
  replace_file(target, bytes, call)
  invisible(path)
}

board_bytes <- function(board) {
  jumps <- jump_table(board)
  rows <- sprintf("%s,%d,%d", jumps$type, jumps$from, jumps$to)
  if (length(rows) == 0) {
    rows <- ",,"
  }
  rows <- sprintf("%s,%d,%d\n", rows, board$n_rows, board$n_cols)
  charToRaw(paste(c("type,from,to,n_rows,n_cols\n", rows), collapse = ""))
}
