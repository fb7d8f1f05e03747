# Plain-R references. They share no code with the engine.

leads_to <- function(board) {
  board <- unclass(board)
  ends <- \(end) c(.subset2(board$chutes, end), .subset2(board$ladders, end))
  replace(seq_len(board$n_rows * board$n_cols), ends("from"), ends("to"))
}

reference_move <- function(from, spin, leads, overshoot) {
  last <- length(leads)
  landed <- from + spin
  if (landed > last) {
    landed <- switch(
      overshoot,
      stay = from,
      bounce = 2 * last - landed,
      win = last
    )
  }
  landed <- max(landed, 0)
  c(landed, if (landed %in% c(from, 0)) landed else leads[[landed]])
}

# The moves of one game, on a board where nobody can get stuck.
reference_moves <- function(setup) {
  faces <- setup$spinner
  leads <- leads_to(setup$board)
  at <- rep(setup$rules$start, setup$n_players)
  rows <- list()
  while (max(at) < length(leads)) {
    player <- length(rows) %% setup$n_players + 1
    turn <- length(rows) %/% setup$n_players + 1
    spin <- faces[sample.int(length(faces), 1)]
    move <- reference_move(at[[player]], spin, leads, setup$rules$overshoot)
    at[[player]] <- move[[2]]
    rows[[length(rows) + 1]] <- as.integer(c(player, turn, spin, move))
  }
  moves <- as.data.frame(do.call(rbind, rows))
  stats::setNames(moves, c("player", "turn", "spin", "landed", "square"))
}

# Arguments for play_cl() and its relatives, with no traps.
random_setup <- function() {
  spinner <- c(1, sample(-1:8, sample(2:6, 1), replace = TRUE), 5)
  rules <- cl_rules(
    sample(c("stay", "bounce", "win"), 1),
    start = sample(0:3, 1)
  )
  board <- make_random_board(
    sample(3:8, 1),
    sample(5:9, 1),
    n_chutes = sample(0:2, 1),
    n_ladders = sample(0:3, 1),
    spinner = spinner,
    rules = rules
  )
  list(
    n_players = sample(5, 1),
    spinner = spinner,
    board = board,
    rules = rules
  )
}

expect_within <- function(actual, expected, tolerance = 1e-9) {
  expect_identical(length(actual), length(expected))
  testthat::expect_lt(max(abs(actual - expected)), tolerance)
}

# The error has the package's classes, and its message matches.
expect_refusal <- function(code, cause, pattern) {
  error <- testthat::expect_error(
    code,
    class = paste0("chancegames_error_", cause)
  )
  testthat::expect_s3_class(error, "chancegames_error")
  testthat::expect_match(gsub("\\s+", " ", conditionMessage(error)), pattern)
}

# Runs `fun` in a new R process that has the package attached.
in_new_session <- function(fun, ..., run = callr::r) {
  testthat::skip_if_not_installed("callr")
  environment(fun) <- globalenv()
  run(
    function(fun, ...) {
      library(chancegames)
      fun(...)
    },
    list(fun, ...)
  )
}
