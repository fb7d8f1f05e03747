#' Check a student's answers to the homework
#'
#' Judges a table of answers to questions a to f and 5, for one part of the
#' homework. A right game gives other numbers than [answer_key()] if it draws
#' its spins in another way. So each answer is also compared with all that a
#' right game could give, which comes from [solve_cl()].
#'
#' | Verdict | Meaning |
#' |---|---|
#' | `"exact"` | It is the key's answer, to the digits given. |
#' | `"plausible"` | A right game could give it. |
#' | `"wrong"` | A right game would almost never give it. |
#' | `"missing"` | It is `NA`, or its row or column is not there. |
#'
#' A right table has a `"wrong"` at most once in 1,000. A proportion is taken to
#' have at least two decimal places, so 0.5 means 0.50. A 0 is taken to have as
#' many as the table's other proportions.
#'
#' `cause` names the mistake if it is a common one: counting only the winner's
#' turns, another meaning of "close", the fewest turns seen for the fewest
#' possible, counting players who took no sixth turn, the square before a jump,
#' a percentage or a count for a proportion, or the answers to another game.
#'
#' With `bump`, a game may be too large to solve. A million simulated games then
#' take the solution's place, with a margin for their error.
#'
#' @inheritParams answer_key
#' @inheritParams homework_seed
#' @inheritParams play_cl
#' @param answers `data.frame`. A row for each `n_players`, from 1 to 3, and the
#'   columns `min_turns`, `win_prob_1` to `win_prob_3`, `p_min`, `p_close`,
#'   `max_turns`, `likeliest_square` and `p_shorter`, as in [answer_key()].
#'   Other columns are ignored.
#'
#' @return A data frame with a row for each answer: `n_players`, `statistic`,
#'   `given`, `key`, `verdict` and `cause`. A question that has no answer in
#'   this game, such as f if nobody takes a sixth turn, has no row unless the
#'   student has answered it.
#' @seealso [grade_homework()], which does this for a whole class.
#' @export
#' @examples
#' answers <- answer_key("012345670")
#' answers$min_turns <- c(7, 7, 7)
#' checked <- check_answers(answers, "012345670")
#' checked[checked$verdict != "exact", ]
check_answers <- function(
  answers,
  id,
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  n_games = 10000
) {
  call <- current_env()
  check_given(answers = missing(answers), id = missing(id))
  check_no_dots()
  given <- read_answers(answers, "answers", call)
  id <- check_student_id(id, call)
  n_games <- check_number(n_games, "n_games", call, limit = 1e6)
  setups <- run_setups(spinner, board, rules, call)
  laws <- run_laws(setups, n_games, call)
  standard_key <- function() {
    key <- key_for(
      id,
      run_setups(6, standard_board(), cl_rules(), call),
      n_games
    )
    cells_of(key, given)
  }
  judge_answers(given, id, laws, standard_key, "the standard game of Part A")
}

# The questions of each run.
answer_cells <- function() {
  asked <- lapply(1:3, function(n) {
    c(
      "min_turns",
      paste0("win_prob_", seq_len(n)),
      c("p_min", "p_close", "max_turns", "likeliest_square"),
      if (n == 3) "p_shorter"
    )
  })
  new_frame(n_players = rep(1:3, lengths(asked)), statistic = unlist(asked))
}

# Those cells, with the `text` of each and the number that is `given`.
read_answers <- function(answers, arg, call) {
  if (is.matrix(answers)) {
    answers <- as.data.frame(answers)
  }
  if (!is.data.frame(answers)) {
    abort_argument(answers, arg, "a data frame", call)
  }
  column <- function(name) {
    at <- which(plain_names(names(answers)) == plain_names(name))
    if (length(at) > 1) {
      abort("argument", "{.arg {arg}} has two columns {.field {name}}.", call)
    }
    cells <- if (length(at) == 1) utils::head(answers[[at]], 100)
    text <- \(x) if (length(x) > 1) "several values" else trimws(as_text(x))
    vapply(cells, text, "", USE.NAMES = FALSE)
  }
  runs <- column("n_players")
  if (length(runs) == 0 || anyDuplicated(runs) || !all(runs %in% 1:3)) {
    problem <- "{.arg {arg}} must have a column {.field n_players}, with one row
                for each of 1, 2 and 3."
    abort("argument", problem, call)
  }
  cells <- answer_cells()
  columns <- sapply(unique(cells$statistic), column, simplify = FALSE)
  cell <- \(n, name) columns[[name]][match(n, runs)]
  text <- mapply(cell, cells$n_players, cells$statistic)
  cells$text <- replace(text, text %in% c(NA, "NA"), "")
  number <- suppressWarnings(as.double(sub("\\s*%$", "", cells$text)))
  number <- number / ifelse(endsWith(cells$text, "%"), 100, 1)
  cells$given <- replace(number, !is.finite(number), NA)
  cells
}

# A matrix with a row for each run. Students have R's default generator.
key_for <- function(id, setups, n_games) {
  run <- check_run(n_games, FALSE, 1, NULL)
  with_default_seed(1, student_answers(id, setups, run, "r", NULL))
}

cells_of <- function(key, cells) {
  key[cbind(cells$n_players, match(cells$statistic, colnames(key)))]
}

# How far each answer may be from the number that was rounded to give it.
rounding_margin <- function(cells) {
  given <- cells$given
  places <- function(x) Find(\(d) isTRUE(abs(round(x, d) - x) < 1e-13), 2:12)
  digits <- vapply(given, \(x) places(x) %||% 12, 1)
  is_share <- grepl("^(p|win_prob)_", cells$statistic)
  digits[given %in% 0] <- max(digits[is_share & !is.na(given)], 2)
  ifelse(is_share, 0.5 * 10^-digits + 1e-12, 0)
}

# `id` may be NA, and then there is no key. `other()` gives the answers to
# another game, which is called `other_name`, in case they were given instead.
judge_answers <- function(cells, id, laws, other, other_name) {
  given <- cells$given
  key <- rep(NA_real_, nrow(cells))
  if (!is.na(id)) {
    key <- cells_of(key_for(id, pluck(laws, "setup"), laws[[1]]$n_games), cells)
  }
  margin <- rounding_margin(cells)
  answers <- lapply(seq_along(given), function(i) {
    c(lapply(cells, `[[`, i), list(range = given[[i]] + c(-1, 1) * margin[[i]]))
  })
  is_exact <- (abs(given - key) <= margin) %in% TRUE
  verdict <- ifelse(is_exact, "exact", "wrong")
  verdict[cells$text == ""] <- "missing"
  for (i in which(!is_exact & !is.na(given))) {
    law <- laws[[cells$n_players[[i]]]]
    if (could_give(cells$statistic[[i]], answers[[i]]$range, law, laws[[1]])) {
      verdict[[i]] <- "plausible"
    }
  }
  cause <- unname(usual_causes[verdict])
  at <- counts_longer_games(cells, verdict, laws)
  verdict[at] <- "wrong"
  cause[at] <- sentence(fewest_seen_cause)
  wrong <- which(verdict == "wrong" & !is.na(given))
  repeats <- if (length(wrong) > 0) (abs(given - other()) <= margin) %in% TRUE
  if (sum(repeats) > 0.8 * sum(!is.na(given)) && sum(repeats[wrong]) > 1) {
    cause[intersect(wrong, which(repeats))] <- sprintf(
      "This repeats the answer to %s. Play the games again for this part.",
      other_name
    )
    at <- c(at, which(repeats))
  }
  for (i in setdiff(wrong, at)) {
    cause[[i]] <- answer_cause(answers[[i]], laws)
  }
  checked <- cbind(
    cells[c("n_players", "statistic", "given")],
    key,
    verdict,
    cause
  )
  asked <- verdict != "missing" | !is.na(key) | is.na(id)
  `rownames<-`(checked[asked, ], NULL)
}

usual_causes <- c(
  exact = "",
  missing = "",
  wrong = "This is not one number.",
  plausible = paste(
    "It is not the key's answer. That comes from another seed, or from drawing",
    "the spins in another way."
  )
)

# If a run's shortest game was longer than the shortest possible, then none of
# its games can count for question c.
counts_longer_games <- function(cells, verdict, laws) {
  fewest <- which(cells$statistic == "min_turns")
  share <- which(cells$statistic == "p_min")
  share[which(
    verdict[fewest] %in%
      c("exact", "plausible") &
      cells$given[fewest] > gather(laws, "min_possible") &
      cells$given[share] > 0 &
      verdict[share] != "exact"
  )]
}
