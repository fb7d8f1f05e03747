#' Work out each student's answers to the homework
#'
#' For each ID, `answer_key()` plays the three runs of the homework, with one,
#' two and three players. Each run gives what a student gets by calling
#' [set.seed()] once, with [homework_seed()], and then playing `n_games` games
#' in a loop. The state of R's random number generator does not change.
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
#' happen with `bump`. The attribute `setup` holds `board`, `spinner`, `rules`,
#' `n_games` and `rng`.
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
  rng = "r"
) {
  call <- current_env()
  check_given(ids = missing(ids))
  check_no_dots()
  ids <- check_student_ids(ids, call)
  n_games <- check_number(n_games, "n_games", call, limit = 1e6)
  run <- check_run(n_games, FALSE, 1, call)
  rng <- check_choice(rng, c("r", "chacha"), "rng", call)
  setups <- student_setups(ids, spinner, board, rules, call)
  inform_rng_kind()
  rows <- with_progress("Answering", length(ids), function(progress) {
    lapply(seq_along(ids), function(i) {
      answers <- student_answers(ids[[i]], setups[[i]], run, rng, call)
      progress(i)
      answers
    })
  })
  key <- key_frame(ids, do.call(rbind, rows))
  warn_unfinished_runs(key)
  attr(key, "setup") <- list(
    board = if (is.function(board)) board else setups[[1]][[3]]$board,
    spinner = setups[[1]][[3]]$spinner,
    rules = setups[[1]][[3]]$rules,
    n_games = n_games,
    rng = rng
  )
  key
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

# For each ID, the set-ups of its three runs.
student_setups <- function(ids, spinner, board, rules, call) {
  if (!is.function(board)) {
    return(rep(list(run_setups(spinner, board, rules, call)), length(ids)))
  }
  lapply(ids, function(id) {
    withCallingHandlers(
      run_setups(spinner, with_seed(id, board(id)), rules, call),
      error = function(error) {
        message <- "The game for the ID {id} could not be set up."
        abort("board", message, call, parent = error)
      }
    )
  })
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
student_answers <- function(id, setups, run, rng, call) {
  # Each of these plays the games of a student's loop.
  source <- c(r = "r", chacha = "fresh_keys")[[rng]]
  play <- function(seed, setup) {
    prepared <- prepare_setup(setup, call)
    with_seed(seed, run_simulation(prepared, run, 6L, source, call))
  }
  seeds <- run_seeds(id)
  sims <- suppressWarnings(
    Map(play, seeds, setups),
    classes = "chancegames_warning_unfinished"
  )
  cbind(
    n_players = 1:3,
    seed = seeds,
    do.call(rbind, lapply(sims, key_columns)),
    p_shorter = c(NA, NA, share_shorter(sims[[3]]$lengths, sims[[1]]$lengths))
  )
}

# The statistics of summary(), in the order of the homework's questions.
key_columns <- function(sim) {
  stats <- pluck(cl_estimates(as_runs(sim), level = NULL), "estimate")
  stats$runner_up_square <- runner_up_square(sim$squares)
  others <- c(
    "p_min",
    "p_close",
    "max_turns",
    "likeliest_square",
    "runner_up_square",
    "min_possible",
    "mean_turns",
    "sd_turns",
    "median_turns",
    "mean_rounds",
    "p_finish"
  )
  unlist(c(
    stats["min_turns"],
    list(win_prob_ = stats$win_prob[1:3]),
    stats[others]
  ))
}

# The proportion of games in `three` that are shorter than the longest in `one`.
share_shorter <- function(three, one) {
  if (nrow(one) == 0) {
    return(NA_real_)
  }
  share(sum(three$n[three$total_turns < max(one$total_turns)]), sum(three$n))
}

key_frame <- function(ids, answers) {
  key <- data.frame(id = rep(ids, each = 3), answers, row.names = NULL)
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
