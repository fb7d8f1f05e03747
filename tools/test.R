# Runs R's tests against the installed package. Arguments filter the files.
# With CHANCEGAMES_NO_SKIPS=true, a skipped test is a failure. With
# NOT_CRAN=false, the slowest tests and the snapshots are skipped. TESTTHAT_CPUS
# files run at once.

Sys.setenv(NOT_CRAN = Sys.getenv("NOT_CRAN", "true"))
Sys.setenv(
  TESTTHAT_PARALLEL = Sys.getenv("TESTTHAT_PARALLEL", "true"),
  TESTTHAT_CPUS = Sys.getenv("TESTTHAT_CPUS", "2"),
  OPENBLAS_NUM_THREADS = "1"
)
filter <- commandArgs(trailingOnly = TRUE)
reporter <- testthat::CheckReporter$new()
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(filter) > 0) paste(filter, collapse = "|"),
  reporter = reporter,
  package = "chancegames",
  load_package = "installed",
  stop_on_failure = FALSE
))

# `results` can lack what happens outside test_that(), such as a skip of a whole
# file. The reporter sees everything.
bad <- results$failed > 0 | results$error | results$warning > 0
passed <- sum(!bad & !results$skipped)
troubled <- reporter$problems$size() + reporter$warnings$size() > 0
failed <- max(sum(bad), troubled)
skipped <- reporter$skips$size()
cat(sprintf("R: %d passed, %d failed, %d skipped\n", passed, failed, skipped))
forbidden <- skipped > 0 && Sys.getenv("CHANCEGAMES_NO_SKIPS") == "true"
quit(status = failed > 0 || forbidden)
