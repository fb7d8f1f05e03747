#' Start the homework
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
#' An `assignment` can change the names, the runs and the questions. For a lab
#' there is only the report, as from [use_lab()]. A report records the settings
#' that it was written with, and [grade_homework()] compares them with its own.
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
#' @return The paths of the files, invisibly.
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
  n_games = 10000,
  assignment = NULL
) {
  call <- current_env()
  check_given(id = missing(id))
  check_no_dots()
  id <- check_student_id(id, call)
  check_folder_path(dir, "dir", call)
  short <- c("board", "spinner", "rules", "n_games")
  assignment <- resolve_assignment(assignment, short, call)
  if (!is_lab(assignment)) {
    # The report draws the board, so refuse one that is too large to draw.
    board_squares(assignment$board, call)
    check_part_b(assignment, call)
  }
  texts <- starter_files(assignment, id)
  check_free_names(texts, assignment, call)
  paths <- file.path(dir, paste0(id, "_", assignment$name, ".", names(texts)))
  write_new_files(paths, texts, call)
  if (!is_lab(assignment)) {
    warn_starter_traps(assignment, call)
    if (assignment$part_b) {
      inform_part_b_rules(assignment$rules)
    }
    inform_close(assignment$rules)
  }
  inform("written", paste("Wrote", encodeString(paths, quote = '"')))
  invisible(paths)
}

# A function must not be named after one of the starter's own objects.
check_free_names <- function(texts, assignment, call) {
  assigned <- sub(" <- .*", "", unlist(strsplit(texts, "\n", fixed = TRUE)))
  taken <- intersect(assignment$functions, assigned[duplicated(assigned)])
  if (length(taken) > 0) {
    problem <- "The starter uses the name {describe(taken[[1]])} already."
    hint <- "Choose another in {.arg functions}."
    abort("argument", c(problem, i = hint), call)
  }
}

check_part_b <- function(assignment, call) {
  empty <- make_board(n_rows = part_b_size$n_rows, n_cols = part_b_size$n_cols)
  withCallingHandlers(
    if (assignment$part_b) run_setups(in_part_b(assignment), empty, NULL),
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
warn_starter_traps <- function(assignment, call) {
  setup <- last_of(run_setups(assignment, assignment$board, call))
  traps <- prepare_setup(setup, call)$traps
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
