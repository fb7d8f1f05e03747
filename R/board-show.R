#' Draw a board, or a game
#'
#' Draws numbered squares, with dark red, winding arrows for chutes and yellow,
#' straighter arrows for ladders. Each jump starts at a number in a filled
#' circle, and points to a number in a white circle, so the board can also be
#' printed in black and white. Where there is room, an arrow bends around the
#' circles of other jumps and keeps clear of other arrows.
#'
#' The board is also drawn inside a loop, a function or a knitted chunk. If the
#' squares are too small for their numbers, only some are numbered. Draw the
#' board larger to see them all.
#'
#' @section A game:
#' Beside the board, each player has a chart of their square after each turn. It
#' has an arrow for each chute and ladder that they took, with the squares at
#' its ends. The board shows where the players ended, and the jumps that nobody
#' took are faint. At most six players are drawn, the winner among them, and at
#' most their last 500 turns.
#'
#' @param board `cl_board` or `cl_game`. A board, in any form that [as_board()]
#'   takes, or a game from [play_cl()].
#' @param ... Must be empty. Give the arguments after it by name.
#' @param game `cl_game` or `NULL`. Another way to give a game.
#' @param fill `numeric` or `NULL`. A number for each square, to colour it by.
#'   The first is for square 1, or for square 0 if there is one more number than
#'   the board has squares. A square whose number is `NA` or infinite is grey.
#' @param rules `cl_rules` or `NULL`. The special squares of these rules are
#'   marked on the board. For a game, the game's own rules are used.
#' @param positions `numeric` or `NULL`. Each player's square, for up to 12
#'   players. Each gets a token, with their name if `positions` has names. If
#'   all the names are colours, the tokens have those colours.
#' @param colours `character`. The colour of the `chutes`, of the `ladders`, or
#'   of both. Without `fill`, you can also add a [ggplot2::scale_fill_manual()]
#'   that has these two names.
#' @param object,x `cl_board` or `cl_game`. What to draw.
#'
#' @return A ggplot. `show_board()` and `plot()` draw it and return it
#'   invisibly; `autoplot()` only returns it.
#' @seealso [win_chances()] for who was winning, and [animate_cl()].
#' @export
#' @examples
#' show_board()
#' show_board(play_cl(n_players = 2, seed = 4))
#' show_board(positions = c(Blue = 34, Black = 67))
#' show_board(colours = c(chutes = "purple", ladders = "green"))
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
  rules = NULL,
  positions = NULL,
  colours = c(chutes = "#C8161D", ladders = "#FFD60A")
) {
  call <- current_env()
  check_no_dots()
  if (is.null(game) && inherits(board, "cl_game")) {
    game <- board
  } else if (!is.null(game)) {
    check_game_board(game, if (!missing(board)) board, call)
  }
  colours <- check_jump_colours(colours, call)
  if (!is.null(game)) {
    extra <- c("rules", "positions")[lengths(list(rules, positions)) > 0]
    if (length(extra) > 0) {
      message <- "Leave out {.arg {extra}}: a game carries its own."
      abort("argument", message, call)
    }
    return(draw(game_plot(game, call, fill, colours)))
  }
  board <- check_board(board, call)
  style <- jump_style(colours, scaled = is.null(fill))
  draw(
    filled_board_plot(board, fill, call, style = style) +
      (if (!is.null(rules)) {
        layer_specials(check_rules(rules, call), board, call)
      }) +
      if (!is.null(positions)) layer_positions(positions, board, call)
  )
}

check_game_board <- function(game, board, call) {
  check_game(game, call)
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
  call <- current_env()
  board_plot(check_board(object, call), call, style = jump_style(scaled = TRUE))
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
