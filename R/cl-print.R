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
    if (x$p_finish < 1 - tie_tolerance) {
      paste("Share of games that finish:", shown(x$p_finish))
    },
    "Use summary() for more, and plot() for a picture."
  )
  invisible(x)
}

statistic_labels <- function(rows, result) {
  seen <- if (is_simulation(result)) "seen" else "possible"
  labels <- c(
    min_turns = paste("Fewest turns", seen),
    max_turns = paste("Most turns", seen),
    min_possible = "Fewest turns possible",
    mean_turns = "Mean turns",
    sd_turns = "Standard deviation of turns",
    median_turns = "Median turns",
    p_min = "Share of games with the fewest possible",
    win_prob = "Share won by player",
    p_close = "Share of close games",
    p_finish = "Share of games that finish"
  )
  player <- ifelse(is.na(rows$player), "", paste0(" ", rows$player))
  paste0(labels[rows$statistic], player)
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
  is_sim <- is_simulation(result)
  rows <- x$estimates
  hidden <- c("likeliest_square", if (!is_sim) "min_possible")
  rows <- rows[!rows$statistic %in% hidden & !rows$player %in% 11:1e6, ]
  columns <- list(statistic_labels(rows, result), shown(rows$estimate))
  names(columns) <- c(" ", if (is_sim) "Estimate" else "Exact")
  if (is_sim) {
    limits <- paste(shown(rows$lower), "to", shown(rows$upper))
    columns[["95% interval"]] <- ifelse(
      (rows$lower < rows$upper) %in% TRUE,
      limits,
      ""
    )
  }
  square <- function(label, number) {
    prob <- result$squares$prob[match(number, result$squares$square)]
    if (!is.na(number)) paste0(label, number, " (", shown(prob), ")")
  }

  cat_result_header(result)
  cat_lines("")
  cat_table(columns)
  cat_lines(
    if (length(x$win_prob) > 10) {
      "The other players' shares are in `$win_prob`."
    },
    "",
    paste0(
      "Likeliest square after turn ",
      result$at_turn,
      ": ",
      square("", x$likeliest_square) %||% "none, as nobody took that turn",
      square(", then ", x$runner_up_square)
    ),
    if (!is_sim && result$tail > tie_tolerance) {
      paste("Share of games cut off by `max_rounds`:", shown(result$tail))
    }
  )
  invisible(x)
}
