#' Check a student's answers to the homework
#'
#' Judges a table of answers to questions a to f and 5, for one part of the
#' homework. A correct game gives different numbers from [answer_key()] if it
#' draws its spins in another way. So each answer is also compared with the
#' range of values that a correct game could give, which comes from
#' [solve_cl()].
#'
#' | Verdict | Meaning |
#' |---|---|
#' | `"exact"` | It is the key's answer, to the digits given. |
#' | `"plausible"` | A right game could give it. |
#' | `"wrong"` | A right game would almost never give it. |
#' | `"missing"` | It is `NA`, or its row or column is not there. |
#'
#' A correct report, with both its tables, gets a `"wrong"` at most once in
#' 1,000 checks. A proportion is taken to have at least two decimal places, so
#' 0.5 means 0.50. A 0 is taken to have as many as the table's other
#' proportions. See [make_assignment()] for questions of your own.
#'
#' `cause` names the mistake if it is a common one. It can be a percentage or a
#' count instead of a proportion, the fewest turns that were seen instead of the
#' fewest that are possible, or the answers to another game. It can also be
#' counting only the winner's turns, using another meaning of "close", counting
#' players who took no sixth turn, or giving the square before a jump. One
#' number can fit these last four mistakes by chance, so they are named only if
#' they explain all the remaining wrong numbers in the table.
#'
#' With `bump`, a game may be too large to solve. The answers are then compared
#' with a million simulated games instead, with a margin for the error of that
#' simulation.
#'
#' @inheritParams answer_key
#' @inheritParams homework_seed
#' @inheritParams play_cl
#' @param answers `data.frame`. A row for each run, with its `n_players` and the
#'   columns `min_turns`, `win_prob_1` to `win_prob_3`, `p_min`, `p_close`,
#'   `max_turns`, `likeliest_square` and `p_shorter`, as in [answer_key()].
#'   Other columns are ignored.
#'
#' @return A data frame with a row for each answer: `n_players`, `statistic`,
#'   `given`, `key`, `verdict` and `cause`. A question that has no answer in
#'   this game, such as f if nobody takes a sixth turn, has no row unless the
#'   student has answered it.
#' @seealso [grade_homework()], which does this for a whole class.
#' @export
#' @examples
#' answers <- answer_key("012345670")
#' answers$min_turns <- c(7, 7, 7)
#' checked <- check_answers(answers, "012345670")
#' checked[checked$verdict != "exact", ]
check_answers <- function(
  answers,
  id,
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  n_games = 10000,
  assignment = NULL
) {
  call <- current_env()
  check_given(answers = missing(answers), id = missing(id))
  check_no_dots()
  short <- c("board", "spinner", "rules", "n_games")
  assignment <- resolve_assignment(assignment, short, call)
  check_has_answers(assignment, call)
  cells <- read_answers(answers, assignment, "answers", call)
  id <- check_student_id(id, call)
  laws <- run_laws(
    run_setups(assignment, assignment$board, call),
    assignment,
    call
  )
  other_games <- function() {
    standard <- replace(assignment, c("spinner", "rules"), list(6, cl_rules()))
    setups <- run_setups(standard, standard_board(), call)
    list("the standard game of Part A" = key_cells(id, setups, assignment))
  }
  judged <- judge_answers(cells, id, laws, assignment)
  explain_answers(judged, laws, other_games)
}

# The cells of answer_cells(), with the `text` of each and the number that is
# `given`.
read_answers <- function(answers, assignment, arg, call) {
  if (is.matrix(answers)) {
    answers <- as.data.frame(answers)
  }
  if (!is.data.frame(answers)) {
    abort_argument(answers, arg, "a data frame", call)
  }
  column <- function(name) {
    at <- which(plain_names(names(answers)) == plain_names(name))
    if (length(at) > 1) {
      abort("argument", "{.arg {arg}} has two columns {.field {name}}.", call)
    }
    cells <- if (length(at) == 1) utils::head(answers[[at]], 100)
    text <- \(x) if (length(x) > 1) "several values" else trimws(as_text(x))
    vapply(cells, text, "", USE.NAMES = FALSE)
  }
  runs <- column("n_players")
  players <- assignment$n_players
  if (length(runs) == 0 && length(players) == 1 && nrow(answers) == 1) {
    runs <- players
  }
  if (length(runs) == 0 || anyDuplicated(runs) || !all(runs %in% players)) {
    problem <- "{.arg {arg}} must have a column {.field n_players}, with one row
                for each of {players}."
    abort("argument", problem, call)
  }
  cells <- answer_cells(assignment)
  columns <- sapply(unique(cells$statistic), column, simplify = FALSE)
  cell <- \(n, name) columns[[name]][match(n, runs)]
  text <- mapply(cell, cells$n_players, cells$statistic)
  cells$text <- replace(text, text %in% c(NA, "NA"), "")
  number <- suppressWarnings(as.double(sub("\\s*%$", "", cells$text)))
  number <- number / ifelse(endsWith(cells$text, "%"), 100, 1)
  cells$given <- replace(number, !is.finite(number), NA)
  cells
}
