# Calls a rule of the user's own for some moves, and checks its answers. A rule
# may be called a million times, so each check looks at all the answers at once.

# The `move_columns`, with a row for each outcome of each of `moves`. `again`
# and `lose_turn` are NA where they are left to the other rules.
answer_table <- function(on_move, moves, last, call) {
  ask <- function(from, spin, landed, to, memory) {
    on_move(list(
      from = from,
      spin = spin,
      landed = landed,
      to = to,
      memory = memory
    ))
  }
  instead <- "List the outcomes, as in
              {.code list(to = c(5, 9), prob = c(0.5, 0.5))}."
  answers <- call_in_each(ask, moves, "on_move", instead, call)
  # Refuses the first of `values` that is not `valid`. `at` gives their moves.
  check <- function(values, valid, at, wanted) {
    if (!all(valid)) {
      asked <- lapply(moves, `[`, at)
      check_returned(values, valid, asked, "on_move", wanted, call)
    }
  }
  fields <- answer_fields(answers, check)
  n_outcomes <- rep(1L, length(answers))
  is_prob <- fields$name == "prob"
  n_outcomes[fields$at[is_prob]] <- lengths(fields$value[is_prob])
  at <- rep(seq_along(answers), n_outcomes)
  table <- lapply(moves, `[`, at)
  said <- list(
    to = table$to,
    memory = table$memory,
    again = rep(NA, length(at)),
    lose_turn = rep(NA, length(at)),
    prob = rep(1, length(at))
  )
  first_rows <- cumsum(n_outcomes) - n_outcomes + 1L
  for (name in unique(c(fields$name[is_prob], fields$name))) {
    own <- lapply(fields, `[`, fields$name == name)
    n <- n_outcomes[own$at]
    values <- field_values(own, n, last, check)
    said[[name]][sequence(n, first_rows[own$at])] <- values
  }
  c(table, rlang::set_names(said, names(move_columns)[-seq_along(table)]))
}

# Every field of every answer that is not NULL: its `name`, its `value`, and the
# answer that it is `at`.
answer_fields <- function(answers, check) {
  at <- which(!vapply(answers, is.null, NA))
  answers <- answers[at]
  wanted <- "NULL or a list, such as list(to = 5), and not a vector"
  check(answers, vapply(answers, is.list, NA), at, wanted)
  value <- as.list(unlist(answers, recursive = FALSE))
  at <- rep(at, lengths(answers))
  name <- rlang::names2(value)
  number <- match(name, c("to", "memory", "again", "lose_turn", "prob"))
  wanted <- "a list of only `to`, `memory`, `again`, `lose_turn` and `prob`"
  check(value, nzchar(name), at, "a name for each value, as in list(to = 5)")
  check(name, !is.na(number), at, wanted)
  check(name, !duplicated(5L * at + number), at, "each field only once")
  is_given <- !vapply(value, is.null, NA)
  lapply(list(name = name, value = unname(value), at = at), `[`, is_given)
}

# The values of the `fields` of one name, for each of their moves' `n` outcomes.
field_values <- function(fields, n, last, check) {
  name <- fields$name[[1]]
  lists <- fields$value
  wanted <- switch(
    name,
    to = paste("a `to` that is a square from 0 to", format_count(last)),
    memory = "a `memory` that is a whole number",
    prob = "a `prob` whose numbers are 0 or more, and add up to 1",
    paste0("TRUE or FALSE as `", name, "`")
  )
  has_type <- switch(
    name,
    to = ,
    prob = is.numeric,
    memory = \(x) is.numeric(x) || is.logical(x),
    is.logical
  )
  size <- lengths(lists)
  check(lists, vapply(lists, has_type, NA) & size > 0, fields$at, wanted)
  one_each <- paste0("one `", name, "`, or one for each number in `prob`")
  check(lists, size == 1 | size == n, fields$at, one_each)
  values <- unlist(lists, use.names = FALSE)
  from <- rep(seq_along(lists), size)
  fits <- switch(
    name,
    to = values >= 0 & values <= last & values == trunc(values),
    memory = abs(values) <= .Machine$integer.max & values == trunc(values),
    prob = values >= 0 & abs(rowsum(as.double(values), from)[from] - 1) < 1e-8,
    !is.na(values)
  )
  check(lists, !seq_along(lists) %in% from[!fits %in% TRUE], fields$at, wanted)
  if (name %in% c("to", "memory")) {
    values <- as.integer(values)
  }
  rep(values, (n %/% size)[from])
}
