# Grades keep a record of each file that was handed in, but not the file: a
# class's pages and photos can fill gigabytes. A file is found again by its
# hash.

# The `name`, `size` and `hash` of each of some named paths.
file_records <- function(files) {
  hashes <- vapply(files, file_hash, "", USE.NAMES = FALSE)
  the$found_files[hashes] <- normalizePath(files, "/")
  new_frame(
    name = as.character(names(files)),
    size = file.size(files),
    hash = hashes
  )
}

# A short label that changes if any of the files does. It begins with a letter,
# so that a spreadsheet leaves it alone.
files_version <- function(records) {
  lines <- sort(paste(last_part(records$name), records$hash), method = "radix")
  paste0("v", short_hash(c("files", lines)))
}

known_path <- function(record) {
  path <- c(the$found_files, character())[record$hash]
  if (isTRUE(file.size(path) == record$size)) unname(path)
}

# Whether find_file() is likely to succeed. This is quick.
can_find_file <- function(record, source) {
  !is.null(known_path(record)) || (nzchar(source) && file.exists(source))
}

# The path of a recorded file, or NULL. In a later R session, the download that
# is its `source` is read again.
find_file <- function(record, source) {
  is_right <- \(path) !is.null(path) && file_hash(path) == record$hash
  if (is_right(known_path(record))) {
    return(known_path(record))
  }
  if (nzchar(source) && is.null(the$listings[[source]])) {
    files <- try_quietly(list_download(source, tempfile("download-"), NULL))
    paths <- if (is.data.frame(files)) files$path[!is.na(files$path)]
    the$listings[[source]] <- as.character(paths)
  }
  paths <- as.character(the$listings[[source]])
  Find(is_right, paths[which(file.size(paths) == record$size)])
}
