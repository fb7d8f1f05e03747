# A ggplot2 layer for the text on squares. ggplot2 sizes text in points, but
# this must fit the squares, whose size is known only when the plot is drawn.

# Smaller text cannot be read, so a crowded board numbers fewer squares.
least_points <- 5

# `data` has `x`, `y`, `label`, and `fill` for the halo that keeps text readable
# over an arrow, or NA for none. The text is white on a dark halo.
# `height` is the font size as a share of a square.
layer_numbers <- function(data, height, thin = TRUE) {
  geom <- ggplot2::ggproto(
    "GeomSquareText",
    ggplot2::Geom,
    required_aes = c("x", "y", "label"),
    draw_panel = function(data, panel_params, coord, halo, height, thin) {
      grid::gTree(
        text = coord$transform(data, panel_params),
        square = 1 / diff(panel_params$x.range),
        halo = halo,
        height = height,
        thin = thin,
        cl = "chancegames_text"
      )
    }
  )
  ggplot2::layer(
    geom = geom,
    stat = "identity",
    position = "identity",
    data = data,
    mapping = ggplot2::aes(.data$x, .data$y, label = .data$label),
    params = list(halo = data$fill, height = height, thin = thin),
    inherit.aes = FALSE
  )
}

#' @exportS3Method grid::makeContent
makeContent.chancegames_text <- function(x) {
  side <- grid::convertWidth(grid::unit(x$square, "npc"), "pt", TRUE)
  # A digit is a little over half as wide as the font is high.
  ems <- 0.58 * max(nchar(x$text$label))
  points <- min(max(x$height * side, 6), 0.9 * side / ems, 16)
  shown <- seq_len(nrow(x$text))
  if (points < least_points) {
    points <- least_points + 0.5
    steps <- c(2, 5, 10, 20, 50, 100, 1000)
    step <- steps[steps * side > 3 * ems * points][1]
    shown <- if (x$thin) shown[shown %% step %in% 0] else integer()
  }
  if (length(shown) == 0) {
    return(x)
  }
  text <- function(dx, dy, colour) {
    grid::textGrob(
      x$text$label[shown],
      x = grid::unit(x$text$x[shown], "npc") + grid::unit(dx, "pt"),
      y = grid::unit(x$text$y[shown], "npc") + grid::unit(dy, "pt"),
      check.overlap = length(shown) < nrow(x$text),
      gp = grid::gpar(fontsize = points, col = colour)
    )
  }
  angles <- seq_len(12) * pi / 6
  reach <- 0.15 * points
  halo <- Map(
    text,
    reach * cos(angles),
    reach * sin(angles),
    list(x$halo[shown])
  )
  front <- text(0, 0, ifelse(is_dark(x$halo[shown]), "white", ink))
  grid::setChildren(
    x,
    do.call(grid::gList, c(if (!all(is.na(x$halo))) halo, list(front)))
  )
}

is_dark <- function(colour) {
  colSums(grDevices::col2rgb(colour) * c(0.3, 0.59, 0.11)) < 128
}
