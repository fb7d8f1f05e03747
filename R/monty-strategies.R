# What a contestant does when the host offers the switch. A user's function
# answers with a closed door, or with a probability for each door.

a_final_door <- paste(
  "the number of one closed door, or a probability for each door, with 0 for",
  "an open door and a total of 1"
)

check_strategy <- function(strategy, call) {
  wanted <- '"switch", "stay" or a function(pick, opened)'
  if (is.function(strategy)) {
    if (!takes_arguments(strategy, 2)) {
      hint <- "The function must take two arguments, even if it ignores one."
      abort_argument(strategy, "strategy", wanted, call, hint)
    }
  } else if (!rlang::is_string(strategy, c("switch", "stay"))) {
    abort_argument(strategy, "strategy", wanted, call)
  }
  strategy
}

check_strategies <- function(strategies, call) {
  taken <- c("stay", "switch", "prize", "pick")
  params <- c("pick", "opened")
  check_named_functions(strategies, "strategies", params, taken, call)
}

is_final_door <- function(answer, opened, n_doors) {
  if (length(answer) == 1) {
    is_whole(answer) && answer >= 1 && answer <= n_doors && !answer %in% opened
  } else {
    are_weights(answer, n_doors) &&
      in_door_order(answer) &&
      abs(sum(as.double(answer)) - 1) <= 1e-8 &&
      all(answer[opened] == 0)
  }
}

# Adds what each strategy does in every situation.
add_strategies <- function(setup, strategies, call) {
  strategies <- check_strategies(strategies, call)
  if (length(strategies) > 0) {
    situations <- from_engine(native_monty_situations(setup), call)
    situations$opened <- split_doors(situations$opened, setup$n_opened)
    setup$strategies <- final_doors(strategies, situations, setup, call)
  }
  setup
}

# For each strategy, a door for each situation. If it ever answers with
# probabilities, it has a matrix of them, with a column for each situation.
final_doors <- function(strategies, situations, setup, call) {
  instead <- "To choose at random, return a probability for each door, as in
              {.code ifelse(1:3 == opened, 0, 0.5)}."
  as_chances <- function(answer) {
    if (length(answer) == 1) {
      as.double(seq_len(setup$n_doors) == c(answer))
    } else {
      as.double(answer)
    }
  }
  ask <- function(strategy, label) {
    arg <- element_of("strategies", label)
    answers <- call_in_each(strategy, situations, arg, instead, call)
    valid <- mapply(is_final_door, answers, situations$opened, setup$n_doors)
    check_returned(answers, valid, situations, arg, a_final_door, call)
    if (all(lengths(answers) == 1)) {
      as.integer(unlist(answers))
    } else {
      vapply(answers, as_chances, double(setup$n_doors))
    }
  }
  Map(ask, strategies, names(strategies))
}

# The final door that `strategy` chooses in one game.
final_door <- function(game, strategy, setup, call) {
  if (!is.function(strategy) || !game$offered) {
    return(
      if (rlang::is_string(strategy, "stay")) game$pick else game$switched_to
    )
  }
  answer <- strategy(game$pick, game$opened)
  if (!is_final_door(answer, game$opened, setup$n_doors)) {
    abort(
      "argument",
      c(
        "{.arg strategy} must return {a_final_door}.",
        x = "It returned {describe(answer)}.",
        i = "Open: {format_some(game$opened)}. Closed:
             {format_some(setdiff(seq_len(setup$n_doors), game$opened))}."
      ),
      call
    )
  }
  if (length(answer) == 1) {
    as.integer(answer)
  } else {
    sample.int(setup$n_doors, 1, prob = answer)
  }
}

# The final door that each of `strategies` chooses in one game. `tosses` are the
# engine's random numbers for strategies that choose at random. They are the
# same as in the first game of a simulation.
own_choices <- function(game, strategies, tosses, setup, call) {
  if (!game$offered) {
    return(vapply(strategies, function(strategy) game$pick, 1L))
  }
  choose <- function(answer, toss) {
    if (is.matrix(answer)) {
      from_engine(native_drawn_door(answer, toss), call)
    } else {
      answer
    }
  }
  seen <- list(pick = game$pick, opened = list(game$opened))
  unlist(Map(choose, final_doors(strategies, seen, setup, call), tosses))
}
