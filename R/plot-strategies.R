#' Plot the strategies of Monty Hall or the Big Deal
#'
#' If the host does not always offer the switch, the plot has two panels. One
#' counts all games, and the other counts only the games with an offer.
#'
#' @param object,x `strategy_result`. The result of [simulate_monty()],
#'   [solve_monty()], [simulate_big_deal()] or [solve_big_deal()].
#' @param type `character(1)`. `"rates"` shows each strategy's proportion of
#'   wins, with its 95% interval and exact value. `"convergence"` shows that
#'   proportion and its interval after each game, and needs a simulation with
#'   `keep_games = TRUE`.
#' @inheritParams autoplot.cl_result
#'
#' @inherit autoplot.cl_result return
#' @exportS3Method ggplot2::autoplot
#' @examples
#' # A 95% interval misses the exact value about one time in 20, and with this
#' # seed two of them do. repeat_games() shows how often that happens.
#' plot(simulate_big_deal(seed = 1))
#' plot(simulate_monty(1000, seed = 1), type = "convergence")
#' plot(solve_monty(host = "fall"))
autoplot.strategy_result <- function(
  object,
  type = c("rates", "convergence"),
  ...
) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, c("rates", "convergence"), "type", call)
  rates <- win_rates(object, call)
  plot <- if (type == "rates") {
    rates_plot(rates)
  } else {
    convergence_plot(object, rates, call)
  }
  about <- c(describe_show(object$setup), describe_result(object))
  plot +
    scale_series(object$strategies, aesthetics = c("colour", "fill")) +
    ggplot2::labs(
      subtitle = wrap_subtitle(toString(about)),
      y = "Proportion of games won"
    )
}

#' @rdname autoplot.strategy_result
#' @export
plot.strategy_result <- plot.cl_board

wrap_subtitle <- function(lines) {
  paste(strwrap(lines, 75), collapse = "\n")
}

panel_names <- c(all = "All games", offered = "Only games with an offer")

# A row for each strategy and panel, with `prob` and `exact`. A simulation also
# has `lower` and `upper`.
win_rates <- function(result, call) {
  rows <- summary(result)
  rates <- function(panel, prob, exact, n) {
    list2DF(c(
      list(
        panel = factor(rep(panel_names[[panel]], length(prob)), panel_names),
        strategy = factor(rows$strategy, rows$strategy),
        prob = prob,
        exact = unname(exact)
      ),
      if (is_simulation(result)) wilson_interval(prob, n)
    ))
  }
  overall <- rates("all", rows$prob, result$exact, result[["n_games"]])
  offered <- result$outcomes[["offered"]]
  if (all(offered) || is.na(rows$prob_if_offered[[1]])) {
    return(overall)
  }
  exact <- summary(monty_solution(result$setup, call))$prob_if_offered
  n_offers <- sum(result$outcomes[["n"]][offered])
  rbind(overall, rates("offered", rows$prob_if_offered, exact, n_offers))
}

facet_panels <- function(rates, scales) {
  if (length(unique(rates$panel)) > 1) {
    list(
      ggplot2::facet_wrap("panel", scales = scales),
      theme_panels()
    )
  }
}

theme_panels <- function() {
  ggplot2::theme(
    strip.text = ggplot2::element_text(size = 11, face = "bold", colour = ink),
    panel.spacing = ggplot2::unit(18, "pt")
  )
}

rates_plot <- function(rates) {
  rates$bar <- factor(seq_len(nrow(rates)))
  crowded <- nrow(rates) * max(nchar(levels(rates$strategy)), 5) > 60
  labels <- paste(
    rates$strategy,
    format_percent(signif(rates$prob, 3)),
    sep = if (crowded) ", " else "\n"
  )
  ggplot2::ggplot(rates, ggplot2::aes(.data$bar, .data$prob)) +
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$strategy),
      width = 0.6,
      alpha = 0.6
    ) +
    (if (!is.null(rates[["lower"]])) interval_layers()) +
    ggplot2::scale_x_discrete(
      labels = rlang::set_names(labels, rates$bar),
      guide = ggplot2::guide_axis(angle = if (crowded) 60 else 0)
    ) +
    scale_share() +
    ggplot2::labs(title = "How often does each strategy win?", x = NULL) +
    theme_chart() +
    facet_panels(rates, "free_x") +
    ggplot2::theme(
      legend.position = "none",
      axis.text.x = ggplot2::element_text(
        size = if (crowded) 9 else 11,
        colour = ink
      ),
      panel.grid.major.x = ggplot2::element_blank()
    )
}

interval_layers <- function() {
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

convergence_plot <- function(result, rates, call) {
  games <- kept_games(result, 'type = "convergence"', call)
  curves <- running_rates(games, rates)
  ggplot2::ggplot(
    curves,
    ggplot2::aes(.data$game, .data$prob, colour = .data$strategy)
  ) +
    ggplot2::geom_ribbon(
      ggplot2::aes(
        ymin = .data$lower,
        ymax = .data$upper,
        fill = .data$strategy
      ),
      colour = NA,
      alpha = 0.15,
      show.legend = FALSE
    ) +
    ggplot2::geom_hline(
      ggplot2::aes(yintercept = .data$exact, colour = .data$strategy),
      data = rates,
      linetype = "32",
      show.legend = FALSE
    ) +
    (if (all(table(curves$strategy, as.character(curves$panel)) > 1)) {
      ggplot2::geom_line(linewidth = 0.7)
    } else {
      ggplot2::geom_point()
    }) +
    ggplot2::scale_x_log10(breaks = 10^(0:8), labels = format_count) +
    ggplot2::scale_y_continuous(labels = format_percent, limits = c(0, 1)) +
    ggplot2::labs(
      title = "The proportion of wins settles as more games are played",
      x = "Games played (log scale)",
      caption = caption_of(
        "Each band is the 95% interval after each game.",
        "Dashed lines are the exact values."
      )
    ) +
    theme_chart() +
    facet_panels(rates, "fixed")
}

# A curve for each row of `rates`. The axis is logarithmic, and so is the
# spacing of the games shown.
running_rates <- function(games, rates) {
  shown <- unique(round(nrow(games)^seq(0, 1, length.out = 1500)))
  running <- function(strategy, panel) {
    won <- games[[strategy]]
    n <- shown
    if (panel == panel_names[["offered"]]) {
      won <- won & games$offered
      n <- cumsum(games$offered)[shown]
    }
    prob <- cumsum(won)[shown] / n
    limits <- wilson_interval(prob, n)
    data.frame(strategy, game = shown, prob, limits, panel)[n > 0, ]
  }
  strategies <- as.character(rates$strategy)
  do.call(rbind, unname(Map(running, strategies, rates$panel)))
}
