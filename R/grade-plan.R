# What every student is asked to do.

# The plan is plain data. It has everything that the evidence depends on, except
# the student's files. Questions and points are not used until the evidence is
# judged.
plan_marking <- function(assignment, reports, limits, seed, call) {
  seeds <- with_default_seed(seed, draw_seeds(1743), call)
  starter <- starter_files(assignment, "0")
  plan <- list(
    game = assignment$game,
    names = function_names(assignment),
    # Each function of the starter, with nothing yet written in it.
    empty = function_bodies(names(starter)[[1]], starter[[1]]),
    reports = reports,
    limits = limits,
    seconds = as.list(
      limits$code / c(load = 4, line = 30, call = 12, run = 10)
    ),
    seed = seeds[[1401]]
  )
  if (is_lab(assignment)) plan else c(plan, plan_game(assignment, seeds, call))
}

function_bodies <- function(ending, text) {
  chunks <- chunks_in(paste0("starter.", ending), strsplit(text, "\n")[[1]])
  definitions <- Filter(is_definition, code_lines(chunks)$lines)
  vapply(definitions, \(line) deparse1(line[[3]][[3]]), "")
}

plan_game <- function(assignment, seeds, call) {
  boards <- c(list(assignment$board), assignment$other_boards)
  sizes <- lapply(boards, \(x) c(x$n_rows, x$n_cols, n_squares(x) + -1:1))
  list(
    trials = plan_trials(assignment, boards, seeds, call),
    n_players = assignment$n_players,
    part_a = assignment[c("spinner", "rules")],
    sizes = unlist(sizes),
    hues = hue_name(assignment$colours),
    wanted = if (assignment$part_b) wanted_in_part_b(assignment, call),
    board_seeds = seeds[1301:1400],
    part_b_seeds = split(seeds[1402:1701], rep(1:3, each = 100)),
    picture_seeds = seeds[1702:1703]
  )
}

# The games of Part A: each run, then other faces, which are those of Part B,
# and then more players than any run has.
plan_trials <- function(assignment, boards, seeds, call) {
  rules <- assignment$rules
  trial <- function(n_players, spinner, seeds, own_spinner = FALSE) {
    rules <- run_rules(rules, n_players)
    spinner <- for_players(spinner, n_players)
    setup <- \(board) prepare_cl(n_players, spinner, board, rules, call)$setup
    list(list(
      setups = lapply(boards, setup),
      spinner = spinner,
      seeds = seeds,
      own_spinner = own_spinner
    ))
  }
  most <- max(assignment$n_players)
  faces <- sort(union(part_b_faces, unlist(listed_faces(rules))))
  has_no_limit <- length(given_starts(rules)) == 1 &&
    !is_by_player(assignment$spinner)
  run <- \(n) trial(n, assignment$spinner, seeds[400 * (n - 1) + 1:400])
  c(
    do.call(c, lapply(assignment$n_players, run)),
    trial(min(most, 2), faces, seeds[1201:1300], TRUE),
    if (most > 1 && has_no_limit) trial(7, assignment$spinner, seeds[1704:1743])
  )
}

# Rules that name squares belong to the teacher's board, and may not fit this.
wanted_in_part_b <- function(assignment, call) {
  rules <- in_part_b(assignment)$rules
  want <- \(rules) wanted_board(part_b_size, part_b_faces, rules, call)
  tryCatch(want(rules), chancegames_error = \(cnd) want(for_any_board(rules)))
}
