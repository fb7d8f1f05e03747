# Sends students' files to the review's pages, in such a way that none of them
# can run a script or load anything from the web.
#
# An address is /work/TOKEN/STUDENT/KIND/NAME. A report's own images are then
# beside it. The number 0 is used for the right board, and for the files that
# match no student.

work_url <- function(app, student, kind, name) {
  name <- utils::URLencode(enc2utf8(name), reserved = TRUE, repeated = TRUE)
  sprintf("work/%s/%d/%s/%s", app$token, student, kind, name)
}

# The records of a student's files, with the `source` of each.
records_of <- function(app, student) {
  details <- app$sheet$details
  if (student == 0) {
    found <- Filter(length, pluck(lapply(details, work_of), "unclaimed"))
    return(do.call(rbind, unique(found)) |> unique())
  }
  work <- work_of(details[[student]])
  if (!is.null(work)) {
    cbind(work$records, source = rep(work$source, nrow(work$records)))
  }
}

# A page names its images as they were on the student's computer.
record_named <- function(app, student, name) {
  records <- records_of(app, student)
  at <- c(
    which(records$name == name),
    which(file_key(records$name) == file_key(name))
  )
  if (length(at) > 0) as.list(records[at[[1]], ])
}

serve_work <- function(app, address) {
  parts <- name_parts(address, "^/work/([a-z]+)/([0-9]{1,6})/([a-z-]+)/(.+)$")
  student <- as.integer(parts[[2]])
  if (
    !identical(parts[[1]], app$token) || student > length(app$sheet$details)
  ) {
    return(not_there())
  }
  kind <- parts[[3]]
  name <- as_utf8(`Encoding<-`(utils::URLdecode(parts[[4]]), "UTF-8"))
  details <- if (student > 0) app$sheet$details[[student]]
  if (kind == "board") {
    return(inert_response(app$board(), "board.png"))
  } else if (kind == "picture") {
    pictures <- details$show_board$pictures
    return(inert_response(
      pictures[match(name, seq_along(pictures))][[1]],
      "a.png"
    ))
  } else if (!is.null(details$report$page)) {
    # Grades from 0.3.0 hold the page itself.
    page <- details$report$page
    return(inert_response(
      memDecompress(page$bytes, "gzip"),
      paste0("a.", page$ending)
    ))
  }
  record <- record_named(app, student, name)
  path <- if (!is.null(record)) find_file(record, record$source)
  if (is.null(path)) {
    not_there()
  } else if (kind == "file") {
    inert_response(list(file = path, owned = FALSE), name)
  } else {
    place <- paste0(
      "/",
      work_url(app, student, "file", name),
      place_in(path, name, kind)
    )
    shiny::httpResponse(302, "text/plain", "", headers = list(Location = place))
  }
}

not_there <- function() {
  shiny::httpResponse(
    404,
    "text/plain",
    "This file cannot be found. Has the download changed?"
  )
}

# The headings of the starter at which a report can be opened, best first, as
# pandoc labels them.
report_places <- list(
  answers = c("your-answers-to-part-a", "part-a", "answers"),
  flowcharts = "your-functions",
  plots = c("the-distributions", "the-distribution", "the-three-distributions"),
  `part-b` = "part-b"
)

# What an address needs to open a report at one of `report_places`.
place_in <- function(path, name, place) {
  labels <- report_places[[place]]
  if (is.null(labels)) {
    return("")
  } else if (grepl("[.]pdf$", name, TRUE)) {
    return(paste0("#nameddest=", labels[[1]]))
  }
  bytes <- readBin(path, "raw", min(file.size(path), 2^27))
  is_there <- \(label) {
    length(grepRaw(sprintf('id="%s"', label), bytes, fixed = TRUE)) > 0
  }
  paste0("#", Find(is_there, labels))
}

file_types <- c(
  c(
    png = "image/png",
    jpg = "image/jpeg",
    jpeg = "image/jpeg",
    gif = "image/gif"
  ),
  c(webp = "image/webp", svg = "image/svg+xml", pdf = "application/pdf"),
  c(html = "text/html", htm = "text/html", css = "text/css"),
  c(
    r = "text/plain",
    rmd = "text/plain",
    qmd = "text/plain",
    txt = "text/plain"
  )
)

file_type <- function(names) {
  types <- unname(file_types[tolower(sub(".*[.]", "", names))])
  replace(types, is.na(types), "application/octet-stream")
}

# Sends a file with a policy that puts it in a sandbox. A PDF file gets no such
# policy, because a browser's PDF viewer does not work in a sandbox, and has one
# of its own.
inert_response <- function(content, name) {
  if (is.null(content)) {
    return(not_there())
  }
  type <- file_type(name)
  policy <- "sandbox; default-src 'none'; img-src 'self' data:; font-src data:;
    style-src 'self' 'unsafe-inline' data:"
  headers <- c(
    list(
      `X-Content-Type-Options` = "nosniff",
      `Cache-Control` = "private, max-age=3600"
    ),
    if (type != "application/pdf") {
      list(`Content-Security-Policy` = sentence(policy))
    }
  )
  type <- if (startsWith(type, "text/")) {
    paste0(type, "; charset=UTF-8")
  } else {
    type
  }
  shiny::httpResponse(200, type, content, headers = headers)
}

draw_right_board <- function(assignment) {
  path <- tempfile(fileext = ".png")
  on.exit(unlink(path))
  grDevices::png(path, 720, 760, res = 110)
  tryCatch(
    show_board(assignment$board, rules = assignment$rules),
    finally = grDevices::dev.off()
  )
  readBin(path, "raw", file.size(path))
}
