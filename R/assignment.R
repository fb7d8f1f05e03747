#' Describe an assignment
#'
#' An assignment says what students hand in, which game they play, what they are
#' asked, and what each part is worth. Make it once, and give it as `assignment`
#' to [use_homework()], [answer_key()], [check_answers()] and
#' [grade_homework()]. The grades remember it. You can keep it with [saveRDS()].
#'
#' With no other argument, you get the standard homework or lab. A lab has only
#' a `name`, `n_games`, `functions` and `points` to change.
#'
#' @section Parts and points:
#' | `game` | Parts, and their usual points |
#' |---|---|
#' | `"chutes-and-ladders"` | `play_cl` 30, `make_random_board` 15, |
#' | | `show_board` 10, `answers` 30, `style` 5, `flowcharts` 10 |
#' | `"big-deal"` | `play_show` 50, `style` 10, `write_up` 40 |
#' | `"monty-hall"` | `can_open_door` 20, `get_other_door` 30, `style` 10, |
#' | | `write_up` 40 |
#'
#' A part keeps its name here even if you rename its function. `write_up` is the
#' rest of a lab's report, which you mark yourself. See [score_homework()].
#'
#' @section Questions of your own:
#' Each question is asked of every run, after questions a to f. Its name is a
#' column in the starter's tables and in the key. You can add up to 20.
#'
#' An answer that is not the key's is compared with 400 simulated runs. It is
#' wrong only if it is far below the smallest or far above the largest of their
#' answers. The margin on each side is 2.5 times the range of the 10% of their
#' answers at that end, plus twice the smallest gap between two different
#' answers. For a mean or a proportion, a wrong answer is therefore more than
#' about seven standard errors from the expected value.
#'
#' @inheritParams play_cl
#' @param game `character(1)`. `"chutes-and-ladders"`, `"big-deal"` or
#'   `"monty-hall"`.
#' @param name `character(1)` or `NULL`. What follows the student's ID and `_`
#'   in the names of their files. `NULL` means `"stats102a_hw2"`,
#'   `"big-deal-lab"` or `"monty-hall-lab"`.
#' @param board `cl_board`, anything that [as_board()] accepts, or a list of
#'   boards. The students' starter files and the answer key use the first, and
#'   [grade_homework()] accepts any of them.
#' @param rules `cl_rules`. House rules, from [cl_rules()]. `start` is one
#'   square, or three. A game with fewer players uses the first ones.
#' @param n_games `numeric(1)` or `NULL`. The games in each run, at most
#'   1,000,000. `NULL` means 10,000, or 1,000 for the Big Deal.
#' @param n_players `numeric`. The players in each run: any of 1, 2 and 3. If
#'   this is just 1, a student's game needs no argument for the number of
#'   players, and need not name a winner.
#' @param part_b `logical(1)`. Whether students write `make_random_board()`, and
#'   repeat everything on a board of their own.
#' @param functions `character` or `NULL`. Other names for the students'
#'   functions, as in `c(play_cl = "play_solo")`. The starter uses them, and the
#'   marker accepts either name. A game that has another name is not asked for
#'   `n_players` or `spinner` unless it takes them.
#' @param colours `character(2)`. The colours of the `chutes` and the `ladders`,
#'   by name: two different ones of red, orange, yellow, green, blue and purple,
#'   or any shades of those that R knows.
#' @param questions `list` or `NULL`. Questions from `make_question()`, by name.
#' @param points `numeric` or `NULL`. The points for each part, by name. A part
#'   that you leave out does not count. You can add parts of your own, such as
#'   `effort = 10`, to mark by hand.
#' @param deductions `data.frame` or `NULL`. A row for each `mistake` that
#'   [grade_homework()] can name, with the proportion (`share`) of the points
#'   for `play_cl` that it costs. Unless you say otherwise, a `"wrong field"`
#'   costs 0.2, and a `"wrong rule"` or a `"mistyped square"` costs 0.4.
#' @param text `character(1)`. The question, as students will read it.
#' @param answer `function`. Takes one run's table `games`, as from
#'   [simulate_cl()], and returns one number. It must not draw random numbers.
#'   If you write it at the top level of a script, the question keeps a copy of
#'   the variables and functions there that it uses. If its answer ever changes
#'   all the same, you get an error.
#'
#' @return A list of class `chancegames_assignment`, with a field for each
#'   setting that it has. `board` is the first board, and `other_boards` has the
#'   rest. `make_question()` returns a list of its two arguments.
#' @seealso `vignette("teachers")`.
#' @export
#' @examples
#' make_assignment("big-deal")
#'
#' quick <- make_question(
#'   "What proportion of the games took at most 20 turns?",
#'   function(games) mean(games$total_turns <= 20)
#' )
#' solo <- make_assignment(
#'   n_players = 1,
#'   part_b = FALSE,
#'   functions = c(play_cl = "play_solo"),
#'   colours = c(chutes = "red", ladders = "green"),
#'   questions = list(p_quick = quick)
#' )
#' solo
#' answer_key("012345670", assignment = solo)$p_quick
make_assignment <- function(
  game = c("chutes-and-ladders", "big-deal", "monty-hall"),
  ...,
  name = NULL,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  n_games = NULL,
  n_players = 1:3,
  part_b = TRUE,
  functions = NULL,
  colours = c(chutes = "red", ladders = "yellow"),
  questions = NULL,
  points = NULL,
  deductions = NULL
) {
  call <- current_env()
  check_no_dots()
  new_assignment(
    given_arguments(names(formals(make_assignment))[-2], call),
    call
  )
}

#' @rdname make_assignment
#' @export
make_question <- function(text, answer) {
  call <- current_env()
  check_given(text = missing(text), answer = missing(answer))
  if (!rlang::is_string(text) || !grepl("\\S", as_utf8(text))) {
    abort_argument(text, "text", "the words of one question", call)
  }
  if (!is.function(answer) || !takes_arguments(answer, 1)) {
    hint <- "For example, {.code function(games) mean(games$total_turns)}."
    abort_argument(answer, "answer", "a function of `games`", call, hint)
  }
  answer <- with_global_values(answer)
  question <- list(text = as_utf8(text), answer = answer)
  structure(question, answers = fixed_answers(answer))
}

# The values of the arguments in `names` that the user gave, in the call whose
# environment is `frame`.
given_arguments <- function(names, frame) {
  is_given <- \(name) !eval(call("missing", as.name(name)), frame)
  mget(Filter(is_given, names), frame)
}

# `given` has any of make_assignment()'s arguments.
new_assignment <- function(given, call) {
  games <- names(usual_assignments)
  setting <- function(name, otherwise) {
    if (name %in% names(given)) given[[name]] else otherwise
  }
  game <- check_choice(setting("game", games), games, "game", call)
  usual <- usual_assignments[[game]]
  n_games <- given[["n_games"]] %||% usual$n_games
  assignment <- list(
    game = game,
    name = check_assignment_name(given[["name"]] %||% usual$name, call),
    n_games = check_number(n_games, "n_games", call, limit = 1e6)
  )
  if (is_lab(assignment)) {
    check_lab_settings(names(given), call)
  } else {
    assignment <- c(assignment, check_game_settings(setting, call))
    assignment$questions <- check_questions(given$questions, assignment, call)
    assignment$deductions <- check_deductions(given$deductions, call)
  }
  roles <- roles_in(assignment)
  assignment$functions <- check_function_names(given$functions, roles, call)
  unasked <- setdiff(usual$roles, roles)
  points <- given$points %||% usual$points[!names(usual$points) %in% unasked]
  assignment$points <- check_points(points, assignment, call)
  structure(assignment, class = "chancegames_assignment")
}

# Returns `assignment` after checking it. If it is NULL, one is made from the
# arguments that `short` names, such as `board` and `spinner`.
resolve_assignment <- function(assignment, short, call) {
  given <- given_arguments(short, call)
  if (is.null(assignment)) {
    return(new_assignment(given, call))
  }
  if (length(given) > 0) {
    problem <- "Give {.arg assignment} or {.arg {names(given)}}, but not both."
    hint <- "Put {.arg {names(given)}} in {.fn make_assignment}."
    abort("argument", c(problem, i = hint), call)
  }
  if (!inherits(assignment, "chancegames_assignment") || !is.list(assignment)) {
    wanted <- "the result of make_assignment()"
    abort_argument(assignment, "assignment", wanted, call)
  }
  # It may have been edited, or saved by an earlier release.
  fields <- unclass(assignment)
  if (!is.null(fields[["board"]])) {
    fields$board <- c(fields["board"], fields$other_boards, use.names = FALSE)
  }
  new_assignment(fields[names(fields) != "other_boards"], call)
}
