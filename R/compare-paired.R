# Two set-ups played on common random numbers, for compare_games().

most_paired_games <- 1e7

# A simulation of each of `sides`. Game i has the same luck in both.
play_paired <- function(sides, call) {
  if (!is_simulation(sides$x)) {
    hint <- "Paired games are played as many times as {.arg x} was. To compare
             exact solutions, use {.code paired = FALSE}."
    abort_argument(sides$x, "x", "a simulation", call, hint)
  }
  n_games <- sides$x$n_games
  if (n_games > most_paired_games) {
    abort(
      "limit",
      c(
        "{.arg x} has {format_count(n_games)} games, past the limit of
         {format_count(most_paired_games)} paired games.",
        i = "Simulate fewer games, or use {.code paired = FALSE}."
      ),
      call
    )
  }
  run <- check_run(n_games, TRUE, NULL, call)
  seed <- sample.int(.Machine$integer.max, 1)
  lapply(sides, function(side) {
    setup <- side$setup
    if (inherits(side, "cl_result")) {
      prepared <- prepare_setup(setup, call)
      with_seed(seed, run_simulation(prepared, run, 1L, "paired", call))
    } else if (is_monty(setup)) {
      setup$paired <- TRUE
      simulate_show(native_simulate_monty, setup, run, seed, call)
    } else {
      simulate_show(native_simulate_big_deal, setup, run, seed, call)
    }
  })
}

# The number that each game adds to a statistic, or NA if it is left out. For a
# proportion, it is TRUE or FALSE. The result is NULL for the median, which is
# not a mean of such numbers.
scores_of <- function(sim, term) {
  games <- sim$games
  if (inherits(sim, "strategy_sim")) {
    return(games[[term]])
  }
  finished <- !is.na(games$winner)
  turns <- replace(as.double(games$total_turns), !finished, NA)
  switch(
    sub("_[0-9]+$", "", term),
    mean_turns = turns,
    mean_rounds = as_rounds(turns, sim$setup$n_players),
    sd_turns = (turns - mean(turns, na.rm = TRUE))^2,
    p_min = turns == sim$min_possible,
    win_prob = games$winner == as.integer(sub(".*_", "", term)),
    p_close = replace(games$close, !finished, NA),
    p_finish = finished
  )
}

# The correlation between the two sides' estimates of a statistic.
paired_correlation <- function(term, sides) {
  scores <- lapply(sides, scores_of, term)
  turns <- lapply(sides, \(sim) sim$games[["total_turns"]])
  is_thin <- is.double(scores$x) && sum(turns$x != turns$y) < 100
  if (is.null(scores$x) || is_thin) {
    return(0)
  }
  deviations <- lapply(scores, function(score) {
    replace(score - mean(score, na.rm = TRUE), is.na(score), 0)
  })
  together <- sum(deviations$x * deviations$y)
  # Newcombe's continuity correction, without which two proportions that agree
  # in every game would have an interval of no width.
  if (is.logical(scores$x) && together > 0) {
    together <- max(together - 0.5, 0)
  }
  apart <- sqrt(sum(deviations$x^2) * sum(deviations$y^2))
  if (apart > 0) together / apart else 0
}
