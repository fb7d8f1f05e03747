# The review, without a browser and in one.

skip_without_reports()
skip_if_not_installed("shiny")

ids <- as.character(100000000 + 1:4)
evil <- "<script>top.hacked = true; document.title = 'hacked'</script>"
fails <- "play_cl <- function(n_players, spinner)
  stop('<img src=x onerror=hacked=1>')"
page <- c(
  evil,
  "<p style='height: 9000px'>Top</p><h2 id=\"part-a\">Answers</h2>"
)
chart <- "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='40'/>"

work <- function(n, script) {
  work <- bare_work(
    ids[[n]],
    c("![](chart.svg)", "```", "spin <b>", "```"),
    script
  )
  with_prefix(
    c(replace(work, 3, list(page)), chart.svg = chart),
    paste0(ids[[n]], "/")
  )
}

download <- write_work(c(
  work(1, right_submission()),
  work(2, fails),
  work(3, fails),
  work(4, "x <- 1")[1:2],
  stray.html = "<p>Whose?</p>"
))
roster <- data.frame(
  id = ids,
  name = c(evil, "B", "C", "D"),
  section = c("1A", "1A", "1B", "1B")
)
grades <- grade_homework(
  suppressWarnings(read_submissions(download, roster)),
  seed = 1
)

ask <- function(app, address, ...) {
  request <- utils::modifyList(
    list(
      REQUEST_METHOD = "GET",
      REMOTE_ADDR = "127.0.0.1",
      HTTP_HOST = "127.0.0.1:1",
      PATH_INFO = sub("[?].*", "", address),
      QUERY_STRING = sub("^[^?]*", "", address)
    ),
    list(...)
  )
  app$httpHandler(list2env(request))
}

test_that("the review answers only this computer, with its own files", {
  app <- review_homework(grades, withr::local_tempfile(fileext = ".csv"))
  expect_identical(app$options$host, "127.0.0.1")
  expect_equal(ask(app, "/", REMOTE_ADDR = "192.0.2.1")$status, 403)
  expect_equal(ask(app, "/", HTTP_HOST = "other.test")$status, 403)
  html <- xml2::read_html(ask(app, "/?student=1")$content)
  links <- xml2::xml_attr(xml2::xml_find_all(html, "//ul/li/a"), "href")
  report <- paste0("/", grep("html$", links, value = TRUE))
  expect_match(ask(app, report)$headers$`Content-Security-Policy`, "^sandbox;")
  others <- c(
    sub("/work/[a-z]+", "/work/wrong", report),
    sub("[^/]*$", "..%2F..%2Fstray.html", report),
    sub("/1/", "/9/", report)
  )
  expect_equal(unname(vapply(others, \(x) ask(app, x)$status, 1)), rep(404, 3))
})

test_that("no mark is asked for on what cannot be shown", {
  moved <- grades
  for (i in seq_along(ids)) {
    attr(moved$details[[i]], "work")$records$hash <- "other"
    attr(moved$details[[i]], "work")$source <- "gone"
  }
  boxes <- function(grades) {
    app <- review_homework(grades, withr::local_tempfile(fileext = ".csv"))
    html <- xml2::read_html(ask(app, "/?part=answers")$content)
    length(xml2::xml_find_all(html, "//input"))
  }
  expect_identical(c(boxes(grades), boxes(moved)), c(3L, 0L))
})

test_that("a file that is not a review is left alone", {
  path <- local_decoy(c("a,b", "1,2"))
  expect_refusal(review_homework(grades, path), "argument", "no column of IDs")
  expect_identical(readLines(path), c("a,b", "1,2"))
})

skip_without_browser()

path <- withr::local_tempfile(fileext = ".csv")
serve <- function(grades, path) {
  shiny::runApp(
    chancegames::review_homework(grades, path),
    launch.browser = function(url) message("Open ", url, " in a browser")
  )
}
environment(serve) <- globalenv()
server <- local_server(serve, grades, path)
tab <- new.env()
tab$session <- shared_chromium()$new_session()
withr::defer(tab$session$close())
watch_tab(tab, network = FALSE)
resize_tab(tab, c(1366, 768))

wait_for_page <- function(query) {
  wait_for_js(tab, "location.search == '", query, "'")
  wait_for_text(tab, "#status", "Saved")
}

visit <- function(query) {
  tab$session$Page$navigate(paste0(server$url, "/", query))
  wait_for_page(query)
}

type <- function(...) {
  lapply(c(...), press_key, tab = tab)
  wait_for_text(tab, "#status", "Saved")
}

saved <- function(column) {
  utils::read.csv(path, colClasses = "character")[[column]]
}

test_that("a part is marked across the class, by keyboard alone", {
  visit("")
  expect_identical(
    read_each(tab, ".class td:first-child")[[1]],
    sprintf("%s (%s)", evil, ids[[1]])
  )
  press_key(tab, "Enter")
  wait_for_page("?part=play_cl")
  expect_match(read_each(tab, "pre.code"), "play_cl <- function")
  expect_match(read_each(tab, ".together"), "2 students have the same mistake")
  type("1", "2")
  expect_identical(saved("play_cl")[1:3], c("", "12", "12"))
  type("9")
  expect_identical(saved("play_cl")[1:3], c("", "", ""))
  expect_identical(run_js(tab, "document.activeElement.ariaInvalid"), "true")
  type("ArrowDown", "6", "Enter", "7")
  expect_identical(saved("play_cl")[1:3], c("", "6", "7"))

  visit("?part=show_board")
  wait_for_js(
    tab,
    "[...document.images].filter((e) => e.naturalWidth > 0).length == 3"
  )
  type("Enter")
  expect_identical(saved("show_board")[[1]], "10")

  visit("?part=flowcharts")
  expect_identical(read_each(tab, ".card pre")[[1]], "spin <b>")
  type("a", "4")
  expect_identical(saved("flowcharts")[1:3], c("4", "10", "10"))
})

test_that("one student is marked beside their report, which cannot act", {
  visit("?student=1")
  expect_identical(
    read_each(tab, "iframe", "e.getAttribute('sandbox')")[[1]],
    ""
  )
  read_each(tab, "[data-field=answers]", "e.focus()")
  type("f")
  read_each(tab, "textarea", "e.focus()")
  type("=", "a", "n")
  wait_for_text(tab, "[data-score]", "94")
  scores <- score_homework(grades, manual = path)
  expect_identical(scores$score[[1]], 94)
  expect_identical(scores$comment[[1]], "=an")
  expect_null(run_js(tab, "window.hacked"))
  blocked <- grepl("sandboxed|Content Security|favicon|404", tab$problems)
  expect_identical(as.character(tab$problems[!blocked]), character())

  report <- read_each(tab, "iframe", "e.src")[[1]]
  tab$session$Page$navigate(report)
  wait_for_js(tab, "location.hash == '#part-a' && scrollY > 8000")
  expect_identical(run_js(tab, "document.title"), "")
})

test_that("a section is marked alone, and a stray file is given to a student", {
  visit("?section=1B")
  expect_identical(
    read_each(tab, ".class td:first-child"),
    sprintf(c("C (%s)", "D (%s)"), ids[3:4])
  )
  visit("?files=1")
  read_each(tab, "select", "e.focus()")
  type("D")
  expect_identical(saved("given"), c("", "", "", "stray.html"))
  visit("?student=4")
  expect_true("stray.html" %in% read_each(tab, "iframe", "e.title"))
})

test_that("marks from a spreadsheet are kept, and a crash loses none", {
  table <- utils::read.csv(path)
  table$answers[[3]] <- 21
  utils::write.csv2(table, path, row.names = FALSE, na = "")
  visit("?part=answers")
  type("5")
  server$process$kill()
  wait_for_js(tab, "document.querySelector('#status.failed')")
  expect_match(read_each(tab, "#status"), "All your marks are saved")
  expect_identical(
    score_homework(grades, manual = path)$answers[1:3],
    c(30, 5, 21)
  )
})
