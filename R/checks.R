# Each check returns its argument in the form that the engine takes.

is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && is.finite(x)
}

is_whole <- function(x) {
  is.numeric(x) && !anyNA(x) && all(is.finite(x) & x == trunc(x))
}

fits_integer <- function(x) {
  is_whole(x) && all(abs(x) <= .Machine$integer.max)
}

# One whole number, as a double. If it is above `limit`, the error names the
# limit.
check_number <- function(x, arg, call, min = 1, limit = .Machine$integer.max) {
  if (!is_number(x) || x != trunc(x) || x < min) {
    abort_argument(x, arg, paste("a whole number,", min, "or more"), call)
  }
  if (x > limit) {
    abort(
      "limit",
      c(
        "{.arg {arg}} is {describe(x)}, past the limit of
         {format_count(limit)}.",
        i = "Choose a smaller number."
      ),
      call
    )
  }
  as.double(x)
}

check_integer <- function(x, arg, call, ...) {
  as.integer(check_number(x, arg, call, ...))
}

# `n` whole numbers from 1 to `max`, or any number of them if `n` is NULL.
check_among <- function(x, max, arg, wanted, call, n = 1) {
  right_length <- is.null(n) || length(x) == n
  if (!right_length || !is_whole(x) || any(x < 1 | x > max)) {
    abort_argument(x, arg, paste(wanted, "from 1 to", format_count(max)), call)
  }
  as.integer(x)
}

check_flag <- function(x, arg, call) {
  if (!is.logical(x) || length(x) != 1 || is.na(x)) {
    abort_argument(x, arg, "TRUE or FALSE", call)
  }
  x[[1]]
}

# Like match.arg(), but much faster and without partial matching.
check_choice <- function(x, choices, arg, call) {
  if (is.character(x) && length(x) == 1) {
    position <- match(x, choices)
    if (!is.na(position)) {
      return(choices[[position]])
    }
  } else if (identical(x, choices)) {
    return(choices[[1]])
  }
  quoted <- describe_values(choices)
  last <- length(quoted)
  wanted <- paste("one of", toString(quoted[-last]), "or", quoted[[last]])
  abort_argument(x, arg, wanted, call)
}

check_given <- function(..., call = caller_env()) {
  absent <- c(...)
  if (any(absent)) {
    abort(
      "argument",
      "{.arg {names(absent)[absent]}} {?is/are} missing, with no default.",
      call
    )
  }
}

# Refuses any dots of the calling function, without evaluating them.
check_no_dots <- function(
  hint = NULL,
  call = caller_env(),
  fun = rlang::caller_fn()
) {
  n_dots <- eval(quote(...length()), call)
  if (n_dots == 0) {
    return(invisible())
  }
  given <- setdiff(eval(quote(...names()), call), c("", NA))
  given <- gsub('^"|"$', "", vapply(given, quote_text, ""))
  known <- setdiff(names(formals(fun)), "...")
  by_name <- names(formals(fun))[-seq_len(match("...", names(formals(fun))))]
  message <- if (length(given) > 0) {
    c(
      "There is no argument called {.arg {given[[1]]}}.",
      i = hint %||% closest_name(given[[1]], known)
    )
  } else {
    c(
      "{n_dots} argument{?s} {?was/were} not used.",
      i = if (length(by_name) > 0) "Give {.arg {by_name}} by name."
    )
  }
  abort("argument", message, call)
}

closest_name <- function(name, known) {
  if ("rules" %in% known && name %in% names(the$rules)) {
    return(paste0("Use {.code rules = cl_rules(", name, " = ...)}."))
  }
  if (all(known %in% c("object", "x"))) {
    return(NULL)
  }
  distance <- utils::adist(name, known, partial = TRUE)[1, ]
  if (min(distance) <= nchar(name) / 3) {
    paste0("Did you mean {.arg ", known[[which.min(distance)]], "}?")
  } else {
    "The arguments are {.arg {known}}."
  }
}

# The arguments that every simulation has.
check_run <- function(n_games, keep_games, threads, call) {
  arg <- if (is.null(threads)) "chancegames.threads" else "threads"
  if (is.null(threads)) {
    threads <- getOption(arg, the$threads)
  }
  most <- the$limits
  list(
    n_games = check_number(n_games, "n_games", call, 1, most$games),
    keep_games = check_flag(keep_games, "keep_games", call),
    threads = as.integer(check_number(threads, arg, call, 1, most$threads))
  )
}
