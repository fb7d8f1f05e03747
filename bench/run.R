# `make bench`: prints the tables of docs/performance.md, all from one run.
# Arguments choose sections. Each baseline is first checked for right answers.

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

chosen <- commandArgs(trailingOnly = TRUE)
for (section in sections[if (length(chosen) > 0) chosen else TRUE]) {
  suppressWarnings(section(), classes = "chancegames_warning_unfinished")
}
