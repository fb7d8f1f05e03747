#' Check a home-made game of Chutes and Ladders
#'
#' Plays your own function many times, and says whether it follows the rules in
#' [cl_rules()] and, if not, where it goes wrong.
#'
#' @section Your function:
#' It plays one game. If it has arguments named `n_players` and `spinner`, it
#' gets those of the check. A weighted spinner arrives as a list of `faces` and
#' `prob`, or in two parts if there is also an argument named `prob`. Arguments
#' named `board` and `rules` are filled only if they have no default.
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
#' up. Other fields are ignored.
#'
#' @section Move for move:
#' The check sets a seed before each game, and works out the right game from the
#' same random numbers. This is the method `"moves"`, and it finds any mistake
#' that changes the result of one of the games. It knows these ways to spin:
#'
#' * with `sample()` or with `ceiling(k * runif(1))`, or with a roll of each die
#'   for [sum_of_dice()];
#' * one spin, one round or many spins at a time;
#' * with players taking turns, with a block of spins for each player, or with
#'   one player's whole game after another's.
#'
#' The report starts with the likeliest cause, such as a mistyped ladder. Then
#' it gives the first wrong game, and the right moves up to the first suspect
#' one. The check needs a few dozen games to be sure how a function spins.
#'
#' @section By statistics:
#' If `fun` spins in another way, or draws other random numbers too, its results
#' are compared with a large run of [simulate_cl()]. This is the method
#' `"distribution"`, and **its pass is weak**. With 2,000 games it finds
#' impossible results, a wrong spinner, and most jumps that are missing or far
#' out of place. It can miss a jump that is out by a few squares or a mistake
#' that touches few games, it cannot name the square, and it ignores `close`.
#'
#' Together, the tests of both methods fail **a right game at most once in 1,000
#' checks**. Neither sees a mistake that the set-up never calls on. To test that
#' jumps do not chain, use a board on which one ends where another starts.
#'
#' @section Functions that misbehave:
#' It is a problem in the report, not an error, if `fun` fails, returns the
#' wrong thing, sets its own seed or never returns. What it prints is hidden. A
#' warning, or a great deal of printing, gets a note but does not fail a right
#' game.
#'
#' The time limit uses [setTimeLimit()], so it replaces one of your own until R
#' is back at the prompt, and it cannot stop compiled code or a wait for input.
#' `fun` runs in your session, so check only code that you would run.
#' [grade_homework()] runs each student's code in a process of its own.
#'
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
#' | `ok` | Whether no problem was found. |
#' | `method` | `"moves"` or `"distribution"`. |
#' | `problems` | Sentences that say what is wrong, the likeliest cause first. |
#' | `notes` | Sentences of advice, which do not affect `ok`. |
#' | `n_games` | The games that `fun` completed. |
#' | `seed` | The seed of the first game that went wrong, or `NULL`. |
#' | `field` | The first field that differs in that game, or `NULL`. |
#' | `game` | With `"moves"`, the right game for that seed, or `NULL`. |
#' | `setup` | What `fun` was checked against. |
#' | `n_wrong` | With `"moves"`, how many games were wrong, or `NULL`. |
#' | `suspect` | The row of `game$moves` that `fun` may get wrong, or `NULL`. |
#' | `call` | How `fun` was called, as text. |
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
  name <- if (is.name(substitute(fun))) deparse(substitute(fun)) else "my_game"
  check_student_function(fun, "plays one game", "check_play_cl(my_game)", call)
  prepared <- prepare_cl(n_players, spinner, board, rules)
  most <- min(1e6, 1e7 %/% prepared$setup$n_players)
  n_games <- check_number(n_games, "n_games", call, limit = most)
  check_time_limit(time_limit, call)
  given <- given_setup(prepared$setup, spinner, board)
  # Every game has a seed of its own, and none of them outlives the check.
  seeds <- with_seed(seed, draw_seeds(n_games + 1))
  run <- with_seed(seeds[[1]], {
    longest <- max(total_turns(right_sample(prepared$setup, 10)))
    seconds <- time_limit %||% (10 + 2e-4 * longest)
    play_their_games(fun, given, seeds[-1], seconds)
  })
  with_seed(seeds[[1]], judge_run(run, prepared, name))
}

check_student_function <- function(fun, job, example, call) {
  if (!is.function(fun)) {
    hint <- "Pass the function itself, with no brackets or quotes: {.code %s}."
    wanted <- paste("a function that", job)
    abort_argument(fun, "fun", wanted, call, sprintf(hint, example))
  }
}

check_time_limit <- function(x, call) {
  if (!is.null(x) && !(is.numeric(x) && length(x) == 1 && isTRUE(x > 0))) {
    abort_argument(x, "time_limit", "a number of seconds above 0", call)
  }
}

draw_seeds <- function(n) {
  sample.int(999999999L, n, replace = TRUE)
}

# What play_their_games() needs to know, as plain data.
given_setup <- function(setup, spinner, board) {
  list(
    n_players = setup$n_players,
    spinner = if (is.vector(spinner, "numeric")) spinner else setup$spinner,
    board = board,
    rules = setup$rules,
    faces = spinner_faces(setup$spinner),
    prob = spinner_prob(setup$spinner),
    n_jumps = lapply(setup$board[c("chutes", "ladders")], nrow)
  )
}

# Makes the check from a student's games. `alpha` is the chance of failing a
# right game that all the tests share.
judge_run <- function(run, prepared, name, alpha = 0.001) {
  found <- if (length(run$seeds) == 0) {
    list(method = "moves")
  } else if (sets_own_seed(run)) {
    list(method = "distribution", problems = word_own_seed(run, "games"))
  } else {
    compare_games(run, prepared, alpha)
  }
  if (!is.null(run$failure)) {
    failure <- word_failure(run, word_endless_game(prepared))
    # The games before a failure are no fair sample, so only their moves count.
    moves <- if (found$method == "moves") found$problems
    found <- list(
      method = found$method,
      problems = c(failure, moves),
      seed = run$failure$seed
    )
  }
  check <- list(
    ok = length(found$problems) == 0,
    method = found$method,
    problems = as.character(found$problems),
    notes = as.character(word_notes(run)),
    n_games = length(run$seeds),
    seed = found$seed,
    field = found$field,
    game = found$game,
    setup = prepared$setup,
    n_wrong = found$n_wrong,
    suspect = found$suspect,
    call = paste0(name, "(", toString(run$arguments), ")")
  )
  structure(check, class = "cl_check")
}

# A game that differs from the right one fails the function only if a wrong
# set-up explains every game, or if it is sure how the function spins.
compare_games <- function(run, prepared, alpha) {
  ways <- likely_ways(run, prepared)
  way <- ways[[1]]
  right <- right_games(game_player(way, prepared), run$seeds)
  right$agree <- agreement(right$results, run$results)
  if (all(right$agree) && all(run$close == right$close, na.rm = TRUE)) {
    return(list(method = "moves", n_wrong = 0L))
  }
  cause <- diagnose(run, right, ways, prepared, 0.05 * alpha)
  sure <- all(right$agree) ||
    isTRUE(cause$proven) ||
    follows_way(way, run, right, prepared, 0.05 * alpha / length(ways))
  if (sure) {
    return(explain_moves(run, right, way, prepared, cause))
  }
  found <- test_results(run, prepared, mean(right$n_spins), 0.9 * alpha)
  c(list(method = "distribution"), found)
}
