# Marks for the special squares of `rules`, with a legend. Each has a frame and
# a triangle, which points down for a missed turn and up for another spin.
# Returns NULL if there are no special squares.
layer_specials <- function(rules, board, call) {
  squares <- special_squares(rules)
  if (length(unlist(squares)) == 0) {
    return(NULL)
  }
  if (max(unlist(squares)) >= n_squares(board)) {
    abort(
      "argument",
      "{.arg rules} has the special square {max(unlist(squares))}, but it must
       be before the last square of {.arg board}, {n_squares(board)}.",
      call
    )
  }
  marks <- square_centres(unlist(squares, use.names = FALSE), board)
  marks$kind <- factor(rep(names(squares), lengths(squares)), names(squares))
  colours <- c("#7B2D8E", "#00785A")
  list(
    ggplot2::geom_tile(
      data = marks,
      fill = NA,
      colour = colours[marks$kind],
      linewidth = min(10 / max(board$n_rows, board$n_cols), 1),
      width = 0.94,
      height = 0.94
    ),
    ggplot2::geom_point(
      ggplot2::aes(.data$x + 0.3, .data$y - 0.28, shape = .data$kind),
      data = marks,
      fill = colours[marks$kind],
      colour = "white",
      size = min(32 / max(board$n_rows, board$n_cols), 4)
    ),
    ggplot2::scale_shape_manual(
      NULL,
      values = rlang::set_names(c(25, 24), names(squares)),
      guide = ggplot2::guide_legend(
        override.aes = list(fill = colours[lengths(squares) > 0], size = 3.5)
      )
    )
  )
}
