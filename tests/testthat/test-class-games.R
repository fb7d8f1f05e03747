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
