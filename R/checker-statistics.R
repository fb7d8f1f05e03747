# Tests a function's results, with p-values that are valid at any sample size.
#
# Shares that solve_cl() knows get binomial tests. For the rest, the function's
# games are pooled with right ones. If it is right too, its games are a random
# subset of the pool, whatever the pool holds. So scores and cut points may be
# fitted to the pool, a count is hypergeometric, and a mean obeys Chernoff's
# bound, which holds without replacement too (Hoeffding, 1963). Bonferroni's
# rule shares out the false alarms.

# Enough right games that their own noise hardly matters, if time allows.
reference_size <- function(n_games, n_players, mean_length) {
  wanted <- min(max(40 * n_games, 2e4), 5e5, 1e6 / n_players, 1e8 / mean_length)
  ceiling(max(wanted, n_games))
}

# Returns a sentence for each of the plainest discrepancies, if there are any.
test_results <- function(results, reference, setup) {
  pool <- rbind(results, reference)
  theirs <- seq_len(nrow(results))
  exact <- exact_answers(setup, max(field_of(reference, "turns")))
  families <- list(
    lapply(game_scores(pool), test_mean, theirs),
    test_shares(pool, theirs, exact),
    test_cells(pool, theirs)
  )
  budgets <- false_alarms[["results"]] * c(0.6, 0.2, 0.2)
  failing <- function(tests, budget, most) {
    p <- vapply(tests, `[[`, 1, "p")
    failed <- which(p <= budget / length(tests))
    # Means come plainest first, and shares are alike, so take the strongest.
    if (most == 1) {
      failed <- failed[order(p[failed])]
    }
    vapply(tests[utils::head(failed, most)], \(test) test$word(), "")
  }
  utils::head(unique(unlist(Map(failing, families, budgets, c(3, 1, 1)))), 4)
}

word_next_step <- function(faces) {
  paste0(
    "Check your chutes and ladders, your spinner, and what happens near the ",
    "last square. To be shown the place, take each spin with `",
    word_spin(faces),
    "`, draw nothing else, and check again."
  )
}

word_spin <- function(faces) {
  if (identical(faces, seq_along(faces))) {
    paste0("sample(1:", length(faces), ", 1)")
  } else {
    "sample(spinner, 1)"
  }
}

# The solution, or NULL if it is past the solver's limits or would take long.
exact_answers <- function(setup, rounds) {
  work <- n_squares(setup$board) * length(unique(setup$spinner))
  if ((work + 20 * setup$n_players) * rounds > 2e8) {
    return(NULL)
  }
  tryCatch(
    solve_cl(
      setup$n_players,
      setup$spinner,
      setup$board,
      rules = setup$rules
    ),
    chancegames_error_limit = function(cnd) NULL
  )
}

test_mean <- function(score, theirs) {
  values <- score$values
  list(
    p = 2 * chernoff_bound(values, mean(values[theirs]), length(theirs)),
    word = function() score$word(mean(values[theirs]), mean(values[-theirs]))
  )
}

# A bound on the chance that the mean of `n` draws from `values` is as far out
# as `observed`, on its side. Any tilt gives a bound; the search sharpens it.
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

# Tests the share of games that are as `what` says. `count` and `pooled` are how
# many there are of the function's `n`, and of the pool's `size`.
test_share <- function(what, count, n, pooled, size, exact = NULL) {
  force(what)
  if (is.null(exact)) {
    expected <- (pooled - count) / (size - n)
    below <- stats::phyper(count, pooled, size - pooled, n)
    above <- stats::phyper(count - 1, pooled, size - pooled, n, FALSE)
  } else {
    # The solver's rounding must not make a possible result impossible.
    expected <- min(max(exact, 1e-12), 1 - 1e-12)
    below <- stats::pbinom(count, n, expected)
    above <- stats::pbinom(count - 1, n, expected, lower.tail = FALSE)
  }
  word <- function() {
    paste0(
      "In ",
      format_count(count),
      " of your ",
      count_of(n, "game"),
      ", ",
      what,
      ". That should happen in about ",
      format_count(round(n * expected, if (n * expected < 10) 1 else 0)),
      "."
    )
  }
  list(p = 2 * min(below, above), word = word)
}

# Who wins, and how soon.
test_shares <- function(pool, theirs, exact) {
  test <- function(what, has, prob) {
    prob <- if (!is.null(exact)) sum(prob * exact$p_finish, na.rm = TRUE)
    test_share(
      what,
      sum(has[theirs]),
      length(theirs),
      sum(has),
      nrow(pool),
      prob
    )
  }
  winner <- pool[, 1]
  total <- total_turns(pool)
  by_seat <- function(seat) {
    test(
      paste("player", seat, "wins"),
      winner == seat,
      exact$winners$prob[seat]
    )
  }
  by_length <- function(cut) {
    test(
      paste("someone wins within", count_of(cut, "turn"), "in all"),
      winner > 0 & total <= cut,
      exact$lengths$prob[exact$lengths$total_turns <= cut]
    )
  }
  n_players <- ncol(field_of(pool, "turns"))
  seats <- if (n_players > 1) unique(c(seq_len(min(n_players, 8)), n_players))
  probs <- c(0, 0.002, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999)
  # Binomial tests need cut points that owe nothing to the function's games.
  cuts <- if (is.null(exact)) {
    stats::quantile(total, probs, type = 1, names = FALSE)
  } else if (nrow(exact$lengths) > 0) {
    length_quantiles(exact, probs)
  }
  c(
    list(test("someone wins", winner > 0, 1)),
    lapply(seats, by_seat),
    lapply(unique(cuts), by_length)
  )
}

# With given numbers of chutes and ladders, a winner's turns vary little, so a
# jump of the wrong length shows as games that are too quick or too slow.
test_cells <- function(pool, theirs) {
  won <- pool[, 1] > 0
  winner <- winner_counts(pool)
  cells <- row_ids(cbind(won, winner$chutes, winner$ladders))
  sizes <- tabulate(cells[won], nrow(pool))
  common <- utils::head(order(-sizes), min(25, sum(sizes > 0)))
  test_cell <- function(cell) {
    games <- which(cells == cell)
    turns <- winner$turns[games]
    own <- games <= length(theirs)
    jumps <- paste(
      "the winner takes",
      count_of(winner$chutes[[cell]], "chute"),
      "and",
      count_of(winner$ladders[[cell]], "ladder")
    )
    test <- function(what, has) {
      test_share(what, sum(has & own), length(theirs), sum(has), nrow(pool))
    }
    at <- function(probs) unique(sort(turns)[ceiling(probs * length(turns))])
    c(
      list(test(jumps, rep(TRUE, length(games)))),
      lapply(at(c(0.002, 0.02, 0.1, 0.3, 0.5)), function(cut) {
        test(paste(jumps, "in", count_of(cut, "turn"), "or less"), turns <= cut)
      }),
      lapply(at(c(0.7, 0.95)), function(cut) {
        test(paste(jumps, "in over", count_of(cut, "turn")), turns > cut)
      })
    )
  }
  unlist(lapply(common, test_cell), recursive = FALSE)
}
