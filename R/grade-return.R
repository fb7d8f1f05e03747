# Sends each student's page back through their course site.

# Returns the bytes of a zip file. `names` are from `return_as`.
zip_for_site <- function(pages, names, call) {
  folder <- tempfile("feedback-")
  on.exit(remove_folder(folder))
  dir.create(folder)
  paths <- file.path(folder, names)
  bytes <- try_quietly({
    Map(write_returned, pages, paths)
    zip_bytes(paths)
  })
  if (!is.raw(bytes)) {
    abort("file", "{.file feedback.zip} cannot be made.", call, parent = bytes)
  }
  bytes
}

zip_bytes <- function(paths) {
  zip <- tempfile(fileext = ".zip")
  on.exit(unlink(zip))
  zip::zipr(zip, paths)
  readBin(zip, "raw", file.size(zip))
}

# The ending of `path` says which kind of file the student will take it for.
write_returned <- function(page, path) {
  if (is_zip(path)) {
    copy <- file.path(dirname(path), "feedback.html")
    stopifnot(file.copy(page, copy, overwrite = TRUE))
    writeBin(zip_bytes(copy), path)
  } else if (grepl("[.]html?$", path, TRUE)) {
    stopifnot(file.copy(page, path))
  } else {
    lines <- page_as_text(readLines(page, encoding = "UTF-8"))
    writeLines(trimws(paste("#", lines)), path, useBytes = TRUE)
  }
}

# The words of one of this package's own pages.
page_as_text <- function(lines) {
  text <- paste(lines[-seq_len(grep("^<body", lines)[[1]])], collapse = "\n")
  changes <- c(
    "<figure>.*?</figure>" = "",
    "<h2>(.*?) <span>" = "\n\\1: ",
    "</t[dh]><t[dh]>" = " | ",
    "</?code>" = "`",
    "<[^>]*>" = "",
    "\n{3,}" = "\n\n",
    "&lt;" = "<",
    "&gt;" = ">",
    "&amp;" = "&"
  )
  for (pattern in names(changes)) {
    text <- gsub(pattern, changes[[pattern]], text, perl = TRUE)
  }
  # R ends a comment at a carriage return too.
  lines <- strsplit(trimws(text), "[\r\n]")[[1]]
  wrap <- \(line) if (nchar(line) > 100) strwrap(line, 78) else line
  unlist(lapply(lines, wrap))
}
