#' Mark what needs your eyes
#'
#' Opens a page in your browser on which you give the marks that
#' [grade_homework()] cannot give automatically. Each mark is saved in `path` as
#' soon as you type it, so closing the tab or R loses none. When you have
#' finished, stop the app and give that file to [score_homework()].
#'
#' @section Two ways to mark:
#' * **One part, across the class.** You see twenty students at a time: their
#'   boards beside the right one, their flowcharts, or their answers beside the
#'   key. Give full points to all that are shown, and then correct the few that
#'   deserve less. Students with the same mistake are together, and can get one
#'   mark.
#' * **One student.** You see all their marks, their code, and their report as
#'   they handed it in. Here you can also write a comment, overrule any part,
#'   and say whether they share a group's score.
#'
#' If the roster has a column `section`, you can mark one section at a time. Two
#' assistants can each keep a file, and [score_homework()] takes both.
#'
#' If a file matches no student, you can give it to one. It is then shown with
#' their work, and every part in which they had lost points is left for you to
#' mark. Its code is not run. To run it, put it with their other files and mark
#' them again.
#'
#' @section Keys:
#' | Key | In the box for a mark |
#' |---|---|
#' | Enter | Takes the proposed mark if the box is empty, and goes on. |
#' | Up, Down | Goes to the box before or after. |
#' | `f` | Gives full points, and goes to the next. |
#' | `a` | Gives full points to all that are shown and have no mark. |
#' | `n`, `p` | Goes to the next or the previous page. |
#'
#' @section The file:
#' `path` has a row for each student, and says what each part is out of. You can
#' also fill it in with a spreadsheet, and add columns of your own. Use the same
#' file all term: a late student gets a new row. So does a student who hands in
#' again. Their old marks stay, but no longer count, and are shown beside the
#' new work.
#'
#' @section Safety:
#' Only your own computer can open the app. Students' pages are shown without
#' their scripts, and can load nothing from the web. Pages and images are read
#' from the download when they are needed, so keep that where it was. A part is
#' not offered for marking if its files cannot be found.
#'
#' @inheritParams write_feedback
#' @param path `character(1)`. The CSV file of your marks. It is made if need
#'   be, and otherwise added to.
#'
#' @return A Shiny app object. Print it, or pass it to [shiny::runApp()], to
#'   start it. It needs the shiny package.
#' @seealso `vignette("teachers")` for the whole workflow.
#' @export
#' @examplesIf interactive() && can_confine()
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(class, seed = 1)
#' review_homework(grades, tempfile(fileext = ".csv"))
review_homework <- function(grades, path = "feedback/review.csv", ...) {
  call <- current_env()
  check_given(grades = missing(grades))
  check_no_dots()
  check_whole_grades(grades, call)
  path <- check_file_path(path, call)
  need_package(c("shiny", "htmltools"), "The review", call)
  sheet <- new_score_sheet(grades, NULL, call)
  review <- with_totals(open_review(path, sheet, call), sheet, call)
  make_folder(dirname(path), "path", call)
  write_review(review, path, call)
  # The token tells this app's pages from any other's, and from other websites.
  token <- with_new_label(paste(sample(letters, 24, TRUE), collapse = ""))
  app <- list(sheet = sheet, path = normalizePath(path, "/"), token = token)
  app$board <- lazily(\() draw_right_board(sheet$assignment))
  shiny::shinyApp(
    \(request) answer_review_request(app, request),
    review_server(app),
    options = list(host = "127.0.0.1"),
    uiPattern = "/|/work/.*"
  )
}

# The file is read for every request, so that what a spreadsheet or another app
# has put in it meanwhile is kept.
current_review <- function(app) {
  with_totals(open_review(app$path, app$sheet, NULL), app$sheet, NULL)
}

# Whether a request comes from this computer, and is meant for it.
is_local_request <- function(request) {
  isTRUE(request$REMOTE_ADDR %in% c("127.0.0.1", "::1")) &&
    isTRUE(grepl(
      "^(127[.]0[.]0[.]1|localhost|\\[::1\\])(:[0-9]+)?$",
      request$HTTP_HOST
    ))
}

answer_review_request <- function(app, request) {
  if (!is_local_request(request)) {
    return(shiny::httpResponse(
      403,
      "text/plain",
      "This is for one computer only."
    ))
  }
  if (request$PATH_INFO != "/") {
    return(serve_work(app, request$PATH_INFO))
  }
  query <- shiny::parseQueryString(request$QUERY_STRING)
  tryCatch(
    review_page(app, current_review(app), query),
    chancegames_error = function(cnd) {
      shiny::httpResponse(500, "text/plain; charset=UTF-8", error_text(cnd))
    }
  )
}

review_server <- function(app) {
  function(input, output, session) {
    shiny::observeEvent(input$changes, {
      sent <- input$changes
      reply <- tryCatch(
        {
          stopifnot(
            "This page is out of date. Load it again." = identical(
              sent$token,
              app$token
            )
          )
          save_changes(app, sent$changes, as_text(sent$section))
        },
        error = \(cnd) list(error = error_text(cnd))
      )
      session$sendCustomMessage("saved", c(reply, serial = sent$serial))
    })
  }
}

# Each change has its `students`, a `field` and a `value`. Returns what the page
# must show now.
save_changes <- function(app, changes, section) {
  sheet <- app$sheet
  review <- open_review(app$path, sheet, NULL)
  everyone <- seq_along(sheet$versions)
  for (change in changes) {
    students <- intersect(unlist(change$students), everyone)
    value <- gsub(
      "[\\x01-\\x09\\x0b-\\x1f]",
      " ",
      as_text(change$value),
      perl = TRUE
    )
    if (identical(change$field, "given")) {
      review <- with_given_file(review, sheet, students, value)
    } else {
      stopifnot(
        change$field %in%
          c(names(sheet$points), "cap", "score", "group", "comment")
      )
      review <- with_mark(review, sheet, students, change$field, value)
    }
  }
  review <- with_totals(review, sheet, NULL)
  write_review(review, app$path, NULL)
  shown <- in_section(sheet, section)
  list(
    scores = as.list(word_scores(review$totals)),
    left = as.list(colSums(review$totals$needs[shown, , drop = FALSE])),
    progress = word_progress(review$totals, shown)
  )
}

# Gives a file that matched no student to `student`. If `student` is empty, the
# file goes to nobody.
with_given_file <- function(review, sheet, student, name) {
  given <- strsplit(review$cells[review$at, "given"], "\n", fixed = TRUE)
  given <- lapply(given, setdiff, name)
  given[student] <- lapply(given[student], c, name)
  cells <- vapply(given, paste, "", collapse = "\n")
  with_mark(review, sheet, seq_along(given), "given", cells)
}

# The students of one section, or with "" all of them.
in_section <- function(sheet, section) {
  which(section == "" | sections_of(sheet) == section)
}

sections_of <- function(sheet) {
  texts_of(sheet$grades[["section"]] %||% character(length(sheet$versions)))
}

word_scores <- function(totals) {
  range <- sprintf("%g so far, and up to %g", totals$low, totals$high)
  ifelse(is.na(totals$score), range, sprintf("%g", totals$score))
}

word_progress <- function(totals, students) {
  n_left <- sum(totals$needs[students, ])
  sprintf(
    "%s left. %d of %s ha%s a score.",
    count_of(n_left, "mark"),
    sum(!is.na(totals$score[students])),
    count_of(length(students), "student"),
    if (length(students) == 1) "s" else "ve"
  )
}
