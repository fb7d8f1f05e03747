# Every common way of spinning, with every common mistake.

primes <- c(1, 2, 3, 5, 7, 11, 13)

# Each has arguments for student_game(), and what the report must start with.
slips <- list(
  list(board = mistyped_board(9, to = 13), says = "from 9 to 31 ended on 13"),
  list(board = mistyped_board(56, to = 52), says = "56 to 53 ended on 52"),
  list(board = standard_board("chute48"), says = "47 to 26 started on 48"),
  list(start = 1, faces = primes, says = "starts players on square 1"),
  list(overshoot = "win", says = "past the last square win"),
  list(mistake = "one_more_turn", says = "`turns` is 1 too high in every game"),
  list(mistake = "win_before_jump", says = "test for a win after the jump"),
  list(mistake = "whole_round", says = "finish the round after a win")
)

for (name in names(spin_styles)) {
  test_that(paste("right games pass move for move:", name), {
    for (n_players in 1:3) {
      check <- check_style(spin_styles[[name]], n_players, n_games = 25)
      expect_check_passes(check, "moves")
    }
  })

  test_that(paste("every mistake is found and named:", name), {
    skip_on_cran()
    for (slip in slips) {
      check <- check_style(spin_styles[[name]], 2, slip)
      expect_false(check$ok)
      expect_match(check$problems[[1]], slip$says, fixed = TRUE)
    }
  })

  test_that(paste("a rare mistake with no diagnosis is found:", name), {
    skip_on_cran()
    game <- student_game(2, spinning = spin_styles[[name]])
    slip <- function() {
      result <- game()
      # This changes about 2% of games, by too little for statistics to see.
      result$chutes[1] <- result$chutes[1] -
        (result$turns[1] == 30 && result$chutes[1] > 0)
      result
    }
    check <- check_play_cl(slip, 2, n_games = 300, seed = 1)
    expect_check_finds(check, "`chutes` is 1 too low in some games", "moves")
    expect_lt(check$n_wrong, 15)
  })
}

test_that("two mistakes that change nearly every game are found", {
  slips <- list(start = 1, board = mistyped_board(56, to = 52))
  for (style in spin_styles[c("sample", "ahead", "runif")]) {
    expect_check_finds(check_style(style, 2, slips), "on square 1,", "moves")
  }
})

test_that("right games that spin in other ways get a weak pass", {
  for (style in odd_styles) {
    expect_check_passes(check_style(style, 2), "distribution")
  }
})

test_that("swapped faces are no mistake, even if few games change", {
  game <- student_game(
    1,
    "none",
    odd_styles$two_swapped,
    make_board(),
    "win",
    faces = 1:12
  )
  check <- check_play_cl(
    game,
    1,
    12,
    make_board(),
    rules = cl_rules("win"),
    n_games = 200,
    seed = 1
  )
  expect_check_passes(check, "distribution")
})

house_rules <- list(
  list(again_on = 6, streak = 3),
  list(enter_on = c(1, 6), start = c(0, 5)),
  list(again_on = 6, bump = TRUE)
)

test_that("right games pass move for move under house rules", {
  for (rules in house_rules) {
    styles <- spin_styles[c(
      "sample",
      "runif",
      "block_each",
      if (is.null(rules$bump)) "one_by_one"
    )]
    for (style in styles) {
      expect_check_passes(
        check_house(rules, spinning = style, n_games = 20),
        "moves"
      )
    }
    expect_true(check_house(rules, spinning = odd_styles$rare_extra)$ok)
  }
})

test_that("mistakes are found under house rules", {
  two_typos <- mistyped_board(9, to = 30, board = mistyped_board(56, to = 52))
  for (rules in house_rules) {
    check <- check_house(rules, board = mistyped_board(9, to = 13))
    expect_check_finds(check, "from 9 to 31 ended on 13", "moves")
    expect_check_finds(
      check_house(rules, board = two_typos, n_games = 100),
      "came out",
      "moves"
    )
  }
})

test_that("a house rule that is left out is named", {
  finds <- function(played, rules, text) {
    expect_check_finds(check_house(played, rules), text, "moves")
  }
  finds(list(), list(again_on = 6), "gives no extra spins")
  finds(list(again_on = 6), list(again_on = 6, streak = 2), "has no limit")
  finds(
    list(again_on = 6, streak = 2),
    list(again_on = 6, streak = 2, on_streak = "undo"),
    "`on_streak = \"restart\"`"
  )
  finds(list(), list(enter_on = 6), "leave square 0 with any face")
  finds(list(), list(bump = TRUE), "does not send back")
})

test_that("weighted spinners are compared move for move", {
  weights <- c(1, 1, 1, 1, 1, 3)
  loaded <- make_spinner(1:6, weights)
  ways <- list(
    list(loaded, \(x) sample(6, 1, prob = weights)),
    list(loaded, \(x) sample(c(1:6, 6, 6), 1)),
    list(loaded, \(x) which(runif(1) < cumsum(weights) / 8)[1]),
    list(sum_of_dice(), \(x) sum(sample(6, 2, replace = TRUE))),
    list(sum_of_dice(), \(x) sum(ceiling(6 * runif(2))))
  )
  check <- function(spinner, spin, ...) {
    game <- student_game(1, "none", spin_with(spin), ..., overshoot = "win")
    check_play_cl(
      game,
      1,
      spinner,
      rules = cl_rules("win"),
      n_games = 100,
      seed = 1
    )
  }
  for (way in ways) {
    expect_check_passes(check(way[[1]], way[[2]]), "moves")
    wrong <- check(way[[1]], way[[2]], board = mistyped_board(9, to = 13))
    expect_check_finds(wrong, "ended on 13", "moves")
  }
  expect_check_finds(check(loaded, \(x) sample(6, 1)), "ignores the weights")
})
