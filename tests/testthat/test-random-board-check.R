withr::local_options(cli.progress_show_after = Inf)

check <- function(fun, ..., n_boards = 4) {
  check_random_board(fun, ..., n_boards = n_boards, seed = 1)
}

# A right function, whose board goes through `change()`.
maker <- function(change = identity) {
  function(n_rows, n_cols, n_chutes, n_ladders) {
    change(unclass(make_random_board(n_rows, n_cols, n_chutes, n_ladders)))
  }
}

test_that("right boards pass, in the forms that students use", {
  forms <- list(
    identity,
    \(x) rbind(x$chutes, x$ladders),
    \(x) {
      list(dim = c(11, 13), snakes = as.matrix(x$chutes), ladders = x$ladders)
    },
    \(x) replace(1:143, jump_table(x)$from, jump_table(x)$to)
  )
  for (form in forms) {
    expect_silent(result <- check(maker(form)))
    expect_identical(result$problems, character())
  }
  expect_true(check(\(r, c, down, up) maker()(r, c, down, up), 5, 6, 2, 3)$ok)
  expect_true(check(make_random_board, spinner = c(2, 3, 5))$ok)
})

test_that("each kind of wrong board is named", {
  finds <- function(text, change) {
    result <- check(maker(\(x) within(x, eval(change))))
    expect_check_finds(result, text)
    expect_true(result$readable)
  }
  finds("12 chutes and 11 ladders, but", quote(chutes <- chutes[-1, ]))
  finds("has 12 rows", quote(n_rows <- 12))
  finds("is used by two", quote(chutes$to[13] <- chutes$to[1]))
  finds("breaks a rule", quote(chutes$from[1] <- 143))
  finds("breaks a rule", quote(ladders$to[1] <- 144))
  finds("breaks a rule", quote(chutes[] <- chutes[2:1]))
})

test_that("a board on which a player can be stuck fails", {
  wall <- function(...) make_board(20:25, sample(12, 6), 5, 6)
  expect_check_finds(check(wall, 5, 6, 6, 0), "nobody can finish")
  expect_check_finds(check(maker(), spinner = c(2, 3, 5)), "square 142")
})

test_that("the report gives a seed that makes the wrong board again", {
  sometimes <- maker(function(x) {
    if (runif(1) < 0.3) {
      x$chutes <- x$chutes[-1, ]
    }
    x
  })
  result <- check_random_board(sometimes, n_boards = 20, seed = 1)
  expect_identical(rerun(result), list(result$board))
  expect_identical(as.data.frame(result)$n_wrong, result$n_wrong)
  expect_snapshot(print(result))
})

test_that("boards that are not random fail", {
  fixed <- make_random_board(11, 13, 13, 11, seed = 1)
  expect_check_finds(
    check(\(...) fixed, n_boards = 20),
    "do not follow the seed"
  )
  shuffled <- function(...) as.data.frame(fixed)[sample(24), c("from", "to")]
  result <- check(shuffled, n_boards = 20)
  expect_check_finds(result, "the same chutes and ladders")
  boards <- lapply(
    rerun(result, list2env(list(fun = shuffled))),
    as_board,
    11,
    13
  )
  expect_identical(boards, list(fixed, fixed))
  expect_true(check(\(...) make_board(), 10, 10, 0, 0, n_boards = 20)$ok)
})

test_that("boards in a form of their own are read by their own game", {
  for (form in c("row_each_na", "unnamed")) {
    work <- student_work(class_script(form))
    result <- check(work$make_random_board)
    expect_true(result$ok && result$by_play)
    expect_output(print(result), "read by playing")
    work <- student_work(with_mistake(
      class_script(form),
      planted_mistakes$one_short
    ))
    expect_check_finds(
      check(work$make_random_board),
      "12 chutes and 12 ladders"
    )
  }
  work <- student_work(class_script("row_each"))
  game <- work$play_cl
  rm("play_cl", envir = work)
  expect_unjudged(check(work$make_random_board), "needs a `play_cl()`")
  expect_true(check(work$make_random_board, play = game)$ok)
})

test_that("a board's stated shape counts, though a game cannot show it", {
  work <- student_work(right_submission(
    "n_rows = n_rows," = "n_rows = n_cols,",
    "n_cols = n_cols," = "n_cols = n_rows,"
  ))
  expect_check_finds(check(work$make_random_board), "13 rows, 11 columns")
})

test_that("a game that is wrong is not trusted to read boards", {
  work <- student_work(with_mistake(
    class_script("offsets"),
    planted_mistakes$start
  ))
  expect_unjudged(check(work$make_random_board), "cannot read your boards")
})

test_that("a function that misbehaves is a problem, not an error", {
  expect_check_finds(check(\(...) NULL), "returned NULL")
  expect_check_finds(check(\(...) stop("{no}")), "the error \"{no}\"")
  endless <- function(...) {
    while (TRUE) {
      NULL
    }
  }
  expect_check_finds(check(endless, time_limit = 0.1), "did not return")
  result <- check(\(...) list(a = runif(3)))
  expect_unjudged(result, "cannot read your boards")
  expect_false(result$readable)
})

test_that("the generator is left alone, and bad arguments are errors", {
  set.seed(1)
  before <- .Random.seed
  check(maker(), n_boards = 2)
  expect_identical(.Random.seed, before)
  class <- "chancegames_error_argument"
  expect_error(check_random_board(), class = class)
  expect_error(check("maker"), class = class)
  expect_error(check(maker(), play = "play_cl"), class = class)
  expect_error(check(maker(), n_rows = 0), class = class)
  expect_error(
    check(maker(), n_boards = 1e5),
    class = "chancegames_error_limit"
  )
  expect_error(check(maker(), 3, 3), class = "chancegames_error_impossible")
})
