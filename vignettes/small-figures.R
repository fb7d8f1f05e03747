# CRAN allows a package 5 MB, and most of this one's would be its figures. With
# a palette of colours they look the same, in less than half of the space.
if (requireNamespace("magick", quietly = TRUE)) {
  knitr::opts_chunk$set(fig.process = function(path) {
    if (endsWith(path, ".png")) {
      figure <- magick::image_read(path)
      figure <- magick::image_quantize(figure, 256, "sRGB", dither = FALSE)
      magick::image_write(figure, path, format = "png8")
    }
    path
  })
}
