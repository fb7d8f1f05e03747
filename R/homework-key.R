#' Work out each student's answers to the homework
#'
#' For each ID, `answer_key()` plays the runs of the homework, which usually
#' have one, two and three players. Each run gives what a student gets by
#' calling [set.seed()] once, with [homework_seed()], and then playing `n_games`
#' games in a loop. The state of R's random number generator does not change.
#'
#' The answers depend on [RNGkind()], as the students' answers do. You get a
#' message if yours is not R's default. If some games end without a winner, you
#' get one warning, and the answers describe the finished games.
#'
#' @inheritParams simulate_cl
#' @param ids `character`. Student IDs, as [homework_seed()] takes them. Read
#'   them as text, so that they keep any zeros at their start.
#' @param board `cl_board`, anything that [as_board()] accepts, or a `function`.
#'   The board. A function, such as [homework_board()], is given each ID and
#'   returns that student's board. It is called with the ID as the seed.
#' @param rules `cl_rules`. House rules, from [cl_rules()]. `start` must be one
#'   square or three. With three, player 1 starts on the first, player 2 on the
#'   second and player 3 on the third.
#' @param n_games `numeric(1)`. The games in each run, at most 1,000,000.
#' @param rng `character(1)`. Use `"r"` for students who wrote their own game,
#'   and call `sample()` once for each spin. Use `"chacha"` for students who
#'   loop over this package's [play_cl()] with its default generator.
#' @param assignment `chancegames_assignment` or `NULL`. The assignment, from
#'   [make_assignment()]. Give either this or the separate settings, such as
#'   `board` and `spinner`, but not both.
#'
#' @return A data frame with a row for each `id` and `n_players`. `seed` is the
#'   seed of that run. The other columns are named as in
#'   [summary()][summary.cl_result]:
#'
#' | Question | Column | Meaning |
#' |---|---|---|
#' | a | `min_turns` | The fewest turns in a game, all players together. |
#' | b | `win_prob_1` to `win_prob_3` | The proportion that each player won. |
#' | c | `p_min` | The proportion that took `min_possible` turns. |
#' | d | `p_close` | The proportion that were close. |
#' | e | `max_turns` | The most turns in a game. |
#' | f | `likeliest_square` | The most common square after a sixth turn. |
#' | 5 | `p_shorter` | The proportion shorter than the longest game of run 1. |
#'
#' `p_shorter` is given for run 3, and is `NA` for the others. `win_prob` is
#' `NA` for a player who is not in the run. The remaining columns are
#' `min_possible`, `runner_up_square`, `mean_turns`, `sd_turns`, `median_turns`,
#' `mean_rounds` and `p_finish`. `p_min` is `NA` if `min_possible` is, which can
#' happen with `bump`. Your own questions come last. The attribute `setup` holds
#' `board`, `spinner`, `rules`, `n_games` and `rng`.
#' @seealso `vignette("teachers")`. The R Markdown template `"answer-key"` makes
#'   a page and a CSV file of the answers.
#' @export
#' @examples
#' ids <- c("123456789", "012345670")
#' answer_key(ids, rules = cl_rules("bounce"), n_games = 1000)
#'
#' # Part B of the report template, where each student has their own board.
#' primes <- c(1, 2, 3, 5, 7, 11, 13)
#' key <- answer_key(ids, board = homework_board, spinner = primes)
#' key[c("id", "n_players", "min_turns", "max_turns")]
answer_key <- function(
  ids,
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  n_games = 10000,
  rng = "r",
  assignment = NULL
) {
  call <- current_env()
  check_given(ids = missing(ids))
  check_no_dots()
  ids <- check_student_ids(ids, call)
  rng <- check_choice(rng, c("r", "chacha"), "rng", call)
  board_of <- NULL
  if (is.function(board)) {
    board_of <- board
    board <- with_own_board(ids[[1]], board_of, identity, call)
  }
  short <- c("board", "spinner", "rules", "n_games")
  assignment <- resolve_assignment(assignment, short, call)
  check_has_answers(assignment, call)
  setups_on <- \(board) run_setups(assignment, board, call)
  setups <- if (is.null(board_of)) {
    rep(list(setups_on(assignment$board)), length(ids))
  } else {
    lapply(ids, with_own_board, board_of, setups_on, call)
  }
  inform_rng_kind()
  rows <- with_progress("Answering", length(ids), function(progress) {
    lapply(seq_along(ids), function(i) {
      answers <- student_answers(ids[[i]], setups[[i]], assignment, rng, call)
      progress(i)
      answers
    })
  })
  key <- key_frame(ids, do.call(rbind, rows))
  warn_unfinished_runs(key)
  setup <- last_of(setups[[1]])
  attr(key, "setup") <- list(
    board = board_of %||% setup$board,
    spinner = setup$spinner,
    rules = setup$rules,
    n_games = assignment$n_games,
    rng = rng
  )
  key
}

check_has_answers <- function(assignment, call) {
  if (is_lab(assignment)) {
    problem <- "A lab has no table of answers."
    hint <- "{.fn solve_big_deal} and {.fn solve_monty} give the exact values."
    abort("argument", c(problem, i = hint), call)
  }
}

check_student_ids <- function(ids, call) {
  if (length(ids) == 0 || is.data.frame(ids) || !rlang::is_vector(ids)) {
    abort_argument(ids, "ids", "a vector of student IDs", call)
  }
  vapply(
    seq_along(ids),
    function(i) check_student_id(ids[[i]], call, paste0("ids[", i, "]")),
    ""
  )
}

# Calls `use()` on the board that `board_of()` gives for an ID.
with_own_board <- function(id, board_of, use, call) {
  withCallingHandlers(
    use(check_board(with_seed(id, board_of(id)), call)),
    error = function(error) {
      message <- "The game for the ID {id} could not be set up."
      abort("board", message, call, parent = error)
    }
  )
}

inform_rng_kind <- function(kinds = RNGkind()) {
  # The generator and the way of sampling. The others are for normal and
  # binomial draws, which no game makes.
  kind <- kinds[c(1, 3)]
  if (!identical(kind, c("Mersenne-Twister", "Rejection"))) {
    inform(
      "rng_kind",
      paste0("`RNGkind()` is not R's default: it has ", toString(kind), "."),
      "These answers are right only for students who use the same kind."
    )
  }
}

# A matrix with a row for each of one student's runs.
student_answers <- function(id, setups, assignment, rng, call) {
  questions <- assignment$questions
  run <- check_run(assignment$n_games, length(questions) > 0, 1, call)
  # Each of these plays the games of a student's loop.
  source <- c(r = "r", chacha = "fresh_keys")[[rng]]
  play <- function(setup, seed) {
    prepared <- prepare_setup(setup, call)
    with_seed(seed, run_simulation(prepared, run, 6L, source, call))
  }
  seeds <- run_seeds(id)[assignment$n_players]
  sims <- suppressWarnings(
    Map(play, setups, seeds),
    classes = "chancegames_warning_unfinished"
  )
  rows <- lapply(sims, function(sim) {
    is_compared <- sim$setup$n_players == 3 && compares_runs(assignment)
    shorter <- if (is_compared) share_shorter(sim$lengths, sims$`1`$lengths)
    c(key_columns(sim, shorter), ask_questions(questions, sim$games, call))
  })
  cbind(n_players = assignment$n_players, seed = seeds, do.call(rbind, rows))
}

key_columns <- function(sim, p_shorter) {
  stats <- pluck(cl_estimates(as_runs(sim), level = NULL), "estimate")
  stats[paste0("win_prob_", 1:3)] <- stats$win_prob[1:3]
  stats$runner_up_square <- runner_up_square(sim$squares)
  stats$p_shorter <- p_shorter %||% NA
  vapply(stats[key_statistics], as.double, 1)
}

# The proportion of games in `three` that are shorter than the longest in `one`.
share_shorter <- function(three, one) {
  if (nrow(one) == 0) {
    return(NA_real_)
  }
  share(sum(three$n[three$total_turns < max(one$total_turns)]), sum(three$n))
}

key_frame <- function(ids, answers) {
  key <- data.frame(
    id = rep(ids, each = nrow(answers) / length(ids)),
    answers,
    row.names = NULL
  )
  whole <- c("n_players", "seed", "likeliest_square", "runner_up_square")
  key[whole] <- lapply(key[whole], as.integer)
  key
}

warn_unfinished_runs <- function(key) {
  n_runs <- sum(key$p_finish < 1)
  if (n_runs > 0) {
    warn(
      "unfinished",
      paste0(
        "Some games ended without a winner, in ",
        format_count(n_runs),
        " of ",
        count_of(nrow(key), "run"),
        "."
      ),
      "The answers describe only the finished games: see the column `p_finish`."
    )
  }
}
