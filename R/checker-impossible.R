# Results that no right game can have, however it spins.

# Returns `problems`, and the `seed` and `field` of the first; or NULL.
find_impossible <- function(run, prepared) {
  faults <- Filter(\(x) any(x$games), impossibilities(run$results, prepared))
  if (length(faults) == 0) {
    return(NULL)
  }
  word <- function(fault) {
    game <- which(fault$games)[[1]]
    shown <- function(field) {
      values <- field_of(run$results, field)[game, ]
      if (field == "winner" && values == 0) {
        values <- NA
      }
      paste0("`", field, "` = ", describe(values))
    }
    paste0(
      after_seed(run$seeds[[game]]),
      " your function gives ",
      paste(vapply(fault$fields, shown, ""), collapse = " and "),
      ", which is impossible: ",
      fault$why,
      "."
    )
  }
  list(
    problems = vapply(faults, word, ""),
    seed = run$seeds[[which(faults[[1]]$games)[[1]]]],
    field = faults[[1]]$fields[[1]]
  )
}

impossibilities <- function(results, prepared) {
  setup <- prepared$setup
  won <- results[, 1] > 0
  turns <- field_of(results, "turns")
  total <- rowSums(turns)
  n_players <- setup$n_players
  most <- as.double(setup$rules$max_rounds) * n_players
  least <- prepared$min_possible %||% NA
  in_order <- turns == (total - col(turns)) %/% n_players + 1
  fits <- rowSums(!in_order) == 0 &
    (!won | (total - 1) %% n_players + 1 == results[, 1])
  c(
    list(
      impossible(
        !fits,
        c("turns", "winner"),
        "players take turns from player 1 and the game stops at once, so those",
        "up to the winner have equal turns, and those after have one fewer"
      ),
      impossible(
        won & !is.na(least) & total < least,
        "turns",
        "the shortest game takes",
        count_of(least, "turn"),
        "in all"
      ),
      impossible(
        total > most,
        "turns",
        "a game stops after `max_rounds`, which is",
        format_count(setup$rules$max_rounds)
      ),
      impossible(
        !won & total < most & length(prepared$traps) == 0,
        c("winner", "turns"),
        "nobody can be stuck, so play goes on until a win or `max_rounds`"
      )
    ),
    impossible_jumps(results, setup$board)
  )
}

impossible_jumps <- function(results, board) {
  jumps <- field_of(results, "chutes") + field_of(results, "ladders")
  none_to_take <- function(field) {
    taken <- rowSums(field_of(results, field)) > 0
    impossible(taken & nrow(board[[field]]) == 0, field, "the board has none")
  }
  list(
    impossible(
      rowSums(jumps > field_of(results, "turns")) > 0,
      c("chutes", "ladders", "turns"),
      "a turn takes one jump at most"
    ),
    none_to_take("chutes"),
    none_to_take("ladders")
  )
}

impossible <- function(games, fields, ...) {
  list(games = games, fields = fields, why = paste(...))
}
