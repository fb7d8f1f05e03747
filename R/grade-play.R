# Marks play_cl(): Part A on the teacher's board, and Part B on the student's.
# Each part may fail a right function once in 2,000 times.

judge_play <- function(work) {
  plan <- work$plan
  trials <- part_a_trials(plan)
  search <- search_files(work, trials[[1]])
  takes <- what_it_takes(work, search$arguments$filled)
  trials <- trials[c(TRUE, takes$players, takes$players, all(unlist(takes)))]
  if (!takes$spinner) {
    work$part_b <- replace(plan$wanted, c("spinner", "rules"), plan$part_a)
  }
  part_a <- check_on_best_board(work$student, search, trials, 0.0005)
  work$board <- attr(part_a, "candidate")
  verdict <- play_verdict(doubt_part_a(part_a, work))
  if (isTRUE(verdict$ok)) {
    part_b <- check_part_b_games(work, if (takes$players) 1:3 else c(1, 1, 1))
    verdict <- if (is.null(part_b$problems)) {
      play_verdict(c(part_a, part_b))
    } else {
      c(part_b, verdict["notes"])
    }
    verdict$summary <- word_games_checked(
      part_a,
      if (isTRUE(verdict$ok)) part_b
    )
  }
  code <- work$board$code
  named <- work$board$sure && !identical(code, "board")
  verdict$notes <- c(
    if (named) word_board_used(code),
    word_untaken(takes),
    verdict$notes
  )
  verdict
}

# Looks for the board in the script, and then in more and more of the report.
search_files <- function(work, trial) {
  search <- search_for_board(work$student, trial)
  stages <- report_stages(work$submission, work$loaded$names$play_cl)
  one_game <- replace(trial, "seeds", trial$seeds[[1]])
  for (stage in utils::head(stages, 20)) {
    best <- search$candidates[[1]]
    if (isTRUE(best$fit > 0.5) || is_alike(best$likeness)) {
      failure <- play_trial(work$student, one_game, best$placing)$failure
      if (!identical(failure$kind, "error")) {
        break
      }
    }
    load_stage(work, stage)
    search <- search_for_board(work$student, trial)
  }
  search
}

# The homework's own function must take both. One that the teacher has named
# instead is marked on what it does take.
what_it_takes <- function(work, filled) {
  is_homework <- work$loaded$names$play_cl == "play_cl"
  list(
    players = is_homework || any(!filled %in% c("spinner", "prob", "rules")),
    spinner = is_homework || "spinner" %in% filled
  )
}

word_untaken <- function(takes) {
  c(
    if (!takes$players) "It takes no `n_players`, so it played alone.",
    if (!takes$spinner) "It takes no `spinner`, so it played with Part A's."
  )
}

# With no report at hand, a function that cannot even start may only lack what
# the report would give it.
doubt_part_a <- function(checks, work) {
  last <- last_of(checks)
  board <- work$board
  lacks <- if (is.null(board$placing)) {
    isTRUE(last$failure$undefined) && is.null(board$holder)
  } else {
    isTRUE(last$failure$kind %in% c("error", "late"))
  }
  if (lacks && checks[[1]]$n_games == 0 && is.null(work$submission$report)) {
    checks[[1]] <- unjudged(last, word_no_board(last, FALSE))
  }
  checks
}

play_verdict <- function(checks) {
  last <- last_of(checks)
  notes <- unlist(lapply(checks, `[[`, "notes"))
  # The same note from another set-up differs only in its numbers.
  notes <- notes[!duplicated(gsub("[0-9,]", "", notes))]
  verdict <- list(ok = last$ok, notes = notes, failure = last$failure)
  if (is.na(last$ok)) {
    return(c(verdict, list(problems = last$problems)))
  }
  if (!last$ok) {
    verdict$problems <- c(last$problems, word_setup_of(last))
    verdict$replay <- last$replay
    verdict$moves <- if (!is.null(last$game)) right_moves(last, 72)
    return(verdict)
  }
  weak <- Filter(function(check) check$method != "moves", checks)
  few <- sum(vapply(checks, `[[`, 1L, "n_games")) < 100 * length(checks) - 100
  verdict$weak <- length(weak) > 0 || few
  verdict$notes <- c(
    if (length(weak) > 0) word_weak_pass(weak[[1]]),
    if (few) {
      "This is a weak pass, because there was time for only a few games."
    },
    notes
  )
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
  games <- \(checks) count_of(sum(vapply(checks, `[[`, 1L, "n_games")), "game")
  if (is.null(part_b)) {
    return(sprintf("It passed %s on the board of Part A.", games(part_a)))
  }
  text <- "Checked %s on the board of Part A, and %s on boards that your own
    `make_random_board()` made for Part B."
  sentence(text, games(part_a), games(part_b))
}
