.onLoad <- function(libname, pkgname) {
  # ggplot2 takes far longer to load than this package, so it is not loaded
  # until a plot needs it.
  delayedAssign("autoplot", ggplot2::autoplot, assign.env = topenv())
  the$threads <- min(2, native_cores())
  the$limits <- native_limits()
  the$standard_board <- standard_board("classic")
  the$rules <- cl_rules("stay")
  the$recent <- list()
  the$found_files <- character()
  the$listings <- list()
}
