# Gives each answer of a table its verdict.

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
  digits[given %in% 0] <- max(digits[is_share(cells) & !is.na(given)], 2)
  ifelse(is_share(cells), 0.5 * 10^-digits + 1e-12, 0)
}

# The key's answer for each of answer_cells(). An unknown `id` has none.
key_cells <- function(id, laws) {
  if (is.na(id) || is.null(laws)) {
    return(rep(NA_real_, nrow(answer_cells())))
  }
  key <- key_for(id, pluck(laws, "setup"), laws[[1]]$n_games)
  cells_of(key, answer_cells())
}

# Adds the `key` and the `verdict` to the cells from read_answers().
judge_answers <- function(cells, id, laws) {
  cells$key <- key_cells(id, laws)
  cells$margin <- rounding_margin(cells)
  verdict <- ifelse(is_given(cells$key, cells), "exact", "wrong")
  verdict[cells$text == ""] <- "missing"
  for (i in which(verdict == "wrong" & !is.na(cells$given))) {
    answer <- answer_at(cells, i)
    law <- laws[[answer$n_players]]
    if (could_give(answer$statistic, answer$range, law, laws[[1]])) {
      verdict[[i]] <- "plausible"
    }
  }
  at <- counts_longer_games(cells, verdict, laws)
  cells$counts_longer <- seq_along(verdict) %in% at
  cells$verdict <- replace(verdict, at, "wrong")
  cells$is_asked <- verdict != "missing" | !is.na(cells$key) | is.na(id)
  cells
}

# The table that check_answers() returns. `other_games()` gives the answers to
# other games, by their names, in case one of those was played instead.
explain_answers <- function(cells, laws, other_games) {
  cells$cause <- unname(usual_causes[cells$verdict])
  # A small proportion is still below 1 as a percentage.
  cells$in_percent <- any(cells$given[is_share(cells)] > 1, na.rm = TRUE) |
    is_given(100 * cells$key, cells)
  wrong <- which(cells$verdict == "wrong" & !is.na(cells$given))
  if (length(wrong) > 0) {
    cells$cause[wrong] <- wrong_causes(cells, wrong, laws, other_games())
  }
  columns <- c("n_players", "statistic", "given", "key", "verdict", "cause")
  `rownames<-`(cells[cells$is_asked, columns], NULL)
}

is_right_answer <- function(verdict) {
  verdict %in% c("exact", "plausible")
}

is_share <- function(cells) {
  grepl("^(p|win_prob)_", cells$statistic)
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

wrong_causes <- function(cells, wrong, laws, other_games) {
  is_copy <- function(repeats) {
    sum(repeats) > 0.8 * sum(!is.na(cells$given)) && any(repeats[wrong])
  }
  copied <- Filter(is_copy, lapply(other_games, is_given, cells))
  text <- "This repeats the answer to %s. Play this part's own game."
  vapply(wrong, FUN.VALUE = "", function(i) {
    if (length(copied) > 0 && copied[[1]][[i]]) {
      sprintf(text, names(copied)[[1]])
    } else {
      answer_cause(answer_at(cells, i), laws)
    }
  })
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
