# Submissions as they really arrive.

skip_if_not_installed("callr")
skip_if_not_installed("png")
skip_on_cran()

script <- right_submission()
board_lines <- seq(grep("^board <-", script), match(")", script))
no_board <- script[-board_lines]
# Tests of the game need not wait for pictures.
no_picture <- without(script, "show_board")

test_that("a script runs among the files that it names", {
  jumps <- as.data.frame(standard_board())
  csv <- c("from;to", paste(jumps$from, jumps$to, sep = ";"))
  reads <- c(
    "jumps <- read.csv2(file.path('data', 'Jumps.csv'))",
    "board <- list(n_rows = 10, n_cols = 10,",
    "  ladders = subset(jumps, to > from), chutes = subset(jumps, to < from))"
  )
  work <- function(csv) {
    list(
      c("source('helpers.R')", without(no_picture, "board")),
      helpers.R = reads,
      "data/jumps.csv" = csv
    )
  }
  grades <- grade_files(list(
    right = work(csv),
    typo = work(changed(csv, "87;24" = "87;42")),
    forgot = work(csv)[1:2]
  ))
  expect_identical(grades$id, c("right", "typo", "forgot"))
  expect_identical(grades$play_cl, c(TRUE, FALSE, NA))
  expect_match(grades["typo", "problems"], "from 87 to 24 ended on 42")
  expect_match(
    grades["forgot", "problems"],
    "a line that did not run here. Line 1"
  )
})

test_that("a board that only the report defines is found there", {
  report <- function(board) {
    c(
      "```{r}",
      "source('a_stats102a_hw2.R')",
      "board <- list(n_rows = 2, n_cols = 5)",
      "play_cl(1, 6)",
      "```",
      "```{r, eval = FALSE}",
      "stop('not run')",
      "```",
      "```{r part-a}",
      board,
      "games <- replicate(1e6, play_cl(1, 6))",
      "```",
      "```{r part-b}",
      "board <- list(n_rows = 11, n_cols = 13)",
      "```"
    )
  }
  board <- script[board_lines]
  takes <- changed(
    no_board,
    "play_cl <- function(" = "play_cl <- function(board, "
  )
  grades <- grade_files(
    list(
      a = list(no_board, a_stats102a_hw2.Rmd = report(board)),
      b = list(
        takes,
        b_stats102a_hw2.Rmd = report(changed(board, "14, 31" = "14, 13"))
      ),
      c = no_board
    ),
    reports = FALSE
  )
  expect_identical(grades$play_cl, c(TRUE, FALSE, NA))
  expect_identical(grades$show_board, c(TRUE, TRUE, TRUE))
  expect_match(grades$problems[[2]], "ended on 13")
  expect_match(grades$problems[[3]], "found no object")
})

test_that("a package that the teacher lacks is named, and fails nobody", {
  grades <- grade_files(list(
    asks = c(
      "if (!require(no.such)) install.packages('no.such')",
      changed(
        no_picture,
        "last <- board$n_rows * board$n_cols" = "last <- size_of(board)"
      )
    ),
    builds = c(
      no_picture,
      "board$chutes <- no.such::tidy(board$chutes)",
      "board$chutes$to[1] <- 5"
    ),
    has = c(
      "if (!require(tools)) install.packages('tools')",
      changed(no_picture, "winner <- NA" = "winner <- NA; file_ext('a.R')")
    )
  ))
  expect_identical(grades$play_cl, c(NA, NA, TRUE))
  expect_match(grades$problems[1:2], "needs the package `no.such`")
})

test_that("Part B fails a game only if the board is all that it needs", {
  fixed <- c("last <- board$n_rows * board$n_cols" = "last <- size")
  grades <- grade_files(
    list(
      nine = changed(
        no_picture,
        "c(board$ladders$from," = "c(board$ladders$from[1:9],",
        "c(board$ladders$to," = "c(board$ladders$to[1:9],"
      ),
      more = c(changed(no_picture, fixed), "size <- 100"),
      inside = changed(
        without(no_picture, "board"),
        "  faces <- if" = paste(
          c(script[board_lines], "faces <- if"),
          collapse = "\n"
        )
      )
    ),
    folder = withr::local_tempdir()
  )
  expect_identical(grades$play_cl, c(FALSE, NA, NA))
  expect_match(grades["nine", "problems"], "on the board of Part B")
  game <- replay_of(grades, "nine", "play_cl")
  expect_match(
    grades["nine", "problems"],
    paste0("gives `turns = ", game$turns, "`")
  )
  expect_match(grades$problems[2:3], "Part B could not be checked")
})

test_that("a function is marked under the name that the teacher gives", {
  solo <- c(
    changed(no_picture, "play_cl <- function" = "two_players <- function"),
    solo_game
  )
  files <- list(
    solo = solo,
    wrong = changed(solo, "at <- turns <- 0" = "at <- 1; turns <- 0"),
    usual = no_picture,
    misspelt = changed(no_picture, "play_cl <-" = "play_c1 <-")
  )
  grades <- grade_files(files, functions = c(play_cl = "play_solo"))
  expect_identical(grades$play_cl, c(TRUE, FALSE, TRUE, NA))
  expect_match(grades["solo", "notes"], "`play_solo.*played alone")
  expect_match(
    grades["misspelt", "problems"],
    "c(play_cl = \"play_c1\")",
    fixed = TRUE
  )
})

test_that("a picture passes only with red chutes and yellow ladders", {
  ggplot <- "show_board <- function(board) {
    jumps <- rbind(board$chutes, board$ladders)
    ggplot2::ggplot(jumps, ggplot2::aes(from %% 13, from %/% 13,
      colour = to > from)) +
      ggplot2::geom_segment(ggplot2::aes(xend = to %% 13, yend = to %/% 13)) +
      ggplot2::scale_colour_manual(values = c('firebrick', 'goldenrod')) +
      ggplot2::coord_cartesian(c(0, 13), c(0, 11))
  }"
  coloured <- \(...) changed(without(script, "play_cl"), ...)
  grades <- grade_files(list(
    file = right_submission(
      "  par(mar" = "  png('board.png'); on.exit(dev.off()); par(mar"
    ),
    ggplot = c(script, ggplot),
    khaki = coloured("y + 0.5)" = "y + 0.5, col = 'khaki')"),
    orange = coloured("\"gold\"" = "'orange'"),
    green = coloured("\"gold\"" = "'green'"),
    black = coloured(
      "\"gold\"" = "'black'",
      "y + 0.5)" = "y + 0.5, col = 'yellow')"
    ),
    blue = coloured("\"red\"" = "'blue'")
  ))
  expect_identical(
    grades$show_board,
    c(TRUE, TRUE, TRUE, NA, FALSE, FALSE, FALSE)
  )
  expect_match(grades["green", "problems"], "no yellow ladders")
  expect_match(grades["blue", "problems"], "no red chutes")
  expect_named(grades["green", "details"][[1]]$show_board$pictures, c("A", "B"))
})

test_that("other honest styles pass, or are left to the teacher", {
  with_packages <- c("```{r}", "library(tools)", "source('more.R')", "```")
  grades <- grade_files(
    list(
      generic = c(
        changed(
          script,
          "show_board <-" = "show_board.list <-",
          "play_cl <-" = "play_cl.default <-"
        ),
        "show_board <- function(board) UseMethod('show_board')",
        "play_cl <- function(n_players = 1, spinner) UseMethod('play_cl')"
      ),
      report = list(
        changed(script, "  par(mar" = "  file_ext(helper()); par(mar"),
        report_stats102a_hw2.Rmd = with_packages,
        more.R = "helper <- function() 'a.R'"
      ),
      order = changed(
        script,
        "show_board <- function(board)" = "own <- board
        show_board <- function(title = 'Mine', board = own)",
        "n_chutes = 10," = "ladders = 9,",
        "n_ladders = 9" = "n_chutes = 10",
        "+ n_ladders" = "+ ladders"
      ),
      named = c(
        script,
        "own <- play_cl",
        "play_cl <- function(n = 1, spinner) own(n, spinner)"
      ),
      unshown = c(
        script,
        "show_board <- function(board) p <- ggplot2::ggplot()"
      )
    ),
    reports = FALSE
  )
  expect_identical(grades$ok, c(TRUE, TRUE, TRUE, NA, NA))
  expect_match(grades["named", "problems"], "no argument named `n_players`")
  expect_match(grades["unshown", "problems"], "does not show it")
})

test_that("a mistake can be seen again, whatever else the script does", {
  lines <- c(
    changed(script, "14, 31" = "14, 13"),
    "suppressWarnings(RNGkind(sample.kind = 'Rounding'))",
    "games <- list()",
    "board <- make_random_board(11, 13, 13, 11)",
    "for (i in 1:3) games[[i]] <- play_cl(1, 6)",
    "games[[3]]"
  )
  folder <- withr::local_tempdir()
  grades <- grade_files(list(a = lines), folder = folder)
  turns <- replay_of(grades, "a", "play_cl")$turns
  expect_match(grades$problems, paste0("gives `turns = ", turns, "`"))
  expect_identical(grades$notes, "")
})

test_that("a script is read in the encodings that editors save", {
  text <- paste0(
    c("# caf\u00e9 \u20ac", "x <- '\u20ac'"),
    "\r\n",
    collapse = ""
  )
  for (encoding in c("UTF-8", "CP1252", "UTF-16")) {
    path <- withr::local_tempfile(fileext = ".R")
    writeBin(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1]], path)
    expect_identical(
      text_in_file(path),
      c("# caf\u00e9 \u20ac", "x <- '\u20ac'")
    )
  }
  writeBin(as.raw(c(0x50, 0x4b, 3, 4, 0, 0, 1, 2)), path)
  grades <- grade_homework(path, seed = 1)
  expect_match(grades$problems, "does not hold plain text")
})

test_that("each of many quick requests to a student gets its own reply", {
  student <- start_student(list(), 600, test_confinement())
  withr::defer(student$end())
  codes <- as.character(1:1500)
  echo <- \(code) student$ask("shelve", code, 1)$code
  expect_identical(vapply(codes, echo, "", USE.NAMES = FALSE), codes)
})
