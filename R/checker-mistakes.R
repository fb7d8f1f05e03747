# The list of likely mistakes: wrong set-ups that a function may be playing.

# Looks for wrong set-ups that give the function's games, which proves a mistake
# however few games agree with the right ones. For each one it returns the
# `text`, the `change`, and a function `play` that plays its games.
find_lookalikes <- function(run, right, ways, causes, setup, alpha) {
  games <- games_to_study(!right$agree[, "both"], 300, 100)
  # Unrelated games match each other about as often as neighbouring games do,
  # and fewer than 1,000 set-ups are tried.
  rows <- function(at) run$results[at, , drop = FALSE]
  varied <- sum(rowSums(rows(games[-1]) != rows(games[-length(games)])) > 0)
  faces <- possible_faces(setup$spinner)$face
  size <- n_squares(setup$board) * length(faces)
  if (1000 * length(ways) * 0.5^varied > alpha || size > 1e5) {
    return(NULL)
  }
  # A set-up whose games are far longer than the function's need not be played.
  most <- 100 * max(field_of(run$results, "turns"), 10)
  setup$rules$max_rounds <- min(setup$rules$max_rounds, most)
  player <- function(change, ways) {
    other <- prepare_setup(changed_setup(setup, change), NULL)
    for (way in ways %||% spinning_ways(run, other)) {
      play <- game_player(way, other)
      if (explains_games(play, run, games, right$agree[, "both"])) {
        return(play)
      }
    }
  }
  search <- function(changes, ways) {
    attempt <- function(mistake) {
      play <- tryCatch(
        player(mistake$change, ways),
        chancegames_error = \(cnd) NULL
      )
      c(mistake, list(play = play))
    }
    found <- Filter(\(x) !is.null(x$play), lapply(changes, attempt))
    if (length(found) > 0) found
  }
  found <- search(other_rules(setup$rules, faces), ways) %||%
    search(other_spinners(setup$spinner), NULL)
  for (square in c(causes$squares, NA)) {
    found <- found %||%
      search(other_boards(setup$board, square, causes$squares), ways[1])
  }
  found
}

# A wrong set-up must reproduce every one of the student's games. But if the
# right set-up reproduces hardly any, it is enough to reproduce most of them,
# because the function may have a second mistake.
explains_games <- function(play, run, games, agrees) {
  fails <- function(i) any(result_row(play(run$seeds[[i]])) != run$results[i, ])
  if (mean(agrees) > 0.05) {
    return(is.null(Find(fails, games)))
  }
  misses <- function(n) mean(vapply(utils::head(games, n), fails, TRUE))
  misses(8) < 1 && misses(100) < 0.4
}

# A `change` has a new `board` or `spinner`, or a list of the `rules` that
# differ.
changed_setup <- function(setup, change) {
  setup$rules[names(change$rules)] <- change$rules
  parts <- setdiff(names(change), "rules")
  replace(setup, parts, change[parts])
}

# The game that a function with these mistakes plays, when it is asked for that
# of `setup`. A mistake has its `kind`, its `text`, and a `change` or a `fix`.
with_mistakes <- function(setup, mistakes) {
  if (length(mistakes) > 0) {
    setup <- Reduce(changed_setup, pluck(mistakes, "change"), setup)
    faces <- possible_faces(check_spinners(setup$spinner, NULL))$face
    setup$rules <- quietly(with_only_faces(setup$rules, faces))
  }
  setup
}

# If a game has the wrong rule for a spin past the last square, its test for a
# close game may be right under that rule. The test then does not count as a
# second mistake, and only its `fix` is kept.
add_mistake <- function(mistakes, mistake) {
  ends_wrongly <- \(earlier) !is.null(earlier$change$rules$overshoot)
  follows <- identical(mistake$fix, "close") &&
    any(vapply(mistakes, ends_wrongly, TRUE))
  c(mistakes, list(if (follows) mistake["fix"] else mistake))
}

# `text` completes "Your function ...", and `...` are the parts of a change.
mistake <- function(text, ...) {
  list(list(text = text, change = list(...)))
}

other_choices <- function(spinner) {
  singles <- single_spinners(spinner)
  text <- "uses one spinner (%s) for every spin"
  always <- \(x) mistake(sprintf(text, describe_spinner(x)), spinner = x)
  c(
    do.call(c, lapply(utils::head(singles, 10), always)),
    if (chooses_by_square(spinner)) {
      text <- "reads `choice[s]` on square s, but must read `choice[s + 1]`"
      mistake(text, spinner = shift_choices(spinner))
    }
  )
}

shift_choices <- function(spinner) {
  if (is_by_player(spinner)) {
    spinner$spinners <- lapply(spinner$spinners, shift_choices)
  } else if (is_several(spinner)) {
    spinner$choice <- c(spinner$choice[[1]], utils::head(spinner$choice, -1))
  }
  spinner
}

other_spinners <- function(spinner) {
  if (is_several(spinner)) {
    return(other_choices(spinner))
  }
  faces <- spinner_faces(spinner)
  sizes <- unique(c(6L, length(faces), min(max(faces), 1000L)))
  sizes <- Filter(\(k) k > 1 && !identical(sort(faces), seq_len(k)), sizes)
  text <- "ignores the faces of `spinner`, and always spins 1 to %d"
  c(
    do.call(c, lapply(sizes, \(k) mistake(sprintf(text, k), spinner = k))),
    if (!is.null(spinner_prob(spinner))) {
      mistake("ignores the weights of `spinner`", spinner = faces)
    }
  )
}

other_rules <- function(rules, faces) {
  others <- list()
  add <- function(text, ...) {
    changed <- replace(rules, ...names(), list(...))
    if (!isTRUE(all.equal(changed, rules))) {
      others <<- c(others, mistake(text, rules = list(...)))
    }
  }
  past <- c(stay = "stay put", bounce = "bounce back", win = "win")
  for (rule in names(past)) {
    text <- "lets a player who spins past the last square %s, but they must %s"
    add(sprintf(text, past[[rule]], past[[rules$overshoot]]), overshoot = rule)
  }
  for (start in union(0:1, pmax(rules$start[[1]] + c(-1, 1), 0))) {
    text <- "starts players on square %d, but they must start on %s"
    add(sprintf(text, start, toString(rules$start)), start = start)
  }
  add("takes a second jump in one move, which is not allowed", chain = TRUE)
  add("stops after one jump, but must follow a chain of them", chain = FALSE)
  add("sends back a player who is landed on, which is not allowed", bump = TRUE)
  add("does not send back a player who is landed on", bump = FALSE)
  add("lets players leave square 0 with any face", enter_on = NULL)
  add("gives no extra spins", again_on = NULL)
  add("gives no extra spin on the squares that earn one", again_at = NULL)
  add(
    "plays as if no square cost a turn. A missed turn counts as a turn",
    lose_turn_at = NULL
  )
  for (rule in c("lose_turn_at", "again_at")) {
    for (squares in some_of(rules[[rule]])) {
      noun <- if (length(squares) > 1) "squares" else "square"
      text <- paste("plays as if", noun, toString(squares), "were not special")
      change <- rlang::set_names(list(setdiff(rules[[rule]], squares)), rule)
      do.call(add, c(text, change))
    }
  }
  for (face in utils::head(unique(faces), 20)) {
    add(
      sprintf("gives an extra spin after a %d, and no other face", face),
      again_on = face
    )
    add(
      sprintf("lets players leave square 0 only with a %d", face),
      enter_on = face
    )
  }
  add("has no limit on extra spins", streak = Inf)
  for (n in setdiff(rules$streak[is.finite(rules$streak)] + c(-1, 1), 0)) {
    text <- "ends a streak of extra spins at %d in a row, but must do so at %d"
    add(sprintf(text, n, rules$streak), streak = n)
  }
  for (rule in c("restart", "undo", "stop")[is.finite(rules$streak)]) {
    text <- "ends a streak of extra spins as `on_streak = \"%s\"` would"
    add(sprintf(text, rule), on_streak = rule)
  }
  others
}

# The sets of squares that a student might forget, apart from the set of all of
# them. If there are more than six squares, only single squares are tried, and
# only the first 30.
some_of <- function(squares) {
  n <- length(squares)
  if (n > 6) {
    return(as.list(utils::head(squares, 30)))
  }
  sets <- \(size) utils::combn(n, size, \(at) squares[at], simplify = FALSE)
  do.call(c, lapply(seq_len(max(n - 1, 0)), sets))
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
    others <<- c(others, mistake(paste("plays as if", text), board = changed))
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
