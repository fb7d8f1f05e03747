#' Results of Monty Hall and the Big Deal
#'
#' Both games' simulations and solutions are lists of class `strategy_result`
#' (and `strategy_sim` or `strategy_solution`), in which every strategy is
#' tested on the same games.
#'
#' | Field | Meaning |
#' |---|---|
#' | `strategies` | The names of the strategies or advisers, with yours last. |
#' | `outcomes` | Each combination of wins, with its `prob` and count `n`. |
#' | `exact` | Each strategy's exact probability of winning. |
#' | `n_games`, `games` | For a simulation: its size and, if kept, its games. |
#' | `first_games`, `streams` | [bind_games()] uses these to find repeats. |
#' | `setup` | The game and its settings. |
#'
#' @param object,x `strategy_result`. The result of [simulate_monty()],
#'   [solve_monty()], [simulate_big_deal()] or [solve_big_deal()].
#' @param ... Must be empty, except that `as.data.frame()` ignores it.
#'
#' @return A data frame with a row per strategy. For a simulation it has
#'   `strategy`, `wins`, `n`, `prob`, the limits `lower` and `upper` of a
#'   [95% confidence interval][confint.cl_result], and `exact`. For a solution
#'   it has `strategy` and `prob`. These are over all games. Monty Hall adds
#'   `p_offered`, the proportion of games with an offer to switch, and
#'   `prob_if_offered`, the proportion of those games that the strategy wins.
#' @seealso [compare_strategies()], [autoplot.strategy_result()],
#'   [confint()][confint.cl_result] and [tidy()][tidy.cl_result].
#' @export
#' @examples
#' # A 95% interval misses the exact value about one time in 20, and with this
#' # seed two of them do. repeat_games() shows how often that happens.
#' summary(simulate_big_deal(seed = 1))
#' summary(solve_monty(host = "fall"))
summary.strategy_result <- function(object, ...) {
  check_no_dots()
  outcomes <- object$outcomes
  n <- object[["n_games"]]
  weight <- outcomes[["n"]] %||% outcomes$prob
  wins_among <- function(games) {
    total <- function(won) sum(weight[won & games])
    vapply(outcomes[object$strategies], total, 1, USE.NAMES = FALSE)
  }
  wins <- wins_among(TRUE)
  rows <- if (is.null(n)) {
    data.frame(strategy = object$strategies, prob = wins)
  } else {
    data.frame(
      strategy = object$strategies,
      wins = wins,
      n = n,
      prob = wins / n,
      wilson_interval(wins / n, n),
      exact = unname(object$exact)
    )
  }
  offered <- outcomes[["offered"]]
  if (!is.null(offered)) {
    rows$p_offered <- sum(weight[offered]) / sum(weight)
    rows$prob_if_offered <- share(wins_among(offered), sum(weight[offered]))
  }
  count_frame(rows)
}

#' @rdname summary.strategy_result
#' @export
as.data.frame.strategy_result <- function(x, ...) {
  summary(x)
}

#' Compare strategies in pairs
#'
#' Every strategy is tested on the same games, so their results are not
#' independent, and one can be better even if their intervals overlap. This
#' function looks at the games that only one of a pair won, and gives Bonett and
#' Price's 95% interval for the difference.
#'
#' @param sim `strategy_sim`. The result of [simulate_monty()] or
#'   [simulate_big_deal()].
#'
#' @return A data frame with a row per pair: `a`, `b`, the `difference` (`a`'s
#'   proportion of wins minus `b`'s, over all games), `lower` and `upper`. If an
#'   interval does not contain zero, that is evidence of a real difference.
#' @export
#' @examples
#' compare_strategies(simulate_big_deal(seed = 1))
compare_strategies <- function(sim) {
  check_given(sim = missing(sim))
  if (!inherits(sim, "strategy_sim")) {
    wanted <- "the result of simulate_monty() or simulate_big_deal()"
    abort_argument(sim, "sim", wanted, current_env())
  }
  pairs <- utils::combn(sim$strategies, 2)
  won <- as.matrix(sim$outcomes[sim$strategies])
  only <- crossprod(won * sim$outcomes[["n"]], !won)
  only_a <- only[cbind(pairs[1, ], pairs[2, ])]
  only_b <- only[cbind(pairs[2, ], pairs[1, ])]
  data.frame(
    a = pairs[1, ],
    b = pairs[2, ],
    difference = (only_a - only_b) / sim$n_games,
    paired_interval(only_a, only_b, sim$n_games)
  )
}

show_layout <- function(setup) {
  if (is_monty(setup)) monty_layout(setup) else big_deal_layout(setup)
}

is_monty <- function(setup) {
  identical(setup$game, "Monty Hall")
}

# For each possible outcome, the engine gives its `prob` and its `facts`:
# whether each strategy won, and in Monty Hall whether a switch was offered.
new_strategy_solution <- function(outcomes, setup) {
  layout <- show_layout(setup)
  facts <- rlang::set_names(outcomes$facts, layout$facts)
  prob <- outcomes$prob
  solution <- list(
    strategies = layout$strategies,
    outcomes = list2DF(
      c(facts[union(layout$strategies, layout$facts)], list(prob = prob))
    ),
    exact = vapply(facts[layout$strategies], share_of, 1, prob),
    setup = setup
  )
  structure(solution, class = c("strategy_solution", "strategy_result"))
}

# Dividing by the total keeps a sure win at exactly 1, despite rounding.
share_of <- function(won, weight) {
  share(sum(weight[won]), sum(weight))
}

# `counts` has one count for each of the template's outcomes.
new_strategy_sim <- function(
  template,
  counts,
  games,
  first_games = NULL,
  streams = NULL
) {
  sim <- unclass(template)[c("strategies", "outcomes", "exact", "setup")]
  sim$outcomes$prob <- counts / sum(counts)
  sim$outcomes[["n"]] <- counts
  sim$n_games <- sum(counts)
  if (!is.null(games)) {
    sim$games <- number_games(games)
  }
  sim$first_games <- first_games
  sim$streams <- streams
  structure(sim, class = c("strategy_sim", "strategy_result"))
}

simulate_show <- function(native, setup, run, seed, call) {
  run$n_first <- n_first_games
  result <- with_seed(
    seed,
    with_progress("Playing games", run$n_games, function(progress) {
      c(
        from_engine(native(setup, run, progress), call),
        streams = stream_mark()
      )
    }),
    call
  )
  new_strategy_sim(
    new_strategy_solution(result$outcomes, setup),
    result$n,
    if (run$keep_games) name_columns(result$games, setup),
    list2DF(name_columns(result$first_games, setup)),
    result$streams
  )
}

# The engine gives its integer columns, of which the last may be left out, and
# then its logical ones.
name_columns <- function(columns, setup) {
  layout <- show_layout(setup)
  numbers <- layout$numbers[seq_len(length(columns) - length(layout$facts))]
  names(columns) <- c(numbers, layout$facts)
  per_game <- lengths(columns) / length(columns[[length(columns)]])
  for (name in names(which(per_game > 1))) {
    doors <- split_doors(columns[[name]], per_game[[name]])
    columns[[name]] <- new_door_list(doors)
  }
  columns[layout$games[layout$games %in% names(columns)]]
}

describe_show <- function(setup) {
  if (is_monty(setup)) describe_monty(setup) else setup$game
}

#' @export
print.strategy_result <- function(x, ...) {
  rows <- summary(x)
  shown <- function(value) format_statistic(value, result_digits(x))
  columns <- list(Strategy = rows$strategy)
  if (is_simulation(x)) {
    columns$Wins <- format_count(rows$wins)
    columns$Proportion <- shown(rows$prob)
    columns[["95% interval"]] <- paste(
      shown(rows$lower),
      "to",
      shown(rows$upper)
    )
  }
  columns$Exact <- shown(x$exact)
  sometimes <- any(rows[["p_offered"]] < 1)
  if (sometimes) {
    columns[["If offered"]] <- shown(rows$prob_if_offered)
  }
  cat_lines(paste0(describe_show(x$setup), ": ", describe_result(x)), "")
  cat_table(columns)
  if (sometimes) {
    cat_lines(
      "",
      paste("Proportion of games with an offer:", shown(rows$p_offered[[1]]))
    )
  }
  if (is_simulation(x)) {
    cat_lines("", further_help(x))
  }
  invisible(x)
}
