destination: out/site

# Copies of each page in Markdown would add a fifth to the time of a build.
llm-docs: false

template:
  bootstrap: 5

# The sidebar would ask CRAN about the package at every build.
home:
  sidebar: false

reference:
  - title: Chutes and Ladders
  - subtitle: Play, simulate, solve
    contents: [play_cl, simulate_cl, solve_cl, solve_counts, cl_rules, own_rules, make_spinner, spinner_by_player]
  - subtitle: Boards
    contents: [make_board, make_random_board, design_board, show_board, as_board, read_board]
  - subtitle: Results
    contents: [summary.cl_result, length_events, autoplot.cl_result, hist.cl_result, plot_lengths]
  - subtitle: One game
    contents: [summary.cl_game, win_chances]
  - subtitle: The Markov chain
    contents: [solve_squares, shortest_game, best_spinner, autoplot.cl_squares, animate_cl]
  - title: The homework
  - subtitle: Doing it
    contents: [use_homework, homework_seed, check_play_cl, check_random_board]
  - subtitle: Marking it
    contents:
      - make_assignment
      - answer_key
      - read_submissions
      - grade_homework
      - can_confine
      - review_homework
      - check_answers
      - write_feedback
      - score_homework
      - write_gradebook
  - title: Game shows
  - subtitle: Monty Hall
    contents:
      [play_monty, posterior_monty, autoplot.monty_posterior, biased_host, can_open_door]
  - subtitle: In a lecture
    contents: [monty_app, class_games]
  - subtitle: The Big Deal
    contents: [play_big_deal]
  - subtitle: The labs
    contents: [use_lab, check_big_deal, check_monty]
  - subtitle: Results
    contents:
      - summary.strategy_result
      - compare_strategies
      - autoplot.strategy_result
      - as.data.frame.monty_game
  - title: Simulation error
    contents:
      [repeat_games, summary.repeated_games, autoplot.repeated_games, games_needed, compare_games]
  - title: Every game
    contents:
      [bind_games, tidy.cl_result, head.cl_result, confint.cl_result, randomness, chancegames-package]

articles:
  - title: For students
    navbar: ~
    contents: [homework, design, markov-chain, own-game, monty-hall, big-deal, simulation-error]
  - title: For teachers
    navbar: ~
    contents: [teachers]

news:
  cran_dates: false
