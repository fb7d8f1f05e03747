# A game's routes over its board. Solid lines are spins, dashed ones are jumps,
# dotted ones are any other movement, such as a bump, and a large dot is where a
# player ended.

game_plot <- function(game, call) {
  board <- check_board(game$setup$board, call)
  routes <- route_layers(route_steps(game, call), game, board)
  board_plot(board, call, start_squares(game$setup), routes) +
    layer_specials(game$setup$rules, board, call) +
    ggplot2::labs(subtitle = describe_ending(game))
}

# Each different line of the routes. Jumps come last, and so are drawn on top.
route_steps <- function(game, call) {
  steps <- trace_game(game, call)$steps[c("player", "kind", "from", "to")]
  steps <- distinct_rows(steps[steps$from != steps$to, ])
  steps$line <- rep("13", nrow(steps))
  steps$line[steps$kind == "spin"] <- "solid"
  steps$line[is_jump(steps)] <- "22"
  steps[order(match(steps$line, c("solid", "13", "22"))), ]
}

# unique(), without its cost for a game of a million moves.
distinct_rows <- function(table) {
  sorted <- do.call(order, c(unname(table), method = "radix"))
  same <- lapply(table, \(x) x[sorted[-1]] == x[sorted[-length(sorted)]])
  table[setdiff(seq_along(sorted), sorted[-1][Reduce(`&`, same)]), ]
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
  list(
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$xend, yend = .data$yend, colour = .data$player),
      data = lines,
      linetype = steps$line,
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
      values = player_colours(n_players),
      limits = levels(lines$player),
      guide = if (n_players <= 12) "legend" else "none"
    )
  )
}
