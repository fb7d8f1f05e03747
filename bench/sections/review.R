# The review of a class in which every student has handed in three photos of
# 4 MB and a page of 16 MB. One student is marked, and stands for all of them.

sections$review <- function() {
  helpers <- new.env()
  source("tests/testthat/helper-download.R", helpers)
  id <- "100000001"
  work <- helpers$followed_starter(id, 20, FALSE, "tests/testthat/fixtures")
  noise <- \(mb) as.raw(sample(97:122, mb * 2^20, TRUE))
  work[3:6] <- lapply(c(16, 4, 4, 4), noise)
  names(work) <- sub("svg$", "jpg", names(work))
  work[[2]] <- sub("svg)", "jpg)", work[[2]], fixed = TRUE)
  one <- grade_homework(helpers$write_work(work), n_games = 20, seed = 1)
  class_of <- function(n) {
    grades <- one[rep(1, n), ]
    grades$id <- as.character(1e8 + seq_len(n))
    grades
  }
  saved <- withr::local_tempfile()
  saveRDS(class_of(sized(200, 3)), saved, compress = FALSE)
  open <- function(saved) {
    grades <- readRDS(saved)
    ask <- function(query) {
      request <- list(
        REQUEST_METHOD = "GET",
        REMOTE_ADDR = "127.0.0.1",
        HTTP_HOST = "127.0.0.1",
        PATH_INFO = "/",
        QUERY_STRING = query
      )
      stopifnot(app$httpHandler(list2env(request))$status == 200)
    }
    seconds <- \(code) system.time(code)[["elapsed"]]
    first <- seconds({
      app <- chancegames::review_homework(grades, tempfile())
      ask("")
    })
    part <- seconds(ask("?part=flowcharts"))
    status <- "/proc/self/status"
    peak <- if (file.exists(status)) {
      grep("VmHWM", readLines(status), value = TRUE)
    }
    c(first, part, as.double(gsub("\\D", "", peak))[1] / 1024)
  }
  found <- callr::r(open, list(saved))
  missed <- found[[1]] > 3 || isTRUE(found[[3]] > 500)
  report(
    "The review of 200 students with photos, in a new R session",
    list(data.frame(
      `First page` = format_time(found[[1]]),
      `A page of flowcharts` = format_time(found[[2]]),
      `All of R's memory` = sprintf("%.0f MB", found[[3]]),
      Bar = paste0("3 s and 500 MB", if (missed) " MISSED"),
      check.names = FALSE
    ))
  )

  score <- function(grades) {
    manual <- data.frame(id = grades$id, show_board = 10, flowcharts = 10)
    \() stopifnot(!anyNA(score_homework(grades, manual = manual)$score))
  }
  small <- class_of(sized(200, 2))
  large <- class_of(sized(2000, 20))
  seconds <- race(score(small), score(large), times = 3)
  report(
    "`score_homework(manual = )` on ten times the students",
    list(data.frame(
      `200 students` = format_time(seconds[[1]]),
      `2,000 students` = format_time(seconds[[2]]),
      `Times as long` = sprintf("%.1f", seconds[[2]] / seconds[[1]]),
      check.names = FALSE
    ))
  )
}
