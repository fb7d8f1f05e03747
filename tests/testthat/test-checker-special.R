# The handout, the key and the checker, with special squares and several
# spinners.

rules <- cl_rules(lose_turn_at = c(19, 31, 52), again_at = c(5, 42))
best <- best_spinner(list(3, 6))
three <- spinner_by_player(list(6, best, c(1, 2, 8)))

# A student's game. Each argument is a habit or a mistake.
student_game <- function(
  losing = c(19, 31, 52),
  gaining = c(5, 42),
  wasted_counts = FALSE,
  wastes = \() NULL,
  shift = 1,
  draw = \(faces) faces[sample.int(length(faces), 1)]
) {
  leads <- leads_to(standard_board())
  faces_for <- function(spinner, player, square) {
    if (inherits(spinner, "cl_by_player")) {
      spinner <- spinner$spinners[[player]]
    }
    if (is.list(spinner)) {
      spinner <- spinner$spinners[[spinner$choice[max(square + shift, 1)]]]
    }
    if (length(spinner) == 1) seq_len(spinner) else spinner
  }
  function(n_players = 1, spinner = 6) {
    at <- turns <- chutes <- ladders <- numeric(n_players)
    owes <- logical(n_players)
    for (p in rep_len(seq_len(n_players), 1e4)) {
      turns[p] <- turns[p] + 1
      spins <- !owes[p]
      if (owes[p]) {
        wastes()
      }
      owes[p] <- FALSE
      while (spins) {
        landed <- at[p] + draw(faces_for(spinner, p, at[p]))
        moved <- landed <= 100
        if (moved) {
          at[p] <- leads[[landed]]
          chutes[p] <- chutes[p] + (at[p] < landed)
          ladders[p] <- ladders[p] + (at[p] > landed)
        }
        owes[p] <- (moved || wasted_counts) && at[p] %in% losing
        spins <- moved && at[p] %in% gaining
      }
      if (at[p] == 100) {
        return(list(
          winner = p,
          turns = turns,
          chutes = chutes,
          ladders = ladders
        ))
      }
    }
  }
}

checked <- function(fun, spinner = 6, n_players = 2, with = rules) {
  check_play_cl(fun, n_players, spinner, rules = with, n_games = 300, seed = 1)
}

test_that("right games pass move for move", {
  spins_anyway <- student_game(wastes = \() sample(6, 1))
  for (check in list(
    checked(student_game()),
    checked(spins_anyway),
    checked(student_game(), best, 1),
    checked(student_game(), three, 3)
  )) {
    expect_true(check$ok)
    expect_identical(check$method, "moves")
  }
})

test_that("a right game that draws in a way of its own never fails", {
  by_runif <- \(faces) faces[ceiling(runif(1) * length(faces))]
  small_by_runif <- \(faces) {
    if (length(faces) == 3) by_runif(faces) else sample(faces, 1)
  }
  expect_true(checked(student_game(draw = by_runif), best)$ok)
  expect_false(isFALSE(checked(student_game(draw = small_by_runif), best)$ok))
  expect_false(isFALSE(checked(student_game(wastes = \() runif(5)))$ok))
})

test_that("wrong games fail, and are told why", {
  told <- function(check, text) {
    expect_false(check$ok)
    expect_match(check$problems[[1]], text, fixed = TRUE)
  }
  told(checked(student_game(losing = NULL)), "no square cost a turn")
  told(checked(student_game(losing = c(19, 52))), "square 31 were not special")
  told(checked(student_game(losing = 19)), "squares 31, 52 were not special")
  told(checked(student_game(gaining = NULL)), "no extra spin on the squares")
  told(checked(student_game(shift = 0), best), "must read `choice[s + 1]`")
  always_six <- student_game(draw = \(faces) sample(6, 1))
  told(checked(always_six, three, 3), "uses one spinner (1 to 6)")
  expect_output(print(checked(student_game(losing = NULL))), "[(]miss[)]")
  # This mistake shows only after a missed turn, as a habit of drawing would.
  near_end <- cl_rules(lose_turn_at = 99, again_at = c(5, 42))
  check <- checked(student_game(99, wasted_counts = TRUE), with = near_end)
  expect_identical(check$ok, NA)
})

test_that("boards are checked for players who have their own spinners", {
  own <- spinner_by_player(list(6, 8))
  check <- check_random_board(
    make_random_board,
    spinner = own,
    n_boards = 3,
    seed = 1
  )
  expect_true(check$ok)
  expect_error(answer_key("012345678", spinner = own), "Give three spinners")
})

test_that("the report templates knit with these spinners and rules", {
  skip_on_cran()
  skip_without_pandoc()
  vary <- function(lines) {
    lines <- sub(
      "^spinner <- 6$",
      "spinner <- spinner_by_player(list(6, 8, 4))",
      lines
    )
    sub(
      "^rules <- cl_rules[(][)]$",
      "rules <- cl_rules(lose_turn_at = 19)",
      lines
    )
  }
  report <- knit_template("chutes-and-ladders", n_games = 30, edit = vary)
  expect_identical(report$objects$a2$setup$spinner$spinners, list(1:6, 1:8))
  expect_identical(report$objects$a2$setup$rules$lose_turn_at, 19L)
})

test_that("the key is a loop of the students' own games", {
  key <- answer_key("012345678", spinner = three, rules = rules, n_games = 40)
  play <- student_game()
  for (n in 1:3) {
    games <- withr::with_seed(
      homework_seed("012345678", n),
      replicate(40, sum(play(n, three)$turns))
    )
    expect_equal(key$mean_turns[[n]], mean(games))
  }
})

test_that("the starter has the spinners and the rules, and knits", {
  skip_on_cran()
  skip_without_pandoc()
  dir <- withr::local_tempdir()
  paths <- suppressMessages(use_homework(
    "012345678",
    dir,
    spinner = three,
    rules = rules
  ))
  knitted <- knit_file(paths[[2]])
  expect_identical(knitted$objects$spinner_a, three)
  expect_identical(knitted$objects$rules_a, rules)
  expect_match(knitted$page, "ends their turn and misses the next")
  expect_match(knitted$page, "Player 3.s spinner has the faces 1, 2, 8")
})

test_that("a class is marked under these rules", {
  skip_on_cran()
  skip_if_not_installed("callr")
  dir <- withr::local_tempdir()
  script <- function(id, ...) {
    writeLines(
      c(
        "leads_to <- function(board) {",
        "  jumps <- as.data.frame(board)",
        "  replace(1:100, jumps$from, jumps$to)",
        "}",
        "standard_board <- chancegames::standard_board",
        "student_game <-",
        deparse(student_game),
        paste0("play_cl <- student_game(", ..., ")")
      ),
      file.path(dir, paste0(id, ".R"))
    )
  }
  script("012345678")
  script("112345678", "shift = 0")
  grades <- suppressMessages(grade_homework(
    dir,
    spinner = three,
    rules = rules,
    seed = 1
  ))
  # Neither script makes a board, so the right one is marked only on Part A.
  expect_match(grades$problems[[1]], "It passed .* Part B could not be")
  expect_false(grades$play_cl[[2]])
})
