# The "engine" is the package's Rust code. It reports an error by returning a
# "fault": a list with the `kind` of error and its details. This function raises
# a fault as an R error, and returns any other result unchanged.
from_engine <- function(result, call) {
  if (!inherits(result, "chancegames_fault")) {
    return(result)
  }
  if (result$kind == "stopped") {
    # An interrupt, or an error from R, waited until the engine had tidied up.
    .External(resume_jump)
  }
  words <- word_fault(result)
  abort(words$cause, words$message, call, env = fault_values(result))
}

# A fault's fields, with numbers formatted, for a message to interpolate.
fault_values <- function(fault) {
  values <- lapply(fault, function(x) if (is.numeric(x)) format_count(x) else x)
  list2env(values, parent = baseenv())
}

# Calls `run(progress)`, where `progress(done)` moves a progress bar. The bar
# is made on the first report, which quick work never sends. In a browser cli
# redraws on every update, so there are at most five a second. `total` is NA if
# it is unknown, and NULL if the steps would mean nothing to the user.
with_progress <- function(label, total, run) {
  frame <- environment()
  bar <- NULL
  updated <- -Inf
  run(function(done) {
    now <- proc.time()[["elapsed"]]
    if (now - updated < 0.2) {
      return(invisible())
    }
    updated <<- now
    bar <<- bar %||%
      cli::cli_progress_bar(
        label,
        total = total %||% NA,
        format = if (is.null(total)) {
          "{cli::pb_spin} {cli::pb_name}{cli::pb_elapsed}"
        },
        auto_terminate = FALSE,
        .envir = frame
      )
    cli::cli_progress_update(id = bar, set = done, .envir = frame)
  })
}
