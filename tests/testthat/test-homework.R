primes <- c(1, 2, 3, 5, 7, 11, 13)

test_that("the seeds are the ID, its reverse, and a draw under the ID", {
  third <- withr::with_seed(12345670, sample(1e4, 1))
  expect_identical(
    homework_seed("012345670", 1:3),
    c(12345670L, 76543210L, third)
  )
  expect_identical(homework_seed(9e8, 2), 9L)
  expect_identical(homework_seed(factor("0012"), 2), 2100L)
  expect_identical(homework_seed("0", 2), 0L)
})

test_that("an ID that is not certain to give the right seeds is refused", {
  expect_refusal(homework_seed(12345670, 1), "argument", "lost zeros")
  expect_refusal(homework_seed("1000000009", 1), "argument", "10 digits")
  expect_refusal(homework_seed(1234567890123, 1), "argument", "13 digits")
  odd <- list(
    NA,
    NA_character_,
    "",
    "12 ",
    "12\n",
    "-1",
    1.5,
    c("1", "2"),
    NULL
  )
  for (id in c(odd, "\xff", "{1}")) {
    expect_refusal(homework_seed(id, 1), "argument", "only of digits")
  }
  expect_refusal(homework_seed("1", 4), "argument", "from 1 to 3")
  expect_refusal(homework_seed("1"), "argument", "n_players")
  expect_refusal(answer_key(c("1", "x")), "argument", "ids\\[2\\]")
  expect_refusal(answer_key(character()), "argument", "student IDs")
  expect_refusal(answer_key(data.frame(id = "1")), "argument", "student IDs")
  expect_refusal(answer_key("1", n_games = 1e6 + 1), "limit", "1,000,000")
})

test_that("R's generator is left alone", {
  withr::local_seed(1)
  before <- .Random.seed
  homework_seed("1", 3)
  homework_board("1")
  answer_key(c("1", "2"), board = \(id) make_random_board(), n_games = 5)
  answer_key("1", n_games = 5, rng = "chacha")
  expect_identical(.Random.seed, before)
})

test_that("rules are fitted to the run and to Part B's spinner", {
  rules <- cl_rules(
    start = c(3, 2, 1),
    again_on = 6,
    streak = 3,
    enter_on = 1:4
  )
  expect_identical(expect_silent(homework_rules(rules)), rules)
  expect_equal(homework_rules(rules, 2)$start, c(3, 2))
  said <- capture_messages(fitted <- homework_rules(rules, 1, "B"))
  expect_identical(fitted, cl_rules(start = 3, enter_on = 1:3))
  expect_match(said[[1]], "leaves 6 out of `again_on`")
  expect_match(said[[2]], "leaves 4 out of `enter_on`")

  kept <- cl_rules("bounce", again_on = 13, streak = 2, on_streak = 9)
  expect_identical(expect_silent(homework_rules(kept, part = "B")), kept)
  expect_refusal(
    answer_key("1", rules = cl_rules(start = 1:2)),
    "argument",
    "2 starting squares"
  )
})

test_that("Part B's board has short jumps, and no very short game", {
  for (id in as.character(804512337 + 0:29)) {
    board <- homework_board(id)
    jumps <- as.data.frame(board)
    expect_identical(c(nrow(board$chutes), nrow(board$ladders)), c(13L, 11L))
    expect_true(all(abs(jumps$to - jumps$from) %in% 24:28))
    expect_gte(simulate_cl(1, 1, primes, board, seed = 1)$min_possible, 4)
  }
  expect_identical(homework_board(id), board)
})

test_that("the key has the lengths of games that are played in plain R", {
  key <- answer_key("804512337", rules = cl_rules("win"), n_games = 500)
  expect_equal(c(key$min_turns[[1]], key$max_turns[[1]]), c(8, 132))

  key <- answer_key("804512337", rules = cl_rules("bounce"), n_games = 10)
  for (n in 1:3) {
    setup <- play_cl(n, rules = cl_rules("bounce"), seed = 1)$setup
    turns <- withr::with_seed(
      key$seed[[n]],
      replicate(10, nrow(reference_moves(setup)))
    )
    expect_equal(key$mean_turns[[n]], mean(turns))
  }
})

test_that("the key equals each student's loop, under any rules and spinner", {
  games <- list(
    list(),
    list(rules = cl_rules("bounce", again_on = 6, streak = 2, enter_on = 1:2)),
    list(rules = cl_rules(start = c(0, 10, 20), chain = TRUE)),
    list(spinner = sum_of_dice(), rules = cl_rules("win")),
    list(spinner = primes, board = homework_board("7"))
  )
  for (game in games) {
    for (rng in c("r", "chacha")) {
      args <- c(list("012345670", n_games = 40, rng = rng), game)
      expect_key(do.call(answer_key, args), do.call(loop_key, args))
    }
  }
  bumping <- list("5", n_games = 40, rules = cl_rules(bump = TRUE))
  expected <- do.call(loop_key, bumping)
  expect_key(do.call(answer_key, bumping), expected)
})

test_that("the key's columns are those of summary()", {
  games <- list(
    list(),
    list(rules = cl_rules(again_on = 6, max_rounds = 15)),
    list(board = make_board(2, 5, n_rows = 2, n_cols = 3), spinner = c(3, 6))
  )
  for (game in games) {
    key <- ignore_unfinished(do.call(answer_key, c("42", n_games = 300, game)))
    args <- c(n_games = 300, n_players = 2, game, rng = "r", seed = 24)
    facts <- summary(ignore_unfinished(do.call(simulate_cl, args)))
    shared <- intersect(names(key), names(facts))
    expect_length(shared, 12)
    expect_equal(as.list(key[2, shared]), unclass(facts)[shared])
  }
})

test_that("the key follows a loop past the first block of games", {
  tiny <- make_board(2, 5, n_rows = 2, n_cols = 3)
  key <- answer_key("1", board = tiny, n_games = 10001, rng = "chacha")
  turns <- withr::with_seed(
    1,
    replicate(10001, play_cl(board = tiny)$total_turns)
  )
  expect_equal(key$mean_turns[[1]], mean(turns))
})

test_that("the key keeps the order of the IDs", {
  ids <- sprintf("%03d", c(45:1, 45))
  key <- answer_key(ids, n_games = 20, rng = "chacha")
  expect_identical(key$id, rep(ids, each = 3))
  expect_key(key[130:132, ], loop_key("002", 20, rng = "chacha"))
})

test_that("each student can have their own board", {
  own <- function(id) make_random_board(6, 6, 3, 3)
  key <- answer_key(c("11", "12"), board = own, n_games = 30)
  board <- make_random_board(6, 6, 3, 3, seed = 12)
  expect_key(key[4:6, ], loop_key("12", 30, board = board))
  expect_refusal(answer_key("11", board = \(id) stop("No")), "board", "ID 11")
})

test_that("unfinished games give one warning, and no made-up answers", {
  said <- capture_warnings(
    key <- answer_key(
      c("1", "2"),
      rules = cl_rules(max_rounds = 3),
      n_games = 9
    )
  )
  expect_length(said, 1)
  expect_match(said, "6 of 6 runs")
  expect_true(all(key$p_finish == 0))
  expect_true(all(is.na(key[c("min_turns", "win_prob_1", "p_shorter")])))
  expect_refusal(answer_key("1", spinner = 1), "unwinnable", "")
})

test_that("the key says when the generator is not R's default", {
  expect_silent(answer_key("1", n_games = 5))
  withr::local_preserve_seed()
  kind <- RNGkind("L'Ecuyer-CMRG")
  withr::defer(RNGkind(kind[[1]]))
  expect_message(
    key <- answer_key(c("1", "2"), n_games = 20),
    class = "chancegames_message_rng_kind"
  )
  expect_key(key[4:6, ], loop_key("2", 20))
})

test_that("the kinds of draw that no game makes are not remarked on", {
  kinds <- c("Mersenne-Twister", "Box-Muller", "Rejection", "BTPE")
  expect_silent(inform_rng_kind(kinds))
  expect_message(
    inform_rng_kind(replace(kinds, 3, "Rounding")),
    "Mersenne-Twister, Rounding.",
    fixed = TRUE
  )
})
