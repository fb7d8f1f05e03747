# Rules of one's own, against a C++ loop written for each.

sections$own <- function() {
  helpers <- new.env()
  source("tests/testthat/helper-own-rule.R", helpers)
  shield <- helpers$shield
  coin <- helpers$coin
  row <- function(work, n_players, ...) {
    against_cpp(work, 1, n_players, rules = cl_rules(...), n_games = 1e6)
  }
  report(
    "Rules of one's own, against C++, per game",
    list(
      row("A shield, 1 player", 1, on_move = shield, memory = 1),
      row("A shield for player 2 of 2", 2, on_move = shield, memory = 0:1),
      row("A coin for each ladder, 1 player", 1, on_move = coin),
      row("A coin for each ladder, 2 players", 2, on_move = coin)
    )
  )
  set_up <- function(work, ...) {
    rules <- cl_rules(...)
    again <- \() play_cl(rules = rules)
    first <- function() {
      assign("recent", list(), chancegames:::the)
      again()
    }
    times <- vapply(race(first, again), format_time, "")
    data.frame(Work = work, First = times[[1]], Later = times[[2]])
  }
  report(
    "One `play_cl()` under such a rule, with its set-up",
    list(
      set_up("A shield", on_move = shield, memory = 1),
      set_up("A coin for each ladder", on_move = coin)
    )
  )
  report(
    "`solve_counts()`: time and memory",
    list(
      footprint("1 player", quote(solve_counts())),
      footprint("4 players", quote(solve_counts(4))),
      footprint(
        "2 players who bump",
        bquote(solve_counts(
          2,
          rules = cl_rules(start = .(if (is_tiny) 99 else 0), bump = TRUE)
        ))
      )
    )
  )
}
