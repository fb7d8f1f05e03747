# What the checks of the two labs share. A finding is a `problem` in words, with
# the `seed` and the lines of code that `replay` it.

# The chance that all the tests of one check, together, fail a right function.
lab_false_alarms <- 1e-3

lab_finding <- function(problem, seed, code) {
  replay <- if (is.null(seed)) code else paste0("set.seed(", seed, "); ", code)
  list(problem = problem, seed = seed, replay = replay)
}

# The reason why a run cannot be judged, or NULL: a call failed, or the function
# sets its own seed.
run_finding <- function(run, code, things) {
  if (!is.null(run$failure)) {
    advice <- "Look for a loop that never ends."
    lab_finding(word_failure(run$failure, advice), run$failure$seed, code)
  } else if (sets_own_seed(run)) {
    found <- own_seed_finding(run, things)
    lab_finding(found$problems, found$seeds, code)
  }
}

# The two-sided p-value of each count, if each is binomial.
binomial_p <- function(counts, n, prob) {
  below <- stats::pbinom(counts, n, prob)
  above <- stats::pbinom(counts - 1, n, prob, lower.tail = FALSE)
  2 * pmin(below, above)
}

# A run of calls, with the `call` as code. `read` names the function that reads
# each result.
call_lab_function <- function(student, role, case, seeds, read, seconds) {
  run <- student$ask("call_their_function", role, case, seeds, read, seconds)
  c(run, call = call_text(student$code[[role]], run$arguments))
}

new_lab_check <- function(subject, tried, trials) {
  findings <- Filter(Negate(is.null), do.call(c, pluck(trials, "findings")))
  notes <- Filter(length, lapply(do.call(c, pluck(trials, "runs")), word_notes))
  check <- list(
    ok = length(findings) == 0,
    problems = as.character(gather(findings, "problem")),
    notes = as.character(unlist(utils::head(notes, 1))),
    seed = if (length(findings) > 0) findings[[1]]$seed[1],
    replay = as.character(unique(gather(findings, "replay"))),
    subject = subject,
    tried = tried
  )
  structure(check, class = "lab_check")
}

#' @export
print.lab_check <- function(x, ...) {
  cat_lines(paste0("Check of ", x$subject, ": ", verdict(x)))
  cat_findings(x, x$tried)
  cat_replay(x)
  invisible(x)
}

#' @rdname check_big_deal
#' @param x `lab_check`. A check.
#' @export
as.data.frame.lab_check <- function(x, ...) {
  new_frame(
    ok = x$ok,
    seed = x[["seed"]] %||% NA_integer_,
    problems = paste(x$problems, collapse = "\n"),
    notes = paste(x$notes, collapse = "\n")
  )
}
