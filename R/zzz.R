.onLoad <- function(libname, pkgname) {
  the$threads <- min(2, native_cores())
  the$limits <- native_limits()
  the$standard_board <- standard_board("classic")
  the$rules <- cl_rules("stay")
  the$recent <- list()
}
