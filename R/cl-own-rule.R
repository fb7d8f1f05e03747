#' Write a rule of your own
#'
#' @description
#' A rule is a function that you give to [cl_rules()] as `on_move`. It is told
#' what the other rules would do with a spin, and it can change that. The game
#' is then played, simulated and solved like any other. `vignette("own-game")`
#' has three examples.
#'
#' @section What your function is told:
#' Its argument, `move`, is a list of five whole numbers:
#'
#' | Field | Meaning |
#' |---|---|
#' | `from` | The player's square before the spin. |
#' | `spin` | The face that came up. |
#' | `landed` | The square that it reached, or `from` if it gave no move. |
#' | `to` | The square after any chute or ladder. |
#' | `memory` | What the rule remembers for this player. |
#'
#' @section What it returns:
#' Return `NULL` to leave the move as it is, as an `if` with no `else` does. Or
#' return a list with any of these fields. If you leave a field out, the other
#' rules decide it.
#'
#' | Field | Meaning |
#' |---|---|
#' | `to` | The square on which the move ends. No jump is taken there. |
#' | `memory` | The player's new memory. |
#' | `again` | Whether the player spins again in the same turn. |
#' | `lose_turn` | Whether the turn ends, and the player misses the next. |
#' | `prob` | The probabilities of several outcomes, which add up to 1. |
#'
#' With `prob`, each other field has one value for each outcome, or one for all.
#' A `to` below `landed` counts as a chute, even if it only holds the player
#' where they were, and a `to` above `landed` counts as a ladder. Special
#' squares act on the square where the move ends.
#'
#' Your function is not called for a spin that is cancelled by the rule
#' `streak`. A player who is sent back by a bump or a streak keeps their memory,
#' except that `"undo"` also undoes what the turn did to it. A game is close if
#' another player has some chance of winning with one spin.
#'
#' @section How it is used:
#' The function is called once for each square, face and memory that a player
#' can reach, and the games are played from the table of its answers. So it must
#' not draw random numbers, or keep a count of its own. Use `prob` for anything
#' random, and `memory` for a count.
#'
#' In a result's `setup`, that table takes the place of the function, so a saved
#' result needs nothing else. Each call of [play_cl()] asks the function again,
#' in case a variable that it reads has changed. A long loop is quicker with
#' `rules = game$setup$rules`, and [simulate_cl()] is quicker still.
#'
#' The table can have up to 1,000,000 rows, and each move in it must be possible
#' within 10,000 spins of the start. The number of faces on the spinner, times
#' the number of different cumulative probabilities (running totals of `prob`),
#' can be at most 50,000.
#'
#' @section In results:
#' A game's `moves` also has `memory`, after each move, and `outcome`, which is
#' the number of the outcome that was drawn at random, or `NA` if there was only
#' one. With `rng = "r"`, the package draws `runif(1)` after the spin, and picks
#' the first outcome whose running total of `prob` is greater than that number.
#'
#' If the memory can change, [solve_squares()] and [transition_matrix()] first
#' list every square with the starting value of the memory, and then go on to
#' its other values. [best_spinner()] gives an error, because it can choose only
#' by the square.
#'
#' You cannot use a rule of your own to make boards, to set homework or to check
#' it. Those functions give an error.
#'
#' @name own_rules
#' @aliases on_move
#' @examples
#' # Player 2 may ignore one chute.
#' shield <- function(move) {
#'   if (move$to < move$landed && move$memory > 0) {
#'     list(to = move$landed, memory = move$memory - 1)
#'   }
#' }
#' solve_cl(2, rules = cl_rules(on_move = shield, memory = c(0, 1)))$winners
#'
#' # A ladder holds half of the time.
#' coin <- function(move) {
#'   if (move$to > move$landed) {
#'     list(to = c(move$to, move$landed), prob = c(0.5, 0.5))
#'   }
#' }
#' mean(simulate_cl(rules = cl_rules(on_move = coin), seed = 1))
NULL

# The set-up with the table of its rule's answers, in place of the function.
# `from_any_square` allows for a player who begins anywhere.
with_move_table <- function(setup, call, from_any_square = FALSE) {
  fun <- own_rule(setup$rules)
  if (!is.function(fun)) {
    return(setup)
  }
  setup$rules <- with_own_rule(setup$rules, NULL)
  course <- engine_course(setup, from_any_square)
  survey <- from_engine(native_survey(course), call)
  moves <- survey$moves
  parts <- list()
  with_progress("Trying the rule", NULL, function(progress) {
    while (length(moves$from) > 0) {
      part <- answer_table(fun, moves, n_squares(setup$board), call)
      parts[[length(parts) + 1]] <<- part
      moves <<- from_engine(native_learn(survey$engine, part), call)
      # A progress bar would take longer to make than a small table.
      if (length(parts) > 100) {
        progress(length(parts))
      }
    }
  })
  columns <- lapply(
    rlang::set_names(names(move_columns)),
    gather,
    parts = parts
  )
  rows <- do.call(order, unname(columns[c("memory", "from", "spin")]))
  table <- list2DF(lapply(columns, `[`, rows))
  setup$rules <- with_own_rule(setup$rules, table)
  setup
}

# Whether `fun` still gives the answers in the table of `setup`.
gives_same_table <- function(fun, setup) {
  table <- own_rule(setup$rules)
  moves <- as.list(table)[1:5]
  is_new <- Reduce(`|`, lapply(moves, \(x) c(TRUE, x[-1] != x[-length(x)])))
  again <- tryCatch(
    answer_table(fun, lapply(moves, `[`, is_new), n_squares(setup$board), NULL),
    chancegames_error = function(error) NULL
  )
  identical(again, as.list(table))
}
