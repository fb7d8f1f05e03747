# One student's row of a download, and the names of their files.

# `claims` are the IDs in the names of a student's files.
new_students <- function(people) {
  n <- nrow(people)
  field <- \(name, otherwise) people[[name]] %||% rep(otherwise, n)
  new_frame(
    id = people$id,
    name = people$name,
    email = field("email", NA_character_),
    section = field("section", NA_character_),
    site = people$site,
    site_id = people$site_id,
    late = field("late", FALSE),
    files = new_files(rep(list(character()), n)),
    problems = character(n),
    notes = character(n),
    group = character(n),
    return_as = rep(NA_character_, n),
    source = field("source", NA_character_),
    row = rep(NA_integer_, n),
    claims = rep(list(character()), n)
  )
}

student_of <- function(files, scratch) {
  student <- new_students(files[order(is.na(files$name))[[1]], ])
  student$late <- any(files$late)
  # Two downloads can both have the same upload.
  is_copy <- files$upload > 0 & duplicated(paste(files$upload, files$file))
  files <- files[!is_copy %in% TRUE, ]
  named <- files$file
  if (student$site %in% c("blackboard", "brightspace")) {
    if (length(unique(files$upload)) > 1) {
      student$notes <- "There are several attempts, and the latest was used."
    }
    named <- named[!is_earlier(files$upload, file_role(named))]
    files <- files[!is_earlier(files$upload, file_key(files$file)), ]
  }
  lost <- is.na(files$path)
  text <- "The file `%s` could not be used, because it %s."
  student$problems <- paste(
    sprintf(text, files$file[lost], files$problem[lost]),
    collapse = "\n"
  )
  student$return_as <- return_name(files)
  student$files[[1]] <- named_paths(files[!lost, ], scratch)
  student$claims[[1]] <- claimed_ids(named)
  student
}

# Whether each upload has a later one with the same `key`.
is_earlier <- function(uploads, key) {
  (uploads < stats::ave(uploads, key, FUN = max)) %in% TRUE
}

# Canvas gives feedback the name of the upload that it answers, so it must be
# the same kind of file: a page, a zip that holds one, or else text.
return_name <- function(files) {
  upload <- sub("/.*", "", files$file)
  ending <- tolower(sub(".*[.]", "", upload))
  ending[files$site != "canvas"] <- "html"
  rank <- match(ending, c("html", "htm", "zip", "r", "rmd", "qmd", "txt"))
  best <- order(replace(rank, is.na(files$prefix), NA), na.last = NA)[1]
  name <- paste0(files$prefix[best], "feedback.", ending[best])
  replace(name, is.na(best), NA)
}

# The IDs that most of the core files are named with, or else the zip files.
claimed_ids <- function(names) {
  ids <- id_in(last_part(names[nzchar(file_role(names))]))
  if (all(is.na(ids))) {
    zips <- name_parts(names, "(?i)^([^/]*)[.]zip(?:/|$)")[, 1]
    ids <- id_in(unique(zips[!is.na(zips)]))
  }
  counts <- table(ids)
  as.character(names(counts)[counts == max(counts, 0)])
}

# The names of a student's files, without the name of any zip file that held
# them. If two files would then have the same name, they keep their folders.
# But of two uploads with one name, the later one takes the name.
student_file_names <- function(files) {
  names <- gsub("(?i)(?<![^/])[^/]*[.]zip/", "", files$file, perl = TRUE)
  unnumbered <- \(x) sub("(-[0-9]+|-[-0-9a-f]{36})+([.][^.]+)$", "\\2", x)
  first <- unnumbered(names)
  again <- files$site == "canvas" & first != names & names == files$file
  if (any(again)) {
    used <- names_used_by(files$path[is_code_file(names)])
    is_meant <- file_key(first) %in%
      used |
      (nzchar(file_role(first)) & (!is.na(id_in(first)) | first %in% names))
    again <- again & is_meant & !file_key(names) %in% used
    names[again] <- first[again]
  }
  upload <- unnumbered(sub("/.*", "", files$file))
  earlier <- is_earlier(files$upload, tolower(paste(upload, names)))
  names[earlier] <- files$file[earlier]
  folder <- ifelse(earlier, earlier_uploads, "")
  is_twice <- \(x) tolower(x) %in% tolower(x[duplicated(tolower(x))])
  in_folder <- paste0(sub("[^/]*$", "", files$entry), last_part(names))
  for (longer in list(in_folder, files$entry)) {
    twice <- is_twice(paste0(folder, names))
    names[twice] <- longer[twice]
  }
  paste0(folder, names)
}

earlier_uploads <- "earlier uploads/"

# Files that a site has renamed get copies under the student's own names.
# `uploads` says in what order the files came, if the site does.
named_paths <- function(files, scratch) {
  paths <- files$path
  names <- student_file_names(files)
  for (i in which(last_part(paths) != last_part(names))) {
    copy <- paste(tempfile("file-", scratch), last_part(names[[i]]), sep = "/")
    made <- try_quietly(
      dir.create(dirname(copy), recursive = TRUE) && file.copy(paths[[i]], copy)
    )
    if (isTRUE(made)) paths[[i]] <- copy
  }
  uploads <- if (length(unique(files$upload)) > 1) {
    stats::setNames(files$upload, names)
  }
  structure(paths, names = names, uploads = uploads)
}

# A list column that prints briefly.
new_files <- function(files) {
  structure(unname(files), class = c("cl_files", "list"))
}

#' @export
`[.cl_files` <- function(x, ...) {
  new_files(unclass(x)[...])
}

#' @export
format.cl_files <- function(x, ...) {
  sprintf("<%s>", count_of(lengths(unclass(x)), "file"))
}

#' @export
as.character.cl_files <- function(x, ...) {
  vapply(unclass(x), function(files) toString(names(files)), "")
}

#' @export
as.data.frame.cl_files <- function(x, ...) {
  list2DF(list(files = x))
}
