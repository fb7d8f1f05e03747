# Lists the files of a download, and unpacks its zip files into a scratch
# folder.
#
# A listing has a row for each file: its `name` within the download, in which a
# zip file counts as a folder, and its `path`. A file that cannot be used has no
# path, and a `problem` that completes "it ...".

download_limit <- c(files = 20000, bytes = 4 * 2^30)
inner_zip_limit <- c(files = 2000, bytes = 200 * 2^20)

new_listing <- function(name, path, problem = "") {
  new_frame(
    name = gsub("\\", "/", as_utf8(name), fixed = TRUE),
    path = rep_len(as.character(path), length(name)),
    problem = rep_len(problem, length(name))
  )
}

is_zip <- function(names) {
  grepl("[.]zip$", names, TRUE, useBytes = TRUE)
}

# What operating systems, Git and RStudio add for their own use.
is_clutter <- function(names) {
  parts <- "__MACOSX|[.]git|[.]Rproj[.]user|[.]DS_Store|Thumbs[.]db|[.]_[^/]*"
  grepl(sprintf("(^|[/\\\\])(%s)([/\\\\]|$)", parts), names, useBytes = TRUE)
}

list_download <- function(path, scratch, call) {
  if (!dir.exists(path) && nzchar(file_role(path))) {
    return(list_one_file(path))
  }
  left <- download_limit
  spend <- function(size) {
    left <<- left - size
    if (any(left < 0)) {
      problem <- "{.file {as_utf8(path)}} is past the limit of 20,000 files or
                  4 GB, once it is unpacked."
      abort("limit", c(problem, i = "Mark the class in parts."), call)
    }
  }
  if (dir.exists(path)) {
    files <- list_folder(path, spend)
  } else {
    files <- unpack(path, scratch, Inf, spend, call)
    if (is.character(files)) {
      hint <- "Give a folder, or the zip file from your course site."
      abort("file", c("{.file {as_utf8(path)}} {files}.", i = hint), call)
    }
  }
  for (depth in 1:3) {
    zips <- which(is_zip(files$name) & !is.na(files$path))
    opened <- lapply(zips, function(i) {
      inner <- if (depth == 3) {
        "is inside too many other zip files"
      } else {
        unpack(files$path[[i]], scratch, inner_zip_limit, spend, call)
      }
      if (is.character(inner)) {
        return(new_listing(files$name[[i]], NA, inner))
      }
      inner$name <- paste(files$name[[i]], inner$name, sep = "/")
      inner
    })
    others <- files[!seq_len(nrow(files)) %in% zips, ]
    files <- do.call(rbind, c(list(others), opened))
  }
  files[order(files$name, method = "radix"), ]
}

# One script or report comes with the files beside it that have the same name
# with another ending. Any others there may be the teacher's own.
list_one_file <- function(path) {
  path <- normalizePath(path, "/")
  near <- list.files(dirname(path), full.names = TRUE)
  stem <- \(paths) tolower(sub("[.][^.]*$", "", last_part(paths)))
  near <- near[stem(near) == stem(path) & nzchar(file_role(near))]
  near <- near[!is_link(near) & !dir.exists(near)]
  new_listing(last_part(near), near)
}

# A link could lead to one of the teacher's files, or to another student's.
link_problem <- "is a link, not a file"

# Goes down one level at a time, so that a huge folder is refused early.
list_folder <- function(folder, spend = identity) {
  folder <- normalizePath(folder, "/")
  files <- character()
  level <- folder
  while (length(level) > 0) {
    found <- list.files(level, all.files = TRUE, full.names = TRUE, no.. = TRUE)
    found <- found[!is_clutter(basename(found))]
    is_folder <- dir.exists(found) & !is_link(found)
    sizes <- file.size(found[!is_folder & !is_link(found)])
    spend(c(length(found), sum(sizes, na.rm = TRUE)))
    files <- c(files, found[!is_folder])
    level <- found[is_folder]
  }
  names <- substring(as_utf8(files), nchar(as_utf8(folder)) + 2)
  links <- is_link(files)
  new_listing(names, replace(files, links, NA), ifelse(links, link_problem, ""))
}

# Returns a listing, or the problem. Links are not made, and nor is any file
# whose name leads out of the folder.
unpack <- function(path, scratch, limit, spend, call) {
  need_package("zip", "Reading a zip file", call)
  unreadable <- "is damaged, has a password, or is not a zip file"
  entries <- if (isTRUE(file.size(path) > 0)) try_quietly(zip::zip_list(path))
  if (!is.data.frame(entries)) {
    return(unreadable)
  }
  names <- entries$filename
  wanted <- !is_clutter(names) & !grepl("[/\\\\]$", names, useBytes = TRUE)
  entries <- entries[wanted, ]
  names <- names[wanted]
  size <- c(length(names), sum(as.double(entries$uncompressed_size)))
  if (length(names) == 0) {
    return("is empty")
  } else if (any(size > limit)) {
    return("is past the limit of 2,000 files or 200 MB for a student's zip")
  }
  spend(size)
  problem <- entry_problems(entries)
  folder <- tempfile("zip-", scratch)
  safe <- names[problem == ""]
  dir.create(folder, recursive = TRUE)
  if (length(safe) > 0) {
    done <- try_quietly(zip::unzip(path, safe, exdir = folder))
    if (inherits(done, "condition")) {
      return(unreadable)
    }
  }
  paths <- ifelse(problem == "", paste(folder, names, sep = "/"), NA)
  Sys.chmod(paths[problem == ""], "600")
  # A name that is not UTF-8 is in the old code page that Windows keeps for
  # zips.
  is_old <- !validUTF8(names)
  names[is_old] <- iconv(names[is_old], "CP850", "UTF-8")
  new_listing(names, paths, problem)
}

entry_problems <- function(entries, system = .Platform$OS.type) {
  names <- entries$filename
  lower <- tolower(as_utf8(names))
  problem <- character(length(names))
  problem[lower %in% lower[duplicated(lower)]] <- "is in the zip file twice"
  problem[entries[["type"]] != "file"] <- link_problem
  if (system == "windows") {
    problem[windows_forbids(lower)] <- "has a name that Windows does not allow"
  }
  problem[leads_outside(names)] <- "has an unsafe name"
  problem
}

# A Mac allows these names. One of them would stop the whole zip from unpacking.
windows_forbids <- function(names) {
  device <- "(^|[/\\\\])(con|prn|aux|nul|com[1-9]|lpt[1-9])([./\\\\]|$)"
  grepl('[<>:"|?*[:cntrl:]]', names) | grepl(device, names)
}
