# Marks the two tables of answers that a report has made.

# The valid boards of 11 x 13 squares among the `objects` of a report. `work` is
# that of their script, or NULL, and their game reads what as_board() cannot.
read_report_boards <- function(objects, work, plan) {
  made <- work$boards
  wanted <- plan$wanted
  reader <- lazily(function() {
    board_reader(work$student, made$run$made, made$slots, wanted, plan$seconds)
  })
  by_play <- !is.null(attr(made$readings, "slot"))
  read <- function(object, i) {
    is_theirs <- same_form(made$run$outline$form, object$form)
    reading <- if (!is_theirs || !by_play) read_as_board(object$value, wanted)
    if (is_theirs && is.null(reading$board) && !is.null(reader())) {
      code <- paste("report", i)
      reader()(work$student$ask("take_their_board", code, object$bytes))
    } else if (is_theirs || is_right_board(reading)) {
      reading$board
    }
  }
  boards <- Map(objects, seq_along(objects), f = function(object, i) {
    board <- try_quietly(read(object, i))
    if (inherits(board, "cl_board") && n_squares(board) == 11 * 13) board
  })
  names(boards) <- gather(objects, "name")
  rev(boards[lengths(boards) > 0 & !duplicated(boards)])
}

# Returns the share of right `answers`, the `checked` table of each part, and
# the `keys` that a teacher needs if there is no verdict.
judge_tables <- function(knitted, boards, id, plan) {
  id <- tryCatch(check_student_id(id, NULL), error = \(cnd) NA)
  games <- list(
    A = plan$laws,
    B = Filter(length, lapply(boards, part_b_laws, plan))
  )
  by_eye <- function(cause) {
    key <- \(laws) key_for(id, pluck(laws[[1]], "setup"), plan$n_games)
    list(
      answers = NA_real_,
      problems = sprintf("Mark the answers by eye, because %s.", cause),
      keys = if (!is.na(id)) lapply(Filter(length, games), key)
    )
  }
  cells <- tryCatch(
    Map(answers_in, knitted$tables, c("answers_a", "answers_b")),
    chancegames_error = identity
  )
  cause <- why_no_answers(knitted, cells, games)
  if (!is.null(cause)) {
    return(by_eye(cause))
  }
  other_games <- function() {
    laws <- part_b_laws(plan$laws[[1]][[1]]$setup$board, plan)
    list(
      "Part A" = cells$A$given,
      "a game on Part A's board, with Part B's spinner" = key_cells(id, laws)
    )
  }
  checked <- list(
    A = best_check(cells$A, games$A, id, list),
    B = best_check(cells$B, games$B, id, other_games)
  )
  verdicts <- gather(checked, "verdict")
  if (!isTRUE(knitted$knits) && "missing" %in% verdicts) {
    return(by_eye(unknitted_cause))
  }
  board <- setdiff(attr(checked$B, "board"), "board")
  list(
    answers = mean(is_right_answer(verdicts)),
    problems = word_answers(checked),
    notes = sprintf("Part B was judged on your board `%s`.", board),
    checked = checked
  )
}

# The check of one part, on whichever of its `games` suits the answers best.
best_check <- function(cells, games, id, other_games) {
  if (length(games) == 0) {
    blank <- list(given = NA, key = NA, verdict = "missing", cause = "")
    return(data.frame(answer_cells(), blank))
  }
  judged <- lapply(games, judge_answers, cells = cells, id = id)
  merit <- \(x) sum(c(exact = 1.01, plausible = 1)[x$verdict], na.rm = TRUE)
  best <- which.max(vapply(judged, merit, 1))
  checked <- explain_answers(judged[[best]], games[[best]], other_games)
  structure(checked, board = names(best))
}

answers_in <- function(table, name) {
  read_answers(table %||% data.frame(n_players = 1:3), name, NULL)
}

part_b_laws <- function(board, plan) {
  wanted <- plan$wanted
  tryCatch(
    run_laws(
      run_setups(wanted$spinner, board, wanted$rules, NULL),
      plan$n_games,
      NULL
    ),
    chancegames_error = function(cnd) NULL
  )
}

# Completes "... because ...".
why_no_answers <- function(knitted, cells, games) {
  if (inherits(cells, "error")) {
    return(sub("[.]$", "", error_text(cells)))
  }
  if (all(lengths(knitted$tables) == 0)) {
    if (isTRUE(knitted$knits)) {
      "the report does not make the tables `answers_a` and `answers_b`"
    } else {
      unknitted_cause
    }
  } else if (any(cells$B$text != "") && length(games$B) == 0) {
    "no board of 11 x 13 squares that can be played was found for Part B"
  }
}

unknitted_cause <- "the report did not knit to the end of its tables"

# A line for each cause, and one for what is missing from each part.
word_answers <- function(checked) {
  count <- function(rows, what) {
    text <- if (nrow(rows) == 1) "%s is %s, in %s." else "%s are %s, in %s."
    columns <- toString(backticks(unique(rows$statistic)))
    sprintf(text, count_of(nrow(rows), "answer"), what, columns)
  }
  all <- do.call(rbind, Map(cbind, part = names(checked), checked))
  wrong <- all[all$verdict == "wrong", ]
  wrong <- split(wrong, factor(wrong$cause, unique(wrong$cause)))
  missing <- all[all$verdict == "missing", ]
  missing <- split(missing, missing$part)
  unname(c(
    paste(vapply(wrong, count, "", "wrong"), names(wrong)),
    unlist(Map(count, missing, sprintf("missing from Part %s", names(missing))))
  ))
}

word_empty_tables <- function(checked) {
  is_empty <- vapply(checked, \(part) all(part$verdict == "missing"), TRUE)
  text <- "The table of Part %s has no answers, and any in the text were not
    read."
  sentence(text, names(which(is_empty)))
}

# A game that is right move for move would have given the key's answers.
word_other_seed <- function(checked, play) {
  if (
    isTRUE(play$ok) && !play$weak && sum(checked$A$verdict == "plausible") > 3
  ) {
    sentence(
      "Your game is right move for move, and your answers count, but they are
       not the key's. Check that each run sets the right seed once, just before
       its loop, and that each spin is one call of `sample()`."
    )
  }
}
