#' Seeds and reproducibility
#'
#' @description
#' A seed is a number that makes random results repeatable: the same seed gives
#' the same games. Call [set.seed()] first, or use a function's `seed` argument.
#'
#' * With `seed = NULL`, the call takes sixteen numbers from R's random number
#'   generator, and uses them to start the package's own generator, ChaCha8. So
#'   [set.seed()] controls the result, under any [RNGkind()], and two calls in a
#'   row give different games.
#' * With `seed = s`, the other arguments are evaluated first. Then the call is
#'   the same as `set.seed(s); f()`, except that it leaves R's generator as it
#'   found it. Use it for one call, never inside a loop: the loop would play the
#'   same game every time.
#'
#' @section What a seed promises:
#' A seed gives the same result in every release of the package, on every
#' computer, whatever `threads` and `keep_games` are. A longer simulation
#' begins with the games of a shorter one, and `play_*(seed = s)` is game 1 of
#' `simulate_*(seed = s)`. Outcomes that should be equally likely have exactly
#' the same probability. The probability of a weighted spin is right to about 15
#' decimal places, and that of a weighted draw in a game show to about 9.
#'
#' As with [set.seed()], the result of a seed depends on the kind of generator
#' that [RNGkind()] names. Two R sessions give the same result if they use the
#' same kind, as they do by default. Parallel workers often start with another:
#' see `vignette("teachers")`.
#'
#' In Monty Hall with a built-in host and no prior, [play_monty()] may open
#' different empty doors from game 1 of [simulate_monty()]. The prize, the pick,
#' the offer, and whether staying or switching wins are the same, but a strategy
#' of your own can give another result. Adding strategies or advisers never
#' changes a seed's games. The runs of [repeat_games()] are those of a loop of
#' `simulate_*()`.
#'
#' To write a program that gets the same games from ChaCha8, see the file
#' `stream.rs` in the package's source.
#'
#' @section Loops and batches:
#' By default, a loop of [play_cl()] and one call of [simulate_cl()] play
#' **different games after the first**, because each call takes sixteen new
#' numbers from R.
#'
#' With `rng = "r"`, each spin comes from R's generator, exactly as
#' `faces[sample.int(length(faces), 1)]` would draw it, and the players spin in
#' turn. A game written in plain R, a loop of [play_cl()] and [simulate_cl()]
#' then agree move for move, and leave R's generator in the same state. A
#' weighted spin is `faces[sample.int(length(faces), 1, prob = prob)]`. With
#' several spinners, it is drawn from the one in use. A missed turn draws
#' nothing. This uses one thread, and is slower, most of all under another
#' [RNGkind()] than R's default.
#'
#' @examples
#' set.seed(1)
#' first <- play_cl()
#' identical(first, play_cl(seed = 1))
#'
#' set.seed(1)
#' loop <- replicate(5, play_cl(rng = "r")$total_turns)
#' batch <- simulate_cl(5, rng = "r", seed = 1)
#' identical(loop, batch$games$total_turns)
#' @name randomness
NULL

check_seed <- function(seed, call, arg = "seed") {
  # set.seed() takes a time or a date as a number. A factor is refused, because
  # its number is only the position of its level.
  number <- mode(seed) == "numeric" || is.logical(seed)
  plain <- (number && !is.factor(seed)) ||
    (is.character(seed) && all(validEnc(seed)))
  value <- if (plain && length(seed) == 1) suppressWarnings(as.integer(seed))
  if (is.null(value) || is.na(value)) {
    most <- format_count(.Machine$integer.max)
    abort_argument(
      seed,
      arg,
      paste0("one number from -", most, " to ", most),
      call,
      hint = if (plain && length(seed) > 1) {
        "To join digits into one seed, use {.code paste(x, collapse = \"\")}."
      } else if (plain && any(grepl("[0-9]{10}|e[+]", seed))) {
        "For a longer ID, use its last nine digits."
      }
    )
  }
  value
}

# Evaluates `code` after set.seed(seed), then puts R's generator back.
with_seed <- function(seed, code, call = caller_env()) {
  if (is.null(seed)) {
    return(code)
  }
  seed <- check_seed(seed, call)
  global <- globalenv()
  saved <- global[[".Random.seed"]]
  on.exit(
    if (is.null(saved)) {
      rlang::env_unbind(global, ".Random.seed")
    } else {
      global[[".Random.seed"]] <- saved
    }
  )
  set.seed(seed)
  code
}

# Like with_seed(), but always with R's default generator, which is the one that
# a student's own R uses.
with_default_seed <- function(seed, code, call = caller_env()) {
  seeded <- function() {
    if (!is.null(seed)) {
      set.seed(check_seed(seed, call), "default", "default", "default")
    }
    code
  }
  with_seed(seed, seeded(), call)
}
