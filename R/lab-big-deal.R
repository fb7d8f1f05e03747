#' Check a home-made Big Deal
#'
#' @description
#' Calls your own function many times, and checks that every show follows
#' [the rules][play_big_deal]:
#'
#' * Each prize is behind one curtain, and the contestants pick different ones.
#' * Monty opens the picked curtain that has the smaller prize.
#' * Each adviser is counted as right only if their advice wins the grand prize.
#'
#' Then it tests that the six arrangements of the prizes, the six pairs of picks
#' and Frank's three guesses are equally likely, and do not depend on each
#' other. Those tests fail a right function at most once in 1,000 checks. They
#' can miss a small bias, especially with few shows.
#'
#' If your function gives an error or never ends, the check lists that as a
#' problem in its report. What your function prints is hidden.
#'
#' @param fun `function`. Plays one show when it is called with no arguments. It
#'   returns a list:
#'
#'   | Field | Meaning |
#'   |---|---|
#'   | `prizes` | `"grand"`, `"second"` and `"third"`, in the curtains' order. |
#'   | `picks` | The first and the second contestant's curtains. |
#'   | `opened` | The curtain that Monty opens. |
#'   | `frank` | The curtain that Frank guessed. It may be called `guess`. |
#'   | `right` | `TRUE` or `FALSE` for Jane, Betty, Frank and Fred, by name. |
#' @param ... Must be empty, except that `as.data.frame()` ignores it. Give the
#'   arguments after it by name.
#' @param n_games `numeric(1)`. The number of shows to play, at most 100,000.
#' @param seed `numeric(1)`, `character(1)` or `NULL`. A seed that makes the
#'   check repeatable.
#' @param time_limit `numeric(1)` or `NULL`. The seconds that one call may take.
#'   `NULL` means 10.
#'
#' @return A list of class `lab_check`, which prints as a report.
#'   `as.data.frame()` gives its main fields as one row.
#'
#'   | Field | Meaning |
#'   |---|---|
#'   | `ok` | Whether the check found nothing wrong. |
#'   | `problems` | A sentence or two for each thing that is wrong. |
#'   | `notes` | Advice that does not affect `ok`. |
#'   | `seed` | The seed that shows the first problem, or `NULL`. |
#'   | `replay` | Lines of code that show the problems. |
#'   | `subject`, `tried` | What was checked, and how, in words. |
#' @seealso [use_lab()] to start the lab, and [check_monty()].
#' @export
#' @examples
#' check_big_deal(play_big_deal, n_games = 200, seed = 1)
#'
#' # This Monty always opens the first contestant's curtain.
#' hasty <- function() {
#'   show <- play_big_deal()
#'   show$opened <- show$picks[1]
#'   show
#' }
#' check_big_deal(hasty, n_games = 200, seed = 1)
check_big_deal <- function(
  fun,
  ...,
  n_games = 2000,
  seed = NULL,
  time_limit = NULL
) {
  call <- current_env()
  check_given(fun = missing(fun))
  check_no_dots()
  check_student_function(fun, "plays one show", "check_big_deal(my_show)", call)
  n_games <- check_number(n_games, "n_games", call, limit = 1e5)
  seconds <- list(call = check_time_limit(time_limit, call) %||% 10, run = Inf)
  code <- list(play_show = substitute(fun))
  student <- local_student(list(play_show = fun), code, parent.frame())
  seeds <- with_seed(seed, draw_seeds(n_games))
  trial <- with_seed(seeds[[1]], try_shows(student, seconds, seeds))
  tried <- if (trial$judged) {
    paste0("Checked ", count_of(n_games, "show"), ".")
  } else {
    "The shows could not be checked."
  }
  new_lab_check("a Big Deal function", tried, list(trial))
}

try_shows <- function(student, seconds, seeds = draw_seeds(2000)) {
  run <- call_lab_function(
    student,
    "play_show",
    list(),
    seeds,
    "read_show",
    seconds
  )
  unjudged <- run_finding(run, run$call, "shows")
  findings <- if (is.null(unjudged)) {
    judge_shows(run, run$call)
  } else {
    list(unjudged)
  }
  list(findings = findings, runs = list(run), judged = is.null(unjudged))
}

# Text as a student may have written it, in any letter case.
folded <- function(x) {
  if (is.character(x) || is.factor(x)) tolower(trimws(as_utf8(x)))
}

read_show <- function(value) {
  if (!is.list(value)) {
    fields <- "`list(prizes = , picks = , opened = , frank = , right = )`"
    return(unusable("form", value, wanted = paste("return", fields)))
  }
  field <- function(...) .subset(value, match(c(...), folded(names(value))))
  frank <- field("frank", "guess")
  given <- c(
    field("prizes", "picks", "opened"),
    list(frank[[1]] %||% frank[[2]])
  )
  given <- c(given, field("right"))
  names(given) <- c("prizes", "picks", "opened", "frank", "right")
  curtains <- function(x, n) {
    if (length(x) == n && is_whole(x) && all(x %in% 1:3)) as.integer(x)
  }
  prizes <- prize_names[match(folded(given$prizes), prize_names)]
  show <- list(
    prizes = if (length(prizes) == 3 && !anyNA(prizes)) prizes,
    picks = curtains(given$picks, 2),
    opened = curtains(given$opened, 1),
    frank = curtains(given$frank, 1),
    right = read_verdicts(given$right)
  )
  wanted <- c(
    prizes = 'be "grand", "second" and "third", in the order of the curtains',
    picks = "be two curtains, each from 1 to 3",
    opened = "be one curtain, from 1 to 3",
    frank = "be the curtain that Frank guessed, from 1 to 3",
    right = "be TRUE or FALSE for each of Jane, Betty, Frank and Fred, by name"
  )
  bad <- names(Filter(is.null, show))[1]
  if (is.na(bad)) {
    list(value = show)
  } else if (is.null(given[[bad]])) {
    unusable("form", value, wanted = paste0("have a field called `", bad, "`"))
  } else {
    unusable("form", given[[bad]], field = bad, wanted = wanted[[bad]])
  }
}

read_verdicts <- function(right) {
  advisers <- big_deal_layout(list())$strategies
  # c(Jane = x) has the name "Jane.third" if `x` has the name "third".
  at <- match(tolower(advisers), sub("[.].*", "", folded(names(right))))
  if ((is.logical(right) || is.list(right)) && !anyNA(at)) {
    right <- as.list(.subset(right, at))
    if (all(vapply(right, rlang::is_bool, TRUE))) {
      rlang::set_names(unlist(right), advisers)
    }
  }
}
