#' Results of Monty Hall and the Big Deal
#'
#' Both games' simulations and solutions are lists of class `strategy_result`
#' (and `strategy_sim` or `strategy_solution`), in which every strategy is
#' judged on the same games.
#'
#' | Field | Meaning |
#' |---|---|
#' | `strategies` | `"stay"` and `"switch"`, or the advisers' names. |
#' | `outcomes` | Each combination of wins, with its `prob` and count `n`. |
#' | `exact` | Each strategy's exact chance of winning. |
#' | `n_games`, `games` | For a simulation: its size and, if kept, its games. |
#' | `setup` | The game and its settings. |
#'
#' @param object,x `strategy_result`. The result of [simulate_monty()],
#'   [solve_monty()], [simulate_big_deal()] or [solve_big_deal()].
#' @param ... Not used.
#'
#' @return A data frame with a row per strategy. For a simulation it has
#'   `strategy`, `wins`, `n`, `prob`, the 95% Wilson limits `lower` and `upper`,
#'   and `exact`. For a solution it has `strategy` and `prob`. These are over
#'   all games. Monty Hall adds `p_offered`, the share of games with an offer to
#'   switch, and `prob_if_offered`, the share of those that the strategy wins.
#' @seealso [compare_strategies()], [autoplot.strategy_result()].
#' @export
#' @examples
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
  rows
}

#' @rdname summary.strategy_result
#' @export
as.data.frame.strategy_result <- function(x, ...) {
  summary(x)
}

#' Compare strategies in pairs
#'
#' Every strategy is judged on the same games, so two strategies' results are
#' linked, and two overlapping intervals do not mean a tie. This looks at the
#' games that just one of a pair won, and gives Bonett and Price's 95% interval
#' for the difference.
#'
#' @param sim `strategy_sim`. The result of [simulate_monty()] or
#'   [simulate_big_deal()].
#'
#' @return A data frame with a row per pair: `a`, `b`, the `difference` (`a`'s
#'   share of wins minus `b`'s), `lower` and `upper`. An interval that leaves
#'   out zero tells the pair apart.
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
  outcomes <- sim$outcomes
  only <- function(a, b) sum(outcomes$n[outcomes[[a]] & !outcomes[[b]]])
  only_a <- mapply(only, pairs[1, ], pairs[2, ], USE.NAMES = FALSE)
  only_b <- mapply(only, pairs[2, ], pairs[1, ], USE.NAMES = FALSE)
  data.frame(
    a = pairs[1, ],
    b = pairs[2, ],
    difference = (only_a - only_b) / sim$n_games,
    paired_interval(only_a, only_b, sim$n_games)
  )
}

# The engine gives a number for each pattern: a bit for each strategy that won,
# then a bit for each other fact.
new_strategy_solution <- function(patterns, strategies, setup, facts = NULL) {
  possible <- which(patterns > 0)
  bits <- rlang::set_names(
    seq_along(c(strategies, facts)),
    c(strategies, facts)
  )
  outcomes <- lapply(bits, function(bit) {
    (possible - 1) %/% 2^(bit - 1) %% 2 == 1
  })
  prob <- patterns[possible]
  solution <- list(
    strategies = strategies,
    outcomes = list2DF(c(outcomes, list(prob = prob))),
    exact = vapply(outcomes[strategies], function(won) sum(prob[won]), 1),
    setup = setup
  )
  structure(solution, class = c("strategy_solution", "strategy_result"))
}

# `counts` has one count for each of the template's outcomes.
new_strategy_sim <- function(template, counts, games) {
  sim <- unclass(template)[c("strategies", "outcomes", "exact", "setup")]
  sim$outcomes$prob <- counts / sum(counts)
  sim$outcomes$n <- counts
  sim$n_games <- sum(counts)
  if (!is.null(games)) {
    sim$games <- number_games(games)
  }
  structure(sim, class = c("strategy_sim", "strategy_result"))
}

simulate_show <- function(solution, run, seed, call, play) {
  result <- with_seed(
    seed,
    with_progress("Playing games", run$n_games, function(progress) {
      from_engine(play(progress), call)
    }),
    call
  )
  facts <- as.matrix(Filter(is.logical, solution$outcomes))
  patterns <- drop(facts %*% 2^(seq_len(ncol(facts)) - 1))
  new_strategy_sim(solution, result$patterns[patterns + 1], result$games)
}

bind_strategy_sims <- function(sims, call) {
  counts <- pluck(pluck(sims, "outcomes"), "n")
  games <- stack_games(sims, "games", 1, call)
  warn_if_sims_repeat(sims, counts)
  new_strategy_sim(sims[[1]], Reduce(`+`, counts), games)
}

describe_show <- function(setup) {
  settings <- if (!is.null(setup$host)) {
    sprintf(
      " (%s doors, %s opened, %s host)",
      format_count(setup$n_doors),
      format_count(setup$n_opened),
      setup$host
    )
  }
  paste0(setup$game, settings)
}

#' @export
print.strategy_result <- function(x, ...) {
  rows <- summary(x)
  shown <- function(value) format_statistic(value, result_digits(x))
  columns <- list(Strategy = rows$strategy)
  if (is_simulation(x)) {
    columns$Wins <- format_count(rows$wins)
    columns$Share <- shown(rows$prob)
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
      paste("Share of games with an offer:", shown(rows$p_offered[[1]]))
    )
  }
  invisible(x)
}
