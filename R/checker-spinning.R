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
      !faces_may_be_reordered(run, right, differs, same_length, setup),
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

# Tries every order of the six faces most tied to wrong games. With more faces
# than that, each must also be seen to lead mostly to games of the right length.
faces_may_be_reordered <- function(run, right, differs, same_length, setup) {
  faces <- setup$spinner
  turns <- total_turns(run$results)
  games <- union(
    utils::head(which(differs), 30),
    seq_len(min(2000, length(turns)))
  )
  lengths <- pmin(turns, total_turns(right$results))
  used <- lapply(games, function(i) {
    unique(spin_places(run$seeds[[i]], lengths[[i]], length(faces)))
  })
  share_by_face <- function(has) {
    count <- function(x) tabulate(as.integer(unlist(x)), length(faces))
    count(used[has[games]]) / count(used)
  }
  if (length(faces) > 6 && any(share_by_face(same_length) < 0.5, na.rm = TRUE)) {
    return(TRUE)
  }
  suspects <- utils::head(order(-share_by_face(differs)), 6)
  games <- utils::head(games, 60)
  if (sum(turns[games]) > 1e8) {
    return(TRUE)
  }
  # A spin to spare, so that a game that stops too soon does not fit.
  places <- Map(spin_places, run$seeds[games], turns[games] + 1, length(faces))
  fits <- function(order) {
    reordered <- replace(faces, suspects, faces[order])
    replays(run$results[games, , drop = FALSE], function(i) {
      right_game(setup, spins = reordered[places[[i]]])
    })
  }
  !is.na(Position(fits, permutations(suspects)))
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
