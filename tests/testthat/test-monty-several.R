# Several prizes, and strategies that use chance.

# The chance that a strategy wins, from every pick, layout and opening. `final`
# gives its probability for each door.
reference_several <- function(n_doors, n_opened, n_prizes, host, final) {
  doors <- seq_len(n_doors)
  subsets <- \(x, n) lapply(combn(length(x), n, simplify = FALSE), \(i) x[i])
  one <- function(pick, prizes) {
    allowed <- setdiff(doors, c(pick, if (host == "standard") prizes))
    mean(sapply(subsets(allowed, n_opened), function(opened) {
      offered <- !any(opened %in% prizes)
      if (offered) sum(final(pick, opened)[prizes]) else pick %in% prizes
    }))
  }
  layouts <- subsets(doors, n_prizes)
  mean(sapply(doors, \(pick) sapply(layouts, one, pick = pick)))
}

strategies_for <- function(n_doors) {
  doors <- seq_len(n_doors)
  among <- \(weights) weights / sum(weights)
  list(
    keep = \(pick, opened) as.double(doors == pick),
    other = \(pick, opened) among(!doors %in% c(pick, opened)),
    coin = \(pick, opened) among(!doors %in% opened),
    high = \(pick, opened) among(doors^2 * !doors %in% opened)
  )
}

test_that("several prizes have the known values", {
  expect_equal(
    solve_monty(5, n_prizes = 2)$exact,
    c(stay = 2 / 5, switch = 8 / 15)
  )
  coin <- strategies_for(3)["coin"]
  expect_equal(solve_monty(strategies = coin)$exact[["coin"]], 1 / 2)
  expect_identical(solve_monty(n_prizes = 1), solve_monty())
})

test_that("solutions match plain R, and simulations match solutions", {
  sizes <- list(c(3, 1, 1), c(4, 1, 2), c(5, 2, 2), c(6, 2, 3), c(6, 1, 2))
  cases <- c(
    lapply(sizes, \(size) list(size, "standard")),
    lapply(c(sizes, list(c(3, 1, 2), c(5, 3, 3))), \(size) list(size, "fall"))
  )
  for (case in cases) {
    size <- case[[1]]
    own <- strategies_for(size[[1]])
    setup <- list(
      n_doors = size[[1]],
      n_opened = size[[2]],
      n_prizes = size[[3]],
      host = case[[2]]
    )
    expected <- sapply(own, \(f) do.call(reference_several, c(setup, f)))
    expected <- c(
      stay = expected[["keep"]],
      switch = expected[["other"]],
      expected
    )
    expect_equal(do.call(solve_monty, setup)$exact, expected[1:2])
    with_own <- c(setup, list(strategies = own))
    expect_equal(do.call(solve_monty, with_own)$exact, expected)
    sim <- do.call(simulate_monty, c(with_own, n_games = 2e4, seed = 1))
    expect_lt(max(abs(summary(sim)$prob - expected)), 4.5 * sqrt(0.25 / 2e4))
    plain <- do.call(simulate_monty, c(setup, n_games = 2e4, seed = 1))
    expect_identical(sim$games[names(plain$games)], plain$games)
  }
})

test_that("each game with several prizes follows the rules", {
  for (host in c("standard", "fall")) {
    sim <- simulate_monty(
      2000,
      n_doors = 6,
      n_opened = 2,
      n_prizes = 3,
      host = host,
      seed = 2
    )
    games <- sim$games
    among <- \(doors, of) mapply(\(x, y) any(x %in% y), doors, of)
    expect_true(all(lengths(lapply(games$prize, unique)) == 3))
    expect_identical(games$stay, among(games$pick, games$prize))
    expect_identical(games$offered, !among(games$opened, games$prize))
    expect_identical(all(games$offered), host == "standard")
    expect_false(any(among(games$pick, games$opened)))
    expect_gt(chisq.test(table(as.character(games$prize)))$p.value, 1e-4)
  }
})

test_that("one game is the first of a simulation, coins included", {
  own <- strategies_for(5)[c("coin", "high")]
  for (seed in 1:30) {
    setup <- list(n_doors = 5, n_prizes = 2, strategies = own, seed = seed)
    game <- as.data.frame(do.call(play_monty, setup))
    first <- do.call(simulate_monty, c(n_games = 1, setup))$games
    same <- c("prize", "pick", "opened", "coin", "high")
    expect_identical(game[same], first[same])
    expect_identical(game$won, first$switch)
  }
  game <- play_monty(1, "stay", n_doors = 5, n_prizes = 2, prize = c(4, 1))
  expect_identical(game$prize, c(1L, 4L))
  expect_output(print(game), "The prizes are behind doors 1, 4. You win!")
})

test_that("a strategy of one game may flip a coin", {
  withr::local_seed(1)
  coin <- strategies_for(3)$coin
  finals <- replicate(400, play_monty(1, coin, prize = 2)$final)
  expect_setequal(finals, 1:2)
  expect_gt(binom.test(sum(finals == 1), 400)$p.value, 1e-3)
})

test_that("the posterior of several prizes counts the layouts that fit", {
  layouts <- combn(6, 3, simplify = FALSE)
  for (host in c("standard", "fall")) {
    likelihood <- sapply(layouts, function(prizes) {
      n_allowed <- length(setdiff(2:6, if (host == "standard") prizes))
      !any(c(2, 5) %in% prizes) && n_allowed >= 2
    }) /
      sapply(layouts, function(prizes) {
        choose(length(setdiff(2:6, if (host == "standard") prizes)), 2)
      })
    has <- sapply(1:6, \(door) sapply(layouts, `%in%`, x = door))
    got <- posterior_monty(1, c(2, 5), n_doors = 6, n_prizes = 3, host = host)
    expect_equal(got$prior, rep(1 / 2, 6))
    expect_equal(got$likelihood, colSums(has * likelihood) / colSums(has))
    expect_equal(got$posterior, colSums(has * likelihood) / sum(likelihood))
  }
  expect_match(autoplot(got)$labels$caption, "sum to 3")
  expect_error(autoplot(got, "tree"), class = "chancegames_error_argument")
})

test_that("games with several prizes bind, and can be written to a file", {
  sims <- lapply(1:2, \(i) {
    simulate_monty(50, n_doors = 5, n_prizes = 2, seed = i)
  })
  both <- bind_games(sims)
  expect_identical(both$games$prize[51:100], sims[[2]]$games$prize)
  expect_error(
    bind_games(sims[c(1, 1)]),
    class = "chancegames_error_repeated"
  )
  expect_error(
    bind_games(list(sims[[1]], simulate_monty(50, n_doors = 5))),
    class = "chancegames_error_argument"
  )
  path <- withr::local_tempfile()
  write.csv(both$games, path)
  expect_match(read.csv(path)$prize, "^[1-4] [2-5]$")
})

test_that("several prizes, or chances, that have no meaning are explained", {
  gives <- \(answer) list(a = \(pick, opened) answer)
  expect_snapshot(error = TRUE, {
    solve_monty(n_prizes = 2)
    solve_monty(5, host = "crawl", n_prizes = 2)
    solve_monty(4, prior = 1:4 / 10, n_prizes = 2)
    play_monty(n_doors = 5, n_prizes = 2, prize = c(1, 1))
    play_monty(n_doors = 5, n_prizes = 2, prize = 1)
    simulate_monty(1e7, n_doors = 5, n_prizes = 2)
    solve_monty(strategies = gives(c(1, 1, 1) / 3))
    solve_monty(pick = 1, strategies = gives(c(0.5, 0, 0)))
  })
  expect_error(
    solve_monty(4, host = careless_host(4), n_prizes = 2),
    class = "chancegames_error_argument"
  )
  expect_error(
    posterior_monty(1, 2:3, n_doors = 4, n_prizes = 3, host = "fall"),
    class = "chancegames_error_impossible"
  )
})
