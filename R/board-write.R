#' @rdname read_board
#' @export
write_board <- function(board, path) {
  call <- current_env()
  check_given(board = missing(board), path = missing(path))
  board <- check_board(board, call)
  target <- check_board_path(path, call)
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
  if (length(bytes) > board_file_limit) {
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

# Writes beside `path` and then renames, so that `path` is never half written.
replace_file <- function(path, bytes, call) {
  refuse <- function(problem, hint) abort_path(path, problem, hint, call)
  if (!dir.exists(dirname(path))) {
    refuse("is in a folder that does not exist.", "Create the folder first.")
  }
  exists <- file.exists(path)
  if (exists && !is_ordinary_file(path)) {
    refuse("is not an ordinary file.", "Choose another path.")
  }
  # A link stays a link, and the file behind it changes.
  target <- if (exists) normalizePath(path) else path
  scratch <- tempfile(".board-", normalizePath(dirname(target)))
  on.exit(unlink(scratch, expand = FALSE))
  write <- function() {
    stopifnot(!exists || file.access(target, 2) == 0)
    write_bytes(bytes, scratch)
    stopifnot(file.size(scratch) == length(bytes))
    if (exists) {
      Sys.chmod(scratch, file.mode(target), use_umask = FALSE)
    }
    stopifnot(file.rename(scratch, target))
  }
  if (inherits(try_quietly(write()), "condition")) {
    refuse(
      "cannot be written, and was left as it was.",
      "Check the permissions and the free space, and close any program that has
       it open."
    )
  }
}

write_bytes <- function(bytes, path) {
  writeBin(bytes, path)
}

# R cannot tell an empty file from a pipe or a device, but the shell can.
is_ordinary_file <- function(path) {
  file.size(path) > 0 ||
    .Platform$OS.type != "unix" ||
    system2("test", c("-f", shQuote(path.expand(path)))) == 0
}
