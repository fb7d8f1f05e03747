# A game's routes over its board. Solid lines are spins, dashed ones are jumps,
# dotted ones are bumps and cancelled spins, and a large dot is where a player
# ended.

game_plot <- function(game, call) {
  board <- check_board(game$setup$board, call)
  routes <- route_layers(route_steps(game, board), game, board)
  board_plot(board, call, game$setup$rules$start, routes) +
    ggplot2::labs(subtitle = describe_ending(game))
}

# Each different line of the routes.
route_steps <- function(game, board) {
  moves <- game$moves
  bumps <- game[["bumps"]]
  lines <- function(player, from, to, line) {
    new_frame(
      player = as.integer(player),
      from = as.integer(from),
      to = as.integer(to),
      line = rep_len(line, length(from))
    )
  }
  spin_line <- ifelse(is_cancelled(game), "13", "solid")
  steps <- list(
    lines(moves$player, move_starts(game), moves$landed, spin_line),
    lines(bumps$player, bumps$from, bumps$to, "13")
  )
  jumps <- jump_table(board)
  going <- distinct_rows(moves[c("player", "landed", "square")])
  # Chained jumps get a line each.
  while (any(going$landed != going$square, na.rm = TRUE)) {
    going <- going[which(going$landed != going$square), ]
    end <- jumps$to[match(going$landed, jumps$from)]
    steps <- c(steps, list(lines(going$player, going$landed, end, "22")))
    going$landed <- end
  }
  steps <- do.call(rbind, steps)
  distinct_rows(steps[which(steps$from != steps$to), ])
}

# unique(), without its cost for a game of a million moves.
distinct_rows <- function(table) {
  sorted <- do.call(order, unname(table))
  same <- lapply(table, \(x) x[sorted[-1]] == x[sorted[-length(sorted)]])
  table[setdiff(seq_along(sorted), sorted[-1][Reduce(`&`, same)]), ]
}

# Whether each move is the spin that a streak cancelled.
is_cancelled <- function(game) {
  rules <- upgrade_setup(game$setup)$rules
  moves <- game$moves
  turns <- rle(moves$turn * as.double(game$setup$n_players) + moves$player)
  sequence(turns$lengths) == rules$streak & moves$spin %in% rules$again_on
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
