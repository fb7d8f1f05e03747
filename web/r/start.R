# Loads the packages, and sets R up for the page.

dir.create("/page")
webr::eval_js("watchFiles('/dev', '/tmp', '/usr', '/var')")
options(
  keep.source = TRUE,
  expressions = 5000,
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
# This fetches a file, which must not wait until the network may have gone.
suppressWarnings(loadNamespace("ggplot2"))
# A compiled function that calls itself uses none of the browser's small stack.
compiler::enableJIT(2)
