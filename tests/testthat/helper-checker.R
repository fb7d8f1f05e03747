# Chutes and Ladders as a student would write it, sharing no code with the
# package. `mistake` names one thing to get wrong, `spinning` is one of
# `spin_styles`, `close()` judges the losers' squares, and `...` are house
# rules.
student_game <- function(
  n_players = 1,
  mistake = "none",
  spinning = spin_styles$sample,
  board = standard_board(),
  overshoot = "stay",
  start = 0,
  faces = 1:6,
  close = NULL,
  ...
) {
  last <- board$n_rows * board$n_cols
  move <- student_move(board, overshoot, mistake)
  turn <- student_turn(move, last, mistake, ...)
  bump <- isTRUE(list(...)$bump)
  start <- rep_len(start, n_players)
  # A player's whole game alone, for those who play one player at a time.
  alone <- function(spin, player) {
    square <- start[player]
    while (square != last) {
      square <- turn(square, spin, start[player])[1]
    }
  }
  function() {
    spin <- spinning(faces, n_players, alone)
    squares <- start
    turns <- chutes <- ladders <- numeric(n_players)
    player <- 0
    winner <- NA
    while (is.na(winner) || (mistake == "whole_round" && player < n_players)) {
      player <- player %% n_players + 1
      before <- squares[player]
      step <- turn(before, function() spin(player), start[player])
      squares[player] <- step[1]
      turns[player] <- turns[player] + 1
      chutes[player] <- chutes[player] + step[2]
      ladders[player] <- ladders[player] + step[3]
      if (bump) {
        hit <- setdiff(which(squares == step[1]), player)
        squares[hit] <- switch(
          mistake,
          bump_to_1 = 1,
          bump_swaps = before,
          start[hit]
        )
      }
      late <- mistake == "win_before_jump" && step[3] > 0
      if (is.na(winner) && step[1] == last && !late) winner <- player
    }
    turns <- turns + (mistake == "one_more_turn")
    if (mistake == "one_players_turns") {
      turns[-winner] <- 0
    }
    game <- list(
      winner = winner,
      turns = turns,
      chutes = chutes,
      ladders = ladders
    )
    game$close <- if (!is.null(close)) close(squares[-winner], move)
    game
  }
}

# Returns a function that gives the square after a turn, and its chutes and
# ladders.
student_turn <- function(
  move,
  last,
  mistake,
  again_on = 0,
  streak = Inf,
  on_streak = "restart",
  enter_on = NULL,
  ...
) {
  one_spin <- function(square, spin, home) {
    step <- move(square, spin())
    c(step[2], step[2] < step[1], step[2] > step[1])
  }
  if (missing(again_on) && is.null(enter_on) && !grepl("again", mistake)) {
    return(one_spin)
  }
  function(square, spin, home) {
    began <- square
    jumps <- c(0, 0)
    run <- 0
    repeat {
      face <- spin()
      run <- run + any(face == again_on)
      if (run == streak) {
        to <- c(restart = home, undo = began, stop = square)[on_streak]
        return(c(unname(to), jumps * (mistake != "streak_forgets_jumps")))
      }
      step <- c(square, square)
      if (square > 0 || is.null(enter_on) || face %in% enter_on) {
        enters <- square == 0 && mistake == "enters_on_1"
        step <- move(square, if (enters) 1 else face)
      }
      again <- spins_again(face %in% again_on, square, step, run, mistake)
      square <- step[2]
      jumps <- jumps + c(step[2] < step[1], step[2] > step[1])
      if (!again || square == last) {
        return(c(square, jumps))
      }
    }
  }
}

spins_again <- function(earned, square, step, run, mistake) {
  switch(
    mistake,
    wasted_ends_turn = earned && step[1] != square,
    jump_ends_turn = earned && step[1] == step[2],
    one_extra_only = earned && run < 2,
    ladder_spins_again = earned || step[2] > step[1],
    earned
  )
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
mistyped_board <- function(
  square,
  from = square,
  to = NULL,
  board = standard_board()
) {
  jumps <- as.data.frame(board)
  row <- jumps$from == square
  jumps$from[row] <- from
  if (!is.null(to)) {
    jumps$to[row] <- to
  }
  make_board(jumps$from, jumps$to)
}

# Hands out spins, and calls `refill()` for more.
spin_queue <- function(refill) {
  spins <- NULL
  used <- 0
  function(player) {
    if (used == length(spins)) {
      spins <<- refill()
      used <<- 0
    }
    used <<- used + 1
    spins[used]
  }
}

spin_with <- function(spin) {
  function(faces, ...) function(player) spin(faces)
}

spin_after <- function(draw) {
  function(faces, ...) {
    draw()
    function(player) sample(faces, 1)
  }
}

# Each makes the function that gives a player's next spin, for one game.
spin_styles <- list(
  sample = spin_with(function(faces) sample(faces, 1)),
  ahead = function(faces, ...) spin_queue(\() sample(faces, 200, TRUE)),
  round = function(faces, n, ...) spin_queue(\() sample(faces, n, TRUE)),
  runif = spin_with(function(faces) faces[ceiling(length(faces) * runif(1))]),
  block_each = function(faces, n, ...) {
    spins <- matrix(sample(faces, 500 * n, TRUE), ncol = n)
    queues <- lapply(seq_len(n), function(i) spin_queue(\() spins[, i]))
    function(player) queues[[player]]()
  },
  one_by_one = function(faces, n, alone) {
    queues <- lapply(seq_len(n), function(player) {
      spins <- NULL
      spin <- function() {
        spins <<- c(spins, sample(faces, 1))
        spins[length(spins)]
      }
      alone(spin, player)
      spin_queue(function() spins)
    })
    function(player) queues[[player]]()
  }
)

# Fair ways to spin that the checker does not know, though most of them often
# give the same game as one that it does.
odd_styles <- list(
  reversed = spin_with(function(faces) sample(rev(faces), 1)),
  two_swapped = spin_with(function(faces) {
    sample(c(head(faces, -2), rev(tail(faces, 2))), 1)
  }),
  extra_runif = spin_after(function() runif(1)),
  extra_spin = spin_after(function() sample(6, 1)),
  runif_then_ahead = function(faces, ...) {
    runif(1)
    spin_styles$ahead(faces)
  },
  rare_extra = function(faces, ...) {
    n_spins <- 0
    function(player) {
      n_spins <<- n_spins + 1
      if (n_spins == 70) {
        runif(1)
      }
      sample(faces, 1)
    }
  },
  short_blocks_alone = function(faces, n, alone) {
    queues <- lapply(seq_len(n), function(player) {
      spins <- NULL
      more <- function() {
        spins <<- c(spins, sample(faces, 80, TRUE))
        tail(spins, 80)
      }
      alone(spin_queue(more), player)
      spin_queue(function() spins)
    })
    function(player) queues[[player]]()
  }
)

check_style <- function(style, n_players, slip = list(), n_games = 60) {
  slip$says <- NULL
  game <- do.call(student_game, c(n_players, spinning = style, slip))
  check_play_cl(game, n_players, slip$faces %||% 6, n_games = n_games, seed = 1)
}

check_house <- function(played, rules = played, ..., n_games = 60) {
  game <- do.call(student_game, c(2, played, list(...)))
  rules <- do.call(cl_rules, rules)
  check_play_cl(game, 2, rules = rules, n_games = n_games, seed = 1)
}

expect_check_passes <- function(check, method) {
  expect_identical(check$problems, character())
  testthat::expect_true(check$ok)
  expect_identical(check$method, method)
}

expect_check_finds <- function(check, text, method = check$method) {
  testthat::expect_false(check$ok)
  expect_identical(check$method, method)
  problems <- paste(check$problems, collapse = "\n")
  testthat::expect_match(problems, text, fixed = TRUE)
}

expect_unjudged <- function(check, text) {
  expect_identical(check$ok, NA)
  testthat::expect_match(check$problems, text, fixed = TRUE)
  printed <- utils::capture.output(print(check))
  testthat::expect_match(printed[[1]], "needs your eyes")
  testthat::expect_false(any(grepl("failed|see it again", printed)))
}

# Runs the lines that a check prints under "To see it again", as a user would.
rerun <- function(check, env = parent.frame()) {
  printed <- utils::capture.output(print(check))
  after <- printed[-seq_len(match("To see it again, run:", printed))]
  lines <- after[seq_len(match("", c(after, "")) - 1)]
  values <- lapply(parse(text = lines), eval, env)
  Filter(Negate(is.null), values)
}
