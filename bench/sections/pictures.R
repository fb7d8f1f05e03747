# Drawing boards, and the chances of winning.

draw_to_file <- function(code) {
  grDevices::png(tempfile(), 700, 700, res = 100)
  on.exit(grDevices::dev.off())
  force(code)
}

# Numbered tiles and straight arrows, as a student would draw them.
plain_board <- function(board) {
  squares <- seq_len(board$n_rows * board$n_cols)
  centres <- \(square) chancegames:::square_centres(square, board)
  jumps <- as.data.frame(board)
  arrows <- cbind(centres(jumps$from), to = centres(jumps$to))
  ggplot2::ggplot(centres(squares), ggplot2::aes(.data$x, .data$y)) +
    ggplot2::geom_tile(fill = "white", colour = "black") +
    ggplot2::geom_text(label = squares) +
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$to.x, yend = .data$to.y),
      arrows,
      arrow = grid::arrow()
    )
}

sections$pictures <- function() {
  drawing <- function(work, board) {
    plain <- \() draw_to_file(print(plain_board(board)))
    package <- \() draw_to_file(show_board(board))
    versus(work, 1, plain, package, bar = 1, times = 5)[1:4]
  }
  report(
    "`show_board()` against plain tiles and straight arrows in ggplot2",
    list(
      drawing("The standard board", standard_board()),
      drawing("11 x 13", make_random_board(11, 13, 13, 11, seed = 1)),
      drawing("100 x 100", eval(scaled_board(100)))
    )
  )
  chances <- function(work, n_players, bump) {
    game <- play_cl(n_players, rules = cl_rules(bump = bump), seed = 1)
    solving <- \() do.call(solve_cl, game$setup)
    versus(work, 1, solving, \() win_chances(game), bar = 1, times = 3)[1:4]
  }
  report(
    "`win_chances()` for every move against `solve_cl()` for the first",
    list(
      chances("4 players", 4, bump = FALSE),
      chances("2 players who bump", 2, bump = TRUE)
    )
  )
}
