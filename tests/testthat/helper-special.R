# Plain-R references for special squares and several spinners, mixed with any
# other rules. They share no code with the engine. A player's state between
# turns is their square, plus the last square if they must miss a turn.

spinner_in_use <- function(spinner, player, square) {
  if (inherits(spinner, "cl_by_player")) {
    spinner <- spinner$spinners[[player]]
  }
  if (inherits(spinner, "cl_by_square")) {
    spinner <- spinner$spinners[[spinner$choice[[square + 1]]]]
  }
  if (is.list(spinner)) spinner else list(faces = spinner)
}

# One spin of a turn that has `counted` faces so far. `then` is what follows.
special_spin <- function(spin, here, counted, home, began, setup) {
  rules <- setup$rules
  again <- spin %in% rules$again_on
  if (again && counted + 1 == rules$streak) {
    here <- streak_square(rules, home, began, here)
    return(list(move = c(here, here, 0, 0), then = "end"))
  }
  move <- house_move(here, spin, setup)
  on <- \(squares) move[[1]] != here && move[[2]] %in% squares
  then <- if (move[[2]] == length(leads_to(setup$board))) {
    "win"
  } else if (on(rules$lose_turn_at)) {
    "miss"
  } else if (again || on(rules$again_at)) {
    "again"
  } else {
    "end"
  }
  list(move = move, then = then, counted = counted + again)
}

# The moves of a game of at most `n_turns` turns, and where everyone ends.
special_game <- function(setup, n_turns) {
  n <- setup$n_players
  at <- homes <- rep_len(setup$rules$start, n)
  owes <- logical(n)
  rows <- NULL
  for (turn in seq_len(n_turns) - 1) {
    player <- turn %% n + 1
    began <- at[[player]]
    step <- list(then = if (owes[[player]]) "end" else "again", counted = 0)
    if (owes[[player]]) {
      rows <- rbind(rows, c(player, turn %/% n + 1, NA, began, began))
    }
    while (step$then == "again") {
      spinner <- spinner_in_use(setup$spinner, player, at[[player]])
      faces <- spinner$faces
      spin <- faces[sample.int(length(faces), 1, prob = spinner$prob)]
      step <- special_spin(
        spin,
        at[[player]],
        step$counted,
        homes[[player]],
        began,
        setup
      )
      at[[player]] <- step$move[[2]]
      rows <- rbind(rows, c(player, turn %/% n + 1, spin, step$move[1:2]))
    }
    owes[[player]] <- step$then == "miss"
    if (step$then == "win") {
      break
    }
    at <- after_bumps(at, player, homes, setup$rules)
  }
  list(moves = rows, positions = at, owes = owes)
}

# A player's turn as a dense matrix over their states, and last a column of
# wins.
special_turn <- function(player, setup) {
  last <- length(leads_to(setup$board))
  home <- rep_len(setup$rules$start, setup$n_players)[[player]]
  counts <- if (is.finite(setup$rules$streak)) setup$rules$streak else 1
  inside <- expand.grid(square = 1:last - 1, counted = 1:counts - 1)
  # Only a turn that can be undone depends on where it began.
  inside_turn <- function(began) {
    again <- matrix(0, nrow(inside), nrow(inside))
    ends <- matrix(0, nrow(inside), 2 * last + 1)
    for (i in seq_len(nrow(inside))) {
      spinner <- spinner_in_use(setup$spinner, player, inside$square[[i]])
      prob <- spinner$prob %||% proportions(rep(1, length(spinner$faces)))
      for (face in seq_along(prob)) {
        step <- special_spin(
          spinner$faces[[face]],
          inside$square[[i]],
          inside$counted[[i]],
          home,
          began,
          setup
        )
        to <- step$move[[2]] + 1
        if (step$then == "again") {
          to <- to + last * min(step$counted, counts - 1)
          again[i, to] <- again[i, to] + prob[[face]]
        } else {
          to <- to + last * (step$then != "end")
          ends[i, to] <- ends[i, to] + prob[[face]]
        }
      }
    }
    solve(diag(nrow(inside)) - again, ends)
  }
  usual <- if (setup$rules$on_streak != "undo") inside_turn(0)
  from_square <- \(began) {
    zapsmall((usual %||% inside_turn(began))[began + 1, ], 14)
  }
  spun <- t(vapply(1:last - 1, from_square, numeric(2 * last + 1)))
  rbind(spun, diag(1, last, 2 * last + 1))
}

# The chain of everyone's states and whose turn it is, which `index()` numbers.
# The last column of `wins` is for a close game.
special_chain <- function(setup) {
  n <- setup$n_players
  last <- length(leads_to(setup$board))
  homes <- rep_len(setup$rules$start, n)
  turns <- lapply(seq_len(n), special_turn, setup)
  states <- as.matrix(expand.grid(c(rep(list(1:(2 * last) - 1), n), list(1:n))))
  index <- function(at, player) 1 + sum(c(at, player - 1) * (2 * last)^(0:n))
  could_win <- function(player, state) {
    faces <- spinner_in_use(setup$spinner, player, state %% last)$faces
    wins <- \(face) special_spin(face, state, 0, 0, 0, setup)$then == "win"
    state < last && any(vapply(faces, wins, TRUE))
  }
  near <- outer(1:n, 1:(2 * last) - 1, Vectorize(could_win))
  moves <- matrix(0, nrow(states), nrow(states))
  wins <- matrix(0, nrow(states), n + 1)
  for (i in seq_len(nrow(states))) {
    player <- states[i, n + 1]
    ends <- turns[[player]][states[i, player] + 1, ]
    is_close <- any(near[cbind(1:n, states[i, 1:n] + 1)][-player])
    wins[i, c(player, n + 1)] <- ends[[2 * last + 1]] * c(1, is_close)
    for (end in which(ends[1:(2 * last)] > 0)) {
      at <- replace(states[i, 1:n], player, end - 1)
      at <- after_bumps(at %% last, player, homes, setup$rules) +
        at %/% last * last
      j <- index(at, player %% n + 1)
      moves[i, j] <- moves[i, j] + ends[[end]]
    }
  }
  live <- rowSums(wins) > 0
  while (any(more <- !live & moves %*% live > 0)) {
    live <- live | c(more)
  }
  system <- diag(sum(live)) - moves[live, live]
  list(system = system, wins = wins, live = live, index = index)
}

special_solution <- function(setup) {
  n <- setup$n_players
  chain <- special_chain(setup)
  wins <- chain$wins[chain$live, , drop = FALSE]
  first <- which(chain$live) == chain$index(rep_len(setup$rules$start, n), 1)
  visits <- solve(t(chain$system), as.numeric(first))
  finish <- solve(chain$system, rowSums(wins[, 1:n, drop = FALSE]))
  p_finish <- sum(first * finish)
  shares <- c(visits %*% wins) / p_finish
  list(
    p_finish = p_finish,
    mean = sum(visits * finish) / p_finish,
    winners = shares[1:n],
    p_close = shares[[n + 1]]
  )
}

# A small game that can be played, with special squares or several spinners.
random_special_setup <- function(n_players = sample(3, 1)) {
  repeat {
    setup <- random_house_setup(if (n_players == 1) 2 else 3)
    last <- length(leads_to(setup$board))
    rules <- setup$rules
    rules$start <- rules$start[seq_len(min(n_players, length(rules$start)))]
    squares <- sample(last) - 1
    rules$lose_turn_at <- squares[seq_len(sample(0:2, 1))]
    rules$again_at <- rev(squares)[seq_len(sample(0:2, 1))]
    singles <- list(
      setup$spinner,
      make_spinner(sample(4, 2), sample(list(NULL, 1:2), 1)[[1]])
    )
    by_square <- spinner_by_square(singles, sample(2, last, replace = TRUE))
    own <- sample(c(singles, list(by_square)), n_players, replace = TRUE)
    spinner <- sample(list(singles[[1]], by_square, spinner_by_player(own)), 1)
    setup <- playable_setup(n_players, spinner[[1]], setup$board, rules = rules)
    if (!is.null(setup)) {
      return(setup)
    }
  }
}
