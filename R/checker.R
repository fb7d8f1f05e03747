#' Check a home-made game of Chutes and Ladders
#'
#' Plays your own function many times, and says whether it follows the rules in
#' [cl_rules()] and, if not, where it goes wrong.
#'
#' @section Your function:
#' It plays one game. If it has arguments named `n_players` and `spinner`, it
#' gets the values that you give to the check. Several spinners arrive as
#' [spinner_by_player()] describes. A weighted spinner arrives as a list of
#' `faces` and `prob`, or in two parts if there is also an argument named
#' `prob`. An argument named `rules` gets the check's rules only if it has no
#' default. An argument that turns printing on, such as `verbose`, gets `FALSE`
#' if it has no default.
#'
#' It returns a list, a named vector or a data frame with these fields:
#'
#' | Field | Meaning |
#' |---|---|
#' | `winner` | A player's number, or `NA`. Optional with one player. |
#' | `turns`, `chutes`, `ladders` | A count for each player. |
#' | `close` | Optional: whether a loser could have won with one more spin. |
#'
#' Similar names, such as `Winner`, `n_turns` and `chute_tally`, are understood,
#' and a note says how they were read. Counts for each chute or ladder are added
#' up. `close` may be `TRUE`, `1` or `"yes"`. Other fields are ignored.
#'
#' @section Your board:
#' You may represent the board in any way. A function that finds its own board
#' is called as it is. If it has one other argument with no default, the check
#' tries your objects there, and uses the one on which it plays the right game.
#' The report names that object. A board from this package is tried only if none
#' of yours has the right squares in it.
#'
#' To check a game on another board of your own, pass that as `board`. It goes
#' to your function's argument for a board, even one that has a default. If
#' [as_board()] cannot read it, the check reads it by playing your function on
#' it with chosen spins, as [check_random_board()] does.
#'
#' @section Three verdicts:
#' A check *passes* if it finds no mistake. It *fails* only if it can give you
#' lines of code that show the mistake. If it cannot tell, it *needs your eyes*,
#' which means that a person must look: `ok` is `NA`, and the report says why.
#' That is not a failure. It happens if your function does not have the board
#' that is being checked, if a package is missing, or if your function draws one
#' spin at a time but its games differ from the right ones in a way that the
#' check cannot explain.
#'
#' @section Move for move:
#' The check sets a seed before each game, and works out the right game from the
#' same random numbers. This is the method `"moves"`, and it finds any mistake
#' that changes the result of one of the games. It knows these ways to draw the
#' spins:
#'
#' * with `sample()` or with `ceiling(k * runif(1))`, or with a roll of each die
#'   for [sum_of_dice()];
#' * one spin, one round or many spins at a time;
#' * with players taking turns, with a block of spins for each player, or with
#'   one player's whole game after another's.
#'
#' The report starts with the likeliest cause, such as a mistyped ladder. Then
#' it gives the first wrong game, and the right moves up to the first one that
#' your function may get wrong. The check needs a few dozen games to be sure how
#' a function spins.
#'
#' @section By statistics:
#' If `fun` spins in another way, or draws other random numbers too, its results
#' are compared with a large run of [simulate_cl()]. This is the method
#' `"distribution"`, and **a pass is only weak evidence**. With 2,000 games it
#' finds impossible results, a wrong spinner, and most jumps that are missing or
#' far out of place. It can miss a jump that is out by a few squares or a
#' mistake that touches few games, it cannot name the square, and it ignores
#' `close`. A note says whenever `close` was not checked.
#'
#' Together, the tests of both methods fail **a right game at most once in 1,000
#' checks**. Neither sees a mistake in a rule that these games never use. For
#' example, to test that a player takes only one jump after a spin, use a board
#' on which one ends where another starts.
#'
#' @section Functions that misbehave:
#' If `fun` gives an error, returns the wrong thing, sets its own seed or never
#' ends, the check does not stop. It lists the problem in its report. What it
#' prints is hidden. A warning, or a great deal of printing, gets a note but
#' does not fail a right game.
#'
#' The time limit uses [setTimeLimit()], so it replaces one of your own until R
#' is back at the prompt, and it cannot stop compiled code or a wait for input.
#' `fun` runs in your session, so this check is for your own code. For a
#' student's, use [grade_homework()], which keeps that code away from your
#' files.
#'
#' @param ... Must be empty, except that `as.data.frame()` ignores it. Give the
#'   arguments after it by name.
#' @inheritParams play_cl
#' @param fun `function`. Plays one game, with the set-up that the other
#'   arguments describe.
#' @param n_games `numeric(1)`. The number of games to play, at most 1,000,000.
#' @param time_limit `numeric(1)` or `NULL`. The seconds that one game may take.
#'   `NULL` means 10, or more if the set-up has very long games.
#'
#' @return A list of class `cl_check`, which prints as a report.
#'   `as.data.frame()` gives its main fields as one row.
#'
#' | Field | Meaning |
#' |---|---|
#' | `ok` | `TRUE`, `FALSE`, or `NA` if the check cannot tell. |
#' | `judged` | `FALSE` if the check cannot tell. |
#' | `method` | `"moves"` or `"distribution"`. |
#' | `problems` | What is wrong, likeliest first, or why it cannot tell. |
#' | `notes` | Sentences of advice, which do not affect `ok`. |
#' | `n_games` | The games that `fun` completed. |
#' | `seed` | The seed of the first game that went wrong, or `NULL`. |
#' | `field` | The first field that differs in that game, or `NULL`. |
#' | `game` | With `"moves"`, the right game for that seed, or `NULL`. |
#' | `setup` | What `fun` was checked against. |
#' | `n_wrong` | With `"moves"`, how many games were wrong, or `NULL`. |
#' | `suspect` | The row of `game$moves` that `fun` may get wrong, or `NULL`. |
#' | `call` | How `fun` was called, as text. |
#' | `board` | The objects that held its board, as text, or `NULL`. |
#' | `replay` | Lines of code that show the mistake, or `NULL`. |
#' | `spins_singly` | With `"distribution"`, whether it draws one at a time. |
#'
#' If `fun` completes no game, `method` is `"moves"`.
#' @seealso [check_random_board()], and [grade_homework()] for a whole class.
#' @export
#' @examples
#' jumps <- as.data.frame(standard_board())
#' my_game <- function() {
#'   square <- turns <- chutes <- ladders <- 0
#'   while (square < 100) {
#'     turns <- turns + 1
#'     spin <- sample(1:6, 1)
#'     if (square + spin <= 100) square <- square + spin
#'     to <- jumps$to[jumps$from == square]
#'     if (length(to) == 1) {
#'       if (to < square) chutes <- chutes + 1 else ladders <- ladders + 1
#'       square <- to
#'     }
#'   }
#'   list(winner = 1, turns = turns, chutes = chutes, ladders = ladders)
#' }
#' check_play_cl(my_game, n_games = 300, seed = 1)
#'
#' # One mistyped square.
#' jumps$to[jumps$from == 87] <- 42
#' check_play_cl(my_game, n_games = 300, seed = 1)
check_play_cl <- function(
  fun,
  n_players = 1,
  spinner = 6,
  board = standard_board(),
  ...,
  rules = cl_rules(),
  n_games = 2000,
  seed = NULL,
  time_limit = NULL
) {
  call <- current_env()
  check_given(fun = missing(fun))
  check_no_dots()
  check_student_function(fun, "plays one game", "check_play_cl(my_game)", call)
  time_limit <- check_time_limit(time_limit, call)
  refuse_own_rule(rules, call)
  code <- list(play_cl = substitute(fun))
  student <- local_student(list(play_cl = fun), code, parent.frame())
  offered <- student$ask(
    "shelve",
    board_code(substitute(board), missing(board)),
    board
  )
  named <- read_offered_board(student, board, offered, rules, time_limit, call)
  prepared <- prepare_cl(n_players, spinner, named, rules, call)
  most <- min(1e6, 1e7 %/% prepared$setup$n_players)
  n_games <- check_number(n_games, "n_games", call, limit = most)
  # Every game has a seed of its own, and none of them outlives the check.
  seeds <- with_seed(seed, draw_seeds(n_games + 1))
  check <- with_seed(seeds[[1]], {
    longest <- max(total_turns(right_sample(prepared$setup, 10)))
    seconds <- list(call = time_limit %||% (10 + 2e-4 * longest), run = Inf)
    trial <- new_trial(list(prepared), spinner, seeds[-1], seconds)
    search <- search_for_board(student, trial, offered)
    check_on_best_board(student, search, list(trial))[[1]]
  })
  check[c("failure", "mistake", "placing")] <- NULL
  check
}

check_student_function <- function(fun, job, example, call, arg = "fun") {
  if (!is.function(fun)) {
    hint <- "Pass the function itself, with no brackets or quotes: {.code %s}."
    wanted <- paste("a function that", job)
    abort_argument(fun, arg, wanted, call, sprintf(hint, example))
  }
}

check_time_limit <- function(x, call, arg = "time_limit") {
  if (!is.null(x) && !(is.numeric(x) && length(x) == 1 && isTRUE(x > 0))) {
    abort_argument(x, arg, "a number of seconds above 0", call)
  }
  if (!is.null(x)) as.double(x)
}

draw_seeds <- function(n) {
  sample.int(999999999L, n, replace = TRUE)
}

board_code <- function(expression, is_default) {
  if (is_default) "chancegames::standard_board()" else deparse_code(expression)
}
