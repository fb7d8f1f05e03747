# Timing and reporting.

is_tiny <- "--tiny" %in% commandArgs(trailingOnly = TRUE)

# The size of some work: `full`, but at most `tiny` in a tiny run. 12,000 games
# are enough for the engine to play many at once.
sized <- function(full, tiny = 12000) {
  if (is_tiny) pmin(full, tiny) else full
}

# Seconds for each function: the best of `times` runs, taken in turn so that a
# busy spell of the machine falls on all alike.
race <- function(..., times = 7) {
  runners <- list(...)
  once <- function(runner) {
    if (!is_tiny) {
      gc()
    }
    start <- Sys.time()
    runner()
    as.double(Sys.time() - start, units = "secs")
  }
  apply(replicate(sized(times, 1), vapply(runners, once, 1)), 1, min)
}

# A row that compares the package with a baseline, per item of work.
versus <- function(work, count, baseline, package, bar, ...) {
  seconds <- race(baseline, package, ...)
  ratio <- seconds[[1]] / seconds[[2]]
  data.frame(
    Work = work,
    Baseline = format_time(seconds[[1]] / count),
    Package = format_time(seconds[[2]] / count),
    Ratio = sprintf("%.1fx", ratio),
    Bar = paste0(bar, "x", if (ratio < bar) " MISSED")
  )
}

format_time <- function(seconds) {
  step <- min(max(floor(log10(seconds) / 3), -3), 0)
  paste(
    signif(seconds / 1000^step, 3),
    c("ns", "\u00b5s", "ms", "s")[[step + 4]]
  )
}

# Time and peak memory of `code` in a new R process. Memory is the growth of
# the resident set's high-water mark, which only Linux reports.
footprint <- function(work, code) {
  measured <- callr::r(
    function(code) {
      library(chancegames)
      peak <- function() {
        status <- if (file.exists("/proc/self/status")) {
          readLines("/proc/self/status")
        }
        as.double(gsub("\\D", "", grep("VmHWM", status, value = TRUE)))[1] /
          1024
      }
      invisible(list(
        simulate_cl(1e5, keep_games = FALSE),
        solve_cl(),
        simulate_monty()
      ))
      before <- peak()
      c(system.time(eval(code))[["elapsed"]], peak() - before)
    },
    list(code)
  )
  data.frame(
    Work = work,
    Time = format_time(max(measured[[1]], 0.001)),
    `Extra memory` = sprintf("%.0f MB", max(measured[[2]], 0)),
    check.names = FALSE
  )
}

report <- function(title, rows) {
  table <- knitr::kable(do.call(rbind, rows), "pipe", row.names = FALSE)
  cat("\n### ", title, "\n\n", paste0(table, "\n"), sep = "")
}
