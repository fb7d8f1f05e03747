loop_of_games <- function(n, ..., seed = 1) {
  set.seed(seed)
  suppressWarnings(lapply(seq_len(n), \(i) play_cl(..., rng = "r")))
}

test_that("a list and the matrix from replicate() bind alike", {
  set.seed(1)
  matrix <- replicate(20, play_cl(2, rng = "r"))
  sim <- bind_games(matrix)
  expect_s3_class(sim, "cl_sim")
  expect_identical(sim, bind_games(loop_of_games(20, 2)))
  expect_identical(sim$games$game, 1:20)
})

test_that("one game binds, alone or in a list", {
  game <- play_cl(seed = 1)
  sim <- replace(simulate_cl(1, seed = 1), "streams", NULL)
  expect_identical(bind_games(game), sim)
  expect_identical(bind_games(list(first = game)), bind_games(game))
})

test_that("with R's generator, a bound loop is the batch", {
  setups <- list(
    list(),
    list(n_players = 3, rules = cl_rules("bounce")),
    list(n_players = 2, spinner = c(2, 3, 5)),
    list(n_players = 2, rules = cl_rules(max_rounds = 15)),
    list(n_players = 2, board = make_board(3, 9, n_rows = 3, n_cols = 4))
  )
  for (setup in setups) {
    games <- do.call(loop_of_games, c(list(40), setup))
    for (at_turn in c(1, 6, 40)) {
      run <- list(n_games = 40, at_turn = at_turn, rng = "r", seed = 1)
      batch <- suppressWarnings(do.call(simulate_cl, c(run, setup)))
      expect_identical(bind_games(games, at_turn), batch)
    }
  }
})

test_that("simulations bind as their games would", {
  set.seed(1)
  parts <- replicate(3, simulate_cl(40, 2, at_turn = 3, rng = "r"))
  whole <- simulate_cl(120, 2, at_turn = 3, rng = "r", seed = 1)
  expect_identical(bind_games(parts), whole)
})

test_that("games are kept only if every part kept them", {
  for (simulate in list(simulate_cl, simulate_monty, simulate_big_deal)) {
    first <- simulate(50, seed = 1)
    kept <- bind_games(list(first, simulate(70, seed = 2)))
    lean <- bind_games(list(first, simulate(70, seed = 2, keep_games = FALSE)))
    expect_identical(kept$games$game, 1:120)
    expect_null(lean[["games"]])
    expect_identical(as.data.frame(lean), as.data.frame(kept))
  }
})

test_that("game shows add up their wins", {
  parts <- lapply(1:3, \(seed) simulate_monty(100, host = "fall", seed = seed))
  wins <- rowSums(sapply(parts, \(part) summary(part)$wins))
  expect_identical(summary(bind_games(parts))$wins, wins)
})

test_that("a seed inside the loop is refused", {
  class <- "chancegames_error_repeated"
  expect_snapshot(bind_games(replicate(5, play_cl(seed = 1))), error = TRUE)
  for (simulate in list(simulate_cl, simulate_monty, simulate_big_deal)) {
    for (keep in c(TRUE, FALSE)) {
      parts <- lapply(1:8, \(i) simulate(10000, keep_games = keep, seed = 1))
      expect_error(bind_games(parts), class = class)
    }
  }
})

test_that("honest repeats are bound", {
  set.seed(1)
  tiny <- make_board(n_rows = 1, n_cols = 2)
  expect_no_warning({
    bind_games(replicate(50, play_cl(spins = c(1, 6, 6, 1, 6, 1, 6))))
    bind_games(replicate(50, play_cl(spinner = 1, board = make_board())))
    bind_games(replicate(2, play_cl(spinner = 2, board = tiny, seed = 1)))
    bind_games(replicate(5, simulate_cl(9, spinner = 1, board = make_board())))
    bind_games(replicate(200, simulate_cl(1)))
    bind_games(replicate(200, simulate_monty(5)))
    bind_games(replicate(200, simulate_monty(100, keep_games = FALSE)))
    bind_games(replicate(200, simulate_big_deal(10, keep_games = FALSE)))
  })
})

test_that("different set-ups are refused, by name", {
  class <- "chancegames_error_argument"
  games <- list(play_cl(), play_cl(), play_cl(2, spinner = 5))
  expect_snapshot(bind_games(games), error = TRUE)
  hosts <- list(simulate_monty(5), simulate_monty(5, host = "fall"))
  expect_error(bind_games(hosts), "host", class = class)
  shows <- list(simulate_monty(5), simulate_big_deal(5))
  expect_error(bind_games(shows), "different set-ups", class = class)
  turns <- list(simulate_cl(5), simulate_cl(5, at_turn = 2))
  expect_error(bind_games(turns), "at_turn", class = class)
  expect_error(bind_games(turns[1], at_turn = 2), "at_turn", class = class)
})

test_that("anything else is a classed error", {
  game <- play_cl(seed = 1)
  without <- function(field) `[[<-`(game, field, NULL)
  bad <- list(
    NULL,
    list(),
    1:3,
    game$moves,
    solve_cl(),
    matrix(list(1, 2), 1),
    list(game, NULL),
    list(game, simulate_cl(5)),
    list(play_monty()),
    list(game, without("turns")),
    list(game, without("moves")),
    list(without("setup"))
  )
  for (games in bad) {
    expect_error(bind_games(games), class = "chancegames_error_argument")
  }
  expect_error(bind_games(), class = "chancegames_error_argument")
  expect_error(bind_games(game, 0), class = "chancegames_error_argument")
})

test_that("sorted, filtered or widened parts are refused, not misnumbered", {
  edits <- list(
    function(rows) rows[rev(seq_len(nrow(rows))), ],
    function(rows) rows[-1, ],
    function(rows) rows[-1]
  )
  parts <- list(
    games = simulate_cl(20, 2, seed = 1),
    players = simulate_cl(20, 2, seed = 1),
    games = simulate_monty(20, seed = 1)
  )
  for (i in seq_along(parts)) {
    for (edit in c(edits, function(rows) cbind(rows, mine = 1))) {
      edited <- parts[[i]]
      edited[[names(parts)[[i]]]] <- edit(edited[[names(parts)[[i]]]])
      expect_refusal(
        bind_games(list(parts[[i]], edited)),
        "argument",
        "altered"
      )
    }
  }
  game <- play_cl(2, seed = 1)
  game$moves <- game$moves[order(game$moves$player), ]
  expect_refusal(bind_games(list(game)), "argument", "altered")
  expect_refusal(bind_games(replicate(2, solve_cl())), "argument", "`games`")
  expect_refusal(bind_games(replicate(2, solve_monty())), "argument", "`games`")
})

test_that("game shows bind with their opened doors and your own strategies", {
  simulate <- function(seed, end = min, ...) {
    mine <- list(mine = function(pick, opened) end(setdiff(1:5, opened)))
    simulate_monty(
      60,
      n_doors = 5,
      n_opened = 2,
      strategies = mine,
      seed = seed,
      ...
    )
  }
  parts <- lapply(1:2, simulate)
  bound <- bind_games(parts)
  rows <- rbind(parts[[1]]$games, parts[[2]]$games)
  expect_identical(bound$games[-1], rows[-1])
  expect_equal(summary(bound)$wins[[3]], sum(rows$mine))
  expect_identical(bind_games(parts[1]), parts[[1]])
  expect_refusal(
    bind_games(list(simulate(1), simulate(2, max))),
    "argument",
    "different set-ups"
  )
})

test_that("a column that only some simulations have is dropped aloud", {
  saved <- readRDS(saved_fixtures("0.1.0", "monty_sim"))
  expect_message(
    sim <- bind_games(list(simulate_monty(50, seed = 2), saved)),
    class = "chancegames_message_dropped"
  )
  expect_named(sim$games, names(saved$games))
  expect_identical(sim$games$game, 1:250)
})
