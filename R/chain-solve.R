#' Exact answers for every square, jump and turn
#'
#' @description
#' One player's square at the end of each turn is a *Markov chain*: the
#' probabilities for the next square depend only on the present one.
#' [transition_matrix()] gives them. These functions solve that chain.
#'
#' * `solve_squares()` says how many turns are left from each square, and how
#'   often a player stands there.
#' * `solve_jumps()` says how often each chute and ladder is used, and how many
#'   turns it adds to the game.
#' * `solve_turns()` says where the player is after a number of turns.
#'
#' They describe one player, so they ignore the rules `max_rounds` and `bump`,
#' and need a single `start`. They follow every other rule. Unlike [solve_cl()],
#' they take no longer for a board whose games last for billions of turns. See
#' `vignette("markov-chain")` for a lesson.
#'
#' @section Traps:
#' A *trap* is a square from which the last square cannot be reached, such as
#' square 99 when the faces are 2, 3 and 5. If a player can get stuck in one,
#' `solve_squares()` and `solve_jumps()` give a warning, and:
#'
#' * `turns_left`, `sd_left` and `effect` count only the games that finish. They
#'   are `NA` where no game does.
#' * `visits`, `p_visit`, `uses` and `p_used` count all games. A stuck player
#'   never stops spinning, so `visits` and `uses` can be `Inf`.
#'
#' These two functions stop with an error if the starting square is a trap.
#'
#' @section Accuracy and limits:
#' The tables of squares and of turns are right to about nine significant
#' digits. An `effect` is the difference of two means, and is right to about
#' nine digits of the larger mean.
#'
#' The work grows with the number of squares, and with the number of chutes that
#' pass over one square. A million squares with a few chutes can be solved, and
#' so can 100 x 100 with a chute of any length on every tenth square. A board
#' that is too large is refused with an error: see [chancegames-package].
#'
#' @inheritParams play_cl
#' @param ... Must be empty, except that `print()` ignores it. Give the
#'   arguments after it by name.
#' @param turns `numeric`. Numbers of turns, each 0 or more.
#'
#' @return A data frame that also has a [plot()][autoplot.cl_squares] method.
#'   Its attribute `setup` holds the board, the spinner and the rules.
#'
#' `solve_squares()` has class `cl_squares`, and a row for each square:
#'
#' | Column | Meaning |
#' |---|---|
#' | `square` | From 0 to the last square, so square 26 is in row 27. |
#' | `p_finish` | The probability of finishing from this square. |
#' | `turns_left` | The mean number of turns left, if the player finishes. |
#' | `sd_left` | The standard deviation of that number. |
#' | `visits` | The mean number of turns that begin here in one game. |
#' | `p_visit` | The probability that at least one turn begins here. |
#'
#' The first turn counts as a visit to the start, and no turn begins on the last
#' square, so the visits add up to the mean length of a game. Where a jump
#' starts, the turns left are those of a player who is put on that square
#' without taking the jump, as `start` in [cl_rules()] would do. If [a rule of
#' your own][own_rules] changes a player's `memory` (the number that the rule
#' remembers), there is a column `memory`. The first rows are for its starting
#' value, and more rows follow for its other values.
#'
#' `solve_jumps()` has class `cl_jumps`, and a row for each jump:
#'
#' | Column | Meaning |
#' |---|---|
#' | `type`, `from`, `to` | The jump. |
#' | `uses` | The mean number of times that it is taken in one game. |
#' | `p_used` | The probability that it is taken at least once. |
#' | `effect` | The mean turns with it, minus the mean turns without it. |
#'
#' `solve_turns()` has class `cl_turns`, and a row for each different `turn` and
#' each `square`, both in increasing order. `prob` is the probability of being
#' on that square after that turn. A player who has finished stays on the last
#' square, so each turn's probabilities add up to 1.
#' @seealso [shortest_game()], [animate_cl()].
#' @export
#' @examples
#' squares <- solve_squares()
#' squares[squares$square %in% c(0, 26, 74, 99), ]
#' plot(squares)
#'
#' # One chute makes the game shorter.
#' jumps <- solve_jumps()
#' jumps[jumps$type == "chute" & jumps$effect < 0, ]
#'
#' # The probability of finishing within 50 turns.
#' after_50 <- solve_turns(50)
#' after_50$prob[after_50$square == 100]
solve_squares <- function(
  board = standard_board(),
  spinner = 6,
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  setup <- check_solo(spinner, board, rules, call) |>
    with_move_table(call, from_any_square = TRUE)
  columns <- with_progress("Solving", NULL, function(progress) {
    course <- engine_course(setup, from_any_square = TRUE)
    from_engine(native_squares(course, progress), call)
  })
  places <- columns$places[c(
    "square",
    if (has_memories(columns$places)) "memory"
  )]
  columns$places <- NULL
  caveat <- if (any(columns$p_finish < 1)) {
    c(
      describe_traps(unique(places$square[columns$p_finish == 0])),
      describe_finishing(columns$p_finish[[start_squares(setup) + 1]]),
      "`turns_left` and `sd_left` count only the games that finish."
    )
  }
  new_chain_table(c(places, columns), "squares", setup, caveat)
}

#' @rdname solve_squares
#' @export
solve_jumps <- function(
  board = standard_board(),
  spinner = 6,
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  given <- check_solo(spinner, board, rules, call)
  setup <- with_move_table(given, call)
  jumps <- jump_table(setup$board)
  exact <- with_progress("Solving jumps", nrow(jumps), function(progress) {
    from_engine(native_jumps(engine_course(setup), progress), call)
  })
  columns <- lapply(exact$rows, `[`, match(jumps$from, exact$rows$from))
  if (!is.null(own_rule(setup$rules))) {
    columns[c("effect", "p_finish_without")] <- effects_by_solving(given, call)
  }
  needed <- jumps$from[columns$p_finish_without < 1 - 1e-9]
  caveat <- if (exact$p_finish < 1) {
    describe_finishing(exact$p_finish)
  } else if (length(needed) > 0) {
    paste0(
      "A player could get stuck without ",
      if (length(needed) > 1) {
        "any one of the jumps from squares "
      } else {
        "the jump from square "
      },
      format_some(needed),
      "."
    )
  }
  if (!is.null(caveat)) {
    caveat <- c(
      caveat,
      "`effect` counts only the games that finish, and is NA if none would."
    )
  }
  columns <- c(jumps, columns[c("uses", "p_used", "effect")])
  new_chain_table(columns, "jumps", setup, caveat)
}

# With a rule of the user's own, each jump is removed in turn, and the rule is
# called again for that board. Returns the `effect` of each jump, and the
# probability of finishing without it.
effects_by_solving <- function(setup, call) {
  jumps <- jump_table(setup$board)
  size <- setup$board[c("n_rows", "n_cols")]
  without <- function(jump, progress) {
    progress(jump)
    kept <- jumps[seq_len(nrow(jumps)) != jump, ]
    setup$board <- make_board(kept$from, kept$to, size$n_rows, size$n_cols)
    found <- native_squares(
      engine_course(with_move_table(setup, call)),
      invisible
    )
    if (identical(found[["kind"]], "unwinnable")) {
      return(c(NA, 0))
    }
    columns <- from_engine(found, call)[c("turns_left", "p_finish")]
    vapply(columns, `[[`, 1, start_squares(setup) + 1, USE.NAMES = FALSE)
  }
  found <- with_progress("Solving jumps", nrow(jumps), function(progress) {
    vapply(0:nrow(jumps), without, c(1, 1), progress)
  })
  list(found[1, 1] - found[1, -1], found[2, -1])
}

has_memories <- function(places) {
  any(places[["memory"]] != places[["memory"]][[1]])
}

#' @rdname solve_squares
#' @export
solve_turns <- function(
  turns = 0:60,
  board = standard_board(),
  spinner = 6,
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  turns <- check_turns(turns, call)
  setup <- with_move_table(check_solo(spinner, board, rules, call), call)
  prob <- with_progress("Solving", NULL, function(progress) {
    from_engine(native_turns(engine_course(setup), turns, progress), call)
  })
  square <- seq(0L, n_squares(setup$board))
  columns <- list(
    turn = rep(turns, each = length(square)),
    square = rep(square, length(turns)),
    prob = prob
  )
  new_chain_table(columns, "turns", setup)
}

#' Find a shortest game
#'
#' Finds the fewest turns in which one player can win. Several sequences of
#' spins may do that, and the function plays the most likely one. If some are
#' equally likely, it always chooses the same one.
#'
#' With `again_on` in [cl_rules()], a turn can have several spins. The game then
#' has the fewest turns, but it may not have the fewest spins. The rules
#' `max_rounds` and `bump` are ignored.
#'
#' @inheritParams play_cl
#'
#' @return A `cl_game`, as from [play_cl()].
#' @seealso [solve_cl()] for the probability of a game so short.
#' @export
#' @examples
#' game <- shortest_game()
#' game$moves
#' plot(game)
shortest_game <- function(
  board = standard_board(),
  spinner = 6,
  ...,
  rules = cl_rules()
) {
  call <- current_env()
  check_no_dots()
  setup <- with_move_table(check_solo(spinner, board, rules, call), call)
  game <- from_engine(native_shortest(engine_course(setup)), call)
  n_rounds <- max(round_limit(setup$rules), length(game$spins))
  setup$rules <- with_round_limit(setup$rules, n_rounds)
  do.call(play_cl, c(setup, game))
}

# The set-up of one player.
check_solo <- function(spinner, board, rules, call) {
  setup <- c(list(n_players = 1L), check_course(spinner, board, rules, call))
  setup$rules <- without_repeats(setup$rules)
  inform_one_player("This answer", setup$rules)
  setup
}

check_turns <- function(turns, call) {
  if (length(turns) == 0 || !fits_integer(turns) || any(turns < 0)) {
    most <- format_count(.Machine$integer.max)
    hint <- if (inherits(turns, "cl_board")) {
      "Pass a board by name: {.code board = my_board}."
    }
    wanted <- paste("whole numbers from 0 to", most)
    abort_argument(turns, "turns", wanted, call, hint)
  }
  sort(unique(as.integer(turns)))
}

describe_traps <- function(squares) {
  if (length(squares) > 0) {
    paste0(
      "The last square cannot be reached from ",
      if (length(squares) > 1) "squares " else "square ",
      format_some(squares),
      "."
    )
  }
}

describe_finishing <- function(p_finish) {
  paste0(
    "From the start, a player finishes with probability ",
    format_statistic(p_finish, 7),
    "."
  )
}
