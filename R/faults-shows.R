# The words for each fault of a game show: see fault() in src/rust/src/shows.rs.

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
      x = "The possible picks, times the sets of doors to open, times the places
           for the prize, are past the limit of {limit}.",
      i = "Use fewer doors, or give {.arg pick}."
    ),
    strategies = wording(
      "limit",
      "You gave {got} strategies or advisers, past the limit of {limit}.",
      i = "Judge them in smaller groups. The same {.arg seed} gives each group
           the same games."
    ),
    random_advisers = wording(
      "limit",
      "{got} of the {.arg advisers} leave their advice to chance, past the limit
       of {limit}.",
      i = "Judge them in smaller groups."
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
