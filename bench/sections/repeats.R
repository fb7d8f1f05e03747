# Many runs of one experiment, against the loop that a lecturer would write.
sections$repeats <- function() {
  times <- sized(1000, 3)
  against_loop <- function(work, x, n_games, simulate) {
    runs <- repeat_games(x, 1, n_games, seed = 1)
    looped <- withr::with_seed(1, as.data.frame(summary(simulate())))
    stopifnot(runs$lower %in% looped$lower)
    versus(
      work,
      times,
      function() {
        for (run in seq_len(times)) {
          summary(simulate())
        }
      },
      function() repeat_games(x, times, n_games),
      bar = 5,
      times = 5
    )
  }
  of_cl <- function(n_players) {
    against_loop(
      paste("10,000 games,", n_players, "playing"),
      solve_cl(n_players),
      10000,
      function() simulate_cl(10000, n_players)
    )
  }
  report(
    "1,000 runs of `repeat_games()` against a loop of `summary()`, per run",
    list(
      of_cl(1),
      of_cl(2),
      against_loop(
        "10,000 games of Monty Hall",
        solve_monty(),
        10000,
        simulate_monty
      ),
      against_loop("1,000 Big Deals", solve_big_deal(), 1000, simulate_big_deal)
    )
  )
  memory_of <- function(n_games) {
    footprint(
      paste(
        "100 runs of",
        format(n_games, big.mark = ",", scientific = FALSE),
        "games"
      ),
      bquote(repeat_games(solve_cl(), .(sized(100, 2)), .(sized(n_games))))
    )
  }
  report("`repeat_games()`: time and memory", lapply(c(1e4, 1e6), memory_of))
}
