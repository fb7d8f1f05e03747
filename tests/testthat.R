library(testthat)
library(chancegames)

# CRAN has little time for each package, so it gets the quick files that cover
# the games, their seeds and the marker's judges.
quick <- c(
  c("as-board", "best-spinner", "big-deal", "bind", "cl-.*", "errors"),
  c("homework", "judge", "marks", "methods.*", "monty", "plots"),
  c("random-board", "released", "score", "seed", "spinner", "write-board")
)
is_cran <- Sys.getenv("NOT_CRAN") != "true"
test_check(
  "chancegames",
  filter = if (is_cran) paste0("^", quick, "$", collapse = "|")
)
