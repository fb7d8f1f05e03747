# Monty Hall in plain R, straight from the table of hosts. It has a row for each
# pick, prize and set of opened doors, with its probability.
reference_monty <- function(
  n_doors,
  n_opened,
  host,
  prior = NULL,
  pick = NULL
) {
  doors <- seq_len(n_doors)
  prior <- prior %||% rep(1 / n_doors, n_doors)
  picks <- pick %||% doors
  games <- function(pick, prize) {
    sets <- utils::combn(setdiff(doors, pick), n_opened, simplify = FALSE)
    shown <- vapply(sets, function(set) prize %in% set, TRUE)
    if (is.function(host)) {
      weight <- host(prize, pick)[unlist(sets)]
      offered <- !shown
    } else {
      weight <- switch(
        host,
        fall = rep(1, length(sets)),
        crawl = seq_along(sets) == match(FALSE, shown),
        !shown
      )
      offered <- !shown &
        switch(host, devilish = pick == prize, angelic = pick != prize, TRUE)
    }
    chance <- weight / sum(weight)
    prob <- chance * prior[[prize]] / length(picks)
    rows <- data.frame(pick, prize, offered, chance, prob)
    rows$opened <- sets
    rows
  }
  cases <- expand.grid(pick = picks, prize = doors)
  do.call(rbind, Map(games, cases$pick, cases$prize))
}

# A host of any number of doors, who likes high doors and may show the prize.
careless_host <- function(n_doors) {
  force(n_doors)
  function(prize, pick) {
    weights <- seq_len(n_doors)
    weights[prize] <- 0.5
    weights[pick] <- 0
    weights
  }
}

# Set-ups of every kind, as lists of arguments.
monty_setups <- function() {
  hosts <- list("standard", "crawl", "fall", "devilish", "angelic")
  sizes <- list(c(3, 1), c(4, 1), c(5, 2), c(5, 3))
  setups <- list()
  for (size in sizes) {
    for (host in c(hosts, if (size[[2]] == 1) careless_host(size[[1]]))) {
      weights <- c(5, 3, 2, 0, 4)[seq_len(size[[1]])]
      plain <- list(n_doors = size[[1]], n_opened = size[[2]], host = host)
      uneven <- c(plain, list(prior = weights / sum(weights)))
      setups <- c(setups, list(plain, uneven, c(uneven, pick = 2)))
    }
  }
  setups
}

wary <- function(pick, opened) if (opened == 3) 2 else pick

own_advisers <- list(
  Left = function(contestant, held, opened, unchosen) {
    if (held == 1) "switch" else "stay"
  },
  Coin = function(contestant, held, opened, unchosen) 0.5,
  Unsure = function(contestant, held, opened, unchosen) unchosen / 4
)

# A show in plain R. Each argument replaces one step, as a student's mistake
# does.
show_maker <- function(
  deal = \() sample(3),
  pick = \(rank) sample(3, 2),
  open = \(rank, picks) picks[which.max(rank[picks])],
  guess = \(rank, picks) sample(3, 1),
  judge = identity
) {
  function() {
    rank <- deal()
    picks <- pick(rank)
    frank <- guess(rank, picks)
    opened <- open(rank, picks)
    held <- c(picks[picks != opened], picks)[[1]]
    wins_if <- \(stays) (rank[[held]] == 1) == stays
    judge(list(
      prizes = c("grand", "second", "third")[rank],
      picks = picks,
      opened = opened,
      frank = frank,
      right = c(
        Jane = wins_if(FALSE),
        Betty = wins_if(TRUE),
        Frank = wins_if(frank == held),
        Fred = wins_if(held == picks[[1]])
      )
    ))
  }
}
