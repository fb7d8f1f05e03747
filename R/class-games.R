#' The games that a class played
#'
#' `monty_app(class = TRUE)` keeps a row for each game that the class finishes.
#' `class_games()` gives you those rows. `summary()` and `plot()` compare the
#' wins by staying and by switching with the exact probabilities.
#'
#' Each game is also added to a CSV file as it ends, so nothing is lost if R
#' quits. A message tells you if the file cannot be written. The files are in
#' the folder `tools::R_user_dir("chancegames")`, and you may delete them. The
#' app's first screen has a link to the same table.
#'
#' `rbind()` joins the games of several classes. It numbers each class's games
#' and players after those of the classes before it, so that two players never
#' share a number. Tables with no game number in common, such as two parts of
#' one class, keep their numbers.
#'
#' @param x `shiny.appobj`, `character(1)` or `NULL`. An app from [monty_app()],
#'   or the path of its CSV file. `NULL` means the class that began most
#'   recently on this computer. For `plot()`, the result of `class_games()`.
#' @param object `monty_class_games`. The result of `class_games()`.
#' @param ... For `rbind()`, results of `class_games()`. Otherwise it must be
#'   empty.
#'
#' @return A data frame of class `monty_class_games`, with a row for each game:
#'
#'   | Column | Meaning |
#'   |---|---|
#'   | `game` | The games are numbered in the order that they ended. |
#'   | `player` | The browser tabs are numbered in the order that they joined. |
#'   | `pick`, `opened`, `final`, `prize` | The doors, as in [play_monty()]. |
#'   | `strategy` | `"stay"` or `"switch"`. |
#'   | `won` | Whether the player won the prize. |
#'
#'   `summary()` has a row for each strategy, with its `wins` in `n` games, the
#'   proportion `prob`, the limits `lower` and `upper` of a 95% [confidence
#'   interval][confint.cl_result], and the `exact` probability. `autoplot()`
#'   returns a ggplot, and `plot()` draws it.
#' @export
#' @examples
#' # These are simulated games. After a lesson, call class_games().
#' path <- system.file("extdata", "app", "games.csv", package = "chancegames")
#' games <- class_games(path)
#' head(games)
#' summary(games)
#' plot(games)
class_games <- function(x = NULL) {
  call <- current_env()
  record <- attr(x, "class_record")
  if (!is.null(record)) {
    recorded_games(record)
  } else if (is.null(x)) {
    latest_class_games(call)
  } else if (rlang::is_string(x) && nzchar(x)) {
    read_class_games(x, call)
  } else {
    wanted <- "an app from monty_app(class = TRUE), or the path of a CSV file"
    abort_argument(x, "x", wanted, call)
  }
}

class_columns <- list(
  game = integer(),
  player = integer(),
  pick = integer(),
  opened = integer(),
  final = integer(),
  prize = integer(),
  strategy = character(),
  won = logical()
)

new_class_games <- function(columns) {
  structure(list2DF(columns), class = c("monty_class_games", "data.frame"))
}

# Each new app has a file of its own, so a restart can split a lesson. A file's
# name says when its class began, whenever it was last saved.
latest_class_games <- function(call) {
  record <- the$class_record
  named <- "^monty-[0-9]{4}-[-0-9a-f]+[.]csv$"
  paths <- union(
    record$path,
    list.files(class_folder(), named, full.names = TRUE)
  )
  path <- utils::tail(
    paths[order(basename(as.character(paths)), method = "radix")],
    1
  )
  if (length(path) == 0) {
    hint <- "Start a game with {.code monty_app(class = TRUE)}."
    abort("file", c("No class has played on this computer.", i = hint), call)
  }
  same_day <- startsWith(basename(paths), substr(basename(path), 1, 16))
  others <- paths[same_day & basename(paths) != basename(path)]
  inform(
    "assumed",
    paste("These are the latest class's games, from", path),
    if (length(others) > 0) {
      c("To add others from that day, read these and use rbind():", others)
    }
  )
  # This session may have games that it could not save.
  if (basename(path) == basename(record$path %||% "")) {
    recorded_games(record)
  } else {
    read_class_games(path, call)
  }
}

read_class_games <- function(path, call) {
  names <- names(class_columns)
  tables <- lapply(read_grids(path, "x", call), table_in_grid, "prize")
  table <- Find(\(table) all(names %in% names(table)), tables)
  if (is.null(table)) {
    problem <- "{.file {as_utf8(path)}} must have the columns {.field {names}}."
    abort("file", problem, call)
  }
  read <- function(name) {
    text <- tolower(table[[name]])
    values <- switch(
      name,
      game = ,
      player = strtoi(text, 10),
      strategy = c("stay", "switch")[match(text, c("stay", "switch"))],
      won = as.logical(text),
      match(text, 1:3)
    )
    if (anyNA(values)) {
      problem <- "Game {which(is.na(values))[[1]]} of {.file {as_utf8(path)}}
                  has {describe(table[[name]][is.na(values)][[1]])} as its
                  {.field {name}}, which is not possible."
      abort("file", problem, call)
    }
    values
  }
  new_class_games(lapply(rlang::set_names(names), read))
}

#' @rdname class_games
#' @export
rbind.monty_class_games <- function(...) {
  parts <- list(...)
  so_far <- list(game = 0L, player = 0L)
  for (i in which(vapply(parts, is.data.frame, TRUE))) {
    numbers <- parts[[i]][["game"]]
    is_another_class <- is.null(numbers) || any(numbers %in% so_far$game)
    numbered <- names(Filter(is.numeric, parts[[i]]))
    for (name in intersect(names(so_far), numbered)) {
      if (is_another_class) {
        parts[[i]][[name]] <- parts[[i]][[name]] +
          max(so_far[[name]], na.rm = TRUE)
      }
      so_far[[name]] <- c(so_far[[name]], parts[[i]][[name]])
    }
  }
  do.call(rbind.data.frame, parts)
}

#' @rdname class_games
#' @export
summary.monty_class_games <- function(object, ...) {
  check_no_dots()
  class_rates(object, current_env())
}

class_rates <- function(games, call) {
  if (!all(c("strategy", "won") %in% names(games))) {
    problem <- "These games need their columns {.field strategy} and
                {.field won}."
    abort("argument", problem, call)
  }
  exact <- solve_monty()$exact
  strategy <- factor(games$strategy, names(exact))
  n <- tabulate(strategy, length(exact))
  wins <- tabulate(strategy[games$won], length(exact))
  prob <- wins / replace(n, n == 0, NA)
  data.frame(
    strategy = names(exact),
    wins,
    n,
    prob,
    wilson_interval(prob, n),
    exact = unname(exact)
  )
}

#' @rdname class_games
#' @exportS3Method ggplot2::autoplot
autoplot.monty_class_games <- function(object, ...) {
  call <- current_env()
  check_no_dots(restyle_hint)
  rates <- class_rates(object, call)
  if (sum(rates$n) == 0) {
    abort("argument", "There are no games to plot.", call)
  }
  subtitle <- sprintf(
    "The class stayed in %s, and switched in %s",
    count_of(rates$n[[1]], "game"),
    format_count(rates$n[[2]])
  )
  strategies <- rates$strategy
  rates$strategy <- factor(strategies, strategies)
  rates_plot(rates[rates$n > 0, ]) +
    scale_series(strategies, aesthetics = "fill") +
    ggplot2::labs(subtitle = subtitle, y = "Proportion of games won")
}

#' @rdname class_games
#' @export
plot.monty_class_games <- function(x, ...) {
  draw(autoplot(x, ...))
}
