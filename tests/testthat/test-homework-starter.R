start <- function(
  ...,
  dir = withr::local_tempdir(.local_envir = parent.frame())
) {
  suppressMessages(use_homework("012345670", dir, ...))
}

# What the script and the report's settings define.
starter_objects <- function(paths) {
  lines <- readLines(paths[[2]])
  first <- grep("^board_a <-", lines)
  last <- first + match("```", lines[-seq_len(first)]) - 1
  objects <- new.env(parent = baseenv())
  eval(parse(text = c(readLines(paths[[1]]), lines[first:last])), objects)
  objects
}

test_that("the starter has the assignment's files and empty functions", {
  skip_if_not_installed("knitr")
  dir <- file.path(withr::local_tempdir(), "new {folder}", "hw2")
  expect_message(
    paths <- use_homework("012345670", dir),
    class = "chancegames_message_written"
  )
  expect_identical(
    basename(paths),
    c("012345670_stats102a_hw2.R", "012345670_stats102a_hw2.Rmd")
  )
  made <- starter_objects(paths)
  expect_named(formals(made$play_cl), c("n_players", "spinner"))
  expect_null(made$play_cl(1, 6))
  expect_null(made$make_random_board())
  expect_null(made$show_board(made$board))
  lines <- unlist(lapply(paths, readLines))
  expect_false(any(grepl("{{", lines, fixed = TRUE)))
  expect_false(any(grepl("^library|solve_cl|simulate_cl|answer_key", lines)))
  expect_identical(sum(grepl("^### [1-5][.] ", lines)), 10L)
  expect_identical(sum(grepl("^[a-f][.] ", lines)), 36L)
})

test_that("the starter holds exactly the teacher's game", {
  skip_if_not_installed("knitr")
  games <- list(
    list(),
    list(board = make_board(n_rows = 1, n_cols = 9), spinner = c(-1, 2, 2, 3)),
    list(board = make_board(7, 0), spinner = make_spinner(5)),
    list(spinner = sum_of_dice(), rules = cl_rules("win", max_rounds = 1e5)),
    list(
      board = make_random_board(20, 20, 40, 40, seed = 1),
      spinner = make_spinner(1:6, c(1, 1, 1, 1, 1, pi)),
      rules = cl_rules(
        "bounce",
        start = c(0, 2, 4),
        again_on = 5:6,
        streak = 3,
        on_streak = 1,
        enter_on = 6,
        chain = TRUE,
        bump = TRUE
      )
    )
  )
  for (game in games) {
    paths <- do.call(start, c(game, dir = withr::local_tempdir()))
    made <- starter_objects(paths)
    wanted <- do.call(play_cl, c(n_players = 3, game, spins = list(numeric())))
    given <- play_cl(
      3,
      made$spinner_a,
      made$board,
      rules = made$rules_a,
      spins = numeric()
    )
    expect_equal(given$setup, wanted$setup, tolerance = 1e-15)
    expect_identical(made$board_a, wanted$setup$board)
    text <- gsub("\\s+", " ", paste(readLines(paths[[2]]), collapse = " "))
    for (sentence in rules_in_words(wanted$setup$rules)) {
      expect_match(text, sentence, fixed = TRUE)
    }
  }
  expect_equal(made$rules_b$again_on, 5)
  expect_null(made$rules_b$enter_on)
  expect_match(text, "instead: * After spinning 5, a player", fixed = TRUE)
})

test_that("nothing is overwritten, and a refusal writes nothing", {
  paths <- start()
  dir <- dirname(paths[[1]])
  for (kept in 1:2) {
    unlink(paths)
    writeLines("my work", paths[[kept]])
    expect_refusal(start(dir = dir), "file", "already exists")
    expect_identical(list.files(dir), basename(paths[[kept]]))
    expect_identical(readLines(paths[[kept]]), "my work")
  }
  expect_refusal(start(dir = paths[[2]]), "file", "cannot be created")

  unlink(paths)
  large <- make_board(n_rows = 20, n_cols = 20)
  expect_refusal(
    start(dir = dir, board = large, rules = cl_rules(start = 200)),
    "argument",
    "Part B"
  )
  huge <- make_board(n_rows = 101, n_cols = 100)
  expect_refusal(start(dir = dir, board = huge), "limit", "10,000")
  expect_refusal(start(dir = dir, spinner = 1), "unwinnable", "")
  expect_refusal(start(dir = NA), "argument", "one folder")
  expect_refusal(use_homework("../1", dir), "argument", "only of digits")
  expect_length(list.files(dir, all.files = TRUE, no.. = TRUE), 0)
})

test_that("the starter knits as it is, and its checks fail", {
  skip_on_cran()
  skip_without_pandoc()
  paths <- start(spinner = sum_of_dice(), rules = cl_rules("win"))
  for (format in c("html_document", "word_document", "latex_document")) {
    page <- knit_file(paths[[2]], format = format)$page
    expect_match(page, "The spinner has the faces 2 to 12", fixed = TRUE)
  }
  expect_match(page, "Ladders function: failed", fixed = TRUE)
  expect_match(page, "random boards: failed", fixed = TRUE)
  # pdflatex stops at most other characters.
  expect_false(grepl("[^ -~]", page))

  # The review opens a PDF by the names of these places. LaTeX needs two runs.
  if (nzchar(Sys.which("pdflatex"))) {
    withr::local_dir(dirname(paths[[2]]))
    tex <- "\\pdfobjcompresslevel=0\\input{012345670_stats102a_hw2.tex}"
    args <- c("-interaction=batchmode", "-jobname=report", shQuote(tex))
    replicate(2, system2("pdflatex", args, stdout = FALSE))
    bytes <- readBin("report.pdf", "raw", 1e7)
    for (labels in report_places) {
      entry <- sprintf("[(]%s[)] [0-9]+ 0 R", labels[[1]])
      expect_length(grepRaw(entry, bytes), 1)
    }
  }
})

test_that("a student who follows the starter passes, and matches the key", {
  skip_on_cran()
  skip_without_pandoc()
  skip_if_not_installed("callr")
  game <- list(
    board = make_random_board(5, 6, 3, 3, seed = 1),
    spinner = make_spinner(1:4, c(1, 1, 2, 3)),
    rules = cl_rules("win")
  )
  paths <- do.call(start, c(game, dir = withr::local_tempdir()))
  example <- new.env()
  file <- file.path("extdata", "class", "004512337_stats102a_hw2.R")
  sys.source(system.file(file, package = "chancegames"), example)
  dump(c("show_board", "make_random_board"), paths[[1]], TRUE, envir = example)
  solution <- "play_cl <- function(n_players = 1, spinner) {
    faces <- if (is.list(spinner)) spinner$faces else spinner
    prob <- if (is.list(spinner)) spinner$prob
    jumps <- rbind(board$ladders, board$chutes)
    last <- board$n_rows * board$n_cols
    at <- turns <- chutes <- ladders <- numeric(n_players)
    while (max(at) < last) {
      i <- sum(turns) %% n_players + 1
      turns[i] <- turns[i] + 1
      spin <- faces[sample.int(length(faces), 1, prob = prob)]
      landed <- min(at[i] + spin, last)
      at[i] <- c(jumps$to[jumps$from == landed], landed)[1]
      chutes[i] <- chutes[i] + (at[i] < landed)
      ladders[i] <- ladders[i] + (at[i] > landed)
    }
    list(winner = i, turns = turns, chutes = chutes, ladders = ladders)
  }\n"
  cat(solution, file = paths[[1]], append = TRUE)
  grades <- do.call(grade_homework, c(paths[[1]], game, seed = 1))
  expect_true(grades$ok && !grades$weak)

  # The student fills in run 2, and leaves the checks as they are.
  lines <- readLines(paths[[2]])
  lines[grep("^# Play 10,000 games", lines)[[2]]] <-
    "run_2 <- replicate(200, sum(play_cl(2, spinner_a)$turns))"
  writeLines(lines, paths[[2]])
  report <- knit_file(paths[[2]])
  expect_length(gregexpr(": passed", report$page, fixed = TRUE)[[1]], 5)
  key <- do.call(answer_key, c("012345670", game, n_games = 200))
  expect_equal(mean(report$objects$run_2), key$mean_turns[[2]])
})

test_that("a teacher is warned of a game in which a player can get stuck", {
  folder <- withr::local_tempdir()
  expect_warning(
    suppressMessages(use_homework("012345670", folder, spinner = c(2, 3, 5))),
    "from square 99",
    class = "chancegames_warning_unfinished"
  )
})

test_that("a released starter knits, whatever the verdict of its checks", {
  skip_on_cran()
  skip_without_pandoc()
  knit_with <- function(script, starter) {
    folder <- withr::local_tempdir()
    file.copy(
      dir(starter, full.names = TRUE),
      folder
    )
    paths <- file.path(
      folder,
      paste0("012345670_stats102a_hw2", c(".R", ".Rmd"))
    )
    cat(script, file = paths[[1]], sep = "\n", append = TRUE)
    knit_file(paths[[2]])$page
  }
  own_default <- right_submission(
    "board <- list(" = "board <- my_board <- list(",
    "spinner) {" = "spinner, board = my_board) {"
  )
  broken <- "play_cl <- function(...) library(no.such.package)"
  for (starter in Sys.glob(test_path("fixtures", "starter-*"))) {
    page <- knit_with(own_default, starter)
    expect_length(gregexpr(": passed", page, fixed = TRUE)[[1]], 5)
    page <- knit_with(broken, starter)
    expect_match(page, "Ladders function: needs your eyes", fixed = TRUE)
  }
})
