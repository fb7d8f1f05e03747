.onLoad <- function(libname, pkgname) {
  # ggplot2 takes far longer to load than this package, so it waits for a plot.
  delayedAssign("autoplot", ggplot2::autoplot, assign.env = topenv())
  the$threads <- min(2, native_cores())
  the$limits <- native_limits()
  the$standard_board <- standard_board("classic")
  the$rules <- cl_rules("stay")
  the$recent <- list()
  the$found_files <- character()
  the$listings <- list()
}
