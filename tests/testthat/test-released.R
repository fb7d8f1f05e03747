# The promises to users. If a test here fails, fix the code, not the fixture.

saved_name <- function(path) sub("[.]rds$", "", basename(path))

all_files <- saved_fixtures()
saved_files <- all_files[saved_name(all_files) %in% names(released_calls)]
# Many objects have not changed from one release to the next.
saved_files <- saved_files[!duplicated(lapply(saved_files, readRDS))]

# The object of this name from each release that has one.
saved_objects <- function(name) {
  paths <- all_files[saved_name(all_files) == name]
  stopifnot(length(paths) > 0)
  lapply(paths, readRDS)
}

with_setup <- c(
  "cl_game",
  "cl_result",
  "cl_check",
  "cl_board_check",
  "cl_best_spinner"
)

# A saved object in today's form, but with none of its numbers changed.
upgraded <- function(object) {
  if (inherits(object, "cl_summary")) {
    object$result <- upgraded(object$result)
  } else if (inherits(object, "cl_rules")) {
    object <- upgrade_rules(object)
  } else if (inherits(object, with_setup)) {
    object$setup <- upgrade_setup(object$setup)
  }
  object
}

# The rows of a summary that an earlier one also has. The interval for the
# standard deviation was too narrow in 0.1.0, so it is not compared.
comparable_rows <- function(estimates, statistics) {
  estimates[estimates$statistic == "sd_turns", c("lower", "upper")] <- NA
  estimates[estimates$statistic %in% statistics, ]
}

test_that("every class has a saved object", {
  with_methods <- getNamespaceInfo("chancegames", "S3methods")[, 2]
  # This grob lasts only while a plot is being drawn.
  never_returned <- "chancegames_text"
  classes <- \(x) c(class(x), if (is.data.frame(x)) lapply(x, class))
  objects <- lapply(all_files, readRDS)
  saved <- unlist(lapply(objects, classes))
  expect_identical(setdiff(with_methods, c(saved, never_returned)), character())
  calls <- c(released_calls, unpinned_calls)
  expect_setequal(saved_name(all_files), names(calls))
})

made_today <- lapply(released_calls, eval, environment())

test_that("seeds give the released results, in the released fields", {
  for (path in saved_files) {
    name <- saved_name(path)
    saved <- upgraded(readRDS(path))
    now <- made_today[[name]]
    expect_true(all(class(saved) %in% class(now)), label = name)
    if (inherits(saved, "cl_summary")) {
      statistics <- saved$estimates$statistic
      now$estimates <- comparable_rows(now$estimates, statistics)
      saved$estimates <- comparable_rows(saved$estimates, statistics)
    }
    if (inherits(saved, "strategy_sim")) {
      now$games <- now$games[names(saved$games)]
    }
    # A later version may add fields, and may reword the checker's advice.
    for (field in setdiff(names(saved), c("problems", "notes"))) {
      expect_equal(
        now[[field]],
        saved[[field]],
        tolerance = 1e-12,
        label = paste(name, field)
      )
    }
    if (is.atomic(saved) || inherits(saved, "door_list")) {
      expect_identical(now, saved)
    }
  }
})

test_that("saved objects print as the same objects made today do", {
  for (path in saved_files) {
    saved <- readRDS(path)
    # These two hold statistics and advice, which later versions add to.
    if (inherits(saved, c("cl_summary", "cl_check"))) {
      expect_no_match(released_printout(saved), "NULL|e[+]0")
    } else {
      now <- made_today[[saved_name(path)]]
      expect_identical(released_printout(saved), released_printout(now))
    }
  }
})

# All that goes into a plot.
plot_contents <- function(plot) {
  list(plot$labels, lapply(plot$layers, \(x) x$layer_data(plot$data)))
}

test_that("saved objects summarise and plot as those made today do", {
  skip_on_cran()
  withr::local_pdf(NULL)
  for (paths in split(saved_files, saved_name(saved_files))) {
    now <- made_today[[saved_name(paths[[1]])]]
    saved <- lapply(paths, readRDS)
    is_result <- inherits(now, c("cl_result", "strategy_result"))
    if (is_result) {
      tables <- lapply(c(list(now), saved), \(x) as.data.frame(summary(x)))
      lapply(tables[-1], expect_equal, tables[[1]])
    }
    if (is_result || inherits(now, c("cl_board", "cl_game"))) {
      plots <- lapply(saved, autoplot)
      expected <- plot_contents(autoplot(now))
      lapply(lapply(plots, plot_contents), expect_equal, expected)
      # They are all the same, so drawing the oldest is enough.
      expect_s3_class(ggplot2::ggplotGrob(plots[[1]]), "gtable")
    }
  }
})

test_that("saved games replay", {
  games <- Filter(\(x) inherits(x, "cl_game"), lapply(saved_files, readRDS))
  for (saved in games) {
    given <- list(spins = saved$moves$spin, outcomes = saved$moves$outcome)
    replay <- do.call(play_cl, c(saved$setup, given))
    expect_identical(replay$moves, saved$moves)
  }
})

test_that("saved games and simulations bind with new ones", {
  for (path in saved_files) {
    saved <- readRDS(path)
    if (!inherits(saved, bindable)) {
      next
    }
    call <- released_calls[[saved_name(path)]]
    same <- eval(call)
    call$seed <- 2
    other <- eval(call)
    bound <- function(...) {
      sim <- expect_no_warning(suppressMessages(bind_games(list(...))))
      list(released_printout(sim), as.data.frame(summary(sim)))
    }
    expect_equal(bound(saved, other), bound(same, other))
    expect_equal(bound(other, saved), bound(other, same))
    if (!inherits(saved, "cl_game")) {
      expect_error(
        suppressMessages(bind_games(list(saved, same))),
        class = "chancegames_error_repeated"
      )
    }
  }
})

# A host is a function, so a saved one calls the package's own helpers by name.
test_that("a saved host still opens doors", {
  for (host in saved_objects("biased_host")) {
    expect_equal(host(prize = 1, pick = 1), c(0, 0.2, 0.8))
    expect_equal(
      posterior_monty(1, 3, host = host)$posterior,
      c(0.8, 1, 0) / 1.8
    )
  }
})

test_that("a saved animation prints and knits, though its file has gone", {
  skip_if_not_installed("knitr")
  withr::local_options(viewer = identity)
  for (saved in saved_objects("cl_animation")) {
    expect_output(print(saved), "game.gif")
    # "R0lGOD" is how every GIF begins, in base 64.
    expect_match(knitr::knit_print(saved), "data:image/gif;base64,R0lGOD")
  }
})

test_that("saved grades print, and give each student a feedback page", {
  skip_if_not_installed("jsonlite")
  for (grades in saved_objects("cl_grades")) {
    printed <- paste(released_printout(grades), collapse = " ")
    paths <- write_feedback(grades, withr::local_tempdir())
    expect_identical(
      basename(paths),
      c("grades.csv", paste0(grades$id, ".html"), "review.csv")
    )
    table <- utils::read.csv(paths[[1]], colClasses = c(id = "character"))
    columns <- c("id", "play_cl", "make_random_board", "show_board", "ok")
    expect_identical(as.list(table)[columns], as.list(grades)[columns])
    for (i in seq_len(nrow(grades))) {
      page <- paste(readLines(paths[[i + 1]]), collapse = " ")
      expect_match(page, grades$id[[i]])
      expect_identical(grepl("<img", page), isTRUE(grades$show_board[[i]]))
      if (!isTRUE(grades$ok[[i]])) {
        expect_match(printed, grades$id[[i]])
      }
      # The page has the findings that were saved, however it sets them out.
      if (grepl("ladder from 9 to 31", grades$problems[[i]])) {
        expect_match(page, "ladder from 9 to 31")
      }
    }
  }
})

test_that("saved marks of whole reports still give feedback and a gradebook", {
  skip_if_not_installed("jsonlite")
  skip_if_not_installed("zip")
  for (grades in saved_objects("cl_grades_reports")) {
    folder <- withr::local_tempdir()
    write_feedback(grades, folder)
    page <- readLines(file.path(folder, "104738291.html"))
    expect_match(toString(page), "turns were counted")
    scores <- score_homework(grades, manual = seen_by_eye(grades))
    expect_identical(scores$score[c(1, 4)], c(100, 0))
    path <- file.path(folder, "upload.csv")
    suppressWarnings(suppressMessages(write_gradebook(scores, path, "canvas")))
    expect_match(toString(readLines(path)), "55501.*004512337")
  }
})

test_that("saved submissions and a class's saved games are still whole", {
  for (saved in saved_objects("cl_submissions")) {
    expect_output(print(saved), "004512337")
  }
  for (saved in saved_objects("class_games")) {
    expect_identical(summary(saved)$wins, c(21L, 26L))
  }
})

test_that("a saved assignment prints, and gives the same starter and key", {
  starter <- function(assignment) {
    folder <- withr::local_tempdir()
    suppressMessages(use_homework("012345670", folder, assignment = assignment))
    lapply(dir(folder, full.names = TRUE), readLines)
  }
  key <- \(x) answer_key("012345670", assignment = x)
  for (name in c("assignment", "assignment_question")) {
    now <- eval(unpinned_calls[[name]])
    for (saved in saved_objects(name)) {
      expect_identical(released_printout(saved), released_printout(now))
      expect_identical(starter(saved), starter(now))
      expect_equal(key(saved), key(now), ignore_attr = TRUE)
    }
  }
})
