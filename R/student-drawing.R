# Has a student's show_board() draw, in their own R process.

# Returns the `picture` as the bytes of a PNG file (NULL if nothing was drawn),
# any `failure`, and whether the function `takes_board`. One that takes no board
# gets it in the `slot` from which their game reads it.
draw_their_board <- function(desk, board, slot, seconds) {
  fun <- desk$funs$show_board
  takes_board <- length(formals(fun)) > 0
  placing <- if (!takes_board && isFALSE(slot$argument) && !is.null(board)) {
    list(slot = slot, board = board)
  }
  args <- if (takes_board && !is.null(board)) unname(desk$boards[board$code])
  draw <- function() {
    value <- with_board(desk, placing, \(...) do.call(fun, as.list(args)))
    if (inherits(value, c("grob", "gtable"))) {
      grid::grid.draw(value)
    } else if (inherits(value, c("ggplot", "trellis", "recordedplot"))) {
      print(value)
    }
  }
  local_output(nullfile())
  c(draw_to_png(draw, seconds), takes_board = takes_board)
}

# Whatever device `draw()` opens, it gets one of ours.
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
  one <- call_once(draw, list(), 1, new.env(), seconds)
  grDevices::graphics.off()
  # Of several pages, the fullest is the board.
  pages <- list.files(folder, full.names = TRUE)
  page <- pages[which.max(file.size(pages))]
  picture <- if (length(page) == 1) readBin(page, "raw", file.size(page))
  list(picture = picture, failure = one$failure)
}
