# What the marker gives for each part, before the teacher's own marks. It gives
# points only for what it has seen, and takes away points only in proportion to
# the mistake.

# This many of lintr's complaints cost all the points for style.
most_complaints <- 20

# Three matrices, with a row for each student and a column for each of `parts`.
# `share` is the proportion of its points that a part earns, or NA if the
# teacher must mark it. `proposed` is the marker's best guess, and `why` is a
# reason for what is lost.
marker_shares <- function(grades, details, parts, assignment) {
  columns <- lapply(rlang::set_names(parts), function(part) {
    value <- as.double(grades[[part]] %||% rep(NA, nrow(grades)))
    share_of <- if (part %in% all_roles()) {
      function_share
    } else {
      switch(part, answers = answers_share, style = style_share, by_eye_share)
    }
    Map(share_of, value, details, MoreArgs = list(part, assignment))
  })
  field <- function(name, type) {
    cells <- vapply(do.call(c, unname(columns)), `[[`, type, name)
    matrix(cells, nrow(grades), length(parts), dimnames = list(NULL, parts))
  }
  list(
    share = field("share", 1),
    proposed = field("proposed", 1),
    why = field("why", "")
  )
}

settled <- function(share, why = "") {
  list(
    share = share,
    proposed = share,
    why = if (isTRUE(share < 1)) why else ""
  )
}

needs_eyes <- function(proposed = NA_real_) {
  list(share = NA_real_, proposed = proposed, why = "")
}

function_share <- function(ok, details, part, assignment) {
  verdict <- details[[part]]
  name <- paste0(part, "()")
  if (isTRUE(ok == 1)) {
    # The marker does not see where the arrows go.
    if (part == "show_board") needs_eyes(1) else settled(1)
  } else if (is.na(ok) || is.null(verdict)) {
    needs_eyes()
  } else if (isTRUE(verdict$absent)) {
    settled(0, paste(name, "was not written."))
  } else if (!isFALSE(verdict$ok)) {
    # The teacher has changed the verdict.
    settled(0, paste(name, "needs fixing."))
  } else if (length(verdict$mistakes) > 0) {
    deductions <- assignment$deductions
    lost <- min(
      sum(deductions$share[match(verdict$mistakes, deductions$mistake)]),
      1
    )
    named <- paste("a", verdict$mistakes, collapse = " and ")
    text <- "%s has %s, which costs %s of its points."
    settled(1 - lost, sprintf(text, name, named, format_percent(lost)))
  } else {
    needs_eyes()
  }
}

answers_share <- function(right, details, ...) {
  report <- details$report
  if (isTRUE(report$untouched)) {
    settled(0, "No answers were given.")
  } else if (length(report$doubt) > 0 && identical(right, report$answers)) {
    needs_eyes(if (any(is_empty_table(report$checked))) NA_real_ else right)
  } else {
    settled(right, sprintf("%.0f%% of the answers are right.", 100 * right))
  }
}

style_share <- function(n_complaints, details, ...) {
  verdicts <- details[intersect(all_roles(), names(details))]
  if (
    length(verdicts) > 0 && all(vapply(verdicts, \(x) isTRUE(x$absent), TRUE))
  ) {
    return(settled(
      0,
      "There is no code of the student's own to check for style."
    ))
  }
  text <- sprintf(
    "lintr has %g complaint%s.",
    n_complaints,
    if (n_complaints %in% 1) "" else "s"
  )
  settled(max(1 - n_complaints / most_complaints, 0), text)
}

# For flowcharts, `n_images` is how many there are.
by_eye_share <- function(n_images, details, part, ...) {
  if (isTRUE(details$report$untouched)) {
    settled(
      0,
      sprintf("The report is still the starter, so `%s` gets nothing.", part)
    )
  } else {
    needs_eyes(as.double(n_images > 0))
  }
}

# The largest proportion of the total that each student can earn is between
# `low` and `high`. The two differ if the teacher must decide it.
cap_shares <- function(grades) {
  if (!has_reports(grades)) {
    return(list(low = rep(1, nrow(grades)), high = rep(1, nrow(grades))))
  }
  zero <- grades$missing != ""
  half <- grades$misnamed != "" | !grades$knits
  cap <- \(doubt) {
    (1 - replace(zero, is.na(zero), doubt)) *
      (1 - replace(half, is.na(half), doubt) / 2)
  }
  list(low = cap(TRUE), high = cap(FALSE))
}

# Why each student's score is capped, or "".
cap_reasons <- function(grades) {
  text <- \(name) texts_of(grades[[name]] %||% character(nrow(grades)))
  reason <- \(applies, line) ifelse(applies, line, "")
  missing <- text("missing")
  halved <- "so the score is at most half of the total."
  join_lines(
    reason(missing != "", paste0("The score is zero without ", missing, ".")),
    reason(
      missing == "" & text("misnamed") != "",
      paste0("A file is wrongly named (", text("misnamed"), "), ", halved)
    ),
    reason(
      missing == "" & text("knits") == "FALSE",
      paste("The report does not knit,", halved)
    )
  )
}
