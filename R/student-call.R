# Calls a student's function, whatever it does.
#
# A failure has a `kind` and the `seed` of its call. It is "late" (after
# `seconds`), an "error" (with its `text`, and its `place` if R kept the
# source), or a kind of result that cannot be used (with a stand-in for the
# `value`).

# Calls `fun` once after each seed, until the first `failure` or until `budget`
# seconds have passed. `read()` turns what it returns into a list, with either
# the `value` to keep or a `failure`.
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
    got <- if (is.null(one$failure)) read(one$value) else one
    if (!is.null(got$failure)) {
      run$failure <- c(got$failure, seed = one$seed)
      break
    }
    done <- done + 1L
    values[[done]] <- got$value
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

# Calls the function again with the same seed. Returns whether it `repeats` its
# use of random numbers, and how much it `printed`.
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
  one <- list(seed = seed, printed = 0)
  outer <- seq_len(sys.nframe())
  fail <- function(cnd) {
    setTimeLimit(transient = TRUE)
    one$failure <<- if (now() >= clock$deadline) {
      list(kind = "late", seconds = seconds)
    } else {
      c(error_failure(cnd, one$refused), place = one$place)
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
        value <- call_theirs(fun, args)
        setTimeLimit(transient = TRUE)
        value
      },
      warning = function(cnd) {
        one$refused <<- refusal_in(cnd) %||% one$refused
        if (is.null(one$warning) && !inherits(cnd, "chancegames_warning")) {
          one$warning <<- list(text = condition_text(cnd), seed = seed)
        }
        tryInvokeRestart("muffleWarning")
      },
      error = function(cnd) {
        one$place <<- describe_place(innermost_source(sys.calls()[-outer]))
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

# R looks for the methods of a student's own generic where it was called from.
call_theirs <- function(fun, args) {
  do.call(fun, args, envir = environment(fun) %||% globalenv())
}

# `package` is one that could not be loaded, and `undefined` says that R did not
# find an object or a function. R gives that error no class of its own.
# `refused` is from refusal_in(), for the error or for a warning before it.
error_failure <- function(cnd, refused = NULL) {
  text <- condition_text(cnd)
  list(
    kind = "error",
    text = text,
    package = if (inherits(cnd, "packageNotFoundError")) cnd$package,
    undefined = grepl("^object '.*' not found|^could not find function", text),
    refused = refusal_in(cnd) %||% refused
  )
}

# "file" or "network", if the condition says that access to one of those was
# refused.
refusal_in <- function(cnd) {
  text <- condition_text(cnd)
  network <- "open URL|resolve host|to server|server socket|:[0-9]+ cannot be"
  if (grepl(network, text)) {
    "network"
  } else if (grepl("Permission denied|Operation not permitted", text)) {
    "file"
  }
}

unusable <- function(kind, value, ...) {
  list(failure = list(kind = kind, value = stand_in(value), ...))
}

# Enough of a value to describe it, and no more.
stand_in <- function(x) {
  if (is.function(x)) {
    identity
  } else if (is.null(x) || (is.atomic(x) && length(x) < 1e4)) {
    x
  } else {
    structure(vector("list", min(length(x), 1e4)), class = oldClass(x))
  }
}

# A condition's message, as one line of plain text.
condition_text <- function(cnd) {
  text <- paste(conditionMessage(cnd), collapse = " ")
  text <- iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "byte")
  text <- gsub("\033\\[[0-9;]*m", "", substr(text, 1, 2000))
  text <- trimws(gsub("[[:space:][:cntrl:]]+", " ", text))
  if (nchar(text) > 300) paste0(substr(text, 1, 297), "...") else text
}

# R's time limit gives an error only once, so a student's try() could hide it.
# It also does not cut Sys.sleep() short. This returns a copy of `fun`, and of
# the functions that it calls, in which try(), tryCatch() and Sys.sleep() obey
# the time limit, and quit() is an error.
watch_clock <- function(fun, clock) {
  with_masks(fun, clock_guards(clock))
}

# A copy of `fun`, and of the functions that it calls, in which each of `masks`
# takes the place of R's function of that name.
with_masks <- function(fun, masks) {
  if (!any(names(masks) %in% code_names(fun))) {
    return(fun)
  }
  originals <- with_helpers(fun)
  copies <- lapply(originals, function(f) {
    environment(f) <- new.env(parent = environment(f))
    f
  })
  own <- mget(names(masks), asNamespace("stats"), inherits = TRUE)
  for (mask in lapply(copies, environment)) {
    replace <- function(name, old, new) {
      if (identical(find_object(name, mask), old)) mask[[name]] <- new
    }
    Map(replace, names(masks), own, masks)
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

# `fun`, then by name every function outside a package that it uses, however
# indirectly.
with_helpers <- function(fun) {
  found <- list(fun)
  i <- 0
  while ((i <- i + 1) <= length(found)) {
    for (name in setdiff(names_in(found[[i]]), names(found))) {
      helper <- find_object(name, environment(found[[i]]))
      if (typeof(helper) == "closure" && !is_package(environment(helper))) {
        found[[name]] <- helper
      }
    }
  }
  found
}

# testthat runs code in a copy of a namespace, which does not count.
is_package <- function(env) {
  isNamespace(env) && identical(env, asNamespace(getNamespaceName(env)))
}

find_object <- function(name, env) {
  tryCatch(get0(name, env), error = function(cnd) NULL)
}

# The names in a function. Those of a generic include its methods.
names_in <- function(fun) {
  code <- as.call(c(as.name("{"), formals(fun), body(fun)))
  found <- all.names(code, unique = TRUE)
  if ("UseMethod" %in% found) {
    generic <- \(x) if (identical(x[[1]], quote(UseMethod))) as.list(x)[2]
    starts <- paste0(search_calls(code, generic)[1], ".")
    near <- ls(environment(fun))
    found <- c(found, near[startsWith(near, starts)])
  }
  found
}

# What `find()` gives for `code` and for every call inside it.
search_calls <- function(code, find) {
  if (is.call(code)) {
    c(find(code), unlist(lapply(as.list(code), search_calls, find)))
  }
}

code_names <- function(fun) {
  unique(unlist(lapply(with_helpers(fun), names_in), use.names = FALSE))
}

# The arguments with no default. `board = board` does not count as a default,
# because R cannot use it.
needed_arguments <- function(fun) {
  defaults <- formals(fun)
  text <- vapply(defaults, function(x) deparse(x)[[1]], "")
  setdiff(names(defaults)[text == "" | text == names(defaults)], "...")
}

default_value <- function(fun, name) {
  if (!name %in% needed_arguments(fun)) {
    tryCatch(eval(formals(fun)[[name]], environment(fun)), error = \(e) NULL)
  }
}

# Calls one of a lab's functions. It gets the `case` by name if it has all those
# names, and otherwise in order.
call_their_function <- function(desk, role, case, seeds, read, seconds) {
  fun <- desk$funs[[role]]
  by_name <- all(names(case) %in% parameters_of(fun))
  switches <- switch_arguments(fun)
  args <- c(
    if (by_name) case else unname(case),
    if (length(case) == 0) switches
  )
  run <- call_repeatedly(fun, args, seeds, get(read), seconds$call, seconds$run)
  c(run, list(arguments = args))
}
