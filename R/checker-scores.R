# Numbers worked out from each game, whose means a mistake is likely to move. A
# score has `values`, and `word(theirs, right)` to say how two means differ.

game_scores <- function(pool) {
  n_players <- ncol(field_of(pool, "turns"))
  totals <- lapply(rlang::set_names(count_fields), function(field) {
    rowSums(field_of(pool, field))
  })
  plain <- Map(count_score, totals, count_fields, "A game of yours has")
  if (n_players == 1) {
    return(unname(c(plain, linked_scores(totals, "Your games have"))))
  }
  winner <- winner_counts(pool)
  losers <- Map(`-`, totals, winner)
  seats <- expand.grid(
    seat = unique(c(1, 2, n_players)),
    field = c("chutes", "ladders"),
    stringsAsFactors = FALSE
  )
  by_seat <- function(seat, field) {
    who <- paste("Your player", seat, "has")
    count_score(field_of(pool, field)[, seat], field, who)
  }
  unname(c(
    plain,
    Map(count_score, winner[-1], count_fields[-1], "Your winner has"),
    Map(by_seat, seats$seat, seats$field),
    linked_scores(winner, "Your winners have"),
    linked_scores(losers, "Your losers have"),
    linked_scores(totals, "Your games have")
  ))
}

# The winner's counts in each game, or player 1's if nobody won.
winner_counts <- function(pool) {
  cells <- cbind(seq_len(nrow(pool)), pmax(pool[, 1], 1))
  lapply(rlang::set_names(count_fields), \(field) field_of(pool, field)[cells])
}

count_score <- function(values, field, who) {
  word <- function(theirs, right) {
    shown <- format_statistic(c(theirs, right), 3)
    paste0(
      paste(who, shown[[1]], field, "on average, but should have about "),
      shown[[2]],
      "."
    )
  }
  list(values = values, word = word)
}

# Most of the spread in each count comes from the other two. What is left after
# regression is a far sharper test. Short games vary least, so each remainder is
# also taken with more weight on them.
linked_scores <- function(counts, who) {
  weight <- 1 / (1 + counts$chutes + counts$ladders)
  scores <- function(field) {
    others <- setdiff(count_fields, field)
    predictors <- cbind(1, counts[[others[[1]]]], counts[[others[[2]]]])
    left <- function(root) {
      fit <- stats::lm.fit(predictors * root, counts[[field]] * root)
      slopes <- replace(fit$coefficients, is.na(fit$coefficients), 0)
      # Unlike the fit's residuals, these have the same rounding in equal games.
      root^2 * (counts[[field]] - colSums(t(predictors) * slopes))
    }
    word <- function(theirs, right) {
      paste0(
        paste(who, if (theirs > right) "too many" else "too few", field),
        " for their numbers of ",
        paste(others, collapse = " and "),
        "."
      )
    }
    lapply(list(left(1), left(weight)), \(x) list(values = x, word = word))
  }
  linked <- unlist(lapply(count_fields, scores), recursive = FALSE)
  spread <- function(theirs, right) {
    paste(
      who,
      "turns that vary too",
      if (theirs > right) "much" else "little",
      "for their numbers of chutes and ladders."
    )
  }
  scatter <- abs(linked[[1]]$values) * sqrt(weight)
  c(linked, list(list(values = scatter, word = spread)))
}
