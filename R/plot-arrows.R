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

# A point on each square: by default, just below its number.
square_anchors <- function(square, board, offset = -0.27i) {
  centres <- square_centres(square, board)
  complex(real = centres$x, imaginary = centres$y) + offset
}

# The height of a square's number, and the radius of the circle around it where
# a jump starts or ends. Small squares give more of their room to the number.
number_size <- function(board) {
  if (max(board$n_rows, board$n_cols) <= 16) 0.3 else 0.38
}

# The centre lines of arrows, as a function from a share of the way to points.
# Ladders are straight and chutes wind, which tells them apart without colour.
# Arrows along a row arch, or they would lie on each other.
arrow_paths <- function(jumps, board, is_chute) {
  from <- square_anchors(jumps$from, board, 0)
  span <- square_anchors(jumps$to, board, 0) - from
  distance <- Mod(span)
  if (min(board$n_rows, board$n_cols) == 1) {
    # A strip has no room inside: ladders take one side, and chutes the other.
    arch <- 0.65 * sqrt(distance)
    wave <- 0
  } else {
    flat <- Im(span) == 0
    arch <- flat * sign(Re(span)) * if (is_chute) -0.36 else 0.32
    wave <- (is_chute & !flat) * pmin(0.045 * distance, 0.3)
  }
  function(t) {
    bend <- arch * sin(pi * t) + wave * sin(2 * pi * t)
    from + span * (t + 1i * bend / distance)
  }
}

# The arrows as polygons, one for each starting square. Each runs from the
# middle of that square to the circle around the number where it ends.
arrow_outlines <- function(jumps, board, is_chute) {
  along <- arrow_paths(jumps, board, is_chute)
  heading <- function(t) (along(t + 1e-4) - along(t)) / 1e-4
  # Arrows keep much the same size on the page, whatever the size of a square.
  side <- max(board$n_rows, board$n_cols)
  size <- (side / min(max(side, 7), 16))^0.7
  tip <- 1 - number_size(board) / Mod(heading(0.95))
  speed <- Mod(heading(tip))
  head <- pmin(0.34 * size, 0.5 * tip * speed)
  neck <- tip - head / speed
  edge <- function(share, offset) {
    ahead <- heading(share * neck)
    along(share * neck) + offset * head * 1i * ahead / Mod(ahead)
  }
  shaft <- seq(0, 1, length.out = 30)
  points <- c(
    lapply(shaft, edge, offset = 0.2),
    list(edge(1, 0.6), along(tip), edge(1, -0.6)),
    lapply(rev(shaft), edge, offset = -0.2)
  )
  corners <- as.vector(do.call(rbind, points))
  new_frame(
    x = Re(corners),
    y = Im(corners),
    from = rep(jumps$from, each = length(points))
  )
}

# A circle around the number of each square, as polygons.
circle_outlines <- function(square, board) {
  rim <- number_size(board) * exp(2i * pi * seq_len(36) / 36)
  points <- as.vector(outer(rim, square_anchors(square, board, 0), "+"))
  new_frame(x = Re(points), y = Im(points), from = rep(square, each = 36))
}

# Chutes are dark and ladders light, so they also differ in greyscale.
jump_fill <- c(ladder = "#FFD60A", chute = "#C8161D")
jump_outline <- c(ladder = "#5C4400", chute = "#6E0B0D")

mix_with_white <- function(colour, share) {
  mixed <- share * grDevices::col2rgb(colour) + (1 - share) * 255
  grDevices::rgb(t(mixed), maxColorValue = 255)
}

# The arrows, then an open circle where each ends and a filled one where each
# starts. A square that is both keeps the filled circle. A `strength` below 1
# makes them faint.
layer_arrows <- function(board, strength = 1, circles = TRUE) {
  jumps <- list(ladder = board$ladders, chute = board$chutes)
  jumps <- jumps[vapply(jumps, nrow, 1L) > 0]
  shapes <- function(type, outlines, fill, alpha = 1) {
    ggplot2::geom_polygon(
      ggplot2::aes(group = .data$from),
      data = outlines,
      fill = fill,
      colour = mix_with_white(jump_outline[[type]], strength),
      alpha = alpha,
      linewidth = if (n_squares(board) > 400) 0.2 else 0.35
    )
  }
  arrows <- function(type) {
    outlines <- arrow_outlines(jumps[[type]], board, type == "chute")
    shapes(type, outlines, jump_fill[[type]], strength)
  }
  ends <- function(type) {
    shapes(type, circle_outlines(unique(jumps[[type]]$to), board), "white")
  }
  starts <- function(type) {
    fill <- mix_with_white(jump_fill[[type]], strength)
    shapes(type, circle_outlines(jumps[[type]]$from, board), fill)
  }
  types <- names(jumps)
  c(
    lapply(types, arrows),
    if (circles) c(lapply(types, ends), lapply(types, starts))
  )
}
