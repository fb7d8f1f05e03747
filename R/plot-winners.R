# Each player's proportion of the wins. The differences are small, so they are
# drawn as points around the proportion in a fair game, and not as bars from
# zero.
winners_plot <- function(result, call) {
  check_finished(result, call)
  winners <- result$winners
  few <- nrow(winners) <= 12
  simulated <- is_simulation(result)
  if (simulated) {
    limits <- share_estimates(as_runs(result), 0.95)$win_prob
    winners[c("lower", "upper")] <- limits[c("lower", "upper")]
    winners$exact <- quick_solution_of(result, call)$winners$prob
  }
  fair <- 1 / nrow(winners)
  ggplot2::ggplot(winners, ggplot2::aes(.data$player, .data$prob)) +
    ggplot2::geom_hline(yintercept = fair, linetype = "32", colour = ink) +
    winners_marks(winners, few) +
    ggplot2::scale_x_continuous(
      breaks = if (few) winners$player else whole_breaks,
      labels = if (few) {
        sprintf("%d\n%.1f%%", winners$player, 100 * winners$prob)
      } else {
        format_count
      },
      expand = ggplot2::expansion(0.02, 0.5)
    ) +
    ggplot2::scale_y_continuous(labels = format_percent) +
    (if (fair == 1) ggplot2::expand_limits(y = 0)) +
    ggplot2::labs(
      title = "Who wins?",
      x = "Player, in order of play",
      y = "Proportion of finished games",
      caption = caption_of(
        paste0(
          "The dashed line is a fair game, in which each player wins ",
          format_percent(signif(fair, 3)),
          "."
        ),
        if (fair == 1) "A player who is alone always wins. Try n_players = 2.",
        if (simulated) "Whiskers are 95% intervals.",
        if (simulated && is.null(winners[["exact"]])) {
          "Exact values are not shown, because this game is too large or long."
        },
        unfinished_note(result)
      )
    ) +
    theme_chart() +
    ggplot2::theme(
      axis.text.x = ggplot2::element_text(colour = ink),
      panel.grid.major.x = ggplot2::element_blank()
    )
}

winners_marks <- function(winners, few) {
  simulated <- !is.null(winners[["lower"]])
  colours <- rlang::set_names(series_colours(2), c("Simulated", "Exact"))
  mark <- function(kind, column, nudge) {
    ggplot2::geom_point(
      ggplot2::aes(y = .data[[column]], colour = kind, shape = kind),
      size = if (few) 2.8 else 1.2,
      position = ggplot2::position_nudge(if (few) nudge else 0)
    )
  }
  guide <- if (simulated) "legend" else "none"
  list(
    if (simulated) {
      ggplot2::geom_errorbar(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
        width = if (few) 0.02 * nrow(winners) else 0,
        colour = colours[["Simulated"]]
      )
    },
    mark(if (simulated) "Simulated" else "Exact", "prob", 0),
    if (!is.null(winners[["exact"]])) {
      mark("Exact", "exact", -0.025 * nrow(winners))
    },
    ggplot2::scale_colour_manual(NULL, values = colours, guide = guide),
    ggplot2::scale_shape_manual(
      NULL,
      values = c(Simulated = 16, Exact = 18),
      guide = guide
    )
  )
}
