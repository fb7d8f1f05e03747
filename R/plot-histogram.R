#' Draw a histogram of the length of a game
#'
#' Draws R's usual histogram of the total turns in each finished game. It works
#' for simulations of any size, even with `keep_games = FALSE`. For an exact
#' solution the bars cover at least 99.99% of the probability.
#'
#' @param x `cl_sim` or `cl_solution`. The result of [simulate_cl()],
#'   [bind_games()] or [solve_cl()].
#' @param breaks `character(1)`, `numeric` or `function`. The bars, as
#'   [graphics::hist()] takes them.
#' @param ... Arguments such as `main`, `col` and `xlim`, for
#'   [graphics::plot.histogram()].
#' @param freq,probability `logical(1)` or `NULL`. Set `freq = FALSE` or
#'   `probability = TRUE` to draw densities in place of counts. A solution
#'   draws densities by default.
#' @param right `logical(1)`. Whether a bar includes its right end, or its left.
#' @param plot `logical(1)`. Whether to draw the histogram.
#'
#' @return An object of class `histogram`, invisibly if it is drawn. For a
#'   solution, its `counts` are probabilities.
#' @seealso [plot()][autoplot.cl_result] for a ggplot.
#' @exportS3Method graphics::hist
#' @examples
#' hist(simulate_cl(n_players = 2, seed = 1), breaks = 40)
#' hist(solve_cl())
hist.cl_result <- function(
  x,
  breaks = "Sturges",
  ...,
  freq = NULL,
  probability = NULL,
  right = TRUE,
  plot = TRUE
) {
  call <- current_env()
  check_finished(x, call)
  bars <- length_histogram(x, breaks, check_flag(right, "right", call))
  if (!check_flag(plot, "plot", call)) {
    return(bars)
  }
  if (!is.null(probability)) {
    freq <- !check_flag(probability, "probability", call)
  }
  freq <- freq %||% (is_simulation(x) && bars$equidist)
  # Without this, R labels the axis of a large simulation as 1e+05.
  old <- options(scipen = 15)
  on.exit(options(old))
  draw_bars <- function(
    main = "How long is a game?",
    sub = unfinished_note(x),
    col = "#CFE5F3",
    ...
  ) {
    plot(bars, freq = freq, main = main, sub = sub, col = col, ...)
  }
  freq <- check_flag(freq, "freq", call)
  draw_bars(...)
  invisible(bars)
}

#' @exportS3Method graphics::hist
hist.strategy_result <- function(x, ...) {
  abort_no_length("hist")
}

# hist() cannot read a frequency table. So it chooses the bars from evenly
# spaced quantiles, which for up to 100,000 games are the games themselves, and
# then the table fills them.
length_histogram <- function(result, breaks, right) {
  n <- min(result[["n_finished"]] %||% 1e4, 1e5)
  probs <- (seq_len(n) - 0.5) / n
  if (is_simulation(result)) {
    probs[c(1, n)] <- c(0, 1)
  }
  sample <- length_quantiles(result, probs)
  bars <- graphics::hist(sample, breaks, right = right, plot = FALSE)
  lengths <- result$lengths
  bar <- .bincode(lengths$total_turns, round(bars$breaks, 7), right, TRUE)
  total <- function(column) sum_by(column, bar, seq_along(bars$mids))
  bars$counts <- total(lengths[["n"]] %||% lengths$prob)
  bars$density <- total(lengths$prob) / diff(bars$breaks)
  bars$xname <- "Turns, all players together"
  bars
}
