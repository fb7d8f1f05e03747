cat_result_header <- function(result) {
  cat_lines(
    paste("Chutes and Ladders:", describe_result(result)),
    describe_setup(result$setup)
  )
}

#' @export
print.cl_result <- function(x, ...) {
  stats <- summary(x)
  shown <- function(value) format_statistic(value, result_digits(x))
  cat_result_header(x)
  cat_lines(
    if (nrow(x$lengths) > 0) {
      paste0(
        "Turns: mean ",
        shown(stats$mean_turns),
        ", median ",
        shown(stats$median_turns),
        ", from ",
        shown(stats$min_turns),
        " to ",
        shown(stats$max_turns)
      )
    },
    if (nrow(x$lengths) > 0 && x$setup$n_players > 1) {
      wins <- stats$win_prob
      wins[seq_along(wins) <= 6] <- shown(utils::head(wins, 6))
      paste("Wins by player:", format_some(wins, 6))
    },
    if (has_unfinished(x)) {
      paste("Proportion of games that finish:", shown(x$p_finish))
    },
    if (has_unfinished(x) && nrow(x$lengths) > 0) {
      "The other numbers leave out the games that do not finish."
    },
    "Use summary() for more, and plot() for a picture.",
    further_help(x)
  )
  invisible(x)
}

# The last line of a simulation's printout, for any game.
further_help <- function(result) {
  if (!is.null(result[["games"]])) {
    "Use confint() for intervals, and head() or generics::augment() for games."
  } else if (is_simulation(result)) {
    "Use confint() for intervals, and generics::tidy() for a data frame."
  }
}

# The statistics that a summary prints, in order, with their labels.
statistic_labels <- function(result) {
  seen <- if (is_simulation(result)) "seen" else "possible"
  c(
    min_turns = paste("Fewest turns", seen),
    max_turns = paste("Most turns", seen),
    min_possible = if (is_simulation(result)) "Fewest turns possible",
    mean_turns = "Mean turns",
    sd_turns = "Standard deviation of turns",
    median_turns = "Median turns",
    mean_rounds = if (result$setup$n_players > 1) {
      "Mean rounds (winner's turns)"
    },
    p_min = "Proportion of games with the fewest possible",
    win_prob = "Proportion won by player",
    p_close = "Proportion of close games",
    p_finish = "Proportion of games that finish"
  )
}

#' @rdname summary.cl_result
#' @param digits `numeric(1)` or `NULL`. Significant digits to print. `NULL`
#'   means 4 for a simulation and 7 for a solution.
#' @export
print.cl_summary <- function(x, digits = NULL, ...) {
  result <- x$result
  digits <- digits %||% result_digits(result)
  digits <- check_integer(digits, "digits", current_env(), limit = 15)
  shown <- function(value) format_statistic(value, digits)
  cat_result_header(result)
  cat_lines("")
  cat_table(summary_columns(x, shown))
  cat_lines(
    if (length(x$win_prob) > 10) {
      "The other players' proportions are in `$win_prob`."
    },
    if (nrow(result$lengths) > 0) {
      c(
        unfinished_note(result),
        interval_notes(x$estimates, result),
        if (is.na(result$min_possible)) unknown_minimum_note(result$setup)
      )
    },
    "",
    describe_likeliest(x, shown),
    if (!is_simulation(result) && result$tail > tie_tolerance) {
      paste("Proportion of games cut off by `max_rounds`:", shown(result$tail))
    }
  )
  invisible(x)
}

# Where players affect each other, only the solver may know the shortest game.
unknown_minimum_note <- function(setup) {
  sprintf(
    "With `%s`, use solve_cl() to find the fewest turns possible.",
    rule_facts(check_rules(setup$rules, NULL))$between_players
  )
}

summary_columns <- function(summary, shown) {
  is_sim <- is_simulation(summary$result)
  labels <- statistic_labels(summary$result)
  rows <- summary$estimates
  rows <- rows[is.na(rows$player) | rows$player <= 10, ]
  rows <- rows[order(match(rows$statistic, names(labels)), na.last = NA), ]
  player <- ifelse(is.na(rows$player), "", paste0(" ", rows$player))
  columns <- list(paste0(labels[rows$statistic], player), shown(rows$estimate))
  names(columns) <- c(" ", if (is_sim) "Estimate" else "Exact")
  if (is_sim) {
    columns[["95% interval"]] <- ifelse(
      (rows$lower < rows$upper) %in% TRUE,
      paste(shown(rows$lower), "to", shown(rows$upper)),
      ""
    )
  }
  columns
}

describe_likeliest <- function(summary, shown) {
  result <- summary$result
  label <- paste0("Likeliest square after turn ", format_count(result$at_turn))
  squares <- c(summary$likeliest_square, summary$runner_up_square)
  squares <- squares[!is.na(squares)]
  if (length(squares) == 0) {
    return(paste0(label, ": none, as nobody took that turn"))
  }
  prob <- result$squares$prob[match(squares, result$squares$square)]
  both <- paste0(format_count(squares), " (", shown(prob), ")")
  c(
    paste0(label, ": ", paste(both, collapse = ", then ")),
    still_playing_note(result)
  )
}
