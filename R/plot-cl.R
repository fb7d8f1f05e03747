#' Plot a simulation or solution of Chutes and Ladders
#'
#' @param object,x `cl_sim` or `cl_solution`. The result of [simulate_cl()],
#'   [bind_games()] or [solve_cl()].
#' @param type `character(1)`. `"lengths"` is the distribution of a game's
#'   length. `"winners"` is each player's proportion of the wins, beside the
#'   proportion in a fair game. A simulation has 95% intervals. `"squares"`
#'   colours the board by how often players stand on each square after turn
#'   `at_turn`, among those who were still playing. `"convergence"` is the mean
#'   length after each game, and needs a simulation with `keep_games = TRUE`.
#'   `"winners"` and `"convergence"` show the exact values too, if those are
#'   quick to compute.
#' @param ... For `plot()`, `type`. Otherwise must be empty.
#'
#' @return A ggplot. `plot()` draws it and returns it invisibly; `autoplot()`
#'   only returns it.
#' @seealso [plot_lengths()] to compare several results,
#'   [hist()][hist.cl_result], and [ggplot()][tidy.cl_result] to make your own
#'   plot of the games.
#' @exportS3Method ggplot2::autoplot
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
    board_layers(board, squares, jump_style(strength = 0.35)) +
    (if (0 %in% numbers) {
      ggplot2::annotate("label", 0, 1, label = "0", size = 3)
    }) +
    ggplot2::scale_fill_gradientn(
      "Proportion of\nplayers still\nplaying",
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
