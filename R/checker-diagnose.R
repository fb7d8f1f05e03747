# Says why a function's games differ from the right ones, likeliest cause first.

# Returns the `text` of the cause, if one is found. `proven` says that the
# function is surely wrong, and `suspect(game, seed)` gives the row of a right
# game's moves where it probably first differs.
diagnose <- function(run, right, ways, prepared, alpha) {
  counting <- word_whole_rounds(run$results) %||% word_miscounts(run, right)
  if (!is.null(counting)) {
    return(list(text = counting))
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
    found$text <- paste0("Your function ", names(matches), ".")
    found$suspect <- function(game, seed) {
      both <- list(game$moves, matches[[1]](seed)$moves)
      n <- min(vapply(both, nrow, 1L))
      min(which(rowSums(both[[1]][1:n, ] != both[[2]][1:n, ]) > 0), n)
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

# For a function that plays the right games, but reports them wrongly.
word_miscounts <- function(run, right) {
  agree <- colMeans(agreement(right$results, run$results))
  same <- \(a, b) all(field_of(run$results, a) == field_of(right$results, b))
  word <- function(field) {
    gaps <- setdiff(field_of(run$results - right$results, field), 0)
    side <- if (all(gaps > 0)) {
      " too high"
    } else if (all(gaps < 0)) {
      " too low"
    }
    by <- if (length(gaps) == 1) paste(" by", abs(gaps))
    how <- if (field != "winner" && !is.null(side)) paste0(",", side, by)
    if (length(gaps) > 0) paste0("`", field, "`", how)
  }
  if (agree[["both"]] == 1) {
    sentence(
      "Your games are right, but your test for a close game is not. A game is
       close if a player who lost could win with one more spin. Try every face
       of the spinner, and count a win by a ladder."
    )
  } else if (agree[["jumps"]] < 1 && same("chutes", "ladders")) {
    "Your `chutes` counts the ladders. Are they swapped? Chutes go down."
  } else if (
    agree[["turns"]] == 1 || agree[["jumps"]] - agree[["both"]] > 0.9
  ) {
    fields <- unlist(lapply(c("winner", count_fields()), word))
    text <- "Your players seem to make the right moves. Check your %s."
    sprintf(text, paste(fields, collapse = ", and your "))
  }
}

# An event is something that a move does. Landing on a square is that square's
# number, and each of these is minus its position.
event_kinds <- c(
  "spins past the last square" = "what you do with such a spin",
  "bounces back on to a chute or ladder" = "that a bounce takes the jump there",
  "wins by a ladder" = "that you test for a win after the jump, not before",
  "jumps to the start of another jump" = "whether that jump should be taken",
  "stays put on the start of a jump" = "that staying put takes no jump",
  "would move below square 0" = "that no move goes below square 0",
  "spins again in the same turn" = "your rule for extra spins",
  "bumps another player" = "your rule for bumping",
  "lands on a chute" = "how you take and count chutes",
  "lands on a ladder" = "how you take and count ladders",
  "ends a game that nobody wins" = "when you stop an unfinished game"
)

# The events of a right game, each with the first `row` of its moves to have it.
game_events <- function(game) {
  board <- game$setup$board
  starts <- c(board$chutes$from, board$ladders$from)
  moves <- unclass(game$moves)
  rows <- seq_along(moves$spin)
  before <- move_starts(game)
  reach <- before + as.double(moves$spin)
  jumped <- moves$square != moves$landed
  moved <- moves$landed != before
  kinds <- list(
    reach > n_squares(board),
    reach > n_squares(board) & jumped,
    jumped & moves$square == n_squares(board),
    jumped & moves$square %in% starts,
    !moved & before %in% starts,
    reach < 0,
    duplicated(moves$turn * as.double(length(game$turns)) + moves$player),
    rows %in% game$bumps$move,
    moves$square < moves$landed,
    moves$square > moves$landed,
    is.na(game$winner) & rows == length(rows)
  )
  event <- c(-seq_along(kinds), moves$landed)
  row <- c(vapply(kinds, match, 1L, x = TRUE), rows)
  kept <- which(!is.na(row) & c(lengths(kinds) > 0, moved & moves$landed > 0))
  kept <- kept[!duplicated(event[kept])]
  list(event = event[kept], row = row[kept])
}

# `causes` lists what each game has. Returns each `cause`, strongest first, with
# the log chance `p` that so many of the games that have it are `wrong`.
rank_causes <- function(causes, wrong) {
  known <- sort(unique(unlist(causes)))
  count <- function(games) tabulate(match(unlist(games), known), length(known))
  p <- overlap_chance(count(causes[wrong]), count(causes), wrong)
  list(cause = known[order(p)], p = sort(p))
}

overlap_chance <- function(n_wrong, size, wrong) {
  stats::phyper(n_wrong - 1, sum(wrong), sum(!wrong), size, FALSE, TRUE)
}

# `squares` are those most tied to the wrong games. `common` is up to three
# events, of which every wrong game has one and many right games have none.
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
  kinds <- event_kinds[-events[events < 0]]
  lands <- if (length(squares) > 0) {
    paste("lands on square", paste(squares, collapse = " or "))
  }
  jumps <- jump_table(setup$board)
  there <- name_jumps(jumps)[match(squares, jumps$from)]
  there[is.na(there)] <- paste("that no jump starts on", squares[is.na(there)])
  does <- paste(c(lands, names(kinds)), collapse = " or ")
  advice <- paste(c(there, kinds), collapse = ", and ")
  sprintf("In every wrong game, a player %s. Check %s.", does, advice)
}

name_jumps <- function(jumps) {
  sprintf("the %s from %d to %d", jumps$type, jumps$from, jumps$to)
}

# Looks for wrong set-ups that give the function's games, which proves a
# mistake however few games agree with the right ones. Returns their players.
find_lookalikes <- function(run, right, ways, causes, setup, alpha) {
  games <- games_to_study(!right$agree[, "both"], 300, 100)
  # Unrelated games match each other about as often as neighbouring games do,
  # and fewer than 1,000 set-ups are tried.
  rows <- function(at) run$results[at, , drop = FALSE]
  varied <- sum(rowSums(rows(games[-1]) != rows(games[-length(games)])) > 0)
  size <- n_squares(setup$board) * length(spinner_faces(setup$spinner))
  if (1000 * length(ways) * 0.5^varied > alpha || size > 1e5) {
    return(NULL)
  }
  # A set-up whose games are far longer than the function's need not be played.
  most <- 100 * max(field_of(run$results, "turns"), 10)
  setup$rules$max_rounds <- min(setup$rules$max_rounds, most)
  player <- function(change, ways) {
    other <- prepare_setup(replace(setup, names(change), change), NULL)
    for (way in ways %||% spinning_ways(run, other)) {
      play <- game_player(way, other)
      if (explains_games(play, run, games, right$agree[, "both"])) {
        return(play)
      }
    }
  }
  search <- function(changes, ways) {
    valid <- \(x) tryCatch(player(x, ways), chancegames_error = \(cnd) NULL)
    found <- Filter(Negate(is.null), lapply(changes, valid))
    if (length(found) > 0) found
  }
  found <- search(other_rules(setup$rules), ways) %||%
    search(other_spinners(setup$spinner), NULL)
  for (square in c(causes$squares, NA)) {
    found <- found %||%
      search(other_boards(setup$board, square, causes$squares), ways[1])
  }
  found
}

# A wrong set-up must give every game. But where the right one gives hardly any,
# most will do, because the function may have a second mistake.
explains_games <- function(play, run, games, agrees) {
  fails <- function(i) any(result_row(play(run$seeds[[i]])) != run$results[i, ])
  if (mean(agrees) > 0.05) {
    return(is.null(Find(fails, games)))
  }
  misses <- function(n) mean(vapply(utils::head(games, n), fails, TRUE))
  misses(8) < 1 && misses(100) < 0.4
}

# These three return changes to a set-up, each named by a phrase that completes
# "Your function ...".
other_spinners <- function(spinner) {
  faces <- spinner_faces(spinner)
  weighted <- !is.null(spinner_prob(spinner))
  sizes <- unique(c(6L, length(faces), min(max(faces), 1000L)))
  sizes <- Filter(\(k) k > 1 && !identical(sort(faces), seq_len(k)), sizes)
  others <- lapply(sizes, function(k) list(spinner = k))
  text <- "ignores the faces of `spinner`, and always spins 1 to %d"
  names(others) <- sprintf(text, sizes)
  if (weighted) {
    others[["ignores the weights of `spinner`"]] <- list(spinner = faces)
  }
  others
}

other_rules <- function(rules) {
  others <- list()
  add <- function(text, ...) {
    changed <- replace(rules, ...names(), list(...))
    if (!isTRUE(all.equal(changed, rules))) {
      others[[text]] <<- list(rules = changed)
    }
  }
  past <- c(stay = "stay put", bounce = "bounce back", win = "win")
  for (rule in names(past)) {
    text <- "lets a player who spins past the last square %s, but they must %s"
    add(sprintf(text, past[[rule]], past[[rules$overshoot]]), overshoot = rule)
  }
  for (start in 0:1) {
    text <- "starts players on square %d, but they must start on %s"
    add(sprintf(text, start, toString(rules$start)), start = start)
  }
  add("takes a second jump in one move, which is not allowed", chain = TRUE)
  add("stops after one jump, but must follow a chain of them", chain = FALSE)
  add("sends back a player who is landed on, which is not allowed", bump = TRUE)
  add("does not send back a player who is landed on", bump = FALSE)
  add("lets players leave square 0 with any face", enter_on = NULL)
  add("gives no extra spins", again_on = NULL)
  add("has no limit on extra spins", streak = Inf)
  for (rule in c("restart", "undo", "stop")[is.finite(rules$streak)]) {
    text <- "ends a streak of extra spins as `on_streak = \"%s\"` would"
    add(sprintf(text, rule), on_streak = rule)
  }
  others
}

# Changes the jump on `square`, which may have moved to one of the `suspects`.
# With no `square`, leaves out a whole kind of jump.
other_boards <- function(board, square, suspects) {
  jumps <- jump_table(board)
  others <- list()
  add <- function(text, rows, from = jumps$from[rows], to = from) {
    # new_board() drops a jump that leads to its own start.
    to <- replace(jumps$to, rows, to)
    from <- replace(jumps$from, rows, from)
    changed <- new_board(from, to, board$n_rows, board$n_cols)
    others[[paste("plays as if", text)]] <<- list(board = changed)
  }
  kinds <- list("chute", "ladder", c("chute", "ladder"))
  for (kind in Filter(\(x) is.na(square) && all(x %in% jumps$type), kinds)) {
    text <- paste("there were no", paste0(kind, "s", collapse = " or "))
    add(text, jumps$type %in% kind)
  }
  for (i in which(jumps$from == square)) {
    jump <- name_jumps(jumps[i, ])
    end <- jumps$to[[i]]
    add(paste(jump, "were missing"), i)
    near <- max(end - 150, 1):min(end + 150, n_squares(board))
    for (to in setdiff(near, c(square, end))) {
      add(paste(jump, "ended on", to), i, to = to)
    }
    for (from in setdiff(c(suspects, square + -1:1), c(jumps$from, end))) {
      add(paste(jump, "started on", from), i, from, end)
    }
  }
  others
}
