# Gives each answer of a table its verdict.

# The key's answer for each of answer_cells(). An unknown `id` has none.
# Students have R's default generator.
key_cells <- function(id, setups, assignment) {
  cells <- answer_cells(assignment)
  if (is.na(id) || is.null(setups)) {
    return(rep(NA_real_, nrow(cells)))
  }
  key <- with_default_seed(
    1,
    student_answers(id, setups, assignment, "r", NULL)
  )
  key[cbind(as.character(cells$n_players), cells$statistic)]
}

# How far each answer may be from the number that was rounded to give it.
rounding_margin <- function(cells) {
  given <- cells$given
  places <- function(x) Find(\(d) isTRUE(abs(round(x, d) - x) < 1e-13), 2:12)
  digits <- vapply(given, \(x) places(x) %||% 12, 1)
  digits[given %in% 0] <- max(digits[is_share(cells) & !is.na(given)], 2)
  is_rounded <- is_share(cells) | !cells$statistic %in% key_statistics
  ifelse(is_rounded, 0.5 * 10^-digits + 1e-12, 0)
}

# Adds the `key` and the `verdict` to the cells from read_answers().
judge_answers <- function(cells, id, laws, assignment) {
  cells$key <- key_cells(id, pluck(laws, "setup"), assignment)
  cells$margin <- rounding_margin(cells)
  verdict <- ifelse(is_given(cells$key, cells), "exact", "wrong")
  verdict[cells$text == ""] <- "missing"
  for (i in which(verdict == "wrong" & !is.na(cells$given))) {
    answer <- answer_at(cells, i)
    if (
      could_give(answer$statistic, answer$range, law_of(answer, laws), laws)
    ) {
      verdict[[i]] <- "plausible"
    }
  }
  at <- counts_longer_games(cells, verdict, laws)
  cells$counts_longer <- seq_along(verdict) %in% at
  cells$verdict <- replace(verdict, at, "wrong")
  cells$is_asked <- verdict != "missing" | !is.na(cells$key) | is.na(id)
  cells
}

# The table that check_answers() returns. `other_games()` gives a named list of
# the answers to other games, in case the student played one of those instead. A
# mistake in working out an answer is named only if `is_known` is TRUE, which
# means that we know which game the student's function plays.
explain_answers <- function(cells, laws, other_games, is_known = TRUE) {
  cells$cause <- unname(usual_causes[cells$verdict])
  # A small proportion is still below 1 as a percentage.
  cells$in_percent <- any(cells$given[is_share(cells)] > 1, na.rm = TRUE) |
    is_given(100 * cells$key, cells)
  wrong <- which(cells$verdict == "wrong" & !is.na(cells$given))
  if (length(wrong) > 0) {
    cells$cause[wrong] <- wrong_causes(
      cells,
      wrong,
      laws,
      other_games(),
      is_known
    )
  }
  columns <- c("n_players", "statistic", "given", "key", "verdict", "cause")
  `rownames<-`(cells[cells$is_asked, columns], NULL)
}

is_right_answer <- function(verdict) {
  verdict %in% c("exact", "plausible", "follows")
}

is_share <- function(cells) {
  grepl("^(p|win_prob)_", cells$statistic) & cells$statistic %in% key_statistics
}

is_given <- function(values, cells) {
  (abs(cells$given - values) <= cells$margin) %in% TRUE
}

answer_at <- function(cells, i) {
  answer <- lapply(cells, `[[`, i)
  answer$range <- answer$given + c(-1, 1) * answer$margin
  answer$is_share <- is_share(answer)
  answer
}

wrong_causes <- function(cells, wrong, laws, other_games, is_known) {
  is_copy <- function(repeats) {
    sum(repeats) > 0.8 * sum(!is.na(cells$given)) && any(repeats[wrong])
  }
  copied <- Filter(is_copy, lapply(other_games, is_given, cells))
  answers <- lapply(wrong, answer_at, cells = cells)
  causes <- vapply(answers, \(x) scale_cause(x, laws) %||% "", "")
  if (length(copied) > 0) {
    text <- "This repeats the answer to %s. Play this part's own game."
    causes[copied[[1]][wrong]] <- sprintf(text, names(copied)[[1]])
  }
  # One number can fit a mistake by chance. That is not so likely if the same
  # mistakes account for all that is wrong in the table.
  if (is_known) {
    open <- which(causes == "")
    fitted <- vapply(answers[open], \(x) working_cause(x, laws) %||% "", "")
    causes[open] <- if (all(fitted != "")) fitted else ""
  }
  causes[causes == ""] <- "A right game would almost never give this."
  gsub("\\s+", " ", causes)
}

usual_causes <- c(
  exact = "",
  missing = "",
  follows = "",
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
    is_right_answer(verdict[fewest]) &
      cells$given[fewest] > gather(laws, "min_possible") &
      cells$given[share] > 0 &
      verdict[share] != "exact"
  )]
}

# An answer as a page shows it.
format_answer <- function(x) {
  ifelse(is.na(x), "", sprintf("%.6g", as.double(x)))
}
