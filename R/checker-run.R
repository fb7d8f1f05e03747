# Runs a student's function, whatever it does.

# Plays a game for each seed, up to the first `failure`. Returns the run, with
# its first `warning` and the number of characters `printed`.
play_their_games <- function(fun, seeds, setup, clock) {
  fun <- guard_function(fun, clock)
  results <- matrix(0, length(seeds), 1 + 3 * setup$n_players)
  marks <- numeric(length(seeds))
  run <- list(seeds = seeds, printed = 0)
  n_played <- 0
  output <- hide_output()
  on.exit(output$restore())
  cli::cli_progress_bar("Playing your games", total = length(seeds))
  for (i in seq_along(seeds)) {
    cli::cli_progress_update()
    game <- play_patiently(fun, seeds[[i]], clock)
    row <- if (game$ending == "returned") {
      read_result(game$value, setup$n_players)
    }
    if (!is.numeric(row)) {
      run$failure <- c(game, list(seed = seeds[[i]], shape = row))
      break
    }
    if (!is.null(game$warning) && row[[1]] != 0 && is.null(run$warning)) {
      run$warning <- list(text = game$warning, seed = seeds[[i]])
    }
    results[i, ] <- row
    marks[[i]] <- game$mark
    run$printed <- run$printed + game$printed
    n_played <- i
  }
  run$printed <- run$printed + output$size()
  first_games(c(run, list(results = results, marks = marks)), n_played)
}

# Diverts printing to a file, until `restore()`.
hide_output <- function() {
  path <- tempfile()
  depth <- sink.number()
  sink(path)
  list(
    size = function() {
      flush(stdout())
      file.size(path)
    },
    restore = function() {
      while (sink.number() > depth) {
        sink()
      }
      unlink(path)
    }
  )
}

# One call of `fun`. Its `ending` is "returned", "error" or "late".
play_once <- function(fun, seed, clock, seconds) {
  game <- list(ending = "returned", printed = 0, seconds = seconds)
  set.seed(seed)
  on.exit(stop_clock())
  value <- tryCatch(
    withCallingHandlers(
      {
        start_clock(clock, seconds)
        value <- fun()
        stop_clock()
        value
      },
      warning = function(cnd) {
        game$warning <<- game$warning %||% condition_text(cnd)
        tryInvokeRestart("muffleWarning")
      },
      message = function(cnd) {
        game$printed <<- game$printed + sum(nchar(cnd$message, "bytes"))
        tryInvokeRestart("muffleMessage")
      }
    ),
    chancegames_late = function(cnd) game$ending <<- "late",
    error = function(cnd) {
      stop_clock()
      game$ending <<- if (time_left(clock) <= 0) "late" else "error"
      cnd
    }
  )
  c(game, list(value = value, mark = generator_mark()))
}

# A condition's message, as one line of plain text.
condition_text <- function(cnd) {
  text <- paste(conditionMessage(cnd), collapse = " ")
  text <- cli::ansi_strip(iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte"))
  text <- trimws(gsub("[[:space:][:cntrl:]]+", " ", text))
  if (nchar(text) > 300) paste0(substr(text, 1, 297), "...") else text
}

word_failure <- function(failure, fun, prepared) {
  what <- switch(
    failure$ending,
    returned = paste0(failure$shape, "."),
    error = paste0(
      "stopped with the error \"",
      condition_text(failure$value),
      "\".",
      word_needed_arguments(fun)
    ),
    late = word_late(failure, prepared)
  )
  paste0(after_seed(failure$seed), " your function ", what)
}

after_seed <- function(seed) {
  paste0("After `set.seed(", seed, ")`,")
}

word_needed_arguments <- function(fun) {
  defaults <- as.list(formals(fun))
  needed <- names(defaults)[vapply(defaults, rlang::is_missing, TRUE)]
  needed <- setdiff(needed, "...")
  if (length(needed) > 0) {
    paste0(
      " It is called with no arguments, so give ",
      paste0("`", needed, "`", collapse = " and "),
      " a default, or pass `function() my_game(",
      paste0(needed, " = ...", collapse = ", "),
      ")`."
    )
  }
}

word_late <- function(failure, prepared) {
  setup <- prepared$setup
  game <- right_game(setup, seed = failure$seed)
  last <- game$moves[nrow(game$moves), ]
  advice <- if (game$ending == "max_rounds") {
    "It must stop after `max_rounds` rounds, with `winner = NA`."
  } else if (length(prepared$traps) > 0) {
    paste0(
      "In this set-up a player can be stuck for good (on ",
      format_some(prepared$traps),
      "). When every player is, stop with `winner = NA`."
    )
  } else {
    paste0(
      "Check that its loop ends when a player reaches square ",
      format_count(n_squares(setup$board)),
      if (last$landed != last$square) {
        paste0(
          ". The right game ends with the ladder from ",
          last$landed,
          ", so test for a win after the jump."
        )
      } else {
        ", by a spin or by a ladder."
      }
    )
  }
  paste(
    "did not return within",
    paste0(count_of(signif(failure$seconds, 2), "second"), "."),
    advice,
    "If it is only slow, raise `time_limit`."
  )
}

word_noise <- function(run) {
  each <- run$printed / max(length(run$seeds), 1)
  c(
    if (!is.null(run$warning)) {
      paste0(
        after_seed(run$warning$seed),
        " your function gave the warning \"",
        run$warning$text,
        "\". Find its cause: a warning is often the sign of a mistake."
      )
    },
    if (each > 2000 && is.null(run$failure)) {
      paste(
        "Your function prints about",
        format_count(signif(each, 2)),
        "characters a game, which would flood a simulation. Remove its calls",
        "to `print()`, `cat()` and `message()`, or turn them off by default."
      )
    }
  )
}
