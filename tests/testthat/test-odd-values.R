skip_on_cran()
skip_if_not_installed("testthat", "3.1.7")

small_board <- make_board(2, 5, 2, 3)

board_file <- withr::local_tempfile(fileext = ".csv")
write_board(small_board, board_file)

student_file <- file.path(withr::local_tempdir(), "012345670_stats102a_hw2.R")
# R cannot read this, so no process has to be started for it.
writeLines("x <-", student_file)

# Arguments that make a quick, valid call. Other exports run on their defaults.
valid_args <- alist(
  animate_cl = list(
    x = play_cl(board = small_board, spins = 6),
    width = 100
  ),
  answer_key = list(ids = "012345670", n_games = 5),
  as_board = list(x = data.frame(from = 2, to = 9), n_rows = 5, n_cols = 5),
  autoplot = list(object = small_board),
  best_spinner = list(spinners = list(2, 3), board = small_board),
  biased_host = list(q = 0.5),
  bind_games = list(games = list(play_cl(seed = 1), play_cl(seed = 2))),
  can_open_door = list(pick = 1, prize = 1, door = 2),
  check_answers = list(
    answers = data.frame(n_players = 1),
    id = "012345670",
    n_games = 5
  ),
  check_big_deal = list(fun = play_big_deal, n_games = 5),
  check_monty = list(get_other_door = \(prize, pick) 1),
  check_play_cl = list(fun = \() play_cl(rng = "r"), n_games = 50),
  check_random_board = list(fun = make_random_board, n_boards = 2),
  class_games = list(
    x = system.file("extdata", "app", "games.csv", package = "chancegames")
  ),
  compare_games = list(
    x = simulate_cl(50, seed = 1),
    y = solve_cl(),
    paired = TRUE
  ),
  compare_strategies = list(sim = simulate_monty(50, seed = 1)),
  design_board = list(
    mean_turns = 10,
    n_rows = 5,
    n_cols = 5,
    n_chutes = 1,
    n_ladders = 1,
    tolerance = 0.5
  ),
  games_needed = list(x = solve_monty(), statistic = "stay", margin = 0.1),
  get_other_door = list(prize = 1, pick = 1),
  grade_homework = list(paths = student_file, confine = FALSE),
  homework_board = list(id = "012345670"),
  homework_rules = list(rules = cl_rules()),
  homework_seed = list(id = "012345670", n_players = 1),
  make_assignment = list(n_games = 5),
  make_board = list(from = 2, to = 9),
  make_question = list(text = "How many?", answer = nrow),
  make_spinner = list(faces = 1:2),
  plot_lengths = list(solve_cl()),
  posterior_monty = list(pick = 1, opened = 3),
  read_board = list(path = board_file),
  read_submissions = list(path = dirname(student_file)),
  # With this many runs, two billion games each is past the limit.
  repeat_games = list(x = solve_monty(), times = 500, n_games = 5),
  review_homework = list(grades = grade_homework(student_file)),
  score_homework = list(grades = data.frame(id = "1", play_cl = TRUE)),
  show_board = list(board = small_board),
  simulate_big_deal = list(n_games = 5),
  simulate_cl = list(n_games = 5),
  simulate_monty = list(n_games = 5),
  solve_turns = list(turns = 1),
  spinner_by_player = list(spinners = list(6, 8)),
  spinner_by_square = list(spinners = list(6, 8), choice = 1:2),
  use_homework = list(id = "012345670"),
  win_chances = list(game = play_cl(2, spins = 1)),
  write_board = list(board = small_board, path = "board.csv"),
  write_feedback = list(
    grades = grade_homework(student_file),
    dir = "feedback"
  ),
  write_gradebook = list(
    scores = data.frame(id = "1", score = 1),
    path = "scores.csv"
  )
)

needs <- list(
  animate_cl = "magick",
  grade_homework = "callr",
  monty_app = c("shiny", "bslib"),
  review_homework = c("callr", "shiny"),
  write_feedback = c("callr", "htmltools")
)

not_tried <- list(
  # ggplot2 refuses an object that has no method.
  autoplot = "object"
)

for (name in sort(getNamespaceExports("chancegames"))) {
  test_that(paste("an odd value gives a result or a classed error:", name), {
    lapply(needs[[name]], skip_if_not_installed)
    withr::local_seed(1)
    withr::local_dir(withr::local_tempdir())
    fun <- getExportedValue("chancegames", name)
    args <- as.list(eval(valid_args[[name]]))
    # Unless this call works, an odd value might never be looked at.
    expect_no_error(suppressMessages(do.call(fun, args)))
    targets <- setdiff(names(formals(fun)), not_tried[[name]])
    expect_identical(odd_value_faults(fun, args, targets), character())
  })
}

# Each method is tried on the newest saved object of its class, if it has one.
saved <- lapply(rev(saved_fixtures()), readRDS)
methods <- getNamespaceInfo("chancegames", "S3methods")
# These hand their arguments to R's own methods, whose errors people know, or
# get them from knitr.
handed_on <- "^(\\[|Ops|Summary|head|tail|hist|t.test|knit_print)"
methods <- paste0(methods[, 1], ".", methods[, 2])

for (name in methods[!grepl(handed_on, methods)]) {
  method <- get(name, asNamespace("chancegames"))
  targets <- setdiff(names(formals(method))[-1], "...")
  if (length(targets) == 0) {
    next
  }
  test_that(paste("an odd value gives a result or a classed error:", name), {
    withr::local_pdf(NULL)
    class <- sub(".*[.]", "", name)
    args <- list(Find(\(object) inherits(object, class), saved))
    expect_s3_class(args[[1]], class)
    expect_identical(odd_value_faults(method, args, targets), character())
  })
}
