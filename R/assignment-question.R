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
  Map(check_unchanged, questions, names(questions), list(call))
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

# R saves a function with the variables around it, except for the global ones.
# This gives `fun`, and the global functions that it uses, a copy of those.
with_global_values <- function(fun) {
  kept <- new.env(parent = globalenv())
  moved <- function(x) {
    if (is.function(x) && identical(environment(x), globalenv())) {
      environment(x) <- kept
    }
    x
  }
  if (identical(environment(fun), globalenv())) {
    names <- setdiff(code_names(fun), names(formals(fun)))
    values <- mget(intersect(names, names(globalenv())), globalenv())
    list2env(lapply(values, moved), kept)
  }
  moved(fun)
}

# What `answer` gives for some fixed games, or NULL if it fails. If this ever
# changes, so has something that the function reads.
fixed_answers <- function(answer) {
  ask <- \(n) answer(simulate_setup(list(n_players = n), 1000)$games)
  answers <- try_quietly(with_default_seed(1, vapply(c(1, 3), ask, 1)))
  if (is.numeric(answers)) answers
}

check_unchanged <- function(question, name, call) {
  then <- attr(question, "answers")
  now <- fixed_answers(question$answer)
  if (!is.null(then) && !is.null(now) && !isTRUE(all.equal(then, now))) {
    problem <- "The answer to {.field {name}} has changed since the question was
                made, so a variable or a function that it uses has changed."
    hint <- "Put that back as it was, or call {.fn make_question} again."
    abort("argument", c(problem, i = hint), call)
  }
}
