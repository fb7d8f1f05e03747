destination: out/site

template:
  bootstrap: 5

# The sidebar would ask CRAN about the package at every build.
home:
  sidebar: false

reference:
  - title: Chutes and Ladders
  - subtitle: Play, simulate, solve
    contents: [play_cl, simulate_cl, solve_cl, cl_rules, bind_games]
  - subtitle: Boards
    contents: [make_board, make_random_board, show_board, as_board, read_board]
  - subtitle: Results
    contents: [summary.cl_result, autoplot.cl_result, plot_lengths]
  - subtitle: Checking a student's game
    contents: [check_play_cl]
  - title: Monty Hall
    contents: [play_monty, can_open_door, monty_app]
  - title: The Big Deal
    contents: [play_big_deal]
  - title: Comparing strategies
    contents: [summary.strategy_result, compare_strategies, autoplot.strategy_result]
  - title: Every game
    contents: [randomness, chancegames-package]

articles:
  - title: For students
    navbar: ~
    contents: [homework, design, monty-hall, big-deal]
  - title: For teachers
    navbar: ~
    contents: [teachers]
