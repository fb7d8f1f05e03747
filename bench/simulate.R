# Boards to time, and simulate_cl() against the C++ loop.

standard <- standard_board()
primes <- c(1, 2, 3, 5, 7, 11, 13)
homework <- make_random_board(
  11,
  13,
  13,
  11,
  spinner = primes,
  seed = 123456789
)

# A board with as many jumps per square as the standard one, and as long.
scaled_board <- function(side) {
  side <- sized(side, 12)
  bquote(make_random_board(
    .(side),
    .(side),
    .(side^2 %/% 10),
    .(side^2 %/% 11),
    longest_chute = 40,
    longest_ladder = 40,
    seed = 1
  ))
}

# A row for simulate_cl() on one thread. Each timing makes `calls` calls.
against_cpp <- function(
  work,
  bar,
  n_players,
  faces = 1:6,
  board = standard,
  rules = cl_rules(),
  keep = FALSE,
  n_games = 4e6,
  calls = 1
) {
  n_games <- sized(n_games)
  calls <- sized(calls, 1)
  exact <- solve_cl(n_players, faces, board, rules = rules)
  stats <- summary(exact)
  mean_square <- sum(exact$squares$square * exact$squares$prob)
  expected <- c(
    stats$mean_turns,
    stats$win_prob[[1]],
    stats$p_close,
    mean_square
  )
  baseline <- cpp()(exact$setup, keep)
  n_checked <- sized(min(1e6, 5e8 %/% stats$mean_turns))
  means <- baseline(n_checked)
  stopifnot(
    length(means) == length(expected),
    abs(means - expected) <= 5 / sqrt(n_checked) * pmax(expected, 1)
  )
  package <- function(n) {
    simulate_cl(
      n,
      n_players,
      faces,
      board,
      rules = rules,
      keep_games = keep,
      threads = 1
    )
  }
  repeated <- function(simulate) {
    function() {
      for (call in seq_len(calls)) {
        simulate(n_games)
      }
    }
  }
  versus(work, n_games * calls, repeated(baseline), repeated(package), bar)
}

# The C++ baseline, compiled when it is first needed.
cpp <- local({
  compiled <- NULL
  function() {
    if (is.null(compiled)) {
      compiled <<- compile_baseline()
    }
    compiled
  }
})
