# What every student is asked, and what is right.

# The plan is plain data. `request` is what the teacher chose.
plan_marking <- function(board, spinner, rules, time_limit, seed, names, call) {
  boards <- lapply(as_board_list(board), check_board, call)
  rules <- check_homework_rules(rules, call)
  faces <- sort(union(part_b_faces, unlist(listed_faces(rules))))
  seeds <- with_default_seed(seed, draw_seeds(1703), call)
  trial <- function(n_players, spinner, seeds) {
    rules <- run_rules(rules, n_players)
    spinner <- for_players(spinner, n_players)
    setup <- \(board) prepare_cl(n_players, spinner, board, rules, call)$setup
    list(setups = lapply(boards, setup), spinner = spinner, seeds = seeds)
  }
  spinners <- list(spinner, spinner, spinner, faces)
  sizes <- lapply(boards, \(x) c(x$n_rows, x$n_cols, n_squares(x) + -1:1))
  list(
    request = list(boards, spinner, rules, time_limit, seed, names),
    names = names,
    reports = FALSE,
    trials = Map(
      trial,
      c(1, 2, 3, 2),
      spinners,
      split(seeds[1:1300], rep(1:4, c(400, 400, 400, 100)))
    ),
    part_a = list(spinner, rules),
    sizes = unlist(sizes),
    wanted = wanted_in_part_b(part_b_rules(rules), call),
    board_seeds = seeds[1301:1400],
    seed = seeds[[1401]],
    part_b_seeds = split(seeds[1402:1701], rep(1:3, each = 100)),
    picture_seeds = seeds[1702:1703],
    time_limit = time_limit,
    seconds = as.list(time_limit / c(load = 4, line = 30, call = 12, run = 10))
  )
}

# Part A is the same for everyone, so it is solved once.
plan_reports <- function(plan, n_games, report_limit, call) {
  need_package(c("knitr", "rmarkdown", "lintr"), "Marking reports", call)
  if (!has_pandoc()) {
    hint <- "RStudio has it. To mark only the functions, use
             {.code reports = FALSE}."
    abort("package", c("Marking reports needs pandoc.", i = hint), call)
  }
  runs <- pluck(plan$trials[1:3], "setups")
  laws <- lapply(seq_along(runs[[1]]), function(board) {
    run_laws(pluck(runs, board), n_games, call)
  })
  plan$request <- c(plan$request, n_games, report_limit)
  plan$reports <- TRUE
  c(plan, list(n_games = n_games, report_limit = report_limit, laws = laws))
}

has_pandoc <- function() {
  rmarkdown::pandoc_available("2.0")
}

as_board_list <- function(board) {
  if (!is.list(board) || is.object(board) || length(board) == 0) {
    return(list(board))
  }
  # The parts of one board have names such as these, or are pairs of squares.
  parts <- "^(dim|chutes|snakes|ladders|jumps|from|to|starts?|ends?|[0-9]+)$"
  has_parts <- any(grepl(parts, tolower(names(board))))
  several <- all(vapply(board, inherits, TRUE, "cl_board")) ||
    (!has_parts && all(lengths(lapply(board, unlist)) > 2))
  if (several) board else list(board)
}

# Rules that name squares belong to the teacher's board, and may not fit this.
wanted_in_part_b <- function(rules, call) {
  want <- function(rules) {
    wanted_board(11, 13, 13, 11, part_b_faces, rules, call)
  }
  tryCatch(want(rules), chancegames_error = \(cnd) want(for_any_board(rules)))
}
