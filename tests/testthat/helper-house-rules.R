# Plain-R references for every house rule. They share no code with the engine.

# One played spin: the square landed on, the final square, chutes and ladders.
house_move <- function(from, spin, setup) {
  rules <- setup$rules
  leads <- leads_to(setup$board)
  if (
    from == 0 && !spin %in% c(rules$enter_on, spin[is.null(rules$enter_on)])
  ) {
    return(c(0, 0, 0, 0))
  }
  path <- reference_move(from, spin, leads, rules$overshoot)
  goes_on <- function(square) square > 0 && leads[[square]] != square
  while (rules$chain && path[[1]] != path[[2]] && goes_on(rev(path)[[1]])) {
    path <- c(path, leads[[rev(path)[[1]]]])
  }
  c(path[[1]], rev(path)[[1]], sum(diff(path) < 0), sum(diff(path) > 0))
}

streak_square <- function(rules, home, began, here) {
  places <- c(restart = home, undo = began, stop = here)
  on_streak <- rules$on_streak
  if (is.character(on_streak)) places[[on_streak]] else on_streak
}

# A row for each spin of a turn: the spin, then house_move()'s numbers.
house_turn <- function(began, home, setup) {
  spinner <- setup$spinner
  if (!is.list(spinner)) {
    spinner <- list(faces = spinner)
  }
  rules <- setup$rules
  rows <- NULL
  here <- began
  repeat {
    spin <- spinner$faces[
      sample.int(length(spinner$faces), 1, prob = spinner$prob)
    ]
    again <- spin %in% rules$again_on
    if (again && NROW(rows) + 1 == rules$streak) {
      here <- streak_square(rules, home, began, here)
      return(rbind(rows, c(spin, here, here, 0, 0)))
    }
    move <- house_move(here, spin, setup)
    rows <- rbind(rows, c(spin, move))
    here <- move[[2]]
    if (!again || here == length(leads_to(setup$board))) {
      return(rows)
    }
  }
}

after_bumps <- function(at, player, homes, rules) {
  hit <- rules$bump & at == at[[player]] & seq_along(at) != player
  replace(at, hit, homes[hit])
}

# A game of at most `n_turns` turns, in the fields of a cl_game.
house_game <- function(setup, n_turns) {
  n <- setup$n_players
  at <- homes <- rep_len(setup$rules$start, n)
  rows <- NULL
  for (turn in seq_len(n_turns) - 1) {
    player <- turn %% n + 1
    spins <- house_turn(at[[player]], homes[[player]], setup)
    rows <- rbind(rows, cbind(player, turn %/% n + 1, spins))
    at[[player]] <- spins[nrow(spins), 3]
    if (at[[player]] == length(leads_to(setup$board))) {
      break
    }
    at <- after_bumps(at, player, homes, setup$rules)
  }
  by_player <- function(x) {
    vapply(seq_len(n), \(player) sum(x[rows[, 1] == player]), 1)
  }
  list(
    moves = unname(rows[, 1:5, drop = FALSE]),
    total_turns = turn + 1,
    positions = at,
    chutes = by_player(rows[, 6]),
    ladders = by_player(rows[, 7])
  )
}

# One player's turn as a dense matrix over the squares from 0.
dense_turn <- function(setup, home) {
  rules <- setup$rules
  size <- length(leads_to(setup$board)) + 1
  faces <- as.data.frame(
    if (is.list(setup$spinner)) setup$spinner else make_spinner(setup$spinner)
  )
  ending <- again <- matrix(0, size, size)
  for (from in seq_len(size - 1)) {
    for (i in seq_len(nrow(faces))) {
      to <- house_move(from - 1, faces$face[[i]], setup)[[2]] + 1
      if (faces$face[[i]] %in% rules$again_on) {
        again[from, to] <- again[from, to] + faces$prob[[i]]
      } else {
        ending[from, to] <- ending[from, to] + faces$prob[[i]]
      }
    }
  }
  ending[size, size] <- 1
  if (!is.finite(rules$streak)) {
    return(zapsmall(solve(diag(size) - again, ending), 15))
  }
  spinning <- diag(size)
  turn <- ending
  for (spin in seq_len(rules$streak - 1)) {
    spinning <- spinning %*% again
    turn <- turn + spinning %*% ending
  }
  cancelled <- which(spinning > 0, arr.ind = TRUE)
  for (i in seq_len(nrow(cancelled))) {
    began <- cancelled[[i, 1]]
    here <- cancelled[[i, 2]]
    to <- streak_square(rules, home, began - 1, here - 1) + 1
    turn[began, to] <- turn[began, to] +
      spinning[began, here] * sum(again[here, ])
  }
  turn
}

# Solves the chain of everyone's squares and whose turn it is.
dense_solution <- function(setup) {
  n <- setup$n_players
  last <- length(leads_to(setup$board))
  homes <- rep_len(setup$rules$start, n)
  turns <- lapply(homes, dense_turn, setup = setup)
  states <- as.matrix(expand.grid(c(rep(list(1:last - 1), n), list(1:n))))
  index <- function(at, player) 1 + sum(c(at, player - 1) * last^(0:n))
  moves <- matrix(0, nrow(states), nrow(states))
  wins <- matrix(0, nrow(states), n)
  for (i in seq_len(nrow(states))) {
    player <- states[i, n + 1]
    ends <- turns[[player]][states[i, player] + 1, ]
    wins[i, player] <- ends[[last + 1]]
    for (end in which(ends[1:last] > 0)) {
      at <- replace(states[i, 1:n], player, end - 1)
      j <- index(after_bumps(at, player, homes, setup$rules), player %% n + 1)
      moves[i, j] <- moves[i, j] + ends[[end]]
    }
  }
  live <- rowSums(wins) > 0
  while (any(more <- !live & moves %*% live > 0)) {
    live <- live | c(more)
  }
  first <- as.numeric(which(live) == index(homes, 1))
  visits <- solve(t(diag(sum(live)) - moves[live, live]), first)
  finish <- solve(diag(sum(live)) - moves[live, live], rowSums(wins)[live])
  p_finish <- sum(first * finish)
  list(
    p_finish = p_finish,
    mean = sum(visits * finish) / p_finish,
    winners = c(visits %*% wins[live, , drop = FALSE]) / p_finish
  )
}

# The set-up of play_cl(...), or NULL if it is refused.
playable_setup <- function(...) {
  local_wordless_errors()
  tryCatch(
    play_cl(..., spins = numeric())$setup,
    chancegames_error = \(error) NULL
  )
}

# A small game that can be played, under any mixture of rules.
random_house_setup <- function(n_players = sample(3, 1)) {
  sometimes <- function(x, otherwise = NULL) {
    if (stats::runif(1) < 0.4) x else otherwise
  }
  repeat {
    last <- c(24, 11, 5)[[min(n_players, 3)]]
    faces <- sample(-1:4, sample(2:4, 1), replace = TRUE)
    weights <- sometimes(sample(4, length(faces), replace = TRUE))
    rules <- suppressMessages(cl_rules(
      sample(c("stay", "bounce", "win"), 1),
      start = sometimes(sample(last, n_players, replace = TRUE) - 1, 0),
      again_on = sometimes(faces[[1]], sometimes(faces[1:2])),
      streak = sample(c(1, 2, 3, Inf), 1),
      on_streak = sample(list("restart", "undo", "stop", 2), 1)[[1]],
      enter_on = sometimes(max(faces)),
      chain = sometimes(TRUE, FALSE),
      bump = sometimes(TRUE, FALSE)
    ))
    from <- sample(last - 1, last %/% 3)
    setup <- playable_setup(
      n_players,
      make_spinner(faces, weights),
      make_board(from, sample(0:last, length(from), TRUE), 1, last),
      rules = rules
    )
    if (!is.null(setup)) {
      return(setup)
    }
  }
}

ignore_unfinished <- function(code) {
  suppressWarnings(code, classes = "chancegames_warning_unfinished")
}
