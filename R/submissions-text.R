# Reads what a student's files say, without running them.

# A file's lines, or NULL if it is too large or does not hold text.
text_in_file <- function(path) {
  size <- file.size(path)
  read <- function() {
    bytes <- readBin(normalizePath(path), "raw", size)
    decode_text(bytes, file_origin(path, NULL))
  }
  if (isTRUE(size == 0)) {
    ""
  } else if (isTRUE(size <= file_limit)) {
    text <- try_quietly(read())
    if (is.character(text)) text
  }
}

# Which of the three core files each name could be, or "". Course sites make the
# pages that are left out here from what a student types into a box.
file_role <- function(names) {
  names <- tolower(last_part(names))
  role <- character(length(names))
  role[grepl("[.]r([.]txt)?$", names)] <- "script"
  role[grepl("[.][rq]md([.]txt)?$", names)] <- "report"
  role[grepl("[.](html?|pdf)$", names)] <- "knitted"
  replace(role, names %in% c("text.html", "link.html", "onlinetext.html"), "")
}

is_code_file <- function(names) {
  file_role(names) %in% c("script", "report")
}

# basename(), for text that need not be a path on this computer.
last_part <- function(paths) {
  sub(".*[/\\\\]", "", as_utf8(paths))
}

# The same for two names that a student's computer takes for one file.
file_key <- function(paths) {
  comparable(last_part(paths))
}

# What the first group of `pattern` matches, all through some lines.
all_matches <- function(lines, pattern) {
  text <- paste(lines, collapse = "\n")
  found <- suppressWarnings(gregexpr(pattern, text, perl = TRUE))[[1]]
  starts <- attr(found, "capture.start")[found > 0, 1]
  ends <- starts + attr(found, "capture.length")[found > 0, 1] - 1
  substring(rep(text, length(starts)), starts, ends)
}

# The images that Markdown, HTML or LaTeX includes.
image_paths <- function(lines) {
  patterns <- c(
    "!\\[(?:[^][]|\\[[^][]*\\])*\\]\\(\\s*<?\"?((?:[^()\n<>\"]|\\([^()]*\\))+)",
    "(?m)^ {0,3}\\[[^]^]+\\]:\\s*<?([^\\s>]+[.](?i:png|jpe?g|gif|svg))",
    "(?i)<img\\s[^>]*src\\s*=\\s*[\"']([^\"']+)",
    "(?i)<img\\s[^>]*src=([^\"'\\s>]+)",
    "\\\\includegraphics(?:\\[[^]]*\\])?[{]([^}]+)"
  )
  paths <- trimws(unlist(lapply(patterns, all_matches, lines = lines)))
  paths <- sub("\\s+'.*'$", "", paths)
  unique(gsub("%20", " ", paths, fixed = TRUE))
}

# Those, and whatever is in quotes and ends like the name of a file.
paths_named_in <- function(lines) {
  quoted <- sprintf("%1$s([^%1$s\n]{1,200}[.]\\w{1,5})%1$s", c("\"", "'"))
  found <- unlist(lapply(quoted, all_matches, lines = lines))
  unique(c(found, image_paths(lines)))
}

# The names of the files that the code in `paths` uses, from file_key().
names_used_by <- function(paths) {
  lines <- unlist(lapply(paths[!is.na(paths)], text_in_file))
  file_key(paths_named_in(lines))
}

# Each chunk of R code that is run: its `text`, the line of its `options`, and
# the lines `before` it.
report_chunks <- function(lines) {
  fences <- grep("^\\s*```", lines)
  opens <- grep("^\\s*```+\\s*[{][rR][ ,}]", lines)
  chunks <- lapply(opens, function(open) {
    close <- c(fences[fences > open], length(lines) + 1)[[1]]
    text <- lines[seq_len(close - open - 1) + open]
    options <- c(lines[[open]], grep("^#[|]", text, value = TRUE))
    if (!any(grepl("eval\\s*[=:]\\s*(F|false)", options))) {
      list(text = text, options = lines[[open]], before = open)
    }
  })
  Filter(length, chunks)
}

# A report without its code, its pseudocode and its comments.
report_prose <- function(lines) {
  is_fence <- grepl("^\\s*```[^`]*$", lines)
  text <- paste(lines[cumsum(is_fence) %% 2 == 0 & !is_fence], collapse = "\n")
  strsplit(gsub("(?s)<!--.*?-->", "", text, perl = TRUE), "\n")[[1]]
}

# The code, or the error from parsing it.
parse_code <- function(text) {
  parsed <- \() {
    parse(text = c(text, ""), keep.source = TRUE, encoding = "UTF-8")
  }
  tryCatch(suppressWarnings(parsed()), error = identity)
}

# The top-level `lines` of those of `chunks` that R can read, and their
# `numbers`. A script is one chunk.
code_lines <- function(chunks) {
  parts <- lapply(chunks, function(chunk) {
    code <- parse_code(chunk$text)
    if (is.expression(code)) {
      starts <- vapply(attr(code, "srcref"), `[[`, 1L, 1)
      list(lines = as.list(code), numbers = chunk$before + starts)
    }
  })
  list(
    lines = do.call(c, c(list(list()), pluck(parts, "lines"))),
    numbers = as.double(gather(parts, "numbers"))
  )
}

# The chunks of a script or a report.
chunks_in <- function(name, lines) {
  if (file_role(name) == "report") {
    report_chunks(lines)
  } else {
    list(list(text = lines, before = 0))
  }
}

strings_in <- function(code) {
  if (is.character(code)) {
    code
  } else if (is.recursive(code)) {
    unlist(lapply(as.list(code), strings_in), use.names = FALSE)
  }
}
