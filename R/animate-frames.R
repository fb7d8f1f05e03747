# What each frame of an animation shows: see draw_frames().

# The picture's height over its width, if the board has `share` of the width.
frame_shape <- function(board, share) {
  min(share * (board$n_rows + 0.8) / (board$n_cols + 1.3), 1.3) + 0.18
}

spread_frames <- function(table, call) {
  board <- check_chain_table(table, c("turn", "square"), "prob", "x", call)
  turns <- sort(unique(table$turn))
  check_n_frames(length(turns), "Ask {.fn solve_turns} for fewer turns.", call)
  squares <- board_squares(board, call)
  squares$fill <- "white"
  values <- spread_values(table, turns, board)
  scale <- scale_spread(board)
  fills <- matrix(scale$map(values$value), ncol = length(turns))
  tiles <- values[values$turn == turns[[1]], ]
  centres <- square_centres(tiles$square, board)
  won <- table[table$square == n_squares(board), ]
  won <- won$prob[match(turns, won$turn)]
  list(
    plot = ggplot2::ggplot(mapping = ggplot2::aes(.data$x, .data$y)) +
      # Clear tiles, which give the plot its grid lines and its legend.
      layer_heat(tiles, board, alpha = 0) +
      board_layers(board, squares, arrow_alpha = 0.45, circles = FALSE) +
      scale +
      ggplot2::labs(
        title = "Where is the player?",
        subtitle = describe_chain()
      ),
    shape = frame_shape(board, 0.76),
    captions = paste0(
      "After turn ",
      format_count(turns),
      ifelse(is.na(won), "", sprintf(", %.1f%% have finished", 100 * won)),
      "."
    ),
    under = function(i) {
      gp <- grid::gpar(fill = fills[, i], col = NA)
      grid::rectGrob(
        centres$x,
        centres$y,
        1,
        1,
        default.units = "native",
        gp = gp
      )
    },
    over = function(i) grid::nullGrob(),
    fps = 5,
    alt = "An animation of a player's probabilities spreading over the board."
  )
}

game_frames <- function(game, call) {
  board <- check_board(game$setup$board, call)
  trace <- trace_game(game, call)
  steps <- join_jumps(trace$steps)
  check_n_frames(
    2 + nrow(steps),
    "Replay the start of the game, with {.arg spins} in {.fn play_cl}.",
    call
  )
  captions <- sprintf(
    "Turn %d: player %d %s.",
    trace$moves$turn[steps$move],
    steps$player,
    steps_in_words(steps, trace$moves$spin[steps$move])
  )
  starts <- start_squares(game$setup)
  list(
    plot = board_plot(board, call, starts) +
      layer_specials(game$setup$rules, board, call) +
      ggplot2::guides(shape = "none"),
    shape = frame_shape(board, 0.94),
    captions = c("The game begins.", captions, describe_ending(game)),
    under = function(i) grid::nullGrob(),
    over = function(i) {
      done <- steps[seq_len(min(i - 1, nrow(steps))), ]
      latest <- if (i <= nrow(steps) + 1) utils::tail(done, 1) else done[0, ]
      draw_players(replace(starts, done$player, done$to), latest, board)
    },
    fps = 2,
    alt = "An animation of a game of Chutes and Ladders."
  )
}

# Jumps that follow one another share a frame, as one step of the kind "jumps".
join_jumps <- function(steps) {
  jump <- is_jump(steps)
  follows <- jump & c(FALSE, utils::head(jump, -1))
  joined <- steps[!follows, ]
  frame <- cumsum(!follows)
  joined$to[frame] <- steps$to
  joined$kind[frame[follows]] <- "jumps"
  joined
}

# A numbered token for each player, and a line for the `latest` step, if any.
draw_players <- function(squares, latest, board) {
  n <- length(squares)
  colours <- player_colours(n)
  # Tokens on one square stand in a ring.
  place <- stats::ave(squares, squares, FUN = seq_along)
  sharing <- stats::ave(squares, squares, FUN = length)
  nudge <- (sharing > 1) * 0.25 * exp(2i * pi * (place / sharing + 1 / 8))
  at <- square_anchors(squares, board, nudge)
  line <- square_anchors(c(latest$from, latest$to), board, 0)
  native <- function(x) grid::unit(x, "native")
  grid::grobTree(
    if (nrow(latest) > 0) {
      gp <- grid::gpar(col = colours[[latest$player]], lwd = 4, lty = "12")
      grid::linesGrob(native(Re(line)), native(Im(line)), gp = gp)
    },
    grid::circleGrob(
      native(Re(at)),
      native(Im(at)),
      grid::unit(ifelse(sharing > 1, 9, 12), "pt"),
      gp = grid::gpar(fill = colours, col = "white", lwd = 2)
    ),
    grid::textGrob(
      paste0("P", seq_len(n)),
      native(Re(at)),
      native(Im(at)),
      gp = grid::gpar(col = "white", fontsize = 9, fontface = "bold")
    )
  )
}

check_n_frames <- function(n, hint, call) {
  if (n > 400) {
    abort(
      "limit",
      c(
        "This animation needs {format_count(n)} frames, past the limit of 400.",
        i = hint
      ),
      call
    )
  }
}
