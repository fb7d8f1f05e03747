#' Turn verdicts into scores
#'
#' Gives each student points for each part of the assignment, and a score.
#' Points are given automatically only for what [grade_homework()] has seen, and
#' are taken away only in proportion to the mistake. The rest "needs your eyes",
#' which means that you mark it yourself, with [review_homework()].
#'
#' @section Points:
#' | Part | Points |
#' |---|---|
#' | A function that is `TRUE` | All. |
#' | One that is absent, or still the starter's | None. |
#' | `play_cl()`, if the named mistakes explain it | All, less `deductions`. |
#' | Any other `FALSE`, and any `NA` | Needs your eyes. |
#' | `show_board()`, for where its arrows go | Needs your eyes. |
#' | `flowcharts`, with pseudocode and plots; `write_up` | Needs your eyes. |
#' | `answers` | The proportion that are right. |
#' | `style` | All, less 5% for each of lintr's complaints. |
#'
#' A mistake costs points once, so answers that are right for the student's own
#' wrong game count as right. The answers need your eyes if a table is empty, if
#' they may follow from a mistake that the marker could not name, or if they are
#' possible but differ from the key's although the student's game matches the
#' right one move for move. A report that is still the unchanged starter file
#' gets no points. To skip a part that you will not look at, leave it out of
#' `points`.
#'
#' The score is the sum of the points, but no more than `cap`. That is zero if a
#' required file (such as the script or the report) is missing, and half of the
#' total if one is wrongly named or the report does not knit. Late work loses
#' nothing. A score is `NA` while a part that needs your eyes could still change
#' it, and only then.
#'
#' @section Groups:
#' Students who name each other as collaborators, or whom the course site
#' groups, all get the best of their scores. If only one of two names the other,
#' you must decide for the student who would gain. Put `yes` in their column
#' `group` to share the score, or `no` to keep their own.
#'
#' @section Your own marks:
#' A table of marks has a column `id`, and may have a column for any part, and
#' for `cap`, `score`, `group` or `comment`. A student with no ID is found by
#' `site_id`, or else by `name`. A mark is a number of points, or `TRUE` for all
#' and `FALSE` for none. It takes the place of the marker's points, unless it is
#' empty.
#'
#' The `review.csv` from [review_homework()] and [write_feedback()] has more
#' columns. A column such as `answers_out_of` says what each mark is out of, and
#' the mark is scaled if you change `points`. The column `files` says which
#' files it was given for. If a student hands in others, that part needs your
#' eyes again.
#'
#' @inheritParams play_cl
#' @param grades `data.frame`. The result of [grade_homework()].
#' @param points `numeric` or `NULL`. The points for each part, by name, as in
#'   [make_assignment()]. `NULL` means the assignment's own, without the
#'   report's parts if only scripts were marked.
#' @param manual `data.frame`, `character`, `list` or `NULL`. Your own marks:
#'   any number of tables, or paths of CSV or Excel files. You get an error if
#'   two of them disagree.
#'
#' @return A data frame with a row for each student: who they are, the points
#'   for each part, `cap`, `score`, the total that it is `out_of`, the `reasons`
#'   for any points that are lost or not yet decided, your `comment`, and what
#'   each part is out of.
#' @seealso [write_gradebook()], `vignette("teachers")`.
#' @export
#' @examples
#' grades <- data.frame(
#'   id = c("004512337", "104738291"),
#'   play_cl = c(TRUE, NA),
#'   make_random_board = TRUE
#' )
#' points <- c(play_cl = 70, make_random_board = 30)
#' score_homework(grades, points)
#'
#' manual <- data.frame(id = "104738291", play_cl = 60)
#' score_homework(grades, points, manual = manual)
score_homework <- function(grades, points = NULL, ..., manual = NULL) {
  call <- current_env()
  check_given(grades = missing(grades))
  check_no_dots()
  check_grades(grades, call)
  tables <- read_mark_tables(manual, call)
  sheet <- new_score_sheet(grades, points, call, tables)
  marks <- read_marks(tables, sheet, call)
  inform_about_marks(marks)
  totals <- add_up(sheet, marks)
  who <- intersect(c("id", "name", "email", "site", "site_id"), names(grades))
  most <- sheet$points
  list2DF(c(
    as.list(grades)[who],
    as.data.frame(totals$earned, optional = TRUE),
    list(
      cap = totals$cap,
      score = totals$score,
      out_of = rep(sum(most), nrow(grades)),
      reasons = score_reasons(sheet, marks, totals),
      comment = marks$comment
    ),
    stats::setNames(lapply(most, rep, nrow(grades)), out_of_column(names(most)))
  ))
}

check_grades <- function(grades, call) {
  is_right <- function(name) {
    x <- grades[[name]]
    most <- if (name %in% c("style", "flowcharts")) Inf else 1
    (is.numeric(x) || is.logical(x)) && all(x >= 0 & x <= most, na.rm = TRUE)
  }
  known <- c(all_roles(), "answers", "style", "flowcharts", "knits")
  parts <- intersect(known, names(grades))
  if (!is.data.frame(grades) || is.null(grades[["id"]]) || length(parts) == 0) {
    abort_argument(grades, "grades", "the result of grade_homework()", call)
  }
  for (name in Filter(Negate(is_right), parts)) {
    hint <- "Give points of your own in {.arg manual}."
    wanted <- "verdicts, as grade_homework() gives them"
    abort_argument(grades[[name]], paste0("grades$", name), wanted, call, hint)
  }
}

# A score `sheet` has everything that the scores depend on, except the teacher's
# marks: the `grades` with their `details` and `versions`, the `assignment`, the
# `points`, what the `marker` gives, the `cap`, and the `links` between
# students.
new_score_sheet <- function(grades, points, call, tables = NULL) {
  details <- details_of(grades)
  assignment <- assignment_of(grades, details, call)
  if (is.null(points)) {
    points <- assignment$points
    marked <- c(plain_names(names(grades)), unlist(lapply(tables, names)))
    of_report <- setdiff(parts_in(assignment), roles_in(assignment))
    unmarked <- of_report[
      !has_reports(grades) & !plain_names(of_report) %in% marked
    ]
    points <- points[
      !names(points) %in% unmarked | all(names(points) %in% unmarked)
    ]
  }
  points <- check_points(points, assignment, call)
  list(
    grades = grades,
    details = details,
    versions = vapply(details, \(x) work_of(x)$version %||% "", ""),
    assignment = assignment,
    points = points,
    marker = marker_shares(grades, details, names(points), assignment),
    cap = cap_shares(grades),
    links = group_links(grades)
  )
}

# The points `earned` for each part, the `cap` and the `score`. Each is NA until
# it is decided. The score is between `low` and `high`, and `own` is the most
# that a student's own work could get. `needs` says which of the undecided parts
# could change the score.
add_up <- function(sheet, marks) {
  parts <- names(sheet$points)
  total <- sum(sheet$points)
  most <- outer(rep(1, nrow(sheet$grades)), sheet$points)
  by_hand <- marks$points[, parts, drop = FALSE]
  is_open <- opened_again(sheet, marks)
  earned <- replace(sheet$marker$share * most, is_open[, parts], NA)
  earned <- round(ifelse(is.na(by_hand), earned, by_hand), 2)
  given <- \(name) marks$points[, name]
  unless <- \(x, otherwise) unname(ifelse(is.na(x), otherwise, x))
  cap <- list(
    low = unless(given("cap"), total * sheet$cap$low * !is_open[, "cap"]),
    high = unless(given("cap"), total * pmax(sheet$cap$high, is_open[, "cap"]))
  )
  bound <- \(points, cap) {
    round(unless(given("score"), pmin(rowSums(points), cap)), 2)
  }
  own <- list(
    low = bound(replace(earned, is.na(earned), 0), cap$low),
    high = bound(ifelse(is.na(earned), most, earned), cap$high)
  )
  shares <- replace(
    marks$group,
    !is.na(given("score")) & !marks$group %in% FALSE,
    NA
  )
  final <- group_bounds(own, sheet$links, shares)
  final[c("low", "high")] <- lapply(
    final[c("low", "high")],
    unless,
    x = given("score")
  )
  is_known <- final$low == final$high
  matters <- own$high > own$low & own$high > final$low
  list(
    earned = earned,
    cap = as.double(ifelse(cap$low == cap$high, cap$low, NA)),
    score = as.double(ifelse(is_known, final$low, NA)),
    low = final$low,
    high = final$high,
    own = own$high,
    needs = cbind(
      cbind(is.na(earned), cap = cap$low != cap$high) & matters,
      group = final$is_open & !is_known
    )
  )
}

# The parts that the teacher must mark again. These are the parts that were
# marked for earlier files, or all of them if the whole score was. A file that
# the teacher has given to a student may also change any part in which they lost
# points.
opened_again <- function(sheet, marks) {
  earlier <- !is.na(marks$earlier)
  lost <- cbind(sheet$marker$share, cap = sheet$cap$low) < 1
  is_open <- earlier[, colnames(lost), drop = FALSE]
  is_open[earlier[, "score"], names(sheet$points)] <- TRUE
  is_open | (marks$given != "" & lost %in% TRUE)
}

# A line that begins like this is for the teacher alone.
eyes_line <- "Needs your eyes: "

score_reasons <- function(sheet, marks, totals) {
  listed <- function(is_listed, text) {
    names <- names_by_row(is_listed)
    ifelse(names == "", "", sprintf(text, names))
  }
  by_hand <- !is.na(marks$points)
  parts <- names(sheet$points)
  applies <- !by_hand[, "score"] & !totals$cap %in% 0
  why <- replace(
    sheet$marker$why,
    by_hand[, parts] | is.na(totals$earned) | !applies,
    ""
  )
  is_stale <- !is.na(marks$earlier) & !by_hand & is.na(totals$score)
  waits <- is.na(totals$score) & rowSums(totals$needs) == 0
  is_capped <- !by_hand[, "cap"] & !by_hand[, "score"] & !is.na(totals$cap)
  is_shared <- totals$low > totals$own
  line <- \(applies, text) ifelse(applies, text, "")
  join_lines(
    listed(totals$needs, paste0(eyes_line, "%s.")),
    listed(
      is_stale,
      paste0(eyes_line, "the files have changed since you marked %s.")
    ),
    line(
      totals$needs[, "group"],
      paste0(eyes_line, "a collaborator is named by only one of the two.")
    ),
    line(waits, paste0(eyes_line, "the work of another member of the group.")),
    line(is_shared, "The score is the best of the group's scores."),
    line(is_capped & !is_shared, cap_reasons(sheet$grades)),
    do.call(join_lines, unname(asplit(why, 2))),
    listed(by_hand, "Marked by hand: %s."),
    line(
      texts_of(sheet$grades[["late"]] %||% NA) == "TRUE",
      "It was late, which has cost no points."
    )
  )
}

# For each row of a logical matrix, the names of the columns that are TRUE.
names_by_row <- function(is_listed) {
  vapply(
    seq_len(nrow(is_listed)),
    \(i) toString(colnames(is_listed)[is_listed[i, ]]),
    ""
  )
}
