# One player's chain by dense algebra. It shares no code with the engine.

# The table of solve_squares(), from a transition matrix.
dense_squares <- function(turn, start) {
  size <- nrow(turn)
  reaches <- turn > 0 | diag(size) > 0
  for (i in seq_len(ceiling(log2(size)))) {
    reaches <- reaches %*% reaches > 0
  }
  passing <- rowSums(reaches & !t(reaches)) > 0
  counts <- diag(size)
  if (any(passing)) {
    counts[passing, passing] <- solve(
      diag(sum(passing)) - turn[passing, passing]
    )
  }
  counts[, !passing] <- 0
  # The chance of ending in the closed class of each square.
  ends <- (counts %*% turn + diag(!passing)) %*% (reaches * !passing)
  finish <- ends[, size] * reaches[, size]
  turns <- c(counts %*% finish)
  mean_square <- c(counts %*% (2 * turns - finish)) / finish
  reached <- reaches[start + 1, ] & seq_len(size) < size
  visits <- counts[start + 1, ]
  data.frame(
    square = seq_len(size) - 1L,
    p_finish = finish,
    turns_left = ifelse(finish > 0, turns / finish, NA),
    variance = ifelse(finish > 0, mean_square - (turns / finish)^2, NA),
    visits = ifelse(reached, ifelse(passing, visits, Inf), 0),
    p_visit = reached *
      ifelse(passing, visits / diag(counts), ends[start + 1, ])
  )
}

without_jump <- function(board, from) {
  jumps <- as.data.frame(board)
  jumps <- jumps[jumps$from != from, ]
  make_board(jumps$from, jumps$to, board$n_rows, board$n_cols)
}


# The mean uses of one jump and the chance of any, by following single spins
# from the start. A state is the square, where the turn began, and the streak.
dense_uses <- function(setup, jump) {
  rules <- setup$rules
  leads <- leads_to(setup$board)
  faces <- as.data.frame(
    if (is.list(setup$spinner)) setup$spinner else make_spinner(setup$spinner)
  )
  spin <- function(state, face) {
    again <- face %in% rules$again_on
    if (again && state[[3]] + 1 == rules$streak) {
      to <- streak_square(rules, rules$start, state[[2]], state[[1]])
      return(c(to, to, 0, FALSE))
    }
    move <- house_move(state[[1]], face, setup)
    path <- Reduce(
      \(at, i) leads[at],
      seq_len(sum(move[3:4])),
      move[[1]],
      accumulate = TRUE
    )
    counting <- again && is.finite(rules$streak)
    rest <- if (counting) c(state[[2]], state[[3]] + 1) else c(move[[2]], 0)
    c(move[[2]], rest, jump %in% utils::head(unlist(path), -1))
  }
  states <- list(c(rules$start, rules$start, 0))
  moves <- NULL
  i <- 0
  while ((i <- i + 1) <= length(states)) {
    for (k in seq_len(nrow(faces))[states[[i]][[1]] < length(leads)]) {
      after <- as.double(spin(states[[i]], faces$face[[k]]))
      states <- unique(c(states, list(after[1:3])))
      to <- Position(\(state) all(state == after[1:3]), states)
      moves <- rbind(moves, c(i, to, faces$prob[[k]], after[[4]]))
    }
  }
  as_matrix <- function(prob) {
    at <- lapply(1:2, \(j) factor(moves[, j], seq_along(states)))
    tapply(prob, at, sum, default = 0)
  }
  using <- as_matrix(moves[, 3] * moves[, 4])
  all <- diag(length(states)) - as_matrix(moves[, 3])
  c(solve(all, rowSums(using))[[1]], solve(all + using, rowSums(using))[[1]])
}

# A set-up for one player, who is never bumped.
random_solo_setup <- function() {
  setup <- random_house_setup(1)
  setup$rules$bump <- FALSE
  setup[c("board", "spinner", "rules")]
}


# With the faces 1 and 2, a 1 from an even square slides back to the start. So
# a player needs `n` twos in a row, and that takes 2^(n + 1) - 2 turns.
run_of_twos <- function(n) {
  make_board(seq(1, 2 * n - 1, 2), rep(0, n), 1, 2 * n)
}
