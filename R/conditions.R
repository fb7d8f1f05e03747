# Messages are cli templates. Users' text goes in only as `{values}`, which cli
# does not interpret.
abort <- function(cause, message, call, ..., env = parent.frame()) {
  cli::cli_abort(
    message,
    class = c(paste0("chancegames_error_", cause), "chancegames_error"),
    ...,
    call = call,
    .envir = env
  )
}

# Plain text, because a loop of games can warn thousands of times, and cli
# takes far longer to format a message than the engine takes to play.
warn <- function(cause, ...) {
  class <- c(paste0("chancegames_warning_", cause), "chancegames_warning")
  warning(warningCondition(paste(c(...), collapse = "\n"), class = class))
}

# Says what was assumed. Plain text, like a warning.
inform <- function(cause, ...) {
  class <- c(paste0("chancegames_message_", cause), "chancegames_message")
  text <- paste0(c(...), "\n", collapse = "")
  message(structure(
    list(message = text, call = NULL),
    class = c(class, "message", "condition")
  ))
}

# `wanted` completes "`arg` must be ...", and `hint` is a cli template.
abort_argument <- function(x, arg, wanted, call, hint = NULL) {
  abort(
    "argument",
    c(
      "{.arg {arg}} must be {wanted}, not {describe(x)}.",
      i = hint %||% misplaced_hint(x, arg)
    ),
    call
  )
}

misplaced_hint <- function(x, arg) {
  if (inherits(x, "cl_board") && arg != "board") {
    "Pass a board by name: {.code board = my_board}."
  } else if (inherits(x, "cl_rules") && arg != "rules") {
    "Pass rules by name: {.code rules = cl_rules(...)}."
  } else if (is.function(x) && arg == "rules") {
    "For a rule of your own, use {.code rules = cl_rules(on_move = my_rule)}."
  } else if (inherits(x, "cl_game") && arg == "board") {
    "Its board is {.code game$setup$board}."
  } else if (arg == "pick" && rlang::is_string(x, c("stay", "switch"))) {
    "Pass a strategy by name: {.code strategy = \"stay\"}."
  } else if (arg == "at_turn" && inherits(x, bindable)) {
    "Put the games in one list: {.code bind_games(list(a, b))}."
  } else if (arg == "game" && is.list(x)) {
    "Take it from {.code replicate(n, play_cl(), simplify = FALSE)}."
  } else if (is.list(x) && arg %in% c("n_players", "n_games")) {
    "If this is a board, pass it by name: {.code board = my_board}."
  }
}

# A short phrase for any value, to follow "not".
describe <- function(x) {
  known <- c(
    cl_board = "a board",
    cl_rules = "a set of rules",
    cl_game = "a game of Chutes and Ladders",
    cl_sim = "a simulation of Chutes and Ladders",
    strategy_sim = "a simulation of a game show",
    cl_solution = "an exact solution",
    strategy_solution = "an exact solution",
    data.frame = "a data frame",
    factor = "a factor",
    matrix = "a matrix",
    `function` = "a function",
    `NULL` = "NULL"
  )
  match <- intersect(class(x), names(known))
  if (length(match) > 0) {
    known[[match[[1]]]]
  } else if (is.object(x) || !is.vector(x)) {
    paste("an object of class", describe_values(class(x)[[1]]))
  } else if (is.list(x)) {
    paste("a list of length", length(x))
  } else if (length(x) == 0) {
    "an empty vector"
  } else if (length(x) == 1) {
    describe_values(x)
  } else {
    more <- if (length(x) > 5) ", ..."
    paste0("c(", toString(describe_values(utils::head(x, 5))), more, ")")
  }
}

describe_values <- function(x) {
  if (is.character(x)) {
    text <- vapply(x, quote_text, "", USE.NAMES = FALSE)
    ifelse(nchar(text) > 42, paste0(substr(text, 1, 38), '..."'), text)
  } else {
    vapply(x, describe_number, "", USE.NAMES = FALSE)
  }
}

# Invalid text is shown byte by byte. On Windows, encodeString() can leave it
# invalid, and then nchar() and cli fail on it.
quote_text <- function(x) {
  if (validEnc(x) && Encoding(x) != "bytes") {
    return(encodeString(x, quote = '"'))
  }
  codes <- as.integer(charToRaw(x))
  shown <- sprintf("\\x%02x", codes)
  is_ascii <- codes < 128
  quoted <- encodeString(intToUtf8(codes[is_ascii], TRUE), quote = '"')
  shown[is_ascii] <- substr(quoted, 2, nchar(quoted) - 1)
  paste0('"', paste(shown, collapse = ""), '"')
}

describe_number <- function(x) {
  text <- format(x, digits = 15, scientific = 8, decimal.mark = ".")
  # Show why 3.0000000000000004 is not a whole number.
  hides_fraction <- is.double(x) &&
    isTRUE(x != round(x)) &&
    !grepl("[.e]", text)
  if (hides_fraction) format(x, digits = 17, decimal.mark = ".") else text
}

# An error that is not yet raised: the `cause` and `message` for abort().
wording <- function(cause, ...) {
  list(cause = cause, message = c(...))
}
