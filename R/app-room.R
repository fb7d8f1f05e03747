# Everything that one app remembers: each visit, and the tally of all of them.
#
# A visit belongs to the random ID that its browser tab chose, and not to a
# connection. So it goes on after a reload or a lost connection.

# Past `capacity`, the oldest visit is forgotten. Its games stay in the tally.
new_room <- function(seed, class, capacity = 10000) {
  rlang::env(
    emptyenv(),
    seed = seed,
    class = class,
    capacity = capacity,
    visits = list(),
    tally = new_tally()
  )
}

# A request has the ID of the `visitor`, their `saved` tally, and perhaps a
# `move`. It comes from the browser, so it can be anything.
is_request <- function(request) {
  id <- if (is.list(request)) request[["visitor"]]
  rlang::is_string(id) && grepl("^[0-9a-f]{32}$", id, useBytes = TRUE)
}

# Returns the visit as the request leaves it.
handle_request <- function(room, request) {
  id <- request[["visitor"]]
  before <- room$visits[[id]]
  if (is.null(before)) {
    # Any move was meant for a game that this room never had.
    visit <- resume_visit(visitor_seed(room), read_tally(request[["saved"]]))
    room$visits <- utils::tail(room$visits, room$capacity - 1)
  } else {
    visit <- make_move(before, request[["move"]])
    if (before$stage == "offer" && visit$stage == "reveal") {
      room$tally <- add_game(room$tally, visit$game)
    }
  }
  room$visits[[id]] <- visit
  visit
}

# In a class, each visitor takes the next seed of a series. Otherwise the pooled
# tally would count the same few games many times.
visitor_seed <- function(room) {
  if (!room$class) {
    return(room$seed)
  }
  seeds <- split_seed(room$seed)
  room$seed <- seeds[[2]]
  seeds[[1]]
}
