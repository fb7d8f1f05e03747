printed <- function(x) paste(capture.output(print(x)), collapse = "\n")

caption <- function(plot) gsub("\n", " ", plot$labels$caption %||% "")

test_that("printouts and plots say that they leave out unfinished games", {
  exact <- suppressWarnings(solve_cl(spinner = c(2, 3, 5)))
  sim <- suppressWarnings(simulate_cl(1000, spinner = c(2, 3, 5), seed = 1))
  shares <- c("42.7%", paste0(sum(is.na(sim$games$winner)) / 10, "%"))
  results <- list(exact, sim)
  for (i in 1:2) {
    result <- results[[i]]
    note <- paste(shares[[i]], "of the games do not finish")
    expect_match(printed(result), "leave out the games that do not finish")
    expect_match(printed(summary(result)), note)
    for (type in c("lengths", "winners", if (i == 2) "convergence")) {
      expect_match(caption(autoplot(result, type)), note)
    }
  }
  both <- caption(plot_lengths(A = solve_cl(), B = exact))
  expect_match(both, "left out: 42.7% (B, exact).", fixed = TRUE)
})

test_that("nothing is said when nothing is left out", {
  for (result in list(solve_cl(2), simulate_cl(200, 2, seed = 1))) {
    text <- c(
      printed(result),
      printed(summary(result)),
      sapply(c("lengths", "winners", "squares"), \(type) {
        caption(autoplot(result, type))
      })
    )
    expect_false(any(grepl("Only|not finish", text)))
  }
})

test_that("squares say that they are of the players still playing", {
  # After 50 turns, 75.868% of players have finished.
  exact <- solve_cl(at_turn = 51)
  expect_within(share_still_playing(exact), 1 - 0.75868126076)
  note <- "still playing at turn 51 are counted: 24.1% of all players"
  expect_match(caption(autoplot(exact, "squares")), note)
  expect_match(printed(summary(exact)), note)

  sim <- simulate_cl(20000, 3, at_turn = 20, seed = 1)
  share <- mean(sim$players$turns >= 20)
  expect_equal(share_still_playing(sim), share)
  expect_within(share_still_playing(solve_cl(3, at_turn = 20)), share, 0.01)
})

test_that("a share short of all never reads as 100%", {
  expect_identical(format_part(0.99996), "99.996%")
  expect_identical(format_part(1 - 1e-9), "more than 99.9999%")
})

test_that("counts of 100,000 print in full", {
  long <- make_board(n_rows = 1000, n_cols = 200)
  sim <- simulate_cl(1, spinner = 1, board = long, at_turn = 1e5)
  lean <- simulate_cl(1e5, keep_games = FALSE, seed = 1)
  refusal <- function(code) conditionMessage(expect_error(code))
  game <- play_cl(seed = 1)
  text <- c(
    printed(sim),
    printed(summary(sim)),
    printed(lean),
    printed(summary(lean)),
    printed(simulate_big_deal(1e5, keep_games = FALSE)),
    printed(count_frame(data.frame(n = 1e5, big = 1e12, none = NA_real_))),
    refusal(autoplot(simulate_cl(5, at_turn = 1e5), "squares")),
    refusal(bind_games(list(lean), at_turn = 1e5)),
    refusal(bind_games(c(rep(list(game), 99999), 1)))
  )
  expect_identical(grep("e+", text, fixed = TRUE, value = TRUE), character())
  expect_true(all(grepl("[12]00,?000", text)))
})
