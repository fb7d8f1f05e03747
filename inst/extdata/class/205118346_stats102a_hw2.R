# Homework 2: Chutes and Ladders

board <- list(
  n_rows = 10,
  n_cols = 10,
  ladders = data.frame(
    from = c(1, 4, 9, 21, 28, 36, 51, 71, 80),
    to = c(38, 14, 31, 42, 84, 44, 67, 91, 100)
  ),
  chutes = data.frame(
    from = c(16, 47, 49, 56, 62, 64, 87, 93, 95, 98),
    to = c(6, 26, 11, 53, 19, 60, 24, 73, 75, 78)
  )
)

show_board <- function(board) {
  squares <- seq_len(board$n_rows * board$n_cols)
  y <- (squares - 1) %/% board$n_cols + 1
  x <- (squares - 1) %% board$n_cols + 1
  x <- ifelse(y %% 2 == 1, x, board$n_cols + 1 - x)
  par(mar = c(0, 0, 0, 0))
  plot.new()
  plot.window(range(x) + c(-0.5, 0.5), range(y) + c(-0.5, 0.5), asp = 1)
  rect(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
  draw <- function(from, to, colour) {
    arrows(x[from], y[from], x[to], y[to], 0.1, col = colour, lwd = 3)
  }
  draw(board$ladders$from, board$ladders$to, "gold")
  draw(board$chutes$from, board$chutes$to, "red")
  text(x, y, squares)
}

play_cl <- function(n_players = 1, spinner) {
  faces <- if (length(spinner) == 1) seq_len(spinner) else spinner
  last <- board$n_rows * board$n_cols
  from <- c(board$ladders$from, board$chutes$from)
  to <- c(board$ladders$to, board$chutes$to)
  squares <- turns <- chutes <- ladders <- numeric(n_players)
  winner <- NA
  while (is.na(winner)) {
    for (i in seq_len(n_players)) {
      turns[i] <- turns[i] + 1
      landed <- squares[i] + sample(faces, 1)
      if (landed <= last) {
        squares[i] <- if (landed %in% from) to[from == landed] else landed
        chutes[i] <- chutes[i] + (squares[i] < landed)
        ladders[i] <- ladders[i] + (squares[i] > landed)
      }
      if (squares[i] == last && is.na(winner)) {
        winner <- i
      }
    }
  }
  list(winner = winner, turns = turns, chutes = chutes, ladders = ladders)
}

make_random_board <- function(
  n_rows = 10,
  n_cols = 10,
  n_chutes = 10,
  n_ladders = 9
) {
  n_jumps <- n_chutes + n_ladders
  chute <- seq_len(n_jumps) <= n_chutes
  repeat {
    ends <- sample(2:(n_rows * n_cols - 1), 2 * n_jumps)
    low <- pmin(head(ends, n_jumps), tail(ends, n_jumps))
    high <- pmax(head(ends, n_jumps), tail(ends, n_jumps))
    # Nobody could get past six chutes in a row.
    if (all(diff(sort(high[chute]), lag = 5) > 5)) break
  }
  list(
    n_rows = n_rows,
    n_cols = n_cols,
    ladders = data.frame(from = low[!chute], to = high[!chute]),
    chutes = data.frame(from = high[chute], to = low[chute])
  )
}
