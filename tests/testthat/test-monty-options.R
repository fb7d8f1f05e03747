# Priors, and hosts and strategies of one's own.

strategies_for <- function(n_doors) {
  list(
    highest = function(pick, opened) max(setdiff(seq_len(n_doors), opened)),
    `odd one` = function(pick, opened) {
      closed <- setdiff(seq_len(n_doors), opened)
      closed[[(sum(opened) + pick) %% length(closed) + 1]]
    }
  )
}

wins_with <- function(strategy, games) {
  final <- mapply(strategy, games$pick, games$opened)
  games$prize == ifelse(games$offered, final, games$pick)
}

test_that("solutions equal a plain-R count of every game", {
  for (setup in monty_setups()) {
    games <- do.call(reference_monty, setup)
    strategies <- strategies_for(setup$n_doors)
    stay <- games$pick == games$prize
    n_choices <- setup$n_doors - setup$n_opened - 1
    wins <- cbind(
      stay,
      switch = ifelse(games$offered, (!stay) / n_choices, stay),
      sapply(strategies, wins_with, games)
    )
    exact <- colSums(wins * games$prob)
    solution <- do.call(solve_monty, c(setup, list(strategies = strategies)))
    expect_equal(solution$exact, exact, tolerance = 1e-13)
    expect_equal(do.call(solve_monty, setup)$exact, exact[1:2])
    offers <- games$prob * games$offered
    expect_equal(
      summary(solution)$prob_if_offered,
      unname(colSums(wins * offers)) / sum(offers)
    )
  }
})

test_that("simulated games come up as often as they should", {
  for (setup in monty_setups()) {
    strategies <- strategies_for(setup$n_doors)
    args <- c(4000, setup, seed = 1)
    sim <- do.call(simulate_monty, c(args, list(strategies = strategies)))
    possible <- do.call(reference_monty, setup)
    possible <- possible[possible$prob > 0, ]
    label <- function(games) {
      opened <- vapply(games$opened, function(doors) sum(2^doors), 1)
      paste(games$pick, games$prize, games$offered, opened)
    }
    row <- match(label(sim$games), label(possible))
    expect_false(anyNA(row))
    expected <- 4000 * possible$prob
    gap <- sum((tabulate(row, nrow(possible)) - expected)^2 / expected)
    expect_lt(gap, qchisq(1 - 1e-6, nrow(possible) - 1))
    won <- wins_with(strategies[["odd one"]], possible)[row]
    expect_identical(sim$games[["odd one"]], won)
    expect_equal(summary(sim)$wins[[4]], sum(won))

    plain <- do.call(simulate_monty, args)$games
    expect_identical(sim$games[names(plain)], plain)
  }
})

test_that("a seed's games do not depend on how they are run", {
  setups <- list(
    list(host = biased_host(0.7), prior = c(0.5, 0.3, 0.2)),
    list(n_doors = 6, n_opened = 2, host = "fall")
  )
  for (setup in setups) {
    strategies <- strategies_for(setup$n_doors %||% 3)
    run <- function(...) {
      args <- list(..., strategies = strategies, seed = 2)
      do.call(simulate_monty, c(args, setup))
    }
    long <- run(70000, threads = 2)
    light <- run(70000, threads = 1, keep_games = FALSE)
    expect_identical(light$outcomes, long$outcomes)
    expect_identical(light$first_games, long$first_games)
    expect_identical(
      long$first_games,
      long$games[1:100, names(long$first_games)]
    )
    expect_identical(run(1500)$games, long$games[1:1500, ])
  }
})

test_that("with a prior or a host of one's own, a game is game 1 in full", {
  own <- Filter(
    function(setup) is.function(setup$host) || !is.null(setup$prior),
    monty_setups()
  )
  for (seed in seq_along(own)) {
    strategies <- strategies_for(own[[seed]]$n_doors)
    args <- c(own[[seed]], list(strategies = strategies, seed = seed))
    game <- do.call(play_monty, args)
    row <- do.call(simulate_monty, c(2, args))$games[1, ]
    expect_identical(game$opened, row$opened[[1]])
    expect_identical(c(game$prize, game$pick), c(row$prize, row$pick))
    expect_identical(game$won, row$switch)
    expect_identical(game$wins, unlist(row[names(strategies)]))
  }
})

test_that("a biased host has the known chances", {
  for (q in c(0, 0.3, 1)) {
    args <- list(host = biased_host(q), pick = 1)
    exact <- do.call(solve_monty, c(args, list(strategies = list(w = wary))))
    expect_equal(exact$exact, c(stay = 1 / 3, switch = 2 / 3, w = (2 - q) / 3))
    games <- do.call(simulate_monty, c(1e5, args, seed = 1))$games
    expect_within(
      as.vector(tapply(games$switch, games$opened, mean)),
      c(1 / (2 - q), 1 / (1 + q)),
      0.01
    )
  }
})

test_that("a strategy is called once for each situation that can arise", {
  seen <- character()
  spy <- function(pick, opened) {
    seen <<- c(seen, paste(pick, opened))
    pick
  }
  simulate_monty(1e4, n_doors = 4, host = "crawl", strategies = list(s = spy))
  expect_identical(
    seen,
    c("1 2", "1 3", "2 1", "2 3", "3 1", "3 2", "4 1", "4 2")
  )
  never <- list(never = function(pick, opened) stop("called"))
  no_offers <- solve_monty(
    3,
    1,
    "devilish",
    prior = c(0, 0.5, 0.5),
    pick = 1,
    strategies = never
  )
  expect_identical(summary(no_offers)$p_offered, c(0, 0, 0))
})

test_that("a strategy can be judged with a hundred doors", {
  other <- list(other = function(pick, opened) 5050 - pick - sum(opened))
  sim <- simulate_monty(500, n_doors = 100, n_opened = 98, strategies = other)
  expect_equal(sim$exact, c(stay = 0.01, switch = 0.99, other = 0.99))
  expect_identical(sim$games$other, sim$games$switch)
})

test_that("a prior is scaled with a message, and an even one is the default", {
  expect_message(
    scaled <- solve_monty(prior = c(5, 3, 2), pick = 1),
    "adds up to 10",
    class = "chancegames_message"
  )
  expect_equal(scaled$exact, c(stay = 0.5, switch = 0.5))
  expect_identical(
    expect_silent(simulate_monty(50, prior = rep(1 / 3, 3), seed = 1)),
    simulate_monty(50, seed = 1)
  )
  prior <- 1:50 / sum(1:50)
  games <- simulate_monty(1e5, n_doors = 50, prior = prior, seed = 1)$games
  expect_gt(chisq.test(tabulate(games$prize, 50), p = prior)$p.value, 0.001)
})

test_that("several opened doors are a list that can be written to a file", {
  games <- simulate_monty(
    5,
    n_doors = 6,
    n_opened = 3,
    host = "crawl",
    pick = 1,
    seed = 1
  )$games
  expect_type(games$opened, "list")
  path <- withr::local_tempfile()
  write.csv(games[games$prize > 0, ], path, row.names = FALSE)
  lowest <- function(prize) paste(setdiff(2:6, prize)[1:3], collapse = " ")
  expect_identical(read.csv(path)$opened, vapply(games$prize, lowest, ""))

  expect_message(
    huge <- simulate_monty(1001, n_doors = 10000, n_opened = 9998),
    "10,000,000",
    class = "chancegames_message"
  )
  expect_false("opened" %in% names(huge$games))
})

test_that("one's own strategies are compared and combined like the others", {
  run <- function(seed, strategy = wary, q = 0.2) {
    strategies <- list(`not sure` = strategy)
    simulate_monty(
      500,
      host = biased_host(q),
      pick = 1,
      strategies = strategies,
      seed = seed
    )
  }
  both <- bind_games(list(run(1), run(2)))
  expect_identical(
    both$games$opened,
    c(run(1)$games$opened, run(2)$games$opened)
  )
  pairs <- compare_strategies(both)
  expect_identical(pairs$b, c("switch", "not sure", "not sure"))
  expect_equal(
    pairs$difference[[3]],
    mean(both$games$switch - both$games[["not sure"]])
  )
  stayer <- run(2, function(pick, opened) pick)
  expect_refusal(bind_games(list(run(1), stayer)), "argument", "strategies")
  expect_refusal(bind_games(list(run(1), run(2, q = 0.3))), "argument", "q")
})

test_that("a function that draws random numbers leaves the generator alone", {
  withr::local_seed(1)
  before <- .Random.seed
  random <- function(pick, opened) sample(setdiff(1:3, opened), 1)
  expect_refusal(
    solve_monty(strategies = list(r = random)),
    "argument",
    "random"
  )
  expect_identical(.Random.seed, before)

  rm(".Random.seed", envir = globalenv())
  expect_refusal(
    solve_monty(host = function(...) runif(3)),
    "argument",
    "random"
  )
  expect_false(exists(".Random.seed", globalenv()))
})

test_that("the limits are as the help states them", {
  stayer <- list(s = function(pick, opened) pick)
  expect_equal(
    solve_monty(1414, pick = 1, strategies = stayer)$exact[["s"]],
    1 / 1414
  )
  expect_refusal(
    solve_monty(1415, pick = 1, strategies = stayer),
    "limit",
    "2,000,000"
  )
  expect_refusal(solve_monty(127, host = careless_host(127)), "limit", "pick")
  expect_refusal(
    solve_monty(10000, 5000, strategies = stayer),
    "limit",
    "2,000,000"
  )
  many <- function(n) setNames(rep(stayer, n), paste0("s", seq_len(n)))
  expect_equal(solve_monty(strategies = many(100))$exact[["s100"]], 1 / 3)
  expect_refusal(solve_monty(strategies = many(101)), "limit", "100")
  expect_refusal(solve_monty(1e10), "limit", "10,000")
})

test_that("the new settings are printed", {
  expect_snapshot({
    biased_host(0.75)
    play_monty(1, prize = 3, strategies = list(wary = wary))
    solve_monty(host = biased_host(1 / 3), prior = c(0.5, 0.3, 0.2), pick = 1)
    solve_monty(host = careless_host(3), strategies = list(wary = wary))
    simulate_monty(2, n_doors = 9, n_opened = 7, seed = 1)$games
  })
})

test_that("a mistake in a prior, host or strategy is explained", {
  expect_snapshot(error = TRUE, {
    solve_monty(prior = c(0.5, 0.5))
    play_monty(prior = c(0, 0.5, 0.5), prize = 1)
    biased_host(2)
    solve_monty(host = biased_host)
    solve_monty(host = "biased")
    solve_monty(4, host = biased_host(0.5))
    solve_monty(4, 2, careless_host(4))
    solve_monty(host = function(prize, pick) 2)
    solve_monty(host = function(prize, pick) c(1, 1, 1))
    solve_monty(host = function(pick, prize) c(1, 1, 1))
    solve_monty(strategies = wary)
    solve_monty(strategies = list(stay = wary))
    solve_monty(strategies = list(a = "stay"))
    solve_monty(strategies = list(a = function(pick, opened) 2))
    solve_monty(strategies = list(a = function(pick, opened) sample(3, 1)))
  })
  failing <- list(`{a}` = function(pick, opened) {
    if (pick == 2) stop("oops") else pick
  })
  expect_refusal(
    solve_monty(strategies = failing),
    "argument",
    "\\{a\\}. failed with pick = 2, opened = 1.*oops"
  )
})

test_that("simulations with several opened doors combine", {
  sims <- lapply(1:2, \(seed) {
    simulate_monty(200, n_doors = 6, n_opened = 3, seed = seed)
  })
  both <- bind_games(sims)$games
  expect_identical(both$opened[201:400], sims[[2]]$games$opened)
})

test_that("weights whose names are other doors are refused", {
  seen <- proportions(table(c(1, 2, 2, 3, 3, 3)))
  expect_equal(posterior_monty(1, 3, prior = seen)$prior, 1:3 / 6)
  expect_refusal(solve_monty(prior = rev(seen)), "argument", "names of `prior`")
  host <- function(prize, pick) c(`1` = 0, `3` = 1, `2` = 0)
  expect_refusal(solve_monty(host = host, pick = 1), "argument", "in order")
})
