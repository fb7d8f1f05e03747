# Chutes and Ladders as a student would write it, sharing no code with the
# package. `mistake` names one thing to get wrong, and `spinning` makes the
# function that spins for one game.
student_game <- function(
  n_players = 1,
  mistake = "none",
  spinning = spin_styles$sample,
  board = standard_board(),
  overshoot = "stay",
  start = 0
) {
  last <- board$n_rows * board$n_cols
  move <- student_move(board, overshoot, mistake)
  early_win <- mistake == "win_before_jump"
  function() {
    spin <- spinning()
    squares <- rep(start, n_players)
    turns <- chutes <- ladders <- numeric(n_players)
    player <- 0
    repeat {
      player <- player %% n_players + 1
      step <- move(squares[player], spin())
      squares[player] <- step[2]
      turns[player] <- turns[player] + 1
      chutes[player] <- chutes[player] + (step[2] < step[1])
      ladders[player] <- ladders[player] + (step[2] > step[1])
      if (step[2 - early_win] == last) break
    }
    if (mistake == "one_players_turns") {
      turns[-player] <- 0
    }
    list(winner = player, turns = turns, chutes = chutes, ladders = ladders)
  }
}

# Returns a function that gives the square landed on, and the square after it.
student_move <- function(board, overshoot, mistake) {
  last <- board$n_rows * board$n_cols
  ends <- seq_len(last)
  jumps <- rbind(board$chutes, board$ladders)
  ends[jumps$from] <- jumps$to
  if (mistake == "chain") {
    ends <- ends[ends]
  }
  skips <- mistake == "bounce_skips_jump"
  function(square, spin) {
    landed <- square + spin
    if (landed > last) {
      landed <- switch(
        overshoot,
        stay = square,
        bounce = 2 * last - landed,
        win = last
      )
      if (skips) {
        return(c(landed, landed))
      }
    }
    c(landed, if (landed == square) landed else ends[landed])
  }
}

# The standard board, with the jump from `square` typed as `from` and `to`.
mistyped_board <- function(square, from = square, to = NULL) {
  jumps <- as.data.frame(standard_board())
  row <- jumps$from == square
  jumps$from[row] <- from
  if (!is.null(to)) {
    jumps$to[row] <- to
  }
  make_board(jumps$from, jumps$to)
}

spin_from_blocks <- function(size) {
  function() {
    spins <- numeric()
    function() {
      if (length(spins) == 0) {
        spins <<- sample(1:6, size, replace = TRUE)
      }
      spin <- spins[1]
      spins <<- spins[-1]
      spin
    }
  }
}

spin_faces <- function(faces) {
  function() function() faces[sample.int(length(faces), 1)]
}

# Fair ways to spin 1 to 6.
spin_styles <- list(
  sample = function() function() sample(1:6, 1),
  runif = function() function() ceiling(6 * runif(1)),
  reversed = spin_faces(6:1),
  two_swapped = spin_faces(c(1, 2, 3, 4, 6, 5)),
  extra_runif = function() {
    runif(1)
    function() sample.int(6, 1)
  },
  extra_spin = function() {
    sample.int(6, 1)
    function() sample.int(6, 1)
  },
  rare_extra = function() {
    n_spins <- 0
    function() {
      n_spins <<- n_spins + 1
      if (n_spins == 70) {
        runif(1)
      }
      sample.int(6, 1)
    }
  }
)

expect_check_passes <- function(check, method) {
  testthat::expect_identical(check$problems, character())
  testthat::expect_true(check$ok)
  testthat::expect_identical(check$method, method)
}

expect_check_finds <- function(check, text, method = check$method) {
  testthat::expect_false(check$ok)
  testthat::expect_identical(check$method, method)
  problems <- paste(check$problems, collapse = "\n")
  testthat::expect_match(problems, text, fixed = TRUE)
}
