marked <- function(bytes, encoding) {
  text <- rawToChar(as.raw(bytes))
  Encoding(text) <- encoding
  text
}

test_that("invalid text is described in ASCII, byte by byte", {
  for (encoding in c("UTF-8", "bytes")) {
    expect_identical(describe_values(marked(0xff, encoding)), '"\\xff"')
    expect_identical(
      describe_values(c("ok", marked(c(0x61, 0x22, 0x0a, 0xe9), encoding), NA)),
      c('"ok"', '"a\\"\\n\\xe9"', "NA")
    )
    expect_identical(
      nchar(describe_values(marked(rep(0xff, 99), encoding))),
      42L
    )
  }
})

test_that("any bytes, in any encoding, get a classed error", {
  withr::local_seed(1)
  for (encoding in rep(c("unknown", "UTF-8", "latin1", "bytes"), 5)) {
    text <- marked(c(0xff, sample(255, sample(60, 1))), encoding)
    expect_true(validEnc(describe_values(text)))
    expect_error(as_board(text), class = "chancegames_error")
    expect_error(play_cl(text), class = "chancegames_error_argument")
  }
})
