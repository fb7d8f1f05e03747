# lapply() with a progress bar, in up to `workers` forked copies of R where that
# is safe. `fun` must set its own seeds and must not return NULL. An error in a
# copy is raised again here, but its warnings and messages are lost.
map_forked <- function(x, workers, label, call, fun) {
  if (!can_fork()) {
    workers <- 1
  }
  with_progress(label, length(x), function(progress) {
    results <- vector("list", length(x))
    # A fork takes some milliseconds, so each copy is given several items.
    size <- if (workers > 1) 20 * workers else 1
    for (block in in_blocks(seq_along(x), size)) {
      results[block] <- map_block(x[block], workers, call, fun)
      progress(max(block))
    }
    results
  })
}

map_block <- function(x, workers, call, fun) {
  if (workers == 1) {
    return(lapply(x, fun))
  }
  results <- parallel::mclapply(
    x,
    function(item) tryCatch(fun(item), error = identity),
    mc.cores = workers,
    mc.set.seed = FALSE
  )
  for (result in results) {
    if (inherits(result, "error")) {
      stop(result)
    }
    if (is.null(result) || inherits(result, "try-error")) {
      message <- c(
        "A copy of R stopped before it had finished its share of the work.",
        i = "It may have run out of memory. Try {.code threads = 1}."
      )
      abort("memory", message, call)
    }
  }
  results
}

# Windows and webR cannot fork, and a graphical console may crash if it does.
can_fork <- function() {
  .Platform$OS.type == "unix" &&
    R.version$os != "emscripten" &&
    .Platform$GUI %in% c("X11", "unknown") &&
    requireNamespace("parallel", quietly = TRUE)
}

in_blocks <- function(x, size) {
  unname(split(x, (seq_along(x) - 1L) %/% as.integer(size)))
}
