#' The chance that a game is short, or long
#'
#' Compare a simulation or an exact solution with a number of turns, and take
#' the `mean()`. So `mean(x <= 20)` is the chance that a game ends within 20
#' turns, and `mean(x > 20 & x <= 50)` that it takes from 21 to 50. The turns
#' are those of all the players together.
#'
#' A game that never finishes counts as longer than any number.
#'
#' @param e1,e2 `cl_result` and `numeric(1)`, in either order. The result of
#'   [simulate_cl()], [bind_games()] or [solve_cl()], and a number of turns.
#' @param x `cl_event`. Such a comparison.
#' @param ... Must be empty, except that `print()` ignores it.
#' @param na.rm `logical(1)`. It has no effect.
#'
#' @return For a simulation that kept its games, a comparison gives `TRUE` or
#'   `FALSE` for each game. Otherwise it gives a `cl_event`, which you can
#'   combine with `&`, `|` and `!`, and whose `mean()` is its probability.
#' @name length_events
#' @examples
#' mean(simulate_cl(seed = 1) <= 20)
#' exact <- solve_cl()
#' mean(exact <= 20)
#' mean(exact > 20 & exact <= 50)
NULL

# nolint start: object_name_linter, object_usage_linter.
#' @rdname length_events
#' @export
Ops.cl_result <- function(e1, e2) {
  if (!.Generic %in% c("<", "<=", ">", ">=", "==", "!=")) {
    hint <- "For the length of each game, use {.code as.numeric(sim)}."
    message <- "{.code {(.Generic)}} does not work on a simulation or solution."
    abort("argument", c(message, i = hint), call = NULL)
  }
  is_first <- inherits(e1, "cl_result")
  result <- if (is_first) e1 else e2
  turns <- if (is_first) e2 else e1
  if (!is.numeric(turns) || length(turns) != 1 || is.na(turns)) {
    abort(
      "argument",
      c(
        "Compare a game's length with one number, not {describe(turns)}.",
        i = "For example, {.code mean(x <= 20)}. To compare two results, use
             {.fn compare_games}."
      ),
      call = NULL
    )
  }
  compare <- match.fun(.Generic)
  length_event(result, function(lengths) {
    if (is_first) compare(lengths, c(turns)) else compare(c(turns), lengths)
  })
}

#' @export
Ops.cl_event <- function(e1, e2) {
  if (.Generic == "!") {
    e1$holds <- !e1$holds
    return(e1)
  }
  is_pair <- nargs() == 2 &&
    inherits(e1, "cl_event") &&
    inherits(e2, "cl_event") &&
    identical(e1$prob, e2$prob) &&
    identical(e1$total_turns, e2$total_turns)
  if (!.Generic %in% c("&", "|") || !is_pair) {
    abort_event(.Generic)
  }
  e1$holds <- match.fun(.Generic)(e1$holds, e2$holds)
  e1
}

# match() and %in% would otherwise look among the fields of the list.
#' @exportS3Method base::mtfrm
mtfrm.cl_result <- function(x) {
  instead <- "Compare it, as in {.code mean(x >= 7 & x <= 10)}."
  kept_games(x, "%in%", NULL, instead)
  length_event(x, identity)
}

#' @export
Summary.cl_event <- function(..., na.rm = FALSE) {
  abort_event(paste0(.Generic, "()"))
}

#' @rdname length_events
#' @export
mean.cl_event <- function(x, na.rm = FALSE, ...) {
  check_no_dots()
  sum(x$prob[x$holds]) / sum(x$prob)
}
# nolint end

#' @rdname length_events
#' @export
print.cl_event <- function(x, ...) {
  cat_lines(
    paste("This is true of", format_percent(signif(mean(x), 4)), "of games."),
    "Use mean() for that proportion as a number."
  )
  invisible(x)
}

# `holds(lengths)` says for which lengths the event happens.
length_event <- function(result, holds) {
  if (has_unfinished(result)) {
    inform(
      "unfinished",
      "The games that do not finish count as longer than any number."
    )
  }
  games <- result[["games"]]
  if (!is.null(games)) {
    return(holds(ifelse(is.na(games$winner), Inf, games$total_turns)))
  }
  turns <- c(result$lengths$total_turns, Inf)
  event <- list(
    total_turns = turns,
    prob = c(result$lengths$prob * result$p_finish, 1 - result$p_finish),
    holds = holds(turns)
  )
  structure(event, class = "cl_event")
}

abort_event <- function(what) {
  abort(
    "argument",
    c(
      "{.code {what}} does not work on this comparison.",
      i = "Take its {.fn mean}, or join it by {.code &} or {.code |} to another
           comparison of the same result."
    ),
    call = NULL
  )
}
