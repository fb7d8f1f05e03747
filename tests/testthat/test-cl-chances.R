chances_after <- function(setup, spins) {
  game <- ignore_unfinished(do.call(play_cl, c(setup, list(spins = spins))))
  matrix(win_chances(game)$prob, setup$n_players)
}

test_that("the classic game has its known chances", {
  chances <- win_chances(play_cl(2, spins = 1))
  expect_identical(chances$move, c(0L, 0L, 1L, 1L))
  expect_identical(chances$player, c(1L, 2L, 1L, 2L))
  first <- c(0.5079115939, 0.5600827601)
  expect_within(chances$prob, c(rbind(first, 1 - first)), 1e-10)
  expect_equal(
    win_chances(play_cl(4, spins = integer()))$prob,
    solve_cl(4)$winners$prob
  )
})

test_that("the winner ends with a chance of exactly 1", {
  for (bump in c(FALSE, TRUE)) {
    game <- play_cl(2, rules = cl_rules(bump = bump), seed = 3)
    chances <- win_chances(game)
    last <- chances$prob[chances$move == nrow(game$moves)]
    expect_identical(last, as.double(1:2 == game$winner))
  }
})

test_that("between turns, the chances are those of a dense chain", {
  withr::local_seed(1)
  for (i in 1:25) {
    setup <- random_special_setup(sample(2, 1))
    n <- setup$n_players
    chain <- special_chain(setup)
    exact <- chain$wins[, 1:n, drop = FALSE]
    exact[chain$live, ] <- solve(chain$system, exact[chain$live, ])
    n_turns <- sample(4, 1)
    game <- special_game(setup, n_turns)
    last <- length(leads_to(setup$board))
    expected <- if (any(game$positions == last)) {
      as.double(game$positions == last)
    } else {
      exact[chain$index(game$positions + last * game$owes, n_turns %% n + 1), ]
    }
    chances <- chances_after(setup, game$moves[, 3])
    move <- min(nrow(game$moves) + 1, ncol(chances))
    expect_within(chances[, move], expected, 1e-9)
  }
})

test_that("the chances are a data frame that prints and plots", {
  withr::local_pdf(NULL)
  # Player 1 climbs from 28 to 84 with the seventh move.
  chances <- win_chances(play_cl(2, spins = c(4, 2, 6, 3, 2, 1, 6, 1)))
  expect_s3_class(subset(chances, player == 1), "data.frame")
  expect_identical(nrow(rbind(chances, chances)), 36L)
  expect_output(print(chances), "exact chance of winning")
  plot <- expect_silent(expect_invisible(plot(chances)))
  expect_identical(plot$data$prob, chances$prob)
  expect_match(plot$labels$subtitle, "Move 7.*59% to 75%.*ladder to 84")
  expect_silent(plot(win_chances(play_cl(spins = integer()))))
  expect_silent(plot(subset(chances, player == 2)))
})

test_that("what cannot be solved is refused", {
  expect_refusal(win_chances(simulate_cl(5)), "argument", "`game`")
  bumping <- play_cl(4, rules = cl_rules(bump = TRUE), spins = 1)
  expect_refusal(win_chances(bumping), "limit", "2,000,000")
  expect_refusal(win_chances(play_cl(1000, seed = 1)), "limit", "1,000,000")
})

test_that("a game's summary lists its jumps in order", {
  game <- play_cl(2, spins = c(4, 1, 2, 2))
  summary <- summary(game)
  expect_identical(
    summary$jumps,
    data.frame(
      player = c(1L, 2L, 1L),
      turn = c(1L, 1L, 2L),
      type = c("ladder", "ladder", "chute"),
      from = c(4L, 1L, 16L),
      to = c(14L, 38L, 6L)
    )
  )
  expect_identical(as.data.frame(summary)$square, c(6L, 40L))
  expect_snapshot(summary)
})
