# The chart of a simulation. It is an SVG, and R sends only its two lines. If R
# drew a ggplot for each student, it could not answer anyone's moves while it
# was drawing.

app_n_games <- 1000

simulation_view <- function(seed) {
  games <- simulate_monty(app_n_games, threads = 1, seed = seed)$games
  list(
    sentence = sprintf(
      "Staying won %d, and switching %d.",
      sum(games$stay),
      sum(games$switch)
    ),
    lines = lapply(games[c("stay", "switch")], running_points)
  )
}

# Positions are percentages of the chart's width and height, from its top left.
chart_x <- function(game) 100 * log(game) / log(app_n_games)

chart_y <- function(prob) 100 * (1 - prob)

running_points <- function(won) {
  game <- seq_along(won)
  points <- sprintf("%.2f,%.2f", chart_x(game), chart_y(cumsum(won) / game))
  paste(points, collapse = " ")
}

chart_svg <- function(strategies) {
  games <- 10^(0:log10(app_n_games))
  probs <- 0:4 / 4
  svg_tag(
    "svg",
    id = "convergence",
    role = "img",
    `aria-label` = paste(
      "The proportion of wins so far, by staying and by switching.",
      "Dashed lines mark the exact probabilities, 1/3 and 2/3."
    ),
    unname(Map(vertical_line, chart_x(games), format_count(games))),
    unname(Map(horizontal_line, chart_y(probs), format_percent(probs))),
    lapply(strategies, strategy_lines)
  )
}

vertical_line <- function(x, label) {
  x <- svg_percent(x)
  svg_tag(
    "g",
    class = "x-axis",
    svg_tag("line", x1 = x, x2 = x, y2 = "100%"),
    svg_tag("text", x = x, y = "100%", dy = "1.2em", label)
  )
}

horizontal_line <- function(y, label, side = "left") {
  y <- svg_percent(y)
  x <- if (side == "left") "0" else "100%"
  dx <- if (side == "left") "-0.4em" else "0.3em"
  svg_tag(
    "g",
    class = paste0("y-", side),
    svg_tag("line", x2 = "100%", y1 = y, y2 = y),
    svg_tag("text", x = x, y = y, dx = dx, dy = "0.35em", label)
  )
}

strategy_lines <- function(strategy) {
  svg_tag(
    "g",
    style = strategy$style,
    horizontal_line(chart_y(strategy$exact), strategy$fraction, "right"),
    svg_tag(
      "svg",
      viewBox = "0 0 100 100",
      preserveAspectRatio = "none",
      svg_tag("polyline", id = paste0("line-", strategy$name))
    )
  )
}

svg_percent <- function(x) sprintf("%.2f%%", x)

svg_tag <- function(name, ...) shiny::tag(name, list(...))
