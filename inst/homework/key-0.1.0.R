# The code that an answer key drafted from chancegames 0.1.0 takes from the
# installed report template. Such keys must keep their numbers, so nothing here
# may change what it computes. New reports and keys do not use this file.

check_id <- function(id) {
  refuse <- function(...) {
    shown <- encodeString(toString(format(id, scientific = FALSE)), quote = '"')
    stop("The ID ", shown, " ", ..., call. = FALSE)
  }
  if (is.numeric(id)) {
    # A shorter number may have lost a zero at its start.
    if (!isTRUE(id >= 1e8)) {
      refuse("was read as a number, which can change it. Put it in quotes.")
    }
    id <- format(id, scientific = FALSE, digits = 15)
  }
  if (!is.character(id) || length(id) != 1 || !grepl("^[0-9]+$", id)) {
    refuse("must be one string of digits, with nothing else in it.")
  }
  if (nchar(id) > 9) {
    refuse(
      "has ",
      nchar(id),
      " digits. Forwards and reversed, a seed must be at ",
      "most 2,147,483,647, so use the last nine digits."
    )
  }
  id
}

set_run_seed <- function(id, n_players) {
  set.seed(homework_seed(id, n_players))
}

play_run <- function(n_players, part, id, n_games, rng) {
  set_run_seed(id, n_players)
  games <- replicate(
    n_games,
    play_cl(n_players, part$spinner, part$board, rng = rng),
    simplify = FALSE
  )
  bind_games(games)
}

six_answers <- function(result) {
  facts <- summary(result)
  list(
    fewest = facts$min_turns,
    wins = facts$win_prob,
    quickest = facts$p_min,
    close = facts$p_close,
    most = facts$max_turns,
    square = facts$likeliest_square
  )
}

share_shorter <- function(three, one) {
  longest <- max(one$lengths$total_turns)
  sum(three$lengths$prob[three$lengths$total_turns < longest])
}

part_a <- list(board = standard_board(), spinner = 1:6)

make_part_b <- function(id) {
  faces <- c(1, 2, 3, 5, 7, 11, 13)
  board <- make_random_board(11, 13, 13, 11, spinner = faces, seed = id)
  list(board = board, spinner = faces)
}

# `params` belongs to the key. Its `report` is the path of a teacher's own
# report, and the code above would ignore that teacher's changes.
if (nzchar(params$report)) {
  stop(
    "This key was drafted from chancegames 0.1.0, and cannot follow a newer ",
    'report. Draft a new key from the template "answer-key".',
    call. = FALSE
  )
}
message(
  "This key is for reports drafted from chancegames 0.1.0. Newer reports\n",
  "use another generator by default, and other boards in Part B. For those,\n",
  'draft a new key from the template "answer-key".'
)
