# Wrong games under every house rule, and wrong tests for a close game.

sixes <- list(again_on = 6, streak = 3)
chained <- make_board(c(3, 10, 22), c(10, 20, 2), n_rows = 5, n_cols = 5)

# The `rules`, and what a student does instead.
wrong_games <- list(
  list(rules = list(overshoot = "bounce"), overshoot = "stay"),
  list(rules = list(overshoot = "win"), overshoot = "bounce"),
  list(rules = list(start = 5), start = 4),
  list(rules = list(again_on = 6), again_on = 1),
  list(rules = list(again_on = c(1, 6)), again_on = 6),
  list(rules = list(again_on = 6), mistake = "one_extra_only"),
  list(rules = list(again_on = 6), mistake = "jump_ends_turn"),
  list(rules = list(again_on = 6), mistake = "ladder_spins_again"),
  list(rules = list(), mistake = "ladder_spins_again"),
  list(rules = list(), again_on = 6),
  list(rules = sixes, mistake = "wasted_ends_turn"),
  list(rules = sixes, mistake = "streak_forgets_jumps"),
  list(rules = sixes, streak = 4),
  list(rules = sixes, streak = 2),
  list(rules = c(sixes, on_streak = "undo"), on_streak = "stop"),
  list(rules = c(sixes, on_streak = "stop"), on_streak = "restart"),
  list(rules = list(enter_on = c(1, 6)), enter_on = 6),
  list(rules = list(enter_on = 6), mistake = "enters_on_1", n_games = 300),
  list(rules = list(bump = TRUE), mistake = "bump_to_1"),
  list(rules = list(bump = TRUE), mistake = "bump_swaps"),
  list(rules = list(), bump = TRUE)
)

check_wrong <- function(wrong, n_players, spinning) {
  played <- utils::modifyList(wrong$rules, wrong[-1])
  game <- do.call(student_game, c(n_players, played, spinning = spinning))
  rules <- do.call(cl_rules, wrong$rules)
  check <- check_play_cl(
    game,
    n_players,
    rules = rules,
    n_games = wrong$n_games %||% 80,
    seed = 1
  )
  list(game = game, check = check, rules = rules)
}

for (wrong in wrong_games) {
  test_that(paste("a wrong rule is found move for move:", deparse1(wrong)), {
    skip_on_cran()
    bumps <- isTRUE(wrong$bump) || isTRUE(wrong$rules$bump)
    for (n_players in if (bumps) 2 else 1:2) {
      found <- check_wrong(wrong, n_players, spin_styles$sample)
      expect_check_finds(found$check, "came out wrong", "moves")
      theirs <- rerun(found$check, list2env(found))[[1]]
      right <- play_cl(
        n_players,
        rules = found$rules,
        rng = "r",
        seed = found$check$seed
      )
      field <- found$check$field
      expect_true(any(theirs[[field]] != right[[field]]))
    }
  })
}

test_that("the right game under each of those rules passes", {
  skip_on_cran()
  for (rules in unique(lapply(wrong_games, `[[`, "rules"))) {
    expect_check_passes(check_house(rules), "moves")
  }
})

test_that("mistakes about when a turn ends are named", {
  says <- function(...) {
    check_wrong(list(rules = sixes, ...), 1, spin_styles$sample)$check
  }
  expect_check_finds(says(mistake = "wasted_ends_turn"), "a wasted spin still")
  expect_check_finds(says(streak = 4), "at 4 in a row, but must do so at 3")
})

test_that("chains and a limit on rounds are checked", {
  check <- function(game, ...) {
    check_play_cl(
      game,
      1,
      6,
      chained,
      rules = cl_rules(...),
      n_games = 100,
      seed = 1
    )
  }
  plain <- student_game(board = chained)
  chaining <- function() {
    play_cl(board = chained, rules = cl_rules(chain = TRUE), rng = "r")
  }
  expect_check_finds(check(plain, chain = TRUE), "must follow a chain", "moves")
  expect_check_finds(check(chaining), "takes a second jump", "moves")
  expect_check_finds(check(plain, max_rounds = 10), "unfinished game", "moves")
})

check_close <- function(close, spinning = spin_styles$sample) {
  game <- student_game(2, close = close, spinning = spinning)
  check_play_cl(game, 2, n_games = 100, seed = 1)
}

is_close <- function(losers, move) {
  any(sapply(losers, \(at) sapply(1:6, \(spin) move(at, spin)[2] == 100)))
}

test_that("`close` is checked, in any plain wording", {
  wordings <- list(
    identity,
    as.numeric,
    as.character,
    \(close) if (close) "yes" else "no",
    \(close) factor(if (close) "Y" else "N")
  )
  for (word in wordings) {
    right <- check_close(\(...) word(is_close(...)))
    expect_check_passes(right, "moves")
    expect_length(right$notes, 0)
    expect_identical(check_close(\(...) word(!is_close(...)))$field, "close")
  }
})

test_that("wrong tests for a close game are found", {
  wrong_tests <- list(
    \(losers, move) FALSE,
    \(losers, move) TRUE,
    \(losers, move) any(losers >= 94),
    \(losers, move) any(losers %in% c(74:80, 95:99)),
    \(losers, move) any(sapply(losers, \(at) move(at, 6)[2] == 100))
  )
  for (close in wrong_tests) {
    expect_check_finds(check_close(close), "test for a close game", "moves")
  }
})

test_that("a `close` that is not checked earns a note", {
  odd <- check_close(\(losers, move) "nearly")
  expect_check_passes(odd, "moves")
  expect_match(odd$notes, "`close` was not checked where it is \"nearly\"")
  weak <- check_close(is_close, odd_styles$reversed)
  expect_match(weak$notes, "`close` was not checked")
})

test_that("single spins that nothing explains get no pass", {
  late_start <- student_game(start = 3)
  rules <- cl_rules(start = 5)
  check <- check_play_cl(late_start, rules = rules, n_games = 100, seed = 1)
  expect_unjudged(check, "draws one spin at a time")
  turned <- student_game(2, spinning = spin_with(\(faces) 7 - sample(6, 1)))
  expect_check_passes(
    check_play_cl(turned, 2, n_games = 50, seed = 1),
    "distribution"
  )
})

test_that("a weak pass does not advise what the function already does", {
  game <- student_game(2, spinning = odd_styles$reversed)
  check <- check_play_cl(game, 2, n_games = 50, seed = 1)
  printed <- paste(utils::capture.output(print(check)), collapse = " ")
  expect_match(printed, "keep the faces in the order given")
  expect_no_match(printed, "sample(", fixed = TRUE)
})
