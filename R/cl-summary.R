#' Summarise a simulation or solution of Chutes and Ladders
#'
#' Statistics are over finished games, and `NA` if there is none. A game's
#' length is the turns of all players together. Ties (within 1e-12) go to the
#' lowest value, so quantiles are always possible lengths.
#'
#' @param object,x `cl_sim`, `cl_solution` or `cl_summary`. The result of
#'   [simulate_cl()], [bind_games()] or [solve_cl()], or its summary.
#' @param probs `numeric`. Probabilities, from 0 to 1.
#' @param names `logical(1)`. Whether to name the quantiles.
#' @param ... Not used.
#'
#' @return `summary()` returns a list of class `cl_summary`, which prints as a
#'   table:
#'
#' | Field | Meaning |
#' |---|---|
#' | `min_turns`, `max_turns` | Least and greatest length seen, or possible. |
#' | `min_possible` | The least possible length. |
#' | `p_min` | The share of games of that length. |
#' | `mean_turns`, `sd_turns`, `median_turns` | Of the length. |
#' | `win_prob` | Each player's share of the wins. |
#' | `p_close` | The share of close games: see [cl_rules()]. |
#' | `p_finish` | The share of all games that finish. |
#' | `likeliest_square` | The likeliest square after turn `at_turn`. |
#' | `runner_up_square` | The next likeliest. |
#'
#' The two likeliest squares are often so close that a correct simulation puts
#' them in the wrong order, so both are printed.
#'
#' `as.data.frame()` of a summary has `statistic`, `player`, `estimate`, and for
#' a simulation the 95% limits `lower` and `upper`: Wilson's for shares,
#' Student's for the mean, by order statistics for the median, and from the
#' kurtosis for the standard deviation. `as.data.frame()` of a simulation or
#' solution is its table `lengths`. `quantile()`, `mean()` and `median()` are of
#' the length.
#' @export
#' @examples
#' sim <- simulate_cl(n_players = 3, seed = 1)
#' summary(sim)$win_prob
#' as.data.frame(summary(sim))
#' quantile(solve_cl(), c(0.5, 0.9, 0.99))
summary.cl_result <- function(object, ...) {
  check_no_dots()
  estimates <- length_estimates(object) |> c(share_estimates(object))
  fields <- lapply(estimates, `[[`, "estimate")
  squares <- object$squares
  first <- likeliest(squares$prob)
  others <- squares[-max(first, 1, na.rm = TRUE), ]
  fields$likeliest_square <- squares$square[first]
  estimates$likeliest_square <- estimate(fields$likeliest_square)
  rest <- list(
    runner_up_square = others$square[likeliest(others$prob)],
    estimates = estimate_table(estimates),
    result = object[setdiff(names(object), c("games", "players"))]
  )
  class(rest$result) <- class(object)
  structure(c(fields, rest), class = "cl_summary")
}

# The three tables of any result. For a simulation, `prob` holds counts so far.
result_tables <- function(values) {
  turns <- values$total_turns
  on_square <- which(values$squares > 0)
  list(
    lengths = new_frame(
      total_turns = if (fits_integer(turns)) as.integer(turns) else turns,
      prob = values$lengths
    ),
    winners = new_frame(
      player = seq_along(values$winners),
      prob = values$winners
    ),
    squares = new_frame(
      square = on_square - 1L,
      prob = values$squares[on_square]
    )
  )
}

estimate <- function(value, lower = NA_real_, upper = NA_real_) {
  list(estimate = value, lower = lower, upper = upper)
}

length_quantiles <- function(result, probs) {
  lengths <- result$lengths
  values <- lowest_reaching(lengths$total_turns, lengths$prob, probs)
  ends <- if (inherits(result, "cl_solution")) {
    c(result$min_possible, result$max_possible)
  } else {
    lengths$total_turns[c(1, max(nrow(lengths), 1))]
  }
  values[probs == 0] <- ends[[1]]
  values[probs == 1] <- ends[[2]]
  values
}

length_estimates <- function(result) {
  n <- result[["n_finished"]]
  spread <- moments(result$lengths$total_turns, result$lengths$prob, n)
  median <- length_quantiles(result, 0.5)
  if (!is.null(n) && n > 1) {
    half <- min(z_95() / (2 * sqrt(n)), 0.5)
    median <- length_quantiles(result, 0.5 + c(0, -half, half))
  }
  values <- list(
    min_turns = length_quantiles(result, 0),
    max_turns = length_quantiles(result, 1),
    min_possible = result$min_possible,
    mean_turns = pmax(spread$mean, result$min_possible),
    sd_turns = spread$sd,
    median_turns = median
  )
  lapply(values, function(value) do.call(estimate, as.list(value)))
}

share_estimates <- function(result) {
  lengths <- result$lengths
  of <- function(prob, n) {
    if (is.null(n)) {
      return(estimate(prob))
    }
    c(list(estimate = prob), lapply(wilson_interval(prob, n), as.double))
  }
  shortest <- sum(lengths$prob[lengths$total_turns == result$min_possible])
  n <- result[["n_finished"]]
  # A lone player is certain to win, as if seen in endless games.
  n_contests <- if (!is.null(n) && result$setup$n_players == 1) Inf else n
  list(
    p_min = of(if (nrow(lengths) > 0) shortest else NA_real_, n),
    win_prob = of(result$winners$prob, n_contests),
    p_close = of(result$p_close, n_contests),
    p_finish = of(result$p_finish, result[["n_games"]])
  )
}

estimate_table <- function(estimates) {
  sizes <- lengths(lapply(estimates, `[[`, "estimate"))
  column <- function(name) {
    cells <- Map(function(x, n) rep_len(x[[name]], n), estimates, sizes)
    as.double(unlist(cells, use.names = FALSE))
  }
  statistic <- rep(names(estimates), sizes)
  new_frame(
    statistic = statistic,
    player = ifelse(statistic == "win_prob", sequence(sizes), NA_integer_),
    estimate = column("estimate"),
    lower = column("lower"),
    upper = column("upper")
  )
}

#' @rdname summary.cl_result
#' @importFrom stats quantile
#' @export
quantile.cl_result <- function(x, probs = seq(0, 1, 0.25), ..., names = TRUE) {
  call <- current_env()
  check_no_dots()
  if (!is.numeric(probs) || anyNA(probs) || any(probs < 0 | probs > 1)) {
    abort_argument(probs, "probs", "numbers from 0 to 1", call)
  }
  values <- length_quantiles(x, probs)
  if (check_flag(names, "names", call) && length(probs) > 0) {
    names(values) <- format_percent(probs)
  }
  values
}

#' @rdname summary.cl_result
#' @export
mean.cl_result <- function(x, ...) {
  summary(x)$mean_turns
}

#' @rdname summary.cl_result
#' @importFrom stats median
#' @export
median.cl_result <- function(x, ...) {
  length_quantiles(x, 0.5)
}

#' @rdname summary.cl_result
#' @export
as.data.frame.cl_result <- function(x, ...) {
  x$lengths
}

#' @rdname summary.cl_result
#' @export
quantile.cl_summary <- function(x, ...) {
  quantile(x$result, ...)
}

#' @rdname summary.cl_result
#' @export
as.data.frame.cl_summary <- function(x, ...) {
  x$estimates
}
