skip_on_cran()
skip_without_pandoc()

primes <- c(1, 2, 3, 5, 7, 11, 13)

with_rules <- function(code) {
  function(lines) {
    sub("^rules <- cl_rules[(][)]$", paste("rules <-", code), lines)
  }
}

# The report's runs for one part, in the form of a key.
expect_runs <- function(made, part, expected) {
  facts <- lapply(mget(paste0(part, 1:3), made), summary)
  for (name in c("min_turns", "p_close", "max_turns", "mean_turns")) {
    testthat::expect_equal(unname(sapply(facts, `[[`, name)), expected[[name]])
  }
  testthat::expect_equal(
    made[[paste0("shorter_", part)]],
    expected$p_shorter[[3]]
  )
}

test_that("the report answers as a student's loop does, for any ID", {
  id <- "012345670"
  report <- knit_template("chutes-and-ladders", student_id = id, n_games = 200)
  made <- report$objects
  expected <- loop_key(id, 200)
  expect_runs(made, "a", expected)
  expect_runs(made, "b", loop_key(id, 200, primes, homework_board(id)))

  # The table of run 2: each row has a question, answer, interval, exact value.
  cells <- matrix(table_cells(report$page)[29:60], ncol = 4, byrow = TRUE)
  run <- expected[2, ]
  shares <- unlist(run[c("win_prob_1", "win_prob_2", "p_close")])
  expect_identical(cells[c(2, 3, 5), 2], sprintf("%.2f%%", 100 * shares))
  expect_equal(as.numeric(cells[c(1, 6), 2]), c(run$min_turns, run$max_turns))
  expect_identical(
    cells[1:6, 4],
    c("13", "50.79%", "49.21%", "0.15%", "18.97%", "no limit")
  )
  expect_false(grepl("100[.0]*% to 100|> 0[.0]*% to 0[.0]*%<", report$page))
  expect_length(gregexpr("alt=\"Flowchart of", report$page)[[1]], 4)
  expect_false(grepl("key-0.1.0|about_longest", report$page))

  # The exact values that the report derives, against many short runs.
  short <- simulate_cl(20, seed = 1)
  games <- simulate_cl(2e5, seed = 1)$games$total_turns
  records <- apply(matrix(games, 20), 2, max)
  three <- simulate_cl(1e4, 3, seed = 2)
  last_numbers <- function(text) {
    numbers <- regmatches(text, gregexpr("[0-9]+([.][0-9]+)?", text))[[1]]
    as.numeric(utils::tail(numbers, 2))
  }
  expect_equal(
    last_numbers(made$about_longest(short)),
    unname(quantile(records, c(0.025, 0.975))),
    tolerance = 0.03
  )
  expect_equal(
    last_numbers(made$about_shorter(short, three))[[2]],
    100 * mean(three$games$total_turns < records),
    tolerance = 0.02
  )
})

test_that("the report follows house rules, and knits to Word", {
  rules <- cl_rules("win", start = c(0, 5, 10), again_on = 6)
  report <- knit_template(
    "chutes-and-ladders",
    n_games = 50,
    format = "word_document",
    # In the vignette too, the chunks run in another folder than the output's.
    root = withr::local_tempdir(),
    edit = with_rules('cl_rules("win", start = c(0, 5, 10), again_on = 6)')
  )
  id <- "123456789"
  expect_runs(report$objects, "a", loop_key(id, 50, rules = rules))
  rules <- cl_rules("win", start = c(0, 5, 10))
  board <- homework_board(id, rules = rules)
  expect_runs(report$objects, "b", loop_key(id, 50, primes, board, rules))
  expect_match(report$page, "Part B leaves 6 out", fixed = TRUE)
  # Two boards, three plots and four flowcharts.
  expect_length(gregexpr("<pic:pic>", report$page)[[1]], 9)
})

test_that("the report knits to PDF, and says once that games got stuck", {
  folder <- withr::local_tempdir()
  draft <- file.path(folder, "report.Rmd")
  lines <- readLines(template_path("chutes-and-ladders"))
  # Two dice cannot move a player from square 99 to square 100.
  writeLines(sub("^spinner <- 6", "spinner <- sum_of_dice()", lines), draft)
  page <- knit_file(draft, n_games = 20, format = "latex_document")$page
  body <- sub(".*begin[{]document[}]", "", page)
  expect_length(gregexpr("\\includegraphics", body, fixed = TRUE)[[1]], 9)
  expect_false(grepl("style=", page, fixed = TRUE))
  expect_length(gregexpr("No winner (left out", page, fixed = TRUE)[[1]], 3)
  expect_false(grepl("Warning:", page, fixed = TRUE))
  if (nzchar(Sys.which("pdflatex"))) {
    args <- c("-interaction=batchmode", "-halt-on-error", "report.tex")
    withr::with_dir(folder, system2("pdflatex", args, stdout = FALSE))
    expect_true(file.exists(file.path(folder, "report.pdf")))
  }
})

test_that("the report refuses an ID that cannot be a seed, or is not text", {
  knit <- function(...) {
    suppressMessages(knit_template("chutes-and-ladders", ...))
  }
  expect_error(knit(student_id = "1000000009"), "has 10 digits")
  unquote <- function(lines) sub('"123456789"', "012345670", lines)
  expect_error(knit(edit = unquote), "Put the ID in quotes")
})

test_that("the key has both parts for each student", {
  key <- knit_template("answer-key", n_games = 60, part_b = TRUE)
  expect_identical(unique(key$csv$id), c("123456789", "012345670", "104567890"))
  rows <- key$csv[key$csv$id == "012345670", ]
  expect_key(rows[rows$part == "A", ], loop_key("012345670", 60))
  expect_key(
    rows[rows$part == "B", ],
    loop_key("012345670", 60, primes, homework_board("012345670"))
  )
  expect_true(all(c("012345670", "50.79%") %in% table_cells(key$page)))
})

test_that("the key follows the rules in a teacher's own report", {
  own <- withr::local_tempfile(fileext = ".Rmd")
  lines <- readLines(template_path("chutes-and-ladders"))
  writeLines(with_rules('cl_rules("win")')(lines), own)
  key <- knit_template(
    "answer-key",
    ids = "804512337",
    n_games = 500,
    report = own
  )
  expect_equal(c(key$csv$min_turns[[1]], key$csv$max_turns[[1]]), c(8, 132))
  exact <- solve_cl(2, rules = cl_rules("win"))
  expect_true(sprintf("%.2f%%", 100 * exact$p_close) %in% table_cells(key$page))
  expect_match(key$page, "differ in `n_games`", fixed = TRUE)
  expect_false(grepl("Part B", key$page, fixed = TRUE))
})

test_that("bad IDs are named, stay text, and cost no other row", {
  bad <- list("1000000009", "=1+1", "<i>x</i> *y* `r 1`", 1e5, NA)
  key <- knit_template(
    "answer-key",
    ids = c(bad, list(" 000100000\r\n\n")),
    n_games = 50
  )
  refused <- key$csv[nzchar(key$csv$problem), ]
  expect_identical(
    refused$id,
    c("1000000009", "'=1+1", paste0("'", bad[[3]]), "100000", "'NA")
  )
  expect_true(all(is.na(refused$min_turns)))
  expect_match(refused$problem[[1]], "has 10 digits")
  expect_key(key$csv[1:3, ], loop_key("000100000", 50))
  expect_match(key$page, "answers for 1 of 6 IDs", fixed = TRUE)
  expect_match(key$page, "&lt;i&gt;x&lt;/i&gt; *y* `r 1`", fixed = TRUE)
})

test_that("the key knits when no ID can be used", {
  key <- knit_template("answer-key", ids = "abc")
  expect_match(key$page, "No ID could be used", fixed = TRUE)
  expect_identical(key$csv$id, "'abc")
})

test_that("a key refuses a teacher's report that has no settings", {
  report <- template_path("big-deal")
  expect_error(
    suppressMessages(knit_copy(template_path("answer-key"), report = report)),
    "must have one chunk labelled"
  )
})

test_that("templates use only what the package exports", {
  for (name in c("chutes-and-ladders", "big-deal", "answer-key")) {
    lines <- readLines(template_path(name))
    expect_false(any(grepl(":::", lines, fixed = TRUE)))
  }
})
