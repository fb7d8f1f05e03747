# The words for rules that do not fit the board, the spinner or the players.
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
    no_such_face = wording(
      "argument",
      "{.arg {rule}} in {.arg rules} lists {face}, which never comes up on this
       {.arg spinner}.",
      i = "Change {.arg {rule}} or {.arg spinner}."
    ),
    not_a_face = wording(
      "argument",
      "The game has a spin of {face}, which its spinner cannot show."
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
