# Warnings and errors about games that end without a winner.

# One warning for all the games of a call.
warn_unfinished <- function(n_stuck, n_out_of_rounds, n_games, traps, rules) {
  n_unfinished <- n_stuck + n_out_of_rounds
  if (n_unfinished == 0) {
    return(invisible())
  }
  games <- function(n) if (n_games == 1) "It" else count_of(n, "game")
  subject <- if (n_games == 1) {
    "The game"
  } else {
    paste(format_count(n_unfinished), "of", games(n_games))
  }
  warn(
    "unfinished",
    paste(subject, "ended without a winner."),
    if (n_stuck > 0) word_stuck(paste(games(n_stuck), "left"), traps, rules),
    if (n_out_of_rounds > 0) {
      word_out_of_rounds(paste(games(n_out_of_rounds), "reached"), rules)
    }
  )
}

# The same warning for an exact solution, with proportions of all games.
warn_unsolved <- function(exact, prepared, what = "The lengths and winners") {
  stuck <- exact$stuck > 1e-15
  if (!stuck && !exact$out_of_rounds) {
    return(invisible())
  }
  rules <- prepared$setup$rules
  games <- function(prob) {
    digits <- if (prob < 1) max(3, ceiling(-log10(1 - prob)) + 1) else 1
    paste(format_percent(signif(prob, digits)), "of games")
  }
  warn(
    "unfinished",
    paste(
      games(exact$stuck + exact$tail),
      "end without a winner.",
      what,
      "describe only the games that finish."
    ),
    if (stuck) {
      word_stuck(paste(games(exact$stuck), "leave"), prepared$traps, rules)
    },
    if (exact$out_of_rounds) {
      c(
        word_out_of_rounds(paste(games(exact$tail), "reach"), rules),
        "For one player's mean with no limit on rounds, use `solve_squares()`."
      )
    }
  )
}

word_stuck <- function(subject, traps, rules) {
  c(
    paste0(
      subject,
      " every player stuck: the last square cannot be reached from ",
      if (length(traps) > 1) "squares " else "square ",
      format_some(traps),
      "."
    ),
    if (is.null(own_rule(rules))) {
      "Change `spinner`, or `overshoot` in `cl_rules()`, or move a chute."
    } else {
      "Check what your rule and `spinner` let a player do there."
    }
  )
}

word_out_of_rounds <- function(subject, rules) {
  paste0(
    subject,
    " the limit of ",
    count_of(round_limit(rules), "round"),
    ". Raise `max_rounds` in `cl_rules()`."
  )
}

check_finished <- function(result, call) {
  if (nrow(result$lengths) == 0) {
    abort(
      "argument",
      c(
        "There is nothing to plot: no game finished.",
        i = "Raise {.arg max_rounds} in {.fn cl_rules}, or play more games."
      ),
      call
    )
  }
}
