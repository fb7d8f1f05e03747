# Finds out why an answer is wrong. Each likely mistake gives the answer a
# different sampling distribution (a `law`: see answers-law.R). The mistake is
# named if the answer could come from that distribution.

# Returns a sentence about a mistake in how the answer was worked out, or NULL.
# `answer` is from answer_at(), and `laws` has the distributions of all the
# runs.
working_cause <- function(answer, laws) {
  law <- law_of(answer, laws)
  fits <- \(law) could_give(answer$statistic, answer$range, law, laws)
  switch(
    answer$statistic,
    p_close = close_cause(law, fits),
    likeliest_square = square_cause(answer$given, law, fits),
    min_turns = ,
    max_turns = ,
    p_min = ,
    p_shorter = length_cause(law, fits)
  )
}

percentage_cause <- "This is a percentage. Give a proportion, from 0 to 1."

fewest_seen_cause <- "This uses the fewest turns seen in the run. The question
  asks for the proportion of games that took the fewest turns possible."

# A mistake that the table itself shows, or NULL.
scale_cause <- function(answer, laws) {
  law <- law_of(answer, laws)
  fits <- \(scale) could_give(answer$statistic, answer$range / scale, law, laws)
  is_large <- answer$is_share && answer$given > 1
  if (
    is_large &&
      answer$statistic == "p_min" &&
      could_be_fewest(answer$given, law)
  ) {
    fewest_seen_cause
  } else if (answer$is_share && answer$in_percent && fits(100)) {
    percentage_cause
  } else if (is_large && fits(law$n_games)) {
    "This is a count of games. Give a proportion, from 0 to 1."
  } else if (is_large) {
    "A proportion is from 0 to 1."
  } else if (answer$counts_longer) {
    fewest_seen_cause
  }
}

# The winner's turns may be compared with their own fewest, or with the game's.
length_cause <- function(law, fits) {
  n_players <- law$setup$n_players
  law$turns <- ceiling(law$turns / n_players)
  fewest <- ceiling(law$min_possible / n_players)
  if (
    n_players > 1 && (fits(law) || fits(replace(law, "min_possible", fewest)))
  ) {
    "It looks as if only the winner's turns were counted. Count all the
     players' turns."
  }
}

# Simulates games, and returns where the players of the finished ones ended. If
# the games are long, fewer are simulated.
final_players <- function(law) {
  mean_turns <- sum(law$turns * law$prob)
  n_games <- max(min(50000, round(2e7 / mean_turns)), 100, na.rm = TRUE)
  sim <- simulate_setup(law$setup, n_games)
  players <- sim$players
  players$winner <- sim$games$winner[players$game]
  players[!is.na(players$winner), ]
}

# The transition probabilities of one turn, or NULL if the board is too large
# for a matrix.
turn_matrix <- function(setup, board = setup$board) {
  tryCatch(
    quietly(transition_matrix(board, setup$spinner, rules = setup$rules)),
    chancegames_error = function(cnd) NULL
  )
}

close_cause <- function(law, fits) {
  players <- final_players(law)
  n_games <- length(unique(players$game))
  others <- players[players$player != players$winner, ]
  last <- n_squares(law$setup$board)
  left <- last - others$position
  faces <- possible_faces(law$setup$spinner)$face
  taken_as <- function(is_close) {
    share <- length(unique(others$game[is_close])) / n_games
    fits(utils::modifyList(law, list(p_close = share, size = n_games)))
  }
  next_turn <- function() turn_matrix(law$setup)[others$position + 1, last + 1]
  mistake <- if (law$setup$n_players == 1) {
    "A game with one player is never close."
  } else if (taken_as(left %in% faces)) {
    "It looks as if ladders were ignored, or \"close\" was taken as within six
     squares."
  } else if (taken_as(left <= 6) || taken_as(left <= max(faces))) {
    "It looks as if \"close\" was taken as within six squares, or one large
     spin, of the end."
  } else if (taken_as(next_turn() > 0)) {
    "It looks as if \"close\" was taken as able to win on the next turn, with
     all its spins."
  }
  if (!is.null(mistake)) {
    paste(
      mistake,
      "A game is close if another player could win with one more spin, directly
       or by a ladder."
    )
  }
}

square_cause <- function(square, law, fits) {
  setup <- law$setup
  with_chances <- function(squares, weights) {
    totals <- tapply(weights, squares, sum)
    law$squares <- new_frame(
      square = as.double(names(totals)),
      prob = as.vector(totals) / sum(totals)
    )
    law$squares <- law$squares[which(law$squares$prob > 0), ]
    law
  }
  players <- final_players(law)
  early <- players$position[players$turns < 6]
  with_early <- with_chances(
    c(law$squares$square, early),
    c(law$squares$prob * sum(players$turns >= 6), rep(1, length(early)))
  )
  before_jumps <- function() {
    empty <- make_board(
      n_rows = setup$board$n_rows,
      n_cols = setup$board$n_cols
    )
    alone <- replace(setup, "n_players", 1)
    alone$rules <- run_rules(setup$rules, 1)
    alone$spinner <- for_players(setup$spinner, 1)
    fifth <- quietly(solve_setup(alone, at_turn = 5))$squares
    moves <- turn_matrix(alone, empty)[fifth$square + 1, , drop = FALSE]
    squares <- as.double(sub(" .*", "", colnames(moves)))
    !is.null(moves) &&
      fits(with_chances(squares, drop(fifth$prob %*% moves)))
  }
  if (square == 0 || (length(early) > 0 && fits(with_early))) {
    "It looks as if players who never took a sixth turn were counted. Leave them
     out."
  } else if (square %in% jump_table(setup$board)$from || before_jumps()) {
    "It looks as if this is the square before the jump. Use the square where the
     turn ends, after any chute or ladder."
  }
}
