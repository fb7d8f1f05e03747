# Each generic is called as a user would call it, from outside the package, so a
# method that is not registered fails.
as_user <- function(code, env = parent.frame()) {
  eval(substitute(code), as.list(env), globalenv())
}

unfinished_sim <- function(...) {
  suppressWarnings(simulate_cl(1000, 1, c(2, 3, 5), seed = 1, ...))
}

test_that("tidy() has a row for each statistic", {
  skip_if_not_installed("generics")
  sim <- simulate_cl(1000, 2, seed = 1)
  rows <- as_user(generics::tidy(sim, conf.level = 0.9))
  expect_named(rows, c("term", "estimate", "conf.low", "conf.high"))
  row <- function(term) unlist(rows[rows$term == term, -1], use.names = FALSE)
  test <- t.test(sim$games$total_turns, conf.level = 0.9)
  expect_equal(row("mean_turns"), unname(c(test$estimate, test$conf.int)))
  expect_equal(row("win_prob_2")[[1]], mean(sim$games$winner == 2))
  expect_identical(as_user(generics::tidy(summary(sim))), generics::tidy(sim))
  expect_named(generics::tidy(sim, conf.int = FALSE), c("term", "estimate"))

  exact <- generics::tidy(solve_cl(2))
  expect_identical(exact$term, rows$term)
  expect_within(exact$estimate[exact$term == "mean_turns"], 52.1540016902)
  expect_true(all(is.na(exact$conf.low)))
  expect_refusal(generics::tidy(sim, conf.level = 95), "argument", "conf.level")
})

test_that("tidy() of a game show has a row for each strategy", {
  skip_if_not_installed("generics")
  sim <- simulate_big_deal(seed = 1)
  rows <- as_user(generics::tidy(sim))
  expect_identical(rows$term, c("Jane", "Betty", "Frank", "Fred"))
  expect_equal(rows$estimate, unname(colMeans(sim$games[rows$term])))
  expect_equal(rows$conf.low, summary(sim)$lower)
  expect_equal(rows$exact, c(1 / 3, 2 / 3, 4 / 9, 1 / 2))
  expect_equal(generics::tidy(solve_monty())$estimate, c(1, 2) / 3)
})

test_that("rows from glance() stack", {
  skip_if_not_installed("generics")
  sim <- simulate_cl(1e5, 3, keep_games = FALSE, seed = 1)
  results <- list(solve_cl(), solve_cl(2), sim, summary(sim))
  rows <- as_user(do.call(rbind, lapply(results, generics::glance)))
  expect_identical(rows$n_players, c(1L, 2L, 3L, 3L))
  expect_identical(rows$n_games, c(NA, NA, 1e5, 1e5))
  expect_within(rows$mean_turns[1:2], c(39.2251223082, 52.1540016902))
  expect_within(rows$win_prob_1[1:2], c(1, 0.50791159387))
  expect_output(print(rows), "100000")

  shows <- lapply(3:5, solve_monty)
  rows <- as_user(do.call(rbind, lapply(shows, generics::glance)))
  expect_identical(rows$n_doors, 3:5)
  expect_equal(rows$win_prob_stay, 1 / 3:5)
})

test_that("augment() and ggplot() have a row for each game", {
  skip_if_not_installed("generics")
  for (simulate in list(simulate_cl, simulate_monty, simulate_big_deal)) {
    sim <- simulate(50, seed = 1)
    expect_identical(as_user(generics::augment(sim)), sim$games)
    expect_identical(as_user(ggplot2::ggplot(sim))$data, sim$games)
    lean <- simulate(50, keep_games = FALSE)
    expect_refusal(generics::augment(lean), "argument", "keep_games = TRUE")
    expect_refusal(ggplot2::ggplot(lean), "argument", "keep_games = TRUE")
  }
  game <- play_cl(seed = 1)
  expect_identical(as_user(ggplot2::ggplot(game))$data, game$moves)
  expect_refusal(generics::augment(solve_cl()), "argument", "exact solution")
  sim <- simulate_cl(1000, 2, seed = 1)
  expect_equal(mean(generics::augment(sim)$total_turns), mean(sim))
})

test_that("tidy(), glance() and augment() ignore extra arguments", {
  skip_if_not_installed("generics")
  sims <- list(simulate_cl(50, seed = 1), simulate_monty(50, seed = 1))
  others <- list(summary(sims[[1]]), solve_cl(), solve_big_deal())
  for (x in c(sims, others)) {
    for (verb in list(generics::tidy, generics::glance)) {
      expect_identical(verb(x, exponentiate = FALSE, effects = "all"), verb(x))
    }
  }
  for (sim in sims) {
    expect_identical(generics::augment(sim, data = NULL, TRUE), sim$games)
  }
})

test_that("the methods are found if generics is loaded later", {
  skip_on_cran()
  skip_if_not_installed("generics")
  expect_false("generics" %in% names(getNamespaceImports("chancegames")))
  terms <- in_new_session(function() generics::tidy(solve_monty())$term)
  expect_identical(terms, c("stay", "switch"))
})

test_that("confint() agrees with R's own tests, at any level", {
  sim <- simulate_cl(2000, 2, seed = 1)
  limits <- as_user(confint(sim, level = 0.99))
  expect_identical(colnames(limits), c("0.5 %", "99.5 %"))
  t_limits <- function(x) c(t.test(x, conf.level = 0.99)$conf.int)
  wilson <- function(x) {
    c(prop.test(sum(x), 2000, conf.level = 0.99, correct = FALSE)$conf.int)
  }
  winners <- sim$players[sim$players$position == 100, ]
  expect_equal(unname(limits["mean_turns", ]), t_limits(sim$games$total_turns))
  expect_equal(unname(limits["mean_rounds", ]), t_limits(winners$turns))
  expect_equal(unname(limits["win_prob_2", ]), wilson(sim$games$winner == 2))
  expect_identical(as_user(confint(summary(sim), level = 0.99)), limits)
  expect_identical(confint(sim, 2:1), confint(sim)[2:1, ])
  expect_identical(rownames(confint(sim, "win_prob")), paste0("win_prob_", 1:2))

  show <- simulate_monty(2000, seed = 1)
  limits <- as_user(confint(show, "switch", 0.99))
  expect_equal(c(limits), wilson(show$games$switch))
})

test_that("confint() explains what it cannot do", {
  sim <- simulate_cl(50, seed = 1)
  expect_message(confint(sim), class = "chancegames_message_no_interval")
  expect_silent(confint(sim, "mean_turns"))
  expect_refusal(confint(sim, "mean"), "argument", "mean_turns")
  expect_refusal(confint(sim, 0.99), "argument", "level = 0.99")
  for (level in list(95, 0, NA, "a", c(0.9, 0.95))) {
    expect_refusal(confint(sim, level = level), "argument", "`level`")
  }
  expect_refusal(confint(solve_cl()), "argument", "need no interval")
  expect_refusal(confint(solve_monty()), "argument", "need no interval")
})

test_that("head() and tail() show games", {
  for (simulate in list(simulate_cl, simulate_monty, simulate_big_deal)) {
    sim <- simulate(50, seed = 1)
    expect_identical(as_user(head(sim)), sim$games[1:6, ])
    expect_identical(as_user(tail(sim, 2)), sim$games[49:50, ])
    lean <- simulate(50, keep_games = FALSE, seed = 1)
    expect_message(rows <- head(lean, 2), "keep_games = TRUE")
    expect_identical(rows, head(as.data.frame(sim), 2))
  }
  expect_identical(expect_silent(head(solve_cl(), 2))$total_turns, 7:8)
})

test_that("range() and its relatives are of finished games' lengths", {
  sim <- unfinished_sim()
  turns <- sim$games$total_turns[!is.na(sim$games$winner)]
  expect_equal(
    as_user(c(range(sim), min(sim), max(sim), sd(sim), IQR(sim))),
    c(range(turns), range(turns), sd(turns), IQR(turns))
  )
  expect_equal(range(unfinished_sim(keep_games = FALSE)), range(turns))
  expect_identical(range(solve_cl(2)), c(13, Inf))
  expect_identical(min(solve_cl(3), solve_cl(2), 15), 13)
  none <- suppressWarnings(simulate_cl(5, rules = cl_rules(max_rounds = 2)))
  expect_identical(max(none), NA_real_)
  expect_identical(max(none, 3, na.rm = TRUE), 3)
  expect_refusal(sum(sim), "argument", "`sum\\(\\)` does not work")
  expect_refusal(sd(solve_cl()), "argument", "summary")
})

test_that("a game show has no length to describe", {
  sim <- simulate_monty(10, seed = 1)
  for (generic in list(range, max, mean, median, quantile, sd, hist)) {
    expect_refusal(as_user(generic(sim)), "argument", "each strategy")
  }
})

test_that("hist() has the bars that R would draw for the games", {
  same_bars <- function(sim, games, ...) {
    fields <- c("breaks", "counts", "density", "mids")
    turns <- games$total_turns[!is.na(games$winner)]
    expect_equal(
      hist(sim, ..., plot = FALSE)[fields],
      hist(turns, ..., plot = FALSE)[fields]
    )
  }
  lean <- unfinished_sim(keep_games = FALSE)
  for (breaks in list("Sturges", "FD", 200, c(0, 20, 30, 1000))) {
    same_bars(lean, unfinished_sim()$games, breaks = breaks)
    same_bars(lean, unfinished_sim()$games, breaks = breaks, right = FALSE)
  }
  for (n in c(1, 2, 2e5)) {
    sim <- simulate_cl(n, seed = 1)
    same_bars(sim, sim$games, breaks = 20)
  }
  exact <- solve_cl()
  bars <- hist(exact, plot = FALSE)
  expect_gt(sum(bars$counts), 0.9999)
  first <- exact$lengths$total_turns <= bars$breaks[[2]]
  expect_equal(bars$counts[[1]], sum(exact$lengths$prob[first]))
})

test_that("hist() draws, and says what it leaves out", {
  path <- withr::local_tempfile(fileext = ".pdf")
  sim <- unfinished_sim()
  withr::with_pdf(path, compress = FALSE, useKerning = FALSE, code = {
    expect_invisible(as_user(hist(sim, main = "Mine", col = "red")))
    expect_silent(hist(solve_cl()))
  })
  text <- readLines(path, warn = FALSE)
  for (words in c("Mine", "do not finish", "Frequency", "Density")) {
    expect_true(any(grepl(words, text, useBytes = TRUE)), label = words)
  }
})

test_that("one game show is one row", {
  for (seed in 1:5) {
    game <- play_big_deal(seed = seed)
    expect_identical(
      as_user(as.data.frame(game)),
      simulate_big_deal(1, seed = seed)$games[-1]
    )
  }
  game <- play_monty(1, prize = 3)
  expect_identical(
    as_user(as.data.frame(game)),
    data.frame(
      prize = 3L,
      pick = 1L,
      opened = 2L,
      offered = TRUE,
      final = 3L,
      won = TRUE
    )
  )
  games <- lapply(1:3, \(i) play_monty(n_doors = 9, n_opened = 4, seed = i))
  rows <- do.call(rbind, lapply(games, as.data.frame))
  expect_identical(unclass(rows$opened), lapply(games, `[[`, "opened"))
})

test_that("the methods take your own strategies and advisers, by any name", {
  skip_if_not_installed("generics")
  lowest <- function(pick, opened) setdiff(1:5, opened)[[1]]
  strategies <- list("lowest {door}" = lowest)
  sim <- simulate_monty(
    500,
    n_doors = 5,
    n_opened = 2,
    strategies = strategies,
    seed = 1
  )
  share <- mean(sim$games[["lowest {door}"]])
  expect_identical(generics::tidy(sim)$term[[3]], "lowest {door}")
  expect_equal(generics::tidy(sim)$estimate[[3]], share)
  expect_equal(generics::glance(sim)[["win_prob_lowest {door}"]], share)
  expect_identical(rownames(confint(sim, "lowest {door}")), "lowest {door}")
  expect_identical(lengths(head(sim)$opened), rep(2L, 6))
  plot <- ggplot2::ggplot(sim, ggplot2::aes(prize)) + ggplot2::geom_bar()
  expect_equal(ggplot2::layer_data(plot)$count, tabulate(sim$games$prize))
  game <- play_monty(n_doors = 5, strategies = strategies, seed = 1)
  expect_identical(as.data.frame(game)[["lowest {door}"]], game$wins[[1]])

  advisers <- list(part = function(contestant, held, opened, unchosen) 0.5)
  expect_identical(
    as.data.frame(play_big_deal(advisers = advisers, seed = 1)),
    simulate_big_deal(1, advisers = advisers, seed = 1)$games[-1]
  )
})

test_that("a statistic never ignores an argument", {
  sim <- simulate_cl(100, seed = 1)
  expect_refusal(mean(sim, trim = 0.2), "argument", "trim")
  expect_refusal(mean(sim, 0.2), "argument", "`trim` must be 0")
  expect_identical(mean(sim, trim = 0, na.rm = TRUE), mean(sim))
  expect_refusal(median(sim, type = 7), "argument", "type")
  expect_refusal(quantile(sim, type = 7), "argument", "type")
  expect_equal(mean(sim, na.rm = TRUE), mean(sim$games$total_turns))
  expect_identical(median(sim, na.rm = TRUE), median(sim))
  expect_equal(sd(sim, na.rm = TRUE)^2, var(as.numeric(sim)))
})

test_that("ecdf(), sort() and t.test() work on the lengths of a simulation", {
  x <- simulate_cl(300, seed = 1)
  y <- simulate_cl(200, 2, seed = 2)
  turns <- x$games$total_turns
  expect_equal(ecdf(x)(c(20, 40)), c(mean(turns <= 20), mean(turns <= 40)))
  expect_equal(sort(x, decreasing = TRUE), sort(turns, decreasing = TRUE))
  expect_equal(t.test(x, mu = 40)$p.value, t.test(turns, mu = 40)$p.value)
  both <- t.test(x, y, var.equal = TRUE)
  by_r <- t.test(turns, y$games$total_turns, var.equal = TRUE)
  expect_equal(both$conf.int, by_r$conf.int)
  expect_identical(both$data.name, "game lengths of x and y")
  expect_snapshot(error = TRUE, {
    ecdf(solve_cl())
    t.test(simulate_cl(5, keep_games = FALSE))
    t.test(x, simulate_monty(5))
    ecdf(simulate_monty(5))
    t.test(simulate_monty(5))
  })
})
