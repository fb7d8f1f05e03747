# A "room" is everything that one app remembers: each visit, and the tally of
# all of them. A "visit" is the progress of one player: see app-visit.R.
#
# A visit belongs to the random ID that its browser tab chose, and not to a
# connection. So it goes on after a reload or a lost connection.

# When there are more than `capacity` visits, the oldest is forgotten. Its games
# stay in the tally.
new_room <- function(seed, class, capacity = 10000, folder = NULL) {
  rlang::env(
    emptyenv(),
    seed = seed,
    class = class,
    capacity = capacity,
    visits = list(),
    n_visitors = 0L,
    tally = new_tally(),
    record = if (class) new_record(folder)
  )
}

# A request has the ID of the `visitor`, their `saved` tally, the `last` step
# and stage that they saw, and perhaps a `move`. It comes from the browser, so
# it can be anything.
is_request <- function(request) {
  id <- if (is.list(request)) request[["visitor"]]
  rlang::is_string(id) && grepl("^[0-9a-f]{32}$", id, useBytes = TRUE)
}

# Returns the visit after the request. Interrupts wait until it is done. If the
# teacher could stop the app halfway through, the browser would send the request
# again, and a game would be counted twice.
handle_request <- function(room, request) {
  suspendInterrupts(update_room(room, request))
}

update_room <- function(room, request) {
  id <- request[["visitor"]]
  before <- room$visits[[id]]
  if (is.null(before)) {
    visit <- admit_visitor(room, request)
    room$visits <- utils::tail(room$visits, room$capacity - 1)
  } else {
    visit <- make_move(before, request[["move"]])
    if (before$stage == "offer" && visit$stage == "reveal") {
      room$tally <- add_game(room$tally, visit$game)
      if (room$class) record_game(room$record, visit$player, visit$game)
    }
  }
  room$visits[[id]] <- visit
  visit
}

# Starts a visit for a browser tab that this room does not know. If the request
# has a move, it is not played, because it belongs to a game that this room
# never had. `dropped` tells the page that an unfinished game was lost.
admit_visitor <- function(room, request) {
  last <- if (is.list(request[["last"]])) request[["last"]]
  step <- last[["step"]]
  is_step <- length(step) == 1 && fits_integer(step) && step >= 0
  tally <- read_tally(request[["saved"]])
  visit <- resume_visit(visitor_seed(room), tally, if (is_step) step else 0)
  visit$player <- room$n_visitors <- room$n_visitors + 1L
  visit$dropped <- identical(last[["stage"]], "offer") ||
    !is.null(request[["move"]])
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
