# The geometry of a board: a square is one unit wide, square 1 is centred on
# (1, 1), and square 0 lies to its left. Points are complex numbers, so
# multiplying by 1i turns left.

square_centres <- function(square, board) {
  row <- pmax(square - 1, 0) %/% board$n_cols
  along <- square - 1 - row * board$n_cols
  new_frame(
    x = ifelse(row %% 2 == 0, along + 1, board$n_cols - along),
    y = row + 1
  )
}

# Where arrows and routes meet a square: by default, a little below its number.
square_anchors <- function(square, board, offset = 0.08 - 0.14i) {
  centres <- square_centres(square, board)
  complex(real = centres$x, imaginary = centres$y) + offset
}

# The centre lines of arrows, as a function from a share of the way to points.
# Ladders are straight and chutes wind, which tells them apart without colour.
# Arrows along a row arch, or they would lie on each other.
arrow_paths <- function(jumps, board, is_chute) {
  span <- square_anchors(jumps$to, board) - square_anchors(jumps$from, board)
  distance <- Mod(span)
  if (min(board$n_rows, board$n_cols) == 1) {
    # A strip has no room inside: ladders take one side, and chutes the other.
    from <- square_anchors(jumps$from, board, 0.36i * span / distance)
    arch <- 0.55 * sqrt(distance)
    wave <- 0
  } else {
    from <- square_anchors(jumps$from, board)
    flat <- Im(span) == 0
    arch <- flat * sign(Re(span)) * if (is_chute) -0.24 else 0.16
    wave <- (is_chute & !flat) * pmin(0.045 * distance, 0.3)
  }
  function(t) {
    bend <- arch * sin(pi * t) + wave * sin(2 * pi * t)
    from + span * (t + 1i * bend / distance)
  }
}

# The arrows as polygons, one for each starting square.
arrow_outlines <- function(jumps, board, is_chute) {
  along <- arrow_paths(jumps, board, is_chute)
  heading <- function(t) (along(t + 1e-4) - along(t)) / 1e-4
  # Arrows keep much the same size on the page, whatever the size of a square.
  side <- max(board$n_rows, board$n_cols)
  size <- (side / min(max(side, 7), 16))^0.7
  head <- pmin(0.4 * size, 0.45 * Mod(heading(1)))
  neck <- 1 - head / Mod(heading(1))
  edge <- function(share, offset) {
    ahead <- heading(share * neck)
    along(share * neck) + offset * head * 1i * ahead / Mod(ahead)
  }
  shaft <- seq(0, 1, length.out = 30)
  round_tail <- 0.175 * exp(1i * seq(pi, 0, length.out = 7))
  points <- c(
    lapply(shaft, edge, offset = 0.175),
    list(edge(1, 0.48), along(1), edge(1, -0.48)),
    lapply(rev(shaft), edge, offset = -0.175),
    lapply(round_tail, edge, share = 0)
  )
  corners <- as.vector(do.call(rbind, points))
  new_frame(
    x = Re(corners),
    y = Im(corners),
    from = rep(jumps$from, each = length(points))
  )
}

layer_arrows <- function(board, alpha = 1) {
  one_kind <- function(jumps, is_chute, fill, outline) {
    if (nrow(jumps) > 0) {
      ggplot2::geom_polygon(
        ggplot2::aes(group = .data$from),
        data = arrow_outlines(jumps, board, is_chute),
        fill = fill,
        colour = grDevices::adjustcolor(outline, alpha),
        alpha = alpha,
        linewidth = if (n_squares(board) > 400) 0.2 else 0.35
      )
    }
  }
  list(
    one_kind(board$ladders, FALSE, "#FFD60A", "#5C4400"),
    one_kind(board$chutes, TRUE, "#D7191C", "#6E0B0D")
  )
}
