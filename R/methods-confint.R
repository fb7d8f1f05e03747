#' Confidence intervals from a simulation
#'
#' A simulation only estimates the values that [solve_cl()], [solve_monty()] and
#' [solve_big_deal()] give exactly. A 95% interval is made so that it contains
#' the exact value in about 95% of simulations.
#'
#' | Statistic | Method | Finished games needed |
#' |---|---|---|
#' | A proportion | Wilson's interval | 1 |
#' | The median | Two of the sorted lengths | 6, for a 95% interval |
#' | A mean | Student's t interval | 30 |
#' | The standard deviation | From the squared deviations | 100 |
#'
#' With fewer games the interval would miss too often, so it is `NA` and a
#' message says why. A mean and a standard deviation also have no interval if
#' all the values are equal.
#'
#' Wilson's interval is too narrow for something that happened, or failed to
#' happen, only one to three times. There it is widened to the exact one-sided
#' limit.
#'
#' The lengths of games do not have a normal distribution, so the interval for
#' the standard deviation does not use the chi-squared distribution. It is a t
#' interval for the mean of the squared deviations. Its standard error is taken
#' as a proportion of the true variance, and its degrees of freedom come from
#' Satterthwaite's formula. Its upper limit can be `Inf` if one game was far
#' longer than the rest.
#'
#' No interval can allow for games that the simulation never saw. If a few games
#' are far longer than the others, as when a player starts near the end but can
#' still slide a long way back, you need more games than the table says.
#'
#' @param object `cl_sim`, its summary, or `strategy_sim`. A simulation of any
#'   of the games.
#' @param parm `character` or `numeric`. The names or numbers of the rows that
#'   you want. The default is all of them.
#' @param level `numeric(1)`. The confidence level, between 0 and 1.
#' @param ... Must be empty.
#'
#' @return A matrix with the lower and upper limits in its two columns. For a
#'   game show, it has a row for each strategy's proportion of wins. For Chutes
#'   and Ladders, the rows are named as in [summary()][summary.cl_result], with
#'   `win_prob_1` for the first player's proportion of wins, and so on.
#' @seealso [tidy()][tidy.cl_result] for a data frame, [compare_games()] and
#'   [compare_strategies()] for differences, and [repeat_games()] to see how
#'   often the intervals contain the exact value.
#' @exportS3Method stats::confint
#' @examples
#' confint(simulate_cl(n_players = 2, seed = 1))
#' confint(simulate_monty(seed = 1), "switch", level = 0.99)
confint.cl_result <- function(object, parm, level = 0.95, ...) {
  call <- current_env()
  check_no_dots()
  check_simulated(object, call)
  rows <- cl_terms(object, check_level(level, "level", call))
  rows <- rows[!rows$statistic %in% without_interval, ]
  rows <- choose_terms(rows, if (!missing(parm)) parm, call)
  notes <- interval_notes(rows, object)
  if (length(notes) > 0) {
    inform("no_interval", notes)
  }
  limits_matrix(rows, level)
}

#' @rdname confint.cl_result
#' @exportS3Method stats::confint
confint.cl_summary <- function(object, ...) {
  stats::confint(object$result, ...)
}

#' @rdname confint.cl_result
#' @exportS3Method stats::confint
confint.strategy_result <- function(object, parm, level = 0.95, ...) {
  call <- current_env()
  check_no_dots()
  check_simulated(object, call)
  rows <- strategy_terms(object, check_level(level, "level", call))
  limits_matrix(choose_terms(rows, if (!missing(parm)) parm, call), level)
}

without_interval <- c(
  "min_turns",
  "max_turns",
  "min_possible",
  "likeliest_square"
)

# A row for each statistic, with `term`, `estimate`, `lower` and `upper`.
result_terms <- function(result, level) {
  terms <- if (inherits(result, "cl_result")) cl_terms else strategy_terms
  terms(result, level)
}

cl_terms <- function(result, level) {
  terms_of_runs(as_runs(result), level)
}

terms_of_runs <- function(runs, level) {
  rows <- estimate_table(cl_estimates(runs, level))
  rows$term <- rows$statistic
  seats <- !is.na(rows$player)
  rows$term[seats] <- sprintf("win_prob_%d", rows$player[seats])
  rows
}

strategy_terms <- function(result, level) {
  prob <- summary(result)$prob
  interval <- if (is_simulation(result)) {
    wilson_interval(prob, result$n_games, level)
  }
  data.frame(term = result$strategies, estimate(prob, interval))
}

check_simulated <- function(result, call) {
  if (!is_simulation(result)) {
    hint <- "Exact values need no interval. Use {.fn summary} to see them."
    abort_argument(result, "object", "a simulation", call, hint)
  }
}

check_result <- function(x, arg, call) {
  if (!inherits(x, c("cl_result", "strategy_result"))) {
    hint <- "Use a result such as {.code simulate_cl()} or
             {.code solve_monty()}."
    abort_argument(x, arg, "a simulation or an exact solution", call, hint)
  }
}

# One of `terms`, the names of a result's statistics.
check_statistic <- function(statistic, terms, call) {
  if (!rlang::is_string(statistic, terms)) {
    wanted <- paste("one of", format_some(describe_values(terms), 15))
    abort_argument(statistic, "statistic", wanted, call)
  }
  unname(statistic)
}

check_level <- function(level, arg, call) {
  if (!is_number(level) || level <= 0 || level >= 1) {
    abort_argument(level, arg, "a number between 0 and 1, such as 0.95", call)
  }
  level
}

choose_terms <- function(rows, parm, call) {
  if (is.null(parm)) {
    return(rows)
  }
  # "win_prob" stands for all the players.
  groups <- rows[["statistic"]] %||% rows$term
  find <- function(name) which(rows$term == name | groups == name)
  found <- if (is.character(parm)) {
    lapply(parm, find)
  } else if (is.numeric(parm)) {
    lapply(parm, function(number) which(seq_len(nrow(rows)) == number))
  }
  if (length(found) == 0 || any(lengths(found) == 0)) {
    wanted <- paste0("names or numbers of rows (", format_some(rows$term), ")")
    hint <- if (is.numeric(parm) && isTRUE(all(parm > 0 & parm < 1))) {
      "Give the confidence level by name, as in {.code level = 0.99}."
    }
    abort_argument(parm, "parm", wanted, call, hint)
  }
  rows[unlist(found), ]
}

limits_matrix <- function(rows, level) {
  tails <- format_percent(c(1 - upper_prob(level), upper_prob(level)))
  limits <- cbind(rows$lower, rows$upper)
  dimnames(limits) <- list(rows$term, sub("%", " %", tails, fixed = TRUE))
  limits
}
