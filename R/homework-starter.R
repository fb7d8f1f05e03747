#' Start the Chutes and Ladders homework
#'
#' Writes a student's script and report, ready to be filled in. They hold no
#' answers, and the report knits as it is, to HTML, PDF or Word.
#'
#' * `<ID>_stats102a_hw2.R` has the board, and the empty functions
#'   `show_board()`, `play_cl()` and `make_random_board()`.
#' * `<ID>_stats102a_hw2.Rmd` says what to hand in. It has the rules in words,
#'   a picture of the board, places for flowcharts and pseudocode, the numbered
#'   questions of Parts A and B, and the tables `answers_a` and `answers_b`,
#'   which [grade_homework()] marks. It checks the student's functions each time
#'   it knits.
#'
#' If either file already exists, the call stops with an error and writes
#' nothing. You get a warning if a player can get stuck in the game. Part B has
#' its own spinner, so a rule that names a face may change there, as
#' [homework_rules()] describes.
#'
#' @inheritParams homework_seed
#' @inheritParams answer_key
#' @inheritParams play_cl
#' @param dir `character(1)`. The folder for the files. It is created if it does
#'   not exist.
#' @param board `cl_board`, or anything that [as_board()] accepts. The board for
#'   Part A, with at most 10,000 squares.
#'
#' @return The paths of the two files, invisibly.
#' @seealso [answer_key()], `vignette("teachers")`.
#' @export
#' @examples
#' folder <- tempfile()
#' use_homework("012345670", folder, rules = cl_rules("bounce"))
#' list.files(folder)
#' unlink(folder, recursive = TRUE)
use_homework <- function(
  id,
  dir = ".",
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  n_games = 10000
) {
  call <- current_env()
  check_given(id = missing(id))
  check_no_dots()
  id <- check_student_id(id, call)
  check_folder_path(dir, "dir", call)
  n_games <- check_number(n_games, "n_games", call, limit = 1e6)
  setup <- run_setups(spinner, board, rules, call)[[3]]
  # The report draws the board, so refuse one that is too large to draw.
  board_squares(setup$board, call)
  check_part_b(setup$rules, call)
  values <- starter_values(id, setup, n_games)
  paths <- file.path(dir, paste0(values$name, c(".R", ".Rmd")))
  texts <- c(fill_starter("script", values), fill_starter("report", values))
  write_new_files(paths, texts, call)
  warn_starter_traps(setup, call)
  inform_part_b_rules(setup$rules)
  inform_close(setup$rules)
  inform("written", paste("Wrote", encodeString(paths, quote = '"')))
  invisible(paths)
}

check_part_b <- function(rules, call) {
  empty <- make_board(n_rows = 11, n_cols = 13)
  withCallingHandlers(
    run_setups(part_b_faces, empty, part_b_rules(rules), NULL),
    chancegames_error = function(error) {
      message <- "{.arg rules} must also suit the board and spinner of Part B."
      abort("argument", message, call, parent = error)
    }
  )
}

inform_close <- function(rules) {
  if (rule_facts(rules)$spins_again) {
    inform(
      "close",
      "A turn may have several spins. In the starter and the key, a game is",
      "close if another player could win with one more spin, not one more turn."
    )
  }
}

# The package ends a game in which everyone is stuck, but a student's loop does
# not.
warn_starter_traps <- function(setup, call) {
  traps <- prepare_cl(3, setup$spinner, setup$board, setup$rules, call)$traps
  if (length(traps) > 0) {
    warn(
      "unfinished",
      "A player can get stuck in this game, so a student's loop may never end.",
      describe_traps(traps),
      "Change `spinner`, or `overshoot` in `cl_rules()`, or move a chute."
    )
  }
}

# Writes all of the files or none, and never replaces one.
write_new_files <- function(paths, texts, call) {
  taken <- paths[file.exists(paths) | is_link(paths)]
  if (length(taken) > 0) {
    abort(
      "file",
      c(
        "{.file {taken}} already exist{?s/}, so nothing was written.",
        i = "To start again, move your work or choose another {.arg dir}."
      ),
      call
    )
  }
  folder <- dirname(paths[[1]])
  dir.create(folder, showWarnings = FALSE, recursive = TRUE)
  if (!dir.exists(folder)) {
    abort("file", "The folder {.file {folder}} cannot be created.", call)
  }
  withCallingHandlers(
    Map(\(path, text) replace_file(path, charToRaw(text), call), paths, texts),
    error = function(error) unlink(path.expand(paths), expand = FALSE)
  )
}
