#' Animate a game, or the distribution of a player's square
#'
#' Makes a GIF that shows a game move by move, or shows how the probabilities
#' from [solve_turns()] spread over the board. It needs the magick package.
#'
#' A game of 2 to 12 players also shows [who is winning][win_chances], unless it
#' is too large to solve.
#'
#' At the console, the result opens in the viewer or in a web browser. In a
#' knitted web page it plays in place. A PDF or Word document shows the last
#' frame.
#'
#' A GIF can have up to 400 frames. A table takes one frame for each turn. A
#' game takes one for each spin or missed turn, one more for each jump or bump,
#' and one each for its start and its end. Jumps that follow one another share a
#' frame.
#'
#' @param x `cl_game` or `cl_turns`. A game from [play_cl()] or
#'   [shortest_game()], or a table from [solve_turns()].
#' @param path `character(1)` or `NULL`. The file to write, whose name must end
#'   in `.gif`. A file that is already there is replaced. `NULL` writes a
#'   temporary file.
#' @param ... Must be empty. Give the arguments after it by name.
#' @param fps `numeric(1)` or `NULL`. Frames per second, from 0.1 to 50. `NULL`
#'   means 2 for a game and 5 for a table. The last frame stays for two seconds
#'   more.
#' @param width `numeric(1)`. The width in pixels, from 100 to 1,000.
#'
#' @return The path of the GIF, with the class `cl_animation`, which shows the
#'   animation when it is printed.
#' @export
#' @examplesIf requireNamespace("magick", quietly = TRUE)
#' animate_cl(shortest_game())
#' \donttest{
#' animate_cl(solve_turns(0:20))
#' }
animate_cl <- function(x, path = NULL, ..., fps = NULL, width = 480) {
  call <- current_env()
  check_given(x = missing(x))
  check_no_dots()
  path <- check_gif_path(
    path %||% tempfile("chancegames-", fileext = ".gif"),
    call
  )
  width <- check_integer(width, "width", call, min = 100, limit = 1000)
  frames <- if (inherits(x, "cl_game")) {
    game_frames(x, call)
  } else if (inherits(x, "cl_turns")) {
    spread_frames(x, call)
  } else {
    wanted <- "a game from play_cl(), or a table from solve_turns()"
    abort_argument(x, "x", wanted, call)
  }
  fps <- check_fps(fps %||% frames$fps, call)
  need_package("magick", "Making a GIF", call)
  folder <- tempfile("frames-")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  bytes <- encode_gif(draw_frames(frames, folder, width), fps)
  replace_file(path, bytes, call)
  structure(path, gif = bytes, alt = frames$alt, class = "cl_animation")
}

check_gif_path <- function(path, call) {
  if (
    !rlang::is_string(path) || !grepl("[.]gif$", path, TRUE, useBytes = TRUE)
  ) {
    abort_argument(path, "path", "the name of a file that ends in .gif", call)
  }
  path <- check_file_path(path, call)
  check_parent_folder(path, call)
  path
}

check_fps <- function(fps, call) {
  if (!is.numeric(fps) || !isTRUE(fps >= 0.1 & fps <= 50)) {
    abort_argument(fps, "fps", "one number from 0.1 to 50", call)
  }
  fps
}

# Evaluates `code` on a PNG device, and returns to the device that was in use.
with_png <- function(file, size, background, code) {
  previous <- grDevices::dev.cur()
  grDevices::png(
    file,
    size[[1]],
    size[[2]],
    res = round(size[[1]] / 5.6),
    bg = background
  )
  on.exit({
    grDevices::dev.off()
    if (previous > 1) grDevices::dev.set(previous)
  })
  code
}

# Draws `frames$plot` once, on a transparent background, because it is too slow
# to draw for every frame. Returns it as a raster, with a viewport whose native
# units are the board's squares.
draw_board_once <- function(frames, file, size) {
  found <- new.env()
  probe <- grid::recordGrob(
    {
      ends <- grid::unit(0:1, "npc")
      found$inches <- grid::deviceLoc(ends, ends, valueOnly = TRUE)
      found$page <- grDevices::dev.size()
    },
    list(found = found)
  )
  plot <- frames$plot +
    ggplot2::annotation_custom(probe, 0, 1, 0, 1) +
    ggplot2::theme(
      plot.background = ggplot2::element_blank(),
      plot.margin = ggplot2::margin(
        6,
        6,
        if (is.null(frames$foot)) 28 else 58,
        6
      )
    )
  with_png(file, size, "transparent", print(plot))
  range_of <- function(unit, inches) (c(0, inches) - unit[[1]]) / diff(unit)
  list(
    image = grDevices::as.raster(magick::image_read(file), native = TRUE),
    squares = grid::viewport(
      xscale = range_of(found$inches$x, found$page[[1]]),
      yscale = range_of(found$inches$y, found$page[[2]])
    )
  )
}

# `frames` has the `plot` that never changes, its `shape` (height over width), a
# caption for each frame, and the functions `under(i)` and `over(i)`, which give
# the grobs of frame `i` that lie under and over the plot. If there is a
# function `foot(i)`, it gives the grobs between the plot and the caption.
# Returns the paths of the frames' files.
draw_frames <- function(frames, folder, width) {
  size <- c(width, round(width * frames$shape))
  board <- draw_board_once(frames, file.path(folder, "board.png"), size)
  files <- file.path(folder, paste0(seq_along(frames$captions), ".png"))
  on_board <- function(grob) {
    grid::grid.draw(grid::grobTree(grob, vp = board$squares))
  }
  cli::cli_progress_bar("Drawing frames", total = length(files))
  for (i in seq_along(files)) {
    with_png(files[[i]], size, "white", {
      on_board(frames$under(i))
      grid::grid.raster(board$image, width = 1, height = 1, interpolate = FALSE)
      on_board(frames$over(i))
      if (!is.null(frames$foot)) {
        grid::grid.draw(frames$foot(i))
      }
      grid::grid.text(
        frames$captions[[i]],
        y = grid::unit(16, "pt"),
        gp = grid::gpar(fontsize = 11, col = ink)
      )
    })
    cli::cli_progress_update()
  }
  files
}

# Returns the bytes of a GIF. Its frames share one palette, and each stores only
# what differs from the frame before.
encode_gif <- function(files, fps) {
  delay <- rep(round(100 / fps), length(files))
  delay[[length(delay)]] <- delay[[length(delay)]] + 200
  sampled <- unique(round(seq(1, length(files), length.out = 6)))
  palette <- magick::image_read(files[sampled]) |>
    magick::image_append() |>
    magick::image_quantize(200, "sRGB", dither = FALSE)
  magick::image_read(files) |>
    magick::image_map(palette, dither = FALSE) |>
    magick::image_animate(delay = delay, optimize = TRUE) |>
    magick::image_write(format = "gif")
}

# Writes a new copy of the GIF, because the first file may have been deleted, as
# happens with a cached knitr chunk.
gif_copy <- function(x) {
  path <- tempfile("chancegames-", fileext = ".gif")
  writeBin(attr(x, "gif"), path)
  path
}

#' @export
print.cl_animation <- function(x, ...) {
  cat_lines(attr(x, "alt"), paste("The GIF is in", encodeString(x[[1]])))
  if (interactive()) {
    getOption("viewer", utils::browseURL)(gif_copy(x))
  }
  invisible(x)
}

#' @exportS3Method knitr::knit_print
knit_print.cl_animation <- function(x, options = list(), ...) {
  format <- knitr::pandoc_to() %||% "html"
  if (grepl("markdown|gfm|commonmark", format)) {
    return(knitr::include_graphics(x[[1]]))
  }
  if (knitr::is_html_output(format) && !knitr::is_latex_output()) {
    alt <- options$fig.alt[1] %||% attr(x, "alt")
    alt <- paste0("&#", utf8ToInt(enc2utf8(alt)), ";", collapse = "")
    uri <- knitr::image_uri(gif_copy(x))
    # If `src` were on the tag's first line, rmarkdown would spend half a minute
    # decoding it as a path, in any page that is not self-contained.
    return(knitr::asis_output(sprintf('<img alt="%s"\nsrc="%s">', alt, uri)))
  }
  still <- tempfile("chancegames-", fileext = ".png")
  frames <- magick::image_coalesce(magick::image_read(attr(x, "gif")))
  magick::image_write(frames[length(frames)], still, format = "png")
  knitr::include_graphics(still, rel_path = FALSE)
}
