# A class whose students all represent a board in their own way.
#
# Each form has code to `build` a board from `from`, `to`, `n_rows` and
# `n_cols`, and to get its `last` square and the `end` of a move to `square`.
board_forms <- list(
  two_tables = c(
    build = "list(n_rows = n_rows, n_cols = n_cols,
      chutes = data.frame(start = from, end = to)[to < from, ],
      ladders = data.frame(start = from, end = to)[to > from, ])",
    last = "b$n_rows * b$n_cols",
    end = "c(b$chutes$end[b$chutes$start == square],
      b$ladders$end[b$ladders$start == square], square)[1]"
  ),
  row_each = c(
    build = "data.frame(from = all, to = replace(all, from, to))",
    last = "nrow(b)",
    end = "b$to[square]"
  ),
  row_each_na = c(
    build = "data.frame(square = all, to = replace(all * NA, from, to))",
    last = "nrow(b)",
    end = "if (is.na(b$to[square])) square else b$to[square]"
  ),
  attributes = c(
    build = "structure(replace(all, from, to), rows = n_rows, cols = n_cols)",
    last = "attr(b, 'rows') * attr(b, 'cols')",
    end = "b[[square]]"
  ),
  destinations = c(
    build = "list(n_rows = n_rows, n_cols = n_cols,
      dest = replace(all, from, to))",
    last = "length(b$dest)",
    end = "b$dest[square]"
  ),
  four_vectors = c(
    build = "list(chute_starts = from[to < from], chute_ends = to[to < from],
      ladder_starts = from[to > from], ladder_ends = to[to > from],
      size = n_rows * n_cols)",
    last = "b$size",
    end = "c(b$chute_ends, b$ladder_ends, square)[
      match(square, c(b$chute_starts, b$ladder_starts, square))]"
  ),
  unnamed = c(
    build = "list(c(n_rows, n_cols), from, to)",
    last = "prod(b[[1]])",
    end = "c(b[[3]][b[[2]] == square], square)[1]"
  ),
  offsets = c(
    build = "matrix(replace(all * 0, from, to - from), n_rows)",
    last = "length(b)",
    end = "square + b[square]"
  ),
  named_vector = c(
    build = "list(goal = n_rows * n_cols, moves = setNames(to, from))",
    last = "b$goal",
    end = "if (square %in% names(b$moves)) b$moves[[paste(square)]] else square"
  ),
  environment = c(
    build = "list2env(c(as.list(setNames(to, from)), top = n_rows * n_cols))",
    last = "b$top",
    end = "get0(paste(square), b, ifnotfound = square)"
  ),
  list_of_squares = c(
    build = "lapply(replace(all, from, to), function(x) list(leads_to = x))",
    last = "length(b)",
    end = "b[[square]]$leads_to"
  ),
  ends_first = c(
    build = "structure(list(unname(cbind(to, from)), max(all)), class = 'cl')",
    last = "b[[2]]",
    end = "c(b[[1]][b[[1]][, 2] == square, 1], square)[1]"
  ),
  text = c(
    build = "c(max(all), paste0(from, '>', to))",
    last = "as.numeric(b[1])",
    end = "c(as.numeric(sub('.*>', '', b[startsWith(b, paste0(square, '>'))])),
      square)[1]"
  ),
  closure = c(
    build = "local({
      ends <- replace(all, from, to)
      function(square) if (square == 0) length(ends) else ends[square]
    })",
    last = "b(0)",
    end = "b(square)"
  )
)

# The ways in which `play_cl()` comes by its board: its arguments, and a line.
board_handovers <- list(
  needed = c("board, n_players = 1, spinner", "b <- board"),
  outside = c("n_players = 1, spinner", "b <- game_board"),
  default = c("n_players = 1, spinner, b = game_board", "")
)

class_spins <- c(
  "sample(faces, 1)",
  "faces[sample.int(length(faces), 1)]",
  "faces[ceiling(length(faces) * runif(1))]",
  "sample(faces, size = 1, replace = TRUE)"
)

# Each has the function that it spoils, some code, and what takes its place.
planted_mistakes <- list(
  typo = c("play_cl", "38, 14, 31", "38, 14, 13"),
  last_100 = c("play_cl", "last <- last_square(b)", "last <- 100"),
  shared = c("make_random_board", "2 * n_jumps)", "2 * n_jumps, TRUE)"),
  swapped = c("show_board", "'red', 'yellow'", "'yellow', 'red'"),
  start = c("play_cl", "at <- rep(0,", "at <- rep(1,"),
  one_short = c("make_random_board", "<= n_chutes", "< n_chutes"),
  no_arrows = c("show_board", "which(ends != all)", "integer()")
)

class_script <- function(form, handover = "needed", spin = class_spins[[1]]) {
  parts <- c(
    board_forms[[form]],
    arguments = board_handovers[[handover]][[1]],
    take = board_handovers[[handover]][[2]],
    spin = spin
  )
  lines <- readLines(testthat::test_path("fixtures", "class-script.txt"))
  for (name in names(parts)) {
    lines <- gsub(paste0("{{", name, "}}"), parts[[name]], lines, fixed = TRUE)
  }
  lines
}

# `lines`, with each of `...` in place of its name.
changed <- function(lines, ...) {
  changes <- c(...)
  for (old in names(changes)) {
    stopifnot(any(grepl(old, lines, fixed = TRUE)))
    lines <- sub(old, changes[[old]], lines, fixed = TRUE)
  }
  lines
}

with_mistake <- function(lines, mistake) {
  changed(lines, stats::setNames(mistake[[3]], mistake[[2]]))
}

# The workspace of a student who has run these lines.
student_work <- function(lines) {
  work <- new.env(parent = globalenv())
  eval(parse(text = lines), work)
  work
}
