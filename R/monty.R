#' The Monty Hall problem
#'
#' @description
#' A prize is behind a random door, and you pick a door. The host opens
#' `n_opened` of the others, then may offer a switch. A switcher takes one of
#' the other closed doors at random. Without an offer, the pick stands.
#'
#' `play_monty()` plays one game, `simulate_monty()` judges staying and
#' switching on the same many games, and `solve_monty()` gives the exact
#' chances.
#'
#' @section Hosts:
#'
#' | `host` | Opens | Offers the switch |
#' |---|---|---|
#' | `"standard"` | Random doors, neither picked nor the prize | Always |
#' | `"crawl"` | The lowest-numbered such doors | Always |
#' | `"fall"` | Random unpicked doors | Unless he showed the prize |
#' | `"devilish"` | As the standard host | Only if the pick is the prize |
#' | `"angelic"` | As the standard host | Only if the pick is not the prize |
#'
#' @inheritParams simulate_cl
#' @param pick,prize `numeric(1)` or `NULL`. The door that you pick, and the
#'   door with the prize. `NULL` is a random door.
#' @param strategy `character(1)` or `function`. `"switch"`, `"stay"`, or a
#'   `function(pick, opened)` that returns the final door. It is called after
#'   the doors are open, and only if the host offers the switch.
#' @param n_doors `numeric(1)`. The number of doors, 3 or more.
#' @param n_opened `numeric(1)`. The doors that the host opens, from 1 to
#'   `n_doors - 2`.
#' @param host `character(1)`. How the host behaves: see below.
#'
#' @return `play_monty()` returns a list of class `monty_game`: `prize`, `pick`,
#'   `opened` (sorted), `offered`, `final`, `won` and `setup`.
#'
#'   `simulate_monty()` and `solve_monty()` return a
#'   [strategy_result][summary.strategy_result]. A simulation's `games` has
#'   `game`, `prize`, `pick`, `offered`, and whether `stay` and `switch` won.
#' @seealso `vignette("monty-hall")`, [can_open_door()].
#' @export
#' @examples
#' play_monty(pick = 1, seed = 1)
#'
#' # Switch only if the host opens door 3.
#' play_monty(1, function(pick, opened) if (opened == 3) 2 else pick, seed = 1)
#'
#' simulate_monty(seed = 1)
#' solve_monty(n_doors = 100, n_opened = 98)
play_monty <- function(
  pick = NULL,
  strategy = "switch",
  ...,
  n_doors = 3,
  n_opened = 1,
  host = "standard",
  prize = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  setup <- monty_setup(n_doors, n_opened, host, call)
  door <- function(x, arg) {
    if (is.null(x)) integer() else check_door(x, arg, call, setup$n_doors)
  }
  pick <- door(pick, "pick")
  prize <- door(prize, "prize")
  strategy <- check_strategy(strategy, call)
  game <- with_seed(seed, {
    game <- from_engine(native_play_monty(setup, prize, pick), call)
    game$final <- final_door(game, strategy, setup, call)
    game
  })
  game$switched_to <- NULL
  game$won <- game$final == game$prize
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
  keep_games = TRUE,
  threads = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  run <- check_run(n_games, keep_games, threads, call)
  solution <- monty_solution(monty_setup(n_doors, n_opened, host, call), call)
  simulate_show(solution, run, seed, call, function(progress) {
    native_simulate_monty(solution$setup, run, progress)
  })
}

#' @rdname play_monty
#' @export
solve_monty <- function(n_doors = 3, n_opened = 1, host = "standard") {
  call <- current_env()
  monty_solution(monty_setup(n_doors, n_opened, host, call), call)
}

monty_solution <- function(setup, call) {
  patterns <- from_engine(native_solve_monty(setup), call)
  new_strategy_solution(patterns, c("stay", "switch"), setup, "offered")
}

# The engine reads the first three fields by position.
monty_setup <- function(n_doors, n_opened, host, call) {
  hosts <- c("standard", "crawl", "fall", "devilish", "angelic")
  list(
    n_doors = check_integer(n_doors, "n_doors", call, min = 3, limit = 10000),
    n_opened = check_integer(n_opened, "n_opened", call),
    host = check_choice(host, hosts, "host", call),
    game = "Monty Hall"
  )
}

check_door <- function(door, arg, call, n_doors = 3, n = 1) {
  check_among(door, n_doors, arg, "a door", call, n)
}

check_strategy <- function(strategy, call) {
  wanted <- '"switch", "stay" or a function(pick, opened)'
  if (is.function(strategy)) {
    args <- names(formals(args(strategy) %||% identity))
    if (length(args) < 2 && !"..." %in% args) {
      hint <- "The function must take two arguments, even if it ignores one."
      abort_argument(strategy, "strategy", wanted, call, hint)
    }
  } else if (!rlang::is_string(strategy, c("switch", "stay"))) {
    abort_argument(strategy, "strategy", wanted, call)
  }
  strategy
}

final_door <- function(game, strategy, setup, call) {
  if (!is.function(strategy) || !game$offered) {
    return(
      if (rlang::is_string(strategy, "stay")) game$pick else game$switched_to
    )
  }
  door <- strategy(game$pick, game$opened)
  closed <- setdiff(seq_len(setup$n_doors), game$opened)
  if (length(door) != 1 || !is.numeric(door) || !door %in% closed) {
    abort(
      "argument",
      c(
        "{.arg strategy} must return one closed door, not {describe(door)}.",
        i = "Open: {format_some(game$opened)}. Closed: {format_some(closed)}."
      ),
      call
    )
  }
  as.integer(door)
}

#' @export
print.monty_game <- function(x, ...) {
  doors <- if (length(x$opened) == 1) "door" else "doors"
  shown <- if (x$prize %in% x$opened) ", and shows the prize"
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
      "The prize is behind door ",
      x$prize,
      ". You ",
      if (x$won) "win!" else "lose."
    )
  )
  invisible(x)
}
