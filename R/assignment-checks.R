# Checks each of make_assignment()'s arguments.

check_assignment_name <- function(name, call) {
  pattern <- "^[A-Za-z0-9][A-Za-z0-9_.-]{0,99}\\z"
  fits <- rlang::is_string(name) &&
    grepl(pattern, name, perl = TRUE, useBytes = TRUE)
  if (!fits) {
    wanted <- "part of a file's name, made of letters, digits, _ and -"
    abort_argument(name, "name", wanted, call)
  }
  as.vector(name)
}

check_lab_settings <- function(given, call) {
  unused <- setdiff(given, c("game", "name", "n_games", "functions", "points"))
  if (length(unused) > 0) {
    problem <- "A lab has no {.arg {unused}}."
    hint <- "It has {.arg name}, {.arg n_games}, {.arg functions} and
             {.arg points}."
    abort("argument", c(problem, i = hint), call)
  }
}

# `setting(name, otherwise)` returns the argument called `name`, or `otherwise`
# if the teacher did not give it.
check_game_settings <- function(setting, call) {
  boards <- as_board_list(setting("board", standard_board()))
  boards <- unname(lapply(boards, check_board, call))
  n_players <- setting("n_players", 1:3)
  wanted <- "numbers of players"
  if (length(n_players) == 0) {
    abort_argument(n_players, "n_players", paste(wanted, "from 1 to 3"), call)
  }
  n_players <- check_among(n_players, 3, "n_players", wanted, call, n = NULL)
  colours <- setting("colours", c(chutes = "red", ladders = "yellow"))
  settings <- list(
    board = boards[[1]],
    other_boards = boards[-1],
    spinner = check_homework_spinner(setting("spinner", 6), call),
    rules = check_homework_rules(setting("rules", cl_rules()), call),
    n_players = sort(unique(n_players)),
    part_b = check_flag(setting("part_b", TRUE), "part_b", call),
    colours = check_arrow_colours(colours, call)
  )
  lapply(boards, \(board) run_setups(settings, board, call))
  settings
}

as_board_list <- function(board) {
  if (!is.list(board) || is.object(board) || length(board) == 0) {
    return(list(board))
  }
  # The parts of one board have names such as these, or are pairs of squares.
  parts <- "^(dim|chutes|snakes|ladders|jumps|from|to|starts?|ends?|[0-9]+)$"
  has_parts <- any(grepl(parts, tolower(names(board))))
  several <- all(vapply(board, inherits, TRUE, "cl_board")) ||
    (!has_parts && all(lengths(lapply(board, unlist)) > 2))
  if (several) board else list(board)
}

# Numbers stay as they are, because students' functions are given them. A
# spinner with one face must not become a single number, because a single number
# is read as the number of faces.
check_homework_spinner <- function(spinner, call) {
  checked <- check_spinners(spinner, call)
  if (is_by_player(checked) && n_spinning(checked) != 3) {
    abort(
      "argument",
      c(
        "{.arg spinner} is for {count_of(n_spinning(checked), 'player')}, but
         the homework has games of one, two and three players.",
        i = "Give three spinners. A smaller game uses the first of them."
      ),
      call
    )
  }
  if (is.vector(spinner, "numeric")) {
    as.vector(spinner)
  } else if (!is.list(checked) && length(checked) == 1) {
    make_spinner(checked)
  } else {
    checked
  }
}

check_arrow_colours <- function(colours, call) {
  kinds <- c("chutes", "ladders")
  named <- is.character(colours) &&
    length(colours) == 2 &&
    setequal(names(colours), kinds)
  hues <- if (named) try_quietly(hue_name(colours))
  if (!is.character(hues) || anyNA(hues) || anyDuplicated(hues)) {
    hint <- "For example, {.code c(chutes = \"red\", ladders = \"green\")}. The
             marker cannot tell black, white or grey from the board's lines."
    wanted <- "two clearly different colours, named `chutes` and `ladders`"
    abort_argument(colours, "colours", wanted, call, hint)
  }
  colours[kinds]
}

check_function_names <- function(functions, roles, call) {
  valid <- is.character(functions %||% character()) &&
    all(rlang::names2(functions) %in% roles) &&
    !anyNA(functions) &&
    all(nzchar(functions) & validEnc(as.character(functions)))
  if (!valid) {
    wanted <- paste("text, named after the functions", toString(roles))
    hint <- "For example, {.code c(play_cl = \"play_solo\")}."
    abort_argument(functions, "functions", wanted, call, hint)
  }
  names <- lapply(roles, \(role) {
    union(functions[names(functions) == role], role)
  })
  twice <- unlist(names)[duplicated(unlist(names))]
  if (length(twice) > 0) {
    problem <- "Two functions cannot both be called {describe(twice[[1]])}."
    abort("argument", c(problem, i = "Change {.arg functions}."), call)
  }
  if (length(functions) > 0) functions
}

check_points <- function(points, assignment, call) {
  names <- if (is.numeric(points)) as_utf8(rlang::names2(points))
  valid <- is.numeric(points) &&
    length(points) > 0 &&
    all(is.finite(points) & points >= 0 & nzchar(plain_names(names))) &&
    !anyDuplicated(plain_names(names))
  if (!valid) {
    abort_argument(points, "points", "a number for each part, by name", call)
  }
  parts <- parts_in(assignment)
  others <- setdiff(names, parts)
  # A part that the teacher adds must not look like a mistyped name of one of
  # these.
  known <- c(all_roles(), parts, assignment$functions)
  is_near <- utils::adist(plain_names(others), plain_names(known)) <= 2
  is_taken <- plain_names(others) %in% plain_names(score_columns)
  bad <- others[rowSums(is_near) > 0 | is_taken | grepl("out_?of$", others)]
  if (length(bad) > 0) {
    problem <- "There is no part called {describe(bad[[1]])}."
    hint <- "The parts are {.field {parts}}. A part of your own needs quite
             another name."
    abort("argument", c(problem, i = hint), call)
  }
  stats::setNames(as.double(points), names)
}

# The other columns of a table of scores or marks.
score_columns <- c(
  c("id", "name", "email", "site", "site_id", "section", "cap", "score"),
  c("group", "reasons", "comment", "needs", "files", "given", "notes")
)

check_deductions <- function(deductions, call) {
  mistakes <- names(usual_deductions)
  given <- deductions %||% data.frame(mistake = character(), share = numeric())
  valid <- is.data.frame(given) &&
    is.numeric(given[["share"]]) &&
    isTRUE(all(given$share >= 0 & given$share <= 1)) &&
    length(given[["mistake"]]) == nrow(given) &&
    all(given$mistake %in% mistakes) &&
    !anyDuplicated(given$mistake)
  if (!valid) {
    wanted <- "a data frame of each `mistake` and its `share`, from 0 to 1"
    hint <- cli::format_inline("The mistakes are {.val {mistakes}}.")
    abort_argument(deductions, "deductions", wanted, call, hint)
  }
  share <- replace(usual_deductions, as.character(given$mistake), given$share)
  data.frame(mistake = mistakes, share = unname(share))
}
