# The sizes that classes use, R's own generator, and large boards.

sections$short <- function() {
  row <- function(n_games, bar, keep = FALSE) {
    work <- paste0(
      format(n_games, big.mark = ",", scientific = FALSE),
      " games",
      if (keep) ", kept"
    )
    calls <- 1e6 / n_games
    against_cpp(work, bar, 2, keep = keep, n_games = n_games, calls = calls)
  }
  sizes <- c(1e3, 1e4, 1e5)
  report(
    "Short runs of two players against C++: the whole call, per game",
    c(
      Map(row, sizes, c(1, 2.5, 2.5)),
      Map(row, sizes, c(1, 2, 2), keep = TRUE)
    )
  )
}

sections$r <- function() {
  n_games <- sized(1e5)
  row <- function(work, n_players, spinner = make_spinner(1:6), keep = FALSE) {
    package <- function() {
      simulate_cl(n_games, n_players, spinner, keep_games = keep, rng = "r")
    }
    n_spins <- round(n_games * mean(package()))
    draw <- function() {
      sample.int(length(spinner$faces), n_spins, TRUE, spinner$prob)
    }
    bar <- if (is.null(spinner$prob)) 4 else 1
    versus(work, n_spins, draw, package, bar)
  }
  report(
    "`rng = \"r\"` against `sample.int()` drawing as many spins, per spin",
    list(
      row("1 player", 1),
      row("2 players", 2),
      row("3 players", 3),
      row("2 players, kept", 2, keep = TRUE),
      row("2 players, weighted", 2, make_spinner(1:6, c(1, 1, 1, 1, 1, 3)))
    )
  )
}

sections$large <- function() {
  boards <- lapply(c(`120` = 120, `200` = 200), \(n) eval(scaled_board(n)))
  row <- function(side, n_players, n_games) {
    work <- sprintf(
      "%s x %1$s, %d player(s), %s games",
      side,
      n_players,
      format(n_games, big.mark = ",")
    )
    against_cpp(work, 1, n_players, board = boards[[side]], n_games = n_games)
  }
  report(
    "Large boards and spinners, against C++, per game",
    list(
      row("120", 1, 1e4),
      row("120", 2, 1e4),
      row("120", 2, 3e4),
      row("200", 2, 1e4),
      row("200", 2, 1e3),
      against_cpp("1,000 faces, 2 players", 1, 2, 1:1000, n_games = 1e5)
    )
  )
}
