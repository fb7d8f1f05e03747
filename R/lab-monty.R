#' Check a home-made Monty Hall host
#'
#' @description
#' Tries your own versions of [get_other_door()] and [can_open_door()] with
#' every prize and every pick.
#'
#' `get_other_door()` is called 100 times in each of the six cases where the
#' host has no choice, and 1,000 times in each of the three where he has two
#' doors. He must never open the prize or the pick, and he must choose each of
#' two doors with probability 1/2. That last test fails a right function at most
#' once in 1,000 checks.
#'
#' If a function gives an error or never ends, the check lists that as a problem
#' in its report. What your functions print is hidden.
#'
#' @inheritParams check_big_deal
#' @param get_other_door `function`. Takes `prize` and `pick`, and returns the
#'   door that the host opens.
#' @param can_open_door `function` or `NULL`. Takes `pick`, `prize` and `door`,
#'   and returns `TRUE` or `FALSE`. Both functions get their arguments by those
#'   names if they have them all, and otherwise in that order.
#'
#' @inherit check_big_deal return
#' @seealso [use_lab()] to start the lab, and [check_big_deal()].
#' @export
#' @examples
#' # This looks right, but has a famous mistake.
#' my_door <- function(prize, pick) sample(setdiff(1:3, c(prize, pick)), 1)
#' check_monty(my_door, seed = 1)
check_monty <- function(
  get_other_door,
  can_open_door = NULL,
  ...,
  seed = NULL,
  time_limit = NULL
) {
  call <- current_env()
  check_given(get_other_door = missing(get_other_door))
  check_no_dots()
  example <- "check_monty(get_other_door, can_open_door)"
  job <- "returns a door"
  check_student_function(get_other_door, job, example, call, "get_other_door")
  if (!is.null(can_open_door)) {
    job <- "returns TRUE or FALSE"
    check_student_function(can_open_door, job, example, call, "can_open_door")
  }
  if (length(needed_arguments(get_other_door)) == 3) {
    abort(
      "argument",
      c(
        "{.arg get_other_door} must take two arguments, but it needs three.",
        i = "Give the functions in this order: {.code {example}}."
      ),
      call
    )
  }
  seconds <- list(call = check_time_limit(time_limit, call) %||% 10, run = Inf)
  funs <- c(can_open_door = can_open_door, get_other_door = get_other_door)
  code <- list(
    can_open_door = substitute(can_open_door),
    get_other_door = substitute(get_other_door)
  )
  student <- local_student(funs, code[names(funs)], parent.frame())
  tries <- list(can_open_door = try_rule, get_other_door = try_host)
  trials <- with_seed(
    with_seed(seed, draw_seeds(1)),
    lapply(unname(tries[names(funs)]), \(try) try(student, seconds))
  )
  tried <- if (is.null(can_open_door)) {
    "Tried `get_other_door()` only. To check `can_open_door()` too, pass it."
  } else {
    "Tried `get_other_door()` and `can_open_door()`."
  }
  new_lab_check("a Monty Hall host", tried, trials)
}

# Calls a function with each row of `cases`, and stops at the first in which
# `judge()` finds a mistake. `n_calls` says how many seeds each case is tried
# with.
try_cases <- function(student, role, cases, n_calls, read, judge, seconds) {
  seeds <- lapply(rep_len(n_calls, nrow(cases)), draw_seeds)
  runs <- list()
  for (row in seq_len(nrow(cases))) {
    case <- lapply(cases, function(column) as.double(column[[row]]))
    run <- call_lab_function(student, role, case, seeds[[row]], read, seconds)
    runs[[row]] <- run
    found <- run_finding(run, run$call, "doors") %||% judge(case, run, run$call)
    if (!is.null(found)) {
      situation <- describe_situation(cases, row)
      text <- "In `%s()` with %s: %s"
      found$problem <- sprintf(text, role, situation, found$problem)
      return(list(findings = list(found), runs = runs))
    }
  }
  list(findings = list(), runs = runs)
}

read_verdict <- function(value) {
  if (rlang::is_bool(value)) {
    list(value = value[[1]])
  } else {
    unusable("form", value, wanted = "return TRUE or FALSE")
  }
}

read_door <- function(value) {
  if (length(value) == 1 && is_whole(value) && value %in% 1:3) {
    list(value = as.integer(value))
  } else {
    unusable("form", value, wanted = "return one door, from 1 to 3")
  }
}

try_rule <- function(student, seconds) {
  judge <- function(case, run, code) {
    if (run$values[[1]] != do.call(can_open_door, case)) {
      why <- if (!run$values[[1]]) {
        "that door is neither the pick nor the prize, so the host can open it"
      } else {
        paste("the host never opens", name_of_door(case$door, case))
      }
      problem <- paste0("It returned ", run$values[[1]], ", but ", why, ".")
      lab_finding(problem, NULL, code)
    }
  }
  cases <- expand.grid(pick = 1:3, prize = 1:3, door = 1:3)
  try_cases(student, "can_open_door", cases, 1, "read_verdict", judge, seconds)
}

name_of_door <- function(door, case) {
  if (door == case$pick) "the player's pick" else "the door with the prize"
}

try_host <- function(student, seconds) {
  cases <- expand.grid(prize = 1:3, pick = 1:3)
  cases <- cases[order(cases$prize == cases$pick), ]
  n_calls <- ifelse(cases$prize == cases$pick, 1000, 100)
  try_cases(
    student,
    "get_other_door",
    cases,
    n_calls,
    "read_door",
    judge_host,
    seconds
  )
}

judge_host <- function(case, run, code) {
  doors <- unlist(run$values)
  allowed <- which(can_open_door(case$pick, case$prize, 1:3))
  wrong <- match(FALSE, doors %in% allowed)
  if (!is.na(wrong)) {
    seed <- run$seeds[[wrong]]
    problem <- c(
      after_seed(seed),
      sprintf("your host opens door %d,", doors[[wrong]]),
      paste0("which is ", name_of_door(doors[[wrong]], case), "."),
      word_sample_trap(doors, allowed, run)
    )
    return(lab_finding(paste(problem, collapse = " "), seed, code))
  }
  counts <- tabulate(doors, 3)[allowed]
  n <- length(doors)
  # Three of the cases leave the host a choice.
  if (binomial_p(max(counts), n, 1 / length(allowed)) <= lab_false_alarms / 3) {
    problem <- sentence(
      "The host may open door %d or door %d, and yours opened door %d in %s of
       %s calls. %s",
      allowed[[1]],
      allowed[[2]],
      allowed[[which.max(counts)]],
      format_count(max(counts)),
      format_count(n),
      if (max(counts) == n) {
        "He must choose at random."
      } else {
        "Both doors must be equally likely."
      }
    )
    lab_finding(problem, NULL, sprintf("table(replicate(%d, %s))", n, code))
  }
}

word_sample_trap <- function(doors, allowed, run) {
  is_trap <- length(allowed) == 1 &&
    setequal(doors, seq_len(allowed)) &&
    "sample" %in% run$code
  if (is_trap) {
    sentence(
      "This happens with `sample(x, 1)` when `x` is one number: R reads
       `sample(%d, 1)` as `sample(1:%d, 1)`. Use `x[sample(length(x), 1)]`.",
      allowed,
      allowed
    )
  }
}
