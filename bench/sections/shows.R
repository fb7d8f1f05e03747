# Game shows with priors, and with hosts, strategies and advisers of one's own.
# Each baseline draws only what its answers need.

# The pick is door 1, so the host chooses only when the prize is there.
vectorised_biased_games <- function(n) {
  prize <- sample.int(3, n, TRUE, c(0.5, 0.3, 0.2))
  stay <- prize == 1L
  opened <- 5L - prize
  opened[stay] <- 2L + (runif(sum(stay)) < 0.75)
  list(prize, opened, stay, switch = !stay, wary = prize == opened - 1L)
}

vectorised_biased <- function(n) {
  vapply(vectorised_biased_games(n)[3:5], sum, 1) / n
}

# Four doors. The host gives the prize a quarter of an empty door's weight.
vectorised_forgetful <- function(n) {
  stay <- sample.int(4, n, TRUE) == sample.int(4, n, TRUE)
  switch <- !stay & runif(n) > 1 / 9 & runif(n) < 0.5
  c(sum(stay), sum(switch)) / n
}

# A hundred doors, of which 98 are opened. Switch only to a lower door.
vectorised_hundred <- function(n) {
  prize <- sample.int(100, n, TRUE)
  pick <- sample.int(100, n, TRUE)
  stay <- prize == pick
  closed <- prize
  other <- sample.int(99, sum(stay), TRUE)
  closed[stay] <- other + (other >= pick[stay])
  c(sum(stay), n - sum(stay), sum(pmin(pick, closed) == prize)) / n
}

# Five doors, of which two are opened. Take the highest closed door. The door
# that is closed besides the pick and the prize is drawn, or two if they agree.
vectorised_five <- function(n) {
  prize <- sample.int(5, n, TRUE)
  pick <- sample.int(5, n, TRUE)
  stay <- prize == pick
  second <- prize
  other <- sample.int(4, sum(stay), TRUE)
  second[stay] <- other + (other >= pick[stay])
  high <- pmax(pick, second)
  third <- sample.int(3, n, TRUE)
  third <- third + (third >= pmin(pick, second))
  third <- third + (third >= high)
  switch <- !stay & runif(n) < 0.5
  c(sum(stay), sum(switch), sum(pmax(high, third) == prize)) / n
}

# As vectorised_big_deal(), with a draw for the held curtain and for the coin.
vectorised_advised <- function(n) {
  order <- sample.int(6, n, TRUE)
  stay_wins <- order <= 4L
  stays <- list(
    Frank = sample.int(3, n, TRUE) == 1L,
    Fred = c(TRUE, TRUE, FALSE, FALSE, TRUE, FALSE)[order],
    Left = sample.int(3, n, TRUE) != 1L,
    Unsure = runif(n) > 0.25
  )
  right <- vapply(stays, function(stay) sum(stay == stay_wins), 1)
  c(n - sum(stay_wins), sum(stay_wins), right) / n
}

own_shows <- list(
  biased = list(
    host = biased_host(0.75),
    prior = c(0.5, 0.3, 0.2),
    pick = 1,
    strategies = list(wary = function(pick, opened) opened - 1)
  ),
  forgetful = list(
    n_doors = 4,
    host = function(prize, pick) {
      replace(replace(rep(1, 4), prize, 0.25), pick, 0)
    }
  ),
  five = list(
    n_doors = 5,
    n_opened = 2,
    strategies = list(highest = function(pick, opened) max((1:5)[-opened]))
  ),
  hundred = list(
    n_doors = 100,
    n_opened = 98,
    strategies = list(
      lower = function(pick, opened) min(pick, 5050 - pick - sum(opened))
    )
  ),
  advised = list(
    advisers = list(
      Left = function(contestant, held, opened, unchosen) as.double(held == 1),
      Unsure = function(contestant, held, opened, unchosen) 0.25
    )
  )
)

sections$own_shows <- function() {
  n_games <- sized(1e7)
  race_show <- function(work, baseline, simulate, args, keep_games = FALSE) {
    run <- function(n) {
      do.call(simulate, c(n, args, keep_games = keep_games, threads = 1))
    }
    if (!keep_games) {
      stopifnot(abs(baseline(1e6) - run(1)$exact) < 0.003)
    }
    versus(
      work,
      n_games,
      function() baseline(n_games),
      function() run(n_games),
      # Kept games are limited by the speed of memory, in R and in Rust alike.
      if (keep_games) 1 else 10,
      times = 5
    )
  }
  monty <- function(work, baseline, setup, ...) {
    race_show(work, baseline, simulate_monty, own_shows[[setup]], ...)
  }
  report(
    "1e7 game shows of one's own on one thread against vectorised R, per game",
    list(
      monty(
        "A prior, a biased host and a strategy",
        vectorised_biased,
        "biased"
      ),
      monty("The same, games kept", vectorised_biased_games, "biased", TRUE),
      monty("A host of four doors", vectorised_forgetful, "forgetful"),
      monty("A strategy, 2 of 5 doors opened", vectorised_five, "five"),
      monty(
        "A strategy, 98 of 100 doors opened",
        vectorised_hundred,
        "hundred"
      ),
      race_show(
        "Two advisers",
        vectorised_advised,
        simulate_big_deal,
        own_shows$advised
      )
    )
  )
}
