# What a right game could give: the sampling distribution of each answer.
#
# A `law` is a list that describes the distribution of one run's results. It has
# the `setup`, the probabilities from the exact solution, a lower bound `n` on
# the number of games that finish, and the number `n_sixth` of players who take
# a sixth turn. If a simulation is used instead of the exact solution, `size` is
# its number of games, and each probability is replaced by an interval that
# allows for the simulation's error.

# The probability with which each right answer of a report may be called wrong.
# These add up to a little less than 1 in 1,000, and the rest allows for the
# error of a simulation.
answer_alpha <- function(assignment) {
  0.001 / (length(tables_in(assignment)) * nrow(answer_cells(assignment)) + 1)
}

# The latest result is kept, because all the students in a class have the same
# distributions for Part A.
run_laws <- function(setups, assignment, call) {
  request <- list(setups, assignment)
  if (!identical(the$laws$request, request)) {
    laws <- lapply(setups, function(setup) {
      new_law(solve_or_simulate(setup, call), assignment)
    })
    the$laws <- list(request = request, laws = laws)
  }
  the$laws$laws
}

solve_or_simulate <- function(setup, call) {
  rlang::try_fetch(
    quietly(solve_setup(setup)),
    chancegames_error_limit = function(cnd) {
      if (setup$n_players == 1) {
        abort("limit", "This game is too large to solve.", call, parent = cnd)
      }
      simulate_setup(setup, 1e6, keep_games = FALSE)
    }
  )
}

new_law <- function(result, assignment) {
  n_games <- assignment$n_games
  lengths <- result$lengths
  n_players <- result$setup$n_players
  p_finish <- min(result$p_finish, 1)
  reaches <- \(turn) sum(lengths$prob[lengths$total_turns >= turn])
  sixth <- vapply(5 * n_players + seq_len(n_players), reaches, 1)
  list(
    setup = result$setup,
    turns = lengths$total_turns,
    prob = lengths$prob,
    winners = result$winners$prob,
    p_close = result$p_close,
    min_possible = result$min_possible,
    squares = result$squares,
    n_games = n_games,
    p_finish = p_finish,
    n = max(stats::qbinom(1e-7, n_games, p_finish), 1),
    n_sixth = floor(n_games * p_finish * sum(sixth)),
    size = result[["n_finished"]] %||% Inf,
    alpha = answer_alpha(assignment),
    own_answers = lazily(\() simulate_answers(result$setup, assignment))
  )
}

# A matrix with a row for each of 400 runs, and a column for each of a teacher's
# own questions.
simulate_answers <- function(setup, assignment) {
  answer <- function(seed) {
    games <- simulate_setup(setup, assignment$n_games, seed = seed)$games
    ask_questions(assignment$questions, games, NULL)
  }
  do.call(rbind, lapply(1:400, answer))
}

# Nothing is known of a teacher's own statistic but its simulated `values`. If
# their tail falls at least as fast as an exponential one, as a maximum's does,
# a right answer is beyond this range about 3 times in a million on each side.
# A statistic that never varied may yet count a rare game or two.
could_be_own <- function(range, values, n_games) {
  values <- sort(values)
  steps <- diff(unique(values))
  if (length(steps) == 0) {
    gap <- abs(mean(range) - values[1])
    return(is.na(gap) || gap <= diff(range) / 2 + 2 / n_games || gap %in% 1:2)
  }
  ends <- stats::quantile(values, c(0, 1), names = FALSE)
  tenths <- stats::quantile(values, c(0.1, 0.9), names = FALSE)
  reach <- ends + 2.5 * (ends - tenths) + c(-2, 2) * min(steps)
  range[[2]] >= reach[[1]] && range[[1]] <= reach[[2]]
}

# The least and the most that a probability may be.
prob_low <- function(p, size) {
  p <- pmin(pmax(p, 0), 1)
  if (is.finite(size)) stats::qbeta(1e-8, p * size, (1 - p) * size + 1) else p
}

prob_high <- function(p, size) {
  if (is.finite(size)) 1 - prob_low(1 - p, size) else pmin(pmax(p, 0), 1)
}

# `range` has the least and the most that the answer was before it was rounded.
could_give <- function(statistic, range, law, laws) {
  if (!statistic %in% key_statistics) {
    return(could_be_own(range, law$own_answers()[, statistic], law$n_games))
  }
  x <- mean(range)
  shortest <- sum(law$prob[law$turns %in% law$min_possible])
  isTRUE(switch(
    sub("_[0-9]$", "", statistic),
    min_turns = could_be_fewest(x, law),
    max_turns = could_be_most(x, law),
    likeliest_square = x %in% possible_modes(law),
    win_prob = could_share(
      range,
      law$winners[[as.integer(sub(".*_", "", statistic))]],
      law
    ),
    p_min = if (is.na(law$min_possible)) {
      could_share(range, law$prob[1], law, least = 0)
    } else {
      could_share(range, shortest, law)
    },
    p_close = could_share(range, law$p_close, law),
    p_shorter = could_be_shorter(range, law, laws$`1`)
  ))
}

# The count is binomial. If its probability depends on something else, there is
# a `p` for each case, with that case's `weight`.
could_share <- function(range, p, law, weight = 1, least = p) {
  n <- law$n
  counts <- c(floor(range[[1]] * n + 1e-6), ceiling(range[[2]] * n - 1e-6))
  below <- stats::pbinom(counts[[2]], n, prob_low(least, law$size))
  above <- stats::pbinom(counts[[1]] - 1, n, prob_high(p, law$size), FALSE)
  mean(range) >= 0 &&
    mean(range) <= 1 &&
    min(sum(weight * below), sum(weight * above)) > law$alpha / 2
}

# The probability that an event happens in none of `n` games, if it has the
# probability `p` in each.
never <- function(p, n) {
  exp(n * log1p(-pmin(p, 1)))
}

# Whether `x` could be the fewest, or the most, turns in a run. `beyond` is the
# probability that one game is more extreme than `x`, and `reaching` is the
# probability that it is at least as extreme.
could_be_extreme <- function(x, beyond, reaching, law) {
  can_happen <- x %in%
    law$turns ||
    (is.finite(law$size) && is_whole(x) && !isTRUE(x < law$min_possible))
  can_happen &&
    never(prob_low(beyond, law$size), law$n) > law$alpha / 2 &&
    1 - never(prob_high(reaching, law$size), law$n_games) > law$alpha / 2
}

could_be_fewest <- function(x, law) {
  turns <- law$turns
  could_be_extreme(x, sum(law$prob[turns < x]), sum(law$prob[turns <= x]), law)
}

could_be_most <- function(x, law) {
  turns <- law$turns
  could_be_extreme(x, sum(law$prob[turns > x]), sum(law$prob[turns >= x]), law)
}

# Question 5 depends on the longest game of the `first` run.
could_be_shorter <- function(range, law, first) {
  longer <- c(rev(cumsum(rev(first$prob)))[-1], 0)
  weight <- diff(c(0, never(longer, round(first$n_games * first$p_finish))))
  likely <- weight > 1e-12
  below <- findInterval(first$turns[likely] - 1, law$turns)
  could_share(range, c(0, cumsum(law$prob))[below + 1], law, weight[likely])
}

# The squares that could be the most common one in a run. To be that, a square
# must be counted at least as often as the most probable square. Given how many
# players are on one of the two, that is a binomial probability. Squares are
# ruled out, starting from the least likely, as long as those probabilities add
# up to no more than `law$alpha`.
possible_modes <- function(law) {
  squares <- law$squares
  if (nrow(squares) == 0) {
    return(numeric())
  }
  best <- prob_low(max(squares$prob), law$size)
  catches_up <- function(p) {
    either <- min(best + p, 1)
    ends <- stats::qbinom(c(1e-12, 1 - 1e-12), law$n_sixth, either)
    on_either <- ends[[1]]:ends[[2]]
    ahead <- stats::pbinom(on_either %/% 2, on_either, best / (best + p))
    sum(stats::dbinom(on_either, law$n_sixth, either) * ahead)
  }
  rising <- order(squares$prob)
  chances <- vapply(prob_high(squares$prob[rising], law$size), catches_up, 1)
  squares$square[rising][cumsum(chances) > law$alpha]
}

law_of <- function(answer, laws) {
  laws[[as.character(answer$n_players)]]
}
