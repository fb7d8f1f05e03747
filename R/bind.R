#' Combine games or simulations
#'
#' Turns a loop of [play_cl()] games into a simulation that you can summarise
#' and plot, or merges simulations from parallel workers into one.
#'
#' You get an error if some random games would be counted more than once. That
#' happens when the seed is set inside the loop, or when two runs share a seed:
#' a longer run begins with the games of a shorter one. Single games, and
#' simulations with `rng = "r"`, do not record their seed. For them, you get the
#' error if so many games match that a coincidence is very unlikely. For a
#' simulation, about 20 matching games are enough.
#'
#' The games that a seed gives depend on the kind of random number generator.
#' Some parallel workers, such as those of the mirai package, do not start with
#' R's default kind. Call [RNGkind()] in each worker to get the games that one R
#' process would play.
#'
#' @param games `list`. Games from [play_cl()], or the matrix that
#'   [replicate()] makes of them. Or simulations, from [simulate_cl()],
#'   [simulate_monty()] or [simulate_big_deal()]. All must have the same set-up.
#' @param at_turn `numeric(1)` or `NULL`. The turn after which players' squares
#'   are counted. `NULL` means 6 for games. Simulations have already counted the
#'   squares, so they keep their own `at_turn`.
#'
#' @return A simulation, of the same kind as the parts, with its games numbered
#'   in the order given. It keeps every game only if all its parts did.
#' @seealso `vignette("teachers")` for parallel workers and their seeds.
#' @export
#' @examples
#' set.seed(1)
#' games <- replicate(1000, play_cl(n_players = 2))
#' summary(bind_games(games))
#'
#' parts <- lapply(1:3, function(part) simulate_cl(5000, seed = part))
#' bind_games(parts)
bind_games <- function(games, at_turn = NULL) {
  call <- current_env()
  check_given(games = missing(games))
  parts <- as_parts(games)
  kind <- check_parts(parts, games, call)
  if (!is.null(at_turn)) {
    at_turn <- check_integer(at_turn, "at_turn", call)
  }
  switch(
    kind,
    cl_game = bind_cl_games(parts, at_turn %||% 6L, call),
    cl_sim = bind_cl_sims(parts, at_turn, call),
    strategy_sim = bind_show_sims(parts, call)
  )
}

as_parts <- function(games) {
  if (inherits(games, bindable)) {
    return(list(games))
  }
  if (!is.list(games) || !is.matrix(games)) {
    return(if (is.list(games) && !is.data.frame(games)) unname(unclass(games)))
  }
  # sapply() and replicate() drop the class, and make a column of each result.
  has <- function(...) all(c(..., "setup") %in% rownames(games))
  class <- bindable[c(
    has("moves"),
    has("lengths", "n_games"),
    has("outcomes", "n_games")
  )]
  if (length(class) == 0) {
    return(NULL)
  }
  lapply(seq_len(ncol(games)), function(i) `class<-`(games[, i], class))
}

# Returns the class that all the parts have.
check_parts <- function(parts, games, call) {
  wanted <- "a list of games from play_cl(), or of simulations"
  if (length(parts) == 0) {
    hint <- "For example: {.code bind_games(replicate(100, play_cl()))}. For
             many game shows, use {.fn simulate_monty} or
             {.fn simulate_big_deal}."
    abort_argument(games, "games", wanted, call, hint)
  }
  kind <- intersect(class(parts[[1]]), bindable)[1]
  fits <- function(part) is.list(part) && inherits(part, kind)
  odd <- match(FALSE, !is.na(kind) & vapply(parts, fits, TRUE))
  if (!is.na(odd)) {
    abort_part(parts[[odd]], odd, if (odd > 1) describe(parts[[1]]), call)
  }
  check_same_setup(pluck(parts, "setup"), kind, call)
  kind
}

check_same_setup <- function(setups, kind, call) {
  first_odd <- function(x) match(FALSE, vapply(x, identical, TRUE, x[[1]]))
  odd <- first_odd(setups)
  if (!is.na(odd) && kind != "strategy_sim") {
    setups <- lapply(setups, upgrade_setup)
    odd <- first_odd(setups)
  }
  if (!is.na(odd)) {
    abort(
      "argument",
      c(
        "Elements 1 and {format_count(odd)} of {.arg games} have different
         set-ups.",
        x = "They differ in
             {.field {differences(setups[[1]], setups[[odd]])}}.",
        i = "Call {.fn bind_games} separately for each set-up."
      ),
      call
    )
  }
}

differences <- function(a, b) {
  Filter(
    function(name) !identical(a[[name]], b[[name]]),
    unique(names(c(a, b)))
  )
}

abort_part <- function(part, position, wanted, call) {
  position <- sprintf("%d", position)
  failed <- inherits(part, c("try-error", "errorValue", "error"))
  if (failed) {
    reason <- if (is.list(part)) part$message else as.vector(part)
    abort(
      "argument",
      c(
        "Element {position} of {.arg games} is an error from a worker.",
        x = "{reason}"
      ),
      call,
      env = list2env(list(position = position, reason = toString(reason)))
    )
  }
  wanted <- wanted %||% "a game from play_cl(), or a simulation"
  hint <- if (is.null(part)) {
    "A parallel worker returns NULL if it was stopped, for example because it
     ran out of memory."
  } else if (is.atomic(part)) {
    "Collect games with {.fn list}, not {.fn c}."
  }
  abort_argument(part, paste0("games[[", position, "]]"), wanted, call, hint)
}
