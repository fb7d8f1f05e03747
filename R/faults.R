# The message for each error ("fault") that the engine reports. Templates can
# use the fault's fields: see src/rust/src/fault.rs.

word_fault <- function(fault) {
  switch(
    fault$kind,
    memory = wording(
      "memory",
      "There is not enough memory: a request for {bytes} bytes failed.",
      i = "Ask for less, or simulate with {.code keep_games = FALSE}."
    ),
    limit = wording("limit", word_limit(fault$what)),
    simd = wording(
      "argument",
      "{.envvar CHANCEGAMES_SIMD} names vector instructions that this computer
       cannot use.",
      i = paste0(
        "Unset it, or choose from ",
        toString(describe_values(c("none", native_simd()))),
        "."
      )
    ),
    show = word_show_fault(fault),
    rule = word_rule_fault(fault),
    unwinnable = wording(
      "unwinnable",
      "This {.arg board} cannot be finished with this {.arg spinner} and these
       {.arg rules}: no spins lead from square {start} to square {last}.",
      i = "Change the spinner, move a chute, or try
           {.code rules = cl_rules(overshoot = \"win\")}.",
      i = "If you set {.arg enter_on}, {.arg streak} or {.arg on_move}, check
           that they let a player move."
    ),
    too_extreme = wording(
      "limit",
      "This {.arg board} is too hard to finish for its answers to be computed.",
      x = "A mean is past the limit of 1e150 turns, or the probability of
           finishing is below 1e-290.",
      i = "Use fewer or shorter chutes."
    ),
    no_room = wording(
      "impossible",
      word_no_room(fault),
      i = "Ask for fewer or shorter jumps, or raise {.arg n_rows} or
           {.arg n_cols}."
    ),
    not_found = wording(
      "not_found",
      "A board that meets the request was not found.",
      if (fault$traps) {
        c(
          x = "On every board tried, a player could get stuck.",
          i = "Change {.arg spinner} or {.arg rules}, such as {.arg overshoot}."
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
  too_large <- function(cost) {
    c(
      paste0("Solving this board would ", cost, ", past the limit of {limit}."),
      i = "Use a smaller board, fewer or shorter chutes, or simpler rules."
    )
  }
  keep_less <- "Use {.fn simulate_cl} with {.code keep_games = FALSE}."
  switch(
    what,
    Squares = c(
      "{.arg n_rows} times {.arg n_cols} is {got} squares, past the limit of
       {limit}.",
      i = "Use fewer rows or columns."
    ),
    SquaresToSolve = c(squares("to solve."), i = "Or use {.fn simulate_cl}."),
    SquaresInMatrix = squares("for a transition matrix."),
    Moves = c(
      "The squares of {.arg board} times the distinct faces of {.arg spinner}
       (times {.arg streak}, or 2, if players spin again) come to {got}, past
       the limit of {limit}.",
      i = "Use a smaller board or spinner."
    ),
    Streak = "{.arg streak} in {.arg rules} is {got}, past the limit of
              {limit}.",
    SpinsInTurn = c(
      "A turn would take {got} spins on average, past the limit of {limit}.",
      i = "List fewer faces in {.arg again_on}, or set {.arg streak}."
    ),
    Faces = "The spinners have {got} faces in all, past the limit of {limit}.",
    Spinners = "There are {got} spinners, or players with their own, past the
                limit of {limit}.",
    TurnsToChoose = ,
    Improvements = c(
      "The games on this board are too long for the spinners to be compared
       exactly.",
      i = "The limits are a mean of a billion turns, and 1,000 rounds of
           improvement. Use a board with fewer long chutes."
    ),
    TurnEnds = c(
      "A turn can end on too many squares: the table of them has more entries
       than the limit of {limit}.",
      i = "Use a smaller board, or {.fn simulate_cl}."
    ),
    StartsToSolve = c(
      "The players start on {got} different squares, past the limit of {limit}
       to solve.",
      i = "Use {.fn simulate_cl}."
    ),
    JointPositions = c(
      "This game is too large to solve with {.arg bump}: the number of squares
       to the power of {.arg n_players} is past the limit of {limit}.",
      i = "Use {.fn simulate_cl}, or fewer players."
    ),
    SquaresToDesign = c(
      "{.arg n_rows} times {.arg n_cols} is {got} squares, past the limit of
       {limit} for a designed board.",
      i = "Use fewer rows or columns, or {.fn make_random_board}."
    ),
    ChainMoves = c(
      "This game's Markov chain has more moves than the limit of {limit}.",
      i = "Use a smaller board or spinner, or a lower {.arg streak}."
    ),
    ChainEntries = too_large("store {got} numbers"),
    ChainWork = ,
    JumpsWork = too_large("take {got} multiplications"),
    TurnsWork = c(
      "Reaching the last of {.arg turns} would take {got} multiplications, past
       the limit of {limit}.",
      i = "Ask for earlier turns, or use a smaller board."
    ),
    RowsOfTurns = c(
      "The table would have {got} rows, past the limit of {limit}.",
      i = "Ask for fewer {.arg turns}."
    ),
    RowsOfChances = c(
      "The table would have {got} rows, past the limit of {limit}.",
      i = "Replay the start of the game, with {.arg spins} in {.fn play_cl}."
    ),
    OwnMoves = ,
    OwnDepth = c(
      if (what == "OwnMoves") {
        "{.arg on_move} leads to more moves than the limit of {limit}."
      } else {
        "{.arg on_move} still leads to new moves after the limit of {limit}
         spins."
      },
      i = "If its memory grows without end, stop that, as in
           {.code memory = min(move$memory + 1, 3)}. Otherwise use a smaller
           board or spinner."
    ),
    Wheel = c(
      "The faces of {.arg spinner}, times the different chances in
       {.arg on_move}, come to {got}, past the limit of {limit}.",
      i = "Round {.arg prob} to fewer digits."
    ),
    RowsOfCounts = ,
    CountsEntries = ,
    CountsWork = c(
      "This game is too large for its jumps to be counted exactly.",
      x = "It would take {got} rows, numbers or steps, past the limit of
           {limit}.",
      i = "Use the table {.code simulate_cl()$players}."
    ),
    KeptRows = c(
      "Keeping {.arg n_games} games takes {got} rows, past the limit of
       {limit}.",
      i = "Use {.code keep_games = FALSE}: the summaries are the same."
    ),
    KeptTurns = c(
      "A game had {got} turns or jumps, past the limit of {limit} for a kept
       game.",
      i = keep_less
    ),
    RowsOfMoves = c(
      "This game has more moves than the limit of {limit} rows.",
      i = keep_less
    ),
    RowsOfLengths = c(
      "The table of lengths has more rows than the limit of {limit}.",
      i = "Lower {.arg n_players}, or {.arg max_rounds} in {.arg rules}."
    ),
    "The number of {tolower(what)} must be from 1 to {limit}, not {got}."
  )
}

word_no_room <- function(fault) {
  parts <- switch(
    fault$constraint,
    Count = c("jump", "({.arg n_chutes} plus {.arg n_ladders})"),
    ChuteCount = c("chute", "({.arg n_chutes})"),
    ShortestChute = c("chute", "as long as {.arg shortest_chute}"),
    ShortestLadder = c("ladder", "as long as {.arg shortest_ladder}"),
    Spacing = c("jump", "with this {.arg min_spacing}"),
    SpacedChutes = c(
      "chute",
      "with this {.arg shortest_chute} and {.arg min_spacing}"
    ),
    SpacedLadders = c(
      "ladder",
      "with this {.arg shortest_ladder} and {.arg min_spacing}"
    )
  )
  paste(
    count_of(fault$count, parts[[1]]),
    parts[[2]],
    if (fault$count == 1) "needs" else "need",
    "{needed} squares, but this board has {last}."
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
