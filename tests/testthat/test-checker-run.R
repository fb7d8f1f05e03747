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
    \(game) as.data.frame(t(unlist(game))),
    \(game) c(rev(game), list(turns_left = "none")),
    \(game) lapply(game, \(x) setNames(x, c("red", "blue")[seq_along(x)]))
  )
  for (shape in shapes) {
    expect_check_passes(check(\() shape(right())), "moves")
    expect_check_passes(check(\() shape(pair()), 2), "moves")
  }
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

  recurse <- function() recurse()
  expect_check_finds(check(recurse), "stopped with the error")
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

test_that("a function that needs arguments is told so", {
  result <- check(function(n_players) play_cl(n_players))
  expect_check_finds(result, "give `n_players` a default")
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
  expect_match(much$notes, "characters a game")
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
  expect_check_finds(check(spin_for_ever), "did not return")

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
  game <- student_game(spinning = spin_faces(c(2, 3, 5)))
  result <- check(game, spinner = c(2, 3, 5), time_limit = 0.5)
  expect_check_finds(result, "stuck for good (on 99)")
})

test_that("a right game may be slow, and may use try()", {
  slow <- function() {
    Sys.sleep(1.1)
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
  skip_on_os("windows")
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

test_that("a progress bar runs during the games, and ends with them", {
  before <- cli::cli_progress_num()
  during <- NULL
  check(function() {
    during <<- max(during, cli::cli_progress_num())
    right()
  })
  expect_equal(during, before + 1)
  expect_equal(cli::cli_progress_num(), before)
})
