# Matches a student's arguments and results to ours.
#
# A run of games has `seeds`, `marks`, `close` and `results`. The last is a
# matrix with a row for each game: the winner (0 for none), then every player's
# turns, then their chutes, then their ladders.

count_fields <- function() c("turns", "chutes", "ladders")

column_fields <- function(results) {
  c("winner", rep(count_fields(), each = (ncol(results) - 1) / 3))
}

field_of <- function(results, fields) {
  results[, column_fields(results) %in% fields, drop = FALSE]
}

total_turns <- function(results) {
  rowSums(field_of(results, "turns"))
}

result_row <- function(game) {
  winner <- if (is.na(game$winner)) 0 else game$winner
  as.double(c(winner, game$turns, game$chutes, game$ladders))
}

# `given` has the set-up as the user gave it, and the spinner's `faces`, its
# `prob` and the board's `n_jumps` of each kind.
play_their_games <- function(fun, given, seeds, seconds, budget = Inf) {
  args <- game_arguments(fun, given)
  labels <- fields <- NULL
  read <- function(value) {
    if (!(is.list(value) || is.numeric(value)) || is.null(names(value))) {
      text <- "returned %s. End it with
        `list(winner = , turns = , chutes = , ladders = )`"
      return(sentence(text, describe(value)))
    }
    if (!identical(names(value), labels)) {
      labels <<- names(value)
      fields <<- match_fields(labels)
    }
    read_game(value, fields, given)
  }
  run <- call_repeatedly(fun, args, seeds, read, seconds, budget)
  width <- 2 + 3 * given$n_players
  rows <- matrix(as.double(unlist(run$values)), ncol = width, byrow = TRUE)
  run$values <- NULL
  c(
    run,
    list(
      results = rows[, -width, drop = FALSE],
      close = rows[, width] == 1,
      labels = lapply(fields, function(found) labels[found]),
      arguments = vapply(names(args), \(x) show_argument(x, args[[x]]), ""),
      unfilled = setdiff(needed_arguments(fun), names(args))
    )
  )
}

plain_names <- function(names) {
  gsub("[^a-z0-9]", "", tolower(iconv(names, to = "ASCII", sub = "")))
}

# The arguments with no default. `board = board` is none, as R cannot use it.
needed_arguments <- function(fun) {
  defaults <- formals(fun)
  text <- vapply(defaults, function(x) deparse(x)[[1]], "")
  setdiff(names(defaults)[text == "" | text == names(defaults)], "...")
}

game_arguments <- function(fun, given) {
  needed <- needed_arguments(fun)
  default <- function(name) {
    if (!name %in% needed) {
      tryCatch(eval(formals(fun)[[name]], environment(fun)), error = \(e) NULL)
    }
  }
  formal <- names(formals(fun))
  args <- given[intersect(c("board", "rules"), needed)]
  players <- grep("^(n|num|number(of)?)?players?$", plain_names(formal))
  for (name in formal[utils::head(players, 1)]) {
    if (is.numeric(default(name) %||% 1)) args[[name]] <- given$n_players
  }
  if ("spinner" %in% formal) {
    args <- c(args, spinner_arguments(default("spinner"), formal, given))
  }
  args
}

# A function's default shows the form in which it takes a spinner.
spinner_arguments <- function(default, formal, given) {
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

show_argument <- function(name, value) {
  text <- if (is.numeric(value) && is.vector(value)) deparse(as.double(value))
  paste(name, "=", if (length(text) == 1) text else name)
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

# A row of results and then `close`, or else a phrase that says what is wrong.
read_game <- function(value, fields, given) {
  n_players <- given$n_players
  game <- lapply(fields, \(at) unlist(.subset(value, at), use.names = FALSE))
  game$winner <- read_winner(game$winner, n_players)
  for (field in c("chutes", "ladders")) {
    if (length(game[[field]]) != n_players && !is.null(game[[field]])) {
      tally <- .subset2(value, fields[[field]][[1]])
      game[[field]] <- add_tally(tally, n_players, given$n_jumps[[field]]) %||%
        game[[field]]
    }
  }
  close <- unique(game$close)
  close <- if (length(close) == 1 && close %in% 0:1) as.double(close) else NA
  fault_in_fields(game, n_players) %||% c(result_row(game), close)
}

read_winner <- function(winner, n_players) {
  winner <- unique(winner)
  if (is.character(winner) && all(grepl("^\\D*\\d{1,7}$", winner))) {
    winner <- as.double(sub("^\\D*", "", winner))
  }
  winner %||% if (n_players == 1) 1
}

# Each player's total, from a count for each jump on the board.
add_tally <- function(tally, n_players, n_jumps) {
  if (!is.numeric(tally) || length(tally) != n_players * n_jumps) {
    NULL
  } else if (n_players == 1) {
    sum(tally)
  } else if (is.matrix(tally) && n_players != n_jumps) {
    if (nrow(tally) == n_players) rowSums(tally) else colSums(tally)
  }
}

fault_in_fields <- function(game, n_players) {
  wrong <- function(field, ...) {
    if (is.null(game[[field]])) {
      text <- "returned no `%s`. It must return `winner`, `turns`, `chutes` and
        `ladders`, by name"
      return(sentence(text, field))
    }
    shown <- describe(game[[field]])
    paste0("returned `", field, "` as ", shown, ". It must be ", ...)
  }
  if (!is_winner(game$winner, n_players)) {
    return(wrong("winner", "the winning player's number, or NA if nobody won"))
  }
  for (field in count_fields()) {
    counts <- game[[field]]
    if (
      length(counts) != n_players || !fits_integer(counts) || any(counts < 0)
    ) {
      each <- "a whole number, 0 or more, for each player, and `n_players` is "
      return(wrong(field, each, n_players))
    }
  }
}

is_winner <- function(x, n_players) {
  is.atomic(x) &&
    length(x) == 1 &&
    (is.na(x) || (is_whole(x) && x >= 1 && x <= n_players))
}
