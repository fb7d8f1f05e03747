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
    B = Filter(length, lapply(utils::head(boards, 5), part_b_laws, plan))
  )
  unjudged <- function(text) {
    key <- \(laws) key_for(id, pluck(laws[[1]], "setup"), plan$n_games)
    keys <- if (!is.na(id)) lapply(Filter(length, games), key)
    list(answers = NA_real_, problems = sentence(text), keys = keys)
  }
  cells <- tryCatch(
    Map(answers_in, knitted$tables, c("answers_a", "answers_b")),
    chancegames_error = identity
  )
  cause <- why_no_answers(knitted, cells, games)
  if (!is.null(cause)) {
    return(unjudged(paste0("Mark the answers by eye, because ", cause, ".")))
  }
  check <- function(part, other) {
    checks <- lapply(games[[part]], function(laws) {
      judge_answers(cells[[part]], id, laws, other, "Part A")
    })
    blank <- cbind(
      answer_cells(),
      given = NA,
      key = NA,
      verdict = "missing",
      cause = ""
    )
    merit <- \(x) sum(c(exact = 1.01, plausible = 1)[x$verdict], na.rm = TRUE)
    c(checks[which.max(vapply(checks, merit, 1))], list(blank))[1]
  }
  checked <- c(check("A", \() NA), check("B", \() cells$A$given))
  text <- "Part B was judged on the board that your report calls `%s`."
  used <- names(checked)[2]
  checked <- stats::setNames(checked, c("A", "B"))
  verdicts <- gather(checked, "verdict")
  list(
    answers = mean(verdicts %in% c("exact", "plausible")),
    problems = word_answers(checked),
    notes = if (isTRUE(nzchar(used)) && used != "board") sprintf(text, used),
    checked = checked
  )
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
  filled <- vapply(cells, function(part) sum(part$text != ""), 1)
  if (!isTRUE(knitted$knits) && (length(cells) == 0 || any(filled == 0))) {
    "the report did not knit as far as its tables"
  } else if (all(lengths(knitted$tables) == 0)) {
    "the report does not make the tables `answers_a` and `answers_b`"
  } else if (sum(filled) == 0) {
    "both tables are empty, and the answers may be in the text"
  } else if (filled[["B"]] > 0 && length(games$B) == 0) {
    "no board of 11 x 13 squares that can be played was found for Part B"
  }
}

# A line for each cause, and one for what is missing.
word_answers <- function(checked) {
  all <- do.call(rbind, Map(cbind, part = names(checked), checked))
  labels <- sprintf("`%s` in run %s%d", all$statistic, all$part, all$n_players)
  wrong <- all$verdict == "wrong"
  by_cause <- split(
    labels[wrong],
    factor(all$cause, unique(all$cause))[wrong],
    TRUE
  )
  missing <- labels[all$verdict == "missing"]
  c(
    sprintf(
      "Wrong: %s. %s",
      vapply(by_cause, format_some, "", 6),
      names(by_cause)
    ),
    if (length(missing) > 0) {
      sprintf("Not answered: %s.", format_some(missing, 6))
    }
  )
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
