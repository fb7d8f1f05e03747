# The words of a check's report.

#' @export
print.cl_check <- function(x, ...) {
  title <- paste("Check of a Chutes and Ladders function:", verdict(x))
  cat_lines(title, describe_setup(x$setup))
  cat_findings(x, describe_check(x))
  if (!is.null(x[["seed"]])) {
    cat_lines("", word_replay(x))
  }
  if (!is.null(x$game)) {
    cat_lines("", right_moves(x, report_width()))
  }
  invisible(x)
}

#' @rdname check_play_cl
#' @param x `cl_check`. A check.
#' @export
as.data.frame.cl_check <- function(x, ...) {
  new_frame(
    ok = x$ok,
    method = x$method,
    n_players = x$setup$n_players,
    n_games = x$n_games,
    n_wrong = x$n_wrong %||% NA_integer_,
    seed = x[["seed"]] %||% NA_integer_,
    field = x$field %||% NA_character_,
    problems = paste(x$problems, collapse = "\n"),
    notes = paste(x$notes, collapse = "\n")
  )
}

verdict <- function(check) {
  if (check$ok) "passed" else "failed"
}

report_width <- function() {
  min(getOption("width"), 80)
}

# sprintf(), for a template that runs over several lines.
sentence <- function(template, ...) {
  sprintf(gsub("\\s+", " ", template), ...)
}

after_seed <- function(seed) {
  paste0("After `set.seed(", seed, ")`,")
}

show_field <- function(run, field, game) {
  values <- field_of(run$results, field)[game, ]
  if (field == "close") {
    values <- run$close[[game]]
  } else if (field == "winner" && values == 0) {
    values <- NA
  }
  paste0("`", field, " = ", describe(values), "`")
}

cat_findings <- function(check, summary) {
  cat_lines(strwrap(summary, report_width()))
  for (text in c(check$problems, sprintf("Note: %s", check$notes))) {
    cat_lines("", strwrap(text, report_width(), initial = "* ", prefix = "  "))
  }
}

describe_check <- function(check) {
  games <- count_of(check$n_games, "game")
  if (check$n_games == 0) {
    "No game could be compared."
  } else if (check$method == "moves") {
    agree <- if (check$ok) " All agree."
    paste0("Compared ", games, " with the right ones, move for move.", agree)
  } else if (check$ok) {
    text <- "Tested the results of %s by statistics, as the function does not
      spin as play_cl(rng = \"r\") does. They look right, but a small mistake
      could go unseen."
    c(sentence(text, games), "", word_weak_pass(check))
  } else {
    paste0("Tested the results of ", games, " by statistics.")
  }
}

word_weak_pass <- function(check) {
  sentence(
    "This is a weak pass. The games could not be compared move for move, and
     statistics can miss a ladder that ends on the wrong square. %s",
    word_better_spins(check$setup$spinner)
  )
}

word_better_spins <- function(spinner) {
  faces <- spinner_faces(spinner)
  spin <- if (!is.null(spinner_prob(spinner))) {
    "sample(faces, 1, prob = prob)"
  } else if (identical(faces, seq_along(faces))) {
    paste0("sample(1:", length(faces), ", 1)")
  } else {
    "sample(spinner, 1)"
  }
  text <- "For a stricter check, take each spin with `%s`, and draw no other
    random numbers."
  sentence(text, spin)
}

word_replay <- function(check) {
  c(
    "To see it again, run:",
    paste0("  set.seed(", check$seed, "); ", check$call %||% "my_game()")
  )
}

# Lines that list the right game, as far as its first suspect move.
right_moves <- function(check, width) {
  game <- check$game
  moves <- utils::head(game$moves, check$suspect %||% nrow(game$moves))
  jump <- ifelse(moves$landed == moves$square, "", paste0("->", moves$square))
  steps <- paste0("(", moves$spin, ")", moves$landed, jump)
  last <- moves[nrow(moves), ]
  listing <- function(player) {
    own <- steps[moves$player == player]
    own <- c(if (length(own) > 80) "...", utils::tail(own, 80))
    label <- paste0("  Player ", player, ": ")
    strwrap(paste(own, collapse = " "), width, initial = label, prefix = "    ")
  }
  players <- union(utils::head(unique(moves$player), 6), last$player)
  ending <- if (is.null(check$suspect)) {
    describe_ending(game)
  } else {
    text <- "The first suspect move is the last one of player %d, on turn %s."
    sprintf(text, last$player, format_count(last$turn))
  }
  c(
    "The right moves in that game, as (spin)square:",
    unlist(lapply(players, listing)),
    strwrap(ending, width)
  )
}

word_failure <- function(run, advice_if_late) {
  failure <- run$failure
  advice <- if (failure$late) {
    paste(advice_if_late, "If it is only slow, raise `time_limit`.")
  } else if (length(run$unfilled) > 0) {
    unfilled <- paste0("`", run$unfilled, "`", collapse = " and ")
    paste("The check has no value for", unfilled, "so give it a default.")
  }
  text <- paste(after_seed(failure$seed), "your function", failure$text)
  paste(c(paste0(text, "."), advice), collapse = " ")
}

word_endless_game <- function(prepared) {
  if (length(prepared$traps) > 0) {
    text <- "A player can be stuck for good (on %s). When every player is, stop
      with `winner = NA`."
    return(sentence(text, format_some(prepared$traps)))
  }
  text <- "Check that its loop ends when a player reaches square %s, by a spin
    or by a ladder, and that every face of the spinner can come up."
  sentence(text, format_count(n_squares(prepared$setup$board)))
}

# Whether the function sets a seed of its own. Its calls then end in the same
# state whatever our seed was, or else in a different state for the same seed.
sets_own_seed <- function(run) {
  n <- length(run$seeds)
  same <- run$marks[-1] == run$marks[-n] & run$seeds[-1] != run$seeds[-n]
  (n > 1 && mean(same) > 0.5) ||
    (isFALSE(run$repeats) && "set.seed" %in% run$code)
}

word_own_seed <- function(run, things) {
  clocks <- c("Sys.time", "Sys.Date", "proc.time", "date")
  cause <- if ("set.seed" %in% run$code && any(clocks %in% run$code)) {
    "Your function sets the seed from the clock, as `set.seed(Sys.time())` does.
     Calls in the same second then give the same %s, and nobody can repeat your
     results later."
  } else {
    "Your function's %s do not follow the seed that is set before it is called.
     It probably calls `set.seed()` or passes a `seed`, or else draws no new
     random numbers."
  }
  paste(sentence(cause, things), "Set the seed once, outside the function.")
}

# Advice that does not affect the verdict.
word_notes <- function(run) {
  labels <- unlist(run$labels[lengths(run$labels) == 1])
  renamed <- labels[labels != names(labels)]
  read <- encodeString(sprintf("`%s` as `%s`", renamed, names(renamed)))
  warned <- "%s your function gave the warning \"%s\". Find its cause, because a
    warning is often the sign of a mistake."
  loud <- "One call of your function prints about %s characters, which would
    flood a simulation. Remove its calls to `print()`, `cat()` and `message()`,
    or turn them off by default."
  printed <- format_count(signif(run$printed %||% 0, 2))
  c(
    if (length(read) > 0) paste0("The check read your ", toString(read), "."),
    sentence(warned, after_seed(run$warning$seed), run$warning$text),
    if (isTRUE(run$printed > 2000)) sentence(loud, printed)
  )
}
