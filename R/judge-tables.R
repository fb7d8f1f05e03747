# Judges the tables of answers that a report has made.

# Returns the proportion of right `answers`, the `checked` table of each part,
# the `keys` for the review, and any `doubt`.
judge_tables <- function(evidence, job, knits, verdicts, assignment) {
  id <- tryCatch(check_student_id(job$core$id, NULL), error = \(cnd) NA)
  parts <- rlang::set_names(tables_in(assignment))
  tables <- evidence$report$knitted$tables[parts]
  play <- verdicts$play_cl
  mistakes <- if (isFALSE(play$ok)) {
    evidence$code$functions$play_cl$part_a$mistakes
  }
  games <- possible_games(evidence$report$boards, mistakes, assignment)
  read <- function(part) {
    blank <- data.frame(n_players = assignment$n_players)
    read_answers(tables[[part]] %||% blank, assignment, table_name(part), NULL)
  }
  cells <- tryCatch(lapply(parts, read), chancegames_error = identity)
  cause <- why_no_answers(tables, cells, games, knits, job$differences)
  checked <- if (is.null(cause)) {
    check_tables(cells, games, id, play, mistakes, assignment)
  }
  if (!isTRUE(knits) && "missing" %in% gather(checked, "verdict")) {
    cause <- unknitted_cause
  }
  if (!is.null(cause)) {
    key <- \(games) key_cells(id, games[[1]], assignment)
    text <- "The answers were not read, because %s. Mark them by eye."
    keys <- if (!is.na(id)) lapply(Filter(length, games), key)
    return(list(problems = for_teacher(sprintf(text, cause)), keys = keys))
  }
  board <- setdiff(attr(checked$B, "board"), c("board", ""))
  list(
    answers = mean(is_right_answer(gather(checked, "verdict"))),
    problems = word_answers(checked),
    notes = c(
      sprintf("Part B was judged on your board `%s`.", board),
      word_followed(checked),
      word_empty_tables(checked),
      word_other_seed(checked, play)
    ),
    checked = checked,
    doubt = doubt_answers(checked, play, mistakes)
  )
}

table_name <- function(part) {
  paste0("answers_", tolower(part))
}

# For each part, the set-ups of each game that its answers may be about: the
# right ones, and then those that the student's `mistakes` make of them.
possible_games <- function(boards, mistakes, assignment) {
  games_on <- function(boards, assignment, mistakes) {
    setups <- function(board, mistakes) {
      settings <- with_mistakes(
        replace(assignment, "board", list(board)),
        mistakes
      )
      found <- try_quietly(run_setups(settings, settings$board, NULL))
      if (!inherits(found, "condition")) {
        structure(found, is_own = length(mistakes) > 0)
      }
    }
    changes <- Filter(\(mistake) length(mistake$change) > 0, mistakes)
    own <- if (length(changes) > 0) lapply(boards, setups, changes)
    Filter(length, c(lapply(boards, setups, NULL), own))
  }
  part_a <- c(list(assignment$board), assignment$other_boards)
  of_rules <- Filter(\(mistake) is.null(mistake$change$board), mistakes)
  list(
    A = games_on(part_a, assignment, mistakes),
    B = games_on(boards, in_part_b(assignment), of_rules)
  )[tables_in(assignment)]
}

# Completes "... because ...".
why_no_answers <- function(tables, cells, games, knits, differences) {
  if (length(differences) > 0) {
    "the report was written with other settings"
  } else if (inherits(cells, "error")) {
    sub("[.]$", "", error_text(cells))
  } else if (all(lengths(tables) == 0) && isTRUE(knits)) {
    names <- paste(backticks(table_name(names(cells))), collapse = " or ")
    paste("the report makes no table", names)
  } else if (all(lengths(tables) == 0)) {
    unknitted_cause
  } else if (any(cells$B$text != "") && length(games$B) == 0) {
    "no board that can be played was found for Part B"
  }
}

unknitted_cause <- "the report did not knit to the end of its tables"

check_tables <- function(cells, games, id, play, mistakes, assignment) {
  other_games <- list(A = list, B = function() {
    setups <- try_quietly(run_setups(
      in_part_b(assignment),
      assignment$board,
      NULL
    ))
    list(
      "Part A" = cells$A$given,
      "a game on Part A's board, with Part B's spinner" = key_cells(
        if (inherits(setups, "condition")) NA else id,
        setups,
        assignment
      )
    )
  })
  is_known <- plays_right_game(play, mistakes)
  lapply(rlang::set_names(names(cells)), function(part) {
    best <- best_game(cells[[part]], games[[part]], id, assignment)
    if ("close" %in% gather(mistakes, "fix")) {
      best$cells <- excuse_close(best$cells)
    }
    checked <- explain_answers(
      best$cells,
      best$laws,
      other_games[[part]],
      is_known
    )
    structure(checked, board = best$name, is_own = best$is_own)
  })
}

# Whether the student's function plays the right game. Only then does a wrong
# answer show a mistake in working out the answer.
plays_right_game <- function(play, mistakes) {
  isTRUE(play$ok) ||
    (length(mistakes) > 0 && length(gather(mistakes, "change")) == 0)
}

# The cells of one part, judged on whichever of its `games` suits them best.
best_game <- function(cells, games, id, assignment) {
  if (length(games) == 0) {
    cells[c("key", "margin", "verdict", "is_asked")] <- list(
      NA,
      0,
      "missing",
      TRUE
    )
    return(list(cells = cells))
  }
  best <- list(merit = -1)
  for (i in seq_along(games)) {
    laws <- run_laws(c(games[[i]]), assignment, NULL)
    judged <- judge_answers(cells, id, laws, assignment)
    merit <- sum(c(exact = 1.01, plausible = 1)[judged$verdict], na.rm = TRUE)
    if (merit > best$merit) {
      is_own <- attr(games[[i]], "is_own")
      best <- list(cells = judged, laws = laws, merit = merit, is_own = is_own)
      best$name <- names(games)[i]
    }
    if (all(judged$verdict %in% c("exact", "missing"))) {
      break
    }
  }
  best
}

# If a student's test for a close game is wrong, their function has already lost
# points for that. So their answer about close games loses no more.
excuse_close <- function(cells) {
  follows <- cells$statistic == "p_close" &
    cells$verdict == "wrong" &
    (cells$given >= 0 & cells$given <= 1) %in% TRUE
  replace(cells, "verdict", list(replace(cells$verdict, follows, "follows")))
}

# Why a teacher should look at answers that have verdicts, or NULL.
doubt_answers <- function(checked, play, mistakes) {
  is_wrong <- "wrong" %in% gather(checked, "verdict")
  c(
    if (any(is_empty_table(checked))) {
      "A table is empty, so the answers may be in the text."
    },
    if (any(has_other_seed(checked, play))) {
      "The answers are possible, but they are not those that this student's game
       gives with their seeds."
    },
    if (is_wrong && !plays_right_game(play, mistakes)) {
      "The wrong answers may be right for this student's own game."
    }
  ) |>
    gsub(pattern = "\\s+", replacement = " ")
}

is_empty_table <- function(checked) {
  vapply(checked, \(part) all(part$verdict == "missing"), TRUE)
}

# A game that is right move for move would have given the key's answers. A few
# of the usual questions can be read in two ways, as when two squares tie.
has_other_seed <- function(checked, play) {
  matches <- (isTRUE(play$ok) && !play$weak) || length(play$mistakes) > 0
  is_other <- function(part) {
    other <- part$statistic[part$verdict == "plausible" & !is.na(part$key)]
    is_own <- !other %in% key_statistics
    (length(other) > min(nrow(part) / 6, 3) || any(is_own)) &&
      !any(startsWith(part$cause, "This repeats"))
  }
  matches & vapply(checked, is_other, TRUE)
}

# A line for each cause, and one for what is missing from each part.
word_answers <- function(checked) {
  count <- function(rows, what) {
    text <- if (nrow(rows) == 1) "%s is %s, in %s." else "%s are %s, in %s."
    columns <- toString(backticks(unique(rows$statistic)))
    sprintf(text, count_of(nrow(rows), "answer"), what, columns)
  }
  all <- all_answers(checked)
  wrong <- all[all$verdict == "wrong", ]
  wrong <- split(wrong, factor(wrong$cause, unique(wrong$cause)))
  missing <- all[all$verdict == "missing", ]
  missing <- split(missing, missing$part)
  unname(c(
    paste(vapply(wrong, count, "", "wrong"), names(wrong)),
    unlist(Map(count, missing, sprintf("missing from Part %s", names(missing))))
  ))
}

word_followed <- function(checked) {
  follows <- \(part) isTRUE(attr(part, "is_own")) || "follows" %in% part$verdict
  if (any(vapply(checked, follows, TRUE))) {
    sentence(
      "Your answers were judged against the game that your own function plays,
       so its mistake costs points only once."
    )
  }
}

word_empty_tables <- function(checked) {
  text <- "The table of Part %s has no answers, and any in the text were not
    read."
  sentence(text, names(which(is_empty_table(checked))))
}

word_other_seed <- function(checked, play) {
  if (any(has_other_seed(checked, play))) {
    sentence(
      "Your answers are possible, but they are not the key's. Check that each
       run sets the right seed once, just before its loop, and that each spin is
       one call of `sample()`."
    )
  }
}

# The tables of all the parts as one, with a column `part`.
all_answers <- function(checked) {
  do.call(rbind, Map(cbind, part = names(checked), checked))
}
