# The picture of a game: its board, and beside it a chart for each player.

most_charts <- 6
most_chart_turns <- 500

game_plot <- function(game, call, fill = NULL, colours = jump_fill) {
  board <- check_board(game$setup$board, call)
  n_players <- game$setup$n_players
  players <- c(game$winner[!is.na(game$winner)], seq_len(n_players))
  players <- sort(utils::head(unique(players), most_charts))
  steps <- route_steps(game, call)
  taken <- jump_key(jump_table(board)) %in% jump_key(steps[is_jump(steps), ])
  strength <- if (nrow(steps) == 0) 1 else ifelse(taken, 1, 0.22)
  style <- jump_style(colours, strength, scaled = is.null(fill))
  turns <- max(game$turns, 1)
  turns <- c(max(turns - most_chart_turns, 0), turns)
  steps <- steps[steps$player %in% players & steps$begin >= turns[[1]], ]
  charts <- new_charts(board, players, turns)
  filled_board_plot(board, fill, call, start_squares(game$setup), style) +
    layer_specials(game$setup$rules, board, call) +
    layer_tokens(game$positions[players], players, charts$colours, board) +
    chart_axes(charts, chart_titles(game, players)) +
    chart_routes(charts, steps) +
    chart_jumps(charts, steps[is_jump(steps), ], style) +
    ggplot2::labs(
      subtitle = describe_ending(game),
      caption = caption_of(
        if (!all(is.finite(fill))) "Grey squares have no finite value.",
        if (any(steps$is_forced)) {
          "A dotted line is a bump, a cancelled spin or a missed turn."
        },
        if (n_players > most_charts) {
          paste(most_charts, "of", count_of(n_players, "player"), "are shown.")
        },
        if (turns[[1]] > 0) {
          paste("The charts show the last", most_chart_turns, "turns.")
        }
      )
    ) +
    ggplot2::theme(legend.position = "bottom")
}

# The steps of trace_game(), with the times at which they `begin` and `end`, in
# their player's own turns. The spins of one turn share it equally.
route_steps <- function(game, call) {
  trace <- trace_game(game, call)
  moves <- trace$moves
  steps <- trace$steps
  n_spins <- diff(c(0, which(replace(moves$ends_turn, nrow(moves), TRUE))))
  share <- rep(1 / n_spins, n_spins)
  end <- moves$turn - 1 + sequence(n_spins) * share
  # A player who is bumped may not have had their turn in this round yet.
  steps$end <- end[steps$move] - (steps$player > moves$player[steps$move])
  steps$begin <- steps$end - share[steps$move] * !duplicated(steps$move)
  steps$is_forced <- !is_jump(steps) & steps$kind != "spin"
  steps
}

chart_titles <- function(game, players) {
  paste0(
    "Player ",
    players,
    ifelse(players %in% game$winner, " won, with ", " had "),
    count_of(game$chutes[players], "chute"),
    " and ",
    count_of(game$ladders[players], "ladder")
  )
}
