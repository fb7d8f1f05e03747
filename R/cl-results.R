# What a game and a simulation hold.

# `counts` has the lengths that were seen, as `total_turns`, and four sets of
# counts: `lengths` (for each of those lengths), `winners` (for each player),
# `squares` (from square 0) and `close`. It also has `first_lengths`, and may
# have `streams`: see bind-repeats.R. `games` and `players` are lists of
# columns, or NULL.
new_cl_sim <- function(counts, n_games, games, players, at_turn, prepared) {
  n_finished <- sum(counts$lengths)
  tables <- result_tables(counts, function(..., values) {
    new_frame(..., prob = share(values, sum(values)), n = as.double(values))
  })
  kept <- if (!is.null(games)) {
    list(games = number_games(games), players = as_frame(players))
  }
  facts <- list(
    n_games = as.double(n_games),
    n_finished = as.double(n_finished),
    n_close = as.double(counts$close),
    p_finish = n_finished / n_games,
    p_close = share(counts$close, n_finished),
    min_possible = prepared$min_possible,
    at_turn = at_turn,
    setup = prepared$setup,
    first_lengths = counts$first_lengths
  )
  sim <- c(tables, kept, facts)
  sim$streams <- counts$streams
  class(sim) <- c("cl_sim", "cl_result")
  sim
}

number_games <- function(columns) {
  as_frame(c(list(game = seq_along(columns[[1]])), columns))
}

# The engine fills a copy of this by position: see src/rust/src/cl/play.rs.
game_prototype <- function(rng, setup, has_bumps) {
  none <- integer()
  game <- list(
    winner = none,
    turns = none,
    chutes = none,
    ladders = none,
    total_turns = none,
    positions = none,
    close = NA,
    moves = new_frame(
      player = none,
      turn = none,
      spin = none,
      landed = none,
      square = none
    ),
    ending = "won",
    rng = rng,
    setup = setup
  )
  if (!is.null(own_rule(setup$rules))) {
    game$moves[c("memory", "outcome")] <- list(none, none)
  }
  if (has_bumps) {
    game$bumps <- new_frame(move = none, player = none, from = none, to = none)
  }
  structure(game, class = "cl_game")
}

# src/rust/src/cl/sim_result.rs fills in a copy of this, by position.
sim_prototype <- function(keep, prepared) {
  none <- integer()
  counts <- list(
    total_turns = none,
    lengths = none,
    winners = none,
    squares = none,
    close = 0,
    first_lengths = double()
  )
  games <- list(winner = none, total_turns = none, close = logical())
  columns <- c("game", "player", "turns", "chutes", "ladders", "position")
  players <- rlang::rep_named(columns, list(none))
  sim <- new_cl_sim(counts, 0, if (keep) games, players, none, prepared)
  if (keep) {
    sim$games <- as_frame(c(list(game = NULL), games))
  }
  sim
}
