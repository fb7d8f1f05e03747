#' Play Monty Hall in the browser
#'
#' @description
#' A game to click, made for a classroom projector and also for a phone. Pick
#' one of three doors, see the host open another, then stay or switch.
#'
#' Beside the doors, a tally compares your wins by staying and by switching with
#' the exact probabilities from [solve_monty()]. A button simulates 1,000 games
#' and plots the proportion of wins as the games add up. With `class = TRUE`,
#' everyone who opens the page also adds to one tally for the whole class.
#'
#' It needs the shiny and bslib packages, and no internet connection. With the
#' qrcode package, it also shows a QR code for students to scan.
#'
#' @details
#' [play_monty()] decides each game, in R. The browser is not told where the
#' prize is until the doors open, so reading the page's source does not help.
#'
#' Each browser tab is one visitor, with its own games and tally. The tally
#' lasts until you press Reset or close the tab. Reloading the page keeps it.
#'
#' If R does not answer for three seconds, the page says so. It reconnects by
#' itself, and the game goes on where it stopped. If you start a new app on the
#' same `port` of [shiny::runApp()], open pages keep their own tallies and go on
#' to games that they have not seen. A game that was unfinished does not count,
#' and the page says so.
#'
#' @section Playing with a class:
#' At first, only your own computer can open the app. To open it to the room:
#'
#' 1. Connect your computer to the same network as the students.
#' 2. Start the app with `host = "0.0.0.0"`, which accepts other computers. If
#'    your firewall asks, allow R to accept connections.
#'
#'    ```r
#'    app <- monty_app(class = TRUE)
#'    shiny::runApp(app, host = "0.0.0.0", port = 8642)
#'    ```
#' 3. Show the page on the projector. Its first screen has the address for
#'    students, its QR code, and the class's tally, which changes as they play.
#'    If your computer has several addresses, click the one that is on the
#'    students' network. R prints them too.
#' 4. If you play a game yourself, press Escape or "Class screen" to go back.
#'
#' There is no password and no encryption. Anyone who can reach your computer
#' can play, so stop the app after the lesson. It asks for no names. Some campus
#' and guest networks do not let one device reach another, so try it with a
#' phone before the lesson.
#'
#' Each finished game is counted once, even if a student reloads the page or
#' loses the connection. A student's Reset button clears only their own tally.
#' Run the same `app` again to continue the class's tally, or call `monty_app()`
#' again to start from zero.
#'
#' After the lesson, [class_games()] gives you a row for each game, to summarise
#' and plot. The games are saved as they are played, so this works even after
#' you restart R.
#'
#' @section Keyboard and screen readers:
#' Tab moves between the doors and buttons, and Enter or Space presses one. The
#' left and right arrow keys move between the closed doors, and the keys 1, 2
#' and 3 choose a door. The door that you pick shows "Wait" for a moment, so
#' that a double click does not count as staying.
#'
#' Doors are labelled and messages are announced for screen readers. The Sound
#' switch mutes the game, and the browser remembers it. Nothing moves if the
#' computer is set to reduce motion.
#'
#' @section The voice:
#' The narrator's voice is synthetic. It was made with the Piper speech
#' synthesiser and its `en_US-ljspeech-medium` voice. That voice's model card
#' says that it was trained from scratch on the LJ Speech data set, and gives
#' the data's licence as public domain. Only the recordings are in this package.
#'
#' @param ... Must be empty.
#' @param seed `numeric(1)`, `character(1)` or `NULL`. With a seed, every visit
#'   gets the same series of games and of simulations, and R's generator is left
#'   as it was. To see the series from its start again, open a new tab.
#'   Simulating does not change the games that follow. With `NULL`, the seeds
#'   come from R's generator, and visits differ.
#' @param class `logical(1)`. Whether to pool everyone's games in one tally.
#'   Each visitor then gets different games, even with a seed. The seed decides
#'   the games of the first visitor to arrive, those of the second, and so on.
#'
#' @return A Shiny app object. Print it, or pass it to [shiny::runApp()], to
#'   start the game.
#' @seealso [class_games()], [play_monty()], [randomness].
#' @export
#' @examplesIf rlang::is_installed(c("shiny", "bslib"))
#' app <- monty_app(seed = 1)
#' if (interactive()) {
#'   shiny::runApp(app)
#' }
monty_app <- function(..., seed = NULL, class = FALSE) {
  call <- current_env()
  check_no_dots()
  if (!is.null(seed)) {
    seed <- check_seed(seed, call)
  }
  class <- check_flag(class, "class", call)
  need_package(c("shiny", "bslib"), "The game", call)
  room <- new_room(seed, class, folder = class_folder())
  app <- shiny::shinyApp(
    app_pages(room),
    app_server(room),
    onStart = function() start_app(room),
    uiPattern = if (class) "/(class-games[.]csv|join[.]svg)?" else "/"
  )
  structure(app, class_record = room$record)
}

app_pages <- function(room) {
  page <- app_page(room$class)
  draw_qr <- qr_drawer()
  function(request) {
    switch(
      request$PATH_INFO,
      "/class-games.csv" = games_response(room$record),
      "/join.svg" = draw_qr(shiny::parseQueryString(request$QUERY_STRING)$url),
      page
    )
  }
}

start_app <- function(room) {
  shiny::addResourcePath("chancegames", app_file())
  if (room$class) {
    # An observer first runs when the server is listening.
    shiny::observe(domain = NULL, {
      room$join <- joining()
      inform_joining(room$join)
    })
    shiny::onStop(function() finish_record(room$record), session = NULL)
  }
}

app_file <- function(...) {
  system.file("app", ..., package = "chancegames", mustWork = TRUE)
}

# What the host says. Each line has a recording, "say-<id>.mp3".
app_lines <- function() {
  utils::read.csv(app_file("lines.csv"), row.names = "id")
}
