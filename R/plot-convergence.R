# The law of large numbers, for the length of a game of Chutes and Ladders.
running_mean_plot <- function(result, call) {
  turns <- finished_lengths(result, 'type = "convergence"', call)
  check_finished(result, call)
  curve <- running_mean(turns)
  band <- curve[!is.na(curve$lower), ]
  solution <- quick_solution_of(result, call)
  exact <- if (!is.null(solution)) mean(solution)
  colour <- series_colours(1)
  layers <- list(
    if (nrow(band) > 1) {
      ggplot2::geom_ribbon(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
        data = band,
        fill = "#CFE5F3"
      )
    },
    if (!is.null(exact)) {
      ggplot2::geom_hline(yintercept = exact, linetype = "32", colour = ink)
    },
    if (nrow(curve) > 1) {
      ggplot2::geom_line(colour = colour, linewidth = 0.7)
    } else {
      ggplot2::geom_point(colour = colour)
    }
  )
  ggplot2::ggplot(curve, ggplot2::aes(.data$game, .data$mean_turns)) +
    layers +
    ggplot2::scale_x_log10(breaks = 10^(0:8), labels = format_count) +
    ggplot2::scale_y_continuous(labels = format_count) +
    ggplot2::labs(
      title = "The mean length settles as more games are played",
      x = "Finished games (log scale)",
      y = "Mean turns so far",
      caption = caption_of(
        if (nrow(band) > 1) "The band is the 95% interval after each game.",
        describe_exact_mean(exact),
        unfinished_note(result)
      )
    ) +
    theme_chart()
}

# The mean and its 95% interval, at up to 1,500 games spread over a log scale.
running_mean <- function(turns) {
  game <- unique(round(length(turns)^seq(0, 1, length.out = 1500)))
  # The first game's length is subtracted from every length, so that the sums
  # stay accurate when all games are long.
  difference <- turns - turns[[1]]
  shift <- cumsum(difference)[game] / game
  squares <- cumsum(difference^2)[game] - game * shift^2
  df <- ifelse(game >= fewest_games[["mean"]] & squares > 0, game - 1, NA)
  half <- stats::qt(0.975, df) * sqrt(squares / df / game)
  mean <- turns[[1]] + shift
  new_frame(
    game = game,
    mean_turns = mean,
    lower = mean - half,
    upper = mean + half
  )
}

describe_exact_mean <- function(exact) {
  if (is.null(exact)) {
    "The exact mean is not shown, because this game is too large or too long."
  } else {
    paste0(
      "The dashed line is the exact mean, ",
      format_statistic(exact, 4),
      "."
    )
  }
}
