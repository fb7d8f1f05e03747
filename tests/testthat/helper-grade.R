example_class <- function(...) {
  system.file("extdata", "class", ..., package = "chancegames", mustWork = TRUE)
}

# The lines of a right submission, with each of `...` in place of its name.
right_submission <- function(...) {
  changed(readLines(example_class("004512337_stats102a_hw2.R")), ...)
}

# `lines`, less the definition of each name in `...`.
without <- function(lines, ...) {
  for (name in c(...)) {
    first <- grep(paste0("^", name, " <-"), lines)
    last <- first + match(TRUE, lines[-seq_len(first)] %in% c("}", ")"))
    lines <- lines[-(first:last)]
  }
  lines
}

# The game of the homework's one-player edition.
solo_game <- "play_solo <- function(board) {
  last <- board$n_rows * board$n_cols
  at <- turns <- 0
  chute_tally <- numeric(nrow(board$chutes))
  ladder_tally <- numeric(nrow(board$ladders))
  while (at < last) {
    turns <- turns + 1
    to <- at + sample(6, 1)
    if (to > last) next
    down <- board$chutes$from == to
    up <- board$ladders$from == to
    chute_tally <- chute_tally + down
    ladder_tally <- ladder_tally + up
    at <- c(board$chutes$to[down], board$ladders$to[up], to)[1]
  }
  list(turns = turns, chute_tally = chute_tally, ladder_tally = ladder_tally)
}"

# Writes each student's script, in a folder of their own, and marks them. The
# rows are named too. A student who has other files is a list, with their script
# first.
grade_files <- function(files, ..., folder = withr::local_tempdir()) {
  for (id in names(files)) {
    own <- if (is.list(files[[id]])) files[[id]] else list(files[[id]])
    names(own)[[1]] <- paste0(id, "_stats102a_hw2.R")
    paths <- file.path(folder, id, names(own))
    lapply(dirname(paths), dir.create, FALSE, TRUE)
    Map(writeLines, own, paths, useBytes = TRUE)
  }
  grades <- grade_homework(file.path(folder, names(files)), ..., seed = 1)
  rownames(grades) <- grades$id
  grades
}

# Runs the lines that a student's page gives for one function, in a new R
# session in their folder. Returns the last value.
replay_of <- function(grades, id, name) {
  details <- grades[id, "details"][[1]]
  lines <- details[[name]]$replay
  run <- function(lines) {
    grDevices::pdf(NULL)
    eval(parse(text = lines), globalenv())
  }
  callr::r(run, list(lines), wd = work_of(details)$source)
}

verdicts <- function(grades, id) {
  columns <- c("play_cl", "make_random_board", "show_board")
  unlist(grades[grades$id == id, columns], use.names = FALSE)
}

skip_without_reports <- function() {
  testthat::skip_on_cran()
  skip_without_pandoc()
  needed <- c("callr", "htmltools", "jsonlite", "lintr", "png", "xml2", "zip")
  lapply(needed, testthat::skip_if_not_installed)
}

# Marks each student's work, from a folder of their own. The rows are named.
grade_work <- function(class, ..., roster = NULL, frame = parent.frame()) {
  work <- Map(with_prefix, class, paste0(names(class), "/"))
  folder <- write_work(do.call(c, unname(work)), frame)
  grades <- grade_homework(read_submissions(folder, roster), ..., seed = 1)
  rownames(grades) <- ifelse(is.na(grades$name), grades$id, grades$name)
  grades
}

# The marks of a teacher who finds nothing wrong in what the marker cannot see.
seen_by_eye <- function(grades, show_board = 10, flowcharts = 10) {
  data.frame(id = grades$id, show_board, flowcharts)
}

read_page <- function(path) {
  paste(readLines(path, encoding = "UTF-8"), collapse = "\n")
}

# The words on each student's page.
page_words <- function(grades, ...) {
  paths <- write_feedback(grades, withr::local_tempdir(), ...)
  words <- \(path) {
    xml2::xml_text(xml2::xml_find_first(xml2::read_html(path), "//body"))
  }
  stats::setNames(
    vapply(paths[1 + seq_len(nrow(grades))], words, ""),
    rownames(grades)
  )
}

# Grades for each ID, in which all is right but for the changes.
class_of <- function(id, ...) {
  right <- list(
    id = id,
    name = "A B",
    site = "canvas",
    site_id = as.character(500 + seq_along(id)),
    file = "a.R",
    play_cl = TRUE,
    make_random_board = TRUE,
    show_board = TRUE,
    missing = "",
    misnamed = "",
    knits = TRUE,
    answers = 1,
    style = 0L,
    flowcharts = 3L,
    collaborators = "",
    problems = ""
  )
  do.call(data.frame, utils::modifyList(right, list(...)))
}

# The points for all that the marker can settle alone.
seen_points <- c(play_cl = 40, make_random_board = 20, answers = 30, style = 10)
