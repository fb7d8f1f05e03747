# The standard games: loops, long runs, threads, the solver and growth.

sections$loop <- function() {
  leads <- leads_to(standard)
  stopifnot(identical(
    withr::with_seed(1, plain_game(2, leads)),
    play_cl(2, rng = "r", seed = 1)[1:4]
  ))
  n_games <- sized(1e4, 10)
  loop <- function(n_players) {
    versus(
      paste("`play_cl()`,", n_players, "player(s)"),
      n_games,
      function() {
        for (i in seq_len(n_games)) {
          plain_game(n_players, leads)
        }
      },
      function() {
        for (i in seq_len(n_games)) {
          play_cl(n_players)
        }
      },
      30,
      times = 5
    )
  }
  report(
    "A loop of 10,000 games against plain R, per game",
    lapply(c(1, 3), loop)
  )
}

# Each back end that this computer has, and then none.
sections$vectors <- function() {
  bars <- c(avx512 = 6, avx2 = 3, neon = 3, none = 1)
  rows <- lapply(c(chancegames:::native_simd(), "none"), function(simd) {
    withr::local_envvar(CHANCEGAMES_SIMD = simd)
    lapply(1:4, function(n) {
      against_cpp(sprintf("`%s`, %d player(s)", simd, n), bars[[simd]], n)
    })
  })
  report(
    "Millions of games on one thread against C++, per game",
    do.call(c, rows)
  )
}

sections$batch <- function() {
  kept <- function(n) {
    work <- sprintf("A million games, kept, %d player(s)", n)
    against_cpp(work, 2.5, n, keep = TRUE, n_games = 1e6)
  }
  report(
    "Other long runs on one thread against C++, per game",
    list(
      against_cpp("10 players", 1, 10, n_games = 1e6),
      against_cpp("11 x 13, seven faces, 1 player", 4, 1, primes, homework),
      against_cpp("11 x 13, seven faces, 3 players", 4, 3, primes, homework),
      against_cpp(
        "Faces 2, 3, 5 (a trap), 2 players",
        1,
        2,
        c(2, 3, 5),
        n_games = 2e6
      ),
      against_cpp("4 faces, 2 players", 1, 2, 1:4, n_games = 2e6),
      against_cpp("12 faces, 2 players", 1, 2, 1:12, n_games = 2e6),
      against_cpp("20 faces, 2 players", 1, 2, 1:20, n_games = 2e6),
      against_cpp("50 faces, 2 players", 1, 2, 1:50, n_games = 2e6),
      against_cpp("100 faces, 2 players", 1, 2, 1:100, n_games = 1e6),
      kept(1),
      kept(2),
      kept(3)
    )
  )
}

sections$threads <- function() {
  n_games <- sized(1e7, 5e4)
  on <- function(threads, n_players) {
    function() {
      simulate_cl(n_games, n_players, keep_games = FALSE, threads = threads)
    }
  }
  row <- function(n) {
    versus(paste(n, "player(s)"), n_games, on(1, n), on(2, n), 1.7, times = 25)
  }
  report("Two threads against one, per game", lapply(c(1, 3), row))
}

sections$kernels <- function() {
  rates <- read.csv(
    text = system2(
      "cargo",
      c(
        "run --quiet --locked --manifest-path src/rust/Cargo.toml",
        # The tests' build is much quicker to make, and may be there already.
        if (is_tiny) "--profile test" else "--release",
        "--target-dir out/cargo --package chancegames-engine --example rates",
        if (is_tiny) "-- --tiny"
      ),
      stdout = TRUE
    )
  )
  ns <- function(x) sprintf("%.1f ns", x)
  report(
    "Each kernel in the engine, with no R. Times per game",
    list(data.frame(
      Rules = rates$rules,
      Players = rates$players,
      Quickest = ns(rates$fastest),
      `Lanes with no vectors` = ns(rates$no_simd),
      `One game at a time` = ns(rates$serial),
      `Scalar player` = ns(rates$scalar),
      check.names = FALSE
    ))
  )
}

sections$solver <- function() {
  transitions <- transition_matrix()
  prob <- dense_lengths(transitions)
  stopifnot(
    abs(sum(seq_along(prob) * prob) - summary(solve_cl())$mean_turns) < 1e-9
  )
  report(
    "The solver against a dense base-R iteration",
    list(versus(
      "`solve_cl()`",
      20,
      function() {
        for (i in 1:20) {
          dense_lengths(transitions)
        }
      },
      function() {
        for (i in 1:20) {
          solve_cl()
        }
      },
      10
    ))
  )
}

sections$shows <- function() {
  n_games <- sized(1e7)
  show <- function(work, baseline, simulate, solve) {
    stopifnot(abs(baseline(1e6) - solve()$exact) < 0.003)
    package <- function() simulate(n_games, keep_games = FALSE, threads = 1)
    versus(work, n_games, function() baseline(n_games), package, 10)
  }
  report(
    "1e7 game shows on one thread against vectorised R, per game",
    list(
      show("Monty Hall", vectorised_monty, simulate_monty, solve_monty),
      show("Big Deal", vectorised_big_deal, simulate_big_deal, solve_big_deal)
    )
  )
}

sections$scale <- function() {
  light <- function(
    work,
    n_games,
    n_players = 1,
    board = quote(standard_board())
  ) {
    footprint(
      work,
      bquote(simulate_cl(
        .(sized(n_games)),
        .(n_players),
        6,
        .(board),
        keep_games = FALSE
      ))
    )
  }
  solved <- function(side) {
    footprint(
      sprintf("Solve %d x %d", side, side),
      bquote(solve_cl(board = .(scaled_board(side))))
    )
  }
  report(
    "Growth, on two threads",
    c(
      list(
        light("1e6 games", 1e6),
        light("1e7 games", 1e7),
        light("1e9 games", 1e9),
        footprint(
          "1e9 games, progress bar hidden",
          bquote({
            options(cli.progress_show_after = Inf)
            simulate_cl(.(sized(1e9)), keep_games = FALSE)
          })
        ),
        light("1e6 games, 10 players", 1e6, 10),
        light("1e6 games, 100 players", 1e6, 100),
        light("1e6 games, 32 x 32", 1e6, 1, scaled_board(32)),
        light("1e6 games, 100 x 100", 1e6, 1, scaled_board(100)),
        footprint("1e6 games, kept", bquote(simulate_cl(.(sized(1e6))))),
        footprint("1e7 games, kept", bquote(simulate_cl(.(sized(1e7))))),
        footprint(
          "1e9 games of Monty Hall",
          bquote(simulate_monty(.(sized(1e9)), keep_games = FALSE))
        ),
        footprint(
          "1e9 Big Deals",
          bquote(simulate_big_deal(.(sized(1e9)), keep_games = FALSE))
        )
      ),
      lapply(c(10, 32, 100), solved)
    )
  )
}
