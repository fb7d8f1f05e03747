# Calls a student's function, whatever it does. This file and checker-read.R
# also run in the processes of grade_homework(), which do not load the package,
# so neither may use the engine.

# Calls `fun` once after each seed, until the first `failure` or until `budget`
# seconds have passed. `read()` turns what it returns into the value to keep, or
# into a phrase that completes "your function ...".
call_repeatedly <- function(fun, args, seeds, read, seconds, budget = Inf) {
  clock <- new.env()
  timed <- watch_clock(fun, clock)
  call <- function(seed) call_once(timed, args, seed, clock, seconds)
  values <- vector("list", length(seeds))
  marks <- numeric(length(seeds))
  run <- list(code = code_names(fun))
  done <- 0L
  started <- reported <- now()
  bar <- NULL
  local_output(nullfile())
  while (done < length(seeds) && (done == 0 || now() - started < budget)) {
    one <- call(seeds[[done + 1]])
    run$warning <- run$warning %||% one$warning
    value <- one$failure %||% read(one$value)
    if (is.character(value)) {
      run$failure <- list(text = value, late = one$late, seed = one$seed)
      break
    }
    done <- done + 1L
    values[[done]] <- value
    marks[[done]] <- one$mark
    # A visible bar can be slow to redraw, so it moves four times a second.
    if (now() - reported > 0.25) {
      bar <- bar %||% cli::cli_progress_bar("Checking", total = length(seeds))
      cli::cli_progress_update(id = bar, set = done)
      reported <- now()
    }
  }
  kept <- seq_len(done)
  if (done > 0 && is.null(run$failure)) {
    run <- c(run, repeat_first_call(call, seeds[[1]], marks[[1]]))
  }
  c(run, list(seeds = seeds[kept], values = values[kept], marks = marks[kept]))
}

# Whether a seed gives the same call again, and how much that call prints.
repeat_first_call <- function(call, seed, mark) {
  path <- tempfile()
  on.exit(unlink(path))
  again <- local({
    local_output(path)
    call(seed)
  })
  list(repeats = again$mark == mark, printed = file.size(path) + again$printed)
}

# Sends printing to `path`, until the caller returns.
local_output <- function(path, frame = parent.frame()) {
  depth <- sink.number()
  restore <- function() {
    while (sink.number() > depth) {
      sink()
    }
  }
  do.call(on.exit, list(as.call(list(restore)), TRUE), envir = frame)
  sink(path)
}

now <- function() {
  proc.time()[["elapsed"]]
}

# One call. Its `mark` is the next random number, which tells how far the call
# moved the generator.
call_once <- function(fun, args, seed, clock, seconds) {
  one <- list(seed = seed, printed = 0, late = FALSE)
  fail <- function(cnd) {
    setTimeLimit(transient = TRUE)
    one$late <<- now() >= clock$deadline
    one$failure <<- if (one$late) {
      paste("did not return within", count_of(signif(seconds, 2), "second"))
    } else {
      paste0("stopped with the error \"", condition_text(cnd), "\"")
    }
  }
  set.seed(seed)
  clock$deadline <- now() + seconds
  on.exit(setTimeLimit(transient = TRUE))
  value <- tryCatch(
    withCallingHandlers(
      {
        # The margin makes sure that R's error comes after the deadline.
        setTimeLimit(elapsed = seconds + 0.01, transient = TRUE)
        value <- do.call(fun, args)
        setTimeLimit(transient = TRUE)
        value
      },
      warning = function(cnd) {
        if (is.null(one$warning) && !inherits(cnd, "chancegames_warning")) {
          one$warning <<- list(text = condition_text(cnd), seed = seed)
        }
        tryInvokeRestart("muffleWarning")
      },
      message = function(cnd) {
        one$printed <<- one$printed + sum(nchar(cnd$message, "bytes"))
        tryInvokeRestart("muffleMessage")
      }
    ),
    chancegames_late = fail,
    error = fail
  )
  c(one, list(value = value, mark = stats::runif(1)))
}

# A condition's message, as one line of plain text.
condition_text <- function(cnd) {
  text <- paste(conditionMessage(cnd), collapse = " ")
  text <- iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
  text <- gsub("\033\\[[0-9;]*m", "", substr(text, 1, 2000))
  text <- trimws(gsub("[[:space:][:cntrl:]]+", " ", text))
  if (nchar(text) > 300) paste0(substr(text, 1, 297), "...") else text
}

# R's time limit is an error that comes once, so try() would swallow it, and it
# does not cut a sleep short. This returns a copy of `fun` in which, and in
# whose helpers, those functions watch the clock and quit() is an error.
watch_clock <- function(fun, clock) {
  guards <- clock_guards(clock)
  if (!any(names(guards) %in% code_names(fun))) {
    return(fun)
  }
  originals <- with_helpers(fun)
  copies <- lapply(originals, function(f) {
    environment(f) <- new.env(parent = environment(f))
    f
  })
  for (mask in lapply(copies, environment)) {
    replace <- function(name, old, new) {
      if (identical(find_object(name, mask), old)) mask[[name]] <- new
    }
    Map(replace, names(guards), mget(names(guards), baseenv()), guards)
    Map(replace, names(originals)[-1], originals[-1], copies[-1])
  }
  copies[[1]]
}

clock_guards <- function(clock) {
  leave_if_late <- function() {
    if (now() >= clock$deadline) {
      # This is not an error, so a student's handlers let it pass.
      late <- structure(list(), class = c("chancegames_late", "condition"))
      signalCondition(late)
    }
  }
  watched <- function(catcher) {
    function(...) {
      on.exit(leave_if_late())
      catcher(...)
    }
  }
  sleep <- function(time) {
    Sys.sleep(min(time, max(clock$deadline - now(), 0) + 0.002))
    leave_if_late()
  }
  catchers <- lapply(list(try = try, tryCatch = tryCatch), watched)
  c(catchers, Sys.sleep = sleep, q = refuse_to_quit, quit = refuse_to_quit)
}

refuse_to_quit <- function(...) {
  stop("quit() would close R")
}

# `fun`, then by name every function that it uses, however indirectly, for
# which `follow()` is true. By default, those are the ones outside any package.
with_helpers <- function(fun, follow = \(f) !isNamespace(environment(f))) {
  found <- list(fun)
  i <- 0
  while ((i <- i + 1) <= length(found)) {
    for (name in setdiff(names_in(found[[i]]), names(found))) {
      helper <- find_object(name, environment(found[[i]]))
      if (typeof(helper) == "closure" && follow(helper)) {
        found[[name]] <- helper
      }
    }
  }
  found
}

find_object <- function(name, env) {
  # Looking at an active binding would run its code.
  active <- exists(name, globalenv(), inherits = FALSE) &&
    bindingIsActive(name, globalenv())
  if (!active) tryCatch(get0(name, env), error = function(cnd) NULL)
}

names_in <- function(fun) {
  all.names(as.call(c(as.name("{"), formals(fun), body(fun))), unique = TRUE)
}

code_names <- function(fun) {
  unique(unlist(lapply(with_helpers(fun), names_in), use.names = FALSE))
}
