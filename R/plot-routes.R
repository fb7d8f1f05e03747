# A game's routes over its board. Solid lines are spins, dashed ones are jumps,
# and a large dot is where a player ended.

game_plot <- function(game, call) {
  board <- check_board(game$setup$board, call)
  n_players <- game$setup$n_players
  start <- game$setup$rules$start
  moves <- game$moves[order(game$moves$turn, game$moves$player), ]
  before <- c(rep(start, n_players), moves$square)[seq_len(nrow(moves))]
  steps <- new_frame(
    player = rep(moves$player, 2),
    from = c(before, moves$landed),
    to = c(moves$landed, moves$square),
    jump = rep(c(FALSE, TRUE), each = nrow(moves))
  )
  key <- (steps$player * (n_squares(board) + 1) + steps$from) *
    (n_squares(board) + 1) +
    steps$to
  steps <- steps[steps$from != steps$to & !duplicated(key), ]
  board_plot(board, call, start, route_layers(steps, game, board)) +
    ggplot2::labs(subtitle = describe_ending(game))
}

route_layers <- function(steps, game, board) {
  n_players <- game$setup$n_players
  # Each player has their own corner of a square, so that routes do not merge.
  spot <- function(square, player) {
    nudge <- if (n_players > 1) {
      0.13 * exp(2i * pi * (player / n_players + 1 / 8))
    } else {
      0
    }
    square_anchors(square, board) + nudge
  }
  at <- function(square, player) {
    point <- spot(square, player)
    new_frame(
      x = Re(point),
      y = Im(point),
      player = factor(player, seq_len(n_players))
    )
  }
  lines <- at(steps$from, steps$player)
  lines[c("xend", "yend")] <- at(steps$to, steps$player)[c("x", "y")]
  colour <- ggplot2::aes(colour = .data$player)
  # The second series colour is too like a chute's red.
  colours <- if (n_players < 7) {
    series_colours(7)[c(1, 7, 3:6)]
  } else {
    series_colours(n_players)
  }
  list(
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend, colour = .data$player),
      data = lines,
      linetype = ifelse(steps$jump, "22", "solid"),
      linewidth = 0.5
    ),
    ggplot2::geom_point(colour, at(steps$to, steps$player), size = 1.1),
    ggplot2::geom_point(
      colour,
      at(game$positions, seq_len(n_players)),
      size = 3.5
    ),
    ggplot2::scale_colour_manual(
      "Player",
      values = colours,
      limits = levels(lines$player),
      guide = if (n_players <= 12) "legend" else "none"
    )
  )
}
