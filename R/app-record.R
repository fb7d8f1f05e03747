# A row for each game that a class finishes, in memory and in a file.

class_folder <- function() {
  tools::R_user_dir("chancegames")
}

# The file is made in `folder` when the first game ends. NULL means no file.
new_record <- function(folder = NULL) {
  rlang::env(
    emptyenv(),
    rows = list(),
    n_saved = 0,
    folder = folder,
    path = NULL
  )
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
    was_saved <- record$n_saved == number - 1
    if (!save_rows(record) && was_saved) inform_not_saved(record)
  }
}

# Saves the games that are not saved yet, and returns whether the file has every
# game. If it does not, the lesson goes on, and the next game tries again.
save_rows <- function(record) {
  # The names sort by the time of the first game.
  start <- sub(
    ".",
    "",
    format(Sys.time(), "monty-%Y-%m-%d-%H%M-%OS3-"),
    fixed = TRUE
  )
  record$path <- record$path %||% tempfile(start, record$folder, ".csv")
  is_new <- !file.exists(record$path)
  if (is_new) {
    dir.create(record$folder, showWarnings = FALSE, recursive = TRUE)
    record$n_saved <- 0
  }
  unsaved <- record$rows[seq_along(record$rows) > record$n_saved]
  lines <- csv_lines(rows_as_games(unsaved))
  text <- paste0(if (is_new) lines else lines[-1], "\n", recycle0 = TRUE)
  written <- try_quietly(cat(text, file = record$path, sep = "", append = TRUE))
  if (!inherits(written, "condition")) {
    record$n_saved <- length(record$rows)
  }
  record$n_saved == length(record$rows)
}

inform_not_saved <- function(record) {
  inform(
    "not_saved",
    paste("The class's latest games cannot be saved in", record$path),
    "Download them from the first screen, or call class_games() before R quits."
  )
}

rows_as_games <- function(rows) {
  column <- \(name) c(class_columns[[name]], gather(rows, name))
  new_class_games(lapply(rlang::set_names(names(class_columns)), column))
}

recorded_games <- function(record) {
  rows_as_games(record$rows)
}

games_response <- function(record) {
  shiny::httpResponse(
    content_type = "text/csv",
    content = paste0(csv_lines(recorded_games(record)), "\n", collapse = ""),
    headers = list(`Cache-Control` = "no-store")
  )
}

finish_record <- function(record) {
  n <- length(record$rows)
  if (n == 0) {
    return()
  }
  the$class_record <- record
  is_saved <- save_rows(record)
  inform(
    "class_games",
    paste0("The class played ", count_of(n, "game"), ". To see them, run:"),
    "  games <- chancegames::class_games(); summary(games); plot(games)",
    if (is_saved) paste("They are also in", record$path)
  )
  if (!is_saved) {
    inform_not_saved(record)
  }
}
