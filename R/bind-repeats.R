# Finds games that bind_games() would count twice. Results do not record their
# seeds, so that a loop and a simulation of the same games are identical. The
# games themselves are compared instead.
#
# The "surprise" of an event is minus the log of its probability. A match gets a
# warning if independent games would give it less than once in a billion times.
surprise_to_warn <- -log(1e-9)

warn_repeated <- function(problem) {
  warn(
    "repeated",
    problem,
    "Set the seed once, before the loop, or give each run a different seed."
  )
}

# Two or more places at which the same improbable run of games starts, or NULL.
# Equal games have equal `ids`, and each game has a `surprise`.
find_repeat <- function(ids, surprise) {
  n <- as.double(length(ids))
  ids <- match(ids, ids)
  # Among many games, there are many pairs that could match.
  needed <- surprise_to_warn + lchoose(n, 2)
  starts <- if (sum(surprise) > needed) seq_len(n)
  runs <- total <- numeric(length(starts))
  # Each pass makes the runs one game longer, and keeps those that still match.
  for (offset in seq_len(n_first_games) - 1) {
    runs <- runs * n + ids[starts + offset]
    runs <- match(runs, runs, incomparables = NA)
    total <- total + surprise[starts + offset]
    matched <- which(tabulate(runs)[runs] > 1)
    found <- matched[total[matched] > needed]
    if (length(found) > 0) {
      return(starts[which(runs == runs[[found[[1]]]])])
    }
    if (length(matched) == 0) {
      break
    }
    starts <- starts[matched]
    runs <- runs[matched]
    total <- total[matched]
  }
  NULL
}

warn_if_games_repeat <- function(games, setup) {
  random <- which(gather(games, "rng") != "spins")
  spins <- pluck(pluck(games[random], "moves"), "spin")
  if (anyDuplicated(spins) == 0) {
    return(invisible())
  }
  faces <- possible_faces(setup$spinner)
  surprise <- vapply(spins, FUN.VALUE = 1, function(spin) {
    -sum(log(faces$prob[match(spin, faces$face)]), na.rm = TRUE)
  })
  if (sum(duplicated(spins)) == length(spins) - 1) {
    if (sum(surprise[-1]) > surprise_to_warn) {
      warn_repeated(
        paste("All", format_count(length(spins)), "games are the same one.")
      )
    }
    return(invisible())
  }
  same <- random[find_repeat(vapply(spins, rlang::hash, ""), surprise)]
  if (length(same) > 0) {
    warn_repeated(sprintf(
      "Some games are counted more than once: game %s repeats game %s.",
      format_count(same[[2]]),
      format_count(same[[1]])
    ))
  }
}

# `known` has, for each simulation, columns that describe the games that it
# holds. `counts` has a vector of counts for each.
warn_if_sims_repeat <- function(sims, known, counts) {
  parts <- overlapping_parts(known) %||% identical_parts(sims, counts)
  if (length(parts) == 1) {
    warn_repeated(paste(
      "Element",
      format_count(parts),
      "of `games` already counts some games more than once."
    ))
  } else if (length(parts) > 1) {
    warn_repeated(paste(
      "Elements",
      paste(format_count(parts[1:2]), collapse = " and "),
      "of `games` have games in common, which are counted more than once."
    ))
  }
}

overlapping_parts <- function(known) {
  # About 100,000 games in all, so that the search is quick.
  each <- max(n_first_games, 1e5 %/% length(known))
  games <- stack_known(known, each)
  if (length(games$part) == 0) {
    return(NULL)
  }
  ids <- 0
  for (column in games$columns) {
    ids <- as.double(ids) * length(column) + match(column, column)
    ids <- match(ids, ids)
  }
  starts <- find_repeat(ids, -log(tabulate(ids)[ids] / length(ids)))
  if (!is.null(starts)) unique(games$part[starts])
}

# The first `n` known games of each simulation, end to end.
stack_known <- function(known, n) {
  part <- which(vapply(known, function(x) length(x[1][[1]]) > 0, TRUE))
  first <- Map(function(x, n) lapply(x, utils::head, n), known, n)[part]
  names <- rlang::set_names(as.character(names(first[1][[1]])))
  list(
    columns = lapply(names, gather, parts = first),
    part = rep(part, lengths(pluck(first, 1L)))
  )
}

# The first games of a bound simulation. If it keeps no games, it holds the
# first ones of every part, so that it can be compared again later. `kept` says
# which parts have all their games.
bind_first_games <- function(known, kept) {
  columns <- stack_known(known, ifelse(kept, n_first_games, Inf))$columns
  if (all(kept)) lapply(columns, utils::head, n_first_games) else columns
}

# Finds copies of a whole simulation, even one that holds very few games or
# none. Independent runs have the same counts with a probability that falls with
# each count and with its size. They have the same games in the same order with
# a probability that falls with each game.
identical_parts <- function(sims, counts) {
  contents <- Map(list, counts, pluck(sims, "games"))
  repeats <- which(duplicated(contents))
  copies <- split(repeats, vapply(contents[repeats], rlang::hash, ""))
  surprise <- function(i) {
    n <- sort(counts[[i]][counts[[i]] > 0], decreasing = TRUE)
    if (is.null(sims[[i]][["games"]])) {
      sum(log(2 * pi * n[-1])) / 2
    } else {
      -sum(n * log(n / sum(n)))
    }
  }
  # Among many simulations, some are more likely to match.
  luck <- lchoose(length(sims), lengths(copies) + 1)
  if (sum(vapply(repeats, surprise, 1)) - sum(luck) > surprise_to_warn) {
    which(vapply(contents, identical, TRUE, contents[[repeats[[1]]]]))
  }
}
