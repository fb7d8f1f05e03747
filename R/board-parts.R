# A board written as a list of named parts: its ladders, its chutes, its size.

part_roles <- function(names) {
  names <- cell_text(names)
  roles <- name_roles(names)
  words <- plain_words(names)
  roles[roles == "height" | has_pattern(words, "^row$")] <- "n_rows"
  roles[roles == "width" | has_pattern(words, "^col(?:umn)?$")] <- "n_cols"
  roles[has_pattern(words, "^n ?squares$")] <- "squares"
  holds_jumps <- "^(?:<kind>|jumps|<kind> (?:and )?<kind>)$"
  replace(roles, has_words(words, holds_jumps), "jumps")
}

is_list_of_parts <- function(x) {
  is.list(x) &&
    !is.data.frame(x) &&
    any(nzchar(part_roles(names(x))))
}

draft_parts <- function(x, arg, call) {
  x <- unclass(x)
  roles <- part_roles(names(x))
  names <- cell_text(names(x))
  is_column <- roles %in% c("from", "to", "top", "bottom", "type", "square")
  drafts <- lapply(which(!is_column), function(i) {
    part <- if (nzchar(names[[i]])) {
      paste0(arg, "$", encodeString(substr(names[[i]], 1, 40)))
    } else {
      paste0(arg, "[[", i, "]]")
    }
    draft_part(x[[i]], roles[[i]], names[[i]], part, call)
  })
  if (any(is_column)) {
    origin <- object_origin("jump", arg, call)
    drafts <- c(drafts, list(draft_columns(x[is_column], origin, NA)))
  }
  join_drafts(drafts)
}

draft_part <- function(x, role, name, arg, call) {
  origin <- object_origin("element", arg, call)
  if (length(x) == 0) {
    return(NULL)
  }
  if (role == "jumps") {
    draft <- draft_object(x, arg, call, mentioned_kind(plain_words(name)))
    wanted <- "jumps with starts and ends, such as rbind(c(3, 14), c(8, 21))"
    return(draft %||% abort_argument(x, arg, wanted, call))
  }
  if (role == "size") {
    return(draft_dim(x, origin, arg, call))
  }
  if (nzchar(role)) {
    if (!is.atomic(x)) {
      abort_argument(x, arg, "a whole number, 1 or more", call)
    }
    return(draft_sizes(origin, rep(NA, length(x)), role, cell_text(x)))
  }
  # A title does no harm. Anything else could be jumps under a mistyped name.
  if (
    !rlang::is_string(x) || !is.null(names(x)) || may_hold_jump(cell_text(x))
  ) {
    abort_at(
      origin,
      NA,
      "is not a part of a board.",
      "The parts are {.field ladders}, {.field chutes}, {.field jumps},
       {.field dim}, {.field n_rows} and {.field n_cols}."
    )
  }
  NULL
}

draft_dim <- function(x, origin, arg, call) {
  if (is.numeric(x) && length(x) == 1 && is.null(names(x))) {
    return(draft_sizes(origin, NA, "squares", cell_text(x)))
  }
  what <- if (is.null(names(x))) c("n_rows", "n_cols") else part_roles(names(x))
  two <- (is.list(x) || is.atomic(x)) && length(x) == 2 && all(lengths(x) == 1)
  text <- if (two) scalar_text(as.list(x))
  if (!two || !setequal(what, c("n_rows", "n_cols")) || !all(nzchar(text))) {
    abort_argument(x, arg, "the numbers of rows and columns", call)
  }
  join_drafts(Map(draft_sizes, list(origin), NA, what, text))
}
