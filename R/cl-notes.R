# Notes for printouts and plots, about unfinished games, players who are not
# counted, and missing intervals. Each is NULL if there is nothing to say.

has_unfinished <- function(result) {
  if (is_simulation(result)) {
    result$n_finished < result$n_games
  } else {
    result$p_finish < 1 - tie_tolerance
  }
}

# A proportion as a percentage, with enough digits that it never reads as 100%.
format_part <- function(prob) {
  if (prob > 0.999999) {
    return("more than 99.9999%")
  }
  format_percent(signif(prob, max(3, ceiling(-log10(1 - prob)) + 1)))
}

unfinished_share <- function(result) {
  format_part(1 - result$p_finish)
}

unfinished_note <- function(result) {
  if (has_unfinished(result)) {
    paste0(
      "Only finished games are counted: ",
      unfinished_share(result),
      " of the games do not finish."
    )
  }
}

# The proportion of all players who take turn `at_turn` and are not stuck. It is
# NA where a solution does not have enough information to work it out.
share_still_playing <- function(result) {
  n_players <- result$setup$n_players
  if (is_simulation(result)) {
    return(sum(result$squares$n) / (result$n_games * n_players))
  }
  lengths <- result$lengths
  in_round <- lengths$total_turns - (result$at_turn - 1) * n_players
  share <- sum(lengths$prob * pmin(pmax(in_round / n_players, 0), 1))
  stuck <- n_players > 1 && length(prepare_setup(result$setup, NULL)$traps) > 0
  if (has_unfinished(result) || stuck || share < 1e-9) NA else share
}

still_playing_note <- function(result) {
  share <- share_still_playing(result)
  if (isTRUE(share > 1 - tie_tolerance)) {
    return(NULL)
  }
  paste0(
    "Only players still playing at turn ",
    format_count(result$at_turn),
    " are counted",
    if (!is.na(share)) paste0(": ", format_part(share), " of all players"),
    "."
  )
}

# Why some of `rows`, from estimate_table(), have no confidence interval.
interval_notes <- function(rows, result) {
  if (!is_simulation(result)) {
    return(NULL)
  }
  lacks <- function(...) anyNA(rows$lower[rows$statistic %in% c(...)])
  reason <- function(what, fewest) {
    if (result$n_finished < fewest) {
      paste0("An interval for ", what, " needs ", fewest, " finished games.")
    } else {
      paste0(
        "There is no interval for ",
        what,
        " of values that are all equal."
      )
    }
  }
  c(
    if (lacks("mean_turns", "mean_rounds")) {
      reason("a mean", fewest_games[["mean"]])
    },
    if (lacks("sd_turns")) reason("a standard deviation", fewest_games[["sd"]]),
    if (lacks("median_turns")) {
      "An interval for the median needs more finished games."
    }
  )
}
