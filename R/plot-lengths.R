#' Compare the lengths of games
#'
#' Draws several length distributions on one set of axes: simulations as steps,
#' and exact solutions as smooth lines. The axis covers at least 99.9% of each.
#' A wide range is grouped into bins, and shown as a share per length.
#'
#' @param ... `cl_sim` or `cl_solution`. Results, or one list of them. Their
#'   names label the legend. A simulation and a solution with the same name
#'   share a colour.
#'
#' @return A ggplot.
#' @export
#' @examples
#' plot_lengths(
#'   "One player" = simulate_cl(seed = 1),
#'   "One player" = solve_cl(),
#'   "Three players" = solve_cl(n_players = 3)
#' )
plot_lengths <- function(...) {
  call <- current_env()
  results <- rlang::list2(...)
  if (length(results) == 1 && rlang::is_bare_list(results[[1]])) {
    results <- results[[1]]
  }
  wanted <- "results of simulate_cl(), bind_games() or solve_cl()"
  if (length(results) == 0) {
    abort_argument(NULL, "...", wanted, call)
  }
  for (result in results) {
    if (!inherits(result, "cl_result")) {
      abort_argument(result, "...", wanted, call)
    }
  }
  unnamed <- rlang::names2(results) == ""
  labels <- vapply(results[unnamed], default_label, "")
  names(results)[unnamed] <- labels
  lengths_plot(results, call)
}

default_label <- function(result) {
  count_of(result$setup$n_players, "player")
}

lengths_plot <- function(results, call) {
  lapply(results, check_finished, call)
  kind <- ifelse(vapply(results, is_simulation, TRUE), "Simulated", "Exact")
  # Two results of one kind cannot share a name, or a colour.
  labels <- stats::ave(names(results), kind, FUN = function(x) {
    make.unique(x, " #")
  })
  first <- min(vapply(
    results,
    function(x) as.double(x$lengths$total_turns[[1]]),
    1
  ))
  last <- max(vapply(results, length_quantiles, 1, 0.999))
  curves <- do.call(
    rbind,
    Map(
      function(result, label, kind) {
        cbind(binned_lengths(result, first, last), result = label, kind = kind)
      },
      unname(results),
      labels,
      unname(kind)
    )
  )
  both <- length(unique(kind)) > 1
  lines <- function(geom, kind, ...) {
    rows <- curves[curves$kind == kind, ]
    if (nrow(rows) > 0) geom(data = rows, ...)
  }
  ggplot2::ggplot(
    curves,
    ggplot2::aes(.data$total_turns, .data$prob, colour = .data$result)
  ) +
    lines(
      ggplot2::geom_step,
      "Simulated",
      direction = "mid",
      linewidth = 0.5,
      alpha = if (both) 0.55 else 1
    ) +
    lines(ggplot2::geom_line, "Exact", linewidth = 0.8) +
    scale_series(unique(labels)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks, labels = format_count) +
    ggplot2::scale_y_continuous(
      labels = format_percent,
      expand = ggplot2::expansion(c(0.01, 0.05))
    ) +
    ggplot2::labs(
      title = "How long is a game?",
      x = "Turns, all players together",
      y = "Share of finished games",
      caption = if (both) "Steps are simulated. Smooth lines are exact."
    ) +
    theme_chart()
}

# The share of games per length, zeros included, in at most about 400 bins. A
# bin is a whole number of rounds, or seats would show as ripples.
binned_lengths <- function(result, first, last) {
  width <- ceiling((last - first + 1) / 400)
  n_players <- result$setup$n_players
  if (width > 1 && n_players < 4 * width) {
    width <- n_players * ceiling(width / n_players)
  }
  lengths <- result$lengths
  bin <- (lengths$total_turns - first) %/% width
  # One bin more at each end, so that a single length still makes a line.
  bins <- seq(-1, (last - first) %/% width + 1)
  prob <- vapply(
    split(lengths$prob, factor(match(bin, bins), seq_along(bins))),
    sum,
    1
  )
  new_frame(
    total_turns = first + bins * width + (width - 1) / 2,
    prob = unname(prob) / width
  )
}
