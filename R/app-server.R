# Each request from a browser gets one view of its visit in reply.

app_server <- function(room) {
  lines <- app_lines()
  pooled <- shiny::reactiveVal(room$tally)
  subscribe <- if (room$class) broadcast_tally(pooled)
  function(input, output, session) {
    send <- session$sendCustomMessage
    # On reconnecting, Shiny repeats the last request as an initial value.
    shiny::observeEvent(input$request, ignoreInit = TRUE, {
      shiny::req(is_request(input$request))
      visit <- handle_request(room, input$request)
      pooled(room$tally)
      if (is_action(input$request[["move"]], "simulate")) {
        send("monty-simulation", simulation_view(visit$simulation_seed))
      }
      send("monty-view", visit_view(visit, lines))
    })
    if (room$class) {
      subscribe(session)
      send(
        "monty-join",
        list(open = room$join$open, urls = as.list(room$join$urls))
      )
    }
  }
}

# Returns a function that subscribes a session to the reactive `tally`.
#
# Sending every game to every visitor would take time in proportion to the
# square of the class's size. So one observer sends at most one update a second.
broadcast_tally <- function(tally) {
  sessions <- list()
  send <- function(session, view) session$sendCustomMessage("monty-class", view)
  throttled <- shiny::throttle(tally, millis = 1000, domain = NULL)
  shiny::observeEvent(throttled(), domain = NULL, {
    lapply(sessions, send, class_view(tally()))
  })
  function(session) {
    sessions[[session$token]] <<- session
    session$onSessionEnded(function() sessions[[session$token]] <<- NULL)
    send(session, class_view(shiny::isolate(tally())))
  }
}
