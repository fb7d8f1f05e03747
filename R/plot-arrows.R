# Chutes and ladders in a picture. A square is one unit wide, square 1 is
# centred on (1, 1), and square 0 lies to its left. Points are complex numbers.

square_centres <- function(square, board) {
  row <- pmax(square - 1, 0) %/% board$n_cols
  along <- square - 1 - row * board$n_cols
  new_frame(
    x = ifelse(row %% 2 == 0, along + 1, board$n_cols - along),
    y = row + 1
  )
}

square_points <- function(square, board) {
  centres <- square_centres(square, board)
  complex(real = centres$x, imaginary = centres$y)
}

# The engine's `outlines` of the arrows, and the `radius` of the circle where a
# jump starts or ends. That is also the height of a square's number.
board_arrows <- function(board) {
  jumps <- jump_table(board)
  found <- engine_board(
    jumps$from,
    jumps$to,
    NA,
    as.double(n_squares(board))
  ) |>
    native_arrows(board$n_cols) |>
    from_engine(NULL)
  list(
    outlines = new_frame(x = found$x, y = found$y, from = found$from),
    radius = found$radius
  )
}

# Circles as polygons, with the columns of `table`, which has a row for each.
circle_outlines <- function(centres, radius, table, n_corners = 36) {
  rows <- rep(seq_along(centres), each = n_corners)
  rim <- exp(2i * pi * seq_len(n_corners) / n_corners)
  points <- centres[rows] + radius * rim
  list2DF(c(
    list(x = Re(points), y = Im(points), shape = rows),
    lapply(table, `[`, rows)
  ))
}

# Chutes are dark and ladders light, so they also differ in greyscale.
jump_fill <- c(chutes = "#C8161D", ladders = "#FFD60A")

jump_kinds <- function(from, to) {
  factor(names(jump_fill)[1 + (to > from)], names(jump_fill))
}

check_jump_colours <- function(colours, call) {
  if (is.null(names(colours)) && length(colours) == 2) {
    names(colours) <- names(jump_fill)
  }
  valid <- is.character(colours) &&
    all(rlang::names2(colours) %in% names(jump_fill)) &&
    !anyDuplicated(names(colours)) &&
    !anyNA(colours) &&
    is.matrix(try_quietly(grDevices::col2rgb(colours)))
  if (!valid) {
    hint <- "For example, {.code c(chutes = \"purple\", ladders = \"green\")}.
             {.fn colours} lists the names that R knows."
    wanted <- "colours, named `chutes` and `ladders`"
    abort_argument(colours, "colours", wanted, call, hint)
  }
  replace(jump_fill, names(colours), colours)
}

# How jumps are drawn. `strength` is one number, or one for each row of
# jump_table(), and below 1 makes them faint. On small squares,
# `circles = FALSE` leaves more of each square in view, and so does
# `halos = FALSE`, which leaves out the border around each number. A plot can
# have only one fill scale. So the jumps can be coloured by a scale (`scaled`)
# only if the squares are not.
jump_style <- function(
  colours = jump_fill,
  strength = 1,
  circles = TRUE,
  scaled = FALSE,
  halos = TRUE
) {
  list(
    colours = colours,
    strength = strength,
    circles = circles,
    scaled = scaled,
    halos = halos
  )
}

# Mixes each colour with `other`. `share` is the proportion of `colour`.
mix_colours <- function(colour, share, other = "white") {
  mixed <- t(grDevices::col2rgb(colour)) *
    share +
    outer(rep_len(1 - share, length(colour)), c(grDevices::col2rgb(other)))
  grDevices::rgb(mixed, maxColorValue = 255)
}

# A layer in which each row is coloured as its `kind` of jump: by the scale of
# `fill`, or else with an `own_fill` that no scale touches.
layer_by_kind <- function(geom, data, mapping, style, ...) {
  if (style$scaled) {
    mapping$fill <- ggplot2::aes(.data$kind)[[1]]
  } else {
    data$own_fill <- unname(style$colours[data$kind])
    mapping$own_fill <- ggplot2::aes(.data$own_fill)[[1]]
  }
  new_layer(geom, data, mapping, ...)
}

new_layer <- function(geom, data, mapping, ...) {
  ggplot2::layer(
    geom,
    "identity",
    data,
    mapping,
    "identity",
    params = list(...),
    inherit.aes = FALSE
  )
}

# Polygons, one for each `shape` in `data`, which also has their `kind` and
# `strength`. `paint(fill, strength)` gives their `fill` and `colour`, once any
# scale has been applied. A `rim` of white shows where one passes over another.
layer_shapes <- function(data, style, paint, linewidth, rim = FALSE) {
  geom <- ggplot2::ggproto(
    "GeomJumps",
    ggplot2::GeomPolygon,
    optional_aes = c("own_fill", "strength"),
    draw_panel = function(data, panel_params, coord) {
      first <- !duplicated(data$group)
      fill <- data[["own_fill"]] %||% data$fill
      look <- paint(fill[first], data$strength[first])
      data[names(look)] <- lapply(look, `[`, cumsum(first))
      if (rim) {
        under <- data[data$strength == 1, ]
        under$colour <- rep("white", nrow(under))
        under$linewidth <- 3.5 * under$linewidth
        under$group <- 2L * under$group - 1L
        data$group <- 2L * data$group
        data <- rbind(under, data)
      }
      ggplot2::GeomPolygon$draw_panel(data, panel_params, coord)
    }
  )
  mapping <- ggplot2::aes(
    .data$x,
    .data$y,
    group = .data$shape,
    strength = .data$strength
  )
  layer_by_kind(geom, data, mapping, style, linewidth = linewidth)
}

dark_edge <- function(fill, strength) {
  mix_colours(mix_colours(fill, 0.45, "black"), strength)
}

paint_arrow <- function(fill, strength) {
  list(
    fill = ggplot2::alpha(fill, strength),
    colour = ggplot2::alpha(dark_edge(fill, 1), strength)
  )
}

paint_start <- function(fill, strength) {
  list(fill = mix_colours(fill, strength), colour = dark_edge(fill, strength))
}

paint_end <- function(fill, strength) {
  list(fill = rep("white", length(fill)), colour = dark_edge(fill, strength))
}

# A row for each jump, as the layers need it.
styled_jumps <- function(board, style) {
  jumps <- jump_table(board)
  jumps$kind <- jump_kinds(jumps$from, jumps$to)
  jumps$strength <- rep_len(style$strength, nrow(jumps))
  jumps
}

# The arrows, then an open circle where each ends and a filled one where each
# starts. A square that is both keeps the filled circle.
layer_arrows <- function(board, arrows, style) {
  jumps <- styled_jumps(board, style)
  if (nrow(jumps) == 0) {
    return(NULL)
  }
  width <- if (n_squares(board) > 256) 0.15 else 0.25
  n_corners <- max(min(600 %/% max(board$n_rows, board$n_cols), 36), 8)
  outlines <- arrows$outlines
  row <- match(outlines$from, jumps$from)
  outlines$kind <- jumps$kind[row]
  outlines$strength <- jumps$strength[row]
  # Faint arrows lie under the others.
  outlines$shape <- match(row, unique(row[order(outlines$strength)]))
  circles <- function(square, paint) {
    square_points(square, board) |>
      circle_outlines(arrows$radius, jumps, n_corners) |>
      layer_shapes(style, paint, 1.4 * width)
  }
  list(
    layer_shapes(outlines, style, paint_arrow, width, rim = nrow(jumps) <= 100),
    if (style$circles) circles(jumps$to, paint_end),
    if (style$circles) circles(jumps$from, paint_start),
    if (style$scaled) {
      ggplot2::scale_fill_manual(NULL, values = style$colours, guide = "none")
    }
  )
}
