# One look for every plot. The series colours are Okabe and Ito's, which
# colour-blind readers can tell apart.

ink <- "#22303C"

series_colours <- function(n) {
  okabe_ito <- c(
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#000000"
  )
  if (n <= length(okabe_ito)) {
    okabe_ito[seq_len(n)]
  } else {
    grDevices::hcl.colors(n + 1, "viridis")[seq_len(n)]
  }
}

scale_series <- function(levels, name = NULL, ...) {
  ggplot2::scale_colour_manual(
    name = name,
    values = series_colours(length(levels)),
    limits = levels,
    ...
  )
}

# A y axis in percent that starts at zero, with room above for labels.
scale_share <- function() {
  ggplot2::scale_y_continuous(
    labels = format_percent,
    expand = ggplot2::expansion(c(0.005, 0.08))
  )
}

# A theme takes as long to make as a small plot takes to draw, so each is kept.
theme_chart <- function() {
  the$theme_chart <- the$theme_chart %||% new_theme_chart()
  the$theme_chart
}

theme_board <- function() {
  the$theme_board <- the$theme_board %||% new_theme_board()
  the$theme_board
}

new_theme_chart <- function() {
  ggplot2::theme_minimal(base_size = 11) +
    ggplot2::theme(
      text = ggplot2::element_text(colour = ink),
      plot.title = ggplot2::element_text(face = "bold"),
      plot.title.position = "plot",
      plot.subtitle = ggplot2::element_text(colour = "grey35"),
      plot.background = ggplot2::element_rect(fill = "white", colour = NA),
      panel.grid.minor = ggplot2::element_blank(),
      legend.position = "bottom"
    )
}

new_theme_board <- function() {
  theme_chart() +
    ggplot2::theme(
      axis.text = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_blank(),
      # Centred, so that a narrow board does not push them off the page.
      plot.title = ggplot2::element_text(face = "bold", hjust = 0.5),
      plot.subtitle = ggplot2::element_text(colour = "grey35", hjust = 0.5),
      legend.position = "right"
    )
}

# Sentences for under a plot, in lines that fit a small one. NULL if none.
caption_of <- function(...) {
  if (length(c(...)) > 0) paste(strwrap(c(...), 80), collapse = "\n")
}

whole_breaks <- function(limits) {
  breaks <- pretty(limits)
  breaks[breaks == round(breaks)]
}

restyle_hint <- "The plot is a ggplot. To change it, add to it:
                 {.code autoplot(x) + ggplot2::labs(title = \"My title\")}."

# Every plot() method: draw what autoplot() makes, and return it invisibly.
draw <- function(plot) {
  print(plot)
  invisible(plot)
}

# With up to six players, the second series colour is left out, because it is
# too close to the red of a chute.
player_colours <- function(n) {
  if (n < 7) series_colours(7)[c(1, 7, 3:6)[seq_len(n)]] else series_colours(n)
}
