# Serves the Monty Hall game to this computer only. Run by `make play`.
#
# The port is the same each time, so that an open page reconnects after a
# restart. `make play PORT=8080` chooses another.

port <- c(commandArgs(trailingOnly = TRUE), "8642")[[1]]
if (!port %in% 1:65535) {
  stop("PORT must be a whole number from 1 to 65535.", call. = FALSE)
}
has_screen <- Sys.info()[["sysname"]] != "Linux" ||
  any(nzchar(Sys.getenv(c("DISPLAY", "WAYLAND_DISPLAY"))))

announce <- function(url) {
  message("Open ", url, " in a browser. Ctrl-C stops the game.")
  if (has_screen && !identical(getOption("browser"), "")) {
    utils::browseURL(url)
  }
}

explain_port <- function(error) {
  if (grepl("Failed to create server", conditionMessage(error))) {
    stop(
      "Port ",
      port,
      " is not available. Stop the program that is using it, or choose ",
      "another port, as in `make play PORT=8080`.",
      call. = FALSE
    )
  }
}

withCallingHandlers(
  shiny::runApp(
    chancegames::monty_app(),
    host = "127.0.0.1",
    port = as.integer(port),
    launch.browser = announce,
    quiet = TRUE
  ),
  error = explain_port
)
