# Boards whose squares are coloured by a number.

# The colours get darker as the number grows, so they also read in greyscale.
heat_colours <- c("#FFFFFF", "#BFE0F3", "#63B0DD", "#2379B8", "#08356B")

# `fill` as a data frame of `square` and `value`.
check_fill <- function(fill, board, call) {
  last <- n_squares(board)
  is_vector <- is.numeric(fill) && sum(dim(fill) > 1) <= 1
  if (!is_vector) {
    abort_argument(
      fill,
      "fill",
      "a vector with a number for each square",
      call,
      hint = if (is.data.frame(fill)) {
        "Give one column, as in {.code fill = solve_squares()$turns_left}."
      }
    )
  }
  if (!length(fill) %in% (last + 0:1)) {
    abort(
      "argument",
      c(
        "{.arg fill} has {count_of(length(fill), 'number')}, but {.arg board}
         has {count_of(last, 'square')}.",
        i = "Give a number for each square in order, from square 1 or from
             square 0."
      ),
      call
    )
  }
  square <- seq(to = last, length.out = length(fill))
  check_fill_names(names(drop(fill)), square, call)
  new_frame(square = square, value = as.double(fill))
}

# A table of squares that leaves one out can have the right length by chance.
check_fill_names <- function(names, square, call) {
  numbered <- length(names) > 0 && all(grepl("^[0-9]+$", names))
  wrong <- if (numbered) which(as.double(names) != square)
  if (length(wrong) > 0) {
    abort(
      "argument",
      c(
        "The number for square {square[[wrong[[1]]]]} in {.arg fill} is named
         {.val {names[[wrong[[1]]]]}}.",
        i = "Give a number for each square in order, or remove the names with
             {.fn unname}."
      ),
      call
    )
  }
}

# `values` has `square` and `value`, and perhaps a column to facet by.
layer_heat <- function(values, board, alpha = 1) {
  values$value[!is.finite(values$value)] <- NA
  ggplot2::geom_tile(
    ggplot2::aes(fill = .data$value),
    data = cbind(square_centres(values$square, board), values),
    colour = if (n_squares(board) <= 2500) "grey80" else NA,
    alpha = alpha,
    width = 1,
    height = 1
  )
}

scale_heat <- function(name = NULL, colours = heat_colours, ...) {
  ggplot2::scale_fill_gradientn(
    name,
    colours = colours,
    na.value = "grey60",
    ...
  )
}

# A board, with its squares coloured by a user's `fill` if there is one.
filled_board_plot <- function(board, fill, call, start = 0, style) {
  if (is.null(fill)) {
    return(board_plot(board, call, start, style = style))
  }
  values <- check_fill(fill, board, call)
  heat_plot(board, values, scale_heat(), call, start, style)
}

# The numbers need the colours of their squares, to be white on the dark ones.
heat_plot <- function(board, values, scale, call, start, style = jump_style()) {
  known <- values[is.finite(values$value), ]
  colours <- rep(scale$na.value, n_squares(board) + 1)
  if (nrow(known) > 0) {
    trained <- scale$clone()
    trained$train(known$value)
    colours[known$square + 1] <- trained$map(known$value)
  }
  plot <- board_plot(board, call, start, colours[-1], style)
  plot$layers[[1]] <- layer_heat(values, board)
  plot +
    scale +
    ggplot2::labs(
      caption = if (nrow(known) < nrow(values)) {
        "Grey squares have no finite value."
      }
    )
}
