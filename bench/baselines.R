# What a careful user would write instead of the package.

leads_to <- function(board) {
  jumps <- as.data.frame(board)
  replace(seq_len(board$n_rows * board$n_cols), jumps$from, jumps$to)
}

# A tidy game that returns the homework's four fields.
plain_game <- function(n_players, leads) {
  position <- turns <- chutes <- ladders <- integer(n_players)
  last <- length(leads)
  repeat {
    for (player in seq_len(n_players)) {
      turns[player] <- turns[player] + 1L
      landed <- position[player] + sample(6, 1)
      if (landed > last) {
        next
      }
      position[player] <- leads[landed]
      chutes[player] <- chutes[player] + (leads[landed] < landed)
      ladders[player] <- ladders[player] + (leads[landed] > landed)
      if (position[player] == last) {
        return(list(
          winner = player,
          turns = turns,
          chutes = chutes,
          ladders = ladders
        ))
      }
    }
  }
}

# One player's lengths, to the solver's tolerance, from a ready-made matrix.
dense_lengths <- function(transitions) {
  last <- nrow(transitions)
  at <- c(1, numeric(last - 1))
  prob <- numeric()
  while (sum(at) >= 1e-15) {
    at <- at %*% transitions
    prob[length(prob) + 1] <- at[last]
    at[last] <- 0
  }
  prob
}

# The mean turns from each square with the best of some dice, to 12 digits.
value_iteration <- function(sizes, leads) {
  last <- length(leads)
  from <- seq_len(last) - 1
  ends <- lapply(sizes, function(size) {
    landed <- outer(from, seq_len(size), `+`)
    ifelse(landed > last, from, leads[pmin(landed, last)]) + 1
  })
  turns <- numeric(last + 1)
  repeat {
    before <- turns
    each <- lapply(ends, function(to) rowMeans(matrix(turns[to], last)))
    turns <- c(1 + do.call(pmin, each), 0)
    if (max(turns - before) < 1e-12) {
      return(turns[-(last + 1)])
    }
  }
}

# With three doors, switching wins just when staying loses.
vectorised_monty <- function(n) {
  stay <- sum(sample.int(3, n, TRUE) == sample.int(3, n, TRUE))
  c(stay = stay, switch = n - stay) / n
}

# Curtains are relabelled so that the picks are 1 and 2: two draws a show.
vectorised_big_deal <- function(n) {
  order <- sample.int(6, n, TRUE)
  held <- c(1L, 1L, 2L, 2L, 1L, 2L)[order]
  stay_wins <- order <= 4L
  frank_stays <- sample.int(3, n, TRUE) == 1L
  c(
    Jane = mean(!stay_wins),
    Betty = mean(stay_wins),
    Frank = mean(frank_stays == stay_wins),
    Fred = mean((held == 1L) == stay_wins)
  )
}

# Compiles baseline.cpp for this very processor, and returns a function that
# makes a simulator for a set-up.
compile_baseline <- function() {
  folder <- tempfile()
  dir.create(folder)
  file.copy("bench/baseline.cpp", folder)
  flags <- file.path(folder, "flags")
  writeLines(
    paste0(c("CXXFLAGS", "CXX17FLAGS", "CXX20FLAGS"), " = -O3 -march=native"),
    flags
  )
  withr::with_envvar(
    c(R_MAKEVARS_USER = flags),
    withr::with_dir(
      folder,
      callr::rcmd("SHLIB", "baseline.cpp", fail_on_status = TRUE)
    )
  )
  library <- dyn.load(file.path(
    folder,
    paste0("baseline", .Platform$dynlib.ext)
  ))
  routine <- getNativeSymbolInfo("baseline", library)
  # The arguments are made ready once, so that only the C++ is timed.
  function(setup, keep_games) {
    rules <- setup$rules
    weighted <- inherits(setup$spinner, "cl_spinner")
    faces <- if (weighted) setup$spinner$faces else setup$spinner
    sizes <- as.integer(
      0:length(leads_to(setup$board)) %in% c(rules$lose_turn_at, rules$again_at)
    )
    if (inherits(faces, "cl_spinners")) {
      sizes <- lengths(faces$spinners)[
        if (is.null(faces$choice)) TRUE else faces$choice
      ]
      faces <- seq_len(max(sizes))
    }
    prob <- if (weighted) setup$spinner$prob else numeric()
    starts <- rep_len(rules$start, setup$n_players)
    leads <- leads_to(setup$board)
    while (rules$chain && any(leads[leads] != leads)) {
      leads <- leads[leads]
    }
    # In the order of `Rule` in baseline.cpp.
    loops <- c(TRUE, !is.null(rules$again_on), rules$streak == 3, rules$bump)
    special <- lengths(rules[c("lose_turn_at", "again_at")]) > 0
    several <- inherits(
      setup$spinner,
      c("cl_by_player", "cl_by_square"),
      TRUE
    ) >
      0
    # Of the two rules of one's own, only the shield has a memory.
    own <- !is.null(rules$on_move) & c(TRUE, FALSE) == any(rules$memory > 0)
    if (any(own)) {
      sizes <- rep_len(rules$memory, setup$n_players)
    }
    rule <- max(which(c(loops, weighted, own, special, several))) - 1L
    enter <- c(rules$enter_on, 0L)[[1]]
    function(n) {
      .Call(
        routine,
        n,
        starts,
        faces,
        prob,
        leads,
        enter,
        rule,
        sizes,
        keep_games
      )
    }
  }
}
