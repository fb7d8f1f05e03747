# Finds a student's three core files, and judges their names.

core_endings <- c(script = "R", report = "Rmd", knitted = "html or .pdf")

# Returns the name of the `script`, the `report` and the `knitted` file, where
# there is one, and the `id` that their seeds come from. `missing` and
# `misnamed` are NA if that cannot be told, and `problems` then says why.
find_core_files <- function(student) {
  files <- student$files
  files <- files[!startsWith(as.character(names(files)), earlier_uploads)]
  ids <- c(student$id, ids_in_cell(student$group))
  ids <- ids[!is.na(ids)]
  report <- choose_core_file(files, "report", ids)
  lines <- if (length(report) == 1) text_in_file(files[[report]])
  is_image <- last_part(names(files)) %in% last_part(image_paths(lines))
  found <- list(
    script = student$script %||%
      choose_core_file(files, "script", ids, last_part(paths_named_in(lines))),
    report = report,
    knitted = utils::head(choose_core_file(files[!is_image], "knitted", ids), 1)
  )
  core <- c(found[lengths(found) == 1], judge_core_files(found, ids, student))
  named <- core_file_id(unlist(found))
  core$id <- c(named[id_key(named) %in% id_key(ids)], ids, NA)[[1]]
  core
}

# The ID in a name of the right form, or NA. Capital letters do not matter.
core_file_id <- function(names) {
  pattern <- "(?i)^([0-9a-z]+)_stats102a_hw2[.](?:r|rmd|html|pdf)$"
  name_parts(last_part(names), pattern)[, 1]
}

# The likeliest file for a role, or all of those that are as likely and differ.
# `sourced` are the names that the report uses.
choose_core_file <- function(files, role, ids, sourced = NULL) {
  files <- files[file_role(names(files)) == role]
  names <- as.character(names(files))
  has_game <- vapply(files, FUN.VALUE = TRUE, function(path) {
    role != "knitted" && any(grepl("play_cl *(<-|=|[(])", text_in_file(path)))
  })
  # Each sign outweighs all those after it, and then the shallowest file wins.
  signs <- cbind(
    id_key(core_file_id(names)) %in% id_key(ids),
    has_game & tolower(last_part(names)) %in% tolower(sourced),
    has_game,
    grepl("102a", names, TRUE)
  )
  merit <- drop(signs %*% c(8, 4, 2, 1)) - nchar(gsub("[^/]", "", names)) / 100
  best <- merit == max(merit, -Inf)
  names[best][!duplicated(vapply(files[best], file_hash, ""))]
}

judge_core_files <- function(found, ids, student) {
  wanted <- paste0(c(ids, "<ID>")[[1]], "_stats102a_hw2.", core_endings)
  absent <- lengths(found) == 0
  names <- unlist(found[lengths(found) == 1])
  named <- core_file_id(names)
  wrong <- is.na(named) | (length(ids) > 0 & !id_key(named) %in% id_key(ids))
  doubts <- c(
    sentence(
      "These files differ, and any of them could be the one that is meant: %s.",
      vapply(found[lengths(found) > 1], \(x) toString(backticks(x)), "")
    ),
    if (length(ids) == 0 && !all(wrong)) {
      "The names of the files cannot be checked without the student's ID."
    }
  )
  # What is absent may be in a file that could not be used.
  unsure <- any(absent) && nzchar(student$problems)
  misnamed <- toString(last_part(names[wrong]))
  list(
    missing = if (unsure) NA_character_ else toString(wanted[absent]),
    misnamed = if (any(wrong) || length(doubts) == 0) {
      misnamed
    } else {
      NA_character_
    },
    problems = c(
      if (!unsure) sprintf("`%s` was not handed in.", wanted[absent]),
      sprintf(
        "`%s` should be called `%s`.",
        last_part(names[wrong]),
        wanted[lengths(found) == 1][wrong]
      ),
      doubts
    ),
    has_script = !absent[[1]]
  )
}
