test_that("the written format is pinned, whatever the options", {
  withr::local_options(scipen = -9, OutDec = ",")
  path <- withr::local_tempfile(fileext = ".csv")
  expect_identical(expect_invisible(write_board(sample_board(), path)), path)
  expect_identical(file_bytes(path), file_bytes(board_fixture("clean.csv")))
  expect_identical(read_board(path), sample_board())
  write_board(make_board(100000, 1000000, 1000, 1000), path)
  expect_identical(readLines(path)[[2]], "ladder,100000,1000000,1000,1000")
})

test_that("boards survive the round trip", {
  path <- withr::local_tempfile()
  many <- make_board(1:20000, 40000:20001, 200, 200)
  for (board in list(standard_board(), many, make_board(n_rows = 3))) {
    write_board(board, path)
    expect_identical(expect_silent(read_board(path)), board)
    expect_identical(as_board(utils::read.csv(path)), board)
  }
  expect_identical(readLines(path), c("type,from,to,n_rows,n_cols", ",,,3,10"))
})

test_that("a failed write leaves the old file, and nothing else", {
  skip_if_not_installed("testthat", "3.1.7")
  folder <- withr::local_tempdir()
  path <- write_board(sample_board(), file.path(folder, "board.csv"))
  local_mocked_bindings(
    write_bytes = function(bytes, path) writeBin(bytes[1:40], path)
  )
  expect_error(
    write_board(standard_board(), path),
    class = "chancegames_error_file"
  )
  expect_identical(read_board(path), sample_board())
  expect_identical(dir(folder, all.files = TRUE, no.. = TRUE), "board.csv")
})

test_that("a link and a file's permissions are kept", {
  skip_on_os("windows")
  withr::local_dir(withr::local_tempdir())
  file.create("real.csv")
  Sys.chmod("real.csv", "600")
  file.symlink("real.csv", "link.csv")
  write_board(sample_board(), "link.csv")
  expect_identical(read_board("real.csv"), sample_board())
  expect_identical(format(file.mode("real.csv")), "600")
})

test_that("a bad path or board is refused before anything is written", {
  withr::local_dir(withr::local_tempdir())
  expect_snapshot(error = TRUE, {
    write_board(sample_board(), "board.XLSX")
    write_board(sample_board(), "nowhere/board.csv")
    write_board(sample_board(), ".")
    write_board(sample_board(), NA)
    write_board(sample_board())
    write_board(c("3" = 3), "board.csv")
  })
  expect_length(dir(all.files = TRUE, no.. = TRUE), 0)
})
