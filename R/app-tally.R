# The games played and won by each strategy, for one visitor or a whole class.

new_tally <- function() {
  list(played = c(stay = 0, switch = 0), wins = c(stay = 0, switch = 0))
}

add_game <- function(tally, game) {
  strategy <- strategy_played(game)
  tally$played[[strategy]] <- tally$played[[strategy]] + 1
  tally$wins[[strategy]] <- tally$wins[[strategy]] + game$won
  tally
}

strategy_played <- function(game) {
  if (game$final == game$pick) "stay" else "switch"
}

# The browser keeps a copy of its tally, as these four numbers.
tally_counts <- function(tally) {
  unname(c(tally$played, tally$wins))
}

# `counts` comes from the browser, so it can be anything. Returns NULL unless it
# is a possible tally.
read_tally <- function(counts) {
  counts <- unlist(counts)
  if (length(counts) != 4 || !fits_integer(counts)) {
    return(NULL)
  }
  tally <- new_tally()
  tally$played[] <- counts[1:2]
  tally$wins[] <- counts[3:4]
  if (all(tally$wins >= 0 & tally$wins <= tally$played)) tally
}

tally_view <- function(tally) {
  Map(strategy_view, tally$wins, tally$played)
}

strategy_view <- function(wins, played) {
  if (played == 0) {
    return(list(count = "no games yet", share = 0, percent = ""))
  }
  # Students round a half up, but round() takes it to the even digit.
  thousandths <- (2000 * wins + played) %/% (2 * played)
  list(
    count = paste("won", format_count(wins), "of", format_count(played)),
    share = wins / played,
    percent = format_percent(thousandths / 1000)
  )
}
