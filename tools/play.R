# Serves the Monty Hall game to this computer only. Run by `make play`.
# `make play PORT=8080` chooses the port.

port <- commandArgs(trailingOnly = TRUE)
has_screen <- Sys.info()[["sysname"]] != "Linux" ||
  any(nzchar(Sys.getenv(c("DISPLAY", "WAYLAND_DISPLAY"))))

message("Open the address below in a browser. Ctrl-C stops the game.")
shiny::runApp(
  chancegames::monty_app(),
  host = "127.0.0.1",
  port = if (length(port) > 0) as.integer(port),
  launch.browser = has_screen && !identical(getOption("browser"), "")
)
