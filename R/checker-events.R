# Finds what the wrong games have in common. An event is something that a move
# does: landing on a square, which is that square's number, or one of these,
# which is minus its position.
event_kinds <- c(
  "spins past the last square" = "the rule for that, `overshoot`",
  "bounces back on to a chute or ladder" = "that a bounce takes the jump there",
  "wins by a ladder" = "that you test for a win after the jump, not before",
  "jumps to the start of another jump" = "that a turn takes one jump at most",
  "stays put on the start of a jump" = "that staying put takes no jump",
  "would move below square 0" = "that no move goes below square 0",
  "lands on another player" = "that players never affect each other",
  "lands on a chute" = "how you take and count chutes",
  "lands on a ladder" = "how you take and count ladders",
  "ends a game that nobody wins" = "when you stop an unfinished game"
)

# The events of a right game, each with the first `row` of its moves to have it.
game_events <- function(game, starts) {
  setup <- game$setup
  moves <- unclass(game$moves)
  rows <- seq_along(moves$spin)
  earlier <- function(n) c(rep(setup$rules$start, n), moves$square)[rows]
  before <- earlier(setup$n_players)
  last <- n_squares(setup$board)
  past <- before + as.double(moves$spin) > last
  jumped <- moves$square != moves$landed
  moved <- moves$landed != before
  neighbours <- lapply(seq_len(min(setup$n_players - 1, 5)), earlier)
  kinds <- list(
    past,
    past & jumped,
    jumped & moves$square == last,
    jumped & moves$square %in% starts,
    !moved & before %in% starts,
    before + as.double(moves$spin) < 0,
    Reduce(`|`, lapply(neighbours, `==`, moves$square), FALSE),
    moves$square < moves$landed,
    moves$square > moves$landed,
    is.na(game$winner) & rows == length(rows)
  )
  kind_rows <- vapply(kinds, match, 1L, x = TRUE)
  event <- c(-seq_along(kinds), moves$landed)
  row <- c(kind_rows, ifelse(moved & moves$landed > 0, rows, NA))
  kept <- which(!is.na(row))
  kept <- kept[!duplicated(event[kept])]
  list(event = event[kept], row = row[kept])
}

# Up to three events, of which every wrong game has one and many right games
# have none; or NULL.
common_events <- function(seeds, right, differs, setup) {
  affordable <- cumsum(total_turns(right)) <= 2e6 & seq_along(seeds) <= 2000
  games <- union(which(affordable), utils::head(which(differs), 20))
  differs <- differs[games]
  starts <- jump_table(setup$board)$from
  events <- lapply(seeds[games], function(seed) {
    game_events(right_game(setup, seed = seed), starts)$event
  })
  game <- rep(seq_along(events), lengths(events))
  events <- unlist(events)
  known <- sort(unique(events))
  ids <- match(events, known)
  # For each event, the log chance of so many wrong games among those `open`.
  evidence <- function(open) {
    count <- function(has) tabulate(ids[has[game]], length(known))
    wrong <- count(open & differs)
    p <- overlap_chance(wrong, count(open), differs[open])
    list(p = p, covers = wrong == sum(differs[open]))
  }
  best <- list(events = NULL, p = log(0.01))
  chosen <- integer()
  having <- function(chosen) seq_along(differs) %in% game[ids %in% chosen]
  for (size in seq_len(if (length(known) > 0) 3 else 0)) {
    found <- evidence(!having(chosen))
    if (any(found$covers)) {
      cover <- c(chosen, which.min(ifelse(found$covers, found$p, Inf)))
      p <- overlap_chance(sum(differs), sum(having(cover)), differs) +
        size * log(length(known))
      if (p < best$p) best <- list(events = known[cover], p = p)
    }
    chosen <- c(chosen, which.min(found$p))
    if (all(having(chosen)[differs])) break
  }
  best$events
}

# The log chance that `size` random games include `wrong` or more that differ.
overlap_chance <- function(wrong, size, differs) {
  stats::phyper(
    wrong - 1,
    sum(differs),
    sum(!differs),
    size,
    lower.tail = FALSE,
    log.p = TRUE
  )
}

event_squares <- function(events) {
  as.integer(events[events > 0])
}

word_events <- function(events, seed, setup) {
  if (is.null(events)) {
    return(NULL)
  }
  jumps <- jump_table(setup$board)
  squares <- sort(event_squares(events))
  jump <- match(squares, jumps$from)
  there <- ifelse(
    is.na(jump),
    paste("that no jump starts on", squares),
    paste("the", jumps$type[jump], "from", squares, "to", jumps$to[jump])
  )
  kinds <- event_kinds[-events[events < 0]]
  does <- c(
    if (length(squares) > 0) {
      paste("lands on square", paste(squares, collapse = " or "))
    },
    names(kinds)
  )
  game <- right_game(setup, seed = seed)
  seen <- game_events(game, jumps$from)
  move <- game$moves[min(seen$row[seen$event %in% events]), ]
  paste0(
    "The wrong games have this in common: a player ",
    paste(does, collapse = " or "),
    ". In the game above, that first happens on turn ",
    format_count(move$turn),
    if (setup$n_players > 1) paste(" of player", move$player),
    ". Check ",
    paste(c(there, kinds), collapse = ", and "),
    "."
  )
}
