skip_if_not_installed("rmarkdown")
skip_if_not(rmarkdown::pandoc_available("2.0"), "pandoc is missing")

# Drafts and knits a template. `edit` changes the draft, as a user would.
knit_template <- function(name, ..., edit = identity) {
  folder <- withr::local_tempdir()
  withr::local_preserve_seed()
  draft <- file.path(folder, "draft.Rmd")
  rmarkdown::draft(draft, name, package = "chancegames", edit = FALSE)
  writeLines(edit(readLines(draft)), draft)
  objects <- new.env(parent = globalenv())
  page <- rmarkdown::render(
    draft,
    params = list(...),
    output_options = list(self_contained = FALSE, theme = NULL),
    envir = objects,
    quiet = TRUE
  )
  csv <- file.path(folder, "answer-key.csv")
  list(
    objects = objects,
    page = gsub("\\s+", " ", paste(readLines(page), collapse = " ")),
    csv = if (file.exists(csv)) {
      utils::read.csv(
        csv,
        colClasses = c(id = "character", problem = "character")
      )
    }
  )
}

# One run's answers, from the raw games, with none of the templates' code.
loop_answers <- function(seed, n_games, n_players, spinner, board, rng) {
  games <- withr::with_seed(
    seed,
    lapply(seq_len(n_games), \(i) play_cl(n_players, spinner, board, rng = rng))
  )
  field <- function(name) sapply(games, `[[`, name)
  turns <- field("total_turns")
  sixth <- unlist(lapply(games, \(x) x$moves$square[x$moves$turn == 6]))
  least <- solve_cl(n_players, spinner, board)$min_possible
  list(
    turns = turns,
    answers = c(
      min(turns),
      tabulate(field("winner"), n_players) / n_games,
      mean(turns == least),
      mean(field("close")),
      max(turns),
      which.max(tabulate(sixth))
    )
  )
}

# A student's row of the key, in the order of its columns.
loop_row <- function(id, reversed, n_games, rng) {
  seeds <- c(id, reversed, withr::with_seed(id, sample(1e4, 1)))
  part <- function(spinner, board) {
    runs <- lapply(1:3, function(n) {
      loop_answers(seeds[[n]], n_games, n, spinner, board, rng)
    })
    c(
      unlist(lapply(runs, `[[`, "answers")),
      mean(runs[[3]]$turns < max(runs[[1]]$turns))
    )
  }
  faces <- c(1, 2, 3, 5, 7, 11, 13)
  board <- make_random_board(11, 13, 13, 11, spinner = faces, seed = id)
  c(part(6, standard_board()), part(faces, board))
}

key_row <- function(csv, row) {
  unlist(csv[row, setdiff(names(csv), c("id", "problem"))], use.names = FALSE)
}

template_path <- function(...) {
  system.file("rmarkdown", "templates", ..., package = "chancegames")
}

test_that("the report answers as a student's loop does, for any ID", {
  report <- knit_template(
    "chutes-and-ladders",
    student_id = "012345670",
    n_games = 200
  )
  made <- report$objects
  part <- function(runs) {
    answers <- unlist(lapply(runs, made$six_answers), use.names = FALSE)
    c(answers, made$share_shorter(runs[[3]], runs[[1]]))
  }
  expected <- loop_row(12345670, 76543210, 200, "chacha")
  expect_equal(c(part(made$runs_a), part(made$runs_b)), expected)
  expect_match(report$page, "<strong>012345670</strong>", fixed = TRUE)
  expect_match(report$page, "reversed is 076543210", fixed = TRUE)
  expect_match(report$page, "possible are 7, 13 and 19", fixed = TRUE)
  expect_match(
    report$page,
    sprintf("<strong>%.2f%%</strong>", 100 * expected[[length(expected)]]),
    fixed = TRUE
  )

  # The exact values that the report derives, against many short runs.
  made$n_games <- 20
  games <- simulate_cl(2e5, seed = 1)$games$total_turns
  records <- apply(matrix(games, 20), 2, max)
  three <- simulate_cl(1e4, 3, seed = 2)$games$total_turns
  numbers <- function(row) {
    as.numeric(regmatches(row, gregexpr("[0-9.]+", row))[[1]])
  }
  most <- numbers(made$most_table(made$runs_a, made$exact_a)[[3]])
  expect_equal(
    utils::tail(most, 3),
    unname(quantile(records, c(0.5, 0.025, 0.975))),
    tolerance = 0.03
  )
  shorter <- numbers(made$shorter_table(made$runs_a, made$exact_a)[[3]])
  expect_equal(shorter[[3]], 100 * mean(three < records), tolerance = 0.02)
})

test_that("the report refuses an ID that cannot be a seed, or is not text", {
  knit <- function(...) {
    suppressMessages(knit_template("chutes-and-ladders", ...))
  }
  expect_error(knit(student_id = "1000000009"), '"1000000009" has 10 digits')
  expect_error(knit(student_id = 1e5), '"100000" was read as a number')
  unquote <- function(lines) sub('"123456789"', "012345670", lines)
  expect_error(knit(edit = unquote), "Put it in quotes")
})

for (rng in c("chacha", "r")) {
  test_that(paste("the key equals each student's loop with rng", rng), {
    key <- knit_template("answer-key", n_games = 150, rng = rng)
    expect_identical(key$csv$id, c("123456789", "012345670", "104567890"))
    reversed <- c(987654321, 76543210, 98765401)
    for (row in 1:3) {
      expect_equal(
        key_row(key$csv, row),
        loop_row(as.integer(key$csv$id[[row]]), reversed[[row]], 150, rng)
      )
    }
    expect_match(key$page, ">012345670</td>", fixed = TRUE)
    expect_match(key$page, ">50.79%</td>", fixed = TRUE)
  })
}

test_that("bad IDs are named, stay text, and cost no other row", {
  bad <- list("1000000009", "=1+1", "<i>x</i> *y* `r 1`", 1e5, NA)
  key <- knit_template(
    "answer-key",
    ids = c(bad, list(" 000100000\r\n\n")),
    n_games = 50,
    rng = "r"
  )
  expect_identical(
    key$csv$id,
    c(
      "1000000009",
      "'=1+1",
      paste0("'", bad[[3]]),
      "100000",
      "'NA",
      "000100000"
    )
  )
  expect_true(all(is.na(key_row(key$csv, 1:5))))
  expect_equal(key_row(key$csv, 6), loop_row(100000, 1000, 50, "r"))
  expect_match(key$csv$problem[[1]], '"1000000009" has 10 digits')
  expect_identical(nzchar(key$csv$problem), rep(c(TRUE, FALSE), c(5, 1)))
  expect_match(key$page, "answers for 1 of 6 IDs", fixed = TRUE)
  expect_match(key$page, "&lt;i&gt;x&lt;/i&gt; *y* `r 1`", fixed = TRUE)
})

test_that("the key knits when no ID can be used", {
  key <- knit_template("answer-key", ids = "abc", csv = "")
  expect_match(key$page, "No ID could be used", fixed = TRUE)
  expect_null(key$csv)
})

test_that("the key follows a teacher's own version of the report", {
  own <- withr::local_tempfile(fileext = ".Rmd")
  lines <- readLines(template_path("chutes-and-ladders/skeleton/skeleton.Rmd"))
  writeLines(sub("spinner = 1:6", "spinner = 1:12", lines), own)
  key <- knit_template("answer-key", ids = "7", n_games = 50, report = own)
  run <- loop_answers(7, 50, 1, 12, standard_board(), "chacha")
  expect_equal(key_row(key$csv, 1)[1:6], run$answers)
})

test_that("the lab report measures what it derives", {
  lab <- knit_template("big-deal", seed = 3, n_games = 50, n_repeats = 400)
  made <- lab$objects
  # Frank alone is right in 2/9 of shows, Fred alone in 5/18.
  expect_equal(made$chance_frank_ahead(1), 2 / 9)
  expect_equal(made$chance_frank_ahead(2), (2 / 9)^2 + 2 * (2 / 9) * (1 / 2))
  measured <- mean(made$frank_ahead)
  expect_lt(abs(measured - made$chance_frank_ahead(50)), 0.07)
  expect_match(
    lab$page,
    sprintf("<strong>%.2f%%</strong>", 100 * measured),
    fixed = TRUE
  )
  expect_match(lab$page, "Behind the scenes...", fixed = TRUE)
  expect_match(lab$page, "not enough to rank all four", fixed = TRUE)
})

test_that("templates use only what the package exports", {
  for (name in c("chutes-and-ladders", "big-deal", "answer-key")) {
    lines <- readLines(template_path(name, "skeleton", "skeleton.Rmd"))
    expect_false(any(grepl(":::", lines, fixed = TRUE)))
  }
})
