# Says why a function's games differ from the right ones, likeliest cause first.

# Returns the `text` of the cause, if one is found. `proven` says that the
# function is surely wrong, and `suspect(game, seed)` gives the row of a right
# game's moves where it probably first differs. A `mistake`, as in
# with_mistakes(), is one that may account for every difference.
diagnose <- function(run, right, ways, prepared, alpha) {
  counting <- word_whole_rounds(run$results) %||% word_miscounts(run, right)
  if (!is.null(counting)) {
    text <- unname(counting)
    mistake <- list(kind = "wrong field", text = text, fix = names(counting))
    return(list(text = text, mistake = if (!is.null(mistake$fix)) mistake))
  }
  causes <- common_causes(run, right, game_player(ways[[1]], prepared))
  suspect <- function(game, seed) {
    seen <- game_events(game)
    rows <- seen$row[seen$event %in% causes$common]
    if (length(rows) > 0) min(rows)
  }
  found <- list(text = word_causes(causes, prepared$setup), suspect = suspect)
  matches <- find_lookalikes(run, right, ways, causes, prepared$setup, alpha)
  found$proven <- length(matches) > 0
  if (length(matches) == 1) {
    found$text <- paste0("Your function ", matches[[1]]$text, ".")
    change <- matches[[1]]$change
    kind <- if (is.null(change$board)) "wrong rule" else "mistyped square"
    # Leaving out all the chutes, or all the ladders, is not a typing mistake.
    if (!grepl("there were no", found$text, fixed = TRUE)) {
      found$mistake <- list(kind = kind, text = found$text, change = change)
    }
    found$suspect <- function(game, seed) {
      both <- list(game$moves, matches[[1]]$play(seed)$moves)
      n <- min(vapply(both, nrow, 1L))
      min(which(rowSums(both[[1]][1:n, ] != both[[2]][1:n, ], TRUE) > 0), n)
    }
  }
  found
}

explain_moves <- function(run, right, way, prepared, cause) {
  wrong <- cbind(run$results != right$results, run$close != right$close)
  differs <- rowSums(wrong, na.rm = TRUE) > 0
  first <- which(differs)[[1]]
  seed <- run$seeds[[first]]
  field <- c(column_fields(run$results), "close")[which(wrong[first, ])[[1]]]
  game <- right_game(way, prepared, seed)
  example <- sentence(
    "%s your function gives %s, but the right game has %s. In all, %s of %s
     came out wrong.",
    after_seed(seed),
    show_field(run, field, first),
    show_field(right, field, first),
    format_count(sum(differs)),
    count_of(length(differs), "game")
  )
  list(
    method = "moves",
    problems = c(cause$text, example),
    n_wrong = sum(differs),
    seed = seed,
    field = field,
    game = game,
    mistake = cause$mistake,
    suspect = if (!is.null(cause$suspect)) cause$suspect(game, seed)
  )
}

# If play_cl(rng = "r") plays this game too, its `rng` says so.
right_game <- function(way, prepared, seed) {
  game <- game_player(way, prepared)(seed)
  set.seed(seed)
  by_r <- native_play(prepared$engine, prepared$prototypes$r, TRUE)
  if (identical(from_engine(by_r, NULL)$moves, game$moves)) by_r else game
}

word_whole_rounds <- function(results) {
  turns <- field_of(results, "turns")
  early_wins <- sum(results[, 1] %in% seq_len(ncol(turns) - 1))
  if (all(turns == turns[, 1]) && early_wins > 2) {
    sentence(
      "Your function seems to finish the round after a win, because all players
       always have the same number of turns. Stop as soon as a player wins."
    )
  }
}

# For a function that plays the right games, but reports them wrongly. If
# with_fixes() can correct the results, the text has the name of that fix.
word_miscounts <- function(run, right) {
  agree <- colMeans(agreement(right$results, run$results))
  same <- \(a, b) all(field_of(run$results, a) == field_of(right$results, b))
  word <- function(field) {
    gaps <- setdiff(field_of(run$results - right$results, field), 0)
    side <- if (all(gaps > 0)) {
      "high"
    } else if (all(gaps < 0)) {
      "low"
    }
    by <- if (length(gaps) == 1) paste0(abs(gaps), " ")
    how <- if (field == "winner" || is.null(side)) {
      "wrong"
    } else {
      paste0(by, "too ", side)
    }
    differs <- rowSums(field_of(run$results != right$results, field)) > 0
    when <- if (all(differs)) "every game" else "some games"
    if (any(differs)) sprintf("your `%s` is %s in %s", field, how, when)
  }
  if (agree[["both"]] == 1) {
    c(
      close = sentence(
        "Your games are right, but your test for a close game is not. A game is
       close if a player who lost could win with one more spin. Try every face
       of the spinner, and count a win by a ladder."
      )
    )
  } else if (agree[["jumps"]] < 1 && same("chutes", "ladders")) {
    c(
      swap = sentence(
        "Your `chutes` counts the ladders. Are they swapped? Chutes go
         down."
      )
    )
  } else if (
    agree[["turns"]] == 1 || agree[["jumps"]] - agree[["both"]] > 0.9
  ) {
    fields <- unlist(lapply(c("winner", count_fields()), word))
    text <- "Your players seem to make the right moves, but %s."
    sprintf(text, paste(fields, collapse = ", and "))
  }
}

# An event is something that happens in a move, and is stored as a number.
# Landing on a square is that square's number, and each kind of event below is
# minus its row number. A row says what the player does, and what the student
# should check.
event_kinds <- rbind(
  overshot = c("spins past the last square", "what you do with such a spin"),
  bounced = c(
    "bounces back on to a chute or ladder",
    "that a bounce takes the jump there"
  ),
  climbed_out = c(
    "wins by a ladder",
    "that you test for a win after the jump, not before"
  ),
  jumped_to_jump = c(
    "jumps to the start of another jump",
    "whether that jump should be taken"
  ),
  stayed_on_jump = c(
    "stays put on the start of a jump",
    "that staying put takes no jump"
  ),
  undershot = c(
    "would move below square 0",
    "that no move goes below square 0"
  ),
  cancelled = c(
    "ends a streak of extra spins",
    "which spin ends a streak, and where the player then goes"
  ),
  wasted_again = c(
    "wastes a spin that earns another",
    "that a wasted spin still earns its extra spin"
  ),
  lost_turn = c(
    "lands on a square that costs a turn",
    "that the next turn is missed, and counts as a turn"
  ),
  spun_again = c("spins again in the same turn", "your rule for extra spins"),
  bumped = c("bumps another player", "your rule for bumping"),
  chute = c("lands on a chute", "how you take and count chutes"),
  ladder = c("lands on a ladder", "how you take and count ladders"),
  unfinished = c(
    "ends a game that nobody wins",
    "when you stop an unfinished game"
  )
)

# The events of a right game, each with the first `row` of its moves to have it.
game_events <- function(game) {
  board <- game$setup$board
  starts <- c(board$chutes$from, board$ladders$from)
  trace <- lapply(trace_game(game), unclass)
  moves <- trace$moves
  rows <- seq_along(moves$spin)
  has_step <- \(kinds) rows %in% trace$steps$move[trace$steps$kind %in% kinds]
  jumped <- has_step(c("chute", "ladder"))
  moved <- moves$landed != moves$from & !moves$cancelled
  kinds <- list(
    overshot = moves$overshot,
    bounced = moves$overshot & jumped,
    climbed_out = jumped & moves$square == n_squares(board),
    jumped_to_jump = jumped & moves$square %in% starts,
    stayed_on_jump = !moved & moves$from %in% starts,
    undershot = moves$undershot,
    cancelled = moves$cancelled,
    wasted_again = !moved & !moves$ends_turn,
    lost_turn = moves$loses_turn,
    spun_again = !moves$ends_turn,
    bumped = rows %in% game$bumps$move,
    chute = has_step("chute"),
    ladder = has_step("ladder"),
    unfinished = is.na(game$winner) & rows == length(rows)
  )[rownames(event_kinds)]
  event <- c(-seq_along(kinds), moves$landed)
  row <- unname(c(vapply(kinds, match, 1L, x = TRUE), rows))
  kept <- which(!is.na(row) & c(lengths(kinds) > 0, moved & moves$landed > 0))
  kept <- kept[!duplicated(event[kept])]
  list(event = event[kept], row = row[kept])
}

# `causes` lists the possible causes that each game has. Returns each `cause`,
# the strongest first. `p` is the log of the probability that, by chance alone,
# at least this many of the games with that cause would be `wrong`.
rank_causes <- function(causes, wrong) {
  known <- sort(unique(unlist(causes)))
  count <- function(games) tabulate(match(unlist(games), known), length(known))
  p <- overlap_chance(count(causes[wrong]), count(causes), wrong)
  list(cause = known[order(p)], p = sort(p))
}

overlap_chance <- function(n_wrong, size, wrong) {
  stats::phyper(n_wrong - 1, sum(wrong), sum(!wrong), size, FALSE, TRUE)
}

# `squares` are the squares that are most strongly associated with the wrong
# games. `common` is up to three events, of which every wrong game has one and
# many right games have none.
common_causes <- function(run, right, play) {
  differs <- !right$agree[, "both"]
  if (mean(differs) > 0.97) {
    return(NULL)
  }
  games <- games_to_study(differs, 300, 100)
  events <- lapply(run$seeds[games], \(seed) game_events(play(seed))$event)
  wrong <- differs[games]
  ranked <- rank_causes(events, wrong)
  squares <- utils::head(ranked$cause[ranked$cause > 0 & ranked$p < -3], 3)
  common <- integer()
  open <- rep(TRUE, length(games))
  while (any(wrong & open) && length(common) < 3) {
    best <- utils::head(rank_causes(events[open], wrong[open])$cause, 1)
    common <- c(common, best[1])
    open <- !vapply(events, \(has) any(common %in% has), TRUE)
  }
  p <- overlap_chance(sum(wrong), sum(!open), wrong) +
    length(common) * log(length(ranked$cause) + 1)
  explains <- !any(wrong & open) && p < log(0.01)
  list(squares = squares, common = if (explains) common)
}

word_causes <- function(causes, setup) {
  events <- causes$common
  if (length(events) == 0) {
    return(NULL)
  }
  squares <- sort(events[events > 0])
  kinds <- event_kinds[-events[events < 0], , drop = FALSE]
  lands <- if (length(squares) > 0) {
    paste("lands on square", paste(squares, collapse = " or "))
  }
  jumps <- jump_table(setup$board)
  there <- name_jumps(jumps)[match(squares, jumps$from)]
  special <- is.na(there) & squares %in% unlist(special_squares(setup$rules))
  there[special] <- paste("the special square", squares[special])
  there[is.na(there)] <- paste("that no jump starts on", squares[is.na(there)])
  does <- paste(c(lands, kinds[, 1]), collapse = " or ")
  advice <- paste(c(there, kinds[, 2]), collapse = ", and ")
  sprintf("In every wrong game, a player %s. Check %s.", does, advice)
}

name_jumps <- function(jumps) {
  sprintf("the %s from %d to %d", jumps$type, jumps$from, jumps$to)
}
