# One player's Markov chain, solved directly.

# The standard share of jumps, of any length or of at most 40 squares.
chain_board <- function(side, longest = Inf) {
  side <- sized(side, 12)
  make_random_board(
    side,
    side,
    side^2 %/% 10,
    side^2 %/% 11,
    longest_chute = longest,
    longest_ladder = longest,
    seed = 1
  )
}

few_chutes <- function(n_rows) {
  make_random_board(sized(n_rows, 1), 1000, 10, 0, seed = 1)
}

# The baselines are given the matrix, and the package starts from the board.
chain_ratios <- function(label, board) {
  turn <- transition_matrix(board)
  n <- nrow(turn) - 1
  system <- diag(n) - turn[1:n, 1:n]
  squares <- solve_squares(board)[1:n, ]
  row <- function(work, baseline, expected, bar) {
    stopifnot(isTRUE(all.equal(baseline(), expected, check.attributes = FALSE)))
    package <- function() solve_squares(board)
    versus(paste0(label, ", ", work), 1, baseline, package, bar, times = 5)
  }
  same_table <- function() {
    counts <- solve(system)
    turns <- rowSums(counts)
    sd <- sqrt(c(counts %*% (2 * turns - 1)) - turns^2)
    list(turns, sd, counts[1, ], counts[1, ] / diag(counts))
  }
  turns_left <- function() solve(system, rep(1, n))
  rows <- list(
    row("`solve()` for the same table", same_table, as.list(squares[3:6]), 20),
    row("`solve()` for `turns_left` alone", turns_left, squares$turns_left, 20)
  )
  if (!requireNamespace("markovchain", quietly = TRUE)) {
    return(rows)
  }
  chain <- methods::new("markovchain", transitionMatrix = turn)
  absorption <- function() {
    markovchain::meanAbsorptionTime(chain)[as.character(1:n - 1)]
  }
  c(
    rows,
    list(row(
      "markovchain for `turns_left` alone",
      absorption,
      squares$turns_left,
      1
    ))
  )
}

# The board is made beforehand, so that only the solver is measured.
chain_cost <- function(work, solver, board) {
  footprint(
    work,
    bquote(try(
      .(substitute(solver))(.(board)),
      silent = .(grepl("refused", work))
    ))
  )
}

sections$chain <- function() {
  report(
    "`solve_squares()` against dense algebra",
    c(
      chain_ratios("32 x 32, short jumps", chain_board(32, 40)),
      chain_ratios("32 x 32, long jumps", chain_board(32))
    )
  )
  slow <- make_board(seq(1, 81, 2), rep(0, 41), 1, 82)
  long <- chain_board(100)
  short <- chain_board(100, 40)
  report(
    "The Markov chain: time and memory",
    list(
      footprint(
        "Squares, a mean of 4e12 turns",
        bquote(solve_squares(.(slow), 2))
      ),
      chain_cost("Squares, 100 x 100, short jumps", solve_squares, short),
      chain_cost(
        "Squares, 316 x 316, short jumps",
        solve_squares,
        chain_board(316, 40)
      ),
      chain_cost("Squares, 100 x 100, long jumps", solve_squares, long),
      chain_cost(
        "Squares, 316 x 316, long jumps: refused",
        solve_squares,
        chain_board(316)
      ),
      chain_cost(
        "Squares, 100,000 with 10 chutes",
        solve_squares,
        few_chutes(100)
      ),
      chain_cost(
        "Squares, 1,000,000 with 10 chutes",
        solve_squares,
        few_chutes(1000)
      ),
      chain_cost("Jumps, 32 x 32, long jumps", solve_jumps, chain_board(32)),
      chain_cost("Jumps, 100 x 100, short jumps", solve_jumps, short),
      chain_cost("Jumps, 100 x 100, long jumps", solve_jumps, long),
      footprint("Turn 1e9, 10 x 10", quote(solve_turns(1e9))),
      footprint("Design, 10 x 10", quote(design_board(30, seed = 1))),
      footprint(
        "Design, 10 x 10, two players",
        quote(design_board(40, n_players = 2, seed = 1))
      )
    )
  )
}

sections$best <- function() {
  row <- function(sizes) {
    baseline <- function() value_iteration(sizes, leads_to(standard))
    package <- function() best_spinner(as.list(sizes))
    stopifnot(isTRUE(all.equal(baseline(), package()$turns_left)))
    many <- function(run) {
      function() {
        for (i in seq_len(sized(20, 1))) {
          run()
        }
      }
    }
    work <- paste("10 x 10, dice of", toString(sizes))
    versus(work, sized(20, 1), many(baseline), many(package), 20)
  }
  report(
    "`best_spinner()` against value iteration in plain R",
    lapply(list(c(3, 6), c(4, 6, 8, 12, 20)), row)
  )
  cost <- function(work, board) {
    footprint(work, bquote(best_spinner(list(3, 6), .(board))))
  }
  report(
    "`best_spinner()` with 3 or 6 faces: time and memory",
    list(
      cost("100 x 100, short jumps", chain_board(100, 40)),
      cost("100 x 100, long jumps", chain_board(100))
    )
  )
}
