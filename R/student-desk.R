# A student's functions and objects, and the ways to hand a function a board.
#
# A `desk` is an environment that holds one student's work. It has their
# functions (`funs`) under the homework's names, the environments that are their
# `workspace`, and the `boards` found so far. A board stays there, in whatever
# form the student gave it. Other files refer to it by its `code`, which is a
# string.
#
# A `slot` is a place from which a function may take its board: an `argument`,
# or else an object outside the function. A `placing` says which `board` to put
# in which `slot`. If the `placing` is NULL, the function is called as it is.

# `frame` is where the user's code runs, and `name` is the code by which they
# refer to their game function.
new_desk <- function(funs, frame, name = NULL) {
  chain <- function(env) {
    shared <- is.null(env) || isNamespace(env) || identical(env, baseenv())
    if (identical(env, globalenv())) {
      list(env)
    } else if (!shared && !identical(env, emptyenv())) {
      c(env, chain(parent.env(env)))
    }
  }
  homes <- c(frame, lapply(unname(funs), environment))
  workspace <- unique(unlist(lapply(homes, chain)))
  list2env(list(
    funs = funs,
    frame = frame,
    name = name,
    workspace = workspace,
    boards = list()
  ))
}

# Puts the board where `placing` says, and calls `use()` with a list of any
# arguments that this adds to the student's call.
with_board <- function(desk, placing, use) {
  slot <- placing$slot
  if (is.null(slot)) {
    return(use(list()))
  }
  board <- desk$boards[[placing$board$code]]
  if (slot$argument) {
    return(use(structure(list(board), names = slot$name)))
  }
  home <- desk$workspace[[slot$home]]
  before <- home[[slot$name]]
  on.exit(assign(slot$name, before, home))
  assign(slot$name, board, home)
  use(list())
}

# Every object in the workspace that is not one of their functions, each as a
# `slot`. Looking at a binding that is active or lazy would run its code.
workspace_slots <- function(desk) {
  slots <- list()
  for (i in seq_along(desk$workspace)) {
    home <- desk$workspace[[i]]
    names <- ls(home)
    names <- names[!rlang::env_binding_are_lazy(home, names)]
    for (name in names[!rlang::env_binding_are_active(home, names)]) {
      value <- tryCatch(get(name, home), error = function(cnd) NULL)
      if (!is.null(value) && !is_their_function(value, desk)) {
        code <- object_code(name, value, desk)
        slot <- list(argument = FALSE, name = name, home = i, code = code)
        slots[[length(slots) + 1]] <- slot
      }
    }
  }
  slots
}

# A function that another function has made may be a board.
is_their_function <- function(x, desk) {
  if (typeof(x) != "closure") {
    return(is.function(x))
  }
  home <- environment(x)
  isNamespace(home) || any(vapply(desk$workspace, identical, TRUE, home))
}

object_code <- function(name, value, desk) {
  code <- deparse(as.name(name), backtick = TRUE)
  visible <- identical(find_object(name, desk$frame), value)
  if (visible) code else sprintf("environment(%s)$%s", desk$name, code)
}

# The outline() of each object that could be a board.
their_objects <- function(desk) {
  objects <- lapply(workspace_slots(desk), function(slot) {
    shelve(desk, slot$code, desk$workspace[[slot$home]][[slot$name]])
  })
  Filter(function(object) object$could_be_board, objects)
}

# The same, for the results of their functions that need no arguments.
their_built_objects <- function(desk, seconds) {
  local_output(nullfile())
  objects <- lapply(ls(desk$frame), function(name) {
    fun <- desk$frame[[name]]
    builds <- typeof(fun) == "closure" &&
      length(needed_arguments(fun)) == 0 &&
      !any(desk$names %in% c(name, code_names(fun)))
    if (builds) {
      one <- call_once(fun, list(), 1, new.env(), seconds)
      code <- deparse(call(name))
      if (is.null(one$failure)) shelve(desk, code, one$value)
    }
  })
  Filter(function(object) isTRUE(object$could_be_board), objects)
}

# Keeps a value in `desk$boards` under its `code`, and returns its outline().
shelve <- function(desk, code, value) {
  desk$boards[code] <- list(value)
  c(list(code = code), outline(value))
}

# What can be said of a value without knowing how it is laid out: the `numbers`
# in it, its `form`, and whether it is one of this package's boards (`ours`).
outline <- function(value) {
  numbers <- numbers_in(value)
  labels <- if (is.list(value)) names(value)
  list(
    numbers = numbers,
    form = c(
      class(value)[[1]],
      sort(grep("[a-z]", labels, TRUE, value = TRUE))
    ),
    ours = inherits(value, "cl_board"),
    could_be_board = length(numbers) > 1
  )
}

numbers_in <- function(x, depth = 4) {
  if (
    depth == 0 ||
      length(x) == 0 ||
      length(x) > 1e5 ||
      (is.list(x) && length(x) > 1e3)
  ) {
    return(numeric())
  }
  if (is.function(x)) {
    x <- environment(x)
  }
  if (is.environment(x)) {
    own <- !identical(topenv(x), x) && environmentName(x) == ""
    x <- if (own) tryCatch(as.list.environment(x), error = \(cnd) NULL)
  }
  found <- if (is.numeric(x)) {
    as.double(unclass(x))
  } else if (is.character(x)) {
    digits <- gregexpr("[0-9]+", x, useBytes = TRUE)
    as.double(unlist(regmatches(x, digits)))
  }
  extras <- attributes(x)
  extras[c("row.names", "class", "srcref")] <- NULL
  # Names are squares in c("1" = 38), but not in list(n_rows = 10).
  extras$names <- grep("^[0-9]+$", extras$names, value = TRUE, useBytes = TRUE)
  parts <- c(if (is.list(x)) unclass(x), extras)
  found <- c(found, unlist(lapply(unname(parts), numbers_in, depth - 1)))
  utils::head(as.double(found[is.finite(found)]), 1e5)
}

# The arguments of the student's game. `filled` are those that the homework
# names. Each of the others is in `slots`, with the outline() of its default.
their_arguments <- function(desk, given) {
  fun <- desk$funs$play_cl
  filled <- names(game_arguments(fun, given))
  others <- setdiff(names(formals(fun)), c(filled, "..."))
  slots <- lapply(others, function(name) {
    default <- default_value(fun, name)
    needed <- name %in% needed_arguments(fun)
    slot <- list(argument = TRUE, name = name, needed = needed)
    code <- paste(deparse(formals(fun)[[name]]), collapse = " ")
    found <- if (is.null(default)) {
      outline(NULL)
    } else {
      shelve(desk, code, default)
    }
    c(slot, found, empty = is.null(default))
  })
  list(filled = filled, slots = slots)
}

# The objects that one game reads, as `slots` with the outline() of each, and
# the `numbers` that are typed into the function itself.
their_inputs <- function(desk, given, placing, seconds) {
  fun <- desk$funs$play_cl
  named <- code_names(fun)
  slots <- Filter(\(slot) slot$name %in% named, workspace_slots(desk))
  clock <- new.env()
  # These calls read the student's objects too, so they must come before we
  # start to record which objects are read.
  timed <- watch_clock(fun, clock)
  args <- game_arguments(fun, given)
  code <- unlist(lapply(with_helpers(fun), deparse))
  read <- restore <- list()
  on.exit(lapply(restore, function(undo) undo()))
  watch <- function(slot) {
    home <- desk$workspace[[slot$home]]
    value <- home[[slot$name]]
    note <- function() {
      read[[length(read) + 1]] <<- c(slot, shelve(desk, slot$code, value)[-1])
      value
    }
    placed <- identical(slot$code, placing$slot$code)
    if (!placed && !bindingIsLocked(slot$name, home)) {
      delayedAssign(slot$name, note(), environment(), home)
      function() assign(slot$name, value, home)
    }
  }
  restore <- unlist(lapply(slots, watch))
  local_output(nullfile())
  with_board(desk, placing, function(board) {
    call_once(timed, c(args, board), 1, clock, seconds)
  })
  list(slots = read, numbers = numbers_in(code))
}
