# Reads what a student's files say, without running them.

submission_limit <- 20 * 2^20

# A file's lines, or NULL if it is too large or does not hold text.
text_in_file <- function(path) {
  size <- file.size(path)
  read <- function() {
    bytes <- readBin(normalizePath(path), "raw", size)
    decode_text(bytes, file_origin(path, NULL))
  }
  if (isTRUE(size == 0)) {
    ""
  } else if (isTRUE(size <= submission_limit)) {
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
  role[grepl("[.]rmd([.]txt)?$", names)] <- "report"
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

# The student ID in each name, or NA: the digits before the course's name, or
# else a run of exactly nine.
id_in <- function(names) {
  first <- \(pattern) {
    found <- regexpr(pattern, names, ignore.case = TRUE, perl = TRUE)
    replace(rep(NA, length(names)), found > 0, regmatches(names, found))
  }
  named <- first("(?<![0-9])[0-9]{4,}(?=[_ -]?stats?[_ -]?102a)")
  as.character(ifelse(is.na(named), first("(?<!\\d)\\d{9}(?!\\d)"), named))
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

# The names of the files that the code in `paths` uses, in lower case.
names_used_by <- function(paths) {
  lines <- unlist(lapply(paths[!is.na(paths)], text_in_file))
  tolower(last_part(paths_named_in(lines)))
}

# An ID may be written in three groups, as 123-456-789.
plain_id <- function(ids) {
  sub("^(\\d+)[- ](\\d+)[- ](\\d+)$", "\\1\\2\\3", ids)
}
