# Runs a student's script and report, in their own R process.

# Runs `lines` of code one at a time, so that the others still run if one fails.
# `numbers` are their places in the file. `plan` has the `names` that each of
# the assignment's functions may go by, the bodies of the starter's `empty`
# ones, and the `seconds`.
#
# Returns the `events` (each with its `line`, its `kind` and the names that it
# `sets`), the `names` of the functions that were found, all `functions`, the
# ones that are `borrowed` or `empty`, and the `packages` that are wanted but
# missing.
run_their_lines <- function(desk, lines, numbers, plan) {
  seconds <- plan$seconds
  local_output(nullfile())
  replace_function("setwd", list(baseenv()), function(dir) {
    desk$ignored <- "folder"
    invisible(getwd())
  })
  global <- globalenv()
  events <- list()
  deadline <- now() + seconds$load
  for (i in seq_along(lines)) {
    line <- lines[[i]]
    if (!is_definition(line)) {
      write_plain(numbers[[i]], desk$progress)
    }
    # The checks call the homework's functions, so the file's own calls can go.
    event <- if (calls_homework(line, unlist(plan$names))) {
      list(kind = "skipped")
    } else {
      run_line(line, desk, seconds, deadline)
    }
    if (!is.null(event)) {
      # An error that follows from a skipped line is not the student's.
      follows <- event$kind == "error" && any(all.vars(line) %in% desk$skipped)
      event$left_out <- follows || event$kind == "skipped"
      event[c("line", "sets")] <- list(numbers[[i]], names_set_by(line))
      event$runs_file <- any(c("source", "load") %in% called_in(line))
      desk$skipped <- c(desk$skipped, if (event$left_out) event$sets)
      events[[length(events) + 1]] <- event
    }
    desk$packages <- c(desk$packages, event$package, packages_loaded_by(line))
    desk$defined[names(global)] <- as.list(global, TRUE)[names(global)]
  }
  write_plain(NULL, desk$progress)
  # rm(list = ls()) does not undo a definition.
  list2env(
    c(list(), desk$defined[!names(desk$defined) %in% ls(global)]),
    global
  )
  options(warn = 0)
  suppressWarnings(RNGkind("default", "default", "default"))
  c(list(events = events), gather_functions(desk, plan))
}

gather_functions <- function(desk, plan) {
  global <- globalenv()
  functions <- Filter(\(name) is.function(global[[name]]), ls(global))
  desk$names <- unlist(lapply(plan$names, \(x) {
    utils::head(intersect(x, functions), 1)
  }))
  desk$funs <- lapply(desk$names, get, global)
  desk$workspace <- new_desk(desk$funs, global)$workspace
  list(
    names = as.list(desk$names),
    functions = functions,
    objects = ls(global),
    borrowed = names(Filter(is_borrowed, desk$funs)),
    empty = names(Filter(\(f) deparse1(body(f)) %in% plan$empty, desk$funs)),
    uses = lapply(desk$funs, code_names),
    packages = not_installed(desk$packages)
  )
}

not_installed <- function(packages) {
  packages <- grep("^[A-Za-z][A-Za-z0-9.]*$", packages, value = TRUE)
  Filter(function(name) system.file(package = name) == "", unique(packages))
}

# Returns an event, if the line does not simply run.
run_line <- function(line, desk, seconds, deadline) {
  called <- called_in(line)
  if (!is_definition(line)) {
    if (any(grepl("^(install(_.*)?|pak|pkg_install)$", called))) {
      return(list(kind = "install"))
    }
    if (now() > deadline) {
      return(list(kind = "no_time"))
    }
  }
  loads <- any(c("library", "require", "::", "source") %in% called)
  limit <- if (loads) seconds$load else seconds$line
  desk$ignored <- NULL
  one <- call_once(\() eval(line, globalenv()), list(), 1, new.env(), limit)
  kind <- desk$ignored %||% one$refused
  one$failure %||% if (!is.null(kind)) list(kind = kind)
}

is_assignment <- function(line) {
  is.call(line) && deparse(line[[1]])[[1]] %in% c("<-", "=", "<<-")
}

is_definition <- function(line) {
  is_assignment(line) &&
    is.call(line[[3]]) &&
    identical(line[[3]][[1]], as.name("function"))
}

called_in <- function(line) {
  line <- as.expression(line)
  setdiff(all.names(line), all.vars(line))
}

names_set_by <- function(line) {
  target <- \(x) if (is_assignment(x)) utils::head(all.vars(x[[2]]), 1)
  unique(search_calls(line, target))
}

# The packages that a line loads. Inside a function only require() is looked
# for, because the other ways give an error that names the missing package.
packages_loaded_by <- function(line) {
  loaders <- c("require", if (!is_definition(line)) c("library", "::"))
  search_calls(line, function(x) {
    loads <- deparse(x[[1]])[[1]] %in% loaders
    if (loads && length(x) > 1 && !"character.only" %in% names(x)) {
      as.character(x[[2]])[[1]]
    }
  })
}

# Whether a line calls one of `names`, itself or through another function.
calls_homework <- function(line, names) {
  if (is_assignment(line) && is.name(line[[2]])) {
    if (is_definition(line) || as.character(line[[2]]) %in% names) {
      return(FALSE)
    }
  }
  called <- called_in(line)
  if (any(c("setRefClass", "R6Class", "setGeneric", "setMethod") %in% called)) {
    return(FALSE)
  }
  # These call the functions that they are given.
  if (
    any(grepl(
      "apply$|^[Mm]ap|^do[.]call$|^check_",
      all.names(as.expression(line))
    ))
  ) {
    called <- all.names(as.expression(line))
  }
  own <- mget(intersect(called, ls(globalenv())), globalenv())
  through <- lapply(Filter(\(x) typeof(x) == "closure", own), code_names)
  any(names %in% c(called, unlist(through)))
}

# The functions of this package that play or solve a game.
game_functions <- function() {
  games <- outer(
    c("play_", "simulate_", "solve_"),
    c("cl", "monty", "big_deal"),
    paste0
  )
  c(games, "can_open_door", "get_other_door")
}

# Whether a function is one of this package's, or hands its work to one.
is_borrowed <- function(fun) {
  solutions <- c(
    game_functions(),
    "make_random_board",
    "design_board",
    "show_board"
  )
  ours <- paste0("chancegames:::?", solutions, "\\b", collapse = "|")
  from_package <- function(f) {
    identical(environmentName(topenv(environment(f))), "chancegames") &&
      isNamespace(environment(f))
  }
  borrows <- function(f) {
    used <- intersect(names_in(f), solutions)
    found <- Filter(is.function, lapply(used, find_object, environment(f)))
    from_package(f) ||
      any(vapply(found, from_package, TRUE)) ||
      any(grepl(ours, deparse(f)))
  }
  any(vapply(with_helpers(fun), borrows, TRUE))
}
