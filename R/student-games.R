# Plays a student's games, matching their arguments and results to ours.
#
# A run of games has `seeds`, `marks`, `close` and `results`. The last is a
# matrix with a row for each game: the winner (0 for none), then every player's
# turns, then their chutes, then their ladders.
#
# `given` has `n_players`, the `spinner` and the `rules` as the user gave them,
# the spinner's `faces` and `prob` (unless there are several), and the board's
# `n_jumps` of each kind. Its `fixes` undo a known mistake in the result: "swap"
# for swapped counts of jumps, and "close" for a wrong `close`.

count_fields <- function() c("turns", "chutes", "ladders")

result_row <- function(game) {
  winner <- if (is.na(game$winner)) 0 else game$winner
  as.double(c(winner, game$turns, game$chutes, game$ladders))
}

play_their_games <- function(desk, given, placing, seeds, seconds, budget) {
  fun <- desk$funs$play_cl
  args <- game_arguments(fun, given)
  reader <- game_reader(given)
  run <- with_board(desk, placing, function(board) {
    call_repeatedly(fun, c(args, board), seeds, reader$read, seconds, budget)
  })
  width <- 2 + 3 * given$n_players
  rows <- matrix(as.double(unlist(run$values)), ncol = width, byrow = TRUE)
  run$values <- NULL
  run$results <- rows[, -width, drop = FALSE]
  run$close <- rows[, width] == 1
  run$labels <- lapply(reader$fields, function(found) reader$labels[found])
  run$odd_close <- reader$odd_close
  run$arguments <- args
  run$n_players <- given$n_players
  run
}

# Returns a reader, whose `read()` turns one game's result into a row of results
# followed by `close`. The reader keeps the `labels` of the last result, the
# positions of the `fields` among them, and in `odd_close` the first `close`
# that it could not read.
game_reader <- function(given) {
  reader <- new.env()
  reader$read <- function(value) {
    if (!(is.list(value) || is.atomic(value)) || is.null(names(value))) {
      return(unusable("no_game", value))
    }
    if (!identical(names(value), reader$labels)) {
      reader$labels <- names(value)
      reader$fields <- with_fixes(match_fields(reader$labels), given$fixes)
    }
    game <- read_game(value, reader$fields, given)
    close <- read_close(game$close)
    if (is.na(close) && !is.null(game$close) && is.null(reader$odd_close)) {
      reader$odd_close <- list(stand_in(game$close))
    }
    fault_in_fields(game, given$n_players) %||%
      list(value = c(result_row(game), close))
  }
  reader
}

with_fixes <- function(fields, fixes) {
  if ("swap" %in% fixes) {
    fields[c("chutes", "ladders")] <- fields[c("ladders", "chutes")]
  }
  if ("close" %in% fixes) {
    fields["close"] <- list(NULL)
  }
  fields
}

is_players_name <- function(names) {
  grepl("^(n|num|number(of)?)?players?$", plain_names(names))
}

# FALSE for each argument with no default that only turns printing on or off: by
# its name, or because it is the condition of an `if`.
switch_arguments <- function(fun) {
  condition <- function(call) {
    test <- if (identical(call[[1]], quote(`if`))) deparse1(call[[2]])
    sub("^!|^isTRUE[(](.*)[)]$| == T(RUE)?$", "\\1", test)
  }
  needed <- as.character(needed_arguments(fun))
  is_switch <- grepl("verbos|commentary|debug|^print|^trace", needed, TRUE) |
    needed %in% search_calls(body(fun), condition)
  lapply(rlang::set_names(needed[is_switch]), function(name) FALSE)
}

plain_names <- function(names) {
  gsub("[^a-z0-9]", "", tolower(iconv(names, to = "ASCII", sub = "")))
}

# The arguments that the homework names. The board is not among them.
game_arguments <- function(fun, given) {
  formal <- names(formals(fun))
  args <- list()
  for (name in utils::head(formal[is_players_name(formal)], 1)) {
    if (is.numeric(default_value(fun, name) %||% 1)) {
      args[[name]] <- given$n_players
    }
  }
  if ("spinner" %in% formal) {
    default <- default_value(fun, "spinner")
    args <- c(args, spinner_arguments(default, formal, given))
  }
  c(
    args,
    given[intersect("rules", needed_arguments(fun))],
    switch_arguments(fun)
  )
}

# A function's default shows the form in which it takes a spinner.
spinner_arguments <- function(default, formal, given) {
  if (is.null(given$faces)) {
    return(given["spinner"])
  }
  if (!is.null(given$prob)) {
    apart <- list(spinner = given$faces, prob = given$prob)
    return(if ("prob" %in% formal) apart else given["spinner"])
  }
  k <- length(given$faces)
  if (is.numeric(default) && length(default) > 1) {
    list(spinner = given$faces)
  } else if (is.numeric(default) && all(given$faces == seq_len(k))) {
    list(spinner = as.double(k))
  } else if (is.numeric(default %||% 1) || is.list(default)) {
    given["spinner"]
  }
}

# The positions among `labels` of each field. Our own names come first. c() and
# data.frame() spread a vector over names such as turns1 and turns.red.
match_fields <- function(labels) {
  plain <- sub("[0-9]+$", "", plain_names(labels))
  counted <- function(word) {
    before <- "^(n|num|number(of)?|players?)?"
    c(
      paste0(before, word, "s?(tally|counts?|taken|used|hit|perplayer)?$"),
      paste0("^total", word, "s$")
    )
  }
  patterns <- list(
    winner = "^(winner(id|number)?|winningplayer|whowon)$",
    turns = counted("turn"),
    chutes = counted("(chute|snake)"),
    ladders = counted("ladder"),
    close = "^(is|was)?close(game)?$"
  )
  find <- function(field, patterns) {
    found <- c(
      list(which(labels == field)),
      list(grep(paste0("^", field, "(_?[0-9]+$|[.])"), labels)),
      lapply(patterns, grep, plain)
    )
    Find(length, found)
  }
  Map(find, names(patterns), patterns)
}

read_game <- function(value, fields, given) {
  n_players <- given$n_players
  game <- lapply(fields, function(at) {
    if (length(at) > 0) unlist(.subset(value, at), use.names = FALSE)
  })
  game$winner <- read_winner(game$winner, n_players)
  for (field in c("chutes", "ladders")) {
    if (length(game[[field]]) != n_players && !is.null(game[[field]])) {
      tally <- .subset2(value, fields[[field]][[1]])
      game[[field]] <- add_tally(tally, n_players, given$n_jumps[[field]]) %||%
        game[[field]]
    }
  }
  game
}

read_winner <- function(winner, n_players) {
  # A table may have a row for each player, and say in it whether they won.
  if (is.logical(winner) && length(winner) == n_players && !anyNA(winner)) {
    return(if (any(winner)) which(winner) else NA)
  }
  winner <- unique(winner)
  if (is.character(winner) && all(grepl("^\\D*\\d{1,7}$", winner))) {
    winner <- as.double(sub("^\\D*", "", winner))
  }
  winner %||% if (n_players == 1) 1
}

# 1 or 0, or NA if `close` says neither.
read_close <- function(close) {
  close <- unique(close)
  if (!is.atomic(close) || length(close) != 1) {
    return(NA)
  }
  no <- c("0", "false", "no", "f", "n")
  yes <- c("1", "true", "yes", "t", "y")
  (match(plain_names(as.character(close)), c(no, yes)) - 1) %/% length(no)
}

# Each player's total, from a count for each jump on the board. `n_jumps` is
# NULL if the board is not yet known.
add_tally <- function(tally, n_players, n_jumps) {
  size <- n_players * (n_jumps %||% length(tally))
  if (!is.numeric(tally) || length(tally) != size) {
    NULL
  } else if (n_players == 1) {
    sum(tally)
  } else if (is.matrix(tally) && n_players != n_jumps) {
    if (nrow(tally) == n_players) rowSums(tally) else colSums(tally)
  }
}

fault_in_fields <- function(game, n_players) {
  are_counts <- function(x, n) {
    is.numeric(x) &&
      length(x) == n &&
      isTRUE(all(x >= 0 & x <= .Machine$integer.max & x == round(x)))
  }
  winner <- game$winner
  nobody <- is.atomic(winner) && length(winner) == 1 && is.na(winner)
  fine <- c(
    winner = nobody || (are_counts(winner, 1) && winner %in% 1:n_players),
    vapply(game[count_fields()], are_counts, TRUE, n_players)
  )
  if (!all(fine)) {
    field <- names(fine)[!fine][[1]]
    unusable("field", game[[field]], field = field, n_players = n_players)
  }
}

# The one request for random numbers that the games of `seeds` make again and
# again, as the function's `name`, what it draws `from`, and the number `n` of
# values. It is NULL if they make different requests, or none.
their_draw <- function(desk, given, placing, seeds, seconds) {
  first <- NULL
  varies <- FALSE
  spy <- function(draw, name) {
    function(...) {
      value <- draw(...)
      asked <- list(name = name, from = ..1, n = length(value))
      first <<- first %||% asked
      varies <<- varies || !identical(asked, first)
      value
    }
  }
  spies <- list(sample = sample, sample.int = sample.int, runif = stats::runif)
  desk <- list2env(as.list(desk))
  desk$funs$play_cl <- with_masks(
    desk$funs$play_cl,
    Map(spy, spies, names(spies))
  )
  play_their_games(desk, given, placing, seeds, seconds, seconds)
  if (!varies && !is.null(first)) {
    replace(first, "from", list(stand_in(first$from)))
  }
}
