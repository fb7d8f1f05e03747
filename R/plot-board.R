# The picture of a board, on which other pictures build.

# A row for each square, from 1.
board_squares <- function(board, call) {
  if (n_squares(board) > 10000) {
    abort(
      "limit",
      c(
        "{.arg board} has {format_count(n_squares(board))} squares, past the
         limit of 10,000 to draw.",
        i = "Use {.fn as.data.frame} to list its chutes and ladders."
      ),
      call
    )
  }
  square <- seq_len(n_squares(board))
  cbind(
    square_centres(square, board),
    square = square,
    label = as.character(square)
  )
}

# What lies over the tiles of any picture of a board: its frame, its arrows in a
# jump_style(), and the numbers. `squares$fill` is each tile's colour.
board_layers <- function(board, squares, style) {
  jumps <- jump_table(board)
  arrows <- board_arrows(board)
  digits <- nchar(n_squares(board))
  # Square 0 is numbered if a chute ends there. It lies beside square 1.
  zero <- squares[squares$square == 1 & 0 %in% board$chutes$to, ]
  zero[c("x", "square", "label")] <- lapply(list(0, 0L, "0"), rep, nrow(zero))
  squares <- rbind(squares, zero)
  if (style$circles) {
    squares$fill[squares$square %in% jumps$to] <- "white"
    squares <- squares[!squares$square %in% jumps$from, ]
  }
  halo <- style$halos & needs_halo(squares, arrows)
  list(
    ggplot2::annotate(
      "rect",
      xmin = 0.5,
      xmax = board$n_cols + 0.5,
      ymin = 0.5,
      ymax = board$n_rows + 0.5,
      fill = NA,
      colour = ink,
      linewidth = 0.6
    ),
    layer_arrows(board, arrows, style),
    layer_numbers(squares, arrows$radius, digits, halo),
    if (style$circles && nrow(jumps) > 0) {
      layer_start_numbers(board, style, arrows$radius, digits)
    },
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.015)),
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(add = 0.1)),
    ggplot2::coord_fixed(clip = "off"),
    theme_board()
  )
}

# Whether an arrow may pass behind each square's number, which then needs a
# halo: a border in the square's colour. On a large board, the corners of an
# arrow are too far apart to tell, so every number gets one.
needs_halo <- function(squares, arrows) {
  corners <- complex(real = arrows$outlines$x, imaginary = arrows$outlines$y)
  near <- round(corners)[Mod(corners - round(corners)) < 0.35]
  is_near <- complex(real = squares$x, imaginary = squares$y) %in% near
  is_near | nrow(squares) > 256
}

# The first layer holds the tiles. `colours` has one for each square, from 1.
board_plot <- function(
  board,
  call,
  start = 0,
  colours = NULL,
  style = jump_style()
) {
  squares <- board_squares(board, call)
  squares$fill <- c("#FFFDF6", "#D5E5F0")[(squares$x + squares$y) %% 2 + 1]
  ends <- c(unique(start), nrow(squares))
  squares$fill[ends] <- "#A8DDB5"
  squares$fill <- colours %||% squares$fill
  numbers <- c(intersect(0, c(start, board$chutes$to)), squares$square)
  tiles <- square_centres(numbers, board)
  zero_fill <- if (0 %in% start) "#A8DDB5" else "#D5E5F0"
  tiles$fill <- c(if (0 %in% numbers) zero_fill, squares$fill)
  ggplot2::ggplot(mapping = ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(data = tiles, fill = tiles$fill, width = 1, height = 1) +
    board_layers(board, squares, style) +
    layer_ends(square_centres(ends, board), board) +
    ggplot2::labs(
      title = "Chutes and Ladders",
      fill = NULL,
      subtitle = paste0(
        board$n_rows,
        " x ",
        board$n_cols,
        ", with ",
        count_of(nrow(board$chutes), "chute"),
        " and ",
        count_of(nrow(board$ladders), "ladder")
      )
    )
}

# "Start" and "Finish", beside the board where their squares may be too small.
# The last row of `ends` is the finish.
layer_ends <- function(ends, board) {
  gap <- max(board$n_rows, board$n_cols, 8) / 80
  starts <- ends[-nrow(ends), ]
  list(
    ggplot2::annotate(
      "text",
      x = ends$x,
      y = c(
        ifelse(starts$x > 0, starts$y - 0.2, 0.5 - gap),
        board$n_rows + 0.5 + gap
      ),
      label = c(rep("Start", nrow(starts)), "Finish"),
      vjust = c(rep(1, nrow(starts)), 0),
      size = 3.2,
      fontface = "bold",
      colour = "#146C36"
    ),
    ggplot2::expand_limits(y = c(0.5 - 3 * gap, board$n_rows + 0.5 + 3 * gap))
  )
}
