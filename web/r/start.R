# Loads the packages, and sets R up for the page.

.libPaths("/library")
options(
  device = function(...) {
    webr::canvas(width = 504, height = 432, bg = "white")
  },
  cli.dynamic = TRUE,
  cli.hide_cursor = FALSE,
  cli.num_colors = 1,
  cli.hyperlink = FALSE
)
.install_refusals(environment())
suppressWarnings(library(chancegames))
