hosts <- c("standard", "crawl", "fall", "devilish", "angelic")

test_that("the host opens neither the pick nor the prize", {
  all <- expand.grid(pick = 1:3, prize = 1:3, door = 1:3)
  expect_identical(
    do.call(can_open_door, all),
    all$door != all$pick & all$door != all$prize
  )
  withr::local_seed(1)
  expect_identical(
    unique(replicate(100, get_other_door(prize = 3, pick = 1))),
    2L
  )
  expect_setequal(replicate(50, get_other_door(2, 2)), c(1, 3))
})

test_that("each host has the known chances", {
  rows <- do.call(
    rbind,
    lapply(hosts, function(host) summary(solve_monty(host = host)))
  )
  switching <- rows[rows$strategy == "switch", ]
  expect_equal(rows$prob[rows$strategy == "stay"], rep(1 / 3, 5))
  expect_equal(switching$prob, c(2 / 3, 2 / 3, 1 / 3, 0, 1))
  expect_equal(switching$prob_if_offered, c(2 / 3, 2 / 3, 1 / 2, 0, 1))
  expect_equal(switching$p_offered, c(1, 1, 2 / 3, 1 / 3, 2 / 3))
})

test_that("any number of doors follows the known formula", {
  for (size in list(
    c(4, 1),
    c(7, 3),
    c(100, 98),
    c(10000, 1),
    c(10000, 9998)
  )) {
    n <- size[[1]]
    p <- size[[2]]
    expect_equal(
      solve_monty(n, p)$exact,
      c(stay = 1 / n, switch = (n - 1) / (n * (n - p - 1)))
    )
  }
})

test_that("simulations agree with the exact values and with their games", {
  for (host in hosts) {
    for (n_doors in c(3, 40)) {
      args <- list(
        1e5,
        n_doors = n_doors,
        n_opened = n_doors %/% 2,
        host = host,
        seed = 1
      )
      sim <- do.call(simulate_monty, args)
      rows <- summary(sim)
      expect_within(rows$prob, rows$exact, 0.006)
      expect_equal(rows$wins, c(sum(sim$games$stay), sum(sim$games$switch)))
      expect_equal(
        rows$prob_if_offered[[2]],
        mean(sim$games$switch[sim$games$offered])
      )
      light <- do.call(simulate_monty, c(args, keep_games = FALSE, threads = 1))
      expect_identical(summary(light), rows)
    }
  }
})

test_that("play_monty() is game 1 of simulate_monty()", {
  for (seed in 1:40) {
    args <- list(
      n_doors = c(5, 9000)[[seed %% 2 + 1]],
      n_opened = 2,
      host = hosts[[seed %% 5 + 1]],
      seed = seed
    )
    game <- do.call(play_monty, args)
    row <- do.call(simulate_monty, c(10, args))$games[1, ]
    expect_identical(
      unname(game[c("prize", "pick", "offered", "won")]),
      unname(c(row[c("prize", "pick", "offered", "switch")]))
    )
  }
})

test_that("doors are opened and taken evenly, or lowest first", {
  withr::local_seed(1)
  for (host in c("standard", "fall")) {
    games <- replicate(
      1500,
      play_monty(1, n_doors = 5, n_opened = 2, host = host, prize = 1),
      FALSE
    )
    seen <- table(vapply(
      games,
      function(game) toString(c(game$opened, game$final)),
      ""
    ))
    expect_length(seen, 12)
    expect_gt(chisq.test(seen)$p.value, 0.001)
  }
  expect_identical(
    play_monty(2, n_doors = 6, n_opened = 3, host = "crawl", prize = 3)$opened,
    c(1L, 4L, 5L)
  )
})

test_that("a strategy function sees the open doors, if there is an offer", {
  game <- play_monty(1, function(pick, opened) 6 - pick - opened, prize = 3)
  expect_identical(
    game[c("opened", "final", "won")],
    list(opened = 2L, final = 3L, won = TRUE)
  )
  never <- function(pick, opened) stop("called")
  expect_identical(play_monty(1, never, host = "devilish", prize = 2)$final, 1L)
  expect_identical(play_monty(1, "stay", prize = 2)$final, 1L)
})

test_that("games and results print", {
  expect_snapshot({
    play_monty(1, prize = 3)
    play_monty(1, host = "devilish", prize = 3)
    simulate_monty(host = "fall", seed = 1)
    solve_monty(10, 8)
  })
})

test_that("bad input names the argument", {
  expect_snapshot(error = TRUE, {
    play_monty(4)
    play_monty(n_opened = 2)
    solve_monty(host = "nice")
    play_monty(1, function(pick, opened) opened, prize = 3)
    play_monty(1, function(pick) pick)
    play_monty("switch")
    can_open_door(1, 2, 0)
    can_open_door(1:2, 2, 1:3)
    get_other_door(1)
  })
})
