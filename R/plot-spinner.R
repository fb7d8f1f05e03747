#' @rdname make_spinner
#' @exportS3Method ggplot2::autoplot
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

#' @rdname spinner_by_player
#' @exportS3Method ggplot2::autoplot
autoplot.cl_spinners <- function(object, ..., board = NULL) {
  call <- current_env()
  check_no_dots(restyle_hint)
  if (is_by_player(object)) {
    message <- "There is no one picture of several players' spinners."
    abort(
      "argument",
      c(message, i = "Use {.fn print}, or plot each by itself."),
      call
    )
  }
  rows <- as.data.frame(object)
  setup <- object[["setup"]]
  board <- check_board(board %||% setup$board %||% standard_board(), call)
  if (nrow(rows) != n_squares(board)) {
    message <- "This spinner is for a board of {nrow(rows)} squares, so give one
                as {.arg board}."
    abort("argument", message, call)
  }
  colours <- grDevices::colorRampPalette(choice_colours)(max(
    nlevels(rows$choice),
    6
  ))
  colours <- colours[seq_len(nlevels(rows$choice))]
  squares <- c(colours[rows$choice[-1]], "#FFFFFF")
  plot <- board_plot(board, call, colours = squares)
  plot$layers[[1]] <- ggplot2::geom_tile(
    ggplot2::aes(fill = .data$choice),
    data = cbind(square_centres(rows$square, board), rows),
    colour = if (nrow(rows) <= 2500) "white" else NA,
    width = 1,
    height = 1
  )
  plot +
    (if (!is.null(setup)) layer_specials(setup$rules, board, call)) +
    ggplot2::scale_fill_manual(
      "Spinner",
      values = rlang::set_names(colours, levels(rows$choice)),
      labels = function(x) {
        vapply(x, \(x) paste(strwrap(x, 18), collapse = "\n"), "")
      }
    ) +
    ggplot2::labs(
      title = if (is.null(setup)) {
        "The spinner on each square"
      } else {
        "Which spinner is best on each square?"
      },
      subtitle = if (!is.null(setup)) describe_best(object)[[2]]
    )
}

# Pale enough for the numbers and arrows, and unlike a chute or a ladder.
choice_colours <- c(
  "#7FBCE6",
  "#F1F1EC",
  "#86CFB4",
  "#D9B3DB",
  "#C9B79C",
  "#9AA0A6"
)

#' @rdname spinner_by_player
#' @export
plot.cl_spinners <- plot.cl_spinner
