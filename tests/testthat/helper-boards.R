# The board that every good file in fixtures/boards describes.
sample_board <- function(n_rows = 5, n_cols = 6) {
  make_board(c(3, 8, 17, 27), c(14, 21, 4, 12), n_rows, n_cols)
}

board_fixture <- function(name) {
  testthat::test_path("fixtures", "boards", name)
}

file_bytes <- function(path) {
  readBin(path, "raw", file.size(path))
}

without_notes <- function(code) {
  suppressMessages(code, classes = "chancegames_message_assumed")
}

# Reads text or bytes from a file that is always called board.csv.
read_board_aloud <- function(content, ...) {
  path <- file.path(withr::local_tempdir(), "board.csv")
  writeBin(if (is.raw(content)) content else charToRaw(content), path)
  read_board(path, ...)
}

read_board_from <- function(content, ...) {
  without_notes(read_board_aloud(content, ...))
}

# Each text is a file, with "/" between spaces for a line break.
as_file_text <- function(text) {
  gsub(" / ", "\n", text, fixed = TRUE)
}

expect_all_read_as <- function(texts, board, ...) {
  for (text in texts) {
    read <- tryCatch(
      read_board_from(as_file_text(text), ...),
      chancegames_error = conditionMessage
    )
    expect_identical(read, board, info = text)
  }
}

expect_all_refused_at <- function(line, texts, ...) {
  for (text in texts) {
    testthat::expect_error(
      read_board_from(as_file_text(text), ...),
      paste0("Line ", line, " of"),
      class = "chancegames_error",
      info = text
    )
  }
}

expect_all_told <- function(texts, pattern) {
  for (text in as_file_text(texts)) {
    said <- testthat::capture_messages(read_board_aloud(text, 10, 10))
    testthat::expect_length(said, 1)
    testthat::expect_match(said, pattern, info = text)
  }
}
