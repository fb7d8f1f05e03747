# Which object is the board, and how a function reads one.

# Runs a check as the student would type it, and returns it with their `work`.
check_at_home <- function(
  lines,
  code = "check_play_cl(play_cl, n_games = 50, seed = 1)"
) {
  work <- student_work(lines)
  list(check = eval(str2lang(paste0("chancegames::", code)), work), work = work)
}

test_that("the board is the object on which the games are right", {
  for (handover in names(board_handovers)) {
    for (form in c("two_tables", "offsets")) {
      check <- check_at_home(class_script(form, handover))$check
      expect_check_passes(check, "moves")
      if (handover == "needed" || form == "two_tables") {
        expect_output(print(check), "The board came from `game_board`")
      }
    }
  }
})

test_that("a mistake in their own board is found, and can be seen again", {
  for (handover in names(board_handovers)) {
    lines <- with_mistake(
      class_script("two_tables", handover),
      planted_mistakes$typo
    )
    found <- check_at_home(lines)
    expect_check_finds(found$check, "from 9 to 31 ended on 13", "moves")
    turns <- rerun(found$check, found$work)[[1]]$turns
    expect_match(
      found$check$problems[[2]],
      paste0("gives `turns = ", turns, "`")
    )
  }
})

test_that("our board does not hide a mistake in theirs", {
  lines <- c(
    right_submission(
      "14, 31" = "14, 13",
      "function(n_players" = "function(board, n_players"
    ),
    "board_a <- chancegames::standard_board()"
  )
  code <- "check_play_cl(play_cl, 1, 6, board_a, n_games = 50, seed = 1)"
  expect_check_finds(check_at_home(lines, code)$check, "ended on 13")
})

test_that("with no board of theirs, there is no verdict on a wrong game", {
  lines <- c(class_script("two_tables"), "rm(game_board)")
  expect_unjudged(check_at_home(lines)$check, "found no object")
})

test_that("a board that the user names is played on, in whatever form", {
  code <- "check_play_cl(play_cl, 3, c(1, 2, 3, 5, 7, 11, 13), board,
    n_games = 30, seed = 1)"
  part_b <- "set.seed(1); board <- make_random_board(11, 13, 13, 11)"
  for (form in c("two_tables", "unnamed")) {
    for (handover in c("needed", "default")) {
      lines <- c(class_script(form, handover), part_b)
      check <- suppressMessages(check_at_home(lines, code))$check
      expect_check_passes(check, "moves")
      expect_identical(check$board, "board")
      expect_identical(n_squares(check$setup$board), 143)
    }
  }
  lines <- c(class_script("unnamed"), "board <- list(1:3, 'a')")
  expect_error(check_at_home(lines, code), class = "chancegames_error")
})

test_that("a function that reads some other board is not blamed for it", {
  lines <- c(right_submission(), "board <- make_random_board(11, 13, 13, 11)")
  withr::local_seed(1)
  expect_unjudged(check_at_home(lines)$check, "reads a board outside itself")
})

test_that("a check leaves the workspace as it was", {
  work <- student_work(class_script("unnamed", "outside"))
  before <- as.list(work, sorted = TRUE)
  expect_true(
    check_random_board(work$make_random_board, n_boards = 2, seed = 1)$ok
  )
  expect_identical(as.list(work, sorted = TRUE), before)
})

test_that("any rules' game reads a board as it was made", {
  all_rules <- list(
    cl_rules(),
    cl_rules("bounce"),
    cl_rules("win", start = 1),
    cl_rules(again_on = 2, streak = 3, chain = TRUE),
    cl_rules(enter_on = c(1, 5))
  )
  for (i in seq_along(all_rules)) {
    rules <- all_rules[[i]]
    board <- make_random_board(5, 6, 4, 4, rules = rules, seed = i)
    played <- utils::modifyList(
      list(again_on = 0),
      Filter(length, unclass(rules))
    )
    game <- function(board, spinner) {
      spinning <- \(faces, ...) \(player) sample(faces, 1)
      setup <- list(board = board, faces = spinner, spinning = spinning)
      do.call(student_game, c(setup, played))()
    }
    student <- local_student(
      list(play_cl = game),
      list(play_cl = quote(game)),
      environment()
    )
    placing <- list(
      slot = list(argument = TRUE, name = "board"),
      board = student$ask("shelve", "b", board)
    )
    trial <- blank_trial(list(rules = rules), list(call = 30))
    read <- read_their_board(
      student,
      trial,
      placing,
      route_under(rules, 31),
      30
    )
    expect_identical(new_board(read$from, read$to, 5, 6), board)
  }
})

test_that("every line under \"To see it again\" runs as printed", {
  work <- student_work(class_script("two_tables", "outside"))
  loaded <- make_spinner(1:6, c(1, 1, 1, 1, 1, 3))
  stops <- function(spinner, rules) stop(spinner$prob[[6]], rules$overshoot)
  check <- check_play_cl(stops, 1, loaded, rules = cl_rules("win"), seed = 1)
  expect_error(rerun(check), "0.375win")

  check <- check_play_cl(
    \() work$play_cl(1, 6),
    rules = cl_rules("bounce"),
    n_games = 50,
    seed = 1
  )
  expect_match(
    check$problems,
    paste("turns =", rerun(check)[[1]]$turns),
    all = FALSE
  )
  check <- check_play_cl(
    work$play_cl,
    rules = cl_rules("win"),
    n_games = 50,
    seed = 1
  )
  expect_match(
    check$problems,
    paste("turns =", rerun(check)[[1]]$turns),
    all = FALSE
  )

  seeded <- function() {
    withr::with_seed(1, work$play_cl(1, 6), .rng_kind = "default")
  }
  games <- rerun(check_play_cl(seeded, n_games = 50, seed = 1))
  expect_length(games, 2)
  expect_identical(games[[1]], games[[2]])

  reversed <- student_game(
    spinning = odd_styles$reversed,
    board = mistyped_board(28, to = 30)
  )
  check <- check_play_cl(reversed, n_games = 300, seed = 1)
  expect_identical(check$method, "distribution")
  expect_length(rerun(check)[[1]], 300)
})

test_that("a package that is missing is named, and is no failure", {
  lacking <- student_work("game <- function() library(no.such.package)")
  check <- check_play_cl(lacking$game, seed = 1)
  expect_unjudged(check, "`no.such.package`")
})
