#' Play Monty Hall in the browser
#'
#' @description
#' A game to click, made for a classroom projector and also for a phone. Pick
#' one of three doors, see the host open another, then stay or switch.
#'
#' Beside the doors, a tally compares your wins by staying and by switching with
#' the exact chances from [solve_monty()]. A button simulates 1,000 games and
#' plots how the shares of wins settle.
#'
#' It needs the shiny and bslib packages, and no internet connection.
#'
#' @details
#' [play_monty()] decides each game, in R. The browser is not told where the
#' prize is until the doors open, so reading the page's source does not help.
#'
#' Each visitor has their own games and tally. Reloading the page starts afresh.
#'
#' @section Keyboard and screen readers:
#' Tab moves between the doors and buttons, and Enter or Space presses one. The
#' keys 1, 2 and 3 choose a door. Doors are labelled and messages are announced
#' for screen readers. The Sound switch mutes the game, and nothing moves if the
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
#'   as it was. Simulating does not change the games that follow. With `NULL`,
#'   each visit takes its own seed from R's generator.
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
monty_app <- function(..., seed = NULL) {
  call <- current_env()
  check_no_dots()
  if (!is.null(seed)) {
    seed <- check_seed(seed, call)
  }
  check_app_packages(c("shiny", "bslib"), call)
  shiny::shinyApp(
    app_page(),
    app_server(seed),
    onStart = function() shiny::addResourcePath("chancegames", app_file())
  )
}

check_app_packages <- function(packages, call) {
  absent <- packages[!vapply(packages, has_app_package, TRUE)]
  if (length(absent) > 0) {
    abort(
      "package",
      c(
        "The game needs the {.pkg {absent}} package{?s}.",
        i = "Run {.code install.packages({deparse(absent)})}, then try again."
      ),
      call
    )
  }
}

has_app_package <- function(package) {
  requireNamespace(package, quietly = TRUE)
}

app_file <- function(...) {
  system.file("app", ..., package = "chancegames", mustWork = TRUE)
}

# What the host says. Each line has a recording, "say-<id>.mp3".
app_lines <- function() {
  utils::read.csv(app_file("lines.csv"), row.names = "id")
}
