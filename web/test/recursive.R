# A right game, in which each turn calls the next.

jumps <- as.data.frame(standard_board())
longest <- 0

recursive_game <- function(n_players, spinner) {
  take_turn <- function(at, turns, chutes, ladders, player) {
    turns[player] <- turns[player] + 1
    landed <- at[player] + sample(spinner, 1)
    if (landed <= 100) {
      at[player] <- c(jumps$to[jumps$from == landed], landed)[[1]]
      chutes[player] <- chutes[player] + (at[player] < landed)
      ladders[player] <- ladders[player] + (at[player] > landed)
    }
    if (at[player] == 100) {
      longest <<- max(longest, sum(turns))
      list(winner = player, turns = turns, chutes = chutes, ladders = ladders)
    } else {
      take_turn(at, turns, chutes, ladders, player %% n_players + 1)
    }
  }
  none <- numeric(n_players)
  take_turn(none, none, none, none, 1)
}

check_play_cl(recursive_game, 3, n_games = 200, seed = 1)
set.seed(1)
game <- recursive_game(200, 6)
cat("Longest:", longest, "\n")
