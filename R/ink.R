# What colours a picture's chutes and ladders are, wherever they are drawn.
# Pixels are from read_pixels(), and NULL if they could not be read.

# Where each colour begins on the colour wheel, in degrees. Each ends where the
# next begins.
hue_starts <- c(
  c(orange = 18, yellow = 42, green = 70),
  c(blue = 170, purple = 260, red = 340)
)

# The plain name of each of R's colours, or NA for one that is pale or grey.
hue_name <- function(colours) {
  hsv <- grDevices::rgb2hsv(grDevices::col2rgb(colours))
  names <- c("red", names(hue_starts))[
    findInterval(360 * hsv["h", ], hue_starts) + 1
  ]
  stats::setNames(replace(names, !is_strong(hsv), NA), names(colours))
}

is_strong <- function(hsv) {
  hsv["s", ] > 0.35 & hsv["v", ] > 0.35
}

# Whether each hue is of this colour, give or take `margin` degrees.
has_hue <- function(hsv, name, margin = 0) {
  at <- match(name, names(hue_starts))
  width <- (hue_starts[[at %% length(hue_starts) + 1]] - hue_starts[[at]]) %%
    360
  past <- 360 * hsv["h", ] - hue_starts[[at]] + margin
  past - 360 * floor(past / 360) <= width + 2 * margin
}

# A row each for the red, green and blue of the pixels, from 0 to 1.
channels <- function(pixels) {
  byte <- \(shift) bitwAnd(bitwShiftR(pixels, shift), 255L)
  rbind(byte(0L), byte(8L), byte(16L)) / 255
}

is_blank <- function(pixels) {
  length(pixels) > 0 && min(pixels) == max(pixels)
}

is_colourless <- function(pixels) {
  # A grey's three bytes are equal.
  length(pixels) > 0 && all(pixels == bitwAnd(pixels, 255L) * 0x010101L)
}

# Takes the pixels of three pictures. The first has chutes that the others lack,
# the second has ladders that the others lack, and the third is for comparison.
# Returns count_ink() for the first two, and whether they are the `same`. `hues`
# has the names of the right colours.
measure_ink <- function(pixels, hues) {
  list(
    chutes = count_ink(pixels[[1]], pixels[[2]], pixels[[3]], hues),
    ladders = count_ink(pixels[[2]], pixels[[1]], pixels[[3]], hues),
    same = identical(pixels[[1]], pixels[[2]])
  )
}

# A picture's `ink` is the pixels in which it differs from two other pictures
# that agree with each other. So the colours of the squares and of the legend do
# not count. Returns how many such pixels there are in `all`, how many have the
# colour of `chutes` and of `ladders`, and how many are near each. A thin or
# faint line is mixed with the colour behind it, so it only shifts that colour
# towards its own.
count_ink <- function(picture, second, third, hues) {
  same_size <- length(unique(lengths(list(picture, second, third)))) == 1
  at <- if (same_size) which(picture != second & second == third)
  drawn <- channels(picture[at])
  ink <- grDevices::rgb2hsv(drawn, maxColorValue = 1)
  change <- (drawn - channels(second[at]) + 1) / 2
  change <- grDevices::rgb2hsv(change, maxColorValue = 1)
  is_tinted <- change["s", ] * change["v", ] > 0.05
  count <- function(hue) {
    strong <- is_strong(ink) & has_hue(ink, hue) & has_hue(change, hue, 45)
    c(
      sum(is_tinted & strong),
      sum(is_tinted & (strong | has_hue(change, hue, 20)))
    )
  }
  counts <- c(length(at), count(hues[["chutes"]]), count(hues[["ladders"]]))
  names(counts) <- c("all", "chutes", "near_chutes", "ladders", "near_ladders")
  counts
}

# Returns "right", "swapped", "none" if the pictures are the same, "chutes" or
# "ladders" if that kind of jump lacks its colour, or else "unsure".
compare_ink <- function(ink) {
  down <- ink$chutes
  up <- ink$ladders
  # One picture has ten times as many jumps of one kind as the other, but their
  # lengths vary.
  more <- \(a, b, colour) a[[colour]] > 2.5 * b[[colour]] + 20
  # Lines of two other colours can mix to this one where they cross.
  lacks <- \(ink, colour) ink[[colour]] < 0.02 * ink[["all"]] + 20
  if (ink$same) {
    "none"
  } else if (more(down, up, "chutes") && more(up, down, "ladders")) {
    "right"
  } else if (more(up, down, "chutes") && more(down, up, "ladders")) {
    "swapped"
  } else if (down[["all"]] + up[["all"]] == 0) {
    "unsure"
  } else if (lacks(down, "near_chutes")) {
    "chutes"
  } else if (lacks(up, "near_ladders")) {
    "ladders"
  } else {
    "unsure"
  }
}
