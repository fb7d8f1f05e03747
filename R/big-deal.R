#' The Big Deal
#'
#' @description
#' A grand, a second and a third prize stand behind three curtains, in random
#' order. The first contestant picks a random curtain, and the second a random
#' other one. Monty opens whichever of those two hides the smaller prize, and
#' offers the other contestant the unchosen curtain.
#'
#' Four advisers shout from the audience. Advice is right if following it wins
#' the grand prize.
#'
#' * **Jane** always shouts to switch.
#' * **Betty** always shouts to stay.
#' * **Frank** guesses a random curtain before the show. He shouts to stay if
#'   the contestant has that curtain. Otherwise he shouts to switch, even if
#'   Monty has opened the curtain that he guessed.
#' * **Fred** shouts to stay for the first contestant, and to switch for the
#'   second.
#'
#' `play_big_deal()` plays one show. `simulate_big_deal()` plays many, and tests
#' every adviser on the same shows. `solve_big_deal()` gives the exact
#' probabilities, from all 108 cases.
#'
#' @section Advisers of your own:
#' An adviser is a `function(contestant, held, opened, unchosen)`. It is told
#' which contestant has the offer (1 or 2), and the numbers of the three
#' curtains. It returns `"stay"`, `"switch"`, or the probability of shouting to
#' switch. Adding advisers does not change the shows that a seed gives.
#'
#' Each adviser is called once for each of the 12 situations, and not once for
#' each show. So its answer must depend only on its arguments, and it is an
#' error if it draws random numbers. Return a probability instead, and the
#' package draws the advice, independently for each adviser and each show.
#'
#' You can add up to 100 advisers. Up to 12 of them can return probabilities
#' other than 0 and 1.
#'
#' @inheritParams simulate_cl
#' @param advisers `list` or `NULL`. A named list of functions, to compare
#'   with the four above: see "Advisers of your own".
#' @param prizes `character(3)` or `NULL`. The prize behind each curtain:
#'   `"grand"`, `"second"` and `"third"` in some order.
#' @param picks `numeric(2)` or `NULL`. The two contestants' curtains.
#' @param guess `numeric(1)` or `NULL`. Frank's curtain. Giving `prizes`,
#'   `picks` or `guess` does not change the other random choices.
#'
#' @return `play_big_deal()` returns a list of class `big_deal_game`, which
#'   prints as the story of the show (inside a loop, call `print()`). It has
#'   `prizes`, `picks`, `opened`, `contestant` (1 or 2), that contestant's
#'   curtain `held`, `unchosen`, `guess`, `advice` (`"switch"` or `"stay"`) and
#'   `right`, both named by adviser, and `setup`.
#'
#'   `simulate_big_deal()` and `solve_big_deal()` return a
#'   [strategy_result][summary.strategy_result]. A simulation's `games` has
#'   `game`, `grand` (the grand prize's curtain), `pick_1`, `pick_2`, `opened`,
#'   `contestant`, `guess`, and whether each adviser was right.
#' @seealso `vignette("big-deal")`, and [use_lab()] to write the game yourself.
#' @export
#' @examples
#' play_big_deal(seed = 1)
#'
#' # A 95% interval misses the exact value about one time in 20, and with this
#' # seed two of them do. repeat_games() shows how often that happens.
#' simulate_big_deal(seed = 1)
#' solve_big_deal()
#'
#' advisers <- list(
#'   Left = function(contestant, held, opened, unchosen) {
#'     if (held == 1) "switch" else "stay"
#'   },
#'   Unsure = function(contestant, held, opened, unchosen) 0.25
#' )
#' solve_big_deal(advisers = advisers)
play_big_deal <- function(
  ...,
  prizes = NULL,
  picks = NULL,
  guess = NULL,
  advisers = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  prizes <- if (!is.null(prizes)) check_prizes(prizes, call)
  picks <- if (!is.null(picks)) check_picks(picks, call)
  guess <- if (!is.null(guess)) {
    check_among(guess, 3, "guess", "a curtain", call)
  }
  setup <- big_deal_setup(advisers, call)
  given <- lapply(list(prizes, picks, guess), as.integer)
  game <- with_seed(
    seed,
    from_engine(
      native_play_big_deal(setup, given[[1]], given[[2]], given[[3]]),
      call
    )
  )
  game$prizes <- prize_names[game$prizes]
  game$advice <- ifelse(game$advice, "switch", "stay")
  names(game$advice) <- names(game$right) <- big_deal_layout(setup)$strategies
  game$setup <- setup
  structure(game, class = "big_deal_game")
}

#' @rdname play_big_deal
#' @export
simulate_big_deal <- function(
  n_games = 1000,
  ...,
  advisers = NULL,
  keep_games = TRUE,
  threads = NULL,
  seed = NULL
) {
  call <- current_env()
  check_no_dots()
  run <- check_run(n_games, keep_games, threads, call)
  setup <- big_deal_setup(advisers, call)
  simulate_show(native_simulate_big_deal, setup, run, seed, call)
}

#' @rdname play_big_deal
#' @export
solve_big_deal <- function(..., advisers = NULL) {
  call <- current_env()
  check_no_dots()
  setup <- big_deal_setup(advisers, call)
  new_strategy_solution(from_engine(native_solve_big_deal(setup), call), setup)
}

prize_names <- c("grand", "second", "third")

# The names of the engine's columns, in its order.
big_deal_layout <- function(setup) {
  numbers <- c("grand", "pick_1", "pick_2", "opened", "contestant", "guess")
  advisers <- c("Jane", "Betty", "Frank", "Fred", names(setup[["advisers"]]))
  list(
    numbers = numbers,
    facts = advisers,
    strategies = advisers,
    games = c(numbers, advisers)
  )
}

# With advisers of the user's own, the set-up has their probabilities of
# shouting to switch in each situation.
big_deal_setup <- function(advisers, call) {
  setup <- list(game = "Big Deal")
  if (is.null(advisers)) {
    return(setup)
  }
  situations <- native_big_deal_situations()
  taken <- big_deal_layout(setup)$games
  params <- names(situations)
  advisers <- check_named_functions(advisers, "advisers", params, taken, call)
  ask <- function(adviser, label) {
    tabulate_adviser(adviser, element_of("advisers", label), situations, call)
  }
  if (length(advisers) > 0) {
    setup$advisers <- Map(ask, advisers, names(advisers))
  }
  setup
}

tabulate_adviser <- function(adviser, arg, situations, call) {
  instead <- "Return the probability of switching, such as {.code 0.5}, and the
              package draws the advice for each show."
  advice <- call_in_each(adviser, situations, arg, instead, call)
  as_chance <- function(x) {
    if (rlang::is_string(x, c("stay", "switch"))) {
      as.double(x == "switch")
    } else if (is_probability(x)) {
      as.double(x)
    } else {
      NA_real_
    }
  }
  chances <- vapply(advice, as_chance, 1)
  wanted <- '"stay", "switch" or a probability from 0 to 1'
  check_returned(advice, !is.na(chances), situations, arg, wanted, call)
  chances
}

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
