# What runs in a student's own R process. It only collects results, and the
# teacher's session judges them. Loading this package would load ggplot2, which
# takes about as long as the games do, so the process gets copies of the few
# functions that it needs: see standalone().

# Each step saves its result as soon as it has one, in case the next step ends
# the process.
run_submission <- function(job) {
  save <- function(step, value) {
    path <- file.path(job$folder, step)
    saveRDS(value, paste0(path, ".part"), compress = FALSE)
    file.rename(paste0(path, ".part"), paste0(path, ".rds"))
  }
  state <- new.env()
  disarm(state, job$folder)
  loaded <- load_submission(job, state, function(line) save("line", line))
  save("loaded", loaded)
  if (!is.null(loaded$syntax)) {
    return()
  }
  options(warn = 0)
  board <- own_board(job$seconds$call)
  lend <- function(value = state$board %||% job$setups[[1]]$board) {
    state$lent <- TRUE
    state$board <- value
  }
  # A report may define `board` for the functions. Ours then stands in for it.
  if (!exists("board", globalenv())) {
    makeActiveBinding("board", lend, globalenv())
  }
  step <- function(name, run) {
    suppressWarnings(do.call(RNGkind, as.list(job$rng)))
    state$lent <- FALSE
    fun <- get0(name, globalenv(), "function", inherits = FALSE)
    result <- if (is.null(fun)) {
      list(absent = TRUE)
    } else if (is_borrowed(fun)) {
      list(borrowed = TRUE)
    } else {
      run(fun)
    }
    save(name, c(result, lent = state$lent))
    result
  }
  step("play_cl", function(fun) run_games(fun, job, board %||% lend()))
  made <- step("make_random_board", function(fun) {
    make_their_boards(
      fun,
      job$wanted,
      job$board_seeds,
      job$seconds$call,
      job$seconds$run
    )
  })
  step("show_board", function(fun) {
    own <- c(if (!is.null(board)) list(board), utils::head(made$values, 1))
    run_drawing(fun, if (length(own) > 0) own else list(lend()), job)
  })
  NULL
}

# Replaces the functions that would end the process, waste its time, leave its
# folder or change the teacher's packages. This is for accidents, not attacks.
disarm <- function(state, folder) {
  replace <- function(names, envs, fun) {
    for (env in envs) {
      rlang::env_binding_unlock(env, names)
      lapply(names, assign, fun, envir = env)
    }
  }
  ignore <- function(note) {
    function(...) {
      state$ignored <- note
      invisible(getwd())
    }
  }
  base <- list(baseenv())
  replace(c("q", "quit"), base, refuse_to_quit)
  replace("Sys.sleep", base, function(time) invisible())
  replace(
    "setwd",
    base,
    ignore("changes the working folder, which was ignored")
  )
  replace(
    c("install.packages", "update.packages", "remove.packages"),
    list(asNamespace("utils"), as.environment("package:utils")),
    ignore(install_note())
  )
  # Whatever is installed in some other way goes here, and is deleted.
  .libPaths(c(file.path(folder, "library"), .libPaths()))
  options(device = function(...) grDevices::pdf(NULL))
}

install_note <- function() {
  "tries to install or remove a package, which was not done"
}

homework_functions <- function() {
  c("play_cl", "make_random_board", "show_board")
}

# Runs the file a line at a time, so that one bad line costs nothing else.
# Returns `notes`, or the `syntax` error. `starting(line)` hears of each line.
load_submission <- function(job, state, starting) {
  lines <- tryCatch(parse_submission(job$file), error = identity)
  if (inherits(lines, "error")) {
    first <- sub("\n.*", "", conditionMessage(lines))
    first <- sub("^<text>:([0-9]+):[0-9]+:", "Line \\1 has an", first)
    return(list(syntax = condition_text(simpleCondition(first))))
  }
  local_output(nullfile())
  global <- globalenv()
  defined <- list()
  notes <- skipped <- character()
  deadline <- now() + job$seconds$load
  for (i in seq_along(lines)) {
    line <- lines[[i]]
    number <- attr(lines, "srcref")[[i]][[1]]
    used <- all.vars(as.expression(line))
    if (!is_definition(line)) {
      starting(number)
    }
    # The checks call the homework's functions, so the file's own calls can go.
    if (calls_homework(line)) {
      skipped <- union(skipped, used)
      next
    }
    note <- run_line(line, state, job$seconds, deadline)
    if (!is.null(note) && all(intersect(used, skipped) %in% names(global))) {
      notes <- c(notes, paste0("Line ", number, " ", note, "."))
    } else if (!is.null(note)) {
      skipped <- union(skipped, used)
    }
    defined[names(global)] <- as.list(global, all.names = TRUE)[names(global)]
  }
  # rm(list = ls()) does not undo a definition.
  list2env(defined[setdiff(names(defined), names(global))], global)
  list(notes = notes)
}

parse_submission <- function(path) {
  bytes <- readBin(path, "raw", file.size(path))
  utf16 <- paste(bytes[1:2], collapse = "") %in% c("fffe", "feff")
  text <- if (utf16) {
    iconv(list(bytes), "UTF-16", "UTF-8")
  } else {
    rawToChar(bytes[bytes != 0])
  }
  text <- iconv(text, if (validUTF8(text)) "UTF-8" else "latin1", "UTF-8")
  text <- gsub("\r\n?", "\n", sub("^\ufeff", "", text))
  parse(text = text, keep.source = TRUE, encoding = "UTF-8")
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

calls_homework <- function(line) {
  !is_definition(line) &&
    any(homework_functions() %in% called_in(line)) &&
    !(is_assignment(line) && deparse(line[[2]])[[1]] %in% homework_functions())
}

# Returns a phrase that completes "Line 5 ...", if the line earns a note.
run_line <- function(line, state, seconds, deadline) {
  if (!is_definition(line)) {
    installer <- "^(install(_.*)?|pak|pkg_install)$"
    if (any(grepl(installer, called_in(line)))) {
      return(install_note())
    }
    if (now() > deadline) {
      return("was not run, because the lines before it took too long")
    }
  }
  loads <- any(c("library", "require", "::") %in% called_in(line))
  limit <- if (loads) seconds$load else seconds$line
  state$ignored <- NULL
  one <- call_once(\() eval(line, globalenv()), list(), 1, new.env(), limit)
  if (one$late) {
    "took too long, and was stopped"
  } else {
    one$failure %||% state$ignored
  }
}

# Whether a function is one of this package's, or hands its work to one.
is_borrowed <- function(fun) {
  solutions <- c(homework_functions(), "simulate_cl", "design_board")
  ours <- paste0("chancegames:::?", solutions, collapse = "|")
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

# The board that the file defines, in whatever form, or NULL. It may be an
# object or come from a function, and has "board" in its name.
own_board <- function(seconds) {
  labels <- grep("board", names(globalenv()), ignore.case = TRUE, value = TRUE)
  labels <- labels[
    !grepl("random|show|draw|plot|print|custom", tolower(labels))
  ]
  found <- mget(labels[order(nchar(labels), labels)], globalenv())
  makes <- function(x) is.function(x) && length(needed_arguments(x)) == 0
  is_board <- function(x) is.list(x) || (is.numeric(x) && length(x) > 2)
  local_output(nullfile())
  make <- function(fun) call_once(fun, list(), 1, new.env(), seconds)$value
  Find(is_board, found) %||% Find(is_board, lapply(Filter(makes, found), make))
}

# `board` is evaluated only if the function needs it.
run_games <- function(fun, job, board) {
  runs <- list()
  for (i in seq_along(job$setups)) {
    given <- job$setups[[i]]
    if ("board" %in% needed_arguments(fun)) {
      given$board <- board
    }
    seconds <- job$seconds
    runs[[i]] <- play_their_games(
      fun,
      given,
      job$seeds[[i]],
      seconds$call,
      seconds$run
    )
    if (!is.null(runs[[i]]$failure)) {
      break
    }
  }
  list(runs = runs)
}

# Returns the `picture` of the first of `boards` that `fun` draws, as the bytes
# of a PNG file, or else the first `failure`.
run_drawing <- function(fun, boards, job) {
  local_output(nullfile())
  blank <- draw_to_png(function() grid::grid.newpage(), job)
  if (is.null(blank$picture)) {
    return(list(no_device = TRUE))
  }
  failure <- NULL
  for (board in boards) {
    args <- if (length(formals(fun)) > 0) list(board)
    drawn <- draw_to_png(job = job, function() {
      value <- do.call(fun, as.list(args))
      if (inherits(value, c("grob", "gtable"))) {
        grid::grid.draw(value)
      } else if (inherits(value, c("ggplot", "trellis", "recordedplot"))) {
        print(value)
      }
    })
    empty <- is.null(drawn$picture) || identical(drawn$picture, blank$picture)
    if (is.null(drawn$failure) && !empty) {
      return(drawn)
    }
    failure <- failure %||% drawn$failure %||% "drew nothing"
  }
  list(failure = failure)
}

draw_to_png <- function(draw, job) {
  folder <- tempfile()
  dir.create(folder)
  grDevices::graphics.off()
  options(device = function(...) {
    path <- tempfile("page-", folder, "-%03d.png")
    grDevices::png(path, width = 720, height = 720, res = 96)
  })
  one <- call_once(draw, list(), 1, new.env(), job$seconds$load)
  grDevices::graphics.off()
  # Of several pages, the fullest is the board.
  pages <- list.files(folder, full.names = TRUE)
  page <- pages[which.max(file.size(pages))]
  picture <- if (length(page) == 1) readBin(page, "raw", file.size(page))
  list(picture = picture, failure = one$failure)
}
