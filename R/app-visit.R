# One visitor's progress, as plain data. It stays on the server.
#
# The stages are "splash", then "pick", "offer" and "reveal" in a cycle. `step`
# counts the moves made, and a move must quote it. So a move that was sent
# before the page caught up, such as half of a double click, does not count.

new_visit <- function(seed) {
  list(
    stage = "splash",
    step = 0,
    next_seed = seed,
    played = c(stay = 0, switch = 0),
    wins = c(stay = 0, switch = 0)
  )
}

# Two seeds from one: typically one to use, and one to split next time.
split_seed <- function(seed) {
  with_seed(seed, sample.int(.Machine$integer.max, 2))
}

# `move` comes from the browser, so it can be anything. One that makes no sense
# leaves the visit as it was.
make_move <- function(visit, move) {
  if (!is.list(move) || !is_one_of(move[["step"]], visit$step)) {
    return(visit)
  }
  door <- move[["door"]]
  moved <- if (visit$stage %in% c("splash", "reveal")) {
    if (identical(move[["deal"]], TRUE)) deal_round(visit)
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

is_one_of <- function(x, numbers) {
  is.numeric(x) && length(x) == 1 && x %in% numbers
}

# The gags are drawn apart from the game, so the first one seen is no clue.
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

# The same seed and pick replay the same game, this time to the player's end.
keep_door <- function(visit, door) {
  game <- play_monty(
    visit$game$pick,
    function(pick, opened) door,
    seed = visit$round_seed
  )
  strategy <- strategy_played(game)
  visit$played[[strategy]] <- visit$played[[strategy]] + 1
  visit$wins[[strategy]] <- visit$wins[[strategy]] + game$won
  visit$game <- game
  visit$stage <- "reveal"
  visit
}

strategy_played <- function(game) {
  if (game$final == game$pick) "stay" else "switch"
}
