round_trip <- function(value) {
  path <- withr::local_tempfile()
  write_plain(value, path)
  read_plain(path)
}

read_from <- function(...) {
  path <- withr::local_tempfile()
  writeBin(unlist(lapply(list(...), writeBin, raw())), path)
  read_plain(path)
}

test_that("plain data comes back as it went", {
  values <- list(
    NULL,
    list(),
    character(),
    c(a = TRUE, b = NA),
    c(1L, NA),
    c(0.1, NA, NaN, -Inf, 2^-1074),
    as.raw(0:255),
    c("", NA, "NA", "caf\u00e9 \u20ac", strrep("long", 1e4), ""),
    matrix(1:6, 2, dimnames = list(c("from", "to"), NULL)),
    list(a = NULL, list(b = factor(c("x", "y")))),
    data.frame(from = c(3, 8), to = c("a", "b")),
    table(c(1, 1, 2)),
    standard_board(),
    cl_rules(again_on = 6),
    spinner_by_player(list(6, sum_of_dice()))
  )
  expect_identical(lapply(values, round_trip), values)
  expect_identical(round_trip(values), values)
})

test_that("code, environments and other classes do not come back", {
  code <- list(\() stop("ran"), globalenv(), quote(stop()), quote(x), y ~ x)
  expect_identical(round_trip(code), rep(list(identity), 5))
  reads_a_file <- structure(1:8, class = "srcref", srcfile = list("a"))
  expect_identical(round_trip(reads_a_file), 1:8)
  tibble <- structure(data.frame(a = 1), class = c("tbl_df", "data.frame"))
  expect_identical(round_trip(tibble), data.frame(a = 1))
  expect_identical(round_trip(rawToChar(as.raw(255))), "<ff>")
})

test_that("a reply that lies about its size, or is too large, is refused", {
  most <- .Machine$integer.max
  for (type in 2:7) {
    expect_error(read_from(c(type, most, 0L)), "damaged")
    expect_error(read_from(c(type, -1L, 0L)), "damaged")
  }
  expect_error(read_from(c(6L, 2L, 0L), c(most, most)), "damaged")
  expect_error(read_from(rep(c(7L, 1L, 0L), 1000)), "damaged")
  expect_error(read_from(c(3L, 1L, 1L, 5L), c(1L, 3L, 1L, 0L, most)), "dims")
  expect_error(round_trip(raw(65 * 2^20)), "too large")
  path <- withr::local_tempfile()
  saveRDS(list(value = 1), path, compress = FALSE)
  expect_error(read_plain(path), "damaged")
})

test_that("any damage gives plain data or an error", {
  withr::local_seed(1)
  path <- withr::local_tempfile()
  write_plain(list(standard_board(), c(a = "x", b = NA), diag(2)), path)
  bytes <- readBin(path, "raw", 1e4)
  kinds <- replicate(300, {
    at <- sample(length(bytes), 2)
    writeBin(replace(bytes, at, as.raw(sample(c(0:8, 127, 255), 2))), path)
    class(tryCatch(read_plain(path), error = \(cnd) FALSE))[[1]]
  })
  expect_setequal(kinds, c("list", "logical"))
})

test_that("a link in place of a reply is not followed", {
  skip_on_os("windows")
  paths <- file.path(withr::local_tempdir(), c("target", "link"))
  write_plain(1, paths[[1]])
  file.symlink(paths[[1]], paths[[2]])
  expect_error(read_plain(paths[[2]]), "not an ordinary file")
})
