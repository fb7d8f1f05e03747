# Paths that users give for folders.

check_path_exists <- function(path, arg, call) {
  check_usable_path(path, arg, call)
  if (!isTRUE(try_quietly(file.exists(path)))) {
    abort("file", "{.file {as_utf8(path)}} does not exist.", call)
  }
}

# Whether a path could lead out of the folder that it starts from.
leads_outside <- function(paths) {
  pattern <- "^([/\\\\]|~/|[A-Za-z]+:)|(^|[/\\\\])[.][.]([/\\\\]|$)"
  grepl(pattern, paths, useBytes = TRUE)
}

check_folder_path <- function(path, arg, call) {
  if (!rlang::is_string(path) || !nzchar(path)) {
    abort_argument(path, arg, "the path of one folder", call)
  }
  check_usable_path(path, arg, call)
}

make_folder <- function(path, arg, call) {
  check_folder_path(path, arg, call)
  made <- try_quietly(dir.exists(path) || dir.create(path, FALSE, TRUE))
  if (!isTRUE(made)) {
    problem <- "{.file {as_utf8(path)}} is not a folder, and cannot be made."
    abort("file", problem, call)
  }
}

is_link <- function(paths) {
  !Sys.readlink(paths) %in% c("", NA)
}

# `force` is used only on Windows. On other systems, it would change the
# permissions of whatever a link leads to.
remove_folder <- function(path) {
  force <- .Platform$OS.type == "windows"
  unlink(path, recursive = TRUE, force = force, expand = FALSE)
}
