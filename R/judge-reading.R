# What is judged by reading a student's files: flowcharts, collaborators, and
# whether their answers may come from this package.

# The names of the images that must be handed in.
local_images <- function(paths) {
  last_part(paths[!grepl("^(https?|data):", paths)])
}

# Counts the images that the report includes and that were handed in.
# `files` are the names of all their files.
judge_flowcharts <- function(lines, files, assignment) {
  n_flowcharts <- length(roles_in(assignment))
  code <- as.expression(code_lines(report_chunks(lines))$lines)
  showing <- c("include_graphics", "readPNG", "readJPEG", "image_read")
  shows <- any(showing %in% all.names(code))
  images <- grep(
    "(?i)[.](png|jpe?g|gif|svg|pdf|webp)$",
    strings_in(code),
    perl = TRUE,
    value = TRUE
  )
  paths <- unique(c(image_paths(report_prose(lines)), if (shows) images))
  names <- unique(file_key(local_images(paths)))
  images <- files[match(names, file_key(files), 0)]
  found <- names %in% file_key(files)
  n <- sum(found) + sum(startsWith(paths, "data:image"))
  unseen <- any(grepl("^https?:", paths)) ||
    (shows &&
      any(
        c("paste", "paste0", "sprintf", "list.files") %in%
          unlist(lapply(code, calls_beside, showing))
      )) ||
    any(c("grViz", "mermaid", "render_graph") %in% all.names(code)) ||
    any(grepl("^\\s*```+\\s*[{](dot|mermaid|tikz)", lines))
  if (n < n_flowcharts && unseen) {
    text <- "Count the flowcharts by eye, because some may be drawn by code, or
      come from the web."
    return(list(problems = for_teacher(sentence(text)), images = images))
  }
  list(
    flowcharts = n,
    images = images,
    problems = c(
      sprintf("It includes `%s`, which was not handed in.", names[!found]),
      if (n == 0) "It includes no image, but each function needs a flowchart."
    )
  )
}

calls_beside <- function(line, names) {
  called <- called_in(line)
  if (any(names %in% called)) called
}

# The other IDs at the top of the report, or just after a word about working
# together. The seed of run 2 is the student's own ID reversed.
find_collaborators <- function(lines, id) {
  prose <- grep("\\S", report_prose(lines), value = TRUE)
  after <- outer(grep("collab|partner|worked with", prose, TRUE), 0:4, `+`)
  lines <- c(
    prose[seq_along(prose) %in% c(1:15, after)],
    grep("#.*collab", lines, TRUE, value = TRUE)
  )
  width <- if (isTRUE(nchar(id) > 5)) nchar(id) else 9
  pattern <- "(?<![\\w.-])(\\d{%d}|\\d{3}[- ]\\d{3}[- ]\\d{3})(?![\\w-]|[.]\\d)"
  ids <- gsub("[- ]", "", all_matches(lines, sprintf(pattern, width)))
  ids <- unique(ids)
  reversed <- paste(rev(strsplit(id, "")[[1]]), collapse = "")
  ids[!id_key(ids) %in% id_key(c(id, reversed))]
}

# The functions of this package that give answers, and that the code uses
# without defining them.
borrowed_answers <- function(lines) {
  ours <- c("answer_key", "solve_squares", game_functions())
  in_full <- \(x) if (rlang::is_call(x, c("::", ":::"))) deparse(x)
  full <- as.character(unlist(lapply(lines, search_calls, in_full)))
  used <- unlist(lapply(lines, \(line) all.names(as.expression(line))))
  bare <- setdiff(used, c(unlist(lapply(lines, names_set_by)), all_roles()))
  named <- sub("^chancegames:+", "", grep("^chancegames:", full, value = TRUE))
  intersect(ours, c(named, if ("chancegames" %in% used) bare))
}
