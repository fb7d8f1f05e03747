# Runs R's tests against the installed package. Arguments filter the files.
# With CHANCEGAMES_NO_SKIPS=true, a skipped test is a failure. With
# NOT_CRAN=false, the slowest tests and the snapshots are skipped. With
# TESTTHAT_CPUS=1, one file runs at a time.

Sys.setenv(
  NOT_CRAN = Sys.getenv("NOT_CRAN", "true"),
  OPENBLAS_NUM_THREADS = "1",
  # A larger heap is collected less often, and large pages are quicker to use.
  R_NSIZE = "8000k",
  R_VSIZE = "128M",
  GLIBC_TUNABLES = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864"
)

run_files <- function(names, gives_way) {
  # The sessions that tests start are too short to gain from so large a heap.
  Sys.setenv(R_NSIZE = "3000k")
  if (gives_way) {
    # As tools/give-way does. This process has a session of its own already.
    tools::psnice(value = 19)
    suppressWarnings(try(writeLines("19", "/proc/self/autogroup"), TRUE))
  }
  reporter <- testthat::CheckReporter$new()
  results <- as.data.frame(testthat::test_dir(
    "tests/testthat",
    filter = paste0("^", names, "$", collapse = "|"),
    reporter = reporter,
    package = "chancegames",
    load_package = "installed",
    stop_on_failure = FALSE
  ))
  # `results` can lack what happens outside test_that(), such as a skip of a
  # whole file. The reporter sees everything.
  bad <- results$failed > 0 | results$error | results$warning > 0
  troubled <- reporter$problems$size() + reporter$warnings$size() > 0
  spent <- if (gives_way) results$user + results$system else results$real
  list(
    counts = c(
      passed = sum(!bad & !results$skipped),
      failed = max(sum(bad), troubled),
      skipped = reporter$skips$size()
    ),
    seconds = c(tapply(spent, results$file, sum))
  )
}

names <- gsub("^test-|[.]R$", "", dir("tests/testthat", "^test-.*[.]R$"))
names <- grep(paste(commandArgs(TRUE), collapse = "|"), names, value = TRUE)
stopifnot("No file of tests has that name." = length(names) > 0)

# There is a group for each of two cores. A third, whose tests have no time
# limits, gives way to them, and uses the time in which they are waiting.
is_marking <- grepl("^(confine|grade|labs|odd|review)", names)
is_patient <- grepl("^(answers|compare|intervals|plot|repeat|special)", names)
groups <- ifelse(is_patient, "patient", ifelse(is_marking, "marking", "other"))
if (Sys.getenv("TESTTHAT_CPUS") == "1") {
  groups[] <- "all"
}
runs <- lapply(unique(groups), function(group) {
  arguments <- list(names[groups == group], group == "patient")
  callr::r_bg(run_files, arguments, stdout = tempfile(), stderr = "2>&1")
})
results <- lapply(runs, function(run) {
  run$wait()
  writeLines(readLines(run$get_output_file()))
  run$get_result()
})

seconds <- sort(unlist(lapply(unname(results), `[[`, "seconds")), TRUE)
slowest <- utils::head(sprintf("%s %.0f s", names(seconds), seconds), 5)
writeLines(strwrap(paste("Slowest:", toString(slowest))))
counts <- Reduce(`+`, lapply(results, `[[`, "counts"))
cat("R: ", toString(paste(counts, names(counts))), "\n", sep = "")
no_skips <- Sys.getenv("CHANCEGAMES_NO_SKIPS") == "true"
quit(status = counts[["failed"]] > 0 || (no_skips && counts[["skipped"]] > 0))
