#' The Monty Hall problem
#'
#' @description
#' A prize is behind a random door, and you pick a door. The host opens
#' `n_opened` of the other doors, and then he may offer you a switch. If you
#' switch, you take one of the other closed doors at random. If he makes no
#' offer, you keep your pick.
#'
#' `play_monty()` plays one game. `simulate_monty()` plays many, and tests every
#' strategy on the same games. `solve_monty()` gives the exact probabilities.
#' For the probabilities after you have seen which door he opens, use
#' [posterior_monty()].
#'
#' @section Hosts:
#'
#' | `host` | Opens | Offers the switch |
#' |---|---|---|
#' | `"standard"` | Random doors, neither picked nor the prize | Always |
#' | `"crawl"` | The lowest-numbered empty, unpicked doors | Always |
#' | `"fall"` | Random unpicked doors | Unless he showed the prize |
#' | `"devilish"` | As the standard host | Only if the pick is the prize |
#' | `"angelic"` | As the standard host | Only if the pick is not the prize |
#' | [biased_host()] | As the standard host, but not evenly | Always |
#' | Your own | One door, by your weights | Unless he showed the prize |
#'
#' A host of your own is a `function(prize, pick)` that returns a weight for
#' each door, in order. He opens one door, and the probability of each is its
#' weight divided by the total. The picked door must have weight 0.
#'
#' @section Several prizes:
#' With `n_prizes`, each prize is behind a different door, and you win if your
#' final door has any of them. The standard host opens only empty doors, so
#' there can be at most `n_doors - n_opened - 1` prizes. The `"fall"` host makes
#' no offer if he shows a prize. The other hosts, and `prior`, are defined for
#' one prize only, so they give an error.
#'
#' @section Strategies of your own:
#' A strategy is a `function(pick, opened)` that returns your final door, which
#' must be closed. To leave it to chance, as when you flip a coin, return a
#' probability for each door. They must add up to 1, and an open door must have
#' 0. A strategy is used only when the host offers the switch. Adding strategies
#' does not change the games that a seed gives.
#'
#' Your host, and each of your `strategies`, is called once for each situation
#' that can arise, and not once for each game. So its answer must depend only on
#' its arguments, and it is an error if it draws random numbers.
#'
#' You can add up to 100 strategies, and 12 of them can use chance. With a host
#' or strategies of your own, a game can have at most 2,000,000 cases. That is
#' the number of possible picks, times the sets of doors that could be opened,
#' times the ways to place the prizes, doubled for each strategy that uses
#' chance. With one prize and one door opened, it allows 126 doors, or 1,414 if
#' you give `pick`.
#'
#' @inheritParams simulate_cl
#' @param pick `numeric(1)` or `NULL`. The door that you pick. With `NULL`, you
#'   pick at random in each game, and every door is equally likely.
#' @param prize `numeric` or `NULL`. The door with the prize, or a door for each
#'   of `n_prizes`. With `NULL`, it is drawn from `prior`.
#' @param strategy `character(1)` or `function`. What you do in this game:
#'   `"switch"`, `"stay"`, or a `function(pick, opened)` that returns the final
#'   door. This function is called during the game, so it may be random.
#' @param n_doors `numeric(1)`. The number of doors, from 3 to 10,000.
#' @param n_opened `numeric(1)`. The number of doors that the host opens, from 1
#'   to `n_doors - 2`.
#' @param host `character(1)` or `function`. How the host behaves: see "Hosts".
#' @param prior `numeric` or `NULL`. The probability that the prize is behind
#'   each door, in order. With `NULL`, the doors are equally likely. If the
#'   values do not add up to 1, they are divided by their total, with a message.
#' @param strategies `list` or `NULL`. A named list of functions, to compare
#'   with staying and switching: see "Strategies of your own".
#' @param n_prizes `numeric(1)`. The number of prizes: see "Several prizes".
#'
#' @return `play_monty()` returns a list of class `monty_game`, with `prize`,
#'   `pick`, `opened` (sorted), `offered`, `final`, `won` and `setup`. With
#'   `strategies`, it also has the final door of each in `choices`, and whether
#'   each won in `wins`.
#'
#'   `simulate_monty()` and `solve_monty()` return a
#'   [strategy_result][summary.strategy_result]. A simulation's `games` has
#'   `game`, `prize`, `pick`, `offered`, a column for each strategy that says
#'   whether it won, and `opened`.
#'
#'   If the host opens several doors, `opened` is a list with a sorted vector
#'   for each game. That list is left out, with a message, if `n_games` times
#'   `n_opened` is more than 10,000,000. With the same seed, `play_monty()` can
#'   open different empty doors from game 1 of a simulation: see [randomness].
#'
#'   With several prizes, `prize` is such a list too. If it would hold more than
#'   10,000,000 doors, you must use `keep_games = FALSE`.
#' @seealso `vignette("monty-hall")`, [posterior_monty()], [can_open_door()].
#' @export
#' @examples
#' play_monty(pick = 1, seed = 1)
#'
#' simulate_monty(seed = 1)
#' solve_monty(n_doors = 100, n_opened = 98)
#' solve_monty(prior = c(0.5, 0.3, 0.2), pick = 3)
#' solve_monty(n_doors = 5, n_prizes = 2)
#'
#' # Flip a coin between the two closed doors.
#' coin <- function(pick, opened) ifelse(1:3 == opened, 0, 0.5)
#' solve_monty(strategies = list(coin = coin))
#'
#' # Switch only if the host opens door 3.
#' wary <- function(pick, opened) if (opened == 3) 2 else pick
#' solve_monty(host = "crawl", pick = 1, strategies = list(wary = wary))
#'
#' # A careless host, who sometimes shows the prize.
#' careless <- function(prize, pick) {
#'   weights <- c(1, 1, 1)
#'   weights[prize] <- 0.25
#'   weights[pick] <- 0
#'   weights
#' }
#' simulate_monty(host = careless, seed = 1)
play_monty <- function(
  pick = NULL,
  strategy = "switch",
  ...,
  n_doors = 3,
  n_opened = 1,
  host = "standard",
  prize = NULL,
  seed = NULL,
  prior = NULL,
  strategies = NULL,
  n_prizes = 1
) {
  call <- current_env()
  check_no_dots()
  setup <- monty_setup(n_doors, n_opened, host, call, prior, pick, n_prizes)
  prize <- check_prize_doors(prize, setup, call)
  strategy <- check_strategy(strategy, call)
  strategies <- check_strategies(strategies, call)
  game <- with_seed(seed, {
    game <- native_play_monty(setup, prize, length(strategies)) |>
      from_engine(call)
    game$final <- final_door(game, strategy, setup, call)
    game
  })
  tosses <- game$tosses
  game[c("switched_to", "tosses")] <- NULL
  game$won <- game$final %in% game$prize
  if (length(strategies) > 0) {
    game$choices <- own_choices(game, strategies, tosses, setup, call)
    game$wins <- vapply(game$choices, `%in%`, TRUE, game$prize)
  }
  # The game has its own field `pick`. The set-up keeps its copy only if the
  # host is a function, because the table of his weights depends on it.
  if (!is.function(host)) {
    setup$pick <- NULL
  }
  game$setup <- setup
  structure(game, class = "monty_game")
}

#' @rdname play_monty
#' @export
simulate_monty <- function(
  n_games = 10000,
  ...,
  n_doors = 3,
  n_opened = 1,
  host = "standard",
  prior = NULL,
  pick = NULL,
  strategies = NULL,
  keep_games = TRUE,
  threads = NULL,
  seed = NULL,
  n_prizes = 1
) {
  call <- current_env()
  check_no_dots()
  run <- check_run(n_games, keep_games, threads, call)
  setup <- monty_setup(n_doors, n_opened, host, call, prior, pick, n_prizes)
  setup <- add_strategies(setup, strategies, call)
  sim <- simulate_show(native_simulate_monty, setup, run, seed, call)
  if (run$keep_games && is.null(sim$games[["opened"]])) {
    inform(
      "dropped",
      paste0(
        "`games` has no column `opened`, because it would list more than ",
        format_count(native_most_doors_listed()),
        " doors."
      )
    )
  }
  sim
}

#' @rdname play_monty
#' @export
solve_monty <- function(
  n_doors = 3,
  n_opened = 1,
  host = "standard",
  ...,
  prior = NULL,
  pick = NULL,
  strategies = NULL,
  n_prizes = 1
) {
  call <- current_env()
  check_no_dots()
  setup <- monty_setup(n_doors, n_opened, host, call, prior, pick, n_prizes)
  monty_solution(add_strategies(setup, strategies, call), call)
}

monty_solution <- function(setup, call) {
  new_strategy_solution(from_engine(native_solve_monty(setup), call), setup)
}

# The names of the engine's columns, in its order.
monty_layout <- function(setup) {
  own <- names(setup[["strategies"]])
  list(
    numbers = c("prize", "pick", "opened"),
    facts = c("stay", "switch", "offered", own),
    strategies = c("stay", "switch", own),
    games = c("prize", "pick", "offered", "stay", "switch", own, "opened")
  )
}

#' @export
print.monty_game <- function(x, ...) {
  doors <- if (length(x$opened) == 1) "door" else "doors"
  one <- length(x$prize) == 1
  shown <- if (any(x$prize %in% x$opened)) {
    if (one) ", and shows the prize" else ", and shows a prize"
  }
  cat_lines(
    describe_show(x$setup),
    paste0("You pick door ", x$pick, "."),
    paste0("The host opens ", doors, " ", format_some(x$opened), shown, "."),
    if (!x$offered) {
      "He offers no switch."
    } else if (x$final == x$pick) {
      paste0("He offers a switch, and you stay with door ", x$final, ".")
    } else {
      paste0("He offers a switch, and you take door ", x$final, ".")
    },
    paste0(
      if (one) "The prize is behind door " else "The prizes are behind doors ",
      format_some(x$prize),
      ". You ",
      if (x$won) "win!" else "lose."
    ),
    sprintf(
      "The strategy %s ends on door %d, and %s.",
      encodeString(names(x[["choices"]]) %||% character(), quote = '"'),
      x[["choices"]],
      ifelse(x[["wins"]], "wins", "loses")
    )
  )
  invisible(x)
}
