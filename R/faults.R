# The words for each fault that the engine reports. Templates can use the
# fault's fields: see src/rust/src/fault.rs.

word_fault <- function(fault) {
  wording <- function(cause, ...) list(cause = cause, message = c(...))
  switch(
    fault$kind,
    memory = wording(
      "memory",
      "There is not enough memory: a request for {bytes} bytes failed.",
      i = "Ask for less, or simulate with {.code keep_games = FALSE}."
    ),
    limit = wording(
      if (fault$what == "n_opened") "argument" else "limit",
      word_limit(fault$what)
    ),
    start = wording(
      "argument",
      "{.arg start} in {.arg rules} must be before the last square, {last},
       not {start}."
    ),
    unwinnable = wording(
      "unwinnable",
      "This {.arg board} cannot be finished with this {.arg spinner}: no spins
       lead from square {start} to square {last}.",
      i = "Change the spinner, move a chute, or try
           {.code rules = cl_rules(overshoot = \"win\")}."
    ),
    no_room = wording(
      "impossible",
      paste(
        "This board is impossible:",
        word_constraint(fault$constraint),
        "at least {needed} squares, and there are {last}."
      ),
      i = "Ask for less, or raise {.arg n_rows} or {.arg n_cols}."
    ),
    not_found = wording(
      "not_found",
      "A board that meets the request was not found.",
      if (fault$traps) {
        c(
          x = "On every board tried, a player could get stuck.",
          i = "Change {.arg spinner}, or {.arg overshoot} in {.arg rules}."
        )
      },
      i = "Ask for fewer chutes and ladders, loosen their lengths or
           {.arg min_spacing}, or try another {.arg seed}."
    )
  )
}

word_limit <- function(what) {
  squares <- function(purpose) {
    c(
      paste(
        "{.arg board} has {got} squares, past the limit of {limit}",
        purpose
      ),
      i = "Use fewer rows or columns."
    )
  }
  keep_less <- "Use {.fn simulate_cl} with {.code keep_games = FALSE}."
  switch(
    what,
    squares = c(
      "{.arg n_rows} times {.arg n_cols} is {got} squares, past the limit of
       {limit}.",
      i = "Use fewer rows or columns."
    ),
    squares_to_solve = c(squares("to solve."), i = "Or use {.fn simulate_cl}."),
    squares_in_matrix = squares("for a transition matrix."),
    moves = c(
      "The squares of {.arg board} times the distinct faces of {.arg spinner}
       come to {got}, past the limit of {limit}.",
      i = "Use a smaller board or spinner."
    ),
    n_opened = c(
      "{.arg n_opened} must be at most {limit}, not {got}.",
      i = "The host must leave your pick and one more door closed."
    ),
    kept_rows = c(
      "Keeping {.arg n_games} games takes {got} rows, past the limit of
       {limit}.",
      i = "Use {.code keep_games = FALSE}: the summaries are the same."
    ),
    kept_turns = c(
      "A game took {got} turns, past the limit of {limit} for a kept game.",
      i = keep_less
    ),
    rows_of_moves = c(
      "This game has more moves than the limit of {limit} rows.",
      i = keep_less
    ),
    rows_of_lengths = c(
      "The table of lengths has more rows than the limit of {limit}.",
      i = "Lower {.arg n_players}, or {.arg max_rounds} in {.arg rules}."
    ),
    "{.arg {what}} must be from 1 to {limit}, not {got}."
  )
}

word_constraint <- function(constraint) {
  switch(
    constraint,
    count = "with two squares for each, {.arg n_chutes} and {.arg n_ladders}
             need",
    chute_count = "with two squares for each, and none on the last,
                   {.arg n_chutes} needs",
    shortest_chute = "{.arg n_chutes} with this {.arg shortest_chute} needs",
    shortest_ladder = "{.arg n_ladders} with this {.arg shortest_ladder} needs",
    min_spacing = "with this {.arg min_spacing}, the starts need",
    spaced_chutes = "{.arg min_spacing} and {.arg shortest_chute} need",
    spaced_ladders = "{.arg min_spacing} and {.arg shortest_ladder} need"
  )
}

# What is wrong with one jump, and what to do.
word_jump_fault <- function(fault) {
  switch(
    fault$kind,
    off_board = c(
      x = "Square {square} is off the board, which runs from 1 to {last}.",
      i = "Correct the square, or {.arg n_rows} and {.arg n_cols}."
    ),
    to_itself = c(
      x = "The jump from square {square} leads to the same square.",
      i = "Give it another end, or remove it."
    ),
    from_last = c(
      x = "A jump starts on the last square, {square}.",
      i = "The game is over there. Move the jump, or remove it."
    ),
    shared_start = c(
      x = "Two jumps start on square {square}.",
      i = "Move or remove one of them."
    ),
    direction = c(
      x = if (fault$to > fault$from) {
        "The chute from {from} to {to} goes up."
      } else {
        "The ladder from {from} to {to} goes down."
      },
      i = "Chutes go down and ladders go up. Swap its ends, or its type."
    )
  )
}
