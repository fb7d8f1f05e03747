# Checks a teacher's own questions, and keeps what their answers depend on.

check_questions <- function(questions, assignment, call) {
  if (is.null(questions) || identical(questions, list())) {
    return(NULL)
  }
  is_question <- \(x) is.list(x) && identical(names(x), c("text", "answer"))
  if (!is.list(questions) || !all(vapply(questions, is_question, TRUE))) {
    hint <- "For example, {.code list(p_quick = make_question(...))}."
    wanted <- "a named list of questions from make_question()"
    abort_argument(questions, "questions", wanted, call, hint)
  }
  check_number(length(questions), "length(questions)", call, limit = 20)
  check_question_names(as_utf8(rlang::names2(questions)), call)
  questions <- lapply(questions, \(x) make_question(x$text, x$answer))
  try_questions(questions, assignment, call)
  questions
}

check_question_names <- function(names, call) {
  taken <- plain_names(c("id", "n_players", "seed", key_statistics, names))
  bad <- !grepl("^[A-Za-z][A-Za-z0-9_]*$", names) |
    names != make.names(names) |
    utils::tail(duplicated(taken), length(names))
  if (any(bad)) {
    problem <- "{describe(names[bad][[1]])} cannot be the name of a question."
    hint <- "Each needs a name such as {.code p_quick}, which is not yet a
             column of {.fn answer_key}."
    abort("argument", c(problem, i = hint), call)
  }
}

# A question may have no answer in one run, as one about player 3 has not in
# run 1. If it had none in any run, every student's answer would count as right.
try_questions <- function(questions, assignment, call) {
  runs <- lapply(run_setups(assignment, assignment$board, call), \(setup) {
    simulate_setup(setup, min(assignment$n_games, 1000))$games
  })
  columns <- names(runs[[1]])
  refuse <- function(name, problem) {
    hint <- "The columns of {.var games} are {.field {columns}}."
    problem <- paste("The answer to {.field {name}}", problem)
    abort("argument", c(problem, i = hint), call)
  }
  for (name in names(questions)) {
    unknown <- unknown_fields(questions[[name]]$answer, columns)
    if (length(unknown) > 0) {
      refuse(name, "reads {.field {unknown}}, but there is no such column.")
    }
    answers <- vapply(runs, \(x) ask_questions(questions[name], x, call), 1)
    if (all(is.na(answers))) {
      refuse(name, "is missing or infinite in a trial of every run.")
    }
  }
}

# A copy of `fun` that holds today's value of each variable and function that it
# names, and nothing else. It gives the same answers after those change, and in
# another R session. `copies` pairs the functions that are being copied already
# with their copies, because functions can call each other.
self_contained <- function(fun, copies = list()) {
  if (typeof(fun) != "closure" || !is_users(environment(fun))) {
    return(fun)
  }
  known <- Find(\(pair) identical(pair$fun, fun), copies)
  if (!is.null(known)) {
    return(known$copy)
  }
  # A name can be both a variable and a function, as after `sd <- 2`.
  functions <- new.env(parent = baseenv())
  variables <- new.env(parent = functions)
  copy <- utils::removeSource(fun)
  environment(copy) <- variables
  copies <- c(copies, list(list(fun = fun, copy = copy)))
  names <- setdiff(names_in(fun), names(formals(fun)))
  # What a name means, unless it is base R's or means nothing.
  find <- function(mode) {
    in_env <- \(env) mget(names, env, mode, list(rlang::zap()), TRUE)
    values <- in_env(environment(fun))
    values[!unlist(Map(identical, values, in_env(baseenv())))]
  }
  list2env(lapply(find("function"), self_contained, copies), functions)
  list2env(Filter(Negate(is.function), find("any")), variables)
  copy
}

is_users <- function(env) {
  top <- topenv(env)
  !identical(top, baseenv()) && !is_package(top)
}
