# Users' hosts, strategies and advisers are R functions. Each is called once for
# each situation, and the engine plays from the table of its answers.

# The columns of results that are not strategies, in either game.
reserved_names <- c("game", "opened", "offered", "prob", "n")

# A named list of functions of `params`, whose names are not already `taken`.
check_named_functions <- function(x, arg, params, taken, call) {
  if (is.null(x)) {
    return(list())
  }
  labels <- names(x) %||% rep("", length(x))
  named <- !anyNA(labels) && all(nzchar(labels) & validEnc(labels))
  if (!is.list(x) || is.data.frame(x) || !named) {
    example <- paste0("list(mine = ", signature_of(params), " ...)")
    hint <- paste0("For example: {.code ", arg, " = ", example, "}.")
    wanted <- "a list of functions, each with a name"
    abort_argument(x, arg, wanted, call, hint)
  }
  clash <- labels[duplicated(labels) | labels %in% c(taken, reserved_names)]
  if (length(clash) > 0) {
    abort(
      "argument",
      c(
        "The name {describe(clash[[1]])} in {.arg {arg}} is already in use.",
        i = "Each name becomes a column of the results, so choose another."
      ),
      call
    )
  }
  for (label in labels) {
    check_function(x[[label]], element_of(arg, label), params, call)
  }
  as.list(x)
}

signature_of <- function(params) {
  paste0("function(", toString(params), ")")
}

element_of <- function(arg, label) {
  paste0(arg, "$", encodeString(label))
}

parameters_of <- function(fun) {
  names(formals(args(fun) %||% identity))
}

takes_arguments <- function(fun, n) {
  length(parameters_of(fun)) >= n || "..." %in% parameters_of(fun)
}

# Arguments are passed by position, so their usual names in another order would
# give wrong results without any error.
check_function <- function(fun, arg, params, call) {
  if (!is.function(fun)) {
    abort_argument(fun, arg, paste("a", signature_of(params)), call)
  }
  places <- match(params, parameters_of(fun))
  in_order <- all(places == seq_along(params), na.rm = TRUE)
  if (!takes_arguments(fun, length(params)) || !in_order) {
    abort(
      "argument",
      c(
        "{.arg {arg}} must be a {signature_of(params)}, not a
         {signature_of(parameters_of(fun))}.",
        i = "It must take all these arguments in this order, even if it does not
             use them all."
      ),
      call
    )
  }
}

# A list of what `fun` returns in each situation. `situations` has a column for
# each argument, and `instead` says what to do in place of drawing at random.
call_in_each <- function(fun, situations, arg, instead, call) {
  seed <- globalenv()[[".Random.seed"]]
  at <- 0
  answer <- function(...) {
    at <<- at + 1
    fun(...)
  }
  answers <- withCallingHandlers(
    .mapply(answer, unname(situations), NULL),
    error = function(error) {
      abort(
        "argument",
        "{.arg {arg}} failed with {describe_situation(situations, at)}.",
        call,
        parent = error
      )
    }
  )
  if (!identical(seed, globalenv()[[".Random.seed"]])) {
    rlang::env_poke(globalenv(), ".Random.seed", seed %||% rlang::zap())
    abort(
      "argument",
      c(
        "{.arg {arg}} must not draw random numbers.",
        x = "It is called once for each situation, and not once for each game.",
        i = instead
      ),
      call
    )
  }
  answers
}

describe_situation <- function(situations, at) {
  values <- vapply(situations, function(column) describe(column[[at]]), "")
  toString(paste(names(situations), "=", values))
}

# Refuses the first answer that is not `valid`. `wanted` follows "must return".
check_returned <- function(answers, valid, situations, arg, wanted, call) {
  at <- match(FALSE, valid)
  if (!is.na(at)) {
    abort(
      "argument",
      c(
        "{.arg {arg}} must return {wanted}.",
        x = "With {describe_situation(situations, at)}, it returned
             {describe(answers[[at]])}."
      ),
      call
    )
  }
}
