# Mistakes in a rule of the user's own that its answers would not show.

check_rule_code <- function(fun, arg, call) {
  refuse <- \(problem, hint, names) {
    abort("argument", c(paste("{.arg {arg}}", problem), i = hint), call)
  }
  has <- "A move has {.field from}, {.field spin}, {.field landed}, {.field to}
          and {.field memory}, as in {.code function(move) move$to}."
  if (length(needed_arguments(fun)) > 1) {
    refuse("must take only one argument, which is the move.", has)
  }
  unknown <- unknown_fields(fun, c("from", "spin", "landed", "to", "memory"))
  if (length(unknown) > 0) {
    refuse("reads {.field {names}}, which a move does not have.", has, unknown)
  }
  kept <- kept_variables(fun)
  if (length(kept) > 0) {
    refuse(
      "changes {.var {names}}, which is outside it, and then tests it.",
      "It is called once for each situation, and not in the order of a game.
       Read {.code move$memory}, and return {.code list(memory = )}.",
      kept
    )
  }
}

# The fields of its first argument that `fun` reads, but that are not `known`.
# R gives NULL for such a field, so the mistake would not be noticed.
unknown_fields <- function(fun, known) {
  argument <- as.name(c(names(formals(fun)), "x")[[1]])
  read <- function(call) {
    is_read <- rlang::is_call(call, "$") ||
      (rlang::is_call(call, "[[", n = 2) && is.character(call[[3]]))
    if (is_read && identical(call[[2]], argument)) as.character(call[[3]])
  }
  fields <- unique(search_calls(body(fun), read))
  changed <- assigned_in(fun, c("<-", "=", "%<>%"))
  if (!as.character(argument) %in% changed) {
    fields[is.na(pmatch(fields, known, duplicates.ok = TRUE))]
  }
}

# The variables outside `fun` that it changes, and tests before it answers. A
# part of an environment changes without `<<-`.
kept_variables <- function(fun) {
  tested <- function(call) {
    answers <- \() any(c("list", "return") %in% all.names(call[-2]))
    if (rlang::is_call(call, "if") && answers()) all.vars(call[[2]])
  }
  is_shared <- \(name) is.environment(find_object(name, environment(fun)))
  part_of <- function(call) {
    if (rlang::is_call(call, c("<-", "=")) && is.call(call[[2]])) {
      all.vars(call[[2]])[1]
    }
  }
  shared <- Filter(is_shared, search_calls(body(fun), part_of))
  intersect(c(assigned_in(fun, "<<-"), shared), search_calls(body(fun), tested))
}

assigned_in <- function(fun, operators) {
  search_calls(body(fun), function(call) {
    if (rlang::is_call(call, operators)) all.vars(call[[2]])[1]
  })
}
