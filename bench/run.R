# `make bench`: prints every benchmark. docs/performance.md has the method.
# Arguments choose sections. Each baseline is first checked for right answers.
# With --tiny, each benchmark runs once at a tiny size, to show that it works.

library(chancegames)
source("bench/baselines.R")
source("bench/measure.R")
source("bench/simulate.R")

set.seed(1)
options(cli.progress_show_after = Inf)

sections <- list()
for (file in list.files("bench/sections", full.names = TRUE)) {
  source(file)
}

chosen <- setdiff(commandArgs(trailingOnly = TRUE), "--tiny")
unknown <- setdiff(chosen, names(sections))
if (length(unknown) > 0) {
  stop(
    "No section is called ",
    unknown[[1]],
    ". Try: ",
    toString(names(sections))
  )
}
if (is_tiny) {
  cat("The sizes are tiny, whatever the labels say, so ignore the figures.\n")
}
for (section in sections[if (length(chosen) > 0) chosen else TRUE]) {
  suppressWarnings(section(), classes = "chancegames_warning_unfinished")
}
