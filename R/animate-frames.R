# What each frame of an animation shows: see draw_frames().

# The picture's height divided by its width. `share` is the proportion of the
# width that the board takes.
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
      # These tiles are transparent. They give the plot its grid lines and its
      # legend.
      layer_heat(tiles, board, alpha = 0) +
      board_layers(
        board,
        squares,
        jump_style(strength = 0.45, circles = FALSE)
      ) +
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
  chances <- frame_chances(game, steps, call)
  outlines <- board_arrows(board)$outlines
  list(
    plot = board_plot(board, call, starts) +
      layer_specials(game$setup$rules, board, call) +
      ggplot2::guides(shape = "none"),
    shape = frame_shape(board, 0.94) + if (is.null(chances)) 0 else 0.08,
    foot = if (!is.null(chances)) \(i) draw_chances(chances[, i]),
    captions = c("The game begins.", captions, describe_ending(game)),
    under = function(i) grid::nullGrob(),
    over = function(i) {
      done <- steps[seq_len(min(i - 1, nrow(steps))), ]
      latest <- if (i <= nrow(steps) + 1) utils::tail(done, 1) else done[0, ]
      grid::grobTree(
        if (nrow(latest) > 0) {
          draw_step(latest, length(starts), board, outlines)
        },
        draw_players(replace(starts, done$player, done$to), board)
      )
    },
    fps = 2,
    alt = "An animation of a game of Chutes and Ladders."
  )
}

# Each player's chance of winning, with a column for each frame. The chances
# change in the last frame of a move. The result is NULL if there is one player,
# if there are more than `most_tokens`, or if the game is too large to solve.
frame_chances <- function(game, steps, call) {
  n_players <- game$setup$n_players
  if (n_players == 1 || n_players > most_tokens) {
    return(NULL)
  }
  tryCatch(
    {
      chances <- matrix(chances_of(game, call)$prob, n_players)
      move <- c(0, steps$move - duplicated(steps$move, fromLast = TRUE))
      chances[, 1 + c(move, max(move))]
    },
    chancegames_error_limit = function(cnd) {
      inform(
        "no_exact",
        "This game is too large to solve, so its chances are not shown."
      )
      NULL
    }
  )
}

# Draws one bar, divided among the players in proportion to their chances.
draw_chances <- function(chances) {
  player <- seq_along(chances)
  colours <- player_colours(length(player))
  left <- 0.06 + 0.88 * (cumsum(chances) - chances)
  labels <- paste0("P", player, " ", format_chance(chances))
  bar <- \(x, width, fill) {
    gp <- grid::gpar(fill = fill, col = "white")
    grid::rectGrob(
      x,
      grid::unit(38, "pt"),
      width,
      grid::unit(16, "pt"),
      hjust = 0,
      gp = gp
    )
  }
  grid::grobTree(
    bar(c(0.06, left), 0.88 * c(1, chances), c("grey85", colours)),
    grid::textGrob(
      ifelse(chances > 0.11, labels, ""),
      left + 0.44 * chances,
      grid::unit(38, "pt"),
      gp = grid::gpar(
        col = ifelse(is_dark(colours), "white", ink),
        fontsize = 9,
        fontface = "bold"
      )
    ),
    grid::textGrob(
      "Chance of winning",
      0.06,
      grid::unit(53, "pt"),
      hjust = 0,
      gp = grid::gpar(col = "grey35", fontsize = 9)
    )
  )
}

native <- function(x) grid::unit(x, "native")

# For a chute or ladder of the board, draws an outline around its arrow. Any
# other step is drawn as a dotted line.
draw_step <- function(step, n_players, board, outlines) {
  colour <- player_colours(n_players)[[step$player]]
  if (is_jump(step) && jump_key(step) %in% jump_key(jump_table(board))) {
    arrow <- outlines[outlines$from == step$from, ]
    gp <- grid::gpar(col = colour, lwd = 2.5, fill = NA)
    return(grid::polygonGrob(native(arrow$x), native(arrow$y), gp = gp))
  }
  line <- square_points(c(step$from, step$to), board)
  gp <- grid::gpar(col = colour, lwd = 4, lty = "12")
  grid::linesGrob(native(Re(line)), native(Im(line)), gp = gp)
}

# A numbered token for each player.
draw_players <- function(squares, board) {
  player <- seq_along(squares)
  at <- token_places(squares, board)$at
  colours <- player_colours(length(player))
  grid::grobTree(
    grid::circleGrob(
      native(Re(at)),
      native(Im(at)),
      grid::unit(10, "pt"),
      gp = grid::gpar(fill = colours, col = "white", lwd = 2)
    ),
    grid::textGrob(
      paste0("P", player),
      native(Re(at)),
      native(Im(at)),
      gp = grid::gpar(
        col = ifelse(is_dark(colours), "white", ink),
        fontsize = 9,
        fontface = "bold"
      )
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
