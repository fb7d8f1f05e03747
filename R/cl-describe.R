# Set-ups, rules and what the rules do to a player, in words.

describe_setup <- function(setup) {
  rules <- upgrade_setup(setup)$rules
  changed <- rules[!mapply(identical, rules, the$rules)]
  as_code <- function(value) {
    if (!is.atomic(value)) {
      return("your own")
    }
    text <- format_some(value)
    if (length(value) > 1) paste0("c(", text, ")") else text
  }
  parts <- c(
    paste("Spinner:", describe_spinners(setup$spinner)),
    sprintf("%s = %s", names(changed), vapply(changed, as_code, ""))
  )
  c(
    paste0(
      count_of(setup$n_players, "player"),
      ", ",
      describe_board(setup$board)
    ),
    # A long line breaks after a rule or a number, not around an equals sign.
    gsub(" = ", "=", paste(parts, collapse = "; "), fixed = TRUE) |>
      strwrap(width = 72, exdent = 2) |>
      gsub(pattern = "=", replacement = " = ", fixed = TRUE)
  )
}

#' @export
print.cl_rules <- function(x, ...) {
  rules <- check_rules(x, current_env())
  cat_lines(
    "Chutes and Ladders rules",
    paste("  A spin past the last square:", rules$overshoot),
    paste("  Starting square:            ", format_some(rules$start)),
    paste("  Most rounds:                ", format_count(rules$max_rounds)),
    strwrap(house_rules_in_words(rules), indent = 2, exdent = 4),
    own_rule_in_words(rules)
  )
  invisible(x)
}

own_rule_in_words <- function(rules) {
  rule <- rules$on_move
  if (!is.null(rule)) {
    c(
      paste("  Memory at the start:        ", format_some(rules$memory)),
      if (is.function(rule)) {
        code <- deparse(rule, control = "useSource")
        c("  Your own rule:", paste0("    ", code))
      } else {
        paste("  Your own rule, as a table of", count_of(nrow(rule), "outcome"))
      }
    )
  }
}

# A sentence for each rule of the game.
rules_in_words <- function(rules) {
  rules <- upgrade_rules(rules)
  c(
    if (length(rules$start) > 1) {
      paste0("The players start on squares ", format_some(rules$start), ".")
    } else if (rules$start == 0) {
      "Every player starts off the board, on square 0."
    } else {
      paste0("Every player starts on square ", rules$start, ".")
    },
    "Players take turns, from player 1. On a turn, a player spins and moves
     forward by that many squares.",
    "A player who lands on the start of a chute or ladder goes to its end.",
    if (!rules$chain) "If another starts there, the player does not take it.",
    switch(
      rules$overshoot,
      stay = "A player whose spin would pass the last square does not move.",
      bounce = "A player whose spin would pass the last square bounces back
                by the squares left over, and takes any jump there.",
      win = "A spin that would pass the last square reaches it."
    ),
    house_rules_in_words(rules),
    "The first player to reach the last square wins at once.",
    if (rules$max_rounds != the$rules$max_rounds) {
      paste0(
        "A game that nobody has won after ",
        count_of(rules$max_rounds, "round"),
        " ends without a winner."
      )
    }
  ) |>
    gsub(pattern = "\\s+", replacement = " ")
}

# Writes "1, 2 or 3". Up to 1,000 numbers are listed, because a student needs
# all of them to write the game.
any_of <- function(numbers) {
  sub(", ([^, ]*)$", " or \\1", format_some(numbers, 1000))
}

house_rules_in_words <- function(rules) {
  c(
    if (!is.null(rules$enter_on)) {
      paste0(
        "A player on square 0 moves only by spinning ",
        any_of(rules$enter_on),
        "."
      )
    },
    if (!is.null(rules$again_on)) {
      c(
        paste0(
          "After spinning ",
          any_of(rules$again_on),
          ", a player spins again in the same turn, even if they did not move."
        ),
        if (is.finite(rules$streak)) streak_in_words(rules)
      )
    },
    special_squares_in_words(rules),
    if (rules$chain) {
      "A player who is taken to the start of another jump takes that one too."
    },
    if (rules$bump) {
      c(
        paste(
          "When a turn ends on a square where other players stand, they go",
          "back to where they started."
        ),
        if (!is.null(rules$lose_turn_at)) {
          "A player who is sent back must still miss a turn that they owe."
        }
      )
    }
  )
}

special_squares_in_words <- function(rules) {
  on <- function(squares, does) {
    if (!is.null(squares)) {
      where <- paste0(any_of(squares), ", after any jump,")
      paste("A player whose move ends on square", where, does)
    }
  }
  c(
    on(rules$lose_turn_at, "ends their turn and misses the next."),
    if (!is.null(rules$lose_turn_at)) {
      paste(
        "A missed turn counts as a turn, and has no spin. A player who must",
        "miss their next turn does not make a game close."
      )
    },
    on(rules$again_at, "spins again in the same turn."),
    if (!is.null(rules$again_at) && !is.null(rules$again_on)) {
      "No spin earns more than one other."
    },
    if (length(unlist(special_squares(rules))) > 0) {
      paste(
        "A spin that leaves a player in place, or bounces them back to it, is",
        "not a move. One that brings them back by a chute or ladder is."
      )
    }
  )
}

streak_in_words <- function(rules) {
  paste0(
    "If a turn has ",
    count_of(rules$streak, "such spin"),
    ", the last is not played: the turn ends, and the player ",
    switch(
      as.character(rules$on_streak),
      restart = "goes back to where they started the game",
      undo = "goes back to where the turn began",
      stop = "stays where they are",
      paste("goes to square", rules$on_streak)
    ),
    "."
  )
}

# What a player does in each of a trace's `steps`, given the `spin` behind it.
steps_in_words <- function(steps, spin) {
  goes <- ifelse(steps$from == steps$to, "stays on", "goes to")
  does <- function(kind, spin, goes) {
    switch(
      kind,
      spin = ,
      cancelled = paste("spins", spin, "and", goes),
      chute = "takes a chute to",
      ladder = "takes a ladder to",
      jumps = "takes the jumps to",
      bump = "is bumped back to",
      missed = "misses a turn, and stays on"
    )
  }
  paste(unlist(Map(does, steps$kind, spin, goes)), steps$to)
}

# Tells the user which rules were ignored because the answer is about one
# player. `subject` begins the sentence.
inform_one_player <- function(subject, rules) {
  for (name in rule_facts(rules)$between_players) {
    inform(
      "ignored",
      paste0(subject, " is for one player, so `", name, "` was ignored.")
    )
  }
}
