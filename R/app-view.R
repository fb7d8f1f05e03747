# All that the browser is told about a visit. Before the reveal, nothing here
# may depend on where the prize is.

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
  line <- switch(
    visit$stage,
    pick = "pick",
    offer = paste("offer", game$pick, game$opened, sep = "-"),
    reveal = paste(outcome, strategy_played(game), sep = "-")
  )
  list(
    stage = visit$stage,
    step = visit$step,
    outcome = outcome %||% "",
    headline = if (is.null(line)) "" else lines[line, "headline"],
    detail = if (is.null(line)) "" else lines[line, "detail"],
    sounds = as.list(c(
      if (!is.null(game)) "door",
      outcome,
      if (!is.null(line)) paste0("say-", line)
    )),
    doors = lapply(1:3, door_view, visit),
    tally = Map(tally_view, visit$wins, visit$played)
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

tally_view <- function(wins, played) {
  if (played == 0) {
    return(list(count = "no games yet", share = 0, percent = ""))
  }
  list(
    count = paste("won", format_count(wins), "of", format_count(played)),
    share = wins / played,
    percent = format_percent(round(wins / played, 2))
  )
}
