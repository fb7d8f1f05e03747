# A row for each game that a class finishes, in memory and in a file.

class_folder <- function() {
  tools::R_user_dir("chancegames")
}

# The file is made in `folder` when the first game ends. NULL means no file.
new_record <- function(folder = NULL) {
  rlang::env(emptyenv(), rows = list(), folder = folder, path = NULL)
}

record_game <- function(record, player, game) {
  number <- length(record$rows) + 1L
  row <- c(
    list(game = number, player = player),
    game[c("pick", "opened", "final", "prize")],
    list(strategy = strategy_played(game), won = game$won)
  )
  record$rows[[number]] <- row
  if (!is.null(record$folder)) {
    save_row(record, row)
  }
}

# A lesson goes on even if the file cannot be written.
save_row <- function(record, row) {
  lines <- csv_lines(row)
  if (is.null(record$path)) {
    dir.create(record$folder, showWarnings = FALSE, recursive = TRUE)
    start <- format(Sys.time(), "monty-%Y-%m-%d-%H%M-")
    record$path <- tempfile(start, record$folder, ".csv")
  } else {
    lines <- lines[-1]
  }
  written <- try_quietly(write(lines, record$path, append = TRUE))
  if (inherits(written, "condition")) {
    inform(
      "not_saved",
      paste("The class's games cannot be saved in", record$folder),
      "Download them from the first screen, or call class_games() before R quits."
    )
    record$folder <- record$path <- NULL
  }
}

recorded_games <- function(record) {
  column <- \(name, empty) c(empty, unlist(pluck(record$rows, name)))
  new_class_games(Map(
    column,
    rlang::set_names(names(class_columns)),
    class_columns
  ))
}

games_response <- function(record) {
  shiny::httpResponse(
    content_type = "text/csv",
    content = paste0(csv_lines(recorded_games(record)), "\n", collapse = ""),
    headers = list(`Cache-Control` = "no-store")
  )
}

inform_games <- function(record) {
  n <- length(record$rows)
  if (n > 0) {
    inform(
      "class_games",
      paste0("The class played ", count_of(n, "game"), ". To see them, run:"),
      "  games <- chancegames::class_games(); summary(games); plot(games)",
      sprintf("They are also in %s", record$path)
    )
  }
}
