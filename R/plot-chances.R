#' @rdname win_chances
#' @exportS3Method ggplot2::autoplot
autoplot.cl_chances <- function(object, ...) {
  call <- current_env()
  check_no_dots(restyle_hint)
  check_chain_table(object, c("move", "player"), "prob", "object", call)
  n_players <- attr(object, "setup")$n_players
  rows <- as.data.frame(object)
  players <- seq_len(n_players)
  rows$player <- factor(rows$player, players)
  swing <- greatest_swing(object, call)
  mapping <- ggplot2::aes(.data$move, .data$prob, colour = .data$player)
  ggplot2::ggplot(rows, mapping) +
    ggplot2::geom_hline(yintercept = 1 / n_players, colour = "grey60") +
    layer_swing(swing) +
    (if (anyDuplicated(rows$player)) ggplot2::geom_line(linewidth = 0.8)) +
    ggplot2::geom_point(
      data = rows[rows$move == max(rows$move), ],
      size = 2.2
    ) +
    ggplot2::scale_colour_manual(
      NULL,
      values = rlang::set_names(player_colours(n_players), players),
      labels = \(player) paste("Player", player),
      guide = if (n_players <= most_tokens) "legend" else "none"
    ) +
    ggplot2::scale_x_continuous(breaks = whole_breaks, labels = format_count) +
    ggplot2::expand_limits(x = min(rows$move) + 10) +
    ggplot2::scale_y_continuous(
      labels = format_percent,
      limits = c(0, 1),
      expand = ggplot2::expansion(c(0.04, 0.1))
    ) +
    ggplot2::labs(
      title = "Who is winning?",
      subtitle = describe_swing(swing),
      x = "Move",
      y = "Chance of winning"
    ) +
    theme_chart()
}

#' @rdname win_chances
#' @export
plot.cl_chances <- function(x, ...) {
  draw(autoplot(x, ...))
}

layer_swing <- function(swing) {
  if (is.null(swing)) {
    return(NULL)
  }
  list(
    ggplot2::annotate(
      "rect",
      xmin = swing$move - 1,
      xmax = swing$move,
      ymin = 0,
      ymax = 1,
      fill = "#FFE9A8",
      colour = "#FFE9A8"
    ),
    ggplot2::annotate(
      "text",
      swing$move - 0.5,
      1,
      label = paste("Move", format_count(swing$move)),
      vjust = -0.4,
      size = 3.2,
      colour = ink
    )
  )
}

describe_swing <- function(swing) {
  if (!is.null(swing)) {
    change <- sprintf(
      "Player %d's chance %s from %s to %s.",
      swing$player,
      if (swing$prob > swing$before) "rises" else "falls",
      format_chance(swing$before),
      format_chance(swing$prob)
    )
    move <- format_count(swing$move)
    lines <- c(
      paste0("Move ", move, " matters most. ", change),
      strwrap(paste0(sub("^p", "P", swing$words), "."), 80)
    )
    paste(lines, collapse = "\n")
  }
}

# Percentages rounded to whole numbers. Only a probability of exactly 0 or 1 is
# shown as 0% or 100%.
format_chance <- function(prob) {
  text <- paste0(round(100 * prob), "%")
  text[prob > 0 & prob <= 0.005] <- "<1%"
  text[prob < 1 & prob >= 0.995] <- ">99%"
  text
}
