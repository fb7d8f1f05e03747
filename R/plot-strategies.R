#' Plot the strategies of Monty Hall or the Big Deal
#'
#' @param object,x `strategy_result`. The result of [simulate_monty()],
#'   [solve_monty()], [simulate_big_deal()] or [solve_big_deal()].
#' @param type `character(1)`. `"rates"` is each strategy's share of wins, with
#'   its 95% interval and exact value. `"convergence"` is the running share,
#'   game by game; it needs a simulation with `keep_games = TRUE`.
#' @inheritParams autoplot.cl_result
#'
#' @inherit autoplot.cl_result return
#' @export
#' @examples
#' plot(simulate_big_deal(seed = 1))
#' plot(simulate_monty(1000, seed = 1), type = "convergence")
autoplot.strategy_result <- function(
  object,
  type = c("rates", "convergence"),
  ...
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, c("rates", "convergence"), "type", call)
  plot <- if (type == "rates") {
    rates_plot(object)
  } else {
    convergence_plot(object, call)
  }
  plot +
    scale_series(object$strategies, aesthetics = c("colour", "fill")) +
    ggplot2::labs(
      subtitle = paste0(
        describe_show(object$setup),
        ", ",
        describe_result(object)
      ),
      y = "Share of games won"
    )
}

#' @rdname autoplot.strategy_result
#' @export
plot.strategy_result <- plot.cl_board

rates_plot <- function(result) {
  rows <- summary(result)
  rows$strategy <- factor(rows$strategy, rows$strategy)
  labels <- paste0(rows$strategy, "\n", format_percent(signif(rows$prob, 3)))
  simulated <- if (is_simulation(result)) {
    list(
      ggplot2::geom_errorbar(
        ggplot2::aes(ymin = .data$exact, ymax = .data$exact),
        width = 0.8,
        linetype = "32",
        colour = ink
      ),
      ggplot2::geom_errorbar(
        ggplot2::aes(ymin = .data$lower, ymax = .data$upper),
        width = 0.12,
        colour = ink
      ),
      ggplot2::labs(
        caption = "Whiskers are 95% intervals. Dashed lines are exact."
      )
    )
  }
  ggplot2::ggplot(rows, ggplot2::aes(.data$strategy, .data$prob)) +
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$strategy),
      width = 0.6,
      alpha = 0.6
    ) +
    simulated +
    ggplot2::scale_x_discrete(labels = labels) +
    scale_share() +
    ggplot2::labs(title = "How often does each strategy win?", x = NULL) +
    theme_chart() +
    ggplot2::theme(
      legend.position = "none",
      axis.text.x = ggplot2::element_text(size = 11, colour = ink),
      panel.grid.major.x = ggplot2::element_blank()
    )
}

convergence_plot <- function(result, call) {
  games <- result[["games"]]
  if (is.null(games)) {
    abort(
      "argument",
      c(
        "{.code type = \"convergence\"} needs every game, and this result has
         none.",
        i = "Simulate with {.code keep_games = TRUE}."
      ),
      call
    )
  }
  # The axis is logarithmic, and so are the games shown.
  shown <- unique(round(nrow(games)^seq(0, 1, length.out = 1500)))
  running <- function(strategy) {
    prob <- cumsum(games[[strategy]])[shown] / shown
    data.frame(strategy = strategy, game = shown, prob = prob)
  }
  curves <- do.call(rbind, lapply(result$strategies, running))
  exact <- data.frame(strategy = result$strategies, prob = unname(result$exact))
  ggplot2::ggplot(
    curves,
    ggplot2::aes(.data$game, .data$prob, colour = .data$strategy)
  ) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$prob, colour = .data$strategy),
      data = exact,
      linetype = "32",
      show.legend = FALSE
    ) +
    (if (nrow(games) > 1) {
      ggplot2::geom_line(linewidth = 0.7)
    } else {
      ggplot2::geom_point()
    }) +
    ggplot2::scale_x_log10(breaks = 10^(0:8), labels = format_count) +
    ggplot2::scale_y_continuous(labels = format_percent, limits = c(0, 1)) +
    ggplot2::labs(
      title = "The share of wins settles as games add up",
      x = "Games played (log scale)",
      caption = "Dashed lines are the exact values."
    ) +
    theme_chart()
}
