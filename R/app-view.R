# A "view" is all that the browser is told about a visit. Until the last doors
# are opened (the stage "reveal"), nothing here may depend on where the prize
# is.

# The pictures that can stand behind a door, and what to call them.
app_gifts <- c(
  car = "the car",
  goat = "a goat",
  duck = "a rubber duck",
  boot = "an old boot"
)

visit_view <- function(visit, lines) {
  game <- visit[["game"]]
  outcome <- if (visit$stage == "reveal") {
    if (game$won) "win" else "lose"
  }
  said <- switch(
    visit$stage,
    splash = character(),
    pick = "pick",
    offer = paste("offer", game$pick, game$opened, sep = "-"),
    reveal = paste(
      c(outcome, "car"),
      c(strategy_played(game), game$prize),
      sep = "-"
    )
  )
  list(
    stage = visit$stage,
    step = visit$step,
    dropped = isTRUE(visit$dropped),
    outcome = outcome %||% "",
    headline = paste(lines[said, "headline"], collapse = ""),
    detail = paste(lines[said, "detail"], collapse = " "),
    sounds = as.list(c(
      if (!is.null(game)) "door",
      outcome,
      sprintf("say-%s", said)
    )),
    doors = lapply(1:3, door_view, visit),
    tally = tally_view(visit$tally),
    counts = tally_counts(visit$tally)
  )
}

door_view <- function(door, visit) {
  game <- visit[["game"]]
  gift <- visible_gift(door, visit)
  mine <- !is.null(game) && door == game$final
  tag <- if (visit$stage == "offer" && is.null(gift)) {
    if (mine) "Stay" else "Switch"
  } else if (mine) {
    "Yours"
  }
  state <- if (is.null(gift)) "closed" else paste("open:", app_gifts[[gift]])
  list(
    gift = gift %||% "",
    mine = mine,
    tag = tag %||% "",
    label = paste(c(paste0("Door ", door, ", ", state), tag), collapse = ". ")
  )
}

visible_gift <- function(door, visit) {
  game <- visit[["game"]]
  if (door %in% game$opened) {
    visit$gags[[1]]
  } else if (visit$stage == "reveal") {
    if (door == game$prize) "car" else visit$gags[[2]]
  }
}

class_view <- function(tally) {
  list(total = count_of(sum(tally$played), "game"), tally = tally_view(tally))
}
