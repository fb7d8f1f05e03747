# Each house rule, against a C++ loop written for it.

sections$rules <- function() {
  row <- function(work, ..., n_players = 2, faces = 1:6, board = standard) {
    against_cpp(work, 1, n_players, faces, board, cl_rules(...), n_games = 1e6)
  }
  with_jump <- function(from, to) {
    jumps <- as.data.frame(standard)
    make_board(c(jumps$from, from), c(jumps$to, to))
  }
  report(
    "House rules, two players unless stated, against C++, per game",
    list(
      row("Spin again", again_on = 6),
      row("Spin again, 1 player", again_on = 6, n_players = 1),
      row("Three sixes", again_on = 6, streak = 3),
      row("A face to enter", enter_on = 6),
      row("Chained jumps", chain = TRUE, board = with_jump(c(26, 44), 36:35)),
      row("Bumping", bump = TRUE),
      row("Bumping, 3 players", bump = TRUE, n_players = 3),
      row("A start for each player", start = c(0, 20)),
      row("A chute to square 0", board = with_jump(40, 0)),
      row("A loaded die", faces = make_spinner(1:6, c(1, 1, 1, 1, 1, 3))),
      row("Two dice", faces = sum_of_dice(), board = with_jump(99, 90))
    )
  )
}

sections$bump <- function() {
  solved <- function(work, n_players, board = quote(standard_board())) {
    if (is_tiny) {
      board <- scaled_board(4)
    }
    footprint(
      work,
      bquote(solve_cl(.(n_players), 6, .(board), rules = cl_rules(bump = TRUE)))
    )
  }
  report(
    "Solving with bumping",
    list(
      solved("2 players", 2),
      solved("3 players", 3),
      solved("2 players, 32 x 32", 2, scaled_board(32))
    )
  )
}

sections$special <- function() {
  rows <- function(work, ..., faces = 1:6, players = 1:2) {
    lapply(players, function(n) {
      label <- paste0(work, ", ", n, " playing")
      against_cpp(label, 1, n, faces, rules = cl_rules(...), n_games = 1e6)
    })
  }
  report(
    "Special squares and several spinners, against C++, per game",
    c(
      rows("Four squares cost a turn", lose_turn_at = c(19, 31, 52, 99)),
      rows("Three squares spin again", again_at = c(5, 42, 77)),
      rows(
        "Six faces and eight",
        faces = spinner_by_player(list(6, 8)),
        players = 2
      ),
      rows("The best of 3 or 6 faces", faces = best_spinner(list(3, 6))),
      rows("The best of five dice", faces = best_spinner(list(4, 6, 8, 12, 20)))
    )
  )
}
