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
  found <- list(
    script = if (!is_lab(assignment)) {
      choose(files, "script", paths_named_in(lines))
    },
    report = report,
    knitted = utils::head(choose(files[!is_image], "knitted"), 1)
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
# report, as `role` says. `sourced` has the file names that the report uses.
core_signs <- function(files, role, ids, assignment, sourced = NULL) {
  names <- as.character(names(files))
  # A script defines the function, and a report may only call it.
  after <- if (role == "script") "<-|=" else "<-|=|[(]"
  has_function <- vapply(files, FUN.VALUE = TRUE, function(path) {
    words <- if (role != "knitted") {
      all_matches(text_in_file(path), sprintf("([\\w.]+) *(?:%s)", after))
    }
    any(function_names(assignment)[[1]] %in% words)
  })
  # A lab may have any name, and the unused starter may be the one with ours.
  by_name <- !(is_lab(assignment) & has_function)
  cbind(
    by_name & id_key(core_file_id(names, assignment)) %in% id_key(ids),
    has_function & file_key(names) %in% file_key(sourced),
    has_function = has_function,
    by_name &
      grepl(plain_names(assignment$name), plain_names(names), fixed = TRUE)
  )
}

# The name of the likeliest of `files`, or of each different one that is as
# likely. Each sign counts for more than all the later ones together, and then
# the file that is inside the fewest folders wins.
choose_core_file <- function(files, signs, job) {
  names <- as.character(names(files))
  merit <- drop(signs %*% c(8, 4, 2, 1)) - nchar(gsub("[^/]", "", names)) / 100
  uploads <- c(attr(job$files, "uploads"), numeric())[names]
  latest <- max(uploads[signs[, "has_function"]], -Inf)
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
