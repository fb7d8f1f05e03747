# What is marked by reading a student's files: style, flowcharts, collaborators,
# and whether their answers may come from this package.

# lintr takes about a second for 300 lines.
lint_lines_limit <- 3000

# Returns the number of complaints as `style`, and the first few as `lints`.
judge_style <- function(files, names, plan) {
  code <- lapply(names, numbered_code, files)
  lines <- gather(code, "text")
  if (length(lines) > lint_lines_limit || sum(nchar(lines)) > 3e5) {
    text <- "The style was not checked, because the code is too long."
    return(list(style = NA_integer_, problems = text))
  }
  student <- start_student(NULL, 120, plan$confinement)
  on.exit(student$end())
  lint <- \(code, name) lint_code(code, name, student)
  found <- try_quietly(do.call(rbind, Map(lint, code, last_part(names))))
  if (!is.data.frame(found) || any(found$type == "error")) {
    text <- "The style was not checked, because R cannot read some of the code."
    return(list(style = NA_integer_, problems = text))
  }
  text <- "lintr has %s about the style, which should be the tidyverse's."
  list(
    style = nrow(found),
    problems = sprintf(text, count_of(nrow(found), "complaint"))[
      nrow(found) > 0
    ],
    lints = utils::head(found$text, 20)
  )
}

# The `text` of a file's code, and the `number` of each line in the file.
numbered_code <- function(name, files) {
  lines <- text_in_file(files[[name]]) %||% "("
  if (file_role(name) == "script") {
    return(list(text = lines, number = seq_along(lines)))
  }
  chunks <- report_chunks(lines)
  text <- as.character(gather(chunks, "text"))
  number <- unlist(lapply(chunks, \(x) x$before + seq_along(x$text)))
  # Options for knitr are not code, and a chunk may end with an empty line.
  keep <- grepl("\\S", text) & !startsWith(text, "#|")
  list(text = text[keep], number = number[keep])
}

lint_code <- function(code, name, student) {
  lints <- if (any(nzchar(code$text))) student$ask("lint_their_code", code$text)
  new_frame(
    type = as.character(lints$type),
    text = sprintf(
      "%s, line %d: %s",
      name,
      code$number[lints$line],
      lints$message
    )
  )
}

# A report without its code, its pseudocode and its comments.
report_prose <- function(lines) {
  is_fence <- grepl("^\\s*```[^`]*$", lines)
  text <- paste(lines[cumsum(is_fence) %% 2 == 0 & !is_fence], collapse = "\n")
  strsplit(gsub("(?s)<!--.*?-->", "", text, perl = TRUE), "\n")[[1]]
}

# Counts the images that the report includes and that were handed in.
judge_flowcharts <- function(files, report) {
  lines <- text_in_file(files[[report]])
  code <- lapply(report_chunks(lines), \(chunk) parsed_or_null(chunk$text))
  code <- do.call(c, c(list(expression()), code))
  showing <- c("include_graphics", "readPNG", "readJPEG", "image_read")
  shows <- any(showing %in% all.names(code))
  images <- grep(
    "(?i)[.](png|jpe?g|gif|svg|pdf|webp)$",
    strings_in(code),
    perl = TRUE,
    value = TRUE
  )
  paths <- unique(c(image_paths(report_prose(lines)), if (shows) images))
  names <- unique(tolower(local_images(paths)))
  found <- names %in% tolower(last_part(names(files)))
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
    return(list(flowcharts = NA_integer_, problems = sentence(text)))
  }
  text <- "It includes %s, but each of three functions needs a flowchart."
  list(
    flowcharts = n,
    problems = c(
      sprintf("It includes `%s`, which was not handed in.", names[!found]),
      if (n < n_flowcharts) sprintf(text, count_of(n, "image"))
    )
  )
}

n_flowcharts <- 3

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
borrowed_answers <- function(code) {
  ours <- c("answer_key", "simulate_cl", "solve_cl", "solve_squares", "play_cl")
  lines <- parsed_lines(code)
  in_full <- \(x) if (rlang::is_call(x, c("::", ":::"))) deparse(x)
  full <- as.character(unlist(lapply(lines, search_calls, in_full)))
  used <- unlist(lapply(lines, \(line) all.names(as.expression(line))))
  bare <- setdiff(used, c(unlist(lapply(lines, names_set_by)), "play_cl"))
  named <- sub("^chancegames:+", "", grep("^chancegames:", full, value = TRUE))
  intersect(ours, c(named, if ("chancegames" %in% used) bare))
}
