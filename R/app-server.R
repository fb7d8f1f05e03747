app_n_games <- 1000

app_server <- function(seed) {
  force(seed)
  lines <- app_lines()
  function(input, output, session) {
    # Games and simulations have a stream each, so neither moves the other.
    seeds <- split_seed(seed)
    visit <- shiny::reactiveVal(new_visit(seeds[[1]]))
    shiny::observeEvent(input$move, visit(make_move(visit(), input$move)))
    shiny::observe(
      session$sendCustomMessage("monty-view", visit_view(visit(), lines))
    )
    serve_simulations(input, output, session, seeds[[2]])
  }
}

serve_simulations <- function(input, output, session, seed) {
  next_seed <- shiny::reactiveVal(seed)
  sim <- shiny::eventReactive(input$simulate, {
    seeds <- split_seed(next_seed())
    next_seed(seeds[[2]])
    simulate_monty(app_n_games, threads = 1, seed = seeds[[1]])
  })
  output$simulated <- shiny::renderText(simulation_sentence(sim()))
  output$convergence <- shiny::renderPlot(
    simulation_plot(sim(), session$clientData$output_convergence_width),
    alt = "The running share of wins by staying and by switching."
  )
}

simulation_sentence <- function(sim) {
  wins <- summary(sim)$wins
  paste0("Staying won ", wins[[1]], ", and switching ", wins[[2]], ".")
}

# The lettering grows with the plot's `width` in pixels, for the back row.
simulation_plot <- function(sim, width) {
  size <- max(13, width / 24)
  autoplot(sim, type = "convergence") +
    ggplot2::geom_line(linewidth = size / 17) +
    ggplot2::labs(title = NULL, subtitle = NULL, y = NULL) +
    ggplot2::theme(
      text = ggplot2::element_text(size = size),
      axis.text = ggplot2::element_text(colour = ink),
      legend.position = "top",
      legend.text = ggplot2::element_text(size = size),
      legend.key.width = ggplot2::unit(1.5 * size, "pt"),
      legend.margin = ggplot2::margin(),
      legend.box.spacing = ggplot2::unit(2, "pt"),
      plot.margin = ggplot2::margin(2, size, 2, 2)
    )
}
