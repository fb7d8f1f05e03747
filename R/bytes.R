# From a path to its bytes, and from bytes to text in UTF-8.

file_limit <- 20 * 2^20

read_bytes <- function(path, origin) {
  size <- file.size(path)
  if (is.na(size)) {
    hint <- "Check the spelling, and the folder that {.code getwd()} shows."
    abort_path(path, "does not exist.", hint, origin$call)
  }
  # Pipes and devices have no size, and opening one can wait for ever.
  if (size == 0) {
    problem <- "is empty, or is not an ordinary file."
    abort_at(origin, NA, problem, "Save it again.")
  }
  if (size > file_limit) {
    problem <- "is larger than the limit of 20 MB."
    origin$cause <- "limit"
    abort_at(origin, NA, problem, "Keep only what you need in it.")
  }
  # With its full path, a file called "stdin" or "clipboard" is read as an
  # ordinary file.
  bytes <- try_quietly(readBin(normalizePath(path), "raw", size))
  if (inherits(bytes, "condition")) {
    hint <- "Check its permissions, and close any program that has it open."
    abort_at(origin, NA, "cannot be opened.", hint)
  }
  bytes
}

# "xlsx", "xls" or "text", from the first bytes.
file_format <- function(bytes, origin) {
  start <- paste(utils::head(bytes, 5), collapse = "")
  # gzip, bzip2, xz and zstd.
  if (grepl("^(1f8b|425a68|fd377a585a|28b52ffd)", start)) {
    hint <- "Unpack it first. If {.fn saveRDS} wrote it, use {.fn readRDS}."
    abort_at(origin, NA, "is compressed.", hint)
  }
  # PDF and RTF.
  if (grepl("^(25504446|7b5c727466)", start)) {
    hint <- "Save it as plain text, CSV or xlsx."
    abort_at(origin, NA, "is a formatted document.", hint)
  }
  switch(substr(start, 1, 8), `504b0304` = "xlsx", d0cf11e0 = "xls", "text")
}

# A string for each line.
decode_text <- function(bytes, origin) {
  text <- from_engine(native_decode(bytes), origin$call)
  # DOS ends a file with Ctrl-Z.
  text <- gsub(
    "\r\r\n|\r\n?|\\x1a\\z",
    "\n",
    text,
    perl = TRUE,
    useBytes = TRUE
  )
  text <- strsplit(text, "\n", fixed = TRUE, useBytes = TRUE)[[1]]
  binary <- grep("[\\x01-\\x08\\x0e-\\x1f]", text, perl = TRUE, useBytes = TRUE)
  if (length(binary) > 0) {
    problem <- "holds binary data, or text in an unknown encoding."
    abort_at(origin, binary[[1]], problem, "Save it as CSV or xlsx.")
  }
  `Encoding<-`(text, "UTF-8")
}

# Strings that R read in the wrong encoding are read again.
to_utf8 <- function(text) {
  wrong <- !validUTF8(text)
  text[wrong] <- vapply(lapply(text[wrong], charToRaw), native_decode, "")
  Encoding(text) <- "UTF-8"
  text
}

# A letter and its accent can be one character or two, and a Mac often makes
# them two. This makes them all two, and in lower case, so that they compare.
comparable <- function(text) {
  text <- as_utf8(text)
  wide <- grep("[\\x80-\\xff]", text, perl = TRUE, useBytes = TRUE)
  text[wide] <- vapply(lapply(text[wide], charToRaw), native_decompose, "")
  tolower(`Encoding<-`(text, "UTF-8"))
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
  # Full-width forms. The hyphen is changed separately, because chartr() would
  # read it as a range.
  ascii <- setdiff(0x21:0x7e, 0x2d)
  full <- grepl(among(0xff01:0xff5e), tidy, perl = TRUE)
  narrow <- chartr(intToUtf8(ascii + 0xfee0), intToUtf8(ascii), tidy[full])
  tidy[full] <- gsub("\uff0d", "-", narrow, fixed = TRUE)
  replace(text, wide, tidy)
}
