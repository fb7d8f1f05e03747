# Finds games that would be counted twice, or taken as independent when they are
# not. A simulation records its `streams`: short texts that show whether two
# simulations had the same seed. A simulation with `rng = "r"` has none, so that
# it is identical to the same games played in a loop and then combined. Without
# `streams`, the games themselves are compared.
#
# The "surprise" of an event is minus the log of its probability. A match is
# refused if independent games would give it less than once in a billion times.
surprise_to_refuse <- -log(1e-9)

# A short text that sums up the state of R's generator, after a simulation has
# taken the random numbers that start the package's own generator.
stream_mark <- function() {
  .External(mark_state, .GlobalEnv[[".Random.seed"]])
}

abort_repeated <- function(problem, call) {
  hint <- "Set the seed once, before the loop, or give each run a
           different seed."
  abort("repeated", c("{problem}", i = hint), call)
}

# Stops if two simulations share their random numbers. It is for methods that
# assume that the two are independent.
check_independent <- function(x, y, call) {
  first_column <- function(sim) {
    games <- sim[["games"]] %||% sim[["first_games"]]
    column <- games[["total_turns"]] %||%
      sim[["first_lengths"]] %||%
      games[["prize"]] %||%
      games[["grand"]]
    list(column = if (is.atomic(column)) as.double(column))
  }
  streams <- pluck(list(x, y), "streams")
  overlap <- \() length(overlapping_parts(lapply(list(x, y), first_column)))
  shared <- any(streams[[1]] %in% streams[[2]]) ||
    (any(lengths(streams) == 0) && overlap() == 2)
  if (shared) {
    abort(
      "repeated",
      c(
        "{.arg x} and {.arg y} come from the same random numbers, so they are
         not independent, and the interval would be wrong.",
        i = "Give them different seeds. Or, to compare them on the same luck,
             use {.code compare_games(x, y, paired = TRUE)}."
      ),
      call
    )
  }
}

# Looks for a sequence of games that appears more than once, and that is too
# improbable to be repeated by chance. Returns the positions at which it starts,
# or NULL. Equal games have equal `ids`, and each game has a `surprise`.
find_repeat <- function(ids, surprise) {
  n <- as.double(length(ids))
  ids <- match(ids, ids)
  # Among many games, there are many pairs that could match.
  needed <- surprise_to_refuse + lchoose(n, 2)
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

check_games_differ <- function(games, setup, call) {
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
    if (sum(surprise[-1]) > surprise_to_refuse) {
      n <- format_count(length(spins))
      abort_repeated(paste("All", n, "games are the same one."), call)
    }
    return(invisible())
  }
  same <- random[find_repeat(vapply(spins, rlang::hash, ""), surprise)]
  if (length(same) > 0) {
    text <- "Some games would be counted more than once: game %s repeats game
      %s."
    same <- format_count(same)
    abort_repeated(sentence(text, same[[2]], same[[1]]), call)
  }
}

# `known` has, for each simulation, columns that describe the games that it
# holds. `counts` has a vector of counts for each.
check_sims_differ <- function(sims, known, counts, call) {
  parts <- parts_with_one_seed(sims) %||%
    overlapping_parts(known) %||%
    identical_parts(sims, counts)
  text <- if (length(parts) == 1) {
    "Element %s of `games` already counts some games more than once."
  } else {
    "Elements %s of `games` have games in common, which would be counted more
     than once."
  }
  if (length(parts) > 0) {
    named <- paste(format_count(utils::head(parts, 2)), collapse = " and ")
    abort_repeated(sentence(text, named), call)
  }
}

parts_with_one_seed <- function(sims) {
  streams <- gather(sims, "streams")
  part <- rep(seq_along(sims), lengths(pluck(sims, "streams")))
  if (anyDuplicated(streams)) part[streams == streams[[anyDuplicated(streams)]]]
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

# The first games of a simulation that bind_games() makes. If it keeps no games,
# it holds the first ones of every part, so that it can be compared again later.
# `kept` says which parts have all their games.
bind_first_games <- function(known, kept) {
  columns <- stack_known(known, ifelse(kept, n_first_games, Inf))$columns
  if (all(kept)) lapply(columns, utils::head, n_first_games) else columns
}

# Finds copies of a whole simulation, even one that holds very few games or
# none. The more counts there are, and the larger they are, the less likely it
# is that independent runs have the same counts. The more games there are, the
# less likely it is that they have the same games in the same order.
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
  if (sum(vapply(repeats, surprise, 1)) - sum(luck) > surprise_to_refuse) {
    which(vapply(contents, identical, TRUE, contents[[repeats[[1]]]]))
  }
}
