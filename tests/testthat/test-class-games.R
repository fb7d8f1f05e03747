example <- system.file("extdata", "app", "games.csv", package = "chancegames")

test_that("a class's games are kept in order, in memory and in a file", {
  room <- new_room(1, class = TRUE, folder = withr::local_tempdir())
  expect_identical(lapply(recorded_games(room$record), c), class_columns)
  prizes <- c(prizes_in_room(room, 7, 3), prizes_in_room(room, 4, 2))
  games <- recorded_games(room$record)
  expect_identical(games$game, 1:5)
  expect_identical(games$player, c(1L, 1L, 1L, 2L, 2L))
  expect_identical(games$prize, prizes)
  expect_identical(games$won, prizes == 1)
  expect_identical(class_games(room$record$path), games)
})

test_that("a folder that cannot be written loses no game", {
  room <- new_room(1, TRUE, folder = withr::local_tempfile(lines = "a file"))
  expect_message(prizes_in_room(room, 1, 1), "cannot be saved")
  expect_silent(prizes_in_room(room, 1, 1))
  expect_identical(nrow(recorded_games(room$record)), 2L)
})

test_that("a file that is blocked or deleted is made whole by the next game", {
  room <- new_room(1, class = TRUE, folder = withr::local_tempdir())
  prizes_in_room(room, 1, 2)
  path <- room$record$path
  file.rename(path, paste0(path, ".away"))
  dir.create(path)
  expect_message(prizes_in_room(room, 1, 2), "cannot be saved")
  unlink(path, recursive = TRUE)
  file.rename(paste0(path, ".away"), path)
  for (n in 5:6) {
    prizes_in_room(room, 1, 1)
    expect_identical(class_games(path)$game, seq_len(n))
    unlink(path)
  }
})

test_that("the latest class's games name the other files of that day", {
  local_class_folder()
  withr::defer(the$class_record <- NULL)
  rooms <- lapply(1:2, \(seed) new_room(seed, TRUE, folder = class_folder()))
  for (n in 1:2) {
    prizes_in_room(rooms[[n]], 1, n)
    expect_message(finish_record(rooms[[n]]$record), paste("played", n))
  }
  expect_silent(finish_record(new_record(class_folder())))
  first <- rooms[[1]]$record$path
  expect_message(games <- class_games(), basename(first), fixed = TRUE)
  expect_identical(sum(summary(rbind(class_games(first), games))$n), 3L)
})

test_that("the latest class is the one that began last", {
  local_class_folder()
  withr::defer(the$class_record <- NULL)
  rooms <- lapply(1:2, \(seed) new_room(seed, TRUE, folder = class_folder()))
  prizes_in_room(rooms[[1]], 1, 1)
  suppressMessages(finish_record(rooms[[1]]$record))
  # Another R plays the next class, and then a spreadsheet saves older files.
  prizes_in_room(rooms[[2]], 1, 2)
  older <- c("monty-2020-01-31-0900-1a2b.csv", "monty-notes.csv")
  file.copy(example, file.path(class_folder(), older))
  Sys.setFileTime(rooms[[2]]$record$path, Sys.time() - 100)
  expect_identical(
    suppressMessages(class_games()),
    recorded_games(rooms[[2]]$record)
  )
})

test_that("the latest class has the games that could not be saved", {
  local_class_folder()
  withr::defer(the$class_record <- NULL)
  # On Windows, tempfile() and list.files() also spell one path in two ways.
  room <- new_room(1, TRUE, folder = file.path(class_folder(), "."))
  prizes_in_room(room, 1, 2)
  suppressMessages(finish_record(room$record))
  writeLines(readLines(room$record$path, 2), room$record$path)
  expect_identical(nrow(suppressMessages(class_games())), 2L)
})

test_that("rbind() keeps classes' players apart, and one class's together", {
  games <- class_games(example)
  both <- rbind(games, NULL, games[1:10, ], games)
  expect_s3_class(both, "monty_class_games")
  expect_identical(both$game, seq_len(2 * nrow(games) + 10))
  n_players <- \(x) length(unique(x$player))
  expect_identical(
    n_players(both),
    2L * n_players(games) + n_players(games[1:10, ])
  )
  expect_identical(
    n_players(rbind(games[-1], games[-1])),
    2L * n_players(games)
  )
  named <- games
  named$player <- factor(named$player)
  expect_identical(rbind(named, named)$player, rep(named$player, 2))
  parts <- do.call(rbind, split(games, games$strategy))
  expect_identical(parts$player[order(parts$game)], games$player)
})

test_that("a game counts once if the app is stopped while it is counted", {
  skip_if_not_installed("testthat", "3.1.7")
  skip_on_os("windows")
  room <- new_room(1, class = TRUE)
  visit <- ask_room(room, 1)
  for (move in list(list(deal = TRUE), list(door = 1))) {
    visit <- ask_room(room, 1, c(move, step = visit$step))
  }
  last_move <- list(door = 1, step = visit$step)
  record <- record_game
  stopped <- with_mocked_bindings(
    record_game = function(...) {
      record(...)
      tools::pskill(Sys.getpid(), tools::SIGINT)
      for (i in seq_len(1e6)) {
        i
      }
    },
    tryCatch(
      {
        ask_room(room, 1, last_move)
        Sys.sleep(2)
      },
      interrupt = \(cnd) TRUE
    )
  )
  expect_true(stopped)
  ask_room(room, 1, last_move)
  expect_identical(sum(room$tally$played), 1)
  expect_identical(nrow(recorded_games(room$record)), 1L)
})

test_that("the summary and the plot have R's own intervals, and the truth", {
  games <- class_games(example)
  rows <- summary(games)
  expect_equal(rows$exact, c(1, 2) / 3)
  for (i in 1:2) {
    won <- games$won[games$strategy == rows$strategy[[i]]]
    test <- prop.test(sum(won), length(won), correct = FALSE)
    expect_equal(c(rows$lower[[i]], rows$upper[[i]]), c(test$conf.int))
  }
  expect_equal(ggplot2::layer_data(autoplot(games), 1)$y, rows$prob)
  expect_equal(ggplot2::layer_data(autoplot(games), 2)$ymin, rows$exact)

  stayed <- subset(games, strategy == "stay")
  expect_identical(summary(stayed)$prob[[2]], NA_real_)
  expect_identical(nrow(ggplot2::layer_data(autoplot(stayed))), 1L)
  expect_error(autoplot(games[0, ]), "no games", class = "chancegames_error")
  expect_error(summary(games[1:3]), "columns", class = "chancegames_error")
})

test_that("a file that a spreadsheet saved again gives the same games", {
  lines <- gsub(",", ";", toupper(readLines(example)))
  path <- withr::local_tempfile(lines = c("Monday's class", "", lines, ";;;"))
  expect_identical(class_games(path), class_games(example))
})

test_that("what is not a class's games is refused", {
  refused <- function(x, message) {
    expect_error(class_games(x), message, class = "chancegames_error")
  }
  local_class_folder()
  refused(NULL, "No class has played")
  refused(1, "must be an app")
  refused("nowhere.csv", "does not exist")
  refused(withr::local_tempfile(lines = "a,b"), "must have the columns")
  lines <- c(readLines(example, 2), "2,1,1,2,4,1,stay,TRUE")
  refused(withr::local_tempfile(lines = lines), "Game 2")
  skip_without_app()
  refused(monty_app(), "class = TRUE")
  expect_identical(nrow(class_games(monty_app(class = TRUE))), 0L)
})
