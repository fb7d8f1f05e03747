#' Turn verdicts into scores
#'
#' Gives each student points for each part of the homework, and a score.
#'
#' | Part | Proportion of its points |
#' |---|---|
#' | The three functions | All for `TRUE`, and none for `FALSE`. |
#' | `answers` | The proportion of answers that are exact or plausible. |
#' | `style` | All, minus 5% for each problem that lintr finds. |
#' | `flowcharts` | A third for each image, up to three. |
#'
#' The score is their sum, but no more than `cap`. That is zero if a core file
#' is missing, and half of the total if one is wrongly named or the report does
#' not knit. Late work loses nothing.
#'
#' A part that is `NA` needs your eyes, and leaves the score `NA` until you
#' give its points in `manual`. But if `cap` is zero, the score is zero.
#'
#' A group gets one score, but each student is scored on their own files. So
#' `reasons` says where collaborators' scores differ, and a student who handed
#' in nothing gets `NA` if another names them as a collaborator.
#'
#' @inheritParams play_cl
#' @param grades `data.frame`. The result of [grade_homework()].
#' @param points `numeric`. The points for each part, by name. A part that is
#'   left out does not count. You can add a part of your own, such as
#'   `plots = 10`, if `manual` has a column for it.
#' @param manual `data.frame`, `character(1)` or `NULL`. Your own marks, or the
#'   path of a CSV or Excel file that has them, such as the `review.csv` from
#'   [write_feedback()]. It has a column `id`, and one for any part, for `cap`
#'   or for `score`. A cell holds points, or `TRUE` for all and `FALSE` for
#'   none. It takes the place of the marker's points, unless it is empty. A
#'   student with no ID is found by `site_id`, or else by `name`.
#'
#' @return A data frame with a row for each student: who they are, the points
#'   for each part, `cap`, `score`, the total that it is `out_of`, and the
#'   `reasons` for any points that are lost or not yet decided.
#' @seealso [write_gradebook()], `vignette("teachers")`.
#' @export
#' @examples
#' grades <- data.frame(
#'   id = c("004512337", "104738291"),
#'   play_cl = c(TRUE, NA),
#'   show_board = c(FALSE, TRUE)
#' )
#' points <- c(play_cl = 70, show_board = 30)
#' score_homework(grades, points)
#'
#' manual <- data.frame(id = "104738291", play_cl = 60)
#' score_homework(grades, points, manual = manual)
score_homework <- function(
  grades,
  points = c(
    play_cl = 30,
    make_random_board = 15,
    show_board = 10,
    answers = 30,
    style = 5,
    flowcharts = 10
  ),
  ...,
  manual = NULL
) {
  call <- current_env()
  check_given(grades = missing(grades))
  check_no_dots()
  check_grades(grades, call)
  marks <- if (!is.null(manual)) {
    as_text_table(manual, "manual", c("id", "siteid"), call)
  }
  points <- check_points(points, names(marks), call)
  total <- sum(points)
  most <- c(points, cap = total, score = total)
  shares <- part_shares(grades)
  shares[setdiff(names(most), names(shares))] <- list(rep(
    NA_real_,
    nrow(grades)
  ))
  given <- manual_points(marks, grades, most, call)
  earned <- Map(`*`, shares[names(most)], most)
  earned <- list2DF(Map(\(x, own) ifelse(is.na(own), x, own), earned, given))
  earned[] <- lapply(earned, \(x) round(as.double(x), 2))
  score <- pmin(rowSums(earned[names(points)]), earned$cap)
  score[earned$cap %in% 0] <- 0
  by_hand <- !is.na(earned$score)
  earned$score[!by_hand] <- round(score[!by_hand], 2)
  who <- intersect(c("id", "name", "email", "site", "site_id"), names(grades))
  scores <- list2DF(c(as.list(grades)[who], earned))
  scores$out_of <- rep(total, nrow(scores))
  scores$reasons <- score_reasons(grades, earned, given, most)
  scores
}

check_grades <- function(grades, call) {
  is_right <- function(name) {
    x <- grades[[name]]
    most <- if (name %in% c("style", "flowcharts")) Inf else 1
    (is.numeric(x) || is.logical(x)) && all(x >= 0 & x <= most, na.rm = TRUE)
  }
  parts <- intersect(c(score_parts(), "knits"), names(grades))
  if (!is.data.frame(grades) || is.null(grades[["id"]]) || length(parts) == 0) {
    abort_argument(grades, "grades", "the result of grade_homework()", call)
  }
  for (name in Filter(Negate(is_right), parts)) {
    hint <- "Give points of your own in {.arg manual}."
    wanted <- "verdicts, as grade_homework() gives them"
    abort_argument(grades[[name]], paste0("grades$", name), wanted, call, hint)
  }
}

check_points <- function(points, own_parts, call) {
  names <- if (is.numeric(points)) as_utf8(rlang::names2(points))
  valid <- is.numeric(points) &&
    length(points) > 0 &&
    all(is.finite(points) & points >= 0 & nzchar(names)) &&
    !anyDuplicated(plain_names(names))
  if (!valid) {
    abort_argument(points, "points", "a number for each part, by name", call)
  }
  own_parts <- setdiff(own_parts, c(manual_labels, "cap", "score"))
  unknown <- names[
    !names %in% score_parts() & !plain_names(names) %in% own_parts
  ]
  if (length(unknown) > 0) {
    problem <- "There is no part called {describe(unknown[[1]])}."
    hint <- "The parts are {.field {score_parts()}}, and any that has a column
             in {.arg manual}."
    abort("argument", c(problem, i = hint), call)
  }
  stats::setNames(as.double(points), names)
}

score_reasons <- function(grades, earned, given, most) {
  absent <- is_absent_partner(grades)
  nothing <- handed_in_nothing(grades)
  keys <- id_key(grades$id)
  vapply(seq_len(nrow(grades)), FUN.VALUE = "", function(i) {
    row <- lapply(grades, `[[`, i)
    points <- unlist(earned[i, ])
    by_hand <- names(most)[!is.na(unlist(given[i, ]))]
    settled <- "score" %in% by_hand || points[["cap"]] %in% 0
    open <- setdiff(names(most)[is.na(points) & !settled], "score")
    lost <- setdiff(names(which(points < most)), c(by_hand, "cap", "score"))
    partners <- which(keys %in% id_key(ids_in_cell(row[["collaborators"]])))
    differ <- partners[which(earned$score[partners] != points[["score"]])]
    reasons <- c(
      if (length(open) > 0) sprintf("Needs your eyes: %s.", toString(open)),
      if (absent[[i]]) absent_partner_text,
      if (nothing[[i]] && !absent[[i]]) "Nothing was handed in.",
      if (!nothing[[i]]) c(cap_reasons(row), lost_reasons(row)[lost]),
      if (length(by_hand) > 0) {
        sprintf("Marked by hand: %s.", toString(by_hand))
      },
      if (isTRUE(row[["late"]])) "It was late, which has cost no points.",
      sprintf("The collaborator %s has another score.", grades$id[differ])
    )
    paste(reasons, collapse = "\n")
  })
}

cap_reasons <- function(row) {
  names <- vapply(c("missing", "misnamed"), \(x) as_text(row[[x]]), "")
  c(
    sprintf(c("Missing: %s.", "Wrongly named: %s."), names)[nzchar(names)],
    if (isFALSE(row[["knits"]])) "The report does not knit."
  )
}

lost_reasons <- function(row) {
  number <- \(name) as.double(row[[name]] %||% NA)
  right <- format_percent(round(number("answers"), 2))
  c(
    sapply(homework_functions(), paste0, "() needs fixing."),
    answers = sprintf("%s of the answers are right.", right),
    style = sprintf("lintr has %s.", count_of(number("style"), "complaint")),
    flowcharts = sprintf(
      "The report has %s.",
      count_of(number("flowcharts"), "image")
    )
  )
}
