# The charts of each player's square against their turn. They are drawn in the
# board's units, so that the picture of a game is one ggplot.

# The charts lie to the right of the board, or below a wide one. If there is
# room, a long game goes on from one chart to the next, as text does on a page.
# `table` has each chart's `player` and `first` turn, and `span` is its number
# of turns. `at()` gives the point for a chart, turn and square, and `unit` is a
# hundredth of a chart's width.
new_charts <- function(board, players, turns) {
  n_each <- max(min(ceiling(diff(turns) / 60), 4 %/% length(players)), 1)
  span <- diff(turns)
  if (n_each > 1) {
    span <- 10 * ceiling(span / n_each / 10)
    n_each <- ceiling(diff(turns) / span)
  }
  table <- expand.grid(
    first = turns[[1]] + span * (seq_len(n_each) - 1),
    player = players
  )
  frame <- chart_frame(board, nrow(table))
  unit <- Re(frame$size) / 100
  pitch <- Im(frame$size) / nrow(table)
  # The rest of a chart's room is for its title, and for labels.
  height <- pitch - min(if (n_each > 1) 13 * unit else 10 * unit, 0.5 * pitch)
  list(
    table = table,
    span = span,
    players = players,
    colours = player_colours(length(players)),
    last = n_squares(board),
    unit = unit,
    is_tall = height > 25 * unit,
    showing = function(steps) {
      part <- pmax(ceiling((steps$end - turns[[1]]) / span), 1)
      n_each * (match(steps$player, players) - 1) + part
    },
    at = function(chart, turn, square) {
      base <- frame$corner - 1i * ((chart - 1) * pitch + 7 * unit + height)
      across <- 100 * unit * (turn - table$first[chart]) / span
      base + across + 1i * height * square / n_squares(board)
    }
  )
}

# The top left `corner` of `n` charts, and their `size`.
chart_frame <- function(board, n) {
  side <- max(board$n_rows, board$n_cols)
  is_strip <- min(board$n_rows, board$n_cols) == 1
  gap <- 0.19 * side + is_strip * 0.5 * sqrt(side)
  if (board$n_cols >= 2 * board$n_rows) {
    size <- side * (1 + 1i * min(0.2 + 0.15 * n, 0.9))
    return(list(corner = 0.5 + 0.5i * (1 - gap), size = size))
  }
  size <- side * (1.3 + 1i * min(0.9 + 0.15 * n, 1.5))
  top <- (board$n_rows + 1 + Im(size)) / 2
  list(corner = board$n_cols + 0.5 + gap + 1i * top, size = size)
}

annotate_lines <- function(from, to, ...) {
  ends <- list(x = Re(from), y = Im(from), xend = Re(to), yend = Im(to))
  if (length(from) > 0) {
    rlang::inject(ggplot2::annotate("segment", !!!ends, ...))
  }
}

annotate_text <- function(at, label, ..., size = 2.5, colour = "grey35") {
  ggplot2::annotate(
    "text",
    Re(at),
    Im(at),
    label = label,
    size = size,
    colour = colour,
    ...
  )
}

chart_axes <- function(charts, titles) {
  at <- charts$at
  unit <- charts$unit
  last <- charts$last
  first <- charts$table$first
  n <- length(first)
  squares <- pretty(c(0, last), if (charts$is_tall) 5 else 2)
  squares <- c(squares[squares < 0.85 * last & squares %% 1 == 0], last)
  lines <- expand.grid(square = squares, chart = seq_len(n))
  left <- at(lines$chart, first[lines$chart], lines$square)
  turns <- whole_breaks(c(0, charts$span))
  ticks <- expand.grid(turn = turns[turns <= charts$span], chart = seq_len(n))
  ticks$turn <- ticks$turn + first[ticks$chart]
  feet <- at(ticks$chart, ticks$turn, 0)
  is_numbered <- ticks$chart == n | max(first) > min(first)
  bottom <- at(n, first[[n]] + charts$span / 2, 0)
  heads <- at(which(first == first[[1]]), first[[1]], last) + 4i * unit
  list(
    annotate_lines(
      c(left, feet),
      c(left + 100 * unit, at(ticks$chart, ticks$turn, last)),
      colour = "grey90",
      linewidth = 0.3
    ),
    annotate_text(left - 2 * unit, format_count(lines$square), hjust = 1),
    annotate_text(
      c(feet[is_numbered] - 2.5i * unit, bottom - 6.5i * unit),
      c(format_count(ticks$turn[is_numbered]), "Turn"),
      vjust = 1
    ),
    annotate_text(mean(left) - 10.5 * unit, "Square", angle = 90),
    annotate_text(
      heads,
      titles,
      hjust = 0,
      vjust = 0,
      size = 3,
      colour = charts$colours,
      fontface = "bold"
    ),
    ggplot2::expand_limits(y = Im(c(bottom, heads[[1]])) + c(-9, 5) * unit)
  )
}

chart_routes <- function(charts, steps) {
  steps <- steps[!is_jump(steps), ]
  if (nrow(steps) == 0) {
    return(NULL)
  }
  chart <- charts$showing(steps)
  ends <- charts$at(chart, steps$end, steps$to)
  colours <- charts$colours[match(steps$player, charts$players)]
  list(
    annotate_lines(
      charts$at(chart, steps$begin, steps$from),
      ends,
      colour = colours,
      linetype = ifelse(steps$is_forced, "12", "solid"),
      linewidth = 0.5,
      lineend = "round"
    ),
    if (charts$span <= 60) {
      ggplot2::annotate(
        "point",
        Re(ends),
        Im(ends),
        colour = colours,
        size = 0.6
      )
    }
  )
}

# An upright arrow for each jump, and the squares at its ends where they fit.
chart_jumps <- function(charts, jumps, style) {
  if (nrow(jumps) == 0) {
    return(NULL)
  }
  chart <- charts$showing(jumps)
  from <- charts$at(chart, jumps$end, jumps$from)
  to <- charts$at(chart, jumps$end, jumps$to)
  up <- 1i * sign(jumps$to - jumps$from)
  unit <- charts$unit * if (charts$span > 60) 0.75 else 1
  neck <- to - up * pmin(2.2 * unit, Mod(to - from))
  corners <- rbind(from, neck, neck, to, neck, neck, from) +
    unit * c(-0.5, -0.5, -1.35, 0, 1.35, 0.5, 0.5)
  rows <- rep(seq_along(from), each = 7)
  outlines <- new_frame(
    x = c(Re(corners)),
    y = c(Im(corners)),
    shape = rows,
    kind = jump_kinds(jumps$from, jumps$to)[rows],
    strength = rep(1, length(rows))
  )
  list(
    layer_shapes(outlines, style, paint_start, linewidth = 0.15),
    annotate_text(
      c(from - 1.7 * charts$unit * up, to + 1.7 * charts$unit * up),
      c(jumps$from, jumps$to),
      size = 2.2,
      colour = ink,
      check_overlap = TRUE
    )
  )
}
