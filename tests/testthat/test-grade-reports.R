skip_without_reports()

test_that("core files, knitting, style and flowcharts get fair verdicts", {
  n <- 0
  work <- \(...) bare_work(sprintf("2000000%02d", n <<- n + 1), ...)
  renamed <- \(work, old, new) stats::setNames(work, sub(old, new, names(work)))
  svg <- followed_starter("1")[4:6]
  pictures <- c(
    "![a (b)](Images/SHOW_BOARD.svg \"title\") <!-- ![](unused.svg) -->",
    chunk("knitr::include_graphics(\"play_cl.svg\")"),
    chunk("stopifnot(file.exists(\"sch\u00e9ma.txt\"))"),
    "<img src='play_cl.svg'> <img src=play_cl.svg> ![](play_cl.svg 'title')"
  )
  from_a_mac <- stats::setNames("a", "sche\u0301ma.txt")
  grades <- grade_work(
    list(
      no_page = work()[1:2],
      no_script = work()[2:3],
      named = renamed(
        work(script = "f <- function() {\n    1\n}"),
        "_stats102a_hw2.Rmd",
        "_hw2.Rmd"
      ),
      capitals = renamed(work(), "hw2.Rmd", "HW2.rmd"),
      error = work(c("```{r mine}", "stop('<b>')", "```")),
      folder = work(chunk("setwd('C:/Users/me')")),
      package = work(chunk(
        "if (!require(nosuch)) install.packages('nosuch')",
        "f()"
      )),
      endless = work(chunk("repeat system('sleep 0.1')")),
      pdf = edited(
        work(),
        2,
        html_document = "pdf_document",
        "theme: null" = "toc: true"
      ),
      images = c(work(pictures), svg, unused.svg = svg[[1]], from_a_mac),
      untidy = work(chunk("y=1"), script = c("x = 1 # nolint", "aB <- T")),
      friends = work(
        "With 123-456-789, 023456789 and 323456789. Not 0.123456788."
      ),
      two = c(
        work(chunk("source('c.R')"))[2:3],
        a.R = "x <- 1",
        b.R = "x <- 2"
      ),
      broken = c(work()[1:2], page.zip = "not a zip"),
      partner = work("**Collaborators:** B (200000098)")
    ),
    roster = data.frame(id = as.character(200000000 + c(1:15, 98:99))),
    report_limit = 8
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
    c("200000098", "200000099", "endless", "package", "two")
  )
  expect_match(
    grades["package", "problems"],
    "Report: The code needs the package `nosuch`"
  )
  expect_match(grades["endless", "problems"], "after 8 seconds")
  expect_identical(grades[c("images", "named"), "flowcharts"], c(2L, 0L))
  # Versions of lintr disagree about the indentation of the second.
  expect_identical(grades[c("untidy", "named", "two"), "style"], c(5L, 0L, NA))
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
    c(0, 50, 50, 100, NA, 0, 0)
  )
  # One who handed in nothing is named as a partner, and may share that score.
  absent <- match(c("200000098", "200000099"), grades$id)
  expect_identical(score_homework(grades)$score[absent], c(NA, 0))
})

test_that("the starter of 0.4.0 has settings that the marker accepts", {
  paths <- dir(test_path("fixtures", "starter-0.4.0"), full.names = TRUE)
  skip_if(length(paths) == 0, "Earlier releases' starters are not here.")
  expect_refusal(
    grade_homework(paths, n_games = 500),
    "assignment",
    "`n_games` is 10000 in the report, but 500 here"
  )
})

test_that("a released starter is marked, with the key beside its page", {
  paths <- dir(test_path("fixtures", "starter-0.3.0"), full.names = TRUE)
  skip_if(length(paths) == 0, "Earlier releases' starters are not here.")
  work <- stats::setNames(lapply(paths, readLines), basename(paths))
  work[[2]] <- gsub("answers_", "mine_", work[[2]])
  work[[1]] <- followed_starter("012345670")[[1]]
  work[[core_name("012345670", "html")]] <- "<script>alert(1)</script>"
  prefix <- "A B_981_assignsubmission_file"
  download <- write_zip(with_prefix(work, paste0(prefix, "/")))
  expect_refusal(
    grade_homework(download, n_games = 500),
    "assignment",
    "`n_games` is 10000 in the report, but 500 here"
  )
  grades <- grade_homework(download, seed = 1)
  expect_true(grades$ok && grades$knits && is.na(grades$answers))
  expect_identical(grades$style, 0L)
  key <- answer_key("012345670")
  expect_true(all(key$max_turns %in% grades$details[[1]]$report$keys$A))
  paths <- write_feedback(grades, withr::local_tempdir())
  expect_identical(
    zip::zip_list(last_of(paths))$filename,
    paste0(prefix, "_feedback.html")
  )
})

test_that("files side by side are marked as they would be in folders", {
  work <- c(
    bare_work("100000001", "![](a.svg)"),
    a.svg = followed_starter("1")[[4]],
    bare_work("100000002")[1:2],
    bare_work("100000003")[2]
  )
  grades <- grade_homework(write_work(work))
  expect_identical(grades$knits, c(TRUE, TRUE, TRUE))
  expect_identical(nzchar(grades$missing), c(FALSE, TRUE, TRUE))
  expect_identical(grades$flowcharts, c(1L, 0L, 0L))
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
    on_canvas(bare_work("100000003", "![](a.png)"), "c", 503)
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
  local_mocked_bindings(examine_code = function(...) stop("No luck"))
  grades <- grade_work(list(a = bare_work("100000001")))
  expect_match(grades$problems, "No luck")
  expect_identical(score_homework(grades)$score, NA_real_)
})
