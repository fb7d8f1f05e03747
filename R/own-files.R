# The functions that write marks and feedback replace only files that they wrote
# themselves. Each folder that they write in has a hidden record, with a hash of
# every file that they have put there.

record_beside <- function(paths) {
  file.path(dirname(paths), ".chancegames-written")
}

# Whether each path can be written without losing anything.
is_replaceable <- function(paths) {
  records <- unique(record_beside(paths))
  hashes <- unlist(lapply(
    records[file.exists(records)],
    readLines,
    warn = FALSE
  ))
  is_own <- \(path) file_hash(path) %in% setdiff(hashes, "")
  file.size(paths) %in%
    c(NA, 0) |
    vapply(paths, is_own, TRUE, USE.NAMES = FALSE)
}

check_replaceable <- function(paths, overwrite, call) {
  overwrite <- check_flag(overwrite, "overwrite", call)
  taken <- as_utf8(paths[!overwrite & !is_replaceable(paths)])
  if (length(taken) > 0) {
    abort(
      "file",
      c(
        "Nothing was written, because {.file {taken}} {?holds/hold} something
         that this package did not write.",
        i = "Choose another place, or move {cli::qty(length(taken))}{?that
             file/those files}.",
        i = "To replace {cli::qty(length(taken))}{?it/them}, use
             {.code overwrite = TRUE}."
      ),
      call
    )
  }
}

# `content` is bytes, or lines of text.
write_own <- function(content, path, call) {
  if (is.character(content)) {
    content <- charToRaw(enc2utf8(paste0(content, "\n", collapse = "")))
  }
  replace_file(path, content, call)
  hash <- paste0(file_hash(path), "\n")
  try_quietly(cat(hash, file = record_beside(path), append = TRUE))
  invisible(path)
}

file_hash <- function(path) {
  hash <- if (isTRUE(file.size(path) > 0)) try_quietly(rlang::hash_file(path))
  if (is.character(hash)) hash else ""
}

# Ten characters that depend only on the bytes of `lines`, and not on R.
short_hash <- function(lines) {
  path <- tempfile()
  on.exit(unlink(path))
  writeBin(charToRaw(paste(lines, collapse = "\n")), path)
  substr(file_hash(path), 1, 10)
}
