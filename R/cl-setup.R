# A set-up is everything about a game but its spins: `n_players`, `spinner`,
# `board` and `rules`.

# Checks a set-up, and returns it with the engine's analysis. That takes far
# longer than playing a game, so the last few results are kept, and are used
# again for equal arguments. Besides `setup`, `engine`, `traps` and
# `min_possible`, the result has the facts of rule_facts(), the `faces` that can
# come up, and `independent`: whether no player affects another.
prepare_cl <- function(n_players, spinner, board, rules, call = caller_env()) {
  prepared <- .External(
    find_recent,
    the$recent,
    n_players,
    spinner,
    board,
    rules
  )
  # A variable that the user's rule reads may have changed since the last call.
  fun <- prepared$fun
  if (
    !is.null(prepared) &&
      (is.null(fun) || gives_same_table(fun, prepared$setup))
  ) {
    return(prepared)
  }
  request <- list(n_players, spinner, board, rules)
  n_players <- check_integer(
    n_players,
    "n_players",
    call,
    limit = the$limits$players
  )
  setup <- c(
    list(n_players = n_players),
    check_course(spinner, board, rules, call)
  )
  rule <- own_rule(setup$rules)
  setup <- with_move_table(setup, call)
  prepared <- from_engine(native_setup(engine_course(setup), n_players), call)
  prepared <- c(prepared, rule_facts(setup$rules, call))
  interacting <- length(prepared$between_players) > 0
  prepared$independent <- n_players == 1 || !interacting
  prepared$faces <- possible_faces(setup$spinner)$face
  prepared$setup <- setup
  rngs <- c(chacha = "chacha", r = "r", spins = "spins")
  prototypes <- c(
    lapply(rngs, game_prototype, setup, has_bumps = interacting),
    lapply(c(counted = FALSE, kept = TRUE), sim_prototype, prepared)
  )
  # find_recent() needs the request first, and `$` finds early elements soonest.
  fun <- if (is.function(rule)) rule
  prepared <- c(
    list(request = request, fun = fun, engine = prepared$engine),
    list(prototypes = prototypes),
    prepared[names(prepared) != "engine"]
  )
  if (!changes_in_place(board)) {
    the$recent <- c(list(prepared), utils::head(the$recent, 7))
  }
  prepared
}

prepare_setup <- function(setup, call) {
  prepare_cl(setup$n_players, setup$spinner, setup$board, setup$rules, call)
}

# A data.table can change without a copy, and so without the cache noticing.
changes_in_place <- function(board) {
  parts <- c(list(board), if (is.list(board)) unclass(board))
  any(vapply(parts, inherits, TRUE, "data.table"))
}

check_course <- function(spinner, board, rules, call) {
  list(
    spinner = check_spinners(spinner, call),
    # The usual board and rules take longer to check than to solve.
    board = if (is_usual(board, "standard_board")) {
      board
    } else {
      check_board(board, call)
    },
    rules = if (is_usual(rules, "rules")) rules else check_rules(rules, call)
  )
}

is_usual <- function(x, name) {
  !is.null(x) && identical(x, the[[name]])
}

# A "course" is the board, the spinner and the rules. This puts them in the form
# that the engine takes. A rule of the user's own must have been through
# with_move_table().
engine_course <- function(setup, from_any_square = FALSE) {
  stopifnot(!is.function(own_rule(setup$rules)))
  jumps <- jump_table(setup$board)
  c(
    engine_board(jumps$from, jumps$to, NA, n_squares(setup$board)),
    engine_spinners(setup$spinner),
    unclass(setup$rules),
    from_any_square = from_any_square
  )
}
