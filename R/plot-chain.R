#' Plot the exact answers for squares, jumps and turns
#'
#' * A table from [solve_squares()] is drawn as a board, with each square
#'   coloured by one column. If it has a column `memory`, only the rows with the
#'   first value of `memory` are drawn.
#' * A table from [solve_jumps()] is drawn as bars, in order of size. If there
#'   are more than 30 jumps, the 30 with the longest bars are shown.
#' * A table from [solve_turns()] is drawn as a small board for each turn, all
#'   on one colour scale. The scale is logarithmic except near 0, so that small
#'   probabilities can be seen.
#'
#' @param object,x `cl_squares`, `cl_jumps` or `cl_turns`. The table to draw.
#' @param type `character(1)`. The column to draw.
#' @param turns `numeric` or `NULL`. Up to 36 of the table's turns, to draw.
#'   `NULL` draws them all if there are at most nine, and otherwise six of them.
#' @param ... For `plot()`, `type` or `turns`. Otherwise must be empty.
#'
#' @return A ggplot. `plot()` draws it and returns it invisibly; `autoplot()`
#'   only returns it.
#' @seealso [animate_cl()] to see every turn.
#' @exportS3Method ggplot2::autoplot
#' @examples
#' plot(solve_squares())
#' plot(solve_jumps())
#' plot(solve_turns(c(1, 2, 3)))
autoplot.cl_squares <- function(
  object,
  type = c("turns_left", "sd_left", "p_finish", "visits", "p_visit"),
  ...
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, names(square_titles), "type", call)
  memory <- object[["memory"]]
  if (length(memory) > 0) {
    object <- object[memory == memory[[1]], ]
  }
  board <- check_chain_table(object, "square", type, "object", call)
  setup <- attr(object, "setup")
  # Squares that were taken out of the table are grey.
  values <- new_frame(square = seq(0, n_squares(board)))
  values$value <- object[[type]][match(values$square, object$square)]
  is_prob <- startsWith(type, "p_")
  scale <- scale_heat(
    square_titles[[type]][[2]],
    limits = c(0, if (is_prob) 1 else NA),
    labels = if (is_prob) format_percent else ggplot2::waiver()
  )
  conditional <- endsWith(type, "_left") && !is.null(attr(object, "caveat"))
  heat_plot(board, values, scale, call, start_squares(setup)) +
    ggplot2::labs(
      title = square_titles[[type]][[1]],
      subtitle = paste0(
        describe_chain(conditional),
        if (length(memory) > 0) paste(", while the memory is", memory[[1]])
      )
    )
}

# The title and the legend for each column.
square_titles <- list(
  turns_left = c("How many turns are left?", "Mean\nturns"),
  sd_left = c("How much do the turns left vary?", "Standard\ndeviation"),
  p_finish = c("Can a player finish from here?", "Probability"),
  visits = c("How many turns begin on each square?", "Mean\nvisits"),
  p_visit = c("Does any turn begin on this square?", "Probability")
)

# The title and the axis for each column.
jump_titles <- list(
  effect = c(
    "How many turns does each jump add?",
    "Mean turns with the jump, minus mean turns without it"
  ),
  uses = c("How often is each jump taken?", "Mean uses in one game"),
  p_used = c("Is each jump taken at all?", "Probability of at least one use")
)

describe_chain <- function(conditional = FALSE) {
  paste0(
    "1 player, exact solution",
    if (conditional) ", among the games that finish"
  )
}

#' @rdname autoplot.cl_squares
#' @exportS3Method ggplot2::autoplot
autoplot.cl_jumps <- function(
  object,
  type = c("effect", "uses", "p_used"),
  ...
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, names(jump_titles), "type", call)
  check_chain_table(object, "from", c("type", "to", type), "object", call)
  bars <- rank_jumps(object, object[[type]])
  conditional <- type == "effect" && !is.null(attr(object, "caveat"))
  ggplot2::ggplot(bars, ggplot2::aes(.data$value, .data$jump)) +
    ggplot2::geom_col(
      ggplot2::aes(.data$length, fill = .data$type),
      colour = ink,
      linewidth = 0.25,
      width = 0.72,
      orientation = "y"
    ) +
    ggplot2::geom_vline(xintercept = 0, colour = ink, linewidth = 0.4) +
    ggplot2::geom_text(
      ggplot2::aes(.data$length, label = .data$label),
      hjust = as.numeric(bars$length < 0),
      size = 3,
      colour = ink
    ) +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.14)) +
    ggplot2::scale_fill_manual(
      NULL,
      values = rlang::set_names(jump_fill, c("chute", "ladder"))
    ) +
    ggplot2::labs(
      title = jump_titles[[type]][[1]],
      subtitle = describe_chain(conditional),
      x = jump_titles[[type]][[2]],
      y = NULL,
      caption = if (nrow(bars) < nrow(object)) {
        paste(
          "The 30 longest bars of",
          format_count(nrow(object)),
          "are shown."
        )
      }
    ) +
    theme_chart() +
    ggplot2::theme(panel.grid.major.y = ggplot2::element_blank())
}

# A value that is not finite is always shown, with a label and no bar.
rank_jumps <- function(jumps, value) {
  shown <- utils::head(order(-abs(value), na.last = FALSE), 30)
  shown <- shown[order(value[shown])]
  value <- value[shown]
  name <- paste(jumps$from[shown], "to", jumps$to[shown])
  new_frame(
    jump = factor(name, name),
    type = jumps$type[shown],
    value = value,
    length = ifelse(is.finite(value), value, 0),
    label = paste0(" ", vapply(value, format, "", digits = 3), " ")
  )
}

#' @rdname autoplot.cl_squares
#' @exportS3Method ggplot2::autoplot
autoplot.cl_turns <- function(object, turns = NULL, ...) {
  call <- current_env()
  check_no_dots(restyle_hint)
  key <- c("turn", "square")
  board <- check_chain_table(object, key, "prob", "object", call)
  all_turns <- sort(unique(object$turn))
  turns <- choose_turns(turns, all_turns, call)
  values <- spread_values(object, turns, board)
  labels <- paste("After turn", format_count(turns))
  values$turn <- factor(values$turn, turns, labels)
  scale <- scale_spread(board)
  # Each number needs its square's colour, to be white on a dark one.
  tiles <- values[values$square > 0, ]
  squares <- board_squares(board, call)[tiles$square, ]
  squares$turn <- tiles$turn
  squares$fill <- scale$map(tiles$value)
  style <- jump_style(strength = 0.3, circles = FALSE, halos = FALSE)
  ggplot2::ggplot(mapping = ggplot2::aes(.data$x, .data$y)) +
    layer_heat(values, board) +
    board_layers(board, squares, style) +
    scale +
    ggplot2::facet_wrap(
      ggplot2::vars(.data$turn),
      ncol = facet_columns(turns)
    ) +
    ggplot2::labs(
      title = "Where is the player?",
      subtitle = describe_chain(),
      caption = if (length(turns) < length(all_turns)) {
        paste(length(turns), "of", length(all_turns), "turns are shown.")
      }
    ) +
    ggplot2::theme(
      legend.position = "bottom",
      legend.title = ggplot2::element_text(vjust = 1),
      legend.key.width = grid::unit(32, "pt"),
      legend.key.height = grid::unit(10, "pt")
    )
}

facet_columns <- function(turns) {
  if (length(turns) <= 3) length(turns) else ceiling(sqrt(length(turns)))
}

choose_turns <- function(turns, all_turns, call) {
  n <- length(all_turns)
  if (is.null(turns)) {
    # The early turns differ most.
    spaced <- round(exp(seq(log(2), log(n), length.out = 6)))
    return(if (n <= 9) all_turns else all_turns[unique(spaced)])
  }
  turns <- check_turns(turns, call)
  if (!all(turns %in% all_turns) || length(turns) > 36) {
    wanted <- "up to 36 of the turns in the table"
    abort_argument(as.double(turns), "turns", wanted, call)
  }
  turns
}

# A row for every square at each of `turns`. `value` is its place on the colour
# scale, or NA if the row was taken out of the table.
spread_values <- function(table, turns, board) {
  size <- n_squares(board) + 1
  prob <- rep(NA_real_, size * length(turns))
  row <- (match(table$turn, turns) - 1) * size + table$square + 1
  prob[row[!is.na(row)]] <- table$prob[!is.na(row)]
  new_frame(
    turn = rep(turns, each = size),
    square = rep(seq_len(size) - 1, length(turns)),
    value = spread_position(prob, board)
  )
}

# A probability's place on the colour scale. The scale is roughly logarithmic
# above one fifth of 1 / (the number of squares), and linear below that.
spread_position <- function(prob, board) {
  log1p(5 * n_squares(board) * prob)
}

scale_spread <- function(board) {
  breaks <- c(0, 10^seq(-floor(log10(2 * n_squares(board))), 0))
  scale_heat(
    "Probability",
    limits = c(0, spread_position(1, board)),
    breaks = spread_position(breaks, board),
    labels = format_percent(breaks)
  )
}

#' @rdname autoplot.cl_squares
#' @export
plot.cl_table <- function(x, ...) {
  draw(autoplot(x, ...))
}
