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
