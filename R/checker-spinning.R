# The common ways to turn a seed into spins, and the right games for each.
#
# A `way` has the `faces`, a function `draw(n)` that gives the positions of the
# next `n` spins among those faces, and a function `order(prepared)`. That
# returns a function which puts the drawn spins in the order in which they are
# played. With several spinners, the state of the game decides which one is
# spun. There is then only one way, called `direct`, in which the engine draws
# each spin as it plays.

# Spins are played in the order in which they were drawn, whether they were
# drawn one, a round or a block at a time.
in_turn <- function(prepared) identity

new_way <- function(faces, draw) {
  list(faces = faces, draw = draw, order = in_turn)
}

# The first is the way of play_cl(rng = "r").
ways_to_draw <- function(spinner) {
  if (is_several(spinner)) {
    return(list(list(direct = TRUE)))
  }
  faces <- spinner_faces(spinner)
  prob <- spinner_prob(spinner)
  k <- length(faces)
  by_sample <- function(faces, prob = NULL) {
    # Past 200 weights, R draws one spin and many spins by different methods.
    draw <- if (length(prob) > 200) {
      function(n) vapply(seq_len(n), \(i) sample.int(k, 1, prob = prob), 1L)
    } else {
      function(n) sample.int(length(faces), n, TRUE, prob)
    }
    new_way(faces, draw)
  }
  cuts <- cumsum(prob %||% rep(1, k))
  by_runif <- function(n) findInterval(stats::runif(n), cuts / cuts[[k]]) + 1
  ways <- list(by_sample(faces, prob), new_way(faces, by_runif))
  if (is.null(prob)) {
    sorted <- if (is.unsorted(faces)) list(by_sample(sort(faces)))
    return(c(ways, list(by_sample(faces, rep(1, k))), sorted))
  }
  copies <- prob / min(prob[prob > 0])
  if (sum(copies) < 1e4 && all(abs(copies - round(copies)) < 1e-9)) {
    ways <- c(ways, list(by_sample(rep(faces, round(copies)))))
  }
  c(ways, ways_to_roll(spinner))
}

# If the spinner is a sum of dice, each die may be rolled by itself.
ways_to_roll <- function(spinner) {
  faces <- spinner_faces(spinner)
  dice <- min(faces)
  sides <- max(faces) / dice
  same <- tryCatch(
    isTRUE(all.equal(spinner, sum_of_dice(dice, sides))),
    chancegames_error = function(cnd) FALSE
  )
  way <- function(roll) {
    new_way(faces, \(n) colSums(matrix(roll(n * dice), dice)) - dice + 1)
  }
  by_runif <- function(n) ceiling(sides * stats::runif(n))
  if (same) list(way(\(n) sample.int(sides, n, TRUE)), way(by_runif))
}

# Every way that the function behind `run` might have.
spinning_ways <- function(run, prepared) {
  setup <- prepared$setup
  ways <- ways_to_draw(setup$spinner)
  if (is_several(setup$spinner)) {
    return(ways)
  }
  with_order <- \(order, way) replace(way, "order", c(order))
  wasteful <- if (prepared$misses_turns) {
    lapply(ways, with_order, order = spin_anyway)
  }
  for (way in if (setup$n_players %in% 2:10) ways) {
    size <- usual_draws(run, way) / setup$n_players
    orders <- c(
      if (is_whole(size) && size > 1) block_each(size),
      if (prepared$independent) lapply(c(Inf, 0, -1), one_by_one)
    )
    ways <- c(ways, lapply(orders, with_order, way))
  }
  c(ways, wasteful)
}

# A spin is drawn for a missed turn too, and is thrown away.
spin_anyway <- function(prepared) {
  function(spins) {
    for (dropped in seq_along(spins) - 1) {
      missed <- which(is.na(replay(prepared, spins)$moves$spin))
      at <- missed[dropped + 1] - dropped
      if (!isTRUE(at <= length(spins))) {
        break
      }
      spins <- spins[-at]
    }
    spins
  }
}

# Each player gets `size` spins of their own, and then `size` more. Only the
# engine knows whose spin is next, so the order is corrected again and again
# until it agrees with the engine's.
block_each <- function(size) {
  force(size)
  function(prepared) {
    n_players <- prepared$setup$n_players
    function(spins) {
      shape <- c(size, n_players, length(spins) %/% (size * n_players))
      if (shape[[3]] == 0) {
        return(NULL)
      }
      own <- matrix(aperm(array(spins, shape), c(1, 3, 2)), ncol = n_players)
      order <- c(t(own))
      repeat {
        players <- played_moves(replay(prepared, order))$player
        taken <- stats::ave(players, players, FUN = seq_along)
        kept <- cumsum(taken > nrow(own)) == 0
        played <- own[cbind(taken, players)[kept, , drop = FALSE]]
        if (all(played == order[seq_along(played)])) {
          return(played)
        }
        order[seq_along(played)] <- played
      }
    }
  }
}

# Each player plays a whole game alone, or gives up `extra` turns after the best
# game so far.
one_by_one <- function(extra) {
  force(extra)
  function(prepared) {
    setup <- prepared$setup
    alone <- lapply(
      start_squares(setup),
      function(start) {
        setup$n_players <- 1L
        setup$rules <- with_starts(setup$rules, start)
        prepare_setup(setup, NULL)
      }
    )
    function(spins) {
      turns <- integer()
      best <- Inf
      for (player in alone) {
        game <- replay(player, spins[seq_along(spins) > length(turns)])
        if (game$ending == "out_of_spins") {
          return(integer())
        }
        spun <- played_moves(game)$turn
        turns <- c(turns, spun[spun <= best + extra])
        best <- min(best, game$turns)
      }
      # The spare spins let a game end even if a stuck player gave up early.
      c(spins[order(turns)], spins)
    }
  }
}

# play_cl(spins = ), without its warnings, which take longer than the game.
replay <- function(prepared, spins) {
  places <- check_spins(as.integer(spins), prepared, NULL)
  from_engine(
    native_play(prepared$engine, prepared$prototypes$spins, places),
    NULL
  )
}

# Returns a function that plays the right game for a seed. `skip()` draws what
# is thrown away first.
game_player <- function(way, prepared, skip = function() NULL) {
  if (isTRUE(way$direct)) {
    return(function(seed) {
      set.seed(seed)
      from_engine(
        native_play(prepared$engine, prepared$prototypes$r, TRUE),
        NULL
      )
    })
  }
  in_order <- way$order(prepared)
  first <- 64 + 32 * prepared$setup$n_players
  function(seed) {
    for (n in first * 4^(0:15)) {
      set.seed(seed)
      skip()
      game <- replay(prepared, in_order(way$faces[way$draw(n)]))
      if (game$ending != "out_of_spins") {
        return(game)
      }
    }
  }
}

# The run of right games, with the `n_spins` of each.
right_games <- function(play, seeds) {
  rows <- with_progress("Playing the right games", length(seeds), \(progress) {
    lapply(seq_along(seeds), function(i) {
      if (i %% 5000 == 0) {
        progress(i)
      }
      game <- play(seeds[[i]])
      c(game$close, sum(!is.na(game$moves$spin)), result_row(game))
    })
  })
  rows <- matrix(unlist(rows), length(seeds), byrow = TRUE)
  results <- rows[, -(1:2), drop = FALSE]
  list(close = rows[, 1] == 1, n_spins = rows[, 2], results = results)
}

# Which games agree: in their turns, in their jumps, and in both.
agreement <- function(ours, theirs) {
  same <- function(fields) rowSums(field_of(ours != theirs, fields)) == 0
  turns <- same(c("winner", "turns"))
  jumps <- same(c("chutes", "ladders"))
  cbind(turns = turns, jumps = jumps, both = turns & jumps)
}

agreement_in <- function(games, run, play) {
  right <- right_games(play, run$seeds[games])
  agreement(right$results, run$results[games, , drop = FALSE])
}

# The ways, with the one that fits the first games best at the front.
likely_ways <- function(run, prepared) {
  games <- utils::head(seq_along(run$seeds), 40)
  fit <- function(way) {
    mean(agreement_in(games, run, game_player(way, prepared)))
  }
  usual <- ways_to_draw(prepared$setup$spinner)[1]
  if (fit(usual[[1]]) == 1) {
    return(usual)
  }
  ways <- spinning_ways(run, prepared)
  ways[order(-vapply(ways, fit, 1))]
}

mark_after <- function(n_spins, seed, way) {
  set.seed(seed)
  way$draw(n_spins)
  stats::runif(1)
}

# The number of spins that the function draws in most of its first games, or NA
# if no one number is that common. It can find numbers up to about 30,000.
usual_draws <- function(run, way) {
  games <- utils::head(seq_along(run$seeds), 12)
  for (i in utils::head(games, 3)) {
    set.seed(run$seeds[[i]])
    stream <- stats::runif(5e4)
    reached <- function(mark) match(mark, stream)
    target <- reached(run$marks[[i]])
    range <- c(0, if (is.na(target)) 1 else target)
    while (diff(range) > 1) {
      middle <- sum(range) %/% 2
      short <- reached(mark_after(middle, run$seeds[[i]], way)) < target
      range[[2 - isTRUE(short)]] <- middle
    }
    marks <- vapply(run$seeds[games], mark_after, 1, n_spins = range[[2]], way)
    if (mean(marks == run$marks[games]) > 0.5) {
      return(range[[2]])
    }
  }
  NA
}

# Whether the function spins in this way, so that a game which differs shows a
# mistake in its rules. Agreement alone cannot tell: a right game that draws one
# extra number, or lists its faces in another order, often agrees too. So this
# way must fit better than those other ways do. For a function that spins in
# none of them, the sign test passes with a chance of `alpha` at most.
follows_way <- function(way, run, right, prepared, alpha) {
  agree <- right$agree
  games <- games_to_study(!agree[, "both"], 300, 20)
  skips <- list(function() way$draw(1), function() stats::runif(1))
  if (draws_one_a_turn(run, way, games)) {
    # The function draws nothing but its spins, so the comparison is with games
    # from unrelated random numbers.
    most <- min(max(total_turns(run$results)[games]), 1e5)
    skips <- list(function() stats::runif(2 * most + 500))
  }
  chances <- vapply(skips, FUN.VALUE = numeric(2), function(skip) {
    rival <- agreement_in(games, run, game_player(way, prepared, skip))
    gain <- (agree[games, ] - rival)[, c("turns", "jumps"), drop = FALSE]
    stats::pbinom(colSums(gain < 0), colSums(gain != 0), 0.5)
  })
  view <- which.min(apply(chances, 1, max))
  max(chances[view, ]) <= alpha / 2 &&
    (run$singly || draws_only_spins(way, run, right, prepared)) &&
    !swap_fits_better(way, run, right, prepared, agree[, view], view)
}

draws_one_a_turn <- function(run, way, games) {
  turns <- pmin(total_turns(run$results)[games], 1e5)
  all(
    mapply(mark_after, turns, run$seeds[games], list(way)) == run$marks[games]
  )
}

games_to_study <- function(differs, n_first, n_wrong) {
  first <- utils::head(seq_along(differs), n_first)
  union(utils::head(which(differs), n_wrong), first)
}

# Whether swapping two faces would make more games agree. `view` says whether
# turns or jumps are compared. It tries the 20 positions on the spinner that are
# most strongly associated with the games that differ.
swap_fits_better <- function(way, run, right, prepared, agrees, view) {
  games <- games_to_study(!agrees, 300, 100)
  used <- lapply(games, function(i) {
    set.seed(run$seeds[[i]])
    unique(way$draw(right$n_spins[[i]]))
  })
  places <- utils::head(rank_causes(used, !agrees[games])$cause, 20)
  is_better <- function(pair) {
    way$faces[pair] <- way$faces[rev(pair)]
    # About how many of these games would agree, judged from the first 60.
    count <- function(games) {
      fit <- agreement_in(
        utils::head(games, 60),
        run,
        game_player(way, prepared)
      )
      length(games) * mean(fit[, view])
    }
    gained <- count(which(!agrees))
    gained > 0 && gained + count(which(agrees)) > sum(agrees)
  }
  !all(agrees) &&
    length(places) > 1 &&
    !is.null(Find(is_better, utils::combn(places, 2, simplify = FALSE)))
}

# For a function that draws in more than one way, or many numbers at a time:
# FALSE if the wrong games may be due to numbers drawn for something else.
draws_only_spins <- function(way, run, right, prepared) {
  drew <- function(i, n_spins) {
    n_spins < 1e7 && run$marks[[i]] == mark_after(n_spins, run$seeds[[i]], way)
  }
  agrees <- right$agree[, "both"]
  wrong <- utils::head(which(!agrees), 200)
  ahead <- usual_draws(run, way)
  if (!is.na(ahead)) {
    return(any(vapply(wrong, drew, TRUE, ahead)))
  }
  # Whether a game drew just these spins, `batch` at a time.
  drew_for <- function(i, n_spins, batch) {
    drew(i, ceiling(n_spins[[i]] / batch) * batch)
  }
  batches <- unique(c(1, prepared$setup$n_players))
  shares <- vapply(batches, FUN.VALUE = 1, function(batch) {
    games <- utils::head(which(agrees), 60)
    mean(vapply(games, drew_for, TRUE, right$n_spins, batch))
  })
  if (!identical(way$order, in_turn) || !isTRUE(max(shares) > 0.5)) {
    return(TRUE)
  }
  batch <- batches[[which.max(shares)]]
  own <- total_turns(run$results)
  fits <- \(i) drew_for(i, own, batch) || drew_for(i, right$n_spins, batch)
  # Unless a turn is one spin, a wrong game's turns do not say what it drew.
  prepared$one_spin_a_turn && all(vapply(wrong, fits, TRUE))
}
