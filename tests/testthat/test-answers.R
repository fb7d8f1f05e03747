id <- "012345670"
primes <- c(1, 2, 3, 5, 7, 11, 13)

# The causes that are given for the wrong answers in one column.
causes_of <- function(answers, column, ...) {
  checked <- check_answers(answers, id, ...)
  wrong <- checked[checked$verdict == "wrong", ]
  expect_identical(setdiff(wrong$statistic, column), character())
  testthat::expect_gt(nrow(wrong), 0)
  wrong$cause
}

test_that("the key is exact, to the digits given", {
  key <- answer_key(id)
  checked <- check_answers(key, id)
  expect_named(
    checked,
    c("n_players", "statistic", "given", "key", "verdict", "cause")
  )
  expect_identical(checked$verdict, rep("exact", 22))
  expect_identical(checked$given, checked$key)
  numbers <- key[-1]
  as_text <- transform(numbers, p_close = sprintf("%.1f%%", 100 * p_close))
  shouted <- stats::setNames(numbers[3:1, ], toupper(names(numbers)))
  for (same in list(round(numbers, 2), as.matrix(numbers), as_text, shouted)) {
    expect_identical(check_answers(same, id)$verdict, checked$verdict)
  }
  # A number that is rounded to nothing is not an answer.
  expect_length(
    causes_of(transform(key, p_min = 0, p_close = 0), c("p_min", "p_close")),
    5
  )

  key$max_turns <- c(NA, "many", key$max_turns[[3]])
  checked <- check_answers(key[names(key) != "p_min"][1:2, ], id)
  expect_identical(sum(checked$verdict == "missing"), 12L)
  expect_match(checked$cause[checked$verdict == "wrong"], "not one number")
  expect_refusal(check_answers(key[c(1, 1), ], id), "argument", "one row")
  expect_refusal(check_answers(key[-2], id), "argument", "n_players")
})

test_that("another seed is plausible, and is named", {
  checked <- check_answers(answer_key("104738291"), id)
  expect_setequal(checked$verdict, c("exact", "plausible"))
  expect_match(checked$cause[checked$verdict == "plausible"], "another seed")
})

test_that("each common mistake is wrong, with its cause", {
  key <- answer_key(id)
  sims <- lapply(1:3, \(n) simulate_cl(10000, n, seed = n))
  changed <- \(...) utils::modifyList(key, list(...))
  rounds <- lapply(sims, \(sim) sim$players$turns[sim$players$position == 100])
  winners <- changed(
    min_turns = sapply(rounds, min),
    max_turns = sapply(rounds, max)
  )
  expect_match(
    causes_of(winners, c("min_turns", "max_turns")),
    "only the winner's"
  )

  near <- \(sim) {
    length(unique(subset(sim$players, position %in% 94:99)$game)) / 1e4
  }
  expect_match(
    causes_of(changed(p_close = sapply(sims, near)), "p_close"),
    "ladders were ignored.*six"
  )
  expect_match(
    causes_of(changed(p_min = key$min_turns), "p_min"),
    "fewest turns seen"
  )
  expect_match(
    causes_of(changed(p_min = 100 * key$p_min), "p_min"),
    "percentage"
  )
  expect_match(
    causes_of(changed(win_prob_1 = 100 * key$win_prob_1), "win_prob_1"),
    "percentage"
  )
  expect_match(
    causes_of(changed(p_close = 1e4 * key$p_close), "p_close"),
    "count of games"
  )
  expect_match(
    causes_of(changed(likeliest_square = 28), "likeliest_square"),
    "before the jump"
  )
  expect_match(
    causes_of(changed(max_turns = 5000), "max_turns"),
    "almost never"
  )

  # None of 50 games is as short as possible, and one is the shortest seen.
  few <- answer_key(id, n_games = 50)
  expect_true(all(few$min_turns > few$min_possible))
  few$p_min <- 1 / 50
  expect_match(causes_of(few, "p_min", n_games = 50), "fewest turns seen")

  small <- make_board(c(3, 17), c(19, 4), 4, 5)
  short <- answer_key(id, board = small)
  for (square in c(0, 20)) {
    short$likeliest_square <- square
    expect_match(
      causes_of(short, "likeliest_square", board = small),
      "never took a sixth"
    )
  }

  checked <- check_answers(
    key,
    id,
    board = homework_board(id),
    spinner = primes
  )
  expect_match(checked$cause[checked$verdict == "wrong"], "repeats.*Part A")

  rules <- cl_rules(again_on = 6)
  again <- answer_key(id, rules = rules)
  wins_next <- which(transition_matrix(rules = rules)[1:100, 101] > 0) - 1
  ends <- simulate_cl(10000, 2, rules = rules, seed = 1)$players$position
  again$p_close[[2]] <- sum(ends %in% wins_next) / 1e4
  expect_match(causes_of(again, "p_close", rules = rules), "next turn")
})

test_that("a question that has no answer is not asked", {
  tiny <- make_board(n_rows = 1, n_cols = 4)
  game <- list(board = tiny, rules = cl_rules("win"))
  key <- do.call(answer_key, c(id, game))
  checked <- do.call(check_answers, c(list(key, id), game))
  expect_identical(checked$verdict, rep("exact", 19))
})

# The share of right tables that have a wrong answer, for each of `alphas`.
false_alarms <- function(n_tables, n_games, alphas, ...) {
  keys <- suppressWarnings(answer_key(
    sprintf("%09d", 7919 * seq_len(n_tables)),
    ...,
    n_games = n_games,
    rng = "chacha"
  ))
  game <- attr(keys, "setup")
  assignment <- do.call(make_assignment, game[1:4])
  laws <- run_laws(run_setups(assignment, game$board, NULL), assignment, NULL)
  cells <- answer_cells(assignment)
  given <- lapply(split(keys[-1], keys$id), function(key) {
    as.matrix(key)[cbind(cells$n_players, match(cells$statistic, names(key)))]
  })
  given <- do.call(rbind, given)
  vapply(alphas, FUN.VALUE = 1, function(alpha) {
    bounded <- lapply(laws, replace, "alpha", alpha / 23)
    refused <- lapply(seq_len(nrow(cells)), function(i) {
      values <- unique(stats::na.omit(given[, i]))
      law <- bounded[[cells$n_players[[i]]]]
      could <- \(x) could_give(cells$statistic[[i]], c(x, x), law, bounded)
      given[, i] %in% Filter(Negate(could), values)
    })
    mean(Reduce(`|`, refused))
  })
}

test_that("a right table is called wrong at most once in 1,000", {
  skip_on_cran()
  small <- make_board(c(3, 17, 25), c(19, 4, 9), 5, 6)
  games <- list(
    list(),
    list(board = homework_board(id), spinner = primes),
    list(
      rules = cl_rules("bounce", start = c(0, 40, 80), again_on = 6, streak = 3)
    ),
    list(board = small, rules = cl_rules(bump = TRUE, enter_on = 1:2)),
    list(board = small, rules = cl_rules(max_rounds = 12)),
    list(
      board = homework_board(id),
      spinner = primes,
      rules = cl_rules(bump = TRUE)
    )
  )
  rates <- vapply(games, FUN.VALUE = c(1, 1), function(game) {
    do.call(false_alarms, c(list(500, 500, c(0.001, 0.3)), game))
  })
  # Of 3,000 tables, at most three are expected. The looser bound shows that the
  # rate follows the bound, in each game.
  expect_lte(sum(500 * rates[1, ]), 6)
  expect_true(all(rates[2, ] < 0.3))
  expect_true(all(rates[2, 1:4] > 0.05))
})
