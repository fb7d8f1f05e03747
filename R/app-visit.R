# One visitor's progress, as plain data. It stays on the server.
#
# The stages are "splash", then "pick", "offer" and "reveal" in a cycle. `step`
# counts the moves made in games, and the browser must send the current `step`
# with each of those moves. So a move that arrives twice, or was sent before the
# page caught up, does not count again.

# Games and simulations each have their own series of seeds, so a simulation
# does not change the games that follow, and games do not change the
# simulations.
new_visit <- function(seed) {
  seeds <- split_seed(seed)
  list(
    stage = "splash",
    step = 0,
    next_seed = seeds[[1]],
    next_simulation_seed = seeds[[2]],
    tally = new_tally()
  )
}

# A visitor who brings a `tally` was playing before the app was restarted, and
# goes straight to a new game. The `step` that they had reached is used to give
# them another series of games, because they have already seen the start of this
# one.
resume_visit <- function(seed, tally, step = 0) {
  visit <- new_visit(seed)
  if (is.null(tally)) {
    return(visit)
  }
  visit$tally <- tally
  visit$step <- step + 1
  visit$next_seed <- (visit$next_seed + visit$step) %% .Machine$integer.max
  deal_round(visit)
}

# Makes two seeds from one. Usually the first is used at once, and the second is
# split the next time.
split_seed <- function(seed) {
  with_seed(seed, sample.int(.Machine$integer.max, 2))
}

# `move` comes from the browser, so it can be anything. One that makes no sense
# leaves the visit as it was.
make_move <- function(visit, move) {
  if (!is.null(move)) {
    visit$dropped <- NULL
  }
  if (is_action(move, "reset")) {
    visit$tally <- new_tally()
    visit
  } else if (is_action(move, "simulate")) {
    seeds <- split_seed(visit$next_simulation_seed)
    visit$simulation_seed <- seeds[[1]]
    visit$next_simulation_seed <- seeds[[2]]
    visit
  } else {
    make_game_move(visit, move)
  }
}

make_game_move <- function(visit, move) {
  if (!is.list(move) || !is_one_of(move[["step"]], visit$step)) {
    return(visit)
  }
  door <- move[["door"]]
  moved <- if (visit$stage %in% c("splash", "reveal")) {
    if (is_action(move, "deal")) deal_round(visit)
  } else if (is_one_of(door, setdiff(1:3, visit[["game"]]$opened))) {
    choose <- if (visit$stage == "pick") pick_door else keep_door
    choose(visit, door)
  }
  if (is.null(moved)) {
    return(visit)
  }
  moved$step <- visit$step + 1
  moved
}

is_action <- function(move, action) {
  is.list(move) && identical(move[[action]], TRUE)
}

is_one_of <- function(x, numbers) {
  is.numeric(x) && length(x) == 1 && x %in% numbers
}

# The `gags` are the joke prizes behind the two losing doors. They are drawn at
# random independently of the game, so the first one that the player sees is no
# clue to where the car is.
deal_round <- function(visit) {
  seeds <- split_seed(visit$next_seed)
  round <- split_seed(seeds[[1]])
  visit$next_seed <- seeds[[2]]
  visit$round_seed <- round[[1]]
  visit$gags <- with_seed(
    round[[2]],
    sample(c("goat", sample(c("duck", "boot"), 1)))
  )
  visit$game <- NULL
  visit$stage <- "pick"
  visit
}

pick_door <- function(visit, door) {
  visit$game <- play_monty(door, "stay", seed = visit$round_seed)
  visit$stage <- "offer"
  visit
}

# The same seed and pick replay the same game, this time with the door that the
# player finally chose.
keep_door <- function(visit, door) {
  game <- play_monty(
    visit$game$pick,
    function(pick, opened) door,
    seed = visit$round_seed
  )
  visit$tally <- add_game(visit$tally, game)
  visit$game <- game
  visit$stage <- "reveal"
  visit
}
