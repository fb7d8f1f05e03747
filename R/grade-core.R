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
  choose <- \(files, role, ...) {
    choose_core_file(files, role, ids, assignment, ...)
  }
  report <- choose(files, "report")
  lines <- if (length(report) == 1) text_in_file(files[[report]])
  is_image <- last_part(names(files)) %in% last_part(image_paths(lines))
  found <- list(
    script = if (!is_lab(assignment)) {
      choose(files, "script", last_part(paths_named_in(lines)))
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

# The file that is most likely to be the script, the report or the knitted
# report, as `role` says. If different files are equally likely, it returns them
# all. `sourced` has the file names that the report uses.
choose_core_file <- function(files, role, ids, assignment, sourced = NULL) {
  files <- files[file_role(names(files)) == role]
  names <- as.character(names(files))
  has_function <- vapply(files, FUN.VALUE = TRUE, function(path) {
    words <- if (role != "knitted") {
      all_matches(text_in_file(path), "([\\w.]+) *(?:<-|=|[(])")
    }
    any(function_names(assignment)[[1]] %in% words)
  })
  # Each sign counts for more than all the later ones together. If there is a
  # tie, the file that is inside the fewest folders wins.
  signs <- cbind(
    id_key(core_file_id(names, assignment)) %in% id_key(ids),
    has_function & tolower(last_part(names)) %in% tolower(sourced),
    has_function,
    grepl(plain_names(assignment$name), plain_names(names), fixed = TRUE)
  )
  merit <- drop(signs %*% c(8, 4, 2, 1)) - nchar(gsub("[^/]", "", names)) / 100
  best <- merit == max(merit, -Inf)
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
    lacks_code = required[[1]] %in% absent && !unsure
  )
}
