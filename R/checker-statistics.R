# Tests the results of a function that spins in no known way.
#
# Its games are pooled with right ones. If it is right too, its games are a
# random subset of the pool, whatever the pool holds. So scores and cut points
# may be fitted to the pool, a count is hypergeometric, and a mean obeys
# Chernoff's bound, which holds without replacement too (Hoeffding, 1963). These
# p-values are valid at any sample size. Bonferroni's rule shares out `alpha`.

# Returns `problems`, and perhaps the `seed` and `field` of the first; or NULL.
test_results <- function(run, prepared, mean_length, alpha) {
  impossible <- find_impossible(run, prepared)
  if (!is.null(impossible)) {
    return(impossible)
  }
  setup <- prepared$setup
  theirs <- seq_along(run$seeds)
  # Enough right games that their own noise hardly matters, if time allows.
  size <- min(max(40 * length(theirs), 2e4), 5e5, 1e8 / mean_length)
  size <- max(min(size, 1e6 / setup$n_players), length(theirs))
  pool <- rbind(run$results, right_sample(setup, ceiling(size)))
  failing <- function(tests, alpha, most) {
    p <- vapply(tests, `[[`, 1, "p")
    failed <- utils::head(which(p <= alpha / length(tests)), most)
    vapply(tests[failed], function(test) test$word(), "")
  }
  shares <- c(game_shares(pool, theirs), cell_shares(pool, theirs))
  problems <- c(
    failing(lapply(game_scores(pool), test_mean, theirs), 0.6 * alpha, 2),
    failing(shares, 0.4 * alpha, 1)
  )
  constant <- length(theirs) > 1 && nrow(unique(run$results)) == 1
  if (length(problems) > 0 && constant) {
    own_seed_finding(run, "games")
  } else if (length(problems) > 0) {
    list(
      problems = c(
        unique(problems),
        word_better_spins(setup$spinner, run$singly)
      )
    )
  }
}

# Results of right games, independent of all others.
right_sample <- function(setup, n_games) {
  sim <- suppressWarnings(
    do.call(simulate_cl, c(n_games, setup, seed = sample.int(999999999L, 1))),
    classes = "chancegames_warning_unfinished"
  )
  counts <- lapply(sim$players[count_fields()], function(count) {
    matrix(as.double(count), ncol = setup$n_players, byrow = TRUE)
  })
  winner <- sim$games$winner
  do.call(cbind, c(list(replace(winner, is.na(winner), 0)), unname(counts)))
}

# Reports the first kind of result that no right game can have, or NULL.
find_impossible <- function(run, prepared) {
  broken <- Find(\(law) any(law$broken), laws_of_results(run$results, prepared))
  if (!is.null(broken)) {
    game <- which(broken$broken)[[1]]
    seed <- run$seeds[[game]]
    fields <- c("winner", count_fields())
    shown <- toString(vapply(fields, show_field, "", run = run, game))
    text <- "%s your function gives %s. That is impossible, because %s."
    text <- sprintf(text, after_seed(seed), shown, broken$text)
    problems <- c(word_whole_rounds(run$results), text)
    list(problems = problems, seed = seed, field = broken$field)
  }
}

# What holds in every right game. For each such fact (a `law`), `broken` says in
# which games it does not hold.
laws_of_results <- function(results, prepared) {
  law <- \(field, broken, text) {
    list(field = field, broken = broken, text = text)
  }
  n_players <- prepared$setup$n_players
  winner <- results[, 1]
  turns <- field_of(results, "turns")
  total <- rowSums(turns)
  most <- as.double(round_limit(prepared$setup$rules)) * n_players
  least <- prepared$min_possible %||% 0
  jumps <- field_of(results, "chutes") + field_of(results, "ladders")
  in_order <- rowSums(turns != (total - col(turns)) %/% n_players + 1) == 0
  lacking <- function(field) {
    counted <- rowSums(field_of(results, field)) > 0
    none <- nrow(prepared$setup$board[[field]]) == 0
    law(
      field,
      none & counted,
      paste("it counts", field, "but the board has none")
    )
  }
  list(
    law(
      "turns",
      !in_order | (winner > 0 & (total - 1) %% n_players + 1 != winner),
      "players take turns from player 1, and the game stops at a win"
    ),
    law("turns", total > most, "a game stops after `max_rounds` rounds"),
    law(
      "winner",
      winner == 0 & total < most & length(prepared$traps) == 0,
      "nobody can be stuck, so play goes on until a win"
    ),
    law(
      "chutes",
      prepared$one_jump_a_turn & rowSums(jumps > turns) > 0,
      "a turn takes one jump at most"
    ),
    lacking("chutes"),
    lacking("ladders"),
    law(
      "turns",
      winner > 0 & total < least,
      paste("the shortest game takes", count_of(least, "turn"))
    )
  )
}

# The counts of one player in each game. By default that is the winner, or
# player 1 if nobody won.
player_counts <- function(pool, player = pmax(pool[, 1], 1)) {
  cells <- cbind(seq_len(nrow(pool)), player)
  sapply(count_fields(), \(x) field_of(pool, x)[cells], simplify = FALSE)
}

# Numbers worked out from each game, whose means a mistake is likely to move. A
# score has `values`, and `word(theirs, right)` to say how two means differ.
game_scores <- function(pool) {
  n_players <- ncol(field_of(pool, "turns"))
  fields <- rlang::set_names(count_fields())
  totals <- lapply(fields, function(field) rowSums(field_of(pool, field)))
  groups <- list("Your games have" = totals)
  if (n_players > 1) {
    groups[["Your winners have"]] <- player_counts(pool)
    groups[["Your losers have"]] <- Map(`-`, totals, player_counts(pool))
    groups[["Your player 1 has"]] <- player_counts(pool, 1)
  }
  scores <- function(make, ...) {
    each <- \(counts, who) lapply(count_fields(), make, counts, who, ...)
    unlist(unname(Map(each, groups, names(groups))), recursive = FALSE)
  }
  c(scores(count_score), scores(linked_score, 0), scores(linked_score, 1))
}

count_score <- function(field, counts, who) {
  word <- function(theirs, right) {
    shown <- format_statistic(c(theirs, right), 3)
    text <- "%s %s %s on average, but should have about %s."
    sprintf(text, who, shown[[1]], field, shown[[2]])
  }
  list(values = counts[[field]], word = word)
}

# Most of the spread in each count comes from the other two. What is left after
# regression is a far sharper test. Games with few jumps vary least, so with a
# `power` above 0 they weigh most.
linked_score <- function(field, counts, who, power) {
  others <- setdiff(count_fields(), field)
  root <- (1 + counts$chutes + counts$ladders)^-power
  predictors <- cbind(1, counts[[others[[1]]]], counts[[others[[2]]]])
  fit <- stats::lm.fit(predictors * root, counts[[field]] * root)
  slopes <- replace(fit$coefficients, is.na(fit$coefficients), 0)
  # Unlike the fit's residuals, these have the same rounding in equal games.
  fitted <- colSums(t(predictors) * slopes)
  word <- function(theirs, right) {
    side <- if (theirs > right) "many" else "few"
    text <- "%s too %s %s for their numbers of %s and %s."
    sprintf(text, who, side, field, others[[1]], others[[2]])
  }
  list(values = root^2 * (counts[[field]] - fitted), word = word)
}

test_mean <- function(score, theirs) {
  values <- score$values
  list(
    p = 2 * chernoff_bound(values, mean(values[theirs]), length(theirs)),
    word = function() score$word(mean(values[theirs]), mean(values[-theirs]))
  )
}

# A bound on the chance that the mean of `n` draws from `values` is as far out
# as `observed`, on its side. Every value of the parameter `tilt` gives a valid
# bound, and the search finds the smallest.
chernoff_bound <- function(values, observed, n) {
  gap <- observed - mean(values)
  spread <- stats::sd(values)
  if (spread < 1e-9 || abs(gap) / spread * sqrt(n) < 2) {
    return(1)
  }
  excess <- sign(gap) * (values - observed) / spread
  top <- max(excess)
  log_bound <- function(log_tilt) {
    tilt <- exp(log_tilt)
    tilt * top + log(mean(exp(tilt * (excess - top))))
  }
  around <- log(abs(gap) / spread) + c(-6, 4)
  exp(n * stats::optimize(log_bound, around, tol = 0.02)$objective)
}

# Tests the proportion of games in which something happens. `what` says it in
# words, and `has` gives the rows of those games.
test_share <- function(what, has, pool, theirs) {
  force(what)
  n <- length(theirs)
  count <- sum(has <= n)
  others <- nrow(pool) - length(has)
  below <- stats::phyper(count, length(has), others, n)
  above <- stats::phyper(count - 1, length(has), others, n, FALSE)
  expected <- signif(n * (length(has) - count) / (nrow(pool) - n), 2)
  word <- function() {
    text <- "In %s of your %s, %s. That should happen in about %s."
    games <- count_of(n, "game")
    sprintf(text, format_count(count), games, what, format_count(expected))
  }
  list(p = 2 * min(below, above), word = word)
}

# Who wins, and how soon.
game_shares <- function(pool, theirs) {
  test <- function(what, has) test_share(what, which(has), pool, theirs)
  winner <- pool[, 1]
  total <- total_turns(pool)
  seats <- seq_len(min(ncol(field_of(pool, "turns")), 8))
  probs <- c(0, 0.002, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999)
  cuts <- unique(stats::quantile(total, probs, type = 1, names = FALSE))
  c(
    list(test("someone wins", winner > 0)),
    lapply(seats, \(seat) test(paste("player", seat, "wins"), winner == seat)),
    lapply(cuts, function(cut) {
      test(paste("play ends within", count_of(cut, "turn")), total <= cut)
    })
  )
}

# With given numbers of chutes and ladders, a winner's turns vary little, so a
# jump of the wrong length shows as games that are too quick or too slow.
cell_shares <- function(pool, theirs) {
  won <- player_counts(pool)
  cell <- won$chutes * (max(won$ladders) + 1) + won$ladders
  cells <- split(seq_along(cell), match(cell, cell))
  test_cell <- function(games) {
    counts <- c(won$chutes[[games[[1]]]], won$ladders[[games[[1]]]])
    jumps <- count_of(counts, c("chute", "ladder"))
    turns <- won$turns[games]
    probs <- c(0.002, 0.02, 0.1, 0.3, 0.5, 1)
    lapply(unique(sort(turns)[ceiling(probs * length(turns))]), function(cut) {
      text <- "the winner takes %s and %s, and no more than %s"
      what <- sprintf(text, jumps[[1]], jumps[[2]], count_of(cut, "turn"))
      test_share(what, games[turns <= cut], pool, theirs)
    })
  }
  common <- utils::head(unname(cells[order(-lengths(cells))]), 25)
  unlist(lapply(common, test_cell), recursive = FALSE)
}
