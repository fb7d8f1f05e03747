# The error messages for the game shows: see fault() in src/rust/src/shows.rs.

word_show_fault <- function(fault) {
  switch(
    fault$what,
    doors = wording("limit", "{.arg n_doors} is past the limit of {limit}."),
    opened = wording(
      "argument",
      if (isTRUE(fault$observed)) {
        "{.arg opened} has {got} doors, but the host can open at most {limit}."
      } else {
        "{.arg n_opened} must be at most {limit}, not {got}."
      },
      i = "The host must leave your pick and one more door closed."
    ),
    malformed = wording(
      "argument",
      "The {.field setup} of this game has been changed, and is not valid."
    ),
    host_opens_one = wording(
      "argument",
      "A {.arg host} that is a function opens one door, not {got}.",
      i = "To open more doors, use a built-in host, such as \"standard\"."
    ),
    host_opens_pick = wording(
      "argument",
      "{.arg host} must give a weight of 0 to the door that was picked.",
      x = "With prize = {prize} and pick = {pick}, he could open door {pick}."
    ),
    branches = wording(
      "limit",
      "This game has too many cases for a host or strategy of your own.",
      x = "The possible picks, times the sets of doors to open, times the ways
           to place the prizes, are past the limit of {limit}. Each strategy
           that uses chance doubles the cases.",
      i = "Use fewer doors, or give {.arg pick}."
    ),
    strategies = wording(
      "limit",
      "You gave {got} strategies or advisers, past the limit of {limit}.",
      i = "Test them in smaller groups. The same {.arg seed} gives each group
           the same games."
    ),
    coins = wording(
      "limit",
      "{got} of your strategies or advisers use chance, past the limit of
       {limit}.",
      i = "Test them in smaller groups."
    ),
    prizes = wording(
      "argument",
      "{.arg n_prizes} must be at most {limit}, not {got}.",
      i = "One door must be empty, and the standard host needs enough empty
           doors to open, whichever you pick. Use more doors, or open fewer."
    ),
    several_prizes = wording(
      "argument",
      'With several prizes, {.arg host} must be "standard" or "fall", and there
       can be no {.arg prior}.',
      i = "The other hosts, and a prior, are defined for one prize only."
    ),
    prizes_listed = wording(
      "limit",
      "The table of games would list more prizes than the limit of {limit}.",
      i = "Use {.code keep_games = FALSE}, or fewer games."
    ),
    impossible_prize = wording(
      "impossible",
      "{.arg prize} is door {prize}, but its {.arg prior} is 0."
    ),
    impossible_observation = wording(
      "impossible",
      "This observation is impossible, so it has no posterior.",
      x = "With this {.arg pick}, the host would never offer you a switch after
           opening the doors in {.arg opened}.",
      i = "Check {.arg opened}, {.arg host} and {.arg prior}."
    )
  )
}
