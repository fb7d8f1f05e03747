# A set-up is everything about a game but its spins: `n_players`, `spinner`
# (the faces), `board` and `rules`.

# Checks a set-up, and returns it with the engine's analysis. That costs far
# more than a game, so the last few are remembered by content.
prepare_cl <- function(n_players, spinner, board, rules, call = caller_env()) {
  request <- list(n_players, spinner, board, rules)
  for (prepared in the$recent) {
    if (identical(prepared$request, request)) {
      return(prepared)
    }
  }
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
  prepared <- from_engine(native_setup(engine_course(setup), n_players), call)
  prepared$setup <- setup
  prepared$request <- request
  prepared$prototypes <- lapply(
    c(chacha = "chacha", r = "r", spins = "spins"),
    game_prototype,
    setup
  )
  if (!changes_in_place(board)) {
    the$recent <- c(list(prepared), utils::head(the$recent, 7))
  }
  prepared
}

# A data.table can change without a copy, and so without the cache noticing.
changes_in_place <- function(board) {
  parts <- c(list(board), if (is.list(board)) unclass(board))
  any(vapply(parts, inherits, TRUE, "data.table"))
}

check_course <- function(spinner, board, rules, call) {
  list(
    spinner = check_spinner(spinner, call),
    board = check_board(board, call),
    rules = check_rules(rules, call)
  )
}

check_spinner <- function(spinner, call) {
  one <- length(spinner) == 1
  if (length(spinner) == 0 || !fits_integer(spinner) || (one && spinner < 1)) {
    wanted <- "a number of faces, 1 or more, or a vector of whole-number faces"
    abort_argument(spinner, "spinner", wanted, call)
  }
  # Checked here, before a mistyped number of faces is spelled out in memory.
  n_faces <- if (one) spinner else length(spinner)
  if (n_faces > the$limits$faces) {
    abort(
      "limit",
      "{.arg spinner} has {format_count(n_faces)} faces, past the limit of
       {format_count(the$limits$faces)}.",
      call
    )
  }
  if (one) seq_len(spinner) else as.integer(spinner)
}

engine_course <- function(setup) {
  jumps <- jump_table(setup$board)
  c(
    engine_board(jumps$from, jumps$to, NA, n_squares(setup$board)),
    list(faces = setup$spinner),
    unclass(setup$rules)
  )
}

describe_setup <- function(setup) {
  faces <- setup$spinner
  rules <- setup$rules
  changed <- !mapply(identical, rules, the$rules)
  c(
    paste0(
      count_of(setup$n_players, "player"),
      ", ",
      describe_board(setup$board)
    ),
    paste0(
      "Spinner: ",
      if (length(faces) > 1 && identical(faces, seq_along(faces))) {
        paste("1 to", length(faces))
      } else {
        format_some(faces)
      },
      paste0("; ", names(rules), " = ", unlist(rules))[changed] |>
        paste(collapse = "")
    )
  )
}

# One warning for all the games of a call that ended without a winner.
warn_unfinished <- function(n_stuck, n_out_of_rounds, n_games, traps, rules) {
  n_unfinished <- n_stuck + n_out_of_rounds
  if (n_unfinished == 0) {
    return(invisible())
  }
  games <- function(n) if (n_games == 1) "It" else count_of(n, "game")
  subject <- if (n_games == 1) {
    "The game"
  } else {
    paste(format_count(n_unfinished), "of", games(n_games))
  }
  warn(
    "unfinished",
    paste(subject, "ended without a winner."),
    if (n_stuck > 0) {
      c(
        paste0(
          games(n_stuck),
          " left every player stuck: the last square cannot be reached from ",
          if (length(traps) > 1) "squares " else "square ",
          format_some(traps),
          "."
        ),
        "Change `spinner`, or `overshoot` in `cl_rules()`, or move a chute."
      )
    },
    if (n_out_of_rounds > 0) {
      paste0(
        games(n_out_of_rounds),
        " reached the limit of ",
        count_of(rules$max_rounds, "round"),
        ". Raise `max_rounds` in `cl_rules()`."
      )
    }
  )
}
