# Joins the tables of many results, one below the other.

has_games <- function(sims) {
  lengths(pluck(sims, "games")) > 0
}

# The columns of data frames, end to end; NULL if any frame is NULL.
stack_frames <- function(frames, call) {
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
        "Together, {.arg games} have {format_count(rows)} rows, but the limit
         is 100,000,000.",
        i = "Simulate with {.code keep_games = FALSE}."
      ),
      call
    )
  }
  stack <- function(name) {
    columns <- pluck(frames, name)
    column <- unlist(columns, recursive = FALSE, use.names = FALSE)
    if (is.list(column)) {
      `oldClass<-`(column, oldClass(columns[[1]]))
    } else {
      column
    }
  }
  lapply(rlang::set_names(names(frames[[1]])), stack)
}

# Joins the tables of games that simulations kept, without the column `game`.
# The games are then numbered again by their position, so each table must be
# complete and in its original order.
stack_games <- function(sims, field, per_game, call) {
  for (sim in sims) {
    game <- sim[[field]][["game"]]
    whole <- length(game) == per_game * sim$n_games &&
      isFALSE(is.unsorted(game))
    if (!is.null(sim[[field]]) && !whole) {
      abort_altered(call)
    }
  }
  columns <- stack_frames(pluck(sims, field), call)
  columns[names(columns) != "game"]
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
