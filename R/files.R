# Paths that users give for files, and writing them safely.

file_origin <- function(path, call, cause = "file") {
  name <- encodeString(to_utf8(enc2utf8(path)), quote = '"')
  new_origin("line", name, cause, call)
}

abort_path <- function(path, problem, hint, call, cause = "file") {
  abort_at(file_origin(path, call, cause), NA, problem, hint)
}

# R warns or stops, in its own words, when a path is too long for the system.
check_usable_path <- function(path, arg, call) {
  looked <- try_quietly(dir.exists(path) && nzchar(basename(path)))
  if (nchar(path, "bytes") > 4000 || inherits(looked, "condition")) {
    abort_argument(path, arg, "a path that this computer can use", call)
  }
}

check_file_path <- function(path, call) {
  if (!rlang::is_string(path) || !nzchar(path)) {
    hint <- 'Give it in quotes, as in {.code "board.csv"}.'
    abort_argument(path, "path", "the path of one file", call, hint)
  }
  path <- as.vector(path)
  if (grepl("^[A-Za-z][A-Za-z0-9+.-]+://", path, useBytes = TRUE)) {
    hint <- "Give the path of a file on this computer."
    abort_path(path, "is a URL.", hint, call)
  }
  check_usable_path(path, "path", call)
  if (dir.exists(path)) {
    abort_path(path, "is a folder.", "Give the path of a file.", call)
  }
  path
}

check_parent_folder <- function(path, call) {
  if (!dir.exists(dirname(path))) {
    problem <- "is in a folder that does not exist."
    abort_path(path, problem, "Create the folder first.", call)
  }
}

# Writes beside `path` and then renames, so that `path` is never half written.
replace_file <- function(path, bytes, call) {
  refuse <- function(problem, hint) abort_path(path, problem, hint, call)
  check_parent_folder(path, call)
  exists <- file.exists(path)
  if (exists && !is_ordinary_file(path)) {
    refuse("is not an ordinary file.", "Choose another path.")
  }
  # A link stays a link, and the file behind it changes.
  target <- if (exists) normalizePath(path) else path
  scratch <- tempfile(".chancegames-", normalizePath(dirname(target)))
  on.exit(unlink(scratch, expand = FALSE))
  write <- function() {
    stopifnot(!exists || file.access(target, 2) == 0)
    write_bytes(bytes, scratch)
    stopifnot(file.size(scratch) == length(bytes))
    if (exists) {
      Sys.chmod(scratch, file.mode(target), use_umask = FALSE)
    }
    stopifnot(file.rename(scratch, target))
  }
  if (inherits(try_quietly(write()), "condition")) {
    refuse(
      "cannot be written, and was left as it was.",
      "Check the permissions and the free space, and close any program that has
       it open."
    )
  }
}

write_bytes <- function(bytes, path) {
  writeBin(bytes, path)
}

# R cannot tell an empty file from a pipe or a device, but the shell can.
is_ordinary_file <- function(path) {
  file.size(path) > 0 ||
    .Platform$OS.type != "unix" ||
    system2("test", c("-f", shQuote(path.expand(path)))) == 0
}
