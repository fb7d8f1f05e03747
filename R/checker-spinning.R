# Decides whether a function whose games differ from the right ones spins as
# rng = "r" does. Agreement alone cannot tell: a right game that draws one extra
# number still matches a quarter of the time. Nor can the number of draws: a
# right game may list the faces in another order.

# Returns `certain`, which is enough to fail a game, and `likely`, which is only
# enough to choose the words for one that has failed already.
study_spinning <- function(run, right, differs, reference, setup) {
  n_faces <- length(setup$spinner)
  # Either count of spins will do, as the mistake may be in counting turns.
  in_step <- run$marks == right$marks
  draws_fit <- all(in_step) || spins_once_a_turn(run, n_faces)
  same_length <- in_step |
    total_turns(run$results) == total_turns(right$results)
  lengths_of <- function(results) cbind(total_turns(results))
  following <- rbind(
    beyond_chance(!differs, right$results, reference),
    beyond_chance(same_length, lengths_of(right$results), lengths_of(reference))
  )
  follows <- min(following[, "p"]) <= false_alarms[["following"]] / 2
  # With 2, 4, 8, ... faces, sample() and runif() both draw one number a spin.
  draws_tell <- bitwAnd(n_faces, n_faces - 1L) != 0
  list(
    certain = draws_fit &&
      follows &&
      !faces_may_be_reordered(run, right, differs, setup),
    likely = (draws_fit && (follows || draws_tell)) ||
      (follows && following[[1, "excess"]] > 1 / 3)
  )
}

# The places on the spinner of the first `n` spins after a seed.
spin_places <- function(seed, n, n_faces) {
  set.seed(seed)
  sample.int(n_faces, n, replace = TRUE)
}

spins_once_a_turn <- function(run, n_faces) {
  turns <- total_turns(run$results)
  for (i in seq_along(turns)) {
    if (turns[[i]] > 1e8) {
      return(FALSE)
    }
    spin_places(run$seeds[[i]], turns[[i]], n_faces)
    if (generator_mark() != run$marks[[i]]) {
      return(FALSE)
    }
  }
  TRUE
}

# How far the games that `agree` with `right` outnumber what unrelated games
# would manage: a p-value, and the excess as a share of the most possible.
beyond_chance <- function(agree, right, reference) {
  ids <- row_ids(rbind(right, reference))
  chances <- tabulate(ids)[ids[seq_along(agree)]] / length(ids)
  chance <- mean(chances)
  p <- stats::pbinom(sum(agree) - 1, length(agree), chance, lower.tail = FALSE)
  c(p = p, excess = (mean(agree) - chance) / max(1 - chance, 1e-9))
}

# Whether the function might be a right game that lists the faces in another
# order. Up to six faces, every order is tried.
faces_may_be_reordered <- function(run, right, differs, setup) {
  faces <- setup$spinner
  games <- utils::head(seq_along(differs), 80)
  games <- union(utils::head(which(differs), 10), games)
  results <- run$results[games, , drop = FALSE]
  # A spin to spare, so that a game that stops too soon does not fit.
  n_spins <- total_turns(results) + 1
  if (sum(n_spins) > 1e8) {
    return(TRUE)
  }
  places <- Map(spin_places, run$seeds[games], n_spins, length(faces))
  player <- function(order) {
    function(i) right_game(setup, spins = faces[order][places[[i]]])
  }
  if (length(faces) <= 6) {
    fits <- function(order) replays(results, player(order))
    return(!is.na(Position(fits, permutations(seq_along(faces)))))
  }
  # With more, no swap of two faces may fit better.
  fits_better <- function(pair) {
    play <- player(replace(seq_along(faces), pair, rev(pair)))
    fit <- function(i) all(result_row(play(i)) == results[i, ])
    sum(vapply(seq_along(games), fit, TRUE)) > sum(!differs[games])
  }
  count <- function(used) tabulate(unlist(lapply(used, unique)), length(faces))
  blame <- count(places[differs[games]]) / count(places)
  pairs <- utils::combn(utils::head(order(-blame), 20), 2, simplify = FALSE)
  # Past 20, not every swap is tried, so the wrong games must share a cause.
  unexplained <- length(faces) > 20 &&
    is.null(common_events(run$seeds, right$results, differs, setup))
  unexplained || !is.na(Position(fits_better, pairs))
}

# Whether `play(i)` gives row `i` of `results`, for every row.
replays <- function(results, play) {
  differs <- function(i) any(result_row(play(i)) != results[i, ])
  is.na(Position(differs, seq_len(nrow(results))))
}

permutations <- function(x) {
  if (length(x) == 1) {
    return(list(x))
  }
  starting <- function(i) lapply(permutations(x[-i]), \(rest) c(x[[i]], rest))
  unlist(lapply(seq_along(x), starting), recursive = FALSE)
}

# Whether every game is the same one, beyond what chance allows.
repeats_itself <- function(run, reference) {
  n <- nrow(run$results)
  if (n == 1 || any(row_ids(run$results) != 1)) {
    return(FALSE)
  }
  if (all(run$marks == run$marks[[1]]) && !anyDuplicated(run$seeds)) {
    return(TRUE)
  }
  alike <- sum(row_ids(rbind(run$results[1, ], reference)) == 1) - 1
  pool <- n - 1 + nrow(reference)
  p <- stats::dhyper(n - 1, n - 1 + alike, pool - (n - 1 + alike), n - 1)
  p <= false_alarms[["repeats"]]
}

word_repeats <- function(run) {
  paste(
    "Your function gave the same result in all",
    format_count(length(run$seeds)),
    "games. If it calls `set.seed()` or passes a `seed`, take that out: set",
    "the seed once, outside the function. Otherwise, check that it spins",
    "afresh on every call."
  )
}
