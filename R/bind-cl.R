bind_cl_games <- function(games, at_turn, call) {
  prepared <- prepare_setup(games[[1]]$setup, call)
  n_players <- prepared$setup$n_players
  table <- lapply(
    c(winner = "winner", total_turns = "total_turns", close = "close"),
    gather,
    parts = games
  )
  players <- list(
    game = rep(seq_along(games), each = n_players),
    player = rep(seq_len(n_players), length(games)),
    turns = gather(games, "turns"),
    chutes = gather(games, "chutes"),
    ladders = gather(games, "ladders"),
    position = gather(games, "positions")
  )
  complete <- all(lengths(table) == length(games)) &&
    all(lengths(players) == length(players$game)) &&
    all(vapply(games, has_its_moves, TRUE))
  if (!complete) {
    abort_altered(call)
  }
  check_games_differ(games, prepared$setup, call)
  finished <- rle(sort(table$total_turns[!is.na(table$winner)]))
  counts <- list(
    total_turns = finished$values,
    lengths = finished$lengths,
    winners = tabulate(table$winner, n_players),
    squares = replay_squares(games, at_turn, prepared, call),
    close = sum(table$close, na.rm = TRUE),
    first_lengths = as.double(utils::head(table$total_turns, n_first_games))
  )
  new_cl_sim(counts, length(games), table, players, at_turn, prepared)
}

# Whether `moves` still has every turn, in order. A turn can have several rows.
has_its_moves <- function(game) {
  moves <- .subset2(game, "moves")
  if (!is.data.frame(moves)) {
    return(FALSE)
  }
  moves <- unclass(moves)
  game <- unclass(game)
  turn <- (moves$turn - 1) * length(game$turns) + moves$player
  step <- turn - c(0, turn)[seq_along(turn)]
  is.numeric(moves$spin) &&
    length(moves$square) == length(turn) &&
    isTRUE(all(step == 0 | step == 1) && sum(step) == game$total_turns)
}

bind_cl_sims <- function(sims, at_turn, call) {
  turns <- unique(c(at_turn, gather(sims, "at_turn")))
  if (length(turns) > 1) {
    abort(
      "argument",
      c(
        "{.arg at_turn} must be the same throughout, but it is
         {format_count(turns)}.",
        i = "A simulation counts squares as it plays. Set {.arg at_turn} in
             {.fn simulate_cl}."
      ),
      call
    )
  }
  prepared <- prepare_setup(sims[[1]]$setup, call)
  total <- function(field, key, keys) {
    rows <- stack_frames(pluck(sims, field), call)
    sum_by(rows$n, rows[[key]], keys)
  }
  total_turns <- sort(unique(gather(pluck(sims, "lengths"), "total_turns")))
  last <- n_squares(prepared$setup$board)
  counts <- list(
    total_turns = total_turns,
    lengths = total("lengths", "total_turns", total_turns),
    winners = total("winners", "player", seq_len(prepared$setup$n_players)),
    squares = total("squares", "square", 0:last),
    close = sum(gather(sims, "n_close"))
  )
  n_players <- prepared$setup$n_players
  players <- stack_games(sims, "players", n_players, call)
  games <- stack_games(sims, "games", 1, call)
  if (is.null(players)) {
    games <- NULL
  }
  players <- c(
    list(game = rep(seq_along(games$winner), each = n_players)),
    players
  )
  known <- lapply(sims, function(sim) {
    turns <- sim[["games"]][["total_turns"]] %||% sim[["first_lengths"]]
    list(total_turns = as.double(turns))
  })
  check_sims_differ(sims, known, pluck(pluck(sims, "lengths"), "n"), call)
  counts$streams <- gather(sims, "streams")
  counts$first_lengths <- bind_first_games(known, has_games(sims))$total_turns
  n_games <- sum(gather(sims, "n_games"))
  new_cl_sim(counts, n_games, games, players, turns, prepared)
}
