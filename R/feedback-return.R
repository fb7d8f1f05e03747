# Sends each student's page back through their course site.

# Returns the bytes of a zip file. `pages` are lines of HTML, and `names` are
# from `return_as`.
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
    inner <- file.path(dirname(path), "feedback.html")
    writeLines(page, inner, useBytes = TRUE)
    writeBin(zip_bytes(inner), path)
  } else {
    lines <- if (grepl("[.]html?$", path, TRUE)) {
      page
    } else {
      page_as_comments(page)
    }
    writeLines(lines, path, useBytes = TRUE)
  }
}

# The words of a page, as comments in R.
page_as_comments <- function(page) {
  html <- xml2::read_html(charToRaw(paste(page, collapse = "\n")), "UTF-8")
  blocks <- xml2::xml_find_all(
    html,
    "//h1|//h2|//h3|//p|//pre|//tr|//blockquote"
  )
  words <- function(block) {
    name <- xml2::xml_name(block)
    parts <- xml2::xml_text(xml2::xml_children(block))
    if (name == "pre") {
      # R ends a comment at a carriage return too.
      strsplit(xml2::xml_text(block), "[\r\n]")[[1]]
    } else if (name %in% c("tr", "h2") && length(parts) > 0) {
      c(""[name == "h2"], paste(gsub("\\s+", " ", parts), collapse = " | "))
    } else {
      strwrap(xml2::xml_text(block), 78)
    }
  }
  trimws(paste("#", unlist(lapply(blocks, words))))
}
