test_that("the chance of a short game is one line for any result", {
  exact <- solve_cl()
  turns <- solve_turns(c(20, 50))
  done <- turns$prob[turns$square == 100]
  expect_equal(mean(exact <= 20), done[[1]])
  expect_equal(mean(20 >= exact), done[[1]])
  expect_equal(mean(!exact <= 20), 1 - done[[1]])
  expect_equal(mean(exact > 20 & exact <= 50), diff(done))
  expect_equal(mean(exact <= 20 | exact > 50), 1 - diff(done))
  expect_output(print(exact <= 20), "of games")

  sim <- simulate_cl(500, 2, seed = 1)
  expect_identical(sim == 30, sim$games$total_turns == 30)
  expect_identical(sim %in% 20:30, sim$games$total_turns %in% 20:30)
  counted <- simulate_cl(500, 2, seed = 1, keep_games = FALSE)
  expect_equal(mean(counted < 30), mean(sim$games$total_turns < 30))
})

test_that("a game that does not finish is not a short one", {
  rules <- cl_rules(max_rounds = 20)
  ignore_unfinished({
    exact <- solve_cl(rules = rules)
    sim <- simulate_cl(500, rules = rules, seed = 1)
  })
  for (result in list(exact, sim)) {
    expect_message(
      short <- result <= 20,
      class = "chancegames_message_unfinished"
    )
    expect_equal(mean(short), result$p_finish)
  }
})

test_that("a comparison with no meaning says what to write", {
  exact <- solve_cl()
  expect_refusal(exact + 1, "argument", "as.numeric")
  expect_refusal(exact <= c(10, 20), "argument", "one number")
  expect_refusal(exact < exact, "argument", "compare_games")
  expect_refusal(sum(exact <= 20), "argument", "mean")
  expect_refusal(exact <= 20 & solve_cl(2) <= 20, "argument", "same result")
  expect_refusal(exact %in% 7:10, "argument", "x >= 7")
  expect_refusal(stats::ecdf(exact), "argument", "x <= 20")
  expect_refusal(solve_monty() > 0.5, "argument", "`>` does not work")
})

test_that("one game is not taken for many", {
  game <- play_cl(seed = 1)
  expect_refusal(game <= 20, "argument", "`<=` does not work on one game")
  for (summarise in list(mean, stats::median, max)) {
    expect_refusal(summarise(game), "argument", "simulate_cl")
  }
})
