#' Compare the lengths of games
#'
#' Draws several length distributions on one set of axes: simulations as steps,
#' and exact solutions as bold lines. The axis covers at least 99.9% of each.
#' Lengths are grouped into bins, which are wider for fewer games, and each bin
#' shows its proportion divided by its width. Games that do not finish are left
#' out, and the caption says how many.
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
  names(results) <- rlang::names2(results)
  unnamed <- names(results) == ""
  names(results)[unnamed] <- default_labels(pluck(results[unnamed], "setup"))
  lengths_plot(results, call)
}

# Results share a default label only if they share a set-up.
default_labels <- function(setups) {
  courses <- lapply(setups, function(setup) {
    upgrade_setup(setup)[c("spinner", "board", "rules")]
  })
  distinct <- unique(courses)
  position <- function(x) Position(function(y) identical(x, y), distinct)
  course <- vapply(courses, position, 1L)
  players <- count_of(as.double(gather(setups, "n_players")), "player")
  if (any(course > 1)) paste0(players, ", set-up ", course) else players
}

lengths_plot <- function(results, call) {
  lapply(results, check_finished, call)
  curves <- length_curves(results)
  simulated <- curves[curves$simulated, ]
  exact <- curves[!curves$simulated, ]
  both <- nrow(simulated) > 0 && nrow(exact) > 0
  is_one <- length(results) == 1
  layers <- list(
    if (is_one) layer_fill(curves),
    if (nrow(simulated) > 0 && !is_one) {
      ggplot2::geom_step(
        data = simulated,
        direction = "mid",
        linewidth = 0.5,
        alpha = if (both) 0.6 else 1
      )
    },
    if (nrow(exact) > 0) ggplot2::geom_line(data = exact, linewidth = 0.8),
    if (is_one) layer_middles(results[[1]]),
    if (min(curves$total_turns) < 0.2 * max(curves$total_turns)) {
      ggplot2::expand_limits(x = 0)
    }
  )
  mapping <- ggplot2::aes(.data$total_turns, .data$prob, colour = .data$result)
  ggplot2::ggplot(curves, mapping) +
    layers +
    scale_series(unique(curves$result)) +
    ggplot2::scale_x_continuous(breaks = whole_breaks, labels = format_count) +
    scale_share() +
    ggplot2::labs(
      title = "How long is a game?",
      x = "Turns, all players together",
      y = "Proportion of finished games",
      caption = caption_of(
        if (any(curves$width > 1)) binning_note(curves),
        if (both) "Thin steps are simulated. Bold lines are exact.",
        unfinished_notes(results)
      )
    ) +
    theme_chart()
}

unfinished_notes <- function(results) {
  if (length(results) == 1) {
    return(unfinished_note(results[[1]]))
  }
  some <- vapply(results, has_unfinished, TRUE)
  if (any(some)) {
    shares <- vapply(results[some], unfinished_share, "")
    kind <- ifelse(vapply(results, is_simulation, TRUE), "simulated", "exact")
    labels <- paste0(curve_labels(results), ", ", kind)[some]
    paste0(
      "Games that do not finish are left out: ",
      format_some(paste0(shares, " (", labels, ")"), 6),
      "."
    )
  }
}

binning_note <- function(curves) {
  widths <- unique(curves$width[curves$width > 1])
  sprintf(
    "Lengths are in groups of %s. The height is the proportion per length.",
    paste(format_count(unique(range(widths))), collapse = " to ")
  )
}

layer_fill <- function(curve) {
  if (!curve$simulated[[1]]) {
    return(ggplot2::geom_area(stat = "identity", fill = "#CFE5F3", colour = NA))
  }
  ggplot2::geom_col(
    data = curve[curve$prob > 0, ],
    width = curve$width[[1]],
    position = "identity",
    fill = "#5BA3D0",
    colour = if (nrow(curve) <= 100) "white" else "#5BA3D0",
    linewidth = 0.25
  )
}

# Lines at the median and the mean, with labels that point away from each other.
layer_middles <- function(result) {
  at <- c(Median = length_quantiles(result, 0.5), Mean = mean(result))
  values <- vapply(round(at, 1), format, "", big.mark = ",", scientific = FALSE)
  is_left <- c(at[[1]] <= at[[2]], at[[1]] > at[[2]])
  list(
    ggplot2::geom_vline(
      xintercept = unname(at),
      colour = ink,
      linetype = c("22", "solid"),
      linewidth = 0.4
    ),
    ggplot2::annotate(
      "text",
      unname(at),
      Inf,
      label = paste("", names(at), values, ""),
      hjust = as.double(is_left),
      vjust = 1.2,
      size = 3.2,
      colour = ink
    )
  )
}

# Two results of one kind cannot share a name, or a colour.
curve_labels <- function(results) {
  simulated <- vapply(results, is_simulation, TRUE, USE.NAMES = FALSE)
  labels <- names(results)
  copy <- stats::ave(seq_along(labels), labels, simulated, FUN = seq_along)
  labels[copy > 1] <- paste0(labels, " (", copy, ")")[copy > 1]
  labels
}

length_curves <- function(results) {
  first <- min(vapply(results, length_quantiles, 1, 1e-9))
  last <- max(vapply(results, length_quantiles, 1, 0.999))
  curve <- function(result, label) {
    bins <- binned_lengths(result, first, last)
    cbind(bins, result = label, simulated = is_simulation(result))
  }
  do.call(rbind, Map(curve, unname(results), curve_labels(results)))
}

# How many lengths go into one bin. There are at most about 400 bins, and a
# simulation's are wide enough to even out most of its noise, by a rule like
# Freedman and Diaconis's. A bin is a whole number of rounds, because otherwise
# the players' different chances of winning would show as a regular pattern of
# high and low bars.
bin_width <- function(result, first, last) {
  width <- ceiling((last - first + 1) / 400)
  if (is_simulation(result)) {
    spread <- diff(length_quantiles(result, c(0.25, 0.75)))
    width <- max(width, round(3 * spread / result$n_finished^(1 / 3)))
  }
  n_players <- result$setup$n_players
  if (width > 1 && n_players < 4 * width) {
    width <- n_players * ceiling(width / n_players)
  }
  width
}

# The proportion of games per length in each bin, zeros included.
binned_lengths <- function(result, first, last) {
  width <- bin_width(result, first, last)
  bin_of <- \(turns) (turns - 1) %/% width
  # One bin more at each end, so that a single length still makes a line.
  bins <- seq(bin_of(first) - 1, bin_of(last) + 1)
  lengths <- result$lengths
  new_frame(
    total_turns = bins * width + (width + 1) / 2,
    prob = sum_by(lengths$prob, bin_of(lengths$total_turns), bins) / width,
    width = rep(width, length(bins))
  )
}
