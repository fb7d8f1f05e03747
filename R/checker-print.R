# A check's report.

#' @export
print.cl_check <- function(x, ...) {
  title <- paste("Check of a Chutes and Ladders function:", verdict(x))
  cat_lines(title, describe_setup(x$setup))
  cat_findings(x, c(describe_check(x), word_board_used(x$board)))
  cat_replay(x)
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
  if (isFALSE(check$judged)) {
    "needs your eyes"
  } else if (check$ok) {
    "passed"
  } else {
    "failed"
  }
}

report_width <- function() {
  min(getOption("width"), 80)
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
  if (isFALSE(check$judged)) {
    "The check cannot tell if the function is right."
  } else if (check$n_games == 0) {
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
    word_better_spins(check$setup$spinner, check$spins_singly)
  )
}

# `singly` says that the function already draws one number at a time.
word_better_spins <- function(spinner, singly) {
  if (isTRUE(singly)) {
    return(sentence(
      "For a stricter check, keep the faces in the order given, let the players
       take turns from player 1, and use every spin that you draw."
    ))
  }
  faces <- spinner_faces(spinner)
  spin <- if (is_several(spinner)) {
    "faces[sample.int(length(faces), 1)]"
  } else if (!is.null(spinner_prob(spinner))) {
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

word_board_used <- function(code) {
  if (length(code) > 0) {
    shown <- ifelse(nchar(code) > 60, "board", code)
    paste0("The board came from ", toString(backticks(shown)), ".")
  }
}

# A check that an earlier release saved has no `replay`.
cat_replay <- function(check) {
  lines <- check$replay %||%
    sprintf("set.seed(%s); %s", check[["seed"]], check$call %||% "my_game()")
  if (length(lines) > 0) {
    lines <- unlist(strsplit(lines, "\n", fixed = TRUE))
    cat_lines("", "To see it again, run:", paste0("  ", lines))
  }
}

# Lines that list the right game, as far as its first suspect move.
right_moves <- function(check, width) {
  game <- check$game
  moves <- utils::head(game$moves, check$suspect %||% nrow(game$moves))
  jump <- ifelse(moves$landed == moves$square, "", paste0("->", moves$square))
  spins <- replace(moves$spin, is.na(moves$spin), "miss")
  steps <- paste0("(", spins, ")", moves$landed, jump)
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
