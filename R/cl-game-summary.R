#' Summarise one game
#'
#' Lists how each player did, and each chute and ladder that they took.
#'
#' @param object `cl_game`. A game from [play_cl()].
#' @param x `cl_game_summary`. Its summary.
#' @param ... Must be empty, except that `print()` and `as.data.frame()` ignore
#'   it.
#'
#' @return A list of class `cl_game_summary`, with the `game` and two data
#'   frames. `as.data.frame()` gives the first.
#'
#'   * `players` has each `player`, their `turns`, `chutes` and `ladders`, the
#'     `square` on which they ended, and whether they `won`.
#'   * `jumps` has each chute and ladder that was taken, in order: the `player`,
#'     their `turn`, its `type`, and the squares `from` and `to`.
#' @seealso [show_board()] and [win_chances()].
#' @export
#' @examples
#' summary(play_cl(n_players = 2, seed = 4))
summary.cl_game <- function(object, ...) {
  check_no_dots()
  trace <- trace_game(object, current_env())
  jumps <- trace$steps[is_jump(trace$steps), ]
  player <- seq_along(object$turns)
  summary <- list(
    players = new_frame(
      player = player,
      turns = object$turns,
      chutes = object$chutes,
      ladders = object$ladders,
      square = object$positions,
      won = player %in% object$winner
    ),
    jumps = new_frame(
      player = jumps$player,
      turn = trace$moves$turn[jumps$move],
      type = jumps$kind,
      from = jumps$from,
      to = jumps$to
    ),
    game = object
  )
  structure(summary, class = "cl_game_summary")
}

#' @rdname summary.cl_game
#' @export
print.cl_game_summary <- function(x, ...) {
  print(x$game)
  cat_lines("")
  shown <- utils::head(x$jumps, 25)
  if (nrow(shown) == 0) {
    cat_lines("Nobody took a chute or a ladder.")
    return(invisible(x))
  }
  cat_table(list(
    Turn = format_count(shown$turn),
    Player = format_count(shown$player),
    Took = shown$type,
    From = format_count(shown$from),
    To = format_count(shown$to)
  ))
  if (nrow(shown) < nrow(x$jumps)) {
    more <- count_of(nrow(x$jumps) - nrow(shown), "more jump")
    cat_lines(paste0("... and ", more, ", in `$jumps`."))
  }
  invisible(x)
}

#' @rdname summary.cl_game
#' @export
as.data.frame.cl_game_summary <- function(x, ...) {
  x$players
}
