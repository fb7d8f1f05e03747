# Judges the shows that check_big_deal() has read.

judge_shows <- function(run, code) {
  distinct <- which(!duplicated(run$values))
  faults <- lapply(run$values[distinct], faults_of_show)
  game <- rep(distinct, lengths(faults))
  faults <- unlist(faults)
  report <- function(fault) {
    seed <- run$seeds[[game[[fault]]]]
    lab_finding(paste(after_seed(seed), faults[[fault]]), seed, code)
  }
  findings <- lapply(which(!duplicated(names(faults))), report)
  dealt_well <- !any(c("prizes", "picks") %in% names(faults))
  c(findings, if (dealt_well) uneven_findings(run$values, code))
}

# What is wrong with one show, in words, named by the rule that it breaks.
faults_of_show <- function(show) {
  if (anyDuplicated(show$prizes)) {
    text <- "the prizes are %s. Each prize must be behind exactly one curtain,
      so draw them without replacement."
    return(c(prizes = sentence(text, toString(show$prizes))))
  }
  if (anyDuplicated(show$picks)) {
    text <- "both contestants pick curtain %d. The second must pick one of the
      other two."
    return(c(picks = sentence(text, show$picks[[1]])))
  }
  right <- play_big_deal(
    prizes = show$prizes,
    picks = show$picks,
    guess = show$frank
  )
  faults <- if (show$opened != right$opened) {
    word_opening(show)
  } else {
    wrong <- names(which(show$right != right$right))
    vapply(wrong, word_advice, "", right)
  }
  scene <- sentence(
    "the prizes are %s, and the picks are %d and %d.",
    toString(show$prizes),
    show$picks[[1]],
    show$picks[[2]]
  )
  vapply(faults, function(fault) paste(scene, fault), "")
}

word_opening <- function(show) {
  why <- if (!show$opened %in% show$picks) {
    c(unchosen = "which nobody picked")
  } else if (show$prizes[[show$opened]] == "grand") {
    c(winning = "which has the grand prize")
  } else {
    c(better = "which has the better of the two prizes")
  }
  text <- "Your Monty opens curtain %d, %s. He must open the picked curtain that
    has the smaller prize."
  rlang::set_names(sentence(text, show$opened, why), names(why))
}

word_advice <- function(adviser, show) {
  rule <- switch(
    adviser,
    Frank = sprintf("Frank guessed curtain %d, so he shouts", show$guess),
    Fred = sprintf("This is contestant %d, so Fred shouts", show$contestant),
    paste(adviser, "always shouts")
  )
  is_right <- show$right[[adviser]]
  sentence(
    "The contestant holds curtain %d, and may switch to curtain %d. %s to %s.
     That %s the grand prize, but your `right` has %s = %s.",
    show$held,
    show$unchosen,
    rule,
    show$advice[[adviser]],
    if (is_right) "wins" else "misses",
    adviser,
    !is_right
  )
}

# Tests each of the three draws, then each pair, then all together, and stops at
# the first of those stages that fails. Every count has an exact binomial test,
# and the probability of failing a right function is shared among them all
# (Bonferroni's method).
uneven_findings <- function(shows, code) {
  pairs <- expand.grid(first = 1:3, second = 1:3)
  pairs <- as.matrix(pairs[pairs$first != pairs$second, ])
  orders <- matrix(prize_names[cbind(pairs, 6 - rowSums(pairs))], ncol = 3)
  as_draw <- function(field, possible, label) {
    seen <- vapply(pluck(shows, field), toString, "")
    possible <- apply(possible, 1, toString)
    factor(seen, possible, paste(label, possible))
  }
  draws <- list(
    "the prizes" = as_draw("prizes", orders, "the prizes"),
    "the picks" = as_draw("picks", pairs, "the picks"),
    "Frank's guess" = as_draw("frank", cbind(1:3), "Frank's guess")
  )
  n_tables <- 2^length(draws) - 1
  for (size in seq_along(draws)) {
    tables <- utils::combn(draws, size, simplify = FALSE)
    problems <- unlist(lapply(tables, word_uneven, lab_false_alarms / n_tables))
    if (length(problems) > 0) {
      code <- sprintf(
        "shows <- replicate(%d, %s, simplify = FALSE)",
        length(shows),
        code
      )
      return(lapply(problems, lab_finding, NULL, code))
    }
  }
}

word_uneven <- function(draws, alpha) {
  counts <- table(interaction(draws, sep = " with "))
  n <- sum(counts)
  p <- binomial_p(counts, n, 1 / length(counts))
  worst <- which.min(p)
  if (p[[worst]] > alpha / length(counts)) {
    return(NULL)
  }
  sentence(
    "Of %s, %s had %s. About %s should, and chance cannot explain the gap. %s",
    count_of(n, "show"),
    format_count(counts[[worst]]),
    names(counts)[[worst]],
    format_count(round(n / length(counts))),
    if (length(draws) == 1) {
      sprintf(
        "Draw %s so that all %d cases are equally likely.",
        names(draws),
        length(counts)
      )
    } else {
      paste("Draw", paste(names(draws), collapse = " and "), "independently.")
    }
  )
}
