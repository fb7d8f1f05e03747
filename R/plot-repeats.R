#' Plot repeated simulations
#'
#' @param object,x `repeated_games`. The result of [repeat_games()]. If you join
#'   results with `rbind()`, each different experiment gets a panel, up to 12.
#' @param type `character(1)`. `"intervals"` shows each run's confidence
#'   interval and the exact value, and marks the intervals that miss it. It
#'   draws the first 500 runs. `"distribution"` is a histogram of all the runs'
#'   estimates, which is called the sampling distribution.
#' @param ... For `plot()`, `type` and `statistic`. Otherwise must be empty.
#' @param statistic `character(1)` or `NULL`. The statistic to show. With
#'   `NULL`, it is `"mean_turns"`, or else the first in the table.
#'
#' @inherit autoplot.cl_result return
#' @exportS3Method ggplot2::autoplot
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
    labels <- label_experiments(runs, with_coverage = type == "intervals")
    list(
      ggplot2::facet_wrap("panel", labeller = ggplot2::as_labeller(labels)),
      theme_panels(),
      ggplot2::theme(strip.text = ggplot2::element_text(size = 9))
    )
  }
  about <- c(
    if (length(unique(runs$game)) == 1) as.character(runs$game[[1]]),
    if (is.null(panels)) describe_runs(runs)
  )
  subtitle <- if (length(about) > 0) wrap_subtitle(about)
  plot + ggplot2::labs(subtitle = subtitle) + theme_chart() + panels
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
  runs$panel <- experiment
  runs
}

describe_runs <- function(runs) {
  paste(count_of(nrow(runs), "run"), "of", count_of(runs$n_games[[1]], "game"))
}

# A few lines for each panel, which say how it differs from the others.
label_experiments <- function(runs, with_coverage) {
  differ <- function(column) length(unique(runs[[column]])) > 1
  label <- function(panel) {
    covers <- panel$covers[!is.na(panel$covers)]
    lines <- c(
      if (differ("game")) as.character(panel$game[[1]]),
      describe_runs(panel),
      if (differ("level")) paste(format_percent(panel$level[[1]]), "intervals"),
      if (with_coverage && length(covers) > 0) {
        paste(format_percent(signif(mean(covers), 3)), "contain it")
      }
    )
    paste(strwrap(lines, 28), collapse = "\n")
  }
  vapply(split(runs, runs$panel), label, "")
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
        i = 'Use {.code type = "distribution"}.',
        i = if (!statistic %in% without_interval) {
          "An interval needs more games in each run."
        }
      ),
      call
    )
  }
  kinds <- c("Contains the exact value", "Misses it")
  runs$kind <- factor(kinds[1 + runs$covers %in% FALSE], kinds)
  place <- stats::ave(runs$run, runs$panel, FUN = seq_along)
  # Tables that were joined each number their runs from 1.
  if (anyDuplicated(paste(runs$panel, runs$run))) {
    runs$run <- place
  }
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
      title = describe_coverage(runs),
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

describe_coverage <- function(runs) {
  covers <- runs$covers
  if (nlevels(runs$panel) > 1 && !anyNA(covers)) {
    return("How often does an interval contain the exact value?")
  }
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
  bars <- do.call(rbind, lapply(split(runs, runs$panel), estimate_bars))
  ggplot2::ggplot(bars) +
    ggplot2::geom_rect(
      ggplot2::aes(
        xmin = .data$from,
        xmax = .data$to,
        ymin = 0,
        ymax = .data$n
      ),
      fill = "#56B4E9",
      colour = if (nlevels(runs$panel) == 1) "white" else "#56B4E9",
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
    ggplot2::expand_limits(y = 2) +
    ggplot2::labs(
      title = "How much does the estimate change from run to run?",
      x = as.character(runs$statistic[[1]]),
      y = "Runs",
      caption = describe_exact_line(runs)
    )
}

# A proportion or a count can take only evenly spaced values. Each bar covers
# the same number of those values, so that the histogram has no false peaks.
estimate_bars <- function(runs) {
  values <- sort(unique(runs$estimate))
  span <- diff(range(values))
  gaps <- if (length(values) > 1) diff(values) else values / 100
  step <- if (is_whole(values)) 1 else min(gaps)
  n_bars <- min(max(2 * sqrt(nrow(runs)), 10), 40)
  width <- step * max(round(span / n_bars / step), 1)
  first <- values[[1]] - step / 2
  n <- tabulate((runs$estimate - first) %/% width + 1)
  ends <- first + width * seq_along(n)
  data.frame(panel = runs$panel[[1]], from = ends - width, to = ends, n = n)
}
