#' Simulate many games of Chutes and Ladders
#'
#' Plays `n_games` games by the rules in [cl_rules()], far faster than a loop
#' of [play_cl()]. [solve_cl()] gives the exact answers in the same form.
#'
#' It uses the processor's vector instructions (SIMD) to play several games at
#' once. This never changes the games. To compare speeds, set the environment
#' variable `CHANCEGAMES_SIMD` to `"none"`, `"avx2"`, `"avx512"`, `"neon"` or,
#' in a browser, `"wasm"`.
#'
#' @inheritParams play_cl
#' @param n_games `numeric(1)`. The number of games.
#' @param at_turn `numeric(1)`. The turn after which players' squares are
#'   counted, for the table `squares`.
#' @param keep_games `logical(1)`. Whether to keep a row for every game. With
#'   `FALSE`, memory does not grow with `n_games`, and summaries are the same.
#' @param threads `numeric(1)` or `NULL`. The most threads (processor cores) to
#'   use. `NULL` means `getOption("chancegames.threads")`, or else two (one on a
#'   single core). Results do not depend on it.
#'
#' @return A list of class `cl_sim`, for [summary()][summary.cl_result],
#'   [plot()][autoplot.cl_result], `quantile()` and `as.data.frame()`. Three
#'   data frames give proportions (`prob`) and counts (`n`):
#'
#' | Field | By | Meaning |
#' |---|---|---|
#' | `lengths` | `total_turns` | The length of finished games. |
#' | `winners` | `player` | Who won the finished games. |
#' | `squares` | `square` | Where players stood after their turn `at_turn`. |
#'
#' `squares` counts only players who took that turn and were not stuck before
#' it. With `keep_games = TRUE` there are two more data frames: `games` (`game`,
#' `winner`, `total_turns`, `close`) and `players` (`game`, `player`, `turns`,
#' `chutes`, `ladders`, `position`). The other fields are `n_games`,
#' `n_finished`, `n_close`, `p_finish`, `p_close`, `min_possible`, `at_turn`,
#' `setup`, `first_lengths` and `streams`. [bind_games()] uses the last two to
#' find games that would be counted twice. `min_possible` is `NA` if
#' `max_rounds` lets no game finish, or if it is too hard to find under `bump`.
#' @export
#' @examples
#' sim <- simulate_cl(10000, n_players = 2, seed = 1)
#' summary(sim)
#' head(sim$games)
#' plot(sim)
simulate_cl <- function(
  n_games = 10000,
  n_players = 1,
  spinner = 6,
  board = standard_board(),
  ...,
  rules = cl_rules(),
  at_turn = 6,
  keep_games = TRUE,
  threads = NULL,
  seed = NULL,
  rng = c("chacha", "r")
) {
  # A short run takes less time than R's checks, so the usual path has few.
  call <- environment()
  if (...length() > 0L) {
    check_no_dots()
  }
  run <- check_run(n_games, keep_games, threads, call)
  if (missing(board)) {
    board <- the$standard_board
  }
  if (missing(rules)) {
    rules <- the$rules
  }
  prepared <- prepare_cl(n_players, spinner, board, rules)
  at_turn <- if (missing(at_turn)) {
    6L
  } else {
    check_integer(at_turn, "at_turn", call)
  }
  rng <- if (missing(rng)) "chacha" else check_rng(rng, call)
  if (is.null(seed)) {
    run_simulation(prepared, run, at_turn, rng, call)
  } else {
    with_seed(seed, run_simulation(prepared, run, at_turn, rng, call))
  }
}

# `source` says where the spins come from. It is "chacha" or "r", as for `rng`.
# Or it is "fresh_keys", which plays the games that a loop of play_cl() would,
# or "paired", which gives common random numbers for compare_games().
run_simulation <- function(prepared, run, at_turn, source, call) {
  keep <- run$keep_games
  sim <- with_progress("Playing games", run$n_games, function(progress) {
    native_simulate(
      prepared$engine,
      if (keep) prepared$prototypes$kept else prepared$prototypes$counted,
      run$n_games,
      if (keep) seq_len(run$n_games),
      at_turn,
      run$threads,
      source,
      progress
    )
  })
  # Anything else is an error from the engine, or a list of the result and the
  # numbers of unfinished games.
  if (!inherits(sim, "cl_sim")) {
    result <- from_engine(sim, call)
    sim <- result$sim
    warn_unfinished(
      result$stuck,
      result$out_of_rounds,
      run$n_games,
      prepared$traps,
      prepared$setup$rules
    )
  }
  if (source == "chacha") {
    sim[["streams"]] <- stream_mark()
  }
  sim
}
