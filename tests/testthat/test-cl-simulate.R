test_that("threads, keep_games and the run's length change no game", {
  kept <- simulate_cl(70000, 3, threads = 1, seed = 1)
  expect_identical(simulate_cl(70000, 3, threads = 2, seed = 1), kept)
  light <- simulate_cl(70000, 3, keep_games = FALSE, seed = 1)
  expect_identical(
    unclass(light),
    kept[setdiff(names(kept), c("games", "players"))]
  )
  for (n in c(1, 1500, 5000)) {
    expect_identical(simulate_cl(n, 3, seed = 1)$games, head(kept$games, n))
  }
})

test_that("play_cl() is game 1 of simulate_cl()", {
  withr::local_seed(2)
  for (seed in 1:25) {
    args <- c(random_setup(), seed = seed)
    game <- do.call(play_cl, args)
    sim <- do.call(simulate_cl, c(n_games = 3000, args))
    first <- sim$players[sim$players$game == 1, ]
    expect_identical(
      unname(c(sim$games[1, -1], first[-(1:2)])),
      unname(game[c(
        "winner",
        "total_turns",
        "close",
        "turns",
        "chutes",
        "ladders",
        "positions"
      )])
    )
  }
})

test_that("under rng = 'r' a batch is a loop", {
  withr::local_seed(3)
  loop <- bind_games(replicate(1100, play_cl(2, rng = "r")))
  state <- .Random.seed
  set.seed(3)
  expect_identical(simulate_cl(1100, 2, rng = "r"), loop)
  expect_identical(.Random.seed, state)
})

test_that("a game's length counts every player's turns", {
  for (n_players in 1:3) {
    stats <- summary(simulate_cl(20000, n_players, seed = 1))
    expect_equal(
      c(stats$min_turns, stats$min_possible),
      rep(c(7, 13, 19)[[n_players]], 2)
    )
  }
})

test_that("players who never took the turn are left out of squares", {
  sim <- simulate_cl(
    5000,
    2,
    board = make_board(n_rows = 3, n_cols = 4),
    seed = 1
  )
  expect_false(0 %in% sim$squares$square)
  expect_equal(sum(sim$squares$n), sum(sim$players$turns >= 6))
})

test_that("summaries agree with base R on the kept games", {
  sim <- simulate_cl(4001, 3, seed = 4)
  stats <- summary(sim)
  turns <- sim$games$total_turns
  expect_equal(stats$mean_turns, mean(turns))
  expect_equal(stats$sd_turns, sd(turns))
  expect_equal(stats$median_turns, median(turns))
  expect_equal(stats$max_turns, max(turns))
  expect_equal(stats$p_min, mean(turns == 19))
  expect_equal(stats$win_prob, tabulate(sim$games$winner) / 4001)
  expect_equal(stats$p_close, mean(sim$games$close))
  probs <- c(0, 0.025, 1 / 3, 0.99, 1)
  expect_equal(quantile(sim, probs), quantile(turns, probs, type = 1))
  expect_identical(as.data.frame(sim), sim$lengths)

  rows <- as.data.frame(stats)
  limits <- function(name) {
    unlist(rows[rows$statistic == name, 4:5], use.names = FALSE)
  }
  expect_named(rows, c("statistic", "player", "estimate", "lower", "upper"))
  expect_equal(limits("mean_turns"), c(t.test(turns)$conf.int))
  wilson <- prop.test(sum(sim$games$close), 4001, correct = FALSE)
  expect_equal(limits("p_close"), c(wilson$conf.int))
})

test_that("95% intervals cover the exact values about that often", {
  exact <- as.data.frame(summary(solve_cl(2)))
  covered <- vapply(
    1:300,
    function(seed) {
      rows <- as.data.frame(summary(simulate_cl(2000, 2, seed = seed)))
      rows$lower <= exact$estimate & exact$estimate <= rows$upper
    },
    logical(nrow(exact))
  )
  checked <- c("mean_turns", "sd_turns", "median_turns", "win_prob", "p_close")
  expect_gt(min(rowMeans(covered)[exact$statistic %in% checked]), 0.9)
})

test_that("ties go to the lowest value", {
  stats <- summary(solve_cl(1, 6, make_board(), at_turn = 1))
  expect_identical(c(stats$likeliest_square, stats$runner_up_square), 1:2)
  coin <- solve_cl(
    1,
    2,
    make_board(n_rows = 1, n_cols = 2),
    rules = cl_rules("win")
  )
  expect_identical(summary(coin)$median_turns, 1)
})

test_that("unfinished games are counted, and warned of once", {
  expect_snapshot(
    sim <- simulate_cl(
      1000,
      1,
      c(2, 3, 5),
      rules = cl_rules(max_rounds = 60),
      seed = 1
    )
  )
  expect_identical(is.na(sim$games$winner), is.na(sim$games$close))
  expect_equal(summary(sim)$p_finish, mean(!is.na(sim$games$winner)))
  expect_equal(sum(sim$lengths$prob), 1)
})

test_that("with no finished game, statistics are NA", {
  rules <- cl_rules(max_rounds = 2)
  sim <- suppressWarnings(simulate_cl(10, 2, rules = rules, seed = 1))
  for (result in list(sim, ignore_unfinished(solve_cl(2, rules = rules)))) {
    stats <- summary(result)
    rows <- as.data.frame(stats)
    expect_identical(rows$statistic[!is.na(rows$estimate)], "p_finish")
    expect_identical(stats$p_finish, 0)
    expect_identical(unname(quantile(result, 0.5)), NA_real_)
    expect_output(print(result), "finish: 0")
    expect_output(print(stats), "nobody took that turn")
  }
})

test_that("results print", {
  expect_snapshot({
    simulate_cl(1000, 2, seed = 1)
    summary(simulate_cl(1000, 2, seed = 1))
    summary(simulate_cl(1, seed = 1))
    solve_cl(8)
    summary(solve_cl(rules = cl_rules(max_rounds = 20)))
  })
})

test_that("printing does not depend on R's number options", {
  show <- function() {
    exact <- solve_cl(1000)
    capture.output(print(summary(exact)), names(quantile(exact, 0.9995)))
  }
  expected <- show()
  expect_match(expected, "6,566.498", fixed = TRUE, all = FALSE)
  expect_match(expected, "99.95%", fixed = TRUE, all = FALSE)
  withr::local_options(OutDec = ",", digits = 3)
  expect_identical(show(), expected)
})

test_that("the engine builds the same result as R does from its counts", {
  games <- list(
    list(1, 1),
    list(700, 3, at_turn = 40),
    list(50, 2, c(2, 3, 5)),
    list(20, 2, rules = cl_rules(max_rounds = 2))
  )
  for (game in games) {
    for (keep in c(TRUE, FALSE)) {
      sim <- suppressWarnings(
        do.call(simulate_cl, c(game, keep_games = keep, seed = 1)),
        classes = "chancegames_warning_unfinished"
      )
      prepared <- prepare_setup(sim$setup, NULL)
      expect_identical(sim, bind_cl_sims(list(sim), NULL, NULL))
      # Filling in one result must leave the next one's pattern empty.
      expect_identical(prepared$prototypes$kept, sim_prototype(TRUE, prepared))
      expect_identical(
        prepared$prototypes$counted,
        sim_prototype(FALSE, prepared)
      )
    }
  }
})

test_that("results share no names, which data.table would change in place", {
  address <- \(table) rlang::obj_address(attr(table, "names"))
  for (make in c(\() simulate_cl(5)$games, \() play_cl()$moves)) {
    tables <- list(make(), make())
    expect_false(address(tables[[1]]) == address(tables[[2]]))
  }
})

test_that("a summary keeps its columns on a narrow screen", {
  table_at <- function(width) {
    withr::local_options(width = width)
    lines <- capture.output(summary(simulate_cl(10000, 2, seed = 1)))
    blank <- which(lines == "")
    lines[seq(blank[[1]], blank[[2]])]
  }
  wide <- table_at(80)
  narrow <- table_at(44)
  expect_gt(max(nchar(wide)), 44)
  expect_lte(max(nchar(narrow)), 44)
  expect_length(unique(nchar(grep("[0-9] to [0-9]", narrow, value = TRUE))), 1)
  words <- \(lines) scan(text = gsub("'", "", lines), what = "", quiet = TRUE)
  expect_identical(words(narrow), words(wide))
})
