# The error messages for rules that do not fit the board, the spinner or the
# players.
word_rule_fault <- function(fault) {
  switch(
    fault$problem,
    too_far = wording(
      "argument",
      "{.arg {rule}} in {.arg rules} must be before the last square, {last},
       not {square}."
    ),
    n_starts = wording(
      "argument",
      "{.arg start} in {.arg rules} has {n_starts} squares, but {.arg n_players}
       is {n_players}.",
      i = "Give one square, or one for each player."
    ),
    several_starts = wording(
      "argument",
      "This answer is for one player, but {.arg start} in {.arg rules} has
       different squares.",
      i = "Give that player's square alone."
    ),
    special_twice = wording(
      "argument",
      "Square {square} is in both {.arg lose_turn_at} and {.arg again_at}.",
      i = "Take it out of one of them."
    ),
    several_spinners = wording(
      "argument",
      "This answer is for one player, but {.arg spinner} has one for each of
       several.",
      i = "Give that player's spinner alone, or use {.fn solve_cl}."
    ),
    n_spinners = wording(
      "argument",
      "{.arg spinner} is for {got} players, but {.arg n_players} is
       {n_players}.",
      i = "Give {.fn spinner_by_player} one spinner for each player."
    ),
    starts_spinners = wording(
      "argument",
      "{.arg start} in {.arg rules} has {got} squares, but {.arg spinner} is for
       {n_players} players.",
      i = "Give one square, or one for each player."
    ),
    n_choices = wording(
      "argument",
      "{.arg spinner} has a choice for {got} squares, but this board needs
       {last}.",
      i = "Give one for each square from 0 to the last but one."
    ),
    choice = wording(
      "argument",
      "{.arg spinner} has been changed, and is not valid."
    ),
    choice_with_streak = wording(
      "argument",
      "With {.arg streak} in {.arg rules}, no one spinner is best on a square:
       it also depends on the spins so far in the turn.",
      i = "Leave out {.arg streak} here. You can then use the result under it,
           in {.fn solve_cl}."
    ),
    long_turn = wording(
      "limit",
      "A turn could go on for ever, or past the limit of {limit} spins on
       average.",
      i = "List fewer squares in {.arg again_at}, or faces in {.arg again_on}."
    ),
    long_own_turn = wording(
      "limit",
      "With this {.arg on_move}, a turn could go on for ever, or past the limit
       of {limit} spins on average.",
      i = "Return {.code again = TRUE} for fewer moves."
    ),
    n_memories = wording(
      "argument",
      "{.arg memory} in {.arg rules} has {got} numbers, but the number of
       players is {n_players}.",
      i = "Give one number, or one for each player."
    ),
    several_memories = wording(
      "argument",
      "This answer is for one player, but {.arg memory} in {.arg rules} has
       different numbers.",
      i = "Give that player's number alone, or use {.fn solve_cl}."
    ),
    choice_with_memory = wording(
      "argument",
      "With this {.arg on_move}, no one spinner is best on a square: it also
       depends on the player's memory.",
      i = "Leave out {.arg on_move} here. You can then use the result under it,
           in {.fn solve_cl}."
    ),
    other_table = wording(
      "argument",
      "{.arg on_move} in {.arg rules} is the table from an earlier result, and
       it lacks some of the moves that are needed here.",
      i = "Give the function again, as in {.code cl_rules(on_move = my_rule)}."
    ),
    outcome = wording(
      "argument",
      "A spin of {face} from square {from} has {n} outcomes, and the replay does
       not give a possible one.",
      i = "Give {.arg outcomes} with {.arg spins}, as in
           {.code outcomes = game$moves$outcome}."
    ),
    no_such_face = wording(
      "argument",
      "{.arg {rule}} in {.arg rules} lists {face}, which never comes up on this
       {.arg spinner}.",
      i = "Change {.arg {rule}} or {.arg spinner}."
    ),
    not_a_face = wording(
      "argument",
      "The game has a spin of {face}, which the spinner in use cannot show."
    ),
    endless_turn = wording(
      "argument",
      "A turn would never end, because {.arg again_on} in {.arg rules} lists
       every face of {.arg spinner}.",
      i = "Leave a face out of {.arg again_on}, or set {.arg streak}."
    ),
    endless_bumps = wording(
      "unwinnable",
      "Nobody can win, because with this {.arg spinner} the players would bump
       each other for ever.",
      i = "Use a spinner with more faces, or {.code bump = FALSE}."
    ),
    ring = wording(
      "board",
      "The jumps from square {square} lead round in a ring, so with
       {.code chain = TRUE} a move would never end.",
      i = "Move one of those jumps, or use {.code chain = FALSE}."
    ),
    weights = wording(
      "argument",
      "The weights of {.arg spinner} must be 0 or more, with a sum above 0."
    )
  )
}
