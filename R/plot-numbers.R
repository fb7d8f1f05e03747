# A ggplot2 layer for the text on squares. ggplot2 sizes text in points, but
# this must fit the squares, whose size is known only when the plot is drawn.

# Smaller text cannot be read, so a crowded board numbers fewer squares.
least_points <- 5

# `fill` is the colour behind the text. If it is dark, the text is white. With
# `halo`, that colour also surrounds the text, to keep it readable over an
# arrow. `height` is the font size as a proportion of a square's side, and
# `digits` is the length of the longest label on the board.
geom_square_text <- function() {
  ggplot2::ggproto(
    "GeomSquareText",
    ggplot2::Geom,
    required_aes = c("x", "y", "label"),
    optional_aes = "own_fill",
    default_aes = ggplot2::aes(fill = "white", strength = 1, halo = FALSE),
    draw_key = ggplot2::draw_key_blank,
    draw_panel = function(data, panel_params, coord, height, digits) {
      grid::gTree(
        text = coord$transform(data, panel_params),
        square = 1 / diff(panel_params$x.range),
        height = height,
        digits = digits,
        cl = "chancegames_text"
      )
    }
  )
}

# `data` has `x`, `y`, `label` and `fill`.
layer_numbers <- function(data, height, digits, halo) {
  data$halo <- halo
  mapping <- ggplot2::aes(
    .data$x,
    .data$y,
    label = .data$label,
    own_fill = .data$fill,
    halo = .data$halo
  )
  new_layer(geom_square_text(), data, mapping, height = height, digits = digits)
}

# The numbers in the filled circles where jumps start.
layer_start_numbers <- function(board, style, height, digits) {
  jumps <- styled_jumps(board, style)
  mapping <- ggplot2::aes(
    .data$x,
    .data$y,
    label = as.character(.data$from),
    strength = .data$strength
  )
  layer_by_kind(
    geom_square_text(),
    cbind(square_centres(jumps$from, board), jumps),
    mapping,
    style,
    halo = n_squares(board) > 400,
    height = height,
    digits = digits
  )
}

#' @exportS3Method grid::makeContent
makeContent.chancegames_text <- function(x) {
  side <- grid::convertWidth(grid::unit(x$square, "npc"), "pt", TRUE)
  # A digit is a little over half as wide as the font is high.
  ems <- 0.58 * x$digits
  points <- min(max(x$height * side, 6), 0.9 * side / ems, 16)
  shown <- x$text
  # Halos around numbers that fill their squares would hide the arrows.
  shown$halo <- shown$halo &
    (ems * points < 0.75 * side | points < least_points)
  if (points < least_points) {
    points <- least_points + 0.5
    steps <- c(2, 5, 10, 20, 50, 100, 1000)
    step <- steps[steps * side > 5 * ems * points][1]
    shown <- shown[strtoi(shown$label, 10) %% step %in% 0, ]
  }
  if (nrow(shown) == 0) {
    return(x)
  }
  behind <- mix_colours(shown[["own_fill"]] %||% shown$fill, shown$strength)
  text <- function(rows, shift, colour) {
    grid::textGrob(
      shown$label[rows],
      x = grid::unit(shown$x[rows], "npc") + grid::unit(Re(shift), "pt"),
      y = grid::unit(shown$y[rows], "npc") + grid::unit(Im(shift), "pt"),
      check.overlap = nrow(shown) < nrow(x$text),
      gp = grid::gpar(fontsize = points, col = colour[rows])
    )
  }
  halo <- if (any(shown$halo)) {
    n_shifts <- if (points > 6) 12 else 6
    shifts <- 0.15 * points * exp(2i * pi * seq_len(n_shifts) / n_shifts)
    lapply(shifts, text, rows = shown$halo, colour = behind)
  }
  front <- text(TRUE, 0, ifelse(is_dark(behind), "white", ink))
  grid::setChildren(x, do.call(grid::gList, c(halo, list(front))))
}

is_dark <- function(colour) {
  colSums(grDevices::col2rgb(colour) * c(0.3, 0.59, 0.11)) < 128
}
