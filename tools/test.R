# Runs R's tests against the installed package. Arguments filter the files.
# With CHANCEGAMES_NO_SKIPS=true, a skipped test is a failure.

Sys.setenv(NOT_CRAN = "true")
filter <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(filter) > 0) paste(filter, collapse = "|"),
  reporter = "check",
  package = "chancegames",
  load_package = "installed",
  stop_on_failure = FALSE
))

failed <- sum(results$failed > 0 | results$error | results$warning > 0)
skipped <- sum(results$skipped)
passed <- nrow(results) - failed - skipped
cat(sprintf("R: %d passed, %d failed, %d skipped\n", passed, failed, skipped))
forbidden <- skipped > 0 && Sys.getenv("CHANCEGAMES_NO_SKIPS") == "true"
quit(status = failed > 0 || forbidden)
