bind_show_sims <- function(sims, call) {
  counts <- pluck(pluck(sims, "outcomes"), "n")
  sims <- drop_unshared_opened(sims)
  games <- stack_games(sims, "games", 1, call)
  known <- known_shows(sims)
  check_sims_differ(sims, known, counts, call)
  first <- list2DF(bind_first_games(known, has_games(sims)))
  new_strategy_sim(
    sims[[1]],
    Reduce(`+`, counts),
    games,
    first,
    gather(sims, "streams")
  )
}

# Monty Hall's `opened` is missing from very large simulations, and from those
# that version 0.1.0 saved.
drop_unshared_opened <- function(sims) {
  kept <- Filter(Negate(is.null), pluck(sims, "games"))
  lacking <- vapply(pluck(kept, "opened"), is.null, TRUE)
  if (!any(lacking) || all(lacking) || !is_monty(sims[[1]]$setup)) {
    return(sims)
  }
  inform(
    "dropped",
    "Only some of the simulations have the column `opened`, so it is left out."
  )
  lapply(sims, function(sim) {
    sim[["games"]][["opened"]] <- NULL
    sim
  })
}

# For each simulation, the games that it holds, in the columns that all share.
known_shows <- function(sims) {
  frames <- lapply(sims, function(sim) {
    Filter(is.atomic, as.list(sim[["games"]] %||% sim[["first_games"]]))
  })
  shared <- Reduce(intersect, lapply(frames[lengths(frames) > 0], names))
  lapply(frames, function(frame) frame[setdiff(shared, "game")])
}
