# `make figures`: draws the boards in the README.

library(chancegames)

animation <- animate_cl(
  shortest_game(),
  "man/figures/shortest-game.gif",
  width = 360
)

picture <- tempfile(fileext = ".png")
set.seed(123456789)
game <- play_cl(n_players = 2)
ggplot2::ggsave(picture, autoplot(game), width = 9, height = 5, dpi = 150)
magick::image_read(picture) |>
  magick::image_quantize(128, "sRGB", dither = FALSE) |>
  magick::image_write("man/figures/game.png", format = "png8")
