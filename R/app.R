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
#' It needs the shiny and bslib packages, and no internet connection.
#'
#' @details
#' [play_monty()] decides each game, in R. The browser is not told where the
#' prize is until the doors open, so reading the page's source does not help.
#'
#' Each browser tab is one visitor, with its own games and tally. The tally
#' lasts until you press Reset or close the tab. Reloading the page keeps it.
#'
#' If R does not answer for three seconds, the page says so. It reconnects by
#' itself, and the game goes on where it stopped. If you restart the app on the
#' same `port` of [shiny::runApp()], open pages keep their own tallies and begin
#' a new game.
#'
#' @section Playing with a class:
#' The app listens only on your own computer, so at first nobody else can open
#' it. To open it to the room:
#'
#' 1. Connect your computer to the same network as the students.
#' 2. Start the app with `host = "0.0.0.0"`, which accepts other computers. If
#'    your firewall asks, allow R to accept connections.
#'
#'    ```r
#'    app <- monty_app(class = TRUE)
#'    shiny::runApp(app, host = "0.0.0.0", port = 8642)
#'    ```
#' 3. Find your computer's IP address in its network settings. If it is
#'    `192.168.1.20`, the game is at `http://192.168.1.20:8642`.
#' 4. Open that address on the projector, and leave it on the first screen. That
#'    screen shows the address for students to type, and the class's tally,
#'    which changes as they play.
#'
#' There is no password and no encryption. Anyone who can reach your computer
#' can play, so stop the app after the lesson. It asks for no names. Some campus
#' and guest networks do not let one device reach another, so try it with a
#' phone before the lesson.
#'
#' Each finished game is counted once, even if a student reloads the page or
#' loses the connection. A student's Reset button clears only their own tally.
#' The class's tally is kept in the app object: run the same `app` again to
#' continue it, or call `monty_app()` again to start from zero. It is lost when
#' R quits.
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
#'   Each visitor then gets different games, even with a seed. The seed fixes
#'   the games of the first visitor to arrive, those of the second, and so on.
#'
#' @return A Shiny app object. Print it, or pass it to [shiny::runApp()], to
#'   start the game.
#' @seealso [play_monty()], [randomness].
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
  shiny::shinyApp(
    app_page(class),
    app_server(new_room(seed, class)),
    onStart = function() shiny::addResourcePath("chancegames", app_file())
  )
}

app_file <- function(...) {
  system.file("app", ..., package = "chancegames", mustWork = TRUE)
}

# What the host says. Each line has a recording, "say-<id>.mp3".
app_lines <- function() {
  utils::read.csv(app_file("lines.csv"), row.names = "id")
}
