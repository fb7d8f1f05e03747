# A rule with chances and a memory: a ladder holds with the probability `holds`,
# and each player may ignore one chute.
coin_rules <- function(holds) {
  cl_rules(memory = 1, on_move = function(move) {
    if (move$to > move$landed) {
      list(to = c(move$to, move$landed), prob = c(holds, 1 - holds))
    } else if (move$to < move$landed && move$memory > 0) {
      list(to = move$landed, memory = 0)
    }
  })
}

# One call for each class of result. tools/save-fixtures.R saves their values
# at a release, and test-released.R holds every later version to them.
released_calls <- alist(
  cl_board = make_random_board(
    11,
    13,
    13,
    11,
    spinner = c(1, 2, 3, 5, 7, 11, 13),
    seed = 1
  ),
  cl_board_repaired = make_random_board(
    10,
    10,
    23,
    22,
    longest_chute = 9,
    spinner = c(2, 3, 5),
    seed = 1
  ),
  cl_board_spaced = make_random_board(
    min_spacing = 5,
    shortest_ladder = 20,
    seed = 1
  ),
  cl_rules = cl_rules("bounce", 3, 500),
  cl_game = play_cl(3, seed = 1),
  cl_game_r = play_cl(2, c(-1, 0, 4, 4, 7), rng = "r", seed = 1),
  cl_sim = simulate_cl(200, 2, seed = 1),
  cl_sim_light = simulate_cl(1e5, 4, 12, keep_games = FALSE, seed = 1),
  cl_solution = solve_cl(2, rules = cl_rules("win")),
  cl_summary = summary(simulate_cl(200, 2, seed = 1)),
  cl_check = check_play_cl(
    function() play_cl(1, 5, rng = "r"),
    n_games = 50,
    seed = 1
  ),
  monty_game = play_monty(n_doors = 20, n_opened = 7, host = "fall", seed = 1),
  monty_sim = simulate_monty(200, seed = 1),
  monty_solution = solve_monty(host = "fall"),
  big_deal_game = play_big_deal(seed = 1),
  big_deal_sim = simulate_big_deal(200, seed = 1),
  big_deal_solution = solve_big_deal(),
  other_doors = vapply(
    1:20,
    function(seed) get_other_door(1, 1, seed = seed),
    1L
  ),
  cl_spinner = sum_of_dice(3, 4),
  cl_rules_house = cl_rules(again_on = 6, streak = 3, on_streak = 1),
  cl_game_house = play_cl(
    3,
    make_spinner(1:6, c(1, 1, 1, 1, 1, 3)),
    rules = cl_rules(start = c(0, 5, 5), again_on = 6, streak = 3, bump = TRUE),
    seed = 1
  ),
  cl_sim_again = simulate_cl(
    1e4,
    2,
    rules = cl_rules(again_on = 6, enter_on = 1, chain = TRUE),
    keep_games = FALSE,
    seed = 1
  ),
  cl_sim_dice = simulate_cl(
    5000,
    2,
    sum_of_dice(),
    rules = cl_rules("win"),
    keep_games = FALSE,
    seed = 1
  ),
  cl_sim_dice_r = simulate_cl(
    200,
    2,
    sum_of_dice(),
    rules = cl_rules("win", bump = TRUE),
    rng = "r",
    seed = 1
  ),
  cl_board_designed = design_board(30, seed = 1),
  cl_board_homework = homework_board("012345670"),
  cl_squares = solve_squares(make_board(c(3, 17), c(14, 4), 4, 5)),
  cl_jumps = solve_jumps(),
  cl_turns = solve_turns(0:2, make_board(3, 8, 2, 5)),
  cl_board_check = check_random_board(
    make_random_board,
    n_boards = 5,
    seed = 1
  ),
  answer_key = answer_key("012345670", n_games = 200),
  monty_posterior = posterior_monty(1, 3, prior = c(0.5, 0.3, 0.2)),
  monty_sim_own = simulate_monty(
    200,
    host = biased_host(0.8),
    prior = c(0.5, 0.3, 0.2),
    strategies = list(lowest = function(pick, opened) {
      min(setdiff(1:3, opened))
    }),
    seed = 1
  ),
  big_deal_sim_own = simulate_big_deal(
    200,
    advisers = list(Coin = function(contestant, held, opened, unchosen) 0.3),
    seed = 1
  ),
  biased_host = biased_host(0.8),
  strategy_summary = summary(simulate_monty(1e5, keep_games = FALSE, seed = 1)),
  door_list = as.data.frame(
    play_monty(n_doors = 20, n_opened = 7, seed = 1)
  )$opened,
  cl_best = best_spinner(list(3, 6)),
  cl_game_special = play_cl(
    2,
    spinner_by_player(list(6, best_spinner(list(3, 6)))),
    rules = cl_rules(lose_turn_at = c(19, 31, 52), again_at = c(5, 42)),
    seed = 1
  ),
  cl_sim_lose = simulate_cl(
    2e4,
    2,
    rules = cl_rules(lose_turn_at = c(19, 31, 52)),
    keep_games = FALSE,
    seed = 1
  ),
  cl_sim_again_at = simulate_cl(
    2e4,
    2,
    spinner_by_player(list(6, 8)),
    rules = cl_rules(again_at = c(5, 42)),
    keep_games = FALSE,
    seed = 1
  ),
  cl_sim_wheel = simulate_cl(
    200,
    2,
    spinner_by_player(list(6, make_spinner(1:3, c(1, 2, 4)))),
    seed = 1
  ),
  monty_sim_prizes = simulate_monty(200, n_doors = 6, n_prizes = 2, seed = 1),
  repeated_games = repeat_games(solve_cl(2), 5, 200, seed = 1),
  repeated_shows = repeat_games(solve_big_deal(), 5, 200, seed = 1),
  repeated_summary = summary(repeat_games(solve_monty(), 20, 200, seed = 1)),
  paired_games = compare_games(
    simulate_cl(500, seed = 1),
    solve_cl(rules = cl_rules("win")),
    paired = TRUE,
    seed = 1
  ),
  lab_check = check_big_deal(play_big_deal, n_games = 200, seed = 1),
  cl_chances = win_chances(play_cl(2, seed = 1)),
  cl_counts = solve_counts(2, board = make_board(c(3, 17), c(14, 4), 4, 5)),
  cl_event = solve_cl() <= 20,
  cl_game_summary = summary(play_cl(2, seed = 1)),
  cl_game_own = play_cl(2, rules = coin_rules(0.5), seed = 1),
  cl_game_own_r = play_cl(2, rules = coin_rules(0.5), rng = "r", seed = 1),
  cl_sim_own = simulate_cl(200, 2, rules = coin_rules(0.5), seed = 1),
  cl_sim_own_weighted = simulate_cl(
    5000,
    2,
    rules = coin_rules(0.123),
    keep_games = FALSE,
    seed = 1
  ),
  paired_own = compare_games(
    simulate_cl(200, seed = 1),
    solve_cl(rules = coin_rules(0.5)),
    paired = TRUE,
    seed = 1
  )
)

# Runs `code` in a copy of a folder of examples. Marking refuses to work from
# inside the package, which students' code can read.
in_examples <- function(folder, code) {
  copy <- withr::local_tempdir()
  examples <- system.file("extdata", package = "chancegames")
  file.copy(examples, copy, recursive = TRUE)
  withr::with_dir(file.path(copy, "extdata", folder), code)
}

# These hold advice and pictures, which may change, so only their use is tested.
unpinned_calls <- alist(
  assignment = make_assignment(n_players = 1:2, n_games = 500),
  assignment_question = make_assignment(
    n_games = 500,
    questions = list(
      p_quick = make_question("At most 20?", \(x) mean(x$total_turns <= 20))
    )
  ),
  cl_grades = in_examples(".", grade_homework("class", seed = 1)),
  cl_grades_reports = in_examples(
    "canvas",
    grade_homework(
      read_submissions("download.zip", roster = "roster.csv"),
      n_games = 500,
      seed = 1
    )
  ),
  cl_submissions = in_examples(".", read_submissions("class")),
  class_games = class_games(
    system.file("extdata", "app", "games.csv", package = "chancegames")
  ),
  cl_animation = withr::with_dir(
    tempdir(),
    animate_cl(
      play_cl(board = make_board(2, 5, 2, 3), spins = c(2, 1)),
      "game.gif",
      width = 100
    )
  )
)

# The source package leaves these out, so a test of them runs only in a
# checkout.
saved_fixtures <- function(release = "*", name = "*") {
  path <- paste0("fixtures/saved-", release, "/", name, ".rds")
  paths <- Sys.glob(testthat::test_path(path))
  testthat::skip_if(
    length(paths) == 0,
    "Earlier releases' objects are not here."
  )
  paths
}

released_printout <- function(object) {
  old <- options(width = 80, cli.width = 80, cli.unicode = FALSE)
  on.exit(options(old))
  utils::capture.output(print(object))
}
