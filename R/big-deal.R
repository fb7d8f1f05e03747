#' The Big Deal
#'
#' @description
#' A grand, a second and a third prize stand behind three curtains, in random
#' order. The first contestant picks a random curtain, and the second a random
#' other one. Monty opens whichever of those two hides the lesser prize, and
#' offers the other contestant the unchosen curtain.
#'
#' Four advisers shout from the audience. Advice is right if following it wins
#' the grand prize.
#'
#' * **Jane** always shouts to switch.
#' * **Betty** always shouts to stay.
#' * **Frank** guesses a random curtain before the show. He shouts to stay if
#'   the contestant holds it, and otherwise to switch, even if Monty opened it.
#' * **Fred** shouts to stay for the first contestant, and to switch for the
#'   second.
#'
#' `play_big_deal()` plays one show, `simulate_big_deal()` judges the advisers
#' on the same many shows, and `solve_big_deal()` goes through all 108 cases.
#'
#' @inheritParams simulate_cl
#' @param prizes `character(3)` or `NULL`. The prize behind each curtain:
#'   `"grand"`, `"second"` and `"third"` in some order.
#' @param picks `numeric(2)` or `NULL`. The two contestants' curtains.
#' @param guess `numeric(1)` or `NULL`. Frank's curtain. Giving `prizes`,
#'   `picks` or `guess` leaves the other draws as they would have been.
#'
#' @return `play_big_deal()` returns a list of class `big_deal_game`, which
#'   prints as a running commentary (inside a loop, call `print()`). It has
#'   `prizes`, `picks`, `opened`, `contestant` (1 or 2), that contestant's
#'   curtain `held`, `unchosen`, `guess`, `advice` (`"switch"` or `"stay"`) and
#'   `right`, both named by adviser, and `setup`.
#'
#'   `simulate_big_deal()` and `solve_big_deal()` return a
#'   [strategy_result][summary.strategy_result]. A simulation's `games` has
#'   `game`, `grand` (its curtain), `pick_1`, `pick_2`, `opened`, `contestant`,
#'   `guess`, and whether each adviser was right.
#' @seealso `vignette("big-deal")`.
#' @export
#' @examples
#' play_big_deal(seed = 1)
#'
#' simulate_big_deal(seed = 1)
#' solve_big_deal()
play_big_deal <- function(
  ...,
  prizes = NULL,
  picks = NULL,
  guess = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  prizes <- if (!is.null(prizes)) check_prizes(prizes, call)
  picks <- if (!is.null(picks)) check_picks(picks, call)
  guess <- if (!is.null(guess)) {
    check_among(guess, 3, "guess", "a curtain", call)
  }
  game <- with_seed(
    seed,
    native_play_big_deal(
      as.integer(prizes),
      as.integer(picks),
      as.integer(guess)
    )
  )
  game$prizes <- prize_names[game$prizes]
  game$advice <- rlang::set_names(
    ifelse(game$advice, "switch", "stay"),
    advisers
  )
  names(game$right) <- advisers
  game$setup <- big_deal_setup
  structure(game, class = "big_deal_game")
}

#' @rdname play_big_deal
#' @export
simulate_big_deal <- function(
  n_games = 1000,
  ...,
  keep_games = TRUE,
  threads = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  run <- check_run(n_games, keep_games, threads, call)
  simulate_show(solve_big_deal(), run, seed, call, function(progress) {
    native_simulate_big_deal(run, progress)
  })
}

#' @rdname play_big_deal
#' @export
solve_big_deal <- function() {
  new_strategy_solution(native_solve_big_deal(), advisers, big_deal_setup)
}

# In the engine's order.
advisers <- c("Jane", "Betty", "Frank", "Fred")
prize_names <- c("grand", "second", "third")

big_deal_setup <- list(game = "Big Deal")

check_prizes <- function(prizes, call) {
  ranks <- if (is.character(prizes)) match(prizes, prize_names)
  if (length(ranks) != 3 || !setequal(ranks, 1:3)) {
    wanted <- '"grand", "second" and "third" in some order'
    abort_argument(prizes, "prizes", wanted, call)
  }
  ranks
}

check_picks <- function(picks, call) {
  picks <- check_among(picks, 3, "picks", "two curtains", call, n = 2)
  if (picks[[1]] == picks[[2]]) {
    abort_argument(picks, "picks", "two different curtains", call)
  }
  picks
}

#' @export
format.big_deal_game <- function(x, ...) {
  ordinals <- c("first", "second")
  shout <- function(adviser) {
    c(
      "",
      if (adviser == "Frank") {
        sprintf("Before the show, Frank chose curtain %d.", x$guess)
      },
      sprintf(
        "%s shouts the contestant should %s.",
        adviser,
        if (x$advice[[adviser]] == "switch") "switch" else "not switch"
      ),
      paste(adviser, if (x$right[[adviser]]) "is right." else "is wrong.")
    )
  }
  c(
    "Behind the scenes...",
    paste(sprintf("Curtain %d: %s prize", 1:3, x$prizes), collapse = "   "),
    "",
    sprintf("The %s contestant picks curtain %d.", ordinals, x$picks),
    sprintf("Monty opens curtain %d.", x$opened),
    paste(
      sprintf("Monty gives the %s contestant", ordinals[[x$contestant]]),
      sprintf("the chance to switch from curtain %d", x$held),
      sprintf("to curtain %d.", x$unchosen)
    ),
    unlist(lapply(names(x$advice), shout))
  )
}

#' @export
print.big_deal_game <- function(x, ...) {
  cat_lines(format(x))
  invisible(x)
}
