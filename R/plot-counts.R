#' @rdname solve_counts
#' @exportS3Method ggplot2::autoplot
autoplot.cl_counts <- function(object, ...) {
  check_no_dots(restyle_hint)
  key <- c("player", "type", "count")
  check_chain_table(object, key, "prob", "object", current_env())
  players <- unique(object$player)
  rows <- as.data.frame(object)[object$player %in% utils::head(players, 6), ]
  # Bars that would be too low to see are left off the end.
  rows <- rows[
    rows$count <= max(rows$count[rows$prob >= max(rows$prob) / 400]),
  ]
  setup <- attr(object, "setup")
  labels <- ggplot2::labeller(
    player = \(player) paste("Player", player),
    type = c(chute = "Chutes", ladder = "Ladders")
  )
  ggplot2::ggplot(rows, ggplot2::aes(.data$count, .data$prob)) +
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$type),
      colour = ink,
      linewidth = 0.2,
      width = 0.8
    ) +
    ggplot2::facet_grid(
      if (setup$n_players > 1) ggplot2::vars(player = .data$player),
      ggplot2::vars(type = .data$type),
      labeller = labels
    ) +
    ggplot2::scale_fill_manual(
      values = rlang::set_names(jump_fill, c("chute", "ladder")),
      guide = "none"
    ) +
    ggplot2::scale_x_continuous(breaks = whole_breaks, labels = format_count) +
    scale_share() +
    ggplot2::labs(
      title = "How many chutes and ladders does a player take?",
      subtitle = paste0(
        count_of(setup$n_players, "player"),
        ", exact solution"
      ),
      x = "Number in one game",
      y = "Probability",
      caption = caption_of(
        attr(object, "caveat"),
        if (length(players) > 6) "The first six players are shown."
      )
    ) +
    theme_chart()
}

#' @rdname solve_counts
#' @export
plot.cl_counts <- function(x, ...) {
  draw(autoplot(x, ...))
}
