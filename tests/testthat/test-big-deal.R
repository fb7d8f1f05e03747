test_that("the four known shows replay", {
  expect_show <- function(prizes, picks, guess, opened, contestant, right) {
    ranks <- c("grand", "second", "third")
    game <- play_big_deal(prizes = ranks[prizes], picks = picks, guess = guess)
    expect_equal(c(game$opened, game$contestant), c(opened, contestant))
    expect_identical(names(which(game$right)), right)
  }
  expect_show(c(1, 3, 2), c(2, 3), 2, 2, 2, c("Jane", "Frank", "Fred"))
  expect_show(c(1, 2, 3), c(2, 3), 1, 3, 1, c("Jane", "Frank"))
  expect_show(c(3, 1, 2), c(1, 2), 1, 1, 2, "Betty")
  expect_show(c(2, 3, 1), c(1, 3), 3, 1, 2, c("Betty", "Frank"))
})

test_that("Monty never opens the grand prize or the unchosen curtain", {
  grid <- as.matrix(expand.grid(1:3, 1:3, 1:3))
  orders <- grid[apply(grid, 1, anyDuplicated) == 0, ]
  cases <- expand.grid(prizes = 1:6, picks = 1:6, guess = 1:3)
  right <- Map(
    function(prizes, picks, guess) {
      game <- play_big_deal(
        prizes = c("grand", "second", "third")[orders[prizes, ]],
        picks = orders[picks, 1:2],
        guess = guess
      )
      expect_true(game$prizes[[game$opened]] != "grand")
      expect_identical(game$unchosen, orders[[picks, 3]])
      expect_setequal(c(game$opened, game$held), game$picks)
      game$right
    },
    cases$prizes,
    cases$picks,
    cases$guess
  )
  known <- c(Jane = 1 / 3, Betty = 2 / 3, Frank = 4 / 9, Fred = 1 / 2)
  expect_equal(colMeans(do.call(rbind, right)), known)
  expect_equal(solve_big_deal()$exact, known)
})

test_that("the commentary has the lab's format", {
  expect_snapshot(
    play_big_deal(
      prizes = c("second", "grand", "third"),
      picks = c(3, 1),
      guess = 1
    )
  )
})

test_that("a show is game 1, and fixing one part leaves the others", {
  for (seed in 1:20) {
    game <- play_big_deal(seed = seed)
    row <- simulate_big_deal(3, seed = seed)$games[1, -1]
    played <- with(
      game,
      c(match("grand", prizes), picks, opened, contestant, guess, right)
    )
    expect_identical(unname(unlist(row)), unname(played))
    fixed <- play_big_deal(picks = c(3, 2), seed = seed)
    expect_identical(fixed[c("prizes", "guess")], game[c("prizes", "guess")])
  }
})

test_that("intervals are Wilson's, and comparisons are paired", {
  sim <- expect_silent(simulate_big_deal(seed = 1))
  rows <- summary(sim)
  expect_named(
    rows,
    c("strategy", "wins", "n", "prob", "lower", "upper", "exact")
  )
  expect_identical(as.data.frame(sim), rows)
  wilson <- prop.test(sum(sim$games$Frank), 1000, correct = FALSE)$conf.int
  expect_equal(c(rows$lower[[3]], rows$upper[[3]]), c(wilson))

  pairs <- compare_strategies(simulate_big_deal(keep_games = FALSE, seed = 1))
  expect_identical(nrow(pairs), 6L)
  for (i in 1:6) {
    paired <- t.test(sim$games[[pairs$a[[i]]]] - sim$games[[pairs$b[[i]]]])
    expect_equal(pairs$difference[[i]], unname(paired$estimate))
    expect_within(
      c(pairs$lower[[i]], pairs$upper[[i]]),
      c(paired$conf.int),
      0.001
    )
  }
})

test_that("bad input names the argument", {
  expect_snapshot(error = TRUE, {
    play_big_deal(picks = c(2, 2))
    play_big_deal(picks = c(1, 4))
    play_big_deal(prizes = c("grand", "grand", "third"))
    play_big_deal(guess = 0)
    play_big_deal(1)
    compare_strategies(solve_big_deal())
  })
})

test_that("advisers of one's own have the known chances", {
  solution <- solve_big_deal(advisers = own_advisers)
  expect_equal(
    solution$exact,
    c(solve_big_deal()$exact, Left = 5 / 9, Coin = 1 / 2, Unsure = 1 / 2)
  )
  copies <- list(
    fred = function(contestant, ...) c("stay", "switch")[[contestant]],
    a = own_advisers$Coin,
    b = own_advisers$Coin
  )
  outcomes <- solve_big_deal(advisers = copies)$outcomes
  expect_identical(outcomes$fred, outcomes$Fred)
  expect_equal(sum(outcomes$prob[outcomes$a & outcomes$b]), 1 / 4)
})

test_that("advisers of one's own are judged on the same shows", {
  sim <- simulate_big_deal(1e5, advisers = own_advisers, seed = 1)
  games <- sim$games
  plain <- simulate_big_deal(1e5, seed = 1)$games
  expect_identical(games[names(plain)], plain)
  held <- games$pick_1 + games$pick_2 - games$opened
  expect_identical(games$Left, ifelse(held == 1, games$Jane, games$Betty))
  unchosen <- 6 - games$pick_1 - games$pick_2
  switched <- tapply(games$Unsure == games$Jane, unchosen, mean)
  expect_within(as.vector(switched), 1:3 / 4, 0.01)
  expect_gt(
    chisq.test(
      sim$outcomes$n,
      p = solve_big_deal(advisers = own_advisers)$outcomes$prob
    )$p.value,
    0.001
  )

  light <- simulate_big_deal(
    1e5,
    advisers = own_advisers,
    keep_games = FALSE,
    threads = 1,
    seed = 1
  )
  expect_identical(summary(light), summary(sim))
  expect_identical(nrow(compare_strategies(light)), 21L)
  for (seed in 1:20) {
    game <- play_big_deal(advisers = own_advisers, seed = seed)
    row <- simulate_big_deal(2, advisers = own_advisers, seed = seed)$games[1, ]
    expect_identical(game$right, unlist(row[sim$strategies]))
    expect_identical(
      game$right,
      (game$advice == "switch") == game$right[["Jane"]]
    )
  }
  expect_output(print(game), "Unsure shouts the contestant should")
})

test_that("a mistake in an adviser is explained", {
  solve_with <- function(adviser) solve_big_deal(advisers = list(a = adviser))
  expect_snapshot(error = TRUE, {
    solve_big_deal(own_advisers)
    solve_big_deal(advisers = list(Jane = own_advisers$Coin))
    solve_with(function(held) "stay")
    solve_with(function(contestant, held, opened, unchosen) unchosen)
    solve_with(function(...) TRUE)
    solve_with(function(...) sample(c("stay", "switch"), 1))
  })
  coins <- function(n) setNames(rep(own_advisers["Coin"], n), letters[1:n])
  expect_equal(solve_big_deal(advisers = coins(12))$exact[["l"]], 1 / 2)
  expect_refusal(solve_big_deal(advisers = coins(13)), "limit", "12")
})

test_that("counts are printed in full", {
  for (sim in list(
    simulate_big_deal(1e5),
    simulate_monty(1e5, host = "angelic")
  )) {
    printed <- capture.output(summary(sim), sim)
    expect_match(printed[[2]], "100000")
    expect_false(any(grepl("e+", printed, fixed = TRUE)))
  }
})
