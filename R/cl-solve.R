#' Solve Chutes and Ladders exactly
#'
#' `solve_cl()` computes what [simulate_cl()] estimates, for any board, spinner,
#' rules and number of players. `transition_matrix()` gives the probabilities of
#' moving from each square to each other square in one turn.
#'
#' The solver follows one player's chance of being on each square, turn by
#' turn. When players do not affect each other, that gives every player's
#' chances: see `vignette("design")`. With `bump`, it follows all the
#' players' squares together, which it can do for two players on up to 1,414
#' squares, or three on up to 125. It stops at `max_rounds`, or when the
#' probability that the game will finish later is below 1e-15.
#'
#' A large board with very long games can take minutes. A progress bar then
#' shows the time left, and you can stop and use [simulate_cl()] instead.
#'
#' If some games never finish, or reach `max_rounds`, you get a warning, because
#' the lengths and winners then describe only the games that finish.
#'
#' @inheritParams simulate_cl
#'
#' @return `solve_cl()` returns a list of class `cl_solution`, for
#'   [summary()][summary.cl_result], [plot()][autoplot.cl_result], `quantile()`
#'   and `as.data.frame()`. It has the data frames `lengths`, `winners` and
#'   `squares` that [simulate_cl()] describes, without counts, and:
#'
#' | Field | Meaning |
#' |---|---|
#' | `p_finish` | The chance that a game finishes. |
#' | `p_close` | The chance that a finished game is close. |
#' | `tail` | The chance that a game had not ended when the solver stopped. |
#' | `min_possible`, `max_possible` | The least and greatest possible lengths. |
#' | `at_turn`, `setup` | What was solved. |
#'
#' `max_possible` is `Inf` if a player can return to a square again and again,
#' unless `max_rounds` is so low that the solver reaches it.
#'
#' `transition_matrix()` returns a square matrix with rows and columns named by
#' square, from `"0"`. Row `i`, column `j` is the chance that one turn takes a
#' player from `i` to `j`. The last square leads to itself. A square that costs
#' a turn has a second row and column, after the last square's. For example,
#' `"19 miss"` is a player on square 19 who must miss a turn. Under [a rule of
#' your own][own_rules], `"19 memory 2"` is one whose memory has changed to 2.
#' @export
#' @examples
#' summary(solve_cl(n_players = 2))
#'
#' # The mean length, by linear algebra.
#' before_end <- transition_matrix()[-101, -101]
#' solve(diag(100) - before_end, rep(1, 100))[["0"]]
solve_cl <- function(
  n_players = 1,
  spinner = 6,
  board = standard_board(),
  ...,
  rules = cl_rules(),
  at_turn = 6
) {
  call <- current_env()
  check_no_dots()
  prepared <- prepare_cl(n_players, spinner, board, rules)
  at_turn <- check_integer(at_turn, "at_turn", call)
  exact <- with_progress("Solving", 100, function(progress) {
    from_engine(native_solve(prepared$engine, at_turn, progress), call)
  })
  warn_unsolved(exact, prepared)
  if (exact$finish == 0) {
    exact$winners[] <- NA
    exact$close <- NA_real_
  }
  facts <- list(
    p_finish = exact$finish,
    p_close = exact$close,
    tail = exact$tail,
    min_possible = if (is.na(prepared$min_possible)) {
      exact$total_turns[1]
    } else {
      prepared$min_possible
    },
    max_possible = exact$max_possible,
    at_turn = at_turn,
    setup = prepared$setup
  )
  structure(
    c(result_tables(exact), facts),
    class = c("cl_solution", "cl_result")
  )
}

solve_setup <- function(setup, ...) {
  solve_cl(
    setup$n_players,
    setup$spinner,
    setup$board,
    rules = setup$rules,
    ...
  )
}

# The solution of a simulation's game, or NULL if the game is past one of the
# solver's limits.
solution_of <- function(sim, call) {
  setup <- prepare_setup(sim$setup, call)$setup
  tryCatch(
    suppressWarnings(
      solve_setup(setup, at_turn = sim$at_turn),
      classes = "chancegames_warning"
    ),
    chancegames_error_limit = function(error) NULL
  )
}

# Like solution_of(), but it also returns NULL if solving would take more than a
# second or two. The work grows with the positions that the solver follows and
# with the longest games.
quick_solution_of <- function(sim, call) {
  prepared <- prepare_setup(sim$setup, call)
  setup <- prepared$setup
  n_followed <- if (prepared$independent) 1 else setup$n_players
  places <- max(
    n_squares(setup$board),
    NROW(own_rule(setup$rules)) / length(prepared$faces)
  )
  positions <- places^n_followed
  spins <- length(prepared$faces) *
    min(prepared$most_spins_a_turn, 20)
  rounds <- if (has_unfinished(sim)) Inf else max(sim) / setup$n_players
  rounds <- min(rounds, 100 * mean(sim), round_limit(setup$rules))
  if (positions * spins * rounds <= 5e7) solution_of(sim, call)
}

#' @rdname solve_cl
#' @export
transition_matrix <- function(
  board = standard_board(),
  spinner = 6,
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  setup <- check_course(spinner, board, rules, call)
  setup <- with_move_table(setup, call, from_any_square = TRUE)
  inform_one_player("The matrix", setup$rules)
  course <- engine_course(setup, from_any_square = TRUE)
  found <- from_engine(native_transitions(course), call)
  cells <- found$cells
  found$cells <- NULL
  places <- found$places
  memory <- places[["memory"]]
  squares <- paste0(
    places$square,
    ifelse(memory == memory[[1]], "", paste(" memory", memory)),
    ifelse(places$misses, " miss", "")
  )
  dim(cells) <- rep(length(squares), 2)
  dimnames(cells) <- list(squares, squares)
  cells
}
