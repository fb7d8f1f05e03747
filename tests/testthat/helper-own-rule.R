# A plain-R game with a rule of one's own, mixed with any other rules. It shares
# no code with the engine.

shield <- function(move) {
  if (move$to < move$landed && move$memory > 0) {
    list(to = move$landed, memory = move$memory - 1)
  }
}

coin <- function(move) {
  if (move$to > move$landed) {
    list(to = c(move$to, move$landed), prob = c(0.5, 0.5))
  }
}

# All that matters about a game between two spins.
own_start <- function(setup) {
  n <- setup$n_players
  list(
    player = 1,
    at = rep_len(setup$rules$start, n),
    memory = rep_len(setup$rules$memory, n),
    owes = logical(n),
    counted = 0,
    began = NULL
  )
}

# Each outcome of a `spin`, which is NA for a missed turn: its `prob`, what it
# did, and the `state` after it.
own_outcomes <- function(state, spin, setup) {
  rules <- setup$rules
  player <- state$player
  from <- state$at[[player]]
  memory <- state$memory[[player]]
  home <- rep_len(rules$start, setup$n_players)[[player]]
  began <- state$began %||% c(from, memory)
  by_face <- spin %in% rules$again_on
  if (is.na(spin) || (by_face && state$counted + 1 == rules$streak)) {
    is_undone <- !is.na(spin) && rules$on_streak == "undo"
    to <- if (is.na(spin)) {
      from
    } else {
      streak_square(rules, home, began[[1]], from)
    }
    move <- list(landed = to, to = to, jumps = c(0, 0), prob = 1)
    move$memory <- if (is_undone) began[[2]] else memory
    return(list(own_after(
      state,
      c(move, again = FALSE, misses = FALSE),
      setup
    )))
  }
  usual <- house_move(from, spin, setup)
  landed <- usual[[1]]
  said <- rules$on_move(
    list(
      from = from,
      spin = spin,
      landed = landed,
      to = usual[[2]],
      memory = memory
    )
  )
  state$counted <- if (is.finite(rules$streak)) state$counted + by_face else 0
  state$began <- if (rules$on_streak == "undo") began else 0
  lapply(seq_along(said$prob %||% 1), function(i) {
    field <- \(name, otherwise) rep_len(said[[name]] %||% otherwise, i)[[i]]
    to <- field("to", usual[[2]])
    is_on <- \(squares) (landed != from || to != from) && to %in% squares
    move <- list(
      landed = landed,
      to = to,
      jumps = if (to == usual[[2]]) usual[3:4] else c(to < landed, to > landed),
      prob = field("prob", 1),
      memory = field("memory", memory),
      again = field("again", by_face || is_on(rules$again_at)),
      misses = field("lose_turn", is_on(rules$lose_turn_at))
    )
    own_after(state, move, setup)
  })
}

own_after <- function(state, move, setup) {
  player <- state$player
  state$at[[player]] <- move$to
  state$memory[[player]] <- move$memory
  state$owes[[player]] <- move$misses
  move$wins <- move$to == length(leads_to(setup$board))
  move$ends_turn <- move$wins || move$misses || !move$again
  if (move$ends_turn && !move$wins) {
    homes <- rep_len(setup$rules$start, setup$n_players)
    state$at <- after_bumps(state$at, player, homes, setup$rules)
    state$player <- player %% setup$n_players + 1
    state[c("counted", "began")] <- list(0, NULL)
  }
  c(move, list(state = state))
}

own_spinner <- function(state, setup) {
  if (state$owes[[state$player]]) {
    return(list(faces = NA))
  }
  spinner_in_use(setup$spinner, state$player, state$at[[state$player]])
}

# The first `n_moves` moves of a game, and its counts of jumps.
own_game <- function(setup, n_moves) {
  state <- own_start(setup)
  jumps <- matrix(0, setup$n_players, 2)
  rows <- NULL
  for (row in seq_len(n_moves)) {
    spinner <- own_spinner(state, setup)
    spin <- spinner$faces
    if (!anyNA(spin)) {
      spin <- spin[sample.int(length(spin), 1, prob = spinner$prob)]
    }
    outcomes <- own_outcomes(state, spin, setup)
    ends <- cumsum(vapply(outcomes, `[[`, 1, "prob"))
    picked <- if (length(ends) > 1) which(stats::runif(1) < ends)[[1]] else NA
    move <- outcomes[[max(picked, 1, na.rm = TRUE)]]
    jumps[state$player, ] <- jumps[state$player, ] + move$jumps
    rows <- rbind(
      rows,
      c(state$player, spin, move$landed, move$to, move$memory, picked)
    )
    state <- move$state
  }
  list(moves = rows, jumps = jumps, state = state)
}

# Every outcome of the next spin, with its `prob`.
own_next <- function(state, setup) {
  spinner <- own_spinner(state, setup)
  prob <- spinner$prob %||% proportions(rep(1, length(spinner$faces)))
  of_face <- function(face, prob) {
    outcomes <- own_outcomes(state, face, setup)
    lapply(outcomes, \(move) replace(move, "prob", prob * move$prob))
  }
  outcomes <- do.call(c, unname(Map(of_face, spinner$faces, prob)))
  Filter(\(move) move$prob > 0, outcomes)
}

own_is_close <- function(state, setup) {
  could_win <- function(player) {
    state[c("player", "counted", "began")] <- list(player, 0, NULL)
    any(vapply(own_next(state, setup), `[[`, TRUE, "wins"))
  }
  others <- setdiff(seq_len(setup$n_players), state$player)
  any(vapply(others, could_win, TRUE))
}

# A row for each move between the states that a game can reach, or NULL if there
# are more than 150 states. A win leads `to` 0.
own_chain <- function(setup) {
  states <- list(own_start(setup))
  key <- \(state) toString(unlist(state))
  keys <- key(states[[1]])
  rows <- list()
  from <- 0
  while ((from <- from + 1) <= length(states)) {
    if (length(states) > 150) {
      return(NULL)
    }
    for (move in own_next(states[[from]], setup)) {
      if (!move$wins && !key(move$state) %in% keys) {
        keys <- c(keys, key(move$state))
        states <- c(states, list(move$state))
      }
      rows[[length(rows) + 1]] <- c(
        from = from,
        to = if (move$wins) 0 else match(key(move$state), keys),
        prob = move$prob,
        player = states[[from]]$player,
        turns = move$ends_turn,
        chute = move$jumps[[1]],
        ladder = move$jumps[[2]],
        close = move$wins && own_is_close(move$state, setup)
      )
    }
  }
  as.data.frame(do.call(rbind, rows))
}

# Means over the games that finish, by dense algebra. `mean_of(reward)` adds up
# a number for each row of the `chain`, and `never(marked)` is the chance of
# making none of the marked moves.
own_solution <- function(chain) {
  n <- max(chain$from)
  by_state <- \(x) c(rowsum(x, chain$from))
  # From each state, the mean total of `paid`, if only the `kept` moves go on.
  total <- function(paid, kept = TRUE) {
    moves <- matrix(0, n, n)
    for (i in which(kept & chain$to > 0)) {
      at <- cbind(chain$from[[i]], chain$to[[i]])
      moves[at] <- moves[at] + chain$prob[[i]]
    }
    paid <- by_state(chain$prob * paid)
    live <- paid > 0
    while (any(more <- !live & moves %*% live > 0)) {
      live <- live | c(more)
    }
    if (any(live)) {
      paid[live] <- solve(diag(sum(live)) - moves[live, live], paid[live])
    }
    paid
  }
  finish <- total(chain$to == 0)
  list(
    p_finish = finish[[1]],
    mean_of = \(reward) {
      total(reward * c(1, finish)[chain$to + 1])[[1]] / finish[[1]]
    },
    never = \(marked) total(chain$to == 0 & !marked, !marked)[[1]] / finish[[1]]
  )
}

# A rule that does anything at all, to about a third of the moves.
random_rule <- function(last) {
  most <- sample(0:2, 1)
  fields <- c("to", "memory", sample(c("again", "lose_turn"), sample(0:2, 1)))
  chances <- list(c(0.5, 0.5), c(0.3, 0, 0.7), c(1, 2) / 3)[
    stats::runif(3) < 0.3
  ]
  answer <- function(i) {
    prob <- sample(c(list(NULL, NULL), chances), 1)[[1]]
    n <- max(length(prob), 1)
    said <- list(
      to = sample(0:last, n, TRUE),
      memory = sample(most + 1, 1) - 1,
      again = stats::runif(n) < 0.5,
      lose_turn = stats::runif(n) < 0.3
    )
    c(said[fields[stats::runif(length(fields)) < 0.6]], list(prob = prob))
  }
  answers <- lapply(1:7, answer)
  function(move) {
    at <- (5 * move$from + 3 * move$spin + 11 * move$memory) %% 19 + 1
    if (at <= 7) answers[[at]]
  }
}

# A small game that can be played, whose `rules` hold the function.
random_own_setup <- function(n_players = sample(3, 1)) {
  repeat {
    setup <- random_special_setup(n_players)
    setup$rules$on_move <- random_rule(length(leads_to(setup$board)))
    setup$rules$memory <- sample(0:1, sample(c(1, n_players), 1), TRUE)
    if (!is.null(do.call(playable_setup, setup))) {
      return(setup)
    }
  }
}
