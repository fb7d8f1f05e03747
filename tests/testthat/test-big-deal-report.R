skip_on_cran()
skip_without_pandoc()

# Replaces the rule of the template's own adviser.
with_rule <- function(rule) {
  function(lines) {
    replace(lines, grep("if (held == 1)", lines, fixed = TRUE), rule)
  }
}

test_that("the lab report measures what it derives", {
  lab <- knit_template("big-deal", seed = 3, n_games = 50, n_repeats = 200)
  made <- lab$objects
  # Frank alone is right in 2/9 of shows, and Fred alone in 5/18.
  expect_equal(made$chance_frank_ahead(1), 2 / 9)
  expect_equal(made$chance_frank_ahead(2), (2 / 9)^2 + 2 * (2 / 9) * (1 / 2))
  measured <- mean(made$frank_ahead)
  expect_lt(abs(measured - made$chance_frank_ahead(50)), 0.1)
  expect_lt(max(abs(rowMeans(made$scores) - c(6, 12, 8, 9) / 18)), 0.02)
  for (text in c(
    sprintf("<strong>%.2f%%</strong>", 100 * measured),
    "Behind the scenes...",
    "Mine shouts",
    "8,537",
    "not enough to rank all four",
    "Your adviser Mine is right with chance 55.6%."
  )) {
    expect_match(lab$page, text, fixed = TRUE)
  }
})

test_that("the report follows the student's adviser, and knits to Word", {
  lab <- expect_no_warning(knit_template(
    "big-deal",
    n_repeats = 5,
    edit = with_rule("0.25"),
    format = "word_document"
  ))
  expect_equal(lab$objects$says_stay(lab$objects$exact), c(Mine = 0.75))
  expect_match(lab$page, "Mine is right with chance 58.3%.", fixed = TRUE)
  expect_match(lab$page, "<w:drawing>", fixed = TRUE)
})

test_that("the report knits to PDF, with no adviser of the student's own", {
  no_advisers <- function(lines) {
    sub("^advisers <- list", "advisers <- NULL; list", lines)
  }
  format <- if (nzchar(Sys.which("pdflatex"))) {
    "pdf_document"
  } else {
    "latex_document"
  }
  draft <- file.path(withr::local_tempdir(), "lab.Rmd")
  writeLines(no_advisers(readLines(template_path("big-deal"))), draft)
  withr::local_preserve_seed()
  output <- rmarkdown::render(
    draft,
    format,
    params = list(n_repeats = 5),
    envir = new.env(parent = globalenv()),
    quiet = TRUE
  )
  expect_gt(file.size(output), 10000)
})
