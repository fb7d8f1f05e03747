#' @section Three games, three verbs:
#'
#' |                    | One game          | Many games            | Exact |
#' |--------------------|-------------------|-----------------------|-------|
#' | Chutes and Ladders | [play_cl()]       | [simulate_cl()] | [solve_cl()] |
#' | Monty Hall     | [play_monty()] | [simulate_monty()] | [solve_monty()] |
#' | Big Deal | [play_big_deal()] | [simulate_big_deal()] | [solve_big_deal()] |
#'
#' Every result is plain R data, so it survives [saveRDS()], knitr's cache and
#' the trip to a parallel worker. See [randomness] for what a seed promises.
#'
#' @section Errors and warnings:
#' Errors inherit from `chancegames_error` and warnings from
#' `chancegames_warning`. Each also has a class for its cause:
#'
#' | `chancegames_error_` | Cause |
#' |---|---|
#' | `argument` | An argument has the wrong type or value. |
#' | `board` | A board is not valid. |
#' | `file` | A file cannot be read or written. |
#' | `unwinnable` | The last square cannot be reached from the start. |
#' | `impossible`, `not_found` | No random board exists, or none was found. |
#' | `package` | A suggested package is needed, and is not installed. |
#' | `limit`, `memory` | A request is past a limit below, or past the memory. |
#'
#' | `chancegames_warning_` | Cause |
#' |---|---|
#' | `unfinished` | A game ended without a winner. |
#' | `slow_board` | A random board's typical game outlasts `max_rounds`. |
#' | `repeated` | Games that should differ are all the same one. |
#'
#' @section Limits:
#'
#' | What | Limit |
#' |---|---|
#' | Squares, to play | 1,000,000 |
#' | Squares, to solve | 40,000 |
#' | Squares, to draw | 10,000 |
#' | Squares, for [transition_matrix()] | 5,000 |
#' | Spinner faces | 10,000, and squares times distinct faces at most 1e8 |
#' | Players | 1,000,000 |
#' | Doors | 10,000 |
#' | Games | 1e12 with `keep_games = FALSE` |
#' | Rows of any table | 1e8 |
#' | Board file | 20 MB; 10,000 bytes a line; 20 million cells a workbook |
#'
#' Long calls show a progress bar, and stop for Ctrl-C or Esc.
#'
#' @keywords internal
#' @importFrom rlang %||% .data caller_env current_env
#' @useDynLib chancegames, .registration = TRUE
"_PACKAGE"

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot

# State of the session: prebuilt defaults and recently checked set-ups.
the <- new.env(parent = emptyenv())

.onLoad <- function(libname, pkgname) {
  the$threads <- min(2, native_cores())
  the$limits <- native_limits()
  the$standard_board <- standard_board("classic")
  the$rules <- cl_rules("stay")
  the$recent <- list()
}
