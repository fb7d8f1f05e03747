# Makes a student's random boards, and reads a board by playing on it.

# The run has the boards as `values`. One that is not plain data, or is huge, is
# NULL there. Each board is kept in `desk$boards`, under the code "board
# <seed>".
make_their_boards <- function(desk, wanted, seeds, seconds, budget = Inf) {
  fun <- desk$funs$make_random_board
  formal <- names(formals(fun))
  args <- wanted[1:4]
  # An argument whose name is not recognised is passed by position.
  names(args) <- vapply(
    c("row", "col", "chute|snake", "ladder"),
    \(word) {
      named <- grep(word, formal, ignore.case = TRUE, value = TRUE)
      if (length(named) == 1) named else ""
    },
    "",
    USE.NAMES = FALSE
  )
  args <- c(args, wanted[intersect(c("spinner", "rules"), formal)])
  read <- function(value) {
    if (is.null(value)) unusable("no_board", value) else list(value = value)
  }
  run <- call_repeatedly(fun, args, seeds, read, seconds, budget)
  desk$boards[made_code(run$seeds)] <- run$values
  if (length(run$values) > 0) {
    run$outline <- outline(run$values[[1]])
  }
  plain <- \(x) (is.list(x) || is.atomic(x)) && utils::object.size(x) < 1e6
  run$values <- lapply(run$values, function(x) if (plain(x)) x)
  run$arguments <- args
  run
}

made_code <- function(seeds) {
  sprintf("board %d", seeds)
}

# Reads a board with the student's own game, by choosing its spins. `route` has
# the player's `origin`, the squares that one spin can reach from it `directly`,
# and the `most` squares to look for.
#
# Returns the `last` square of the student's game. If that is one of the `last`
# squares that are wanted, it also returns the square that each earlier square
# leads `to`. A field that could not be found is NULL, and a single square that
# could not be read is NA.
read_by_play <- function(desk, given, placing, route, last, seconds) {
  local_output(nullfile())
  with_board(desk, placing, function(board) {
    clock <- new.env()
    play <- scripted_player(desk$funs$play_cl, board, given, clock)
    found <- list()
    read <- function() {
      found$last <<- last_by_play(play, route)
      if (isTRUE(found$last %in% last)) {
        found$to <<- jumps_by_play(play, route, found$last)
      }
    }
    call_once(read, list(), 1, clock, seconds)
    found
  })
}

# Returns a function that plays one player's game from some `spins`. If they win
# it, that gives their turns, chutes and ladders. If `all` is TRUE, the game
# must use every spin.
scripted_player <- function(fun, board, given, clock) {
  given[c("n_players", "prob", "n_jumps")] <- list(1, NULL, NULL)
  given$spinner <- given$faces <- c(2, 3)
  args <- c(game_arguments(fun, given), board)
  has_spinner <- "spinner" %in% names(args)
  faces <- left <- NULL
  # The places of the next spins on the spinner. A function that draws ahead
  # gets NA for those after the last.
  take <- function(n) {
    if (length(left) == 0) {
      stop("The game goes on.")
    }
    taken <- left[seq_len(n)]
    left <<- left[-seq_len(n)]
    if (has_spinner) match(taken, faces) else taken
  }
  masks <- list(
    sample = function(x, size = length(x), ...) {
      at <- take(size)
      if (is.unsorted(x)) {
        x <- sort(x)
      }
      if (has_spinner && length(x) > 1) x[at] else at
    },
    sample.int = function(n, size = n, ...) take(size),
    runif = function(n, min = 0, max = 1) {
      min + (max - min) * (take(n) - 0.5) / length(faces)
    }
  )
  scripted <- watch_clock(with_masks(fun, masks), clock)
  reader <- game_reader(given)
  function(spins, all = TRUE) {
    left <<- spins
    span <- min(spins):(max(spins) + 1)
    faces <<- as.double(span[span %in% c(spins, max(span))])
    args$spinner <- if (has_spinner) faces
    game <- tryCatch(call_theirs(scripted, args), error = function(cnd) NULL)
    if (now() >= clock$deadline) {
      stop("There is no time left.")
    }
    used <- !all || length(left) == 0
    row <- if (used && !is.null(game)) reader$read(game)$value
    if (isTRUE(row[1] == 1)) row[2:4]
  }
}

# The spins that lead to `square`, if need be by way of the square `via`.
spins_to <- function(square, route, via) {
  diff(c(route$origin, if (!square %in% route$directly) via, square))
}

# The first square on which a player wins without a jump.
last_by_play <- function(play, route) {
  for (via in utils::head(route$directly, 2)) {
    wins <- \(square) identical(play(spins_to(square, route, via))[-1], c(0, 0))
    last <- Find(wins, seq_len(route$most))
    if (!is.null(last)) {
      return(last)
    }
  }
}

jumps_by_play <- function(play, route, last) {
  squares <- seq_len(last - 1)
  to <- rep(NA, last - 1)
  for (square in union(intersect(route$directly, squares), squares)) {
    via <- which(to == squares & squares %in% route$directly)[1]
    spins <- spins_to(square, route, via)
    if (!anyNA(spins)) {
      to[[square]] <- leads_to(play, spins, square, last)
    }
  }
  to
}

# Finds where a player ends up after spinning to `square`. They are on `end` if
# one more spin of `last - end` wins, and the game counts only the jump from
# `square` to `end`. Some rules let a longer spin win too, so the answer is the
# highest such `end`.
leads_to <- function(play, spins, square, last) {
  wins_from <- function(end) {
    jumps <- as.double(c(end < square, end > square))
    identical(play(c(spins, if (end < last) last - end))[-1], jumps)
  }
  if (wins_from(square)) {
    return(square)
  }
  # Where a spin that is too long is wasted, one game saves trying every end.
  wasted <- play(c(spins, last:1), all = FALSE)[1] - length(spins) - 1
  if (isTRUE(wasted %in% seq_len(last - 1)) && wins_from(wasted)) {
    return(wasted)
  }
  Find(wins_from, last:0, nomatch = NA)
}
