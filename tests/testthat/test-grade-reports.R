skip_on_cran()
skip_without_pandoc()
for (package in c("callr", "jsonlite", "lintr", "png", "zip")) {
  skip_if_not_installed(package)
}

edited <- function(work, file, ...) {
  work[[file]] <- changed(work[[file]], ...)
  work
}

chunk <- function(...) c("```{r}", ..., "```")

# Marks each student's work, from a folder of their own. The rows are named.
grade_work <- function(class, ..., roster = NULL) {
  work <- Map(with_prefix, class, paste0(names(class), "/"))
  students <- read_submissions(write_work(do.call(c, unname(work))), roster)
  grades <- grade_homework(students, ..., n_games = 200, seed = 1)
  rownames(grades) <- ifelse(is.na(grades$name), grades$id, grades$name)
  grades
}

test_that("a student who follows the starter gets full marks", {
  work <- followed_starter("012345670", 200, checks = TRUE)
  download <- write_zip(on_canvas(work, "ba", 501))
  folders <- dir(tempdir(), "^(download|submission)-")
  grades <- grade_homework(download, n_games = 200, seed = 1)
  expect_identical(dir(tempdir(), "^(download|submission)-"), folders)
  expect_identical(grades$problems, "")
  expect_identical(grades$notes, "")
  expect_identical(
    gather(grades$details[[1]]$report$checked, "verdict"),
    rep("exact", 44)
  )
  expect_identical(score_homework(grades)$score, 100)
  expect_output(print(grades), "1 of 1 student passed")
})

test_that("answers are judged in both parts, on the report's own board", {
  own_form <- function(work) {
    fields <- c(from = "p", to = "q", chutes = "a", ladders = "b")
    for (name in names(fields)) {
      pattern <- sprintf("(?<=[$])%1$s|%1$s(?= = (c[(]|data|low|high))", name)
      work[[1]] <- gsub(pattern, fields[[name]], work[[1]], perl = TRUE)
    }
    # Part B's board is in place only while its runs are played.
    at <- grep("^run_. <- .*spinner_b", work[[2]])
    work[[2]][at] <- paste(work[[2]][at], "; board <- NULL")
    work[[2]][at - 1] <- paste("board <- my$b;", work[[2]][at - 1])
    work[[2]] <- changed(
      work[[2]],
      "board <- make" = "rm(answers_a); my <- list(); View(my$b <- make",
      "n_ladders = 11)" = "n_ladders = 11)); board <- make_random_board(11, 13)"
    )
    work
  }
  from_key <- "chancegames::answer_key('100000005', n_games = 200)"
  work <- \(n) followed_starter(paste0("10000000", n))
  grades <- grade_work(list(
    winner = edited(work(1), 1, "sum(game$turns)" = "max(game$turns)"),
    repeats = edited(
      work(2),
      2,
      "answers_b <- join" = "answers_b <- answers_a # "
    ),
    seed = edited(
      work(3),
      2,
      "set.seed(chancegames" = "set.seed(1 + chancegames"
    ),
    form = own_form(work(4)),
    key = edited(
      work(5),
      2,
      "answers_a <- join" = paste("answers_a <-", from_key, "# ")
    ),
    board_a = edited(work(7), 2, "board <- make" = "board_b <- make"),
    half = edited(work(6), 2, "answers_b" = "other")
  ))
  expect_true(all(grades$knits & grades$ok))
  expect_match(grades["board_a", "problems"], "game on Part A's board")
  expect_no_match(grades["winner", "problems"], "percentage")
  expect_match(grades["half", "problems"], "22 answers are missing from Part B")
  expect_match(grades["half", "notes"], "Part B has no answers")
  expect_match(
    grades["winner", "problems"],
    "`min_turns`.*only the winner's turns"
  )
  expect_match(
    grades["repeats", "problems"],
    "repeats the answer to Part A"
  )
  expect_true(all(grades[c("winner", "repeats"), "answers"] < 0.95))
  expect_identical(
    grades[c("seed", "form", "key", "half"), "answers"],
    c(1, 1, 1, 0.5)
  )
  expect_identical(rownames(grades)[grepl("right seed", grades$notes)], "seed")
  expect_identical(
    rownames(grades)[grepl("`answer_key()`", grades$notes, fixed = TRUE)],
    "key"
  )
  expect_identical(
    grades["form", "similar_to"],
    toString(paste0("10000000", c(2, 3, 5, 6, 7)))
  )
  expect_identical(grades["winner", "similar_to"], "")
})

test_that("core files, knitting, style and flowcharts get fair verdicts", {
  n <- 0
  work <- \(...) bare_work(sprintf("2000000%02d", n <<- n + 1), ...)
  renamed <- \(work, old, new) stats::setNames(work, sub(old, new, names(work)))
  svg <- followed_starter("1")[4:6]
  pictures <- c(
    "![a (b)](Images/SHOW_BOARD.svg \"title\") <!-- ![](unused.svg) -->",
    chunk("knitr::include_graphics(\"play_cl.svg\")"),
    "<img src='play_cl.svg'> <img src=play_cl.svg> ![](play_cl.svg 'title')"
  )
  grades <- grade_work(
    list(
      no_page = work()[1:2],
      no_script = work()[2:3],
      named = renamed(work(), "_stats102a_hw2.Rmd", "_hw2.Rmd"),
      capitals = renamed(work(), "hw2.Rmd", "HW2.rmd"),
      error = work(c("```{r mine}", "stop('<b>')", "```")),
      folder = work(chunk("setwd('C:/Users/me')")),
      package = work(chunk(
        "if (!require(nosuch)) install.packages('nosuch')",
        "f()"
      )),
      endless = work(chunk("repeat NULL")),
      pdf = edited(
        work(),
        2,
        html_document = "pdf_document",
        "theme: null" = "toc: true"
      ),
      images = c(work(pictures), svg, unused.svg = svg[[1]]),
      untidy = work(chunk("y=1"), script = c("x = 1 # nolint", "aB <- T")),
      friends = work(
        "With 123-456-789, 023456789 and 323456789. Not 0.123456788."
      ),
      two = c(work()[2:3], a.R = "x <- 1", b.R = "x <- 2"),
      broken = c(work()[1:2], page.zip = "not a zip"),
      partner = work("**Collaborators:** B (200000098)")
    ),
    roster = data.frame(id = as.character(200000000 + c(1:15, 98:99))),
    report_limit = 10
  )
  having <- \(x) sort(rownames(grades)[x], method = "radix")
  expect_identical(
    having(which(grades$missing != "")),
    c("200000098", "200000099", "no_page", "no_script")
  )
  expect_identical(
    grades["no_page", "missing"],
    "200000001_stats102a_hw2.html or .pdf"
  )
  expect_identical(having(is.na(grades$missing)), "broken")
  expect_identical(having(which(grades$misnamed != "")), "named")
  expect_identical(having(is.na(grades$misnamed)), "two")
  expect_identical(having(grades$knits %in% FALSE), c("error", "folder"))
  expect_match(
    grades["error", "problems"],
    "chunk `mine` with the error \"<b>\""
  )
  expect_identical(
    having(is.na(grades$knits)),
    c("200000098", "200000099", "endless", "package")
  )
  expect_match(
    grades["package", "problems"],
    "Report: The code needs the package `nosuch`"
  )
  expect_match(grades["endless", "problems"], "after 10 seconds")
  expect_identical(grades[c("images", "named"), "flowcharts"], c(2L, 0L))
  expect_identical(grades[c("untidy", "named"), "style"], c(5L, 0L))
  expect_identical(
    grades["friends", "collaborators"],
    "123456789, 023456789, 323456789"
  )
  expect_match(grades["friends", "notes"], "more than two")
  expect_true(all(is.na(grades$answers)))
  expect_identical(unique(grades$similar_to), "")
  caps <- score_homework(grades)$cap
  rows <- c(
    "no_page",
    "named",
    "error",
    "capitals",
    "package",
    "200000098",
    "200000099"
  )
  expect_identical(
    caps[match(rows, rownames(grades))],
    c(0, 50, 50, 100, NA, NA, 0)
  )
})

test_that("a released starter is marked, with the key beside its page", {
  paths <- dir(test_path("fixtures", "starter-0.3.0"), full.names = TRUE)
  work <- stats::setNames(lapply(paths, readLines), basename(paths))
  work[[2]] <- gsub("answers_", "mine_", work[[2]])
  work[[1]] <- followed_starter("012345670")[[1]]
  work[[core_name("012345670", "html")]] <- "<script>alert(1)</script>"
  name <- if (.Platform$OS.type == "windows") "&i;" else "<i>"
  prefix <- paste0(name, "_981_assignsubmission_file")
  download <- write_zip(with_prefix(work, paste0(prefix, "/")))
  grades <- grade_homework(download, seed = 1)
  expect_true(grades$ok && grades$knits && is.na(grades$answers))
  expect_identical(grades$style, 0L)

  folder <- withr::local_tempdir()
  write_feedback(grades, folder)
  review <- paste(readLines(file.path(folder, "review.html")), collapse = "\n")
  key <- answer_key("012345670")
  expect_true(all(key$max_turns %in% table_cells(review)))
  expect_match(review, "Key to Part B.* sandbox src=\"reports/012345670.html\"")
  expect_no_match(review, "&i;|<i>|<script>")
  expect_identical(
    readLines(file.path(folder, "reports", "012345670.html")),
    work[[3]]
  )
  expect_identical(
    zip::zip_list(file.path(folder, "feedback.zip"))$filename,
    paste0(prefix, "_feedback.html")
  )

  # A spreadsheet drops the zero, and a second run keeps the teacher's marks.
  marks <- file.path(folder, "review.csv")
  expect_identical(score_homework(grades, manual = marks)$score, NA_real_)
  table <- transform(utils::read.csv(marks), answers = 27.5)
  utils::write.csv2(table, marks, row.names = FALSE)
  expect_message(write_feedback(grades, folder), "review-2.csv")
  expect_identical(score_homework(grades, manual = marks)$score, 87.5)
})

test_that("a row for each script can have reports, and warns of who has none", {
  work <- c(
    bare_work("100000001", "![](a.svg)"),
    a.svg = followed_starter("1")[[4]],
    bare_work("100000002")[1:2],
    bare_work("100000003")[2]
  )
  expect_warning(
    grades <- grade_homework(write_work(work), reports = TRUE),
    "100000003_stats102a_hw2.Rmd",
    class = "chancegames_warning_left_out"
  )
  expect_identical(grades$knits, c(TRUE, TRUE))
  expect_identical(nzchar(grades$missing), c(FALSE, TRUE))
  expect_identical(grades$flowcharts, c(1L, 0L))
})

test_that("parts from workers, and from a cache, bind to the same grades", {
  skip_if_not_installed("mirai", "1.2.0")
  script <- c("f <- function(x) {", rep("  x <- x * 2 + 1", 9), "}")
  download <- write_zip(c(
    on_canvas(bare_work("100000001", script = script), "a", 501),
    on_canvas(
      bare_work("100000002", script = gsub("x", "y", script)),
      "b",
      502
    ),
    on_canvas(followed_starter("100000003"), "c", 503)
  ))
  mark <- function(rows, download, ...) {
    class <- chancegames::read_submissions(download)[rows, ]
    chancegames::grade_homework(class, n_games = 200, seed = 1, ...)
  }
  environment(mark) <- globalenv()
  cache <- withr::local_tempdir()
  whole <- mark(1:3, download, cache = cache, confine = confinable())
  expect_identical(whole$similar_to, c("100000002", "100000001", ""))
  times <- file.mtime(dir(cache, full.names = TRUE))
  expect_identical(
    mark(1:3, download, cache = cache, confine = confinable()),
    whole
  )
  expect_identical(file.mtime(dir(cache, full.names = TRUE)), times)

  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
  )
  mirai::daemons(2)
  withr::defer(mirai::daemons(0))
  parts <- mirai::mirai_map(
    list(1, 2:3),
    mark,
    .args = list(download = download, confine = confinable())
  )[]
  expect_identical(do.call(rbind, parts), whole)
})

test_that("an error in marking one student leaves the work to the teacher", {
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(find_core_files = function(...) stop("No luck"))
  grades <- grade_work(list(a = bare_work("100000001")))
  expect_match(grades$problems, "No luck")
  expect_identical(score_homework(grades)$score, NA_real_)
  paths <- write_feedback(grades, withr::local_tempdir())
  expect_match(readLines(paths[[3]]), "No luck", all = FALSE)
})
