# Prints an assignment as a summary for the teacher.

#' @export
print.chancegames_assignment <- function(x, ...) {
  line <- function(label, text) {
    strwrap(text, report_width(), initial = paste0(label, ": "), prefix = "  ")
  }
  files <- paste0("<ID>_", x$name, ".", core_endings[required_files(x)])
  functions <- paste0(vapply(function_names(x), `[[`, "", 1), "()")
  points <- toString(paste(names(x$points), x$points))
  cat_lines(
    paste("Assignment:", usual_assignments[[x$game]]$title),
    line("Files", toString(files)),
    line("Functions", toString(functions)),
    if (!is_lab(x)) {
      unlist(Map(line, names(assignment_lines(x)), assignment_lines(x)))
    },
    line("Points", paste0(points, " (", sum(x$points), " in all)"))
  )
  invisible(x)
}

assignment_lines <- function(x) {
  board <- x$board
  counts <- c(
    board$n_rows,
    board$n_cols,
    nrow(board$chutes),
    nrow(board$ladders)
  )
  others <- count_of(length(x$other_boards), "other")
  players <- paste(toString(x$n_players), "player")
  c(
    Board = paste0(
      describe_counts(counts),
      if (length(x$other_boards) > 0) paste(", or", others)
    ),
    Spinner = paste(
      spinner_sentences(check_spinners(x$spinner, NULL)),
      collapse = " "
    ),
    Rules = paste(rules_in_words(x$rules), collapse = " "),
    Runs = paste0(
      count_of(x$n_games, "game"),
      " each, with ",
      players,
      if (!identical(x$n_players, 1L)) "s"
    ),
    `Part B` = if (x$part_b) describe_counts(unlist(part_b_size)) else "none",
    Colours = toString(paste(x$colours, names(x$colours))),
    Questions = toString(c("a to f", names(x$questions)))
  )
}
