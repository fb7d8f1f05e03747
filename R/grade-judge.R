# Judges what a student's process saved.
#
# A verdict is a list of `ok` (NA if we cannot judge), `problems` and `notes`,
# and of `summary`, `moves` and `picture` for the feedback page.

# Returns a verdict for the `file` itself, and one for each function.
judge_submission <- function(steps, plan) {
  loaded <- steps$loaded
  if (is.null(loaded) || !is.null(loaded$syntax)) {
    unjudged <- lapply(rlang::set_names(homework_functions()), \(x) {
      list(ok = NA)
    })
    return(c(
      list(file = list(problems = word_unloaded(steps, plan))),
      unjudged
    ))
  }
  judges <- list(
    play_cl = judge_play,
    make_random_board = judge_maker,
    show_board = judge_drawing
  )
  verdicts <- list(file = list(notes = some_notes(loaded$notes)))
  cause <- word_ending(steps, plan)
  for (name in names(judges)) {
    verdicts[[name]] <- if (is.null(steps[[name]])) {
      list(
        ok = NA,
        problems = paste0("It was not checked, because ", cause, ".")
      )
    } else {
      judge_step(steps[[name]], judges[[name]], plan, loaded$notes)
    }
    if (is.null(steps[[name]])) {
      cause <- "an earlier check did not finish"
    }
  }
  verdicts
}

some_notes <- function(notes) {
  more <- if (length(notes) > 5) {
    paste(
      "There are notes like these on",
      count_of(length(notes) - 5, "more line")
    )
  }
  c(utils::head(notes, 5), sprintf("%s.", more))
}

word_ending <- function(steps, plan) {
  if (steps$ending == "late") {
    paste("the time limit of", count_of(plan$time_limit, "second"), "ran out")
  } else {
    "R crashed"
  }
}

word_unloaded <- function(steps, plan) {
  if (!is.null(steps$loaded$syntax)) {
    return(paste0(
      "R cannot read the file, so nothing was checked. ",
      steps$loaded$syntax,
      ". Fix it, and check that `source()` runs the file."
    ))
  }
  where <- if (!is.null(steps$line)) paste(" on line", steps$line)
  paste0("Nothing was checked, because ", word_ending(steps, plan), where, ".")
}

judge_step <- function(step, judge, plan, notes) {
  if (isTRUE(step$absent)) {
    text <- "The file defines no function with this name."
    return(list(ok = FALSE, problems = text))
  }
  if (isTRUE(step$borrowed)) {
    text <- "It uses the solution in the chancegames package. Write your own."
    return(list(ok = FALSE, problems = text))
  }
  verdict <- tryCatch(
    with_seed(plan$seed, judge(step, plan)),
    error = function(cnd) {
      text <- paste("Its results could not be judged:", condition_text(cnd))
      list(ok = NA, problems = text)
    }
  )
  mentions <- function(text, x) any(grepl(text, x, fixed = TRUE))
  lacks_function <- mentions("could not find function", verdict$problems)
  no_package <- mentions("no package called", verdict$problems) ||
    (lacks_function && mentions("no package called", notes))
  doubt <- if (no_package) {
    "It needs a package that the marker's computer does not have."
  } else if (step$lent) {
    paste(
      "The file defines no board, so the check used its own, which may be in a",
      "form that the function does not expect."
    )
  }
  if (isFALSE(verdict$ok) && !is.null(doubt)) {
    verdict$ok <- NA
    verdict$problems <- c(doubt, verdict$problems)
  }
  verdict
}

judge_play <- function(step, plan) {
  checks <- best_board_checks(step$runs, plan$prepared)
  last <- checks[[length(checks)]]
  weak <- Filter(function(check) check$method != "moves", checks)
  n_games <- vapply(checks, `[[`, 1L, "n_games")
  notes <- unlist(lapply(checks, `[[`, "notes"))
  # The same note from another set-up differs only in its numbers.
  notes <- notes[!duplicated(gsub("[0-9,]", "", notes))]
  if (!last$ok) {
    problems <- c(last$problems, paste0("The call was `", last$call, "`."))
    moves <- if (!is.null(last$game)) right_moves(last, 72)
    return(list(ok = FALSE, problems = problems, notes = notes, moves = moves))
  }
  list(
    ok = TRUE,
    weak = length(weak) > 0 || any(n_games < 100),
    notes = c(
      if (length(weak) > 0) word_weak_pass(weak[[1]]),
      if (any(n_games < 100)) {
        "This is a weak pass, because there was time for only a few games."
      },
      notes
    ),
    summary = paste(
      "Checked",
      count_of(sum(n_games), "game"),
      "with different numbers of players and different spinners."
    )
  )
}

# The checks, up to the first that fails, on the board that suits the student
# best. A mistake that was found move for move outweighs a weak pass.
best_board_checks <- function(runs, boards) {
  best <- list(score = -Inf)
  for (setups in boards) {
    checks <- list()
    for (i in seq_along(runs)) {
      check <- judge_run(
        runs[[i]],
        setups[[i]],
        "play_cl",
        0.001 / length(setups)
      )
      checks[[i]] <- check
      if (!check$ok) {
        break
      }
    }
    by_moves <- checks[[1]]$method == "moves"
    if (check$ok && by_moves) {
      return(checks)
    }
    wrong <- (check$n_wrong %||% 0) / (check$n_games + 1)
    score <- 10 * by_moves + length(checks) + check$ok - wrong
    if (score > best$score) {
      best <- list(score = score, checks = checks)
    }
  }
  best$checks
}

judge_maker <- function(step, plan) {
  check <- judge_boards(step, plan$job$wanted, "make_random_board")
  list(
    ok = if (check$readable) check$ok else NA,
    problems = check$problems,
    notes = check$notes,
    summary = describe_board_check(check)
  )
}

judge_drawing <- function(step, plan) {
  if (isTRUE(step$no_device)) {
    list(
      ok = NA,
      problems = "R cannot draw PNG files on the marker's computer."
    )
  } else if (is.null(step$picture)) {
    list(ok = FALSE, problems = paste0("Your function ", step$failure, "."))
  } else {
    text <- "It draws this picture. The check cannot tell if it is right."
    list(ok = TRUE, summary = text, picture = step$picture)
  }
}
