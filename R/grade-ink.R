# What colours a picture's chutes and ladders are, wherever they are drawn.
# Pixels are from read_pixels().

# A row for each pixel, with its red, green and blue from 0 to 1.
channels <- function(pixels) {
  cbind(pixels %% 256, pixels %/% 256 %% 256, pixels %/% 65536) / 255
}

is_blank <- function(pixels) {
  all(pixels == pixels[[1]])
}

is_colourless <- function(pixels) {
  colours <- channels(unique(pixels))
  all(colours == colours[, 1])
}

# Takes pictures of a board with many `chutes`, one with many `ladders`, and any
# `other`. Returns "right", "none", "swapped", "no_red", "no_yellow" or
# "unsure".
compare_ink <- function(chutes, ladders, other) {
  down <- count_ink(chutes, ladders, other)
  up <- count_ink(ladders, chutes, other)
  # The boards have ten times as many of one kind, though lengths vary.
  more <- \(a, b, colour) a[[colour]] > 2.5 * b[[colour]] + 20
  # Lines of two other colours can mix to this one where they cross.
  lacks <- \(ink, colour) ink[[colour]] < 0.02 * ink[["all"]] + 20
  if (identical(chutes, ladders)) {
    "none"
  } else if (more(down, up, "red") && more(up, down, "yellow")) {
    "right"
  } else if (more(up, down, "red") && more(down, up, "yellow")) {
    "swapped"
  } else if (lacks(down, "redder")) {
    "no_red"
  } else if (lacks(up, "yellower")) {
    "no_yellow"
  } else {
    "unsure"
  }
}

# A picture's own ink is where it differs from two others that agree, so a
# board's colours and its key do not count. A thin or faint line takes on the
# colour behind it, and is then only `redder` or `yellower` than that.
count_ink <- function(picture, second, third) {
  at <- which(picture != second & second == third)
  ink <- channels(picture[at])
  change <- ink - channels(second[at])
  over_green <- change[, 1] - change[, 2]
  redder <- over_green > pmax(change[, 2] - change[, 3], 0.1) &
    change[, 1] - change[, 3] > -0.05
  yellower <- pmin(change[, 1], change[, 2]) - change[, 3] > 0.1
  hsv <- grDevices::rgb2hsv(t(ink), maxColorValue = 1)
  hue <- 360 * hsv["h", ]
  strong <- hsv["s", ] > 0.35 & hsv["v", ] > 0.4
  c(
    all = length(at),
    red = sum(redder & strong & (hue < 18 | hue > 340)),
    yellow = sum(yellower & strong & hue > 42 & hue < 70),
    redder = sum(redder),
    yellower = sum(yellower)
  )
}
