#' Combine games or simulations
#'
#' Turns a loop of [play_cl()] games into a simulation that you can summarise
#' and plot, or merges simulations from parallel workers into one.
#'
#' You get a warning if random games, or simulations, repeat one another. That
#' happens when the seed is set inside the loop.
#'
#' A seed's games depend on [RNGkind()], and some workers, such as mirai's,
#' start with another kind than R's default. Set the kind in each worker to get
#' the games that one process would play.
#'
#' @param games `list`. Games from [play_cl()], or the matrix that
#'   [replicate()] makes of them. Or simulations, from [simulate_cl()],
#'   [simulate_monty()] or [simulate_big_deal()]. All must have the same set-up.
#' @param at_turn `numeric(1)` or `NULL`. The turn after which players' squares
#'   are counted. `NULL` means 6 for games. Simulations have already counted, so
#'   they keep their own.
#'
#' @return A simulation, as [simulate_cl()] or its sibling returns, with games
#'   numbered in the order given. It keeps every game only if all its parts did.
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
    strategy_sim = bind_strategy_sims(parts, call)
  )
}

bindable <- c("cl_game", "cl_sim", "strategy_sim")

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
  setups <- pluck(parts, "setup")
  odd <- match(FALSE, vapply(setups, identical, TRUE, setups[[1]]))
  if (!is.na(odd)) {
    abort(
      "argument",
      c(
        "Elements 1 and {odd} of {.arg games} have different set-ups.",
        x = "They differ in
             {.field {differences(setups[[1]], setups[[odd]])}}.",
        i = "Bind each set-up apart."
      ),
      call
    )
  }
  kind
}

differences <- function(a, b) {
  Filter(function(name) !identical(a[[name]], b[[name]]), names(a))
}

abort_part <- function(part, position, wanted, call) {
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
    "A worker that was killed, perhaps for want of memory, leaves NULL."
  } else if (is.atomic(part)) {
    "Collect games with {.fn list}, not {.fn c}."
  }
  abort_argument(part, paste0("games[[", position, "]]"), wanted, call, hint)
}

pluck <- function(parts, field) {
  lapply(parts, .subset2, field)
}

gather <- function(parts, field) {
  unlist(pluck(parts, field), use.names = FALSE)
}

# The columns of data frames, end to end; NULL unless every part has the frame.
stack_frames <- function(parts, field, call) {
  frames <- pluck(parts, field)
  if (any(vapply(frames, is.null, TRUE))) {
    return(NULL)
  }
  if (length(unique(lapply(frames, names))) > 1) {
    abort_altered(call)
  }
  rows <- sum(as.double(lengths(pluck(frames, 1L))))
  if (rows > 1e8) {
    abort(
      "limit",
      c(
        "Together, {.arg games} have {format_count(rows)} rows, past the limit
         of 100,000,000.",
        i = "Simulate with {.code keep_games = FALSE}."
      ),
      call
    )
  }
  lapply(rlang::set_names(names(frames[[1]])), gather, parts = frames)
}

abort_altered <- function(call) {
  abort(
    "argument",
    c(
      "Some of {.arg games} have missing or altered fields.",
      i = "Bind them as they were made. Sort, filter or add columns afterwards."
    ),
    call
  )
}

# The kept games of simulations, end to end and without their numbers. Binding
# numbers games by position, so each table must be whole and in its first order.
stack_games <- function(sims, field, per_game, call) {
  for (sim in sims) {
    game <- sim[[field]][["game"]]
    whole <- length(game) == per_game * sim$n_games &&
      isFALSE(is.unsorted(game))
    if (!is.null(sim[[field]]) && !whole) {
      abort_altered(call)
    }
  }
  columns <- stack_frames(sims, field, call)
  columns[names(columns) != "game"]
}

# `surprise` is minus the log of the chance that the repeats are coincidence.
warn_if_repeated <- function(surprise, what) {
  if (surprise > -log(1e-9)) {
    warn(
      "repeated",
      what,
      "Set the seed once, before the loop, or give each pass its own."
    )
  }
}

# `counts` has a vector of counts for each simulation. Honest runs give the same
# counts by a chance that falls with each free cell and with its size; the same
# games in the same order, by a chance that falls with each game.
warn_if_sims_repeat <- function(sims, counts) {
  contents <- Map(list, counts, pluck(sims, "games"))
  repeats <- which(duplicated(contents))
  copies <- split(repeats, vapply(contents[repeats], rlang::hash, ""))
  surprise <- function(i) {
    n <- sort(counts[[i]][counts[[i]] > 0], decreasing = TRUE)
    if (is.null(sims[[i]][["games"]])) {
      sum(log(2 * pi * n[-1])) / 2
    } else {
      -sum(n * log(n / sum(n)))
    }
  }
  # Among many simulations, some are more likely to match.
  luck <- lchoose(length(sims), lengths(copies) + 1)
  warn_if_repeated(
    sum(vapply(repeats, surprise, 1)) - sum(luck),
    "Some of these simulations are the same one."
  )
}
