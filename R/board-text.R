# From a file's bytes to its lines of text, in UTF-8.

starts_with_bytes <- function(bytes, ...) {
  prefix <- as.raw(c(...))
  identical(utils::head(bytes, length(prefix)), prefix)
}

# The lines that are not blank, as `text`, and their numbers, as `at`.
decode_lines <- function(bytes, origin) {
  text <- rawToChar(text_bytes(bytes, origin))
  for (ending in c("\r\r\n", "\r\n", "\r")) {
    text <- gsub(ending, "\n", text, fixed = TRUE, useBytes = TRUE)
  }
  text <- strsplit(text, "\n", fixed = TRUE, useBytes = TRUE)[[1]]
  at <- which(nzchar(text))
  text <- text[at]
  control <- "[\\x01-\\x08\\x0e-\\x1f]"
  binary <- match(TRUE, grepl(control, text, perl = TRUE, useBytes = TRUE))
  if (!is.na(binary)) {
    abort_not_text(origin, at[[binary]])
  }
  tidy_lines(as_utf8(text), at, origin)
}

abort_not_text <- function(origin, at = NA) {
  problem <- "holds binary data, or text in an unknown encoding."
  abort_at(origin, at, problem, "Save the board as CSV or xlsx.")
}

# The bytes, in an encoding that extends ASCII.
text_bytes <- function(bytes, origin) {
  encoding <- wide_encoding(bytes)
  if (!is.null(encoding)) {
    text <- tryCatch(
      iconv(list(bytes), encoding, "UTF-8"),
      error = function(error) NA
    )
    if (is.na(text)) {
      abort_not_text(origin)
    }
    bytes <- charToRaw(text)
  }
  # DOS ends a file with Ctrl-Z.
  if (identical(utils::tail(bytes, 1), as.raw(0x1a))) {
    bytes <- utils::head(bytes, -1)
  }
  nul <- grepRaw(as.raw(0), bytes, fixed = TRUE)
  if (length(nul) > 0) {
    abort_not_text(origin, sum(bytes[seq_len(nul)] == as.raw(10)) + 1)
  }
  bytes
}

# Without a byte-order mark, the zero bytes of digits give UTF-16 and 32 away.
wide_encoding <- function(bytes) {
  start <- utils::head(bytes, 4096)
  zeros <- rowMeans(matrix(start[seq_len(length(start) %/% 4 * 4)] == 0, 4))
  zeros[is.na(zeros)] <- 0
  odd <- mean(zeros[c(1, 3)])
  even <- mean(zeros[c(2, 4)])
  if (all(zeros[3:4] > 0.9)) {
    "UTF-32LE"
  } else if (all(zeros[1:2] > 0.9)) {
    "UTF-32BE"
  } else if (starts_with_bytes(bytes, 0xff, 0xfe) || even > odd + 0.25) {
    "UTF-16LE"
  } else if (starts_with_bytes(bytes, 0xfe, 0xff) || odd > even + 0.25) {
    "UTF-16BE"
  }
}

# Text that is not valid UTF-8 is taken for Windows-1252.
as_utf8 <- function(text) {
  legacy <- !validUTF8(text)
  text[legacy] <- iconv(text[legacy], "CP1252", "UTF-8", sub = "?")
  Encoding(text) <- "UTF-8"
  text
}

tidy_lines <- function(text, at, origin) {
  long <- match(TRUE, nchar(text, "bytes") > 10000)
  if (!is.na(long)) {
    origin$cause <- "limit"
    problem <- "is longer than the limit of 10,000 bytes."
    abort_at(origin, at[[long]], problem, "Put each jump on a line of its own.")
  }
  text <- tidy_unicode(text)
  filled <- has_pattern(text, "[^\\s,;|]")
  list(text = text[filled], at = at[filled])
}

# Gives typographic spaces, dashes, arrows, quotes and digits their ASCII form.
tidy_unicode <- function(text) {
  wide <- which(grepl("[\\x80-\\xff]", text, perl = TRUE, useBytes = TRUE))
  if (length(wide) == 0) {
    return(text)
  }
  among <- function(...) paste0("[", intToUtf8(c(...)), "]")
  arrows <- c(0x2192, 0x21a6, 0x21d2, 0x21e8, 0x2794, 0x279c, 0x279d, 0x279e)
  changes <- list(
    c(among(0xfeff, 0xfe0f, 0xad, 0x2060, 0x200b:0x200f, 0x202a:0x202e), ""),
    c(among(0xa0, 0x85, 0x2000:0x200a, 0x2028:0x2029, 0x202f, 0x3000), " "),
    c(among(0x2010:0x2015, 0x2212), "-"),
    c(among(arrows, 0x27a1, 0x27f6, 0x27f9, 0x2b95, 0x2197, 0x2198), "->"),
    c(among(0x2022, 0x25e6), "* "),
    c(among(0x2018, 0x2019), "'"),
    c(among(0x201c:0x201e), "\""),
    c(among(0xd7), "x")
  )
  tidy <- text[wide]
  for (change in changes) {
    tidy <- gsub(change[[1]], change[[2]], tidy, perl = TRUE)
  }
  # Full-width forms. The hyphen is apart, as chartr() would read it as a range.
  ascii <- setdiff(0x21:0x7e, 0x2d)
  full <- grepl(among(0xff01:0xff5e), tidy, perl = TRUE)
  narrow <- chartr(intToUtf8(ascii + 0xfee0), intToUtf8(ascii), tidy[full])
  tidy[full] <- gsub("\uff0d", "-", narrow, fixed = TRUE)
  replace(text, wide, tidy)
}
