#' Repeat a whole simulation many times
#'
#' A simulation's answers change with the seed. `repeat_games()` shows by how
#' much. It runs the same simulation `times` times, and shows each run's
#' estimates and intervals beside the exact values.
#'
#' The runs are independent. They are the simulations that a loop of
#' [simulate_cl()], [simulate_monty()] or [simulate_big_deal()] would give after
#' the same seed, but no games are kept. Each run is played on one thread.
#'
#' There can be up to 100,000 runs, 10,000,000 rows and 1,000,000,000,000 games
#' in all.
#'
#' @inheritParams simulate_cl
#' @param x `cl_result` or `strategy_result`. A simulation or an exact solution
#'   of any of the games. Only its settings are used.
#' @param times `numeric(1)`. The number of runs.
#' @param n_games `numeric(1)`. The number of games in each run.
#' @param level `numeric(1)`. The confidence level, between 0 and 1.
#'
#' @return A data frame of class `repeated_games`, with a row for each run and
#'   statistic:
#'
#'   | Column | Meaning |
#'   |---|---|
#'   | `run` | The run's number. |
#'   | `statistic` | A strategy, or a [statistic's name][summary.cl_result]. |
#'   | `estimate` | The value in this run. |
#'   | `lower`, `upper` | Its [interval][confint.cl_result], or `NA`. |
#'   | `exact` | The exact value, or `NA` if the game is too large to solve. |
#'   | `covers` | Whether the interval contains the exact value. |
#'   | `n_games`, `level`, `game` | The settings of the simulation. |
#'
#'   The first player's proportion of wins is `win_prob_1`, and so on.
#' @seealso [summary()][summary.repeated_games] and
#'   [plot()][autoplot.repeated_games] for the result,
#'   `vignette("simulation-error")`, [games_needed()], [compare_games()].
#' @export
#' @examples
#' runs <- repeat_games(solve_big_deal(), n_games = 1000, seed = 1)
#' summary(runs)
#' plot(runs, statistic = "Jane")
#'
#' # How much do the homework's answers move from one student to the next?
#' summary(repeat_games(solve_cl(n_players = 2), seed = 1))
repeat_games <- function(
  x,
  times = 100,
  n_games = 10000,
  ...,
  level = 0.95,
  seed = NULL,
  threads = NULL
) {
  call <- current_env()
  check_no_dots()
  check_given(x = missing(x))
  check_result(x, "x", call)
  run <- check_run(n_games, FALSE, threads, call)
  run$times <- check_number(times, "times", call, limit = 1e5)
  level <- as.double(check_level(level, "level", call))
  is_cl <- inherits(x, "cl_result")
  check_repeats(run, nrow(result_terms(x, level)) - is_cl, call)
  rows <- with_seed(
    seed,
    with_progress("Playing games", run$times * run$n_games, function(progress) {
      (if (is_cl) repeat_cl else repeat_show)(x, run, level, progress, call)
    })
  )
  exact <- if (is_cl) exact_terms(x, call) else x$exact
  exact <- as.double(exact)[match(rows$term, names(exact))]
  slack <- tie_tolerance * pmax(exact, 1)
  repeated <- new_frame(
    run = rep(seq_len(run$times), each = length(exact) / run$times),
    statistic = rows$term,
    estimate = rows$estimate,
    lower = rows$lower,
    upper = rows$upper,
    exact = exact,
    covers = rows$lower <= exact + slack & exact - slack <= rows$upper,
    n_games = rep(run$n_games, length(exact)),
    level = rep(level, length(exact)),
    game = rep(describe_game_of(x), length(exact))
  )
  class(repeated) <- c("repeated_games", "data.frame")
  repeated
}

describe_game_of <- function(result) {
  if (inherits(result, "strategy_result")) {
    return(describe_show(result$setup))
  }
  lines <- trimws(describe_setup(result$setup))
  paste0(lines[[1]], "; ", paste(lines[-1], collapse = " "))
}

check_repeats <- function(run, n_statistics, call) {
  sizes <- run$times * c(rows = n_statistics, games = run$n_games)
  limits <- c(rows = 1e7, games = 1e12)
  for (what in names(which(sizes > limits))) {
    abort(
      "limit",
      c(
        "These runs would have {format_count(sizes[[what]])} {what} in all, past
         the limit of {format_count(limits[[what]])}.",
        i = "Lower {.arg times}."
      ),
      call
    )
  }
}

repeat_show <- function(x, run, level, progress, call) {
  setup <- x$setup
  native <- if (is_monty(setup)) native_repeat_monty else native_repeat_big_deal
  wins <- from_engine(native(setup, run, progress), call)
  facts <- rep(show_layout(setup)$facts, run$times)
  wanted <- facts %in% x$strategies
  prob <- wins[wanted] / run$n_games
  interval <- wilson_interval(prob, run$n_games, level)
  c(list(term = facts[wanted]), estimate(prob, interval))
}

# The runs are played in groups, so that their tables of lengths and squares
# take a bounded amount of memory.
repeat_cl <- function(x, run, level, progress, call) {
  prepared <- prepare_setup(x$setup, call)
  setup <- prepared$setup
  cells <- n_squares(setup$board) + setup$n_players + min(run$n_games, 1e5)
  size <- max(2e6 %/% cells, run$threads)
  play_group <- function(done) {
    counts <- native_repeat(
      prepared$engine,
      as.integer(min(size, run$times - done)),
      run$n_games,
      x$at_turn,
      run$threads,
      function(more) progress(done * run$n_games + more)
    ) |>
      from_engine(call)
    runs <- runs_of_counts(counts, run$n_games, prepared)
    rows <- terms_of_runs(runs, level)
    rows <- lapply(rows, `[`, rows$term != "min_possible")
    c(rows, counts[c("stuck", "out_of_rounds")])
  }
  groups <- lapply(seq(0, run$times - 1, by = size), play_group)
  warn_unfinished(
    sum(gather(groups, "stuck")),
    sum(gather(groups, "out_of_rounds")),
    run$times * run$n_games,
    prepared$traps,
    setup$rules
  )
  columns <- rlang::set_names(c("term", "estimate", "lower", "upper"))
  lapply(columns, gather, parts = groups)
}

# What as_runs() gives for one simulation, from the engine's counts of many.
runs_of_counts <- function(counts, n_games, prepared) {
  counts <- lapply(counts, matrix, ncol = length(counts$close))
  n <- colSums(counts$lengths)
  of_finished <- function(x) x / down_runs(ifelse(n > 0, n, NA), x)
  turns <- counts$total_turns
  turns[, n == 0] <- NA
  squares <- max.col(t(counts$squares), "first") - 1
  list(
    turns = turns,
    prob = counts$lengths / down_runs(pmax(n, 1), turns),
    winners = of_finished(counts$winners),
    n = n,
    n_games = n_games,
    min_turns = turns[1, ],
    max_turns = turns[nrow(turns), ],
    min_possible = prepared$min_possible,
    p_close = c(of_finished(counts$close)),
    p_finish = n / n_games,
    likeliest_square = ifelse(colSums(counts$squares) > 0, squares, NA)
  )
}

# Each statistic's exact value, by name. Returns NULL if the game is too large
# to solve.
exact_terms <- function(x, call) {
  solution <- if (is_simulation(x)) solution_of(x, call) else x
  if (is.null(solution)) {
    inform(
      "no_exact",
      "This game is too large to solve, so `exact` and `covers` are NA."
    )
    return(NULL)
  }
  rows <- cl_terms(solution, NULL)
  rlang::set_names(rows$estimate, rows$term)
}
