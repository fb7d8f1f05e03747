#' The seeds, rules and random board of the homework
#'
#' In the homework, each student simulates three runs of games, with one, two
#' and three players. `homework_seed()` gives the seed of each run, which comes
#' from the student's ID:
#'
#' | Players | Seed |
#' |---|---|
#' | 1 | The ID. |
#' | 2 | The ID with its digits reversed. |
#' | 3 | The number that `sample(1e4, 1)` gives with the ID as the seed. |
#'
#' `homework_rules()` adapts house rules to one run. If `start` has a square for
#' each of three players, it keeps those of the players in the run. Part B uses
#' the faces 1, 2, 3, 5, 7, 11 and 13, so any other face is taken out of
#' `again_on` and `enter_on`, with a message. A rule that has no face left does
#' not apply in Part B.
#'
#' `homework_board()` gives the board that the report template
#' `"chutes-and-ladders"` uses in Part B. It has 11 x 13 squares, 13 chutes and
#' 11 ladders, and no player can get stuck under Part B's rules. Each jump is 24
#' to 28 squares long, which is about two rows. So the arrows are short and easy
#' to follow, and a game under the standard rules takes at least four turns.
#'
#' None of these functions changes the state of R's random number generator.
#'
#' @inheritParams play_cl
#' @param id `character(1)`. A student ID of one to nine digits. Put it in
#'   quotes, because a number loses any zeros at its start. A number is accepted
#'   only if it has all nine digits.
#' @param n_players `numeric`. The number of players in the run: 1, 2 or 3.
#'   `homework_seed()` takes several at once.
#' @param part `character(1)`. The part of the homework, `"A"` or `"B"`.
#'
#' @return `homework_seed()` returns an integer for each of `n_players`.
#'   `homework_rules()` returns a `cl_rules`, and `homework_board()` a
#'   `cl_board`.
#' @seealso [use_homework()], [answer_key()], `vignette("teachers")`.
#' @export
#' @examples
#' homework_seed("012345670", 1:3)
#'
#' set.seed(homework_seed("012345670", n_players = 2))
#' play_cl(n_players = 2)
#'
#' homework_rules(cl_rules(again_on = c(1, 6)), part = "B")
#'
#' show_board(homework_board("012345670"))
homework_seed <- function(id, n_players) {
  call <- current_env()
  check_given(id = missing(id), n_players = missing(n_players))
  id <- check_student_id(id, call)
  wanted <- "numbers of players"
  n_players <- check_among(n_players, 3, "n_players", wanted, call, n = NULL)
  run_seeds(id)[n_players]
}

#' @rdname homework_seed
#' @export
homework_rules <- function(rules, n_players = 3, part = c("A", "B")) {
  call <- current_env()
  check_given(rules = missing(rules))
  rules <- check_homework_rules(rules, call)
  wanted <- "a number of players"
  n_players <- check_among(n_players, 3, "n_players", wanted, call)
  if (check_choice(part, c("A", "B"), "part", call) == "B") {
    inform_part_b_rules(rules)
    rules <- part_b_rules(rules)
  }
  run_rules(rules, n_players)
}

#' @rdname homework_seed
#' @export
homework_board <- function(id, ..., rules = cl_rules()) {
  call <- current_env()
  check_given(id = missing(id))
  check_no_dots()
  make_random_board(
    n_rows = part_b_size$n_rows,
    n_cols = part_b_size$n_cols,
    n_chutes = part_b_size$n_chutes,
    n_ladders = part_b_size$n_ladders,
    shortest_chute = 24,
    longest_chute = 28,
    shortest_ladder = 24,
    longest_ladder = 28,
    spinner = part_b_faces,
    rules = part_b_rules(check_homework_rules(rules, call)),
    seed = check_student_id(id, call)
  )
}

# The seeds of runs 1 to 3, for an ID that has been checked.
run_seeds <- function(id) {
  reversed <- intToUtf8(rev(utf8ToInt(id)))
  c(as.integer(c(id, reversed)), with_seed(id, sample(1e4, 1)))
}

# One ID, as text. `arg` names it in an error.
check_student_id <- function(id, call, arg = "id") {
  if (is.factor(id)) {
    id <- as.character(id)
  }
  if (length(id) == 1 && is_whole(id) && id >= 0) {
    if (id < 1e8) {
      abort(
        "argument",
        c(
          "{.arg {arg}} is the number {describe(id)}, which may have lost zeros
           at its start.",
          i = "Put the ID in quotes, or read it from its file as text."
        ),
        call
      )
    }
    id <- sprintf("%.0f", id)
  }
  if (!rlang::is_string(id) || !grepl("^[0-9]+$", id, useBytes = TRUE)) {
    abort_argument(id, arg, "one student ID, made only of digits", call)
  }
  if (nchar(id) > 9) {
    abort(
      "argument",
      c(
        "{.arg {arg}} is {describe(id)}, which has {nchar(id)} digits.",
        i = "A longer ID or its reverse may be too large for a seed, so use the
             last nine digits."
      ),
      call
    )
  }
  as.vector(id)
}

# Rules that suit all three runs.
check_homework_rules <- function(rules, call) {
  rules <- check_rules(rules, call)
  refuse_own_rule(rules, call)
  n_starts <- length(given_starts(rules))
  if (!n_starts %in% c(1, 3)) {
    abort(
      "argument",
      c(
        "{.arg rules} has {n_starts} starting squares, but the homework has
         games of one, two and three players.",
        i = "Give one square for everyone, or three. A smaller game uses the
             first of the three."
      ),
      call
    )
  }
  rules
}

# The rules of the run that has `n_players`.
run_rules <- function(rules, n_players) {
  with_starts(rules, utils::head(given_starts(rules), n_players))
}

# `rules` without the faces that Part B's spinner lacks.
part_b_rules <- function(rules) {
  with_only_faces(rules, part_b_faces)
}

inform_part_b_rules <- function(rules) {
  listed <- listed_faces(rules)
  for (name in names(listed)) {
    lacking <- setdiff(listed[[name]], part_b_faces)
    if (length(lacking) > 0) {
      inform(
        "part_b_rules",
        paste0(
          "Part B leaves ",
          format_some(lacking),
          " out of `",
          name,
          "`, because its spinner has no such face."
        )
      )
    }
  }
}

# The checked set-up of each of an assignment's runs, named by its players.
run_setups <- function(assignment, board, call) {
  lapply(rlang::set_names(assignment$n_players), function(n) {
    spinner <- for_players(assignment$spinner, n)
    prepare_cl(n, spinner, board, run_rules(assignment$rules, n), call)$setup
  })
}

# The assignment, with the spinner and the rules of Part B.
in_part_b <- function(assignment) {
  assignment$spinner <- part_b_faces
  assignment$rules <- part_b_rules(assignment$rules)
  assignment
}
