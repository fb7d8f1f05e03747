# Judges one set of a student's games.
#
# A `trial` is a set of games to ask for. It has the arguments that the function
# is `given`, the `seeds`, the time limits in `seconds` for one `call` and for
# the whole `run`, and a `prepared` set-up for each board that would be right.
# student-desk.R explains `placing`.

new_trial <- function(prepared, spinner, seeds, seconds) {
  setup <- prepared[[1]]$setup
  given <- list(
    n_players = setup$n_players,
    spinner = if (is.vector(spinner, "numeric")) spinner else setup$spinner,
    rules = setup$rules,
    faces = if (!is_several(setup$spinner)) spinner_faces(setup$spinner),
    prob = if (!is_several(setup$spinner)) spinner_prob(setup$spinner),
    n_jumps = lapply(setup$board[c("chutes", "ladders")], nrow)
  )
  list(given = given, seeds = seeds, seconds = seconds, prepared = prepared)
}

play_trial <- function(student, trial, placing) {
  run <- student$ask(
    "play_their_games",
    trial$given,
    placing,
    trial$seeds,
    trial$seconds$call,
    trial$seconds$run
  )
  run$placing <- placing
  run$draw_in <- function(seeds) {
    student$ask("their_draw", trial$given, placing, seeds, trial$seconds$call)
  }
  run
}

# Checks each of `trials` in turn, and stops at the first that fails. If several
# boards are right, it returns the checks for the one that fits best. Together,
# the checks fail a right game with a probability of at most `alpha`.
check_trials <- function(student, trials, placing, alpha = 0.001) {
  runs <- list()
  best <- NULL
  for (board in seq_along(trials[[1]]$prepared)) {
    checks <- list()
    for (i in seq_along(trials)) {
      if (i > length(runs)) {
        runs[[i]] <- play_trial(student, trials[[i]], placing)
      }
      prepared <- trials[[i]]$prepared[[board]]
      checks[[i]] <- judge_run(
        runs[[i]],
        prepared,
        student,
        alpha / length(trials)
      )
      if (!isTRUE(checks[[i]]$ok)) {
        break
      }
    }
    if (passed_by_moves(checks)) {
      return(checks)
    }
    if (is.null(best) || merit(checks) > merit(best)) {
      best <- checks
    }
  }
  best
}

passed_by_moves <- function(checks) {
  isTRUE(last_of(checks)$ok) && checks[[1]]$method == "moves"
}

# How well some checks explain a function. A mistake that was found by comparing
# games move for move scores higher than a pass by statistics alone.
merit <- function(checks) {
  last <- last_of(checks)
  by_moves <- checks[[1]]$method == "moves" && checks[[1]]$n_games > 0
  wrong <- (last$n_wrong %||% last$n_games) / (last$n_games + 1)
  10 * by_moves + length(checks) + isTRUE(last$ok) - wrong - (last$n_games == 0)
}

judge_run <- function(run, prepared, student, alpha) {
  found <- if (length(run$seeds) == 0) {
    list(method = "moves")
  } else if (sets_own_seed(run)) {
    c(list(method = "distribution"), own_seed_finding(run, "games"))
  } else {
    compare_with_right(run, prepared, alpha)
  }
  if (!is.null(run$failure)) {
    failure <- word_failure(run$failure, word_endless_game(prepared))
    # The games before a failure are not a random sample, so they are compared
    # only move for move, and not by statistics.
    moves <- if (found$method == "moves") found$problems
    found <- list(
      method = found$method,
      problems = c(failure, moves),
      seed = run$failure$seed
    )
  }
  ok <- length(found$problems) == 0
  n_games <- length(run$seeds)
  check <- list(
    ok = ok,
    method = found$method,
    problems = as.character(found$problems),
    notes = as.character(c(
      word_close_notes(run, found$method),
      word_notes(run)
    )),
    n_games = n_games,
    seed = found[["seed"]],
    field = found$field,
    game = found$game,
    setup = prepared$setup,
    n_wrong = found$n_wrong,
    suspect = found$suspect,
    call = call_text(student$names$play_cl, run$arguments, run$placing),
    judged = TRUE,
    board = NULL,
    replay = if (!ok) {
      seeds <- found$seeds %||% found[["seed"]]
      witness(student, "play_cl", run, seeds, run$placing, n_games)
    },
    spins_singly = found$spins_singly,
    failure = run$failure,
    mistake = found$mistake,
    placing = run$placing
  )
  check <- structure(check, class = "cl_check")
  if (is.null(found$doubt)) check else unjudged(check, found$doubt)
}

# A check with no verdict, for the reason that `cause` gives. It loses the
# fields that hold the `evidence` of a mistake.
unjudged <- function(
  check,
  cause,
  evidence = c(
    "seed",
    "field",
    "game",
    "n_wrong",
    "suspect",
    "replay",
    "mistake"
  )
) {
  check[evidence] <- list(NULL)
  check[c("ok", "judged", "problems")] <- list(NA, FALSE, cause)
  check
}

# Whether the function sets a seed of its own. Its calls then end in the same
# state whatever our seed was, or else in a different state for the same seed.
sets_own_seed <- function(run) {
  n <- length(run$seeds)
  same <- run$marks[-1] == run$marks[-n] & run$seeds[-1] != run$seeds[-n]
  (n > 1 && mean(same) > 0.5) ||
    (isFALSE(run$repeats) && "set.seed" %in% run$code)
}

# Two calls show it: one seed gives two results, or two seeds give one.
own_seed_finding <- function(run, things) {
  seeds <- run$seeds[if (isFALSE(run$repeats)) c(1, 1) else 1:2]
  list(problems = word_own_seed(run, things), seeds = seeds)
}
