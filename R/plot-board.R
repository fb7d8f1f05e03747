#' Draw a board
#'
#' Draws numbered squares, with dark red, winding arrows for chutes and yellow,
#' straight arrows for ladders. Each jump starts at a number in a filled circle,
#' and points to a number in a white circle, so the board can also be printed in
#' black and white.
#'
#' The board is also drawn inside a loop, a function or a knitted chunk. If the
#' squares are too small for their numbers, only some are numbered. Draw the
#' board larger to see them all.
#'
#' @inheritParams play_cl
#' @param game `cl_game` or `NULL`. A game from [play_cl()], to draw its own
#'   board with the players' routes.
#' @param fill `numeric` or `NULL`. A number for each square, to colour it by.
#'   The first is for square 1, or for square 0 if there is one more number than
#'   the board has squares. A square whose number is `NA` or infinite is grey.
#' @param rules `cl_rules` or `NULL`. Rules whose special squares to mark. A
#'   game is marked by its own rules.
#' @param object,x `cl_board` or `cl_game`. What to draw.
#'
#' @return A ggplot. `show_board()` and `plot()` draw it and return it
#'   invisibly; `autoplot()` only returns it.
#' @export
#' @examples
#' show_board()
#' show_board(game = play_cl(n_players = 2, seed = 4))
#' show_board(rules = cl_rules(lose_turn_at = c(19, 52), again_at = 42))
#' show_board(fill = solve_squares()$turns_left)
#'
#' autoplot(make_random_board(5, 6, 3, 3, seed = 1)) +
#'   ggplot2::labs(title = "My board")
show_board <- function(
  board = standard_board(),
  ...,
  game = NULL,
  fill = NULL,
  rules = NULL
) {
  call <- current_env()
  check_no_dots()
  if (is.null(game)) {
    board <- check_board(board, call)
    plot <- if (is.null(fill)) {
      board_plot(board, call)
    } else {
      heat_plot(board, check_fill(fill, board, call), scale_heat(), call)
    }
    if (!is.null(rules)) {
      plot <- plot + layer_specials(check_rules(rules, call), board, call)
    }
  } else {
    if (!is.null(rules)) {
      message <- "Leave out {.arg rules}: a {.arg game} carries its own."
      abort("argument", message, call)
    }
    check_game_board(game, if (!missing(board)) board, call)
    board <- game$setup$board
    plot <- game_plot(game, call)
    if (!is.null(fill)) {
      # Routes would not show on the darkest colours.
      scale <- scale_heat(colours = heat_colours[1:3])
      plot <- fill_squares(plot, board, check_fill(fill, board, call), scale)
    }
  }
  draw(plot)
}

check_game_board <- function(game, board, call) {
  if (!inherits(game, "cl_game")) {
    abort_argument(game, "game", "one game from play_cl()", call)
  }
  if (
    !is.null(board) && !identical(check_board(board, call), game$setup$board)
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
}

#' @rdname show_board
#' @exportS3Method ggplot2::autoplot
autoplot.cl_board <- function(object, ...) {
  check_no_dots(restyle_hint)
  board_plot(check_board(object, current_env()), current_env())
}

#' @rdname show_board
#' @exportS3Method ggplot2::autoplot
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
# `circles` are left out where they would hide too much of a small tile.
board_layers <- function(
  board,
  squares,
  middle = NULL,
  arrow_alpha = 1,
  circles = TRUE
) {
  if (circles) {
    jumps <- jump_table(board)
    squares$fill[jumps$to] <- "white"
    squares$fill[jumps$from] <- mix_with_white(
      jump_fill[jumps$type],
      arrow_alpha
    )
  }
  if (0 %in% board$chutes$to) {
    zero <- new_frame(
      x = 0,
      y = 1,
      label = "0",
      fill = if (circles) "white" else squares$fill[[1]]
    )
    squares <- rbind(squares[names(zero)], zero)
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
    layer_arrows(board, arrow_alpha, circles),
    middle,
    layer_numbers(squares, height = number_size(board)),
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.015)),
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(add = 0.1)),
    ggplot2::coord_fixed(clip = "off"),
    theme_board()
  )
}

# The first layer holds the tiles. `colours` has one for each square, from 1.
board_plot <- function(board, call, start = 0, routes = NULL, colours = NULL) {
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
    board_layers(board, squares, routes, if (is.null(routes)) 1 else 0.55) +
    layer_ends(square_centres(ends, board), board) +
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
