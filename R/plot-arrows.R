# The geometry of a board: a square is one unit wide, square 1 is centred on
# (1, 1), and square 0 lies to its left.

square_centres <- function(square, board) {
  row <- pmax(square - 1, 0) %/% board$n_cols
  along <- square - 1 - row * board$n_cols
  new_frame(
    x = ifelse(row %% 2 == 0, along + 1, board$n_cols - along),
    y = row + 1
  )
}

# Where arrows and routes meet a square: a little below its number.
square_anchors <- function(square, board) {
  centres <- square_centres(square, board)
  complex(real = centres$x + 0.08, imaginary = centres$y - 0.14)
}

# Outlines of arrows, as polygons. Points are complex numbers, so multiplying
# by 1i turns left. Ladders are straight and chutes wind, which tells them apart
# without colour. Along a row, or on a single column, arrows arch instead of
# lying on each other.
arrow_outlines <- function(jumps, board, winding) {
  from <- square_anchors(jumps$from, board)
  span <- square_anchors(jumps$to, board) - from
  distance <- Mod(span)
  flat <- Im(span) == 0 | board$n_cols == 1
  side <- ifelse(Re(span) + Im(span) > 0, 1, -1) * if (winding) -1 else 1
  arch <- ifelse(
    flat,
    side * pmin(0.1 + 0.16 * distance, 0.8 * sqrt(distance)),
    0
  )
  arch <- if (min(board$n_rows, board$n_cols) > 1) {
    pmax(pmin(arch, 0.45), -0.45)
  } else {
    arch
  }
  wave <- ifelse(flat | !winding, 0, pmin(0.045 * distance, 0.3))
  along <- function(t) {
    bend <- arch * sin(pi * t) + wave * sin(2 * pi * t)
    from + span * (t + 1i * bend / distance)
  }

  # On a large board, arrows are drawn thicker than a square would suggest.
  scale <- max(1, max(board$n_rows, board$n_cols) / 16)^0.75
  head <- pmin(0.4 * scale, 0.45 * distance)
  neck <- 1 - head / distance
  left_at <- function(t) {
    heading <- along(t + 1e-4) - along(t)
    1i * heading / Mod(heading) * head / 0.4
  }
  edge <- function(share, offset) {
    along(share * neck) + offset * left_at(share * neck)
  }
  shares <- seq(0, 1, length.out = 24)
  # The tail is rounded, so that it is not taken for a head.
  tail <- lapply(exp(1i * seq(pi, 0, length.out = 7)), function(turn) {
    edge(0, 0.07 * turn)
  })
  points <- c(
    lapply(shares, edge, 0.07),
    list(edge(1, 0.19), along(1), edge(1, -0.19)),
    lapply(rev(shares), edge, -0.07),
    tail
  )
  points <- as.vector(do.call(rbind, points))
  new_frame(
    x = Re(points),
    y = Im(points),
    from = rep(jumps$from, each = length(points) / nrow(jumps))
  )
}

layer_arrows <- function(board, alpha = 1) {
  one_kind <- function(jumps, winding, fill, outline) {
    if (nrow(jumps) > 0) {
      ggplot2::geom_polygon(
        ggplot2::aes(group = .data$from),
        data = arrow_outlines(jumps, board, winding),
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
