# The statistics of Chutes and Ladders, for one result or for many runs at once.
#
# `runs` has matrices with a column for each run: the lengths `turns` in
# increasing order, their proportions `prob`, and each player's proportion of
# the wins, `winners`. A run in which no game finished has a length of NA. The
# other fields have a value for each run, or one for all. `n` counts finished
# games, and is NULL for an exact solution.

as_runs <- function(result) {
  lengths <- result$lengths
  none <- nrow(lengths) == 0
  ends <- length_quantiles(result, c(0, 1))
  list(
    turns = matrix(if (none) NA_real_ else lengths$total_turns),
    prob = matrix(if (none) 0 else lengths$prob),
    winners = matrix(result$winners$prob),
    n = result[["n_finished"]],
    n_games = result[["n_games"]],
    min_turns = ends[[1]],
    max_turns = ends[[2]],
    min_possible = result$min_possible,
    p_close = result$p_close,
    p_finish = result$p_finish,
    likeliest_square = result$squares$square[likeliest(result$squares$prob)]
  )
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

as_rounds <- function(turns, n_players) {
  ceiling(turns / n_players)
}

estimate <- function(value, interval = NULL) {
  c(list(estimate = value), interval %||% no_interval)
}

# Each statistic with its confidence interval, if it has one. A `level` of NULL
# leaves the intervals out, which is quicker.
cl_estimates <- function(runs, level = 0.95) {
  n <- runs[["n"]]
  interval <- function(method, values, ...) {
    if (!is.null(n) && !is.null(level)) method(values, runs$prob, n, level, ...)
  }
  mean_of <- function(values, least, sample = moments(values, runs$prob, n)) {
    limits <- estimate(sample$mean, interval(mean_interval, values, sample))
    lapply(limits, pmax, max(least, 1, na.rm = TRUE))
  }
  rounds <- function(turns) as_rounds(turns, nrow(runs$winners))
  sample <- moments(runs$turns, runs$prob, n)
  mean_turns <- mean_of(runs$turns, runs$min_possible, sample)
  cumulative <- cumulative_by_run(runs$prob)
  c(
    list(
      min_turns = estimate(runs$min_turns),
      max_turns = estimate(runs$max_turns),
      min_possible = estimate(runs$min_possible),
      mean_turns = mean_turns,
      sd_turns = estimate(sample$sd, interval(sd_interval, runs$turns, sample)),
      median_turns = estimate(
        quantile_by_run(runs$turns, cumulative, 0.5),
        interval(median_interval, runs$turns, cumulative)
      )
    ),
    share_estimates(runs, level),
    list(
      likeliest_square = estimate(runs$likeliest_square),
      mean_rounds = if (nrow(runs$winners) == 1) {
        mean_turns
      } else {
        mean_of(rounds(runs$turns), rounds(runs$min_possible))
      }
    )
  )
}

share_estimates <- function(runs, level) {
  of <- function(prob, n) {
    wanted <- !is.null(n) && !is.null(level)
    estimate(prob, if (wanted) wilson_interval(prob, n, level))
  }
  n <- runs[["n"]]
  n_players <- nrow(runs$winners)
  # A player who is alone always wins, and the game is never close.
  of_contests <- if (!is.null(n) && n_players == 1) {
    function(prob, n) estimate(prob, list(lower = prob, upper = prob))
  } else {
    of
  }
  list(
    p_min = of((runs$turns[1, ] == runs$min_possible) * runs$prob[1, ], n),
    win_prob = of_contests(c(runs$winners), rep(n, each = n_players)),
    p_close = of_contests(runs$p_close, n),
    p_finish = of(runs$p_finish, runs[["n_games"]])
  )
}

# A row for each statistic of the first run, then of the second, and so on.
estimate_table <- function(estimates) {
  n_runs <- length(estimates$mean_turns$estimate)
  sizes <- ceiling(lengths(pluck(estimates, "estimate")) / n_runs)
  column <- function(name) {
    cells <- Map(function(x, n) matrix(x[[name]], n, n_runs), estimates, sizes)
    as.double(do.call(rbind, cells))
  }
  statistic <- rep(names(estimates), sizes)
  player <- ifelse(statistic == "win_prob", sequence(sizes), NA_integer_)
  new_frame(
    statistic = rep(statistic, n_runs),
    player = rep(player, n_runs),
    estimate = column("estimate"),
    lower = column("lower"),
    upper = column("upper")
  )
}
