#' @export
print.cl_check <- function(x, ...) {
  width <- min(getOption("width"), 80)
  verdict <- if (x$ok) "passed" else "failed"
  cat_lines(
    paste("Check of a Chutes and Ladders function:", verdict),
    describe_setup(x$setup),
    strwrap(describe_check(x), width)
  )
  for (problem in c(x$problems, sprintf("Note: %s", x$notes))) {
    cat_lines("", strwrap(problem, width, initial = "* ", prefix = "  "))
  }
  if (!is.null(x$seed)) {
    cat_lines(
      "",
      "To play that game again, with your function's name for my_game:",
      paste0("  set.seed(", x$seed, "); my_game()")
    )
  }
  if (!is.null(x$game)) {
    cat_right_moves(x$game, width)
  }
  invisible(x)
}

describe_check <- function(check) {
  games <- count_of(check$n_games, "game")
  if (check$n_games == 0) {
    "No game could be compared."
  } else if (check$method == "moves") {
    paste0(
      "Compared ",
      games,
      " with the right ones, seed by seed.",
      if (check$ok) " All agree."
    )
  } else {
    paste0(
      "Tested the results of ",
      games,
      " by statistics, as the function does not spin as play_cl(rng = \"r\")",
      " does.",
      if (check$ok) " They look right, but a small mistake could go unseen."
    )
  }
}

cat_right_moves <- function(game, width) {
  moves <- game$moves
  squares <- ifelse(
    moves$landed == moves$square,
    moves$square,
    paste0(moves$landed, "->", moves$square)
  )
  steps <- paste0("(", moves$spin, ")", squares)
  cat_lines(
    "",
    strwrap(
      paste0(
        "The right moves, as (spin)square, if each spin is ",
        word_spin(game$setup$spinner),
        ":"
      ),
      width
    )
  )
  for (player in seq_len(min(game$setup$n_players, 6))) {
    own <- steps[moves$player == player]
    more <- if (length(own) > 150) "..."
    text <- paste(c(utils::head(own, 150), more), collapse = " ")
    label <- paste0("  Player ", player, ": ")
    cat_lines(strwrap(text, width, initial = label, prefix = "    "))
  }
  cat_lines(describe_ending(game), "The whole table is in `$game$moves`.")
}
