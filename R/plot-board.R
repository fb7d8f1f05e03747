#' Draw a board
#'
#' Draws numbered squares, with red arrows for chutes and yellow arrows for
#' ladders, heads at the destination. It draws inside a loop, a function or a
#' knitted chunk too. If the squares are too small for their numbers, only some
#' are numbered: draw it larger to see them all.
#'
#' @inheritParams play_cl
#' @param game `cl_game` or `NULL`. A game from [play_cl()], to draw its own
#'   board with the players' routes.
#' @param object,x `cl_board` or `cl_game`. What to draw.
#'
#' @return A ggplot. `show_board()` and `plot()` draw it and return it
#'   invisibly; `autoplot()` only returns it.
#' @export
#' @examples
#' show_board()
#' show_board(game = play_cl(n_players = 2, seed = 4))
#'
#' autoplot(make_random_board(5, 6, 3, 3, seed = 1)) +
#'   ggplot2::labs(title = "My board")
show_board <- function(board = standard_board(), ..., game = NULL) {
  call <- current_env()
  check_no_dots()
  if (is.null(game)) {
    return(draw(board_plot(check_board(board, call), call)))
  }
  if (!inherits(game, "cl_game")) {
    abort_argument(game, "game", "one game from play_cl()", call)
  }
  if (
    !missing(board) && !identical(check_board(board, call), game$setup$board)
  ) {
    abort(
      "argument",
      c(
        "{.arg game} was not played on {.arg board}.",
        i = "Leave out {.arg board}: a game carries its own."
      ),
      call
    )
  }
  draw(game_plot(game, call))
}

#' @rdname show_board
#' @export
autoplot.cl_board <- function(object, ...) {
  check_no_dots(restyle_hint)
  board_plot(check_board(object, current_env()), current_env())
}

#' @rdname show_board
#' @export
autoplot.cl_game <- function(object, ...) {
  check_no_dots(restyle_hint)
  game_plot(object, current_env())
}

#' @rdname show_board
#' @export
plot.cl_board <- function(x, ...) {
  draw(autoplot(x, ...))
}

#' @rdname show_board
#' @export
plot.cl_game <- plot.cl_board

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

# What lies over the tiles of any picture of a board: its frame, its arrows,
# `middle` (more layers) and the numbers. `squares$fill` is each tile's colour.
board_layers <- function(board, squares, middle = NULL, arrow_alpha = 1) {
  roomy <- all(c(board$n_rows, board$n_cols) %in% 2:16)
  if (roomy) {
    squares$x <- squares$x - ifelse(squares$square < 100, 0.22, 0.16)
    squares$y <- squares$y + 0.28
  }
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
    layer_arrows(board, arrow_alpha),
    middle,
    layer_numbers(squares, height = if (roomy) 0.29 else 0.45),
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.015)),
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(add = 0.1)),
    ggplot2::coord_fixed(clip = "off"),
    theme_board()
  )
}

board_plot <- function(board, call, start = 0, routes = NULL) {
  squares <- board_squares(board, call)
  squares$fill <- c("#FFFDF6", "#D5E5F0")[(squares$x + squares$y) %% 2 + 1]
  ends <- square_centres(c(start, nrow(squares)), board)
  ends$fill <- "#A8DDB5"
  squares$fill[c(start, nrow(squares))] <- "#A8DDB5"
  tiles <- rbind(squares[names(ends)], ends)
  ggplot2::ggplot(mapping = ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(data = tiles, fill = tiles$fill, width = 1, height = 1) +
    board_layers(board, squares, routes, if (is.null(routes)) 1 else 0.55) +
    layer_ends(ends, board) +
    ggplot2::labs(
      title = "Chutes and Ladders",
      subtitle = paste0(
        board$n_rows,
        " x ",
        board$n_cols,
        ", with ",
        count_of(nrow(board$chutes), "chute"),
        " (red) and ",
        count_of(nrow(board$ladders), "ladder"),
        " (yellow)"
      )
    )
}

# "Start" and "Finish", beside the board where their squares may be too small.
layer_ends <- function(ends, board) {
  gap <- max(board$n_rows, board$n_cols, 8) / 80
  on_board <- ends$x[[1]] > 0
  list(
    ggplot2::annotate(
      "text",
      x = ends$x,
      y = c(
        if (on_board) ends$y[[1]] - 0.2 else 0.5 - gap,
        board$n_rows + 0.5 + gap
      ),
      label = c("Start", "Finish"),
      vjust = c(1, 0),
      size = 3.2,
      fontface = "bold",
      colour = "#146C36"
    ),
    ggplot2::expand_limits(y = c(0.5 - 3 * gap, board$n_rows + 0.5 + 3 * gap))
  )
}
