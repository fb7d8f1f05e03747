withr::local_options(cli.progress_show_after = Inf)

check <- function(fun, ..., n_games = 10) {
  check_play_cl(fun, ..., n_games = n_games, seed = 1)
}

right <- student_game()

test_that("any reasonable shape of result is read", {
  pair <- student_game(2)
  shapes <- list(
    unlist,
    as.data.frame,
    \(game) transform(as.data.frame(game), winner = seq_along(turns) == winner),
    \(game) as.data.frame(t(unlist(game))),
    \(game) c(rev(game), list(turns_left = "none")),
    \(game) lapply(game, \(x) setNames(x, c("red", "blue")[seq_along(x)]))
  )
  for (shape in shapes) {
    expect_check_passes(check(\() shape(right())), "moves")
    expect_check_passes(check(\() shape(pair()), 2), "moves")
  }
})

test_that("fields with similar names are read, and a note says how", {
  renamed <- function(game, ...) function() setNames(game(), c(...))
  capitals <- renamed(student_game(2), "Winner", "Turns", "Chutes", "Ladders")
  result <- check(capitals, 2)
  expect_check_passes(result, "moves")
  expect_match(result$notes, "`Winner` as `winner`, `Turns` as `turns`")
  counts <- renamed(right, "winner", "n_turns", "numSnakes", "ladder.count")
  expect_check_passes(check(counts), "moves")

  wordy <- function() {
    game <- play_cl(2, rng = "r")
    c(game[c(5, 2:4)], winner = paste("Player", game$winner))
  }
  expect_check_passes(check(wordy, 2), "moves")
})

test_that("counts for each chute and ladder are added up", {
  tally <- function(moves, jumps) {
    table(moves$player, factor(moves$landed, jumps$from))
  }
  tallied <- function(n_players) {
    game <- play_cl(n_players, rng = "r")
    list(
      winner = if (n_players > 1) game$winner,
      turns = game$turns,
      chute_tally = drop(tally(game$moves, standard_board()$chutes)),
      ladder_tally = drop(t(tally(game$moves, standard_board()$ladders)))
    )
  }
  expect_check_passes(check(tallied), "moves")
  expect_check_passes(check(tallied, 3), "moves")
})

test_that("a function gets the arguments that it asks for", {
  game <- function(board, n_players = 1, spinner) {
    stopifnot(!is.object(board))
    play_cl(n_players, spinner, board, rng = "r")
  }
  own_form <- list(dim = c(10, 10), jumps = data.frame(from = 4, to = 60))
  result <- check(game, 3, c(1, 4), own_form)
  expect_check_passes(result, "moves")
  expect_identical(
    result$call,
    "fun(board = own_form, n_players = 3, spinner = c(1, 4))"
  )
  weighted <- function(num_players, spinner, prob) {
    play_cl(num_players, make_spinner(spinner, prob), rng = "r")
  }
  expect_check_passes(check(weighted, 2, make_spinner(1:3, 3:1)), "moves")
  expect_unjudged(check(\(rows, cols) rows), "needs values for `rows`, `cols`")
})

test_that("a function's defaults keep their meaning", {
  by_faces <- function(spinner = 1:6) {
    play_cl(1, length(spinner), rng = "r")
  }
  expect_check_passes(check(by_faces, 1, 8), "moves")
  by_size <- function(spinner = 6) play_cl(1, seq_len(spinner), rng = "r")
  expect_check_passes(check(by_size, 1, 1:6), "moves")
  own_board <- function(board = standard_board("chute48")) {
    play_cl(board = board, rng = "r")
  }
  expect_check_finds(check(own_board, n_games = 100), "started on 48")
})

test_that("a seed from the clock is named, however fast the clock", {
  for (speed in c(1, 1e6)) {
    game <- function() {
      set.seed((as.double(Sys.time()) * speed) %% 1e9)
      right()
    }
    expect_check_finds(check(game), "sets the seed from the clock")
  }
  optional <- function(seed = NULL) {
    if (!is.null(seed)) {
      set.seed(seed)
    }
    right()
  }
  expect_check_passes(check(optional), "moves")
})

test_that("a result of the wrong shape is a problem", {
  changed <- function(...) function() modifyList(right(), list(...))
  expect_check_finds(check(\() NULL), "returned NULL")
  expect_check_finds(check(\() 39), "returned 39")
  expect_check_finds(check(\() sum), "returned a function")
  expect_check_finds(check(changed(chutes = NULL)), "returned no `chutes`")
  expect_check_finds(check(changed(winner = "red")), "`winner` as \"red\"")
  expect_check_finds(check(changed(winner = 0)), "`winner` as 0")
  expect_check_finds(check(changed(turns = 7.5)), "`turns` as 7.5")
  expect_check_finds(check(changed(turns = NA)), "`turns` as NA")
  expect_check_finds(check(changed(ladders = -1)), "`ladders` as -1")
  expect_check_finds(check(changed(ladders = sum)), "`ladders` as")
  expect_check_finds(check(right, 2), "`n_players` is 2")
})

test_that("an error is a problem, and its text stays text", {
  text <- "100% of {stop('no')} %s {.arg x"
  result <- check(\() stop(text))
  expect_check_finds(result, text)
  expect_output(print(result), "{stop('no')}", fixed = TRUE)
  expect_check_finds(check(\() stop("a\xffb")), "stopped with the error")

  expect_check_finds(check(\() quit("no")), "would close R")
  recurse <- function() recurse()
  expect_check_finds(check(recurse), "stopped with the error")
})

test_that("an error gives its line, if R kept the function's source", {
  path <- withr::local_tempfile(fileext = ".R")
  # While Rprof() is on, R hides the line of a failed `+`, and gives line 5.
  code <- c(
    "inner <- function() {",
    "  1",
    "  1 + 'a'",
    "}",
    "f <- \\() inner()"
  )
  writeLines(code, path)
  source(path, local = TRUE, keep.source = TRUE)
  expect_check_finds(check(f), paste("on line 3 of", basename(path)))
  source(path, local = TRUE, keep.source = FALSE)
  expect_no_match(check(f)$problems, "on line")
})

test_that("a failure in a later game gives that game's seed", {
  fragile <- function() {
    game <- right()
    if (game$turns < 20) {
      stop("too quick")
    }
    game
  }
  result <- check(fragile, n_games = 100)
  expect_check_finds(result, "too quick", "moves")
  expect_gt(result$n_games, 0)
  set.seed(result$seed)
  expect_error(fragile(), "too quick")
})

test_that("a function that sets its own seed is told so", {
  seeded <- function() {
    set.seed(5)
    right()
  }
  expect_check_finds(check(seeded, n_games = 2), "calls `set.seed()`")
  expect_check_finds(check(\() play_cl(seed = 5)), "passes a `seed`")
})

test_that("printing is hidden, and a problem only in bulk", {
  talking <- function(n_lines) {
    function() {
      cat(rep("Spinning...\n", n_lines))
      message("Done.")
      right()
    }
  }
  depth <- sink.number()
  expect_silent(little <- check(talking(1)))
  expect_check_passes(little, "moves")
  expect_silent(much <- check(talking(1000)))
  expect_check_passes(much, "moves")
  expect_match(much$notes, "would flood a simulation")
  expect_identical(sink.number(), depth)
})

test_that("a warning is reported once, as a note", {
  warning_game <- function() {
    warning("odd {x}")
    right()
  }
  expect_silent(result <- check(warning_game))
  expect_check_passes(result, "moves")
  expect_length(result$notes, 1)
  expect_match(result$notes, "the warning \"odd {x}\"", fixed = TRUE)
  expect_output(print(result), "Note: After")
})

test_that("a function that never returns is a problem", {
  spin_for_ever <- function() {
    repeat {
      sample(1:6, 1)
    }
  }
  expect_check_finds(check(spin_for_ever, time_limit = 0.1), "did not return")

  helper <- function() {
    repeat {
      try(
        for (i in 1:1000) {
          sqrt(i)
        },
        silent = TRUE
      )
    }
  }
  endless <- list(
    function() {
      repeat {
        NULL
      }
    },
    function() {
      repeat {
        cat("again\n")
      }
    },
    function() {
      repeat {
        Sys.sleep(1000)
      }
    },
    function() {
      repeat {
        base::Sys.sleep(0.01)
      }
    },
    function() helper(),
    function() {
      repeat {
        tryCatch(spin_for_ever(), error = identity)
      }
    }
  )
  for (fun in endless) {
    expect_check_finds(check(fun, time_limit = 0.1), "did not return")
  }
})

test_that("a game that spins on when stuck is told about the trap", {
  game <- student_game(faces = c(2, 3, 5))
  result <- check(game, spinner = c(2, 3, 5), time_limit = 0.5)
  expect_check_finds(result, "stuck for good (on 99)")
})

test_that("a right game may be slow, and may use try()", {
  slow <- function() {
    Sys.sleep(0.2)
    try(stop("harmless"), silent = TRUE)
    tryCatch(return(right()), error = identity)
  }
  expect_check_passes(check(slow, n_games = 1), "moves")
})

test_that("no time limit outlives the check", {
  check(\() stop("early"), time_limit = 0.1)
  expect_no_error(
    for (i in 1:30) {
      Sys.sleep(0.01)
    }
  )
})

test_that("Ctrl-C interrupts the check, which tidies up", {
  skip_without_ctrl_c()
  interrupted <- function() {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    repeat {
      NULL
    }
  }
  set.seed(1)
  before <- list(sink.number(), .Random.seed)
  ending <- tryCatch(check(interrupted), interrupt = \(cnd) "interrupted")
  expect_identical(ending, "interrupted")
  expect_identical(list(sink.number(), .Random.seed), before)
})

test_that("a progress bar runs during slow games, and ends with them", {
  before <- cli::cli_progress_num()
  during <- NULL
  check(function() {
    during <<- max(during, cli::cli_progress_num())
    Sys.sleep(0.04)
    right()
  })
  expect_equal(during, before + 1)
  expect_equal(cli::cli_progress_num(), before)
})
