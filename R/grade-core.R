# Finds a student's core files (the script, the report and the knitted report),
# and checks their names.

core_endings <- c(script = "R", report = "Rmd", knitted = "html or .pdf")

# Returns the name of the `script`, the `report` and the `knitted` file, where
# there is one, and the `id` that their seeds come from. `missing` and
# `misnamed` are NA if that cannot be told, and `doubts` then says why.
# `lacks_code` is TRUE if the file for their functions was surely not handed in.
find_core_files <- function(job, assignment) {
  files <- job$files[!startsWith(names(job$files), earlier_uploads)]
  ids <- c(job$id, ids_in_cell(job$group))
  ids <- ids[!is.na(ids)]
  choose <- function(files, role, ...) {
    files <- files[file_role(names(files)) == role]
    signs <- core_signs(files, role, ids, assignment, ...)
    choose_core_file(files, signs, job)
  }
  report <- choose(files, "report")
  lines <- if (length(report) == 1) text_in_file(files[[report]])
  is_image <- file_key(names(files)) %in% file_key(image_paths(lines))
  pages <- paste0(sub("[.][^.]*$", "", report[1]), c(".html", ".pdf"))
  found <- list(
    script = if (!is_lab(assignment)) {
      choose(files, "script", paths_named_in(lines))
    },
    report = report,
    knitted = utils::head(choose(files[!is_image], "knitted", pages), 1)
  )
  named <- core_file_id(unlist(found), assignment)
  c(
    found[lengths(found) == 1],
    judge_core_files(found, ids, nzchar(job$problems), assignment),
    id = c(named[id_key(named) %in% id_key(ids)], ids, NA)[[1]]
  )
}

# What comes before the assignment's name in a name of the right form, or NA.
# Capital letters do not matter.
core_file_id <- function(names, assignment) {
  pattern <- "(?i)^([0-9a-z]+)_\\Q%s\\E[.](?:r|rmd|qmd|html|pdf)$"
  name_parts(last_part(names), sprintf(pattern, assignment$name))[, 1]
}

# The signs that each of `files` is the script, the report or the knitted
# report, as `role` says. The last is how few folders it is in. `named` has the
# names that the report leads us to expect.
core_signs <- function(files, role, ids, assignment, named = NULL) {
  names <- as.character(names(files))
  is_named <- file_key(names) %in% file_key(named)
  has_work <- if (role == "knitted") {
    is_named
  } else {
    vapply(names, \(x) has_function(x, files[[x]], assignment), TRUE)
  }
  # A lab may have any name, and the unused starter may be the one with ours.
  by_name <- !(is_lab(assignment) & has_work)
  cbind(
    by_name & id_key(core_file_id(names, assignment)) %in% id_key(ids),
    has_work & is_named,
    has_work = has_work,
    by_name &
      grepl(plain_names(assignment$name), plain_names(names), fixed = TRUE),
    -by_name * nchar(gsub("[^/]", "", names))
  )
}

# A script defines the function. A report may only call it, or read a script.
has_function <- function(name, path, assignment) {
  is_report <- file_role(name) == "report"
  pattern <- paste0("([\\w.]+) *(?:<-|=", if (is_report) "|[(]", ")")
  code <- gather(chunks_in(name, text_in_file(path)), "text")
  wanted <- c(function_names(assignment)[[1]], if (is_report) "source")
  any(wanted %in% all_matches(code, pattern))
}

# The name of the likeliest of `files`, or of each different one that is as
# likely. Each sign counts for more than all the later ones together.
choose_core_file <- function(files, signs, job) {
  names <- as.character(names(files))
  merit <- drop(signs %*% c(8, 4, 2, 1, 0.01))
  uploads <- c(attr(job$files, "uploads"), numeric())[names]
  latest <- max(uploads[signs[, "has_work"] == 1], -Inf)
  is_old <- (uploads < latest) %in% TRUE
  best <- !is_old & merit == max(merit[!is_old], -Inf)
  # Canvas does not say whether two uploads were one attempt or two.
  if (job$site == "canvas") {
    best <- best | merit == max(merit, -Inf)
  }
  best <- intersect(order(-merit, -uploads), which(best))
  names[best][!duplicated(vapply(files[best], file_hash, ""))]
}

judge_core_files <- function(found, ids, has_problems, assignment) {
  required <- required_files(assignment)
  wanted <- paste0(c(ids, "<ID>")[[1]], "_", assignment$name, ".", core_endings)
  names(wanted) <- names(core_endings)
  absent <- required[lengths(found[required]) == 0]
  # A missing file may be inside one that could not be used. In a lab, the
  # knitted page shows the code even if the report is missing.
  unsure <- length(absent) > 0 &&
    (has_problems || (is_lab(assignment) && length(found$knitted) > 0))
  # A lab's files may have any names.
  names <- if (!is_lab(assignment)) unlist(found[lengths(found) == 1])
  named <- core_file_id(names, assignment)
  wrong <- is.na(named) | (length(ids) > 0 & !id_key(named) %in% id_key(ids))
  doubts <- c(
    sentence(
      "These files differ, and any of them could be the one that is meant: %s.",
      vapply(unname(found[lengths(found) > 1]), \(x) toString(backticks(x)), "")
    ),
    if (length(ids) == 0 && !all(wrong)) {
      for_teacher(
        "The names of the files cannot be checked without the student's ID."
      )
    }
  )
  misnamed <- last_part(names[wrong])
  list(
    missing = if (unsure) NA_character_ else toString(wanted[absent]),
    misnamed = if (any(wrong) || length(doubts) == 0) {
      toString(misnamed)
    } else {
      NA_character_
    },
    problems = c(
      if (!unsure) sprintf("`%s` was not handed in.", wanted[absent]),
      sprintf(
        "`%s` should be called `%s`.",
        misnamed,
        wanted[names(names)[wrong]]
      ),
      doubts
    ),
    doubts = doubts,
    has_two_scripts = length(found$script) > 1,
    lacks_code = required[[1]] %in% absent && !unsure
  )
}
