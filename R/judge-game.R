# Judges play_cl(): Part A on the teacher's board, and Part B on the student's.

judge_play <- function(found, code, plan) {
  part_a <- found$part_a
  if (is_stopped(part_a)) {
    return(judge_stop(part_a, plan))
  }
  verdict <- play_verdict(doubt_part_a(part_a, code$has_report))
  part_b <- found$part_b
  passes_b <- is.null(plan$wanted) ||
    isTRUE(last_of(c(list(NULL), part_b$checks))$ok)
  if (isTRUE(verdict$ok)) {
    summary <- word_games_checked(part_a$checks, if (passes_b) part_b$checks)
    verdict <- if (passes_b) {
      play_verdict(c(part_a$checks, part_b$checks))
    } else {
      c(judge_part_b(part_b, summary, plan), verdict["notes"])
    }
    verdict$summary <- summary
  } else if (isFALSE(verdict$ok) && part_a$is_understood) {
    more <- gather(part_a$mistakes[-1], "text")
    verdict$problems <- c(verdict$problems, sprintf("Also: %s", more))
    verdict$mistakes <- if (passes_b) gather(part_a$mistakes, "kind")
  }
  board <- part_a$board
  is_named <- board$sure && !identical(board$code, "board")
  verdict$notes <- c(
    if (is_named) word_board_used(board$code),
    word_untaken(part_a$takes, plan),
    verdict$notes
  )
  verdict
}

# For a game that passed Part A, as `summary` says, but not Part B.
judge_part_b <- function(part_b, summary, plan) {
  early <- part_b$early
  if (!is.null(part_b$checks)) {
    verdict <- play_verdict(part_b$checks)
    return(verdict[names(verdict) != "notes"])
  } else if (!is.null(early)) {
    text <- "In Part B a player wins on square %d, but the board has %d squares.
      With a spinner that always gives %d, your game is over in one turn. Work
      out the last square from the board."
    problem <- sentence(text, early$last, early$size, early$spin)
    return(list(ok = FALSE, problems = problem, replay = early$replay))
  }
  cause <- switch(
    part_b$unplayed %||% "stopped",
    stopped = word_stop(part_b$stopped, plan$limits$code),
    no_board = "`make_random_board()` made no board to play it on",
    no_slot = "the function keeps its board where the check cannot change it",
    unread = "the check could not read and play any board from
      `make_random_board()`",
    invalid = "the boards from `make_random_board()` are not all valid",
    not_right = "its games were not right on a new board, but it may need more
      than the board itself, need it in another form, or need to be told of Part
      B's rules"
  )
  text <- "%s Part B could not be checked, because %s. Look at Part B in the
    report."
  no_verdict(sentence(text, summary, gsub("\\s+", " ", cause)))
}

word_untaken <- function(takes, plan) {
  c(
    if (!takes$players && max(plan$n_players) > 1) {
      "It takes no `n_players`, so it played alone."
    },
    if (!takes$spinner && !is.null(plan$wanted)) {
      "It takes no `spinner`, so it played with Part A's."
    }
  )
}

# With no report at hand, a function that cannot even start may only lack what
# the report would give it.
doubt_part_a <- function(part_a, has_report) {
  checks <- part_a$checks
  last <- last_of(checks)
  lacks <- if (is.null(part_a$board$placing)) {
    isTRUE(last$failure$undefined) && is.null(part_a$board$holder)
  } else {
    isTRUE(last$failure$kind %in% c("error", "late"))
  }
  if (lacks && checks[[1]]$n_games == 0 && !has_report) {
    checks[[1]] <- unjudged(last, word_no_board(last, FALSE))
  }
  checks
}

play_verdict <- function(checks) {
  last <- last_of(checks)
  verdict <- verdict_of(last, last$failure)
  notes <- gather(checks, "notes")
  # The same note from another set-up differs only in its numbers.
  verdict$notes <- notes[!duplicated(gsub("[0-9,]", "", notes))]
  if (isFALSE(last$ok)) {
    verdict$problems <- c(verdict$problems, word_setup_of(last))
    verdict$moves <- if (!is.null(last$game)) right_moves(last, 72)
  } else if (isTRUE(last$ok)) {
    weak <- Filter(function(check) check$method != "moves", checks)
    few <- sum(gather(checks, "n_games")) < max(100 * length(checks) - 100, 100)
    verdict$weak <- length(weak) > 0 || few
    verdict$notes <- c(
      if (length(weak) > 0) word_weak_pass(weak[[1]]),
      if (few) {
        "This is a weak pass, because there was time for only a few games."
      },
      verdict$notes
    )
  }
  verdict
}

word_setup_of <- function(check) {
  part <- if (is.null(check$placing$board$made_by)) "A" else "B"
  players <- count_of(check$setup$n_players, "player")
  faces <- format_some(possible_faces(check$setup$spinner)$face)
  text <- "This was on the board of Part %s, with %s and the faces %s."
  sprintf(text, part, players, faces)
}

word_games_checked <- function(part_a, part_b) {
  games <- \(checks) count_of(sum(gather(checks, "n_games")), "game")
  if (is.null(part_b)) {
    return(sprintf("It passed %s on the board of Part A.", games(part_a)))
  }
  text <- "Checked %s on the board of Part A, and %s on boards that your own
    `make_random_board()` made for Part B."
  sentence(text, games(part_a), games(part_b))
}
