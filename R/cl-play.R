#' Play one game of Chutes and Ladders
#'
#' Plays by the rules in [cl_rules()], and records every move. To summarise a
#' loop of games, collect them with [bind_games()]. [simulate_cl()] is the quick
#' way to play many.
#'
#' @param n_players `numeric(1)`. The number of players.
#' @param spinner `numeric`, `cl_spinner`, `cl_spinners` or `table`. One number
#'   `k` means the faces `1:k`. A longer vector means exactly those faces,
#'   repeats included. A face of 0 does not move the player, and a negative face
#'   moves them back. For faces that are not equally likely, see
#'   [make_spinner()]. For several spinners, see [spinner_by_player()].
#' @param board `cl_board`, or anything that [as_board()] accepts. The board.
#' @param ... Must be empty. Give the arguments after it by name.
#' @param rules `cl_rules`. House rules, from [cl_rules()].
#' @param spins `numeric` or `NULL`. Faces to replay, in order of play, in place
#'   of random ones. If they run out, the game stops quietly with no winner. A
#'   missed turn takes no spin, so an `NA` in its place is skipped.
#' @param outcomes `numeric` or `NULL`. Use it with `spins`, if [your own
#'   rule][own_rules] lists several possible outcomes for some moves. It gives
#'   the number of the outcome that happened in each of those moves, as in
#'   `game$moves$outcome`. An `NA` is skipped.
#' @param seed `numeric(1)`, `character(1)` or `NULL`. A seed for this call
#'   alone, as [set.seed()] takes it. With `NULL`, the result depends on your
#'   last call of `set.seed()`. See [randomness].
#' @param rng `character(1)`. The random number generator. `"chacha"` is fast.
#'   `"r"` spins exactly as `sample()` would, so a plain-R game, a loop of
#'   `play_cl()` and [simulate_cl()] agree move for move. Under `"chacha"`, a
#'   loop and `simulate_cl()` play different games after the first.
#'
#' @return A list of class `cl_game`:
#'
#' | Field | Meaning |
#' |---|---|
#' | `winner` | The player who won, or `NA`. |
#' | `turns`, `chutes`, `ladders` | Each player's turns, slides and climbs. |
#' | `total_turns` | The turns of all players together: the game's length. |
#' | `positions` | Each player's final square. |
#' | `close` | Whether a loser could have won with one more spin, or `NA`. |
#' | `moves` | A data frame with a row for each spin: see below. |
#' | `ending` | `"won"`, `"stuck"`, `"max_rounds"` or `"out_of_spins"`. |
#' | `rng` | Where the spins came from: `"chacha"`, `"r"` or `"spins"`. |
#' | `setup` | `n_players`, `spinner`, `board` and `rules`. |
#'
#' `moves` has `player`, `turn` (the player's own), `spin`, `landed` (the square
#' that the spin reached) and `square` (after any jump). Under the rules
#' `again_on` and `again_at`, a turn may have several rows. A missed turn has
#' one, with `NA` as its `spin`. For a spin that a streak cancels,
#' `landed` and `square` are where the player was sent.
#'
#' Under the rule `bump`, there is also `bumps`, with a row for each time that a
#' player was sent back: `move` (the row of `moves` that did it), `player`,
#' `from` and `to`. Under [a rule of your own][own_rules], `moves` also has
#' `memory` and `outcome`.
#' @export
#' @examples
#' game <- play_cl(n_players = 2, seed = 1)
#' game
#' head(game$moves)
#'
#' # A shortest game.
#' play_cl(spins = c(1, 6, 6, 1, 6, 1, 6))
play_cl <- function(
  n_players = 1,
  spinner = 6,
  board = standard_board(),
  ...,
  rules = cl_rules(),
  spins = NULL,
  seed = NULL,
  rng = c("chacha", "r"),
  outcomes = NULL
) {
  # This runs in students' loops, so the usual path calls as little as it can.
  if (...length() > 0L) {
    check_no_dots()
  }
  if (missing(board)) {
    board <- the$standard_board
  }
  if (missing(rules)) {
    rules <- the$rules
  }
  prepared <- .External(
    find_recent,
    the$recent,
    n_players,
    spinner,
    board,
    rules
  )
  if (is.null(prepared) || !is.null(prepared$fun)) {
    prepared <- prepare_cl(n_players, spinner, board, rules)
  }
  game <- if (
    missing(spins) && is.null(seed) && missing(outcomes) && missing(rng)
  ) {
    .External(one_game, prepared$engine, prepared$prototypes$chacha, FALSE)
  } else {
    play_as_asked(prepared, spins, outcomes, seed, rng, environment())
  }
  ending <- .subset2(game, "ending")
  if (is.null(ending) || ending != "won") {
    from_engine(game, environment())
    warn_unfinished(
      n_stuck = ending == "stuck",
      n_out_of_rounds = ending == "max_rounds",
      n_games = 1,
      traps = intersect(prepared$traps, game$positions),
      rules = prepared$setup$rules
    )
  }
  game
}

play_as_asked <- function(prepared, spins, outcomes, seed, rng, call) {
  rng <- check_rng(rng, call)
  if (is.null(spins) && is.null(outcomes)) {
    spins <- rng == "r"
  } else {
    outcomes <- check_outcomes(outcomes, spins, call)
    spins <- list(check_spins(spins, prepared, call), outcomes)
    rng <- "spins"
  }
  with_seed(
    seed,
    native_play(prepared$engine, prepared$prototypes[[rng]], spins),
    call
  )
}

# `spins` is a list of the spins and outcomes to replay. For a random game, it
# is TRUE to use R's own generator, and FALSE to use the package's.
native_play <- function(engine, prototype, spins) {
  .External(one_game, engine, prototype, spins)
}

check_rng <- function(rng, call) {
  check_choice(rng, c("chacha", "r"), "rng", call)
}

check_spins <- function(spins, prepared, call) {
  faces <- prepared$faces
  if (prepared$misses_turns && is.numeric(spins)) {
    spins <- spins[!is.na(spins)]
  }
  at <- if (is.numeric(spins)) match(spins, faces)
  if (is.null(at) || anyNA(at)) {
    bad <- if (is.numeric(spins)) spins[is.na(at)][[1]] else spins
    possible <- format_some(faces)
    wanted <- paste0("faces of the spinner (", possible, ")")
    abort_argument(bad, "spins", wanted, call)
  }
  faces[at]
}

check_outcomes <- function(outcomes, spins, call) {
  given <- if (is.atomic(outcomes)) outcomes[!is.na(outcomes)] else outcomes
  if (length(given) > 0 && !(fits_integer(given) && all(given > 0))) {
    abort_argument(outcomes, "outcomes", "whole numbers, 1 or more", call)
  }
  if (is.null(spins)) {
    abort("argument", "Give {.arg outcomes} together with {.arg spins}.", call)
  }
  as.integer(given)
}

#' @export
as.data.frame.cl_game <- function(x, ...) {
  x$moves
}

describe_ending <- function(game) {
  turns <- count_of(game$total_turns, "turn")
  switch(
    game$ending,
    won = paste0(
      "Player ",
      game$winner,
      " won after ",
      turns,
      if (game$setup$n_players > 1) " in all",
      if (game$close) ", in a close game",
      "."
    ),
    stuck = paste0("No winner: every player was stuck after ", turns, "."),
    max_rounds = paste0("No winner: `max_rounds` ran out after ", turns, "."),
    out_of_spins = paste0("No winner yet: the spins ran out after ", turns, ".")
  )
}

#' @export
print.cl_game <- function(x, ...) {
  cat_lines(
    "A game of Chutes and Ladders",
    describe_setup(x$setup),
    describe_ending(x),
    ""
  )
  shown <- utils::head(seq_along(x$turns), 10)
  facts <- rule_facts(check_rules(x$setup$rules, current_env()))
  count <- function(rows) tabulate(rows$player, max(shown))
  columns <- list(
    Player = shown,
    Turns = x$turns[shown],
    Spins = if (!facts$one_spin_a_turn) count(played_moves(x)),
    Chutes = x$chutes[shown],
    Ladders = x$ladders[shown],
    Bumped = if (!is.null(x[["bumps"]])) count(x$bumps),
    Square = x$positions[shown]
  )
  cat_table(lapply(columns[lengths(columns) > 0], format_count))
  if (length(x$turns) > 10) {
    cat_lines(paste("... and", count_of(length(x$turns) - 10, "more player")))
  }
  invisible(x)
}
