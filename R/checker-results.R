# The checker keeps results as a matrix with a row for each game: the winner (0
# for none), then every player's turns, then their chutes, then their ladders.
# A run of games is a list of `seeds`, `results` and `marks`.

count_fields <- c("turns", "chutes", "ladders")
result_fields <- c("winner", count_fields)

# The field that each column belongs to.
column_fields <- function(results) {
  c("winner", rep(count_fields, each = (ncol(results) - 1) / 3))
}

field_of <- function(results, field) {
  results[, column_fields(results) == field, drop = FALSE]
}

total_turns <- function(results) {
  rowSums(field_of(results, "turns"))
}

result_row <- function(game) {
  winner <- if (is.na(game$winner)) 0 else game$winner
  as.double(c(winner, game$turns, game$chutes, game$ladders))
}

# Numbers the rows of a matrix, so that equal rows get equal numbers.
row_ids <- function(x) {
  ids <- numeric(nrow(x))
  for (column in seq_len(ncol(x))) {
    pairs <- as.double(ids) * nrow(x) + match(x[, column], x[, column])
    ids <- match(pairs, pairs)
  }
  ids
}

first_games <- function(run, n) {
  kept <- seq_len(n)
  run$seeds <- run$seeds[kept]
  run$marks <- run$marks[kept]
  run$results <- run$results[kept, , drop = FALSE]
  run
}

# The next random number, which tells how far the generator has moved.
generator_mark <- function() {
  stats::runif(1)
}

without_unfinished_warning <- function(code) {
  suppressWarnings(code, classes = "chancegames_warning_unfinished")
}

# play_cl(rng = "r"), less its warning about an unfinished game, which takes
# far longer to word than the game takes to play.
right_game <- function(setup, seed = NULL, spins = NULL) {
  prepared <- prepare_setup(setup, NULL)
  prototype <- prepared$prototypes[[if (is.null(spins)) "r" else "spins"]]
  with_seed(seed, native_play(prepared$engine, prototype, spins %||% TRUE)) |>
    from_engine(NULL)
}

play_right_games <- function(seeds, setup) {
  results <- matrix(0, length(seeds), 1 + 3 * setup$n_players)
  marks <- numeric(length(seeds))
  cli::cli_progress_bar("Playing the right games", total = length(seeds))
  for (i in seq_along(seeds)) {
    cli::cli_progress_update()
    set.seed(seeds[[i]])
    results[i, ] <- result_row(right_game(setup))
    marks[[i]] <- generator_mark()
  }
  list(seeds = seeds, results = results, marks = marks)
}

# Results of right games, independent of all others.
right_sample <- function(setup, n_games) {
  sim <- without_unfinished_warning(simulate_cl(
    max(1, min(n_games, 1e7 %/% setup$n_players)),
    setup$n_players,
    setup$spinner,
    setup$board,
    rules = setup$rules,
    seed = sample.int(999999999L, 1)
  ))
  winner <- sim$games$winner
  counts <- lapply(sim$players[count_fields], function(count) {
    matrix(as.double(count), ncol = setup$n_players, byrow = TRUE)
  })
  do.call(cbind, c(list(replace(winner, is.na(winner), 0)), unname(counts)))
}

# What a student's function returned, as a row of results; or else a phrase that
# completes "your function ...".
read_result <- function(value, n_players) {
  if (!(is.list(value) || is.numeric(value)) || is.null(names(value))) {
    return(paste0(
      "returned ",
      describe(value),
      ". End it with `list(winner = , turns = , chutes = , ladders = )`"
    ))
  }
  game <- lapply(result_fields, read_field, value)
  names(game) <- result_fields
  if (is.data.frame(value)) {
    game$winner <- unique(game$winner)
  }
  fault_in_fields(game, n_players) %||% result_row(game)
}

# c() and data.frame() spread a vector over names such as turns1 and turns.red.
read_field <- function(field, value) {
  found <- which(names(value) == field)
  if (length(found) == 0) {
    found <- grep(paste0("^", field, "(_?[0-9]+$|[.])"), names(value))
  }
  if (length(found) > 0) unlist(.subset(value, found), use.names = FALSE)
}

fault_in_fields <- function(game, n_players) {
  absent <- result_fields[vapply(result_fields, \(x) is.null(game[[x]]), TRUE)]
  if (length(absent) > 0) {
    return(paste0(
      "returned no ",
      paste0("`", absent, "`", collapse = " or "),
      ". It must return `winner`, `turns`, `chutes` and `ladders`, by name"
    ))
  }
  wrong <- function(field, ...) {
    shown <- describe(game[[field]])
    paste0("returned `", field, "` as ", shown, ". It must be ", ...)
  }
  if (!is_winner(game$winner, n_players)) {
    return(wrong(
      "winner",
      "the winning player's number",
      if (n_players == 1) ", 1," else paste0(", from 1 to ", n_players, ","),
      " or NA if nobody won"
    ))
  }
  for (field in count_fields) {
    counts <- game[[field]]
    whole <- length(counts) == n_players && fits_integer(counts)
    if (!whole || any(counts < 0)) {
      return(wrong(
        field,
        "a whole number, 0 or more, for each player, and `n_players` is ",
        n_players
      ))
    }
  }
}

is_winner <- function(x, n_players) {
  is.atomic(x) &&
    length(x) == 1 &&
    (is.na(x) || (is_whole(x) && x >= 1 && x <= n_players))
}
