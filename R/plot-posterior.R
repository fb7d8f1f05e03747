#' Plot a posterior, or its probability tree
#'
#' @param object,x `monty_posterior`. The result of [posterior_monty()].
#' @param type `character(1)`. `"bars"` shows the prior, the likelihood and the
#'   posterior side by side. `"tree"` shows where the prize might be and what
#'   the host might then do, and marks the branches that match what you saw. A
#'   tree can have up to 10 doors and one prize. If it would have more than 20
#'   branches, those that do not match are joined into one for each door.
#' @inheritParams autoplot.cl_result
#'
#' @inherit autoplot.cl_result return
#' @exportS3Method ggplot2::autoplot
#' @examples
#' posterior <- posterior_monty(pick = 1, opened = 3)
#' plot(posterior)
#' plot(posterior, type = "tree")
#'
#' plot(posterior_monty(1, 3, host = "fall"), type = "tree")
autoplot.monty_posterior <- function(object, type = c("bars", "tree"), ...) {
  call <- current_env()
  check_no_dots(restyle_hint)
  type <- check_choice(type, c("bars", "tree"), "type", call)
  if (!is_one_posterior(object)) {
    abort(
      "argument",
      c(
        "The rows or columns of this posterior have been changed.",
        i = "Plot one result of {.fn posterior_monty}, as it was returned."
      ),
      call
    )
  }
  plot <- if (type == "bars") bayes_plot(object) else tree_plot(object, call)
  about <- describe_observation(attr(object, "setup"))
  plot + ggplot2::labs(subtitle = wrap_subtitle(about))
}

#' @rdname autoplot.monty_posterior
#' @export
plot.monty_posterior <- plot.cl_board

bayes_plot <- function(posterior) {
  bars <- bayes_bars(posterior)
  roles <- rlang::set_names(c(series_colours(2), "grey60"), levels(bars$role))
  few <- nrow(posterior) <= 5
  n_prizes <- count_prizes(attr(posterior, "setup"))
  ggplot2::ggplot(bars, ggplot2::aes(.data$door, .data$value)) +
    # The outline keeps a bar visible among thousands.
    ggplot2::geom_col(
      ggplot2::aes(fill = .data$role, colour = .data$role),
      width = 0.7,
      linewidth = 0.3
    ) +
    (if (few) {
      ggplot2::geom_text(
        ggplot2::aes(label = format_fraction(.data$value)),
        vjust = -0.5,
        size = if (nrow(posterior) == 3) 3.8 else 3,
        colour = ink
      )
    }) +
    ggplot2::facet_wrap("step", scales = if (few) "fixed" else "free_y") +
    ggplot2::scale_fill_manual(
      name = NULL,
      values = roles,
      aesthetics = c("fill", "colour")
    ) +
    ggplot2::scale_x_continuous(breaks = door_breaks(nrow(posterior))) +
    ggplot2::scale_y_continuous(
      breaks = if (few) 0:4 / 4 else ggplot2::waiver(),
      expand = ggplot2::expansion(c(0.005, 0.12))
    ) +
    ggplot2::expand_limits(y = c(0, if (few) 1)) +
    ggplot2::labs(
      title = if (n_prizes > 1) {
        "Where are the prizes?"
      } else {
        "Where is the prize?"
      },
      x = "Door",
      y = "Probability",
      caption = paste0(
        "The posterior is prior times likelihood, scaled to sum to ",
        n_prizes,
        "."
      )
    ) +
    theme_chart() +
    theme_panels() +
    ggplot2::theme(panel.grid.major.x = ggplot2::element_blank())
}

# A row for each door and each step of Bayes' rule.
bayes_bars <- function(posterior) {
  setup <- attr(posterior, "setup")
  door <- posterior$door
  roles <- c("Your pick", "Still closed", "Opened")
  role <- ifelse(door == setup$pick, 1, 2 + door %in% setup$opened)
  steps <- c("Prior", "Likelihood", "Posterior")
  data.frame(
    step = factor(rep(steps, each = length(door)), steps),
    door = door,
    role = factor(roles[role], roles),
    value = unlist(posterior[tolower(steps)], use.names = FALSE)
  )
}

door_breaks <- function(n_doors) {
  if (n_doors <= 10) seq_len(n_doors) else pmax(pretty(c(1, n_doors), 3), 1)
}
