#' Plot repeated simulations
#'
#' @param object,x `repeated_games`. The result of [repeat_games()]. If you join
#'   up to 12 results with `rbind()`, each gets a panel.
#' @param type `character(1)`. `"intervals"` shows each run's confidence
#'   interval and the exact value, and marks the intervals that miss it. It
#'   draws the first 500 runs. `"distribution"` is a histogram of all the runs'
#'   estimates, which is called the sampling distribution.
#' @param ... For `plot()`, `type` and `statistic`. Otherwise must be empty.
#' @param statistic `character(1)` or `NULL`. The statistic to show. With
#'   `NULL`, it is `"mean_turns"`, or else the first in the table.
#'
#' @inherit autoplot.cl_result return
#' @export
#' @examples
#' runs <- repeat_games(solve_cl(), seed = 1)
#' plot(runs)
#' plot(runs, type = "distribution", statistic = "max_turns")
autoplot.repeated_games <- function(
  object,
  type = c("intervals", "distribution"),
  ...,
  statistic = NULL
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, c("intervals", "distribution"), "type", call)
  runs <- runs_to_plot(object, statistic, call)
  plot <- if (type == "intervals") {
    intervals_plot(runs, call)
  } else {
    distribution_plot(runs)
  }
  panels <- if (nlevels(runs$panel) > 1) {
    two_lines <- ggplot2::as_labeller(function(x) sub(" of ", " of\n", x))
    list(ggplot2::facet_wrap("panel", labeller = two_lines), theme_panels())
  } else {
    ggplot2::labs(subtitle = levels(runs$panel))
  }
  plot + theme_chart() + panels
}

#' @rdname autoplot.repeated_games
#' @export
plot.repeated_games <- plot.cl_board

most_intervals_drawn <- 500

# The rows of one statistic that have an estimate, each with its `panel`.
runs_to_plot <- function(repeated, statistic, call) {
  refuse <- function(problem) {
    abort("argument", "There is nothing to plot: {problem}.", call)
  }
  if (!is_whole_repeat(repeated)) {
    refuse("the table has lost its rows, or some of its columns")
  }
  terms <- unique(as.character(repeated$statistic))
  statistic <- statistic %||% c(intersect("mean_turns", terms), terms)[[1]]
  wanted <- repeated$statistic %in% check_statistic(statistic, terms, call)
  runs <- as.data.frame(repeated)[wanted & !is.na(repeated$estimate), ]
  if (nrow(runs) == 0) {
    refuse("no run has an estimate of this statistic")
  }
  experiment <- factor(experiment_of(runs))
  if (nlevels(experiment) > 12) {
    message <- "The table has {nlevels(experiment)} experiments, past the limit
                of 12 panels."
    abort("limit", c(message, i = "Plot some of its rows."), call)
  }
  first <- runs[!duplicated(experiment), ]
  labels <- paste(
    count_of(tabulate(experiment), "run"),
    "of",
    count_of(first$n_games, "game")
  )
  if (anyDuplicated(labels)) {
    labels <- paste0(seq_along(labels), ": ", labels)
  }
  runs$panel <- factor(experiment, labels = labels)
  runs
}

# A dashed line at the exact value of each panel. `line` is the geom.
exact_line <- function(runs, line, mapping) {
  exact <- runs[!duplicated(runs$panel) & is.finite(runs$exact), ]
  if (nrow(exact) > 0) {
    line(mapping, data = exact, linetype = "32", colour = ink)
  }
}

describe_exact_line <- function(runs) {
  exact <- unique(runs$exact[is.finite(runs$exact)])
  if (length(exact) > 0) {
    value <- if (length(exact) == 1) paste(",", format_statistic(exact, 4))
    paste0("The dashed line is the exact value", value, ".")
  }
}

intervals_plot <- function(runs, call) {
  statistic <- as.character(runs$statistic[[1]])
  runs <- runs[!is.na(runs$lower), ]
  if (nrow(runs) == 0) {
    abort(
      "argument",
      c(
        "{.val {statistic}} has no confidence interval in these runs.",
        i = 'Use {.code type = "distribution"}, or see
             {.help [confint()](chancegames::confint.cl_result)}.'
      ),
      call
    )
  }
  kinds <- c("Contains the exact value", "Misses it")
  runs$kind <- factor(kinds[1 + runs$covers %in% FALSE], kinds)
  place <- stats::ave(runs$run, runs$panel, FUN = seq_along)
  drawn <- runs[place <= most_intervals_drawn, ]
  known <- !anyNA(runs$covers)
  ggplot2::ggplot(drawn, ggplot2::aes(.data$run, colour = .data$kind)) +
    ggplot2::geom_linerange(
      ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
      linewidth = if (nrow(drawn) > 150) 0.35 else 0.7
    ) +
    ggplot2::geom_point(
      ggplot2::aes(y = .data$estimate, shape = .data$kind),
      size = if (nrow(drawn) > 150) 0.8 else 1.6
    ) +
    exact_line(
      runs,
      ggplot2::geom_hline,
      ggplot2::aes(yintercept = .data$exact)
    ) +
    ggplot2::scale_colour_manual(
      NULL,
      values = rlang::set_names(c("#6FA8CF", series_colours(2)[[2]]), kinds),
      guide = if (known) "legend" else "none"
    ) +
    ggplot2::scale_shape_manual(
      NULL,
      values = rlang::set_names(c(16, 17), kinds),
      guide = if (known) "legend" else "none"
    ) +
    ggplot2::scale_x_continuous(breaks = whole_breaks, labels = format_count) +
    ggplot2::labs(
      title = describe_coverage(runs$covers),
      x = "Run",
      y = statistic,
      caption = caption_of(
        paste(
          "Each line is one run's",
          paste(format_percent(unique(runs$level)), collapse = " or "),
          "interval."
        ),
        describe_exact_line(runs),
        if (nrow(drawn) < nrow(runs)) {
          paste("Only the first", most_intervals_drawn, "runs are drawn.")
        }
      )
    )
}

describe_coverage <- function(covers) {
  if (anyNA(covers)) {
    return("Each run gives another interval")
  }
  paste(
    format_count(sum(covers)),
    "of",
    count_of(length(covers), "interval"),
    if (sum(covers) == 1) "contains" else "contain",
    "the exact value"
  )
}

distribution_plot <- function(runs) {
  ggplot2::ggplot(runs, ggplot2::aes(.data$estimate)) +
    ggplot2::geom_histogram(
      breaks = estimate_breaks(runs$estimate, runs$panel),
      fill = "#56B4E9",
      colour = "white",
      linewidth = 0.2
    ) +
    exact_line(
      runs,
      ggplot2::geom_vline,
      ggplot2::aes(xintercept = .data$exact)
    ) +
    ggplot2::scale_x_continuous(
      breaks = if (is_whole(runs$estimate)) whole_breaks else ggplot2::waiver()
    ) +
    ggplot2::scale_y_continuous(
      breaks = whole_breaks,
      labels = format_count,
      expand = ggplot2::expansion(c(0.005, 0.08))
    ) +
    ggplot2::labs(
      title = "How much does the estimate change from run to run?",
      x = as.character(runs$statistic[[1]]),
      y = "Runs",
      caption = describe_exact_line(runs)
    )
}

# A share or a count moves in steps. Bars that are a whole number of steps wide
# each hold as many of the possible values, so the histogram has no false peaks.
estimate_breaks <- function(estimates, panel) {
  span <- diff(range(estimates))
  step_of <- function(values) {
    gaps <- diff(sort(unique(values)))
    if (length(gaps) > 0) min(gaps) else max(span / 10, values[[1]] / 100, 1e-6)
  }
  step <- if (is_whole(estimates)) 1 else max(tapply(estimates, panel, step_of))
  n_bars <- min(max(2 * sqrt(length(estimates)), 10), 50)
  width <- step * max(round(span / n_bars / step), 1)
  min(estimates) - step / 2 + width * 0:ceiling((span + step / 2) / width)
}
