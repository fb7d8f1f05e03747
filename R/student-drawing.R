# Has a student's show_board() draw, in their own R process.

# Returns the `picture` as the bytes of a PNG file (NULL if nothing was drawn),
# its `pixels` if the png package is there, any `failure`, the `argument` that
# took the board, and whether the function returned an `unshown` plot. If no
# argument can take the board, it replaces the object from which the student's
# game reads its board (`slot`).
draw_their_board <- function(desk, board, slot, seconds) {
  fun <- desk$funs$show_board
  value <- if (!is.null(board)) desk$boards[[board$code]]
  argument <- board_argument(fun, value)
  if (!is.null(argument)) {
    slot <- list(argument = TRUE, name = argument)
  }
  fits <- !is.null(argument) || isFALSE(slot$argument)
  placing <- if (fits && !is.null(board)) list(slot = slot, board = board)
  unshown <- FALSE
  draw <- function() {
    result <- with_board(desk, placing, function(args) {
      withVisible(call_theirs(
        fun,
        if (identical(argument, "...")) unname(args) else args
      ))
    })
    if (inherits(result$value, c("grob", "gtable"))) {
      grid::grid.draw(result$value)
    } else if (inherits(result$value, c("ggplot", "trellis", "recordedplot"))) {
      if (result$visible) print(result$value) else unshown <<- TRUE
    }
  }
  local_output(nullfile())
  drawing <- draw_to_png(draw, seconds)
  c(drawing, list(argument = argument, unshown = unshown))
}

# The argument that has no default, or whose default could be such a `board`.
board_argument <- function(fun, board) {
  suits <- function(name) {
    default <- if (name != "...") default_value(fun, name)
    is.null(default) || identical(outline(default)$form, outline(board)$form)
  }
  Find(suits, union(needed_arguments(fun), names(formals(fun))))
}

# If `draw()` opens one of R's devices, it gets ours. A PNG file that it saves
# in another way counts as a page.
draw_to_png <- function(draw, seconds) {
  folder <- tempfile()
  dir.create(folder)
  png <- grDevices::png
  open <- function(...) {
    path <- tempfile("page-", folder, "-%03d.png")
    png(path, width = 720, height = 720, res = 96, antialias = "gray")
  }
  grDevices::graphics.off()
  options(device = open)
  devices <- c("png", "jpeg", "bmp", "tiff", "pdf", "svg", "dev.new")
  devices <- intersect(
    c(devices, "x11", "X11", "quartz", "windows"),
    ls("package:grDevices")
  )
  masks <- structure(rep(list(open), length(devices)), names = devices)
  for (env in c(
    asNamespace("grDevices"),
    as.environment("package:grDevices")
  )) {
    rlang::env_binding_unlock(env, devices)
    rlang::local_bindings(!!!masks, .env = env)
  }
  saved <- function() list.files(".", "[.]png$", recursive = TRUE)
  before <- saved()
  one <- call_once(draw, list(), 1, new.env(), seconds)
  grDevices::graphics.off()
  # If there are several pages, the largest file is taken to be the board.
  pages <- c(list.files(folder, full.names = TRUE), setdiff(saved(), before))
  on.exit(unlink(pages), add = TRUE)
  page <- pages[which.max(ifelse(is_link(pages), NA, file.size(pages)))]
  picture <- if (length(page) == 1) readBin(page, "raw", file.size(page))
  pixels <- if (!is.null(picture) && has_package("png")) read_pixels(picture)
  list(picture = picture, pixels = pixels, failure = one$failure)
}

# A pixel is an integer, whose three lowest bytes are its red, green and blue.
# Of a very large picture, an even sample is enough.
read_pixels <- function(picture) {
  pixels <- bitwAnd(png::readPNG(picture, native = TRUE), 0xFFFFFF)
  n <- length(pixels)
  if (n > 5e6) pixels[seq(1, n, length.out = 5e6)] else pixels
}

# Keeps a copy of a board with each of the numbers `old` in it changed to `new`.
change_their_board <- function(desk, board, old, new) {
  change <- function(x) {
    if (is.numeric(x)) {
      at <- which(x %in% old)
      x[at] <- as.integer(new)[match(x[at], old)]
    } else if (is.list(x)) {
      x[] <- lapply(x, change)
    }
    x
  }
  shelve(desk, "changed_board", change(desk$boards[[board$code]]))["code"]
}
