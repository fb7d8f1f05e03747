# Says how a function's games differ from the right ones, seed by seed.

explain_moves <- function(run, right, differs, setup) {
  first <- which(differs)[[1]]
  fields <- column_fields(run$results)
  field <- fields[run$results[first, ] != right$results[first, ]][[1]]
  shown <- function(results) {
    values <- field_of(results, field)[first, ]
    describe(if (field == "winner" && values == 0) NA else values)
  }
  headline <- paste0(
    after_seed(run$seeds[[first]]),
    " your function gives `",
    field,
    "` = ",
    shown(run$results),
    ", but the right answer is ",
    shown(right$results),
    ". In all, ",
    format_count(sum(differs)),
    " of ",
    count_of(length(differs), "game"),
    " came out wrong."
  )
  events <- common_events(run$seeds, right$results, differs, setup)
  problems <- c(
    headline,
    word_miscounts(run, right),
    word_events(events, run$seeds[[first]], setup),
    word_lookalike(run, differs, events, setup)
  )
  list(
    method = "moves",
    problems = problems,
    seed = run$seeds[[first]],
    field = field
  )
}

# For a function that stops on the right spin in every game.
word_miscounts <- function(run, right) {
  excess <- run$results - right$results
  wrong <- unique(column_fields(excess)[colSums(excess != 0) > 0])
  if ("turns" %in% wrong && any(run$marks != right$marks)) {
    return(NULL)
  }
  same <- function(a, b) {
    all(field_of(run$results, a) == field_of(right$results, b))
  }
  if (same("chutes", "ladders") && same("ladders", "chutes")) {
    if (!same("chutes", "chutes")) {
      return("Your `chutes` and `ladders` are swapped: chutes go down.")
    }
  }
  direction <- function(field) {
    gaps <- field_of(excess, field)
    gaps <- unique(gaps[gaps != 0])
    side <- if (all(gaps > 0)) {
      "too high"
    } else if (all(gaps < 0)) {
      "too low"
    }
    if (field == "winner" || is.null(side)) {
      side <- "wrong"
    } else if (length(gaps) == 1) {
      side <- paste(side, "by", format_count(abs(gaps)))
    }
    paste0("`", field, "` (", side, ")")
  }
  paste0(
    "Every game stops on the right spin, so look at how you keep ",
    paste(vapply(wrong, direction, ""), collapse = " and "),
    ".",
    if ("turns" %in% wrong) {
      " Each spin is one turn, for the player who made it and nobody else."
    }
  )
}

# Names a nearby set-up that gives just the function's games, if there is one.
word_lookalike <- function(run, differs, events, setup) {
  games <- c(utils::head(which(differs), 99), utils::head(which(!differs), 99))
  if (length(games) < 20) {
    return(NULL)
  }
  fits <- function(other) {
    play <- function(i) right_game(other, seed = run$seeds[[games[[i]]]])
    tryCatch(
      replays(run$results[games, , drop = FALSE], play),
      chancegames_error = function(cnd) FALSE
    )
  }
  # No game of the function is longer than this, so no replay need be.
  most <- max(field_of(run$results, "turns")) + 1
  setup$rules$max_rounds <- min(setup$rules$max_rounds, most)
  others <- c(other_rules(setup), other_boards(setup, event_squares(events)))
  matching <- names(Filter(fits, others))
  if (length(matching) == 1) {
    paste0("Your function plays as if ", matching, ".")
  }
}

# These two return set-ups, named by how they differ.
other_rules <- function(setup) {
  with_rule <- function(value, name) {
    setup$rules[[name]] <- value
    setup
  }
  effects <- c(
    stay = "left the player in place",
    bounce = "bounced back",
    win = "won"
  )
  rule <- setup$rules$overshoot
  overshoots <- setdiff(names(effects), rule)
  starts <- setdiff(0:1, setup$rules$start)
  rlang::set_names(
    c(
      lapply(overshoots, with_rule, "overshoot"),
      lapply(starts, with_rule, "start")
    ),
    c(
      sprintf(
        "a spin past the last square %s, but the rule is `overshoot = \"%s\"`",
        effects[overshoots],
        rule
      ),
      sprintf(
        "players started on square %d, but they start on %d",
        starts,
        setup$rules$start
      )
    )
  )
}

other_boards <- function(setup, squares) {
  board <- setup$board
  if (n_squares(board) > 400) {
    return(NULL)
  }
  jumps <- jump_table(board)
  others <- list()
  for (i in which(jumps$from %in% squares)) {
    add <- function(change, from, to) {
      setup$board <- new_board(
        replace(jumps$from, i, from),
        replace(jumps$to, i, to),
        board$n_rows,
        board$n_cols
      )
      others[[paste("the", jump, change)]] <<- setup
    }
    from <- jumps$from[[i]]
    jump <- paste(jumps$type[[i]], "from", from, "to", jumps$to[[i]])
    add("were missing", from, from) # new_board() drops a jump to its own start
    for (to in setdiff(seq_len(n_squares(board)), c(from, jumps$to[[i]]))) {
      add(paste("ended on", to), from, to)
    }
    for (start in setdiff(squares, c(jumps$from, jumps$to[[i]]))) {
      add(paste("started on", start), start, jumps$to[[i]])
    }
  }
  others
}
