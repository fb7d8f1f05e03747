# Draws on a device that keeps nothing, and says whether anything was drawn.
expect_draws <- function(code) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  grDevices::dev.control("enable")
  result <- testthat::expect_silent(withVisible(code))
  testthat::expect_false(result$visible)
  testthat::expect_s3_class(result$value, "ggplot")
  testthat::expect_gt(length(grDevices::recordPlot()[[1]]), 0)
}

layers_with <- function(plot, geom) {
  found <- which(vapply(plot$layers, function(x) inherits(x$geom, geom), TRUE))
  lapply(unname(found), ggplot2::layer_data, plot = plot)
}

shown <- function(...) {
  withr::local_pdf(NULL)
  show_board(...)
}
