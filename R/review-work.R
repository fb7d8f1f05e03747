# What the review shows of one student's work. Each function returns NULL if
# there is nothing to show.

# All that is needed to mark one part.
show_part <- function(app, student, part) {
  details <- app$sheet$details[[student]]
  shown <- switch(
    part,
    show_board = list(
      show_pictures(app, student) %||% show_code(app, student, part)
    ),
    answers = list(
      show_key(app, student),
      show_report(app, student, "answers")
    ),
    flowcharts = list(
      show_flowcharts(app, student),
      show_report(app, student, "plots")
    ),
    style = list(html_lines(details$report$lints), show_code(app, student)),
    cap = ,
    group = list(
      show_file_list(app, student) %||% tag("p", "Nothing was handed in.")
    ),
    if (part %in% all_roles()) {
      list(show_code(app, student, part))
    } else {
      list(show_report(app, student, "top") %||% show_code(app, student))
    }
  )
  # The key alone is no use, unless the answers are beside it.
  is_lacking <- part == "answers" &&
    is.null(shown[[2]]) &&
    is.null(details$report$checked)
  shown <- Filter(length, shown)
  if (length(shown) > 0 && !is_lacking) {
    tag("div", class = "beside", lapply(shown, tag, .element = "div"))
  }
}

# What the marker found about one part, or with NULL about them all.
show_findings <- function(app, student, part = NULL) {
  row <- lapply(
    app$sheet$grades[c("problems", "notes")[c(
      TRUE,
      "notes" %in% names(app$sheet$grades)
    )]],
    `[[`,
    student
  )
  details <- app$sheet$details[[student]]
  wanted <- if (is.null(part)) {
    names(part_labels())
  } else {
    c("file", if (part %in% all_roles()) part else "report")
  }
  lines <- function(field) {
    found <- findings_by_part(row[[field]], details, field)
    found <- found[intersect(wanted, names(found))]
    labels <- if (is.null(part)) part_labels()[names(found)] else ""
    unlist(Map(
      \(label, text) sprintf("%s%s", label, as.character(text)),
      labels,
      found
    ))
  }
  doubts <- if (is.null(part) || part == "answers") details$report$doubt
  list(
    html_text("p", c(doubts, lines("problems")), class = "finding"),
    html_text("p", if (is.null(part)) lines("notes"), class = "note")
  )
}

show_pictures <- function(app, student) {
  pictures <- app$sheet$details[[student]]$show_board$pictures
  picture <- function(i) {
    source <- work_url(app, student, "picture", as.character(i))
    html_picture(source, drew_caption("their", rlang::names2(pictures)[[i]]))
  }
  if (length(pictures) > 0) {
    right <- html_picture(
      work_url(app, 0, "board", "board.png"),
      "The right board for Part A"
    )
    tag("div", class = "pictures", right, lapply(seq_along(pictures), picture))
  }
}

# The code of their functions. It opens at the one for `role`.
show_code <- function(app, student, role = NULL) {
  work <- work_of(app$sheet$details[[student]])
  main <- work$core[[required_files(app$sheet$assignment)[[1]]]]
  names <- main %||% Filter(is_code_file, work$records$name)
  shown <- lapply(names, function(name) {
    lines <- work$texts[[name]]
    if (is.null(lines)) {
      return(show_file(app, student, name))
    }
    called <- if (!is.null(role)) function_names(app$sheet$assignment)[[role]]
    starts <- trimws(sub("(<-|=).*", "", lines)) %in% called
    numbered <- paste(format(seq_along(lines)), lines, sep = "  ")
    first <- c(which(starts), 1)[[1]]
    list(
      tag("p", class = "label", last_part(name)),
      html_lines(numbered, class = "code", tabindex = 0, `data-line` = first)
    )
  })
  if (length(unlist(shown)) > 0) shown
}

# Their knitted report, opened at one of `report_places`.
show_report <- function(app, student, place) {
  details <- app$sheet$details[[student]]
  name <- work_of(details)$core$knitted
  if (!is.null(details$report$page)) {
    name <- paste0("report.", details$report$page$ending)
    html_frame(work_url(app, student, "file", name), name)
  } else if (!is.null(name)) {
    show_file(app, student, name, place)
  }
}

# One file, in whatever way a browser can show it.
show_file <- function(app, student, name, place = "file") {
  record <- record_named(app, student, name)
  if (is.null(record) || !can_find_file(record, record$source)) {
    return(NULL)
  }
  source <- work_url(app, student, place, name)
  type <- file_type(name)
  if (startsWith(type, "image/")) {
    tag(
      "a",
      href = source,
      target = "_blank",
      tabindex = -1,
      html_picture(source, last_part(name))
    )
  } else if (type == "application/octet-stream") {
    tag(
      "p",
      "A browser cannot show ",
      file_link(app, student, name),
      ". Click it to save a copy."
    )
  } else {
    html_frame(source, name)
  }
}

html_frame <- function(source, name) {
  sandbox <- if (file_type(name) != "application/pdf") NA
  list(
    tag(
      "p",
      class = "label",
      tag("a", href = source, target = "_blank", last_part(name))
    ),
    tag(
      "iframe",
      src = source,
      title = last_part(name),
      loading = "lazy",
      sandbox = sandbox
    )
  )
}

file_link <- function(app, student, name) {
  tag("a", href = work_url(app, student, "file", name), target = "_blank", name)
}

show_file_list <- function(app, student) {
  names <- records_of(app, student)$name
  link <- \(name) tag("li", file_link(app, student, name))
  if (length(names) > 0) tag("ul", class = "files", lapply(names, link))
}

# The images that their report includes, and its blocks of text that are not R.
show_flowcharts <- function(app, student) {
  details <- app$sheet$details[[student]]
  work <- work_of(details)
  images <- lapply(
    unname(details$report$images),
    show_file,
    app = app,
    student = student
  )
  lines <- if (!is.null(work$core$report)) work$texts[[work$core$report]]
  is_fence <- grepl("^\\s*```", lines)
  block <- cumsum(is_fence)
  plain <- block[is_fence & block %% 2 == 1 & !grepl("[{]", lines)]
  pseudocode <- lapply(plain, \(at) html_lines(lines[block == at & !is_fence]))
  if (!is.null(lines)) {
    list(
      if (length(images) == 0) {
        tag("p", "The report includes no image that was handed in.")
      },
      tag("div", class = "pictures", images),
      tag(
        "p",
        class = "label",
        if (length(plain) > 0) {
          "Pseudocode"
        } else {
          "Look for pseudocode in the report."
        }
      ),
      pseudocode
    )
  }
}

# Their answers beside the key, or else the key alone.
show_key <- function(app, student) {
  report <- app$sheet$details[[student]]$report
  assignment <- app$sheet$assignment
  with_cells <- \(key) data.frame(answer_cells(assignment), key = key)
  answers <- all_answers(report$checked %||% lapply(report$keys, with_cells))
  about <- "The key is for this student's seeds, and in Part B for the board
    that their report made here. A right game that spins in another way gives
    numbers near these."
  if (!is.null(answers)) {
    list(
      tag("p", class = "label", sentence(about)),
      tag(
        "div",
        class = "key",
        tabindex = 0,
        answers_table(answers, assignment)
      )
    )
  }
}

# The files that matched no student until the teacher gave them to this one.
show_given <- function(app, review, student) {
  names <- strsplit(review$marks$given[[student]], "\n", fixed = TRUE)[[1]]
  if (length(names) > 0) {
    shown <- lapply(names, \(name) tag("div", show_file(app, 0, name)))
    list(
      tag("h3", "Files that you gave to this student"),
      tag("div", class = "beside", shown)
    )
  }
}
