# Runs the package's own test of golden seeds in the browser. The page has no
# testthat, so the few functions that the test uses are defined here.

untar("released.tar", tar = "internal")
test_path <- file.path
skip_if <- function(condition, message) stopifnot(!condition)

counts <- new.env()
counts$compared <- 0
record <- function(outcome, label) {
  counts$compared <- counts$compared + 1
  if (!isTRUE(outcome)) {
    cat("Differs:", label, outcome, "\n")
  }
}

expect_true <- function(object, label = "") record(object, label)
expect_identical <- function(object, expected, label = "") {
  record(identical(object, expected), label)
}
expect_equal <- function(object, expected, tolerance = 1e-12, label = "") {
  record(all.equal(expected, object, tolerance = tolerance), label)
}
test_that <- function(description, code) {
  if (startsWith(description, "seeds give")) {
    force(code)
  }
}

tests <- new.env(parent = asNamespace("chancegames"))
helper <- gsub("testthat::", "", readLines("helper-released.R"), fixed = TRUE)
eval(parse(text = helper), tests)
source("test-released.R", local = tests)
cat(length(tests$all_files), "objects,", counts$compared, "comparisons\n")
