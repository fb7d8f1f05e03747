# Marks one submission.

# Returns the `verdicts` on the `file` itself and on each function, and whether
# they are `finished`: marking the same files again would not change them.
# `also` is the value of `also(work)`, which may ask more of their process.
mark_submission <- function(submission, plan, also = function(work) NULL) {
  code <- if (!is.null(submission$text)) parse_code(submission$text)
  if (!is.expression(code)) {
    verdicts <- nothing_checked(word_unreadable(code))
    return(list(verdicts = verdicts, finished = TRUE))
  }
  student <- start_student(
    submission$companions,
    plan$time_limit,
    plan$confinement
  )
  on.exit(student$end())
  work <- list2env(list(
    student = student,
    plan = plan,
    submission = submission
  ))
  verdicts <- with_default_seed(plan$seed, judge_work(work, code))
  also <- with_default_seed(plan$seed, also(work))
  finished <- is.null(work$stopped)
  list(verdicts = verdicts, finished = finished, also = also)
}

judge_work <- function(work, code) {
  attempt <- function(step, otherwise) {
    tryCatch(
      step,
      chancegames_stopped = function(cnd) {
        cause <- word_stop(cnd, work$plan, again = !is.null(work$stopped))
        work$stopped <- TRUE
        otherwise(cause)
      },
      error = function(cnd) {
        otherwise(paste0(
          "the marker met the error \"",
          condition_text(cnd),
          "\""
        ))
      }
    )
  }
  cause <- attempt(load_script(work, code), identity)
  if (is.character(cause)) {
    return(nothing_checked(paste0("Nothing was checked, because ", cause, ".")))
  }
  verdicts <- list(file = list(notes = word_events(work$events)))
  judges <- list(
    play_cl = judge_play,
    make_random_board = judge_maker,
    show_board = judge_drawing
  )
  judge_all <- function() {
    lapply(rlang::set_names(names(judges)), function(role) {
      attempt(judge_role(work, role, judges[[role]]), function(cause) {
        no_verdict(paste0("It was not checked, because ", cause, "."))
      })
    })
  }
  judged <- judge_all()
  # What a function could not find may be in the report.
  if (
    isTRUE(work$undefined) && isTRUE(attempt(load_report_setup(work), identity))
  ) {
    work$board <- work$boards <- NULL
    judged <- judge_all()
  }
  c(verdicts, judged)
}

nothing_checked <- function(cause, ok = NA) {
  verdicts <- lapply(rlang::set_names(homework_functions()), \(x) list(ok = ok))
  c(list(file = list(problems = cause)), verdicts)
}

judge_role <- function(work, role, judge) {
  name <- work$loaded$names[[role]]
  verdict <- if (is.null(name)) {
    judge_absence(work, role)
  } else if (role %in% work$loaded$borrowed) {
    text <- "It uses the solution in the chancegames package. Write your own."
    list(ok = FALSE, problems = text, replay = c(work$student$before, name))
  } else {
    judge(work)
  }
  if (!is.null(name) && name != role) {
    text <- sprintf("Your `%s()` was marked as this function.", name)
    verdict$notes <- c(text, verdict$notes)
  }
  work$undefined <- isTRUE(work$undefined) || isTRUE(verdict$failure$undefined)
  verdict <- weigh_doubts(verdict, work, role)
  verdict$failure <- NULL
  verdict
}

# A function with nearly the right name may be the one that was meant.
judge_absence <- function(work, role) {
  others <- setdiff(work$loaded$functions, unlist(work$loaded$names))
  distance <- utils::adist(plain_names(others), plain_names(role))[, 1]
  verb <- sub("_.*", "", role)
  is_near <- distance <= 2 |
    (verb != "make" & startsWith(tolower(others), verb))
  near <- others[is_near][which.min(distance[is_near])]
  text <- "The file defines no function with this name."
  if (length(near) == 0) {
    failure <- list(kind = "error", undefined = TRUE)
    replay <- c(
      work$student$before,
      sprintf("exists(\"%s\", inherits = FALSE)", role)
    )
    return(list(
      ok = FALSE,
      problems = text,
      failure = failure,
      replay = replay
    ))
  }
  advice <- "It has `%s()`. To mark that instead, give `grade_homework()` the
    argument `functions = c(%s = \"%s\")`."
  no_verdict(paste(text, sentence(advice, near, role, near)))
}

# A mistake is not held against a student if it may come from a line that ran on
# their computer but not on this one.
weigh_doubts <- function(verdict, work, role) {
  if (isTRUE(verdict$ok)) {
    return(verdict)
  }
  failure <- verdict$failure
  uses <- c(work$loaded$uses[[role]], work$board$code)
  kinds <- c("error", "late", "no_time")
  failed <- Filter(function(event) event$kind %in% kinds, work$events)
  matters <- \(event) {
    (isTRUE(failure$undefined) && !event$left_out) || any(event$sets %in% uses)
  }
  culprit <- Find(matters, failed)
  packages <- union(work$loaded$packages, failure$package)
  lacks <- is.na(verdict$ok) ||
    !is.null(culprit) ||
    identical(failure$kind, "error")
  doubt <- if (length(packages) > 0 && lacks) {
    word_missing_packages(packages)
  } else if (!is.null(culprit)) {
    paste(
      "The function may need a line that did not run here.",
      word_event(culprit)
    )
  } else {
    word_refusal("The function", failure$refused)
  }
  if (length(doubt) == 0) {
    return(verdict)
  }
  kept <- if (is.na(verdict$ok)) verdict$problems
  c(
    no_verdict(unique(c(doubt, kept))),
    verdict[intersect("pictures", names(verdict))]
  )
}

judge_maker <- function(work) {
  boards <- their_boards(work)
  check <- boards$check
  list(
    ok = check$ok,
    problems = check$problems,
    notes = check$notes,
    summary = if (check$judged) describe_board_check(check),
    replay = check$replay,
    failure = boards$run$failure
  )
}
