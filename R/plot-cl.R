#' Plot a simulation or solution of Chutes and Ladders
#'
#' @param object,x `cl_sim` or `cl_solution`. The result of [simulate_cl()],
#'   [bind_games()] or [solve_cl()].
#' @param type `character(1)`. `"lengths"` is the distribution of a game's
#'   length. `"winners"` is each player's share of the wins, with 95% intervals
#'   for a simulation. `"squares"` is a heat map of where players stand after
#'   turn `at_turn`, among those who were still playing. `"convergence"` is the
#'   mean length after each game, and needs a simulation with
#'   `keep_games = TRUE`. It shows the exact mean too, if that is quick to
#'   compute.
#' @param ... For `plot()`, `type`. Otherwise must be empty.
#'
#' @return A ggplot. `plot()` draws it and returns it invisibly; `autoplot()`
#'   only returns it.
#' @seealso [plot_lengths()] to compare several results,
#'   [hist()][hist.cl_result], and [ggplot()][tidy.cl_result] to make your own
#'   plot of the games.
#' @export
#' @examples
#' sim <- simulate_cl(n_players = 3, seed = 1)
#' plot(sim)
#' plot(sim, type = "winners")
#' plot(sim, type = "convergence")
#' autoplot(solve_cl(at_turn = 3), type = "squares")
autoplot.cl_result <- function(
  object,
  type = c("lengths", "winners", "squares", "convergence"),
  ...
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  types <- c("lengths", "winners", "squares", "convergence")
  type <- check_choice(type, types, "type", call)
  plot <- switch(
    type,
    lengths = lengths_plot(list(Games = object), call) +
      ggplot2::guides(colour = "none"),
    winners = winners_plot(object, call),
    squares = squares_plot(object, call),
    convergence = running_mean_plot(object, call)
  )
  players <- count_of(object$setup$n_players, "player")
  plot +
    ggplot2::labs(subtitle = paste0(players, ", ", describe_result(object)))
}

#' @rdname autoplot.cl_result
#' @export
plot.cl_result <- plot.cl_board

winners_plot <- function(result, call) {
  check_finished(result, call)
  winners <- result$winners
  few <- nrow(winners) <= 12
  limits <- if (is_simulation(result)) {
    winners[c("lower", "upper")] <- wilson_interval(
      winners$prob,
      result$n_finished
    )
    ggplot2::geom_errorbar(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      width = if (few) 0.12 else 0,
      colour = ink
    )
  }
  labels <- if (few) {
    ggplot2::geom_text(
      ggplot2::aes(
        y = .data[[if (is_simulation(result)) "upper" else "prob"]],
        label = sprintf("%.1f%%", 100 * .data$prob)
      ),
      vjust = -0.6,
      size = 3.3,
      colour = ink
    )
  }
  ggplot2::ggplot(winners, ggplot2::aes(.data$player, .data$prob)) +
    ggplot2::geom_col(fill = "#56B4E9", width = if (few) 0.65 else 1) +
    limits +
    labels +
    ggplot2::scale_x_continuous(
      breaks = if (few) winners$player else whole_breaks,
      labels = format_count
    ) +
    scale_share() +
    ggplot2::labs(
      title = "Who wins?",
      x = "Player, in order of play",
      y = "Share of finished games",
      caption = caption_of(
        if (is_simulation(result)) "Whiskers are 95% intervals.",
        unfinished_note(result)
      )
    ) +
    theme_chart() +
    ggplot2::theme(panel.grid.major.x = ggplot2::element_blank())
}

squares_plot <- function(result, call) {
  board <- result$setup$board
  turn <- format_count(result$at_turn)
  if (nrow(result$squares) == 0) {
    abort(
      "argument",
      c(
        "There is nothing to plot: nobody took turn {turn}.",
        i = "Lower {.arg at_turn}."
      ),
      call
    )
  }
  squares <- board_squares(board, call)
  squares$fill <- "white"
  # Square 0 has a tile only if somebody is on it.
  numbers <- c(intersect(0L, result$squares$square), squares$square)
  tiles <- cbind(square_centres(numbers, board), square = numbers, prob = 0)
  tiles$prob[match(result$squares$square, numbers)] <- result$squares$prob
  ggplot2::ggplot(tiles, ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(
      ggplot2::aes(fill = .data$prob),
      colour = if (nrow(squares) <= 2500) "grey85" else NA,
      width = 1,
      height = 1
    ) +
    board_layers(board, squares, arrow_alpha = 0.35) +
    (if (0 %in% numbers) {
      ggplot2::annotate("label", 0, 1, label = "0", size = 3)
    }) +
    ggplot2::scale_fill_gradientn(
      "Share of\nplayers still\nplaying",
      colours = c("white", "#9FD0EE", "#2B8CC9", "#08457E"),
      limits = c(0, NA),
      labels = format_percent
    ) +
    ggplot2::labs(
      title = paste0("Where are players after turn ", turn, "?"),
      caption = squares_caption(result)
    ) +
    ggplot2::theme(
      plot.caption = ggplot2::element_text(hjust = 0.5),
      plot.caption.position = "plot"
    )
}

squares_caption <- function(result) {
  note <- still_playing_note(result)
  last <- n_squares(result$setup$board)
  caption_of(
    note,
    if (!is.null(note) && last %in% result$squares$square) {
      paste(
        "So square",
        format_count(last),
        "shows only the wins on that turn."
      )
    }
  )
}
