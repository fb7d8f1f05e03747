# Everything that happened in a game, which the engine finds by playing its
# spins again. Only the game's `setup`, spins and outcomes are read. Returns two
# data frames.
#
# `moves` has a row for each spin or missed turn: the columns of a game's own
# `moves`, and
# * `from`, the square on which the spin began;
# * `overshot` and `undershot`, whether it would have led past the last square
#   or below square 0;
# * `cancelled`, whether it was not played;
# * `ends_turn`, whether it was the last of its turn;
# * `loses_turn`, whether it cost the player their next turn.
#
# `steps` has a row for each movement of a piece, in order: `move` (the row of
# `moves` that caused it), `player`, `kind`, `from` and `to`. A move begins with
# a step of the kind "spin", "cancelled" or "missed", even if the piece stayed
# put. Then come each "chute" and "ladder", and then each "bump".
trace_game <- function(game, call = NULL) {
  prepared <- prepare_setup(game$setup, call)
  trace <- native_trace(prepared$engine, spins_of(game), outcomes_of(game)) |>
    from_engine(call)
  trace$steps$kind <- trace$kinds[trace$steps$kind]
  list(
    moves = do.call(new_frame, trace$moves),
    steps = do.call(new_frame, trace$steps)
  )
}

spins_of <- function(game) {
  as.integer(.subset2(.subset2(game, "moves"), "spin"))
}

outcomes_of <- function(game) {
  as.integer(.subset2(.subset2(game, "moves"), "outcome"))
}

# The columns of a game's `moves`, without its missed turns.
played_moves <- function(game) {
  moves <- .subset2(game, "moves")
  lapply(moves, `[`, !is.na(.subset2(moves, "spin")))
}

is_jump <- function(steps) {
  steps$kind %in% c("chute", "ladder")
}

# Each of a board's jumps, or of a trace's steps, as text. A rule of the user's
# own can make jumps that the board does not have.
jump_key <- function(jumps) {
  paste(jumps$from, jumps$to)
}

# Jumps that follow one another share a frame, as one step of the kind "jumps".
join_jumps <- function(steps) {
  jump <- is_jump(steps)
  follows <- jump & c(FALSE, utils::head(jump, -1))
  joined <- steps[!follows, ]
  frame <- cumsum(!follows)
  joined$to[frame] <- steps$to
  joined$kind[frame[follows]] <- "jumps"
  joined
}

# What a simulation counts for its table `squares`, from square 0, for games
# that have been played.
replay_squares <- function(games, at_turn, prepared, call) {
  spins <- lapply(games, spins_of)
  native_count_squares(
    prepared$engine,
    unlist(spins),
    lengths(spins),
    unlist(lapply(games, outcomes_of)),
    at_turn
  ) |>
    from_engine(call)
}

check_game <- function(game, call) {
  if (!inherits(game, "cl_game")) {
    abort_argument(game, "game", "one game from play_cl()", call)
  }
}
