#' @rdname make_spinner
#' @export
autoplot.cl_spinner <- function(object, ...) {
  check_no_dots(restyle_hint)
  faces <- as.data.frame(object)
  ggplot2::ggplot(faces, ggplot2::aes(.data$face, .data$prob)) +
    ggplot2::geom_col(fill = series_colours(1), width = 0.8) +
    ggplot2::scale_x_continuous(
      breaks = if (nrow(faces) <= 20) unique(faces$face) else whole_breaks
    ) +
    scale_share() +
    ggplot2::labs(title = "The spinner", x = "Face", y = "Probability") +
    theme_chart()
}

#' @rdname make_spinner
#' @export
plot.cl_spinner <- function(x, ...) {
  draw(autoplot(x, ...))
}
