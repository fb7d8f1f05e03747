# The players' tokens on a board.

most_tokens <- 12

# Where the tokens on `squares` stand, and their `radius`. A token leaves its
# square's number in view, unless it shares the square with more than three.
token_places <- function(squares, board) {
  size <- max(1, max(board$n_rows, board$n_cols) / 14)
  place <- stats::ave(squares, squares, FUN = seq_along)
  sharing <- stats::ave(squares, squares, FUN = length)
  angle <- 2 * pi * ((1 - place) / pmax(sharing, 4) - 1 / 8)
  list(
    at = square_points(squares, board) + 0.42 * size * exp(1i * angle),
    radius = 0.26 * size
  )
}

layer_tokens <- function(squares, labels, colours, board) {
  places <- token_places(squares, board)
  tokens <- new_frame(
    x = Re(places$at),
    y = Im(places$at),
    label = labels,
    fill = colours
  )
  discs <- circle_outlines(places$at, places$radius, tokens["fill"])
  list(
    ggplot2::geom_polygon(
      ggplot2::aes(group = .data$shape),
      discs,
      fill = discs$fill,
      colour = "white",
      linewidth = 0.4
    ),
    layer_numbers(tokens, 1.1 * places$radius, digits = 0, halo = FALSE)
  )
}

# The tokens of a user's `positions`, with a legend.
layer_positions <- function(positions, board, call) {
  last <- n_squares(board)
  is_square <- \(x) is.numeric(x) && all(x %in% 0:last)
  if (!is_square(positions) || length(positions) == 0) {
    wanted <- paste("a square from 0 to", format_count(last), "for each player")
    bad <- if (is.numeric(positions)) Find(Negate(is_square), positions)
    abort_argument(bad %||% positions, "positions", wanted, call)
  }
  check_number(length(positions), "length(positions)", call, 1, most_tokens)
  names <- trimws(as_utf8(rlang::names2(positions)))
  positions <- as.integer(positions)
  player <- seq_along(positions)
  labels <- ifelse(nzchar(names), substr(names, 1, 1), player)
  is_colour <- tolower(names) %in% grDevices::colours()
  colours <- if (all(is_colour)) tolower(names) else player_colours(max(player))
  names <- strtrim(names, 30)
  if (anyDuplicated(labels)) {
    labels <- as.character(player)
    names[nzchar(names)] <- paste0(names, " (", player, ")")[nzchar(names)]
  }
  names <- ifelse(nzchar(names), names, paste("Player", player))
  places <- token_places(positions, board)$at
  list(
    # These points lie under the tokens, and are there for the legend.
    ggplot2::geom_point(
      ggplot2::aes(colour = .data$player),
      new_frame(x = Re(places), y = Im(places), player = factor(player)),
      size = 0
    ),
    ggplot2::scale_colour_manual(
      NULL,
      values = colours,
      labels = paste0(names, ", on ", positions),
      guide = ggplot2::guide_legend(override.aes = list(size = 4.5))
    ),
    layer_tokens(positions, labels, colours, board)
  )
}
