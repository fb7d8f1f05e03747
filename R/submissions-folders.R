# Works out which student each file of a download belongs to: by a course site's
# names, or else by its folder, or by the ID in its name. submissions-sites.R
# describes the table that is returned.

# The student ID in each name, or NA. It is the longest run of five or more
# digits that is not a date, or else three or more that the name begins with.
id_in <- function(names) {
  date <- "(?<=\\D)20\\d\\d[01]\\d[0-3]\\d([_-]?\\d{6})?(?!\\d)"
  undated <- gsub(date, "", as_utf8(names), perl = TRUE)
  runs <- regmatches(undated, gregexpr("[0-9]{5,}", undated))
  ids <- vapply(
    runs,
    \(run) c(run[which.max(nchar(run))], NA_character_)[[1]],
    ""
  )
  first <- name_parts(undated, "^(?!20[0-9]{2}_)([0-9]{3,})_[A-Za-z]")[, 1]
  replace(ids, is.na(ids), first[is.na(ids)])
}

owners_of <- function(names, within = "") {
  owners <- new_owners(NA, names, loose = TRUE)
  for (site in course_sites()) {
    found <- site(names)
    taken <- is.na(owners$owner) & !is.na(found$owner)
    owners[taken, ] <- found[taken, ]
  }
  top <- sub("/.*", "", names)
  open <- is.na(owners$owner)
  in_folder <- top != names | is_zip(names)
  loose <- open & !in_folder
  owners[loose, ] <- loose_owners(names[loose], within)
  # Brightspace adds a page that lists everyone's files.
  is_index <- names == "index.html" & "brightspace" %in% owners$site
  owners$owner[is_index] <- the_site
  for (at in split(which(open & in_folder), top[open & in_folder])) {
    folder <- top[[at[[1]]]]
    inner <- sub("^[^/]*/", "", names[at])
    path <- paste0(within, folder, "/")
    is_whole <- all(top == folder)
    alone <- is_whole && within == ""
    owners[at, ] <- if (holds_class(folder, inner, alone, is_whole)) {
      owners_of(inner, if (alone) "" else path)
    } else {
      folder_owners(folder, inner, path)
    }
  }
  owners
}

# Files that are in no student's folder are matched by the ID in their names. A
# picture's name may have any number in it, so there the ID must come first.
# Files with no ID are grouped by their name without its ending, if a script or
# a report has that name.
loose_owners <- function(names, within) {
  id <- id_in(names)
  is_first <- startsWith(names, id) & id %in% id[nzchar(file_role(names))]
  is_sure <- nzchar(file_role(names)) | is_first | grepl("^\\d{9}\\D", names)
  id[!is_sure] <- NA
  stem <- sub("[.][^.]*$", "", names)
  has_code <- tolower(stem) %in% tolower(stem[is_code_file(names)])
  owner <- ifelse(has_code, paste0("file ", within, tolower(stem)), NA)
  new_owners(
    ifelse(is.na(id), owner, paste("id", id)),
    names,
    id = id,
    name = as.character(ifelse(is.na(id), stem, NA)),
    loose = TRUE
  )
}

folder_owners <- function(folder, names, path) {
  label <- sub("[.]zip$", "", folder, TRUE)
  id <- id_in(label)
  owner <- if (is.na(id)) paste("folder", path) else paste("id", id)
  named <- is.na(id) || !startsWith(label, id)
  new_owners(owner, names, id = id, name = if (named) label else NA_character_)
}

# Whether a folder has the work of several students. `alone` says that there is
# nothing beside it, and `is_whole` that there are only other downloads.
holds_class <- function(folder, names, alone, is_whole) {
  several <- \(x) length(unique(x[!is.na(x)])) > 1
  role <- file_role(names)
  top <- sub("/.*", "", names)
  on_canvas <- canvas_owners(names)[nzchar(role), ]
  users <- on_canvas$site_id
  ids <- id_in(names)
  marks <- paste0(
    "_assignsubmission_|(^|/)submission_\\d+/",
    "|_attempt_\\d{4}-|^\\d+-\\d+ - "
  )
  if (any(grepl(marks, names)) || several(users)) {
    return(TRUE)
  }
  # A course's folder may have a number in its name too.
  if (!is.na(id_in(folder))) {
    return(several(ids[nzchar(role)]) && !id_in(folder) %in% ids)
  }
  (alone && (!all(is.na(users)) || several(ids[nzchar(role)]))) ||
    (is_whole && several(on_canvas$upload)) ||
    (several(ids[role == "script"]) && sum(role == "report") != 1) ||
    several(ids[role == "report"]) ||
    (!any(is_code_file(top)) && several(top[role == "script"])) ||
    (alone && !several(top) && top[[1]] != names[[1]])
}

# A file with no sure owner goes to each student whose script or report is in no
# folder and names that file, either directly or through another such file.
share_loose_files <- function(files) {
  has_code <- files$owner %in% files$owner[is_code_file(files$file)]
  spare <- files$site == "plain" & is.na(files$id) & (files$loose | !has_code)
  is_code <- is_code_file(files$file)
  users <- which(files$loose & is_code)
  users <- users[order(spare[users], file_role(files$file[users]))]
  names <- file_key(files$file)
  taken <- logical(nrow(files))
  shared <- list()
  for (owner in unique(files$owner[users])) {
    own <- at <- new <- which(files$owner == owner & !taken)
    while (length(new) > 0) {
      used <- names_used_by(files$path[new[is_code[new]]])
      new <- setdiff(which(spare & names %in% used), at)
      at <- c(at, new)
    }
    at <- setdiff(at, own)
    taken[at] <- TRUE
    copies <- files[rep(own[1], length(at)), ]
    kept <- c("entry", "path", "problem", "file", "source")
    copies[kept] <- files[at, kept]
    shared <- c(shared, list(copies))
  }
  do.call(rbind, c(list(files[!taken, ]), shared))
}
