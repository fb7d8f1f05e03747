#' @section Three games, three verbs:
#'
#' |                    | One game          | Many games            | Exact |
#' |--------------------|-------------------|-----------------------|-------|
#' | Chutes and Ladders | [play_cl()]       | [simulate_cl()] | [solve_cl()] |
#' | Monty Hall     | [play_monty()] | [simulate_monty()] | [solve_monty()] |
#' | Big Deal | [play_big_deal()] | [simulate_big_deal()] | [solve_big_deal()] |
#'
#' [cl_rules()] sets house rules, and takes [your own][own_rules].
#' [solve_squares()] shows the Markov chain, and
#' [posterior_monty()] shows Bayes' rule. [repeat_games()], [games_needed()] and
#' [compare_games()] measure a simulation's error. To start an assignment, see
#' [use_homework()] or [use_lab()]. To set and mark one, see
#' `vignette("teachers")`.
#'
#' Every result is plain R data, so you can save it with [saveRDS()]. See
#' [randomness] for what a seed promises.
#'
#' @section Errors, warnings and messages:
#' You get a message when the package assumes something, a warning when a result
#' leaves something out (such as the games that did not finish), and an error
#' when a request is unclear or impossible. They inherit from
#' `chancegames_message`, `chancegames_warning` and `chancegames_error`. Each
#' also has a class for its cause:
#'
#' | `chancegames_error_` | Cause |
#' |---|---|
#' | `argument` | An argument has the wrong type or value. |
#' | `board` | A board is not valid. |
#' | `file` | A file cannot be read or written. |
#' | `unwinnable` | The last square cannot be reached from the start. |
#' | `impossible` | There is no such board, or no such observation. |
#' | `not_found` | The search for a board found none. |
#' | `repeated` | Two results share their random numbers. |
#' | `assignment` | A class's work does not fit the assignment. |
#' | `confine` | Students' code cannot be run safely here. |
#' | `package` | A suggested package is needed, and is not installed. |
#' | `limit`, `memory` | A request exceeds a limit, or needs too much memory. |
#'
#' | `chancegames_warning_` | Cause |
#' |---|---|
#' | `unfinished` | Some games end without a winner. |
#' | `slow_board` | Most games on a random board reach `max_rounds`. |
#' | `unclaimed`, `left_out` | A file has no owner, or a student has no row. |
#' | `unscored` | A student has no score yet. |
#' | `underflow` | A probability is too small for R to store. |
#'
#' | `chancegames_message_` | Cause |
#' |---|---|
#' | `assumed` | Part of a board or a roster was not stated, or not used. |
#' | `ignored`, `part_b_rules` | A rule, column or seed has no effect here. |
#' | `close` | A turn can have several spins, but "close" counts one spin. |
#' | `no_details` | The grades lack their details, so pages have no pictures. |
#' | `read_by_play` | A board was read by playing the student's game on it. |
#' | `unfinished` | A comparison counts the games that have no winner. |
#' | `rescaled` | A prior did not add up to 1. |
#' | `dropped`, `no_games` | A column, or the table of games, is not there. |
#' | `no_interval` | The games do not give a confidence interval. |
#' | `estimated`, `no_exact` | The exact values were not given, or not found. |
#' | `rough` | An approximation does not hold well. |
#' | `written`, `not_saved` | Files were written, or could not be. |
#' | `join`, `class_games` | How to join the app, and where its games are. |
#' | `rng_kind` | R's generator is not the default one. |
#'
#' @section Limits:
#' A call that exceeds a limit stops with an error that names the limit. In
#' these tables, 1e8 means 1 followed by 8 zeros.
#'
#' | Chutes and Ladders | Limit |
#' |---|---|
#' | Squares, to play | 1,000,000 |
#' | Squares, for [solve_cl()] | 40,000 |
#' | Squares, to draw | 10,000 |
#' | Squares, for [transition_matrix()] | 5,000 |
#' | Squares, for [design_board()] | 2,500 |
#' | Spinner faces, in all | 10,000 |
#' | Spinners in a game, and players with their own | 100 |
#' | Squares times distinct faces (times `streak`, to spin again) | 1e8 |
#' | `streak`, or without it the mean spins in a turn | 1,000 |
#' | Players | 1,000,000 |
#' | Different starts, for [solve_cl()] | 100 |
#' | Squares to the power of players, to solve with `bump` | 2,000,000 |
#' | [solve_squares()] and its relatives | 2e7 moves, and 3e10 steps of work |
#' | Their means | 1e150 turns, and 1e9 for [best_spinner()] |
#' | [A rule of your own][own_rules] | 1,000,000 outcomes, 10,000 spins deep |
#' | Its different chances, times the faces | 50,000 |
#' | Rows, for [win_chances()] and [solve_counts()] | 1,000,000 |
#' | [solve_counts()] | 2e7 numbers, and 1e11 steps of work |
#' | Players, for `positions` in [show_board()] | 12 |
#' | Frames, and width, for [animate_cl()] | 400, and 1,000 pixels |
#' | A board file | 20 MB; 10,000 bytes a line, except in JSON; 100 headers |
#' | A workbook | 20 million cells, and 400 MB unpacked |
#'
#' | The homework | Limit |
#' |---|---|
#' | Digits in a student ID | 9 |
#' | Games in a run of [answer_key()] or [use_homework()] | 1,000,000 |
#' | Games, for [check_play_cl()] | 1,000,000, and 1e7 players in all |
#' | Boards, for [check_random_board()] | 10,000 |
#' | Questions of your own | 20 |
#' | Students that [grade_homework()] marks at once | 128 |
#' | A student's process | 2 GB of memory, 1 GB of disk, 256 threads |
#' | A download, unpacked | 20,000 files, and 4 GB |
#' | A student's zip file, unpacked | 2,000 files, and 200 MB |
#' | A script, report, roster or table of marks | 20 MB |
#' | Rows of a roster or table of marks | 10,000 |
#'
#' | Game shows | Limit |
#' |---|---|
#' | Doors | 10,000 |
#' | Doors, and branches, in a probability tree | 10 and 20 |
#' | Cases, for your own functions: see [play_monty()] | 2,000,000 |
#' | Your own strategies or advisers | 100, of which 12 may give chances |
#' | Opened doors, or prizes, listed in a simulation | 1e7 |
#' | Shows, for [check_big_deal()] | 100,000 |
#' | Visitors that [monty_app()] remembers | 10,000 |
#'
#' | Every game | Limit |
#' |---|---|
#' | Games | 1e12 with `keep_games = FALSE` |
#' | Rows of any table | 1e8 |
#' | [repeat_games()] | 100,000 runs, 1e7 rows and 1e12 games; 12 panels |
#' | Paired games, for [compare_games()] | 1e7 |
#' | Threads | 1,024 |
#'
#' Long calls show a progress bar, and stop for Ctrl-C or Esc.
#'
#' @keywords internal
#' @importFrom rlang %||% .data caller_env current_env
#' @useDynLib chancegames, .registration = TRUE
"_PACKAGE"

#' Draw a result with ggplot2
#'
#' This is [ggplot2::autoplot()], so that you can use it without
#' `library(ggplot2)`.
#'
#' @name autoplot
#' @rawNamespace export(autoplot)
#' @keywords internal
NULL
