#' Check a home-made game of Chutes and Ladders
#'
#' Plays your own function many times, and says whether it follows the rules in
#' [cl_rules()] and, if not, where it goes wrong.
#'
#' @section What your function returns:
#' A list with `winner` (a player's number, or `NA` for an unfinished game) and
#' with `turns`, `chutes` and `ladders` (one count for each player). Doubles,
#' names and other fields do no harm. A named vector or a data frame will do.
#'
#' @section Move for move:
#' If `fun` takes each spin as `sample(1:6, 1)` does, players in turn, then it
#' must give just what `play_cl(rng = "r")` gives after the same [set.seed()].
#' This is the method `"moves"`. One wrong game is enough, so it finds any
#' mistake that changes a result in `n_games` games. The report has the first
#' seed and field that differ, the right moves, and what the wrong games have in
#' common, such as a square.
#'
#' How `fun` spins is inferred from how far it moves R's generator, and from how
#' its games follow the right ones. A few dozen games are enough to tell.
#'
#' @section By statistics:
#' If `fun` draws in another way, such as `ceiling(6 * runif(1))`, its results
#' are tested instead. This is the method `"distribution"`. Lengths and winners
#' are held against [solve_cl()]. Chutes, ladders and their links with the turns
#' are held against a large run of [simulate_cl()], as is everything on a board
#' too large to solve. Every test is exact or conservative for any `n_games`,
#' and together they fail **a right game at most once in 1,000 checks**.
#'
#' With 2,000 games on the standard board, statistics **can** detect:
#'
#' * impossible results, such as turns that do not fit the winner, or a game
#'   shorter than the shortest;
#' * a wrong spinner, the wrong rule for passing the last square, or counts that
#'   are swapped or given to the wrong player;
#' * a chute or ladder that is missing or far out of place, if many games use it
#'   and it matters to their length.
#'
#' They **cannot** be relied on to detect a jump that is out by a few squares,
#' or a mistake that adds one turn to some games or touches few of them. Nor can
#' they name the square. A pass is evidence, not proof: for a sharper check,
#' raise `n_games` or, far better, spin with `sample()`.
#'
#' Neither method sees a mistake that the set-up never calls on. To test that
#' jumps do not chain, use a board on which one ends where another starts.
#'
#' @section Functions that misbehave:
#' It is a problem, not an error, if `fun` fails, returns the wrong thing, sets
#' its own seed or never returns. What it prints is hidden. A warning, or a
#' flood of printing, gets a note but does not fail a right game.
#'
#' By default, a game that runs for a second is stopped and played again with
#' more time: 2 seconds if it has spun far more than any game needs, and
#' otherwise 8, then 40 if it is still getting on. Set-ups with very long games
#' get more. The limits use [setTimeLimit()], so they replace one of your own
#' until R is back at the prompt, and they cannot stop compiled code or a wait
#' for input. `fun` runs in your session: check only code that you would run.
#'
#' @inheritParams play_cl
#' @param fun `function`. Takes no arguments and plays one game, with the set-up
#'   that the other arguments describe.
#' @param n_games `numeric(1)`. The number of games to play, at most 1,000,000.
#' @param time_limit `numeric(1)` or `NULL`. The seconds that one game may take.
#'   `NULL` adapts to the function and the set-up.
#'
#' @return A list of class `cl_check`, which prints as a report:
#'
#' | Field | Meaning |
#' |---|---|
#' | `ok` | Whether no problem was found. |
#' | `method` | `"moves"` or `"distribution"`. |
#' | `problems` | Sentences that say what is wrong. |
#' | `notes` | Sentences of advice, which do not affect `ok`. |
#' | `n_games` | The games that `fun` completed. |
#' | `seed` | The seed of the first game that went wrong, or `NULL`. |
#' | `field` | The first field that differs in that game, or `NULL`. |
#' | `game` | With `"moves"`, the right game for that seed, or `NULL`. |
#' | `setup` | What `fun` was checked against. |
#'
#' If `fun` completes no game, `method` is `"moves"`.
#' @seealso `vignette("teachers")` for marking a whole class.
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
  check_game_function(fun, call)
  prepared <- prepare_cl(n_players, spinner, board, rules)
  most <- min(1e6, 1e7 %/% prepared$setup$n_players)
  n_games <- check_number(n_games, "n_games", call, limit = most)
  check_time_limit(time_limit, call)
  seeds <- with_seed(seed, sample.int(999999999L, n_games + 1, replace = TRUE))
  # Every game has a seed of its own, and none of them outlives the check.
  found <- with_seed(seeds[[1]], examine(fun, seeds[-1], prepared, time_limit))
  check <- list(
    ok = length(found$problems) == 0,
    method = found$method,
    problems = as.character(found$problems),
    notes = as.character(found$notes),
    n_games = found$n_games,
    seed = found[["seed"]],
    field = found[["field"]],
    game = if (found$method == "moves" && !is.null(found[["seed"]])) {
      right_game(prepared$setup, seed = found[["seed"]])
    },
    setup = prepared$setup
  )
  structure(check, class = "cl_check")
}

check_game_function <- function(fun, call) {
  if (!is.function(fun)) {
    hint <- "Pass the function itself, with no brackets or quotes:
             {.code check_play_cl(my_game)}."
    abort_argument(fun, "fun", "a function that plays one game", call, hint)
  }
}

check_time_limit <- function(x, call) {
  if (!is.null(x) && !(is.numeric(x) && length(x) == 1 && isTRUE(x > 0))) {
    abort_argument(x, "time_limit", "a number of seconds above 0", call)
  }
}

# The chance of failing a right game, by cause. They add up to 1 in 1,000.
false_alarms <- c(results = 8.9e-4, following = 1e-4, repeats = 1e-5)

# Plays and judges. Returns `method`, `problems`, `notes`, `n_games` and perhaps
# `seed` and `field`.
examine <- function(fun, seeds, prepared, time_limit) {
  setup <- prepared$setup
  pilot <- right_sample(setup, 200)
  right <- play_right_games(seeds, setup)
  longest <- max(total_turns(pilot), total_turns(right$results))
  run <- play_their_games(fun, seeds, setup, new_clock(time_limit, longest))
  n_games <- length(run$seeds)
  found <- if (n_games == 0) {
    list(method = "moves")
  } else {
    right <- first_games(right, n_games)
    judge_games(run, right, prepared, mean(total_turns(pilot)))
  }
  if (!is.null(run$failure)) {
    # The games before a failure are no fair sample, so only their moves count.
    found <- list(
      method = found$method,
      problems = c(
        word_failure(run$failure, fun, prepared),
        if (found$method == "moves") found$problems
      ),
      seed = run$failure$seed
    )
  }
  c(found, list(notes = word_noise(run), n_games = n_games))
}

judge_games <- function(run, right, prepared, mean_length) {
  setup <- prepared$setup
  differs <- rowSums(run$results != right$results) > 0
  if (!any(differs)) {
    return(list(method = "moves"))
  }
  size <- reference_size(length(differs), setup$n_players, mean_length)
  reference <- right_sample(setup, size)
  if (repeats_itself(run, reference)) {
    return(list(method = "distribution", problems = word_repeats(run)))
  }
  spinning <- study_spinning(run, right, differs, reference, setup)
  if (spinning$certain) {
    return(explain_moves(run, right, differs, setup))
  }
  found <- find_impossible(run, prepared)
  if (is.null(found)) {
    found <- list(problems = test_results(run$results, reference, setup))
  }
  if (length(found$problems) == 0) {
    return(list(method = "distribution"))
  }
  if (!spinning$likely) {
    found$problems <- c(found$problems, word_next_step(setup$spinner))
    return(c(found, list(method = "distribution")))
  }
  # The game is wrong however it spins, so a likely match is safe to report.
  moves <- explain_moves(run, right, differs, setup)
  moves$problems <- c(moves$problems, found$problems)
  moves
}
