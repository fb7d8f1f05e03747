# Compares a function's games with the right ones, by the strictest method that
# is fair to it. Returns the `method`, and any `problems` or `doubt`.

# A game that differs from the right one fails the function only if a wrong
# set-up explains every game, or if the check is sure how the function draws its
# spins.
compare_with_right <- function(run, prepared, alpha) {
  ways <- likely_ways(run, prepared)
  right <- right_run(ways[[1]], run, prepared)
  if (all(right$agree) && all(run$close == right$close, na.rm = TRUE)) {
    return(list(method = "moves", n_wrong = 0L))
  }
  if (isTRUE(ways[[1]]$direct)) {
    return(compare_directly(run, right, ways[[1]], prepared, alpha))
  }
  studied <- games_to_study(!right$agree[, "both"], 10, 100)
  draw <- run$draw_in(run$seeds[studied])
  run$singly <- isTRUE(draw$n == 1)
  plain <- if (run$singly) plain_way(draw, prepared)
  # If no way of drawing spins fits well, the one that fits best does so only by
  # chance.
  if (!is.null(plain) && max(colMeans(right$agree)) < 0.25) {
    ways <- c(list(plain), ways)
    right <- right_run(plain, run, prepared)
  }
  way <- ways[[1]]
  cause <- diagnose(run, right, ways, prepared, 0.05 * alpha)
  follows <- function() {
    differs_without_miss(way, run, right, prepared) &&
      follows_way(way, run, right, prepared, 0.05 * alpha / length(ways))
  }
  if (all(right$agree) || isTRUE(cause$proven) || follows()) {
    return(explain_moves(run, right, way, prepared, cause))
  }
  found <- test_results(run, prepared, mean(right$n_spins), 0.9 * alpha)
  if (
    is.null(plain) ||
      (is.null(found) && has_innocent_look(run, plain, prepared))
  ) {
    return(c(list(method = "distribution", spins_singly = run$singly), found))
  }
  # It draws one spin at a time, so its games are compared move for move. But
  # hardly any agree, and only statistics can then prove it wrong.
  moves <- explain_moves(
    run,
    right,
    way,
    prepared,
    list(text = found$problems[1])
  )
  if (is.null(found)) {
    list(method = "moves", doubt = word_unexplained(moves))
  } else {
    moves
  }
}

# With several spinners, a right function might draw from one of them in its own
# way. So games that differ prove nothing by themselves.
compare_directly <- function(run, right, way, prepared, alpha) {
  cause <- diagnose(run, right, list(way), prepared, 0.1 * alpha)
  if (all(right$agree) || isTRUE(cause$proven)) {
    return(explain_moves(run, right, way, prepared, cause))
  }
  found <- test_results(run, prepared, mean(right$n_spins), 0.9 * alpha)
  if (mean(right$agree[, "both"]) < 0.25) {
    return(c(list(method = "distribution"), found))
  }
  moves <- explain_moves(run, right, way, prepared, cause)
  if (is.null(found)) {
    list(method = "moves", doubt = c(word_partly_agree(moves), cause$text))
  } else {
    moves
  }
}

word_partly_agree <- function(moves) {
  sentence(
    "Your function gives many of the right games, but not all. It has a mistake,
     or it draws from one spinner in another way. %s",
    moves$problems[[length(moves$problems)]]
  )
}

# A right function may use up random numbers on a missed turn in any way. So it
# is only sure to be wrong in a game that has none.
differs_without_miss <- function(way, run, right, prepared) {
  play <- game_player(way, prepared)
  has_none <- function(seed) !anyNA(play(seed)$moves$spin)
  wrong <- utils::head(run$seeds[!right$agree[, "both"]], 200)
  !prepared$misses_turns || !is.null(Find(has_none, wrong))
}

right_run <- function(way, run, prepared) {
  right <- right_games(game_player(way, prepared), run$seeds)
  right$agree <- agreement(right$results, run$results)
  right
}

# The way of drawing spins (see checker-spinning.R) that matches the function's
# request for one random number. It is NULL unless the request is for a face, or
# for the position of a face on the spinner.
plain_way <- function(draw, prepared) {
  by_runif <- draw$name == "runif"
  way <- ways_to_draw(prepared$setup$spinner)[[1 + by_runif]]
  places <- seq_along(way$faces)
  options <- if (by_runif) list(1) else list(way$faces, places, length(places))
  is_from <- \(option) identical(as.double(option), as.double(draw$from))
  if (is.numeric(draw$from) && any(vapply(options, is_from, TRUE))) way
}

# Whether there is a likely reason for a right game that draws single spins to
# differ from ours: it draws more of them than it plays, or it lists the faces
# in reverse order.
has_innocent_look <- function(run, way, prepared) {
  games <- utils::head(seq_along(run$seeds), 40)
  turned <- game_player(replace(way, "faces", list(rev(way$faces))), prepared)
  (prepared$one_spin_a_turn && !draws_one_a_turn(run, way, games)) ||
    all(agreement_in(games, run, turned))
}
