# The pages of the review. Each is made whole for its address, and
# inst/review/review.js then saves what is typed into it.
#
# A view has the `app`, the `review` with its marks and totals, the `section`
# that is chosen, and its `students`.

students_a_page <- 20

review_page <- function(app, review, query) {
  text <- \(name) as_text(query[[name]])
  view <- list(app = app, review = review, section = text("section"))
  view$students <- in_section(app$sheet, view$section)
  student <- match(text("student"), seq_along(app$sheet$versions))
  part <- text("part")
  body <- if (part %in% colnames(review$totals$needs)) {
    part_view(view, part, match(text("page"), 1:1000, 1))
  } else if (!is.na(student)) {
    student_view(view, student)
  } else if (text("files") != "") {
    unclaimed_view(view)
  } else {
    overview(view)
  }
  policy <- "frame-src 'self'; img-src 'self' data:"
  htmltools::tagList(
    tag(
      "head",
      tag("meta", `http-equiv` = "Content-Security-Policy", content = policy),
      html_head("Review"),
      html_asset("review/review.css", "style")
    ),
    review_header(view, part),
    tag("main", `data-token` = app$token, `data-section` = view$section, body),
    html_asset("review/review.js", "script")
  )
}

review_header <- function(view, current) {
  sheet <- view$app$sheet
  left <- colSums(view$review$totals$needs[view$students, , drop = FALSE])
  parts <- Filter(\(part) length(students_for(view, part)) > 0, names(left))
  to_part <- function(part) {
    count <- tag("span", class = "count", `data-left` = part, left[[part]])
    review_link(
      view,
      list(part = part),
      `aria-current` = if (part == current) "page",
      part,
      " ",
      count
    )
  }
  sections <- setdiff(sort(sections_of(sheet)), "")
  to_section <- function(section) {
    here <- if (section == view$section) "true"
    review_link(
      view,
      list(section = section),
      `aria-current` = here,
      if (section == "") "All" else section
    )
  }
  tag(
    "header",
    tag(
      "nav",
      `aria-label` = "Parts",
      review_link(view, list(), "Class"),
      lapply(parts, to_part),
      if (!is.null(records_of(view$app, 0))) {
        review_link(view, list(files = 1), "Unmatched files")
      }
    ),
    if (length(sections) > 1) {
      tag(
        "nav",
        `aria-label` = "Sections",
        class = "sections",
        "Section:",
        lapply(c("", sections), to_section)
      )
    },
    tag("p", id = "progress", word_progress(view$review$totals, view$students)),
    tag("p", id = "status", role = "status", "Connecting to R")
  )
}

overview <- function(view) {
  students <- view$students
  needs <- view$review$totals$needs
  first <- Find(\(part) any(needs[students, part]), colnames(needs))
  pointers <- \(student) paste(review_pointers(view, student), collapse = " ")
  list(
    tag("h1", usual_assignments[[view$app$sheet$assignment$game]]$title),
    if (is.null(first)) {
      tag(
        "p",
        "Nothing needs your eyes. Stop the app, and give this file to ",
        tag("code", "score_homework()"),
        ":"
      )
    } else {
      tag(
        "p",
        review_link(
          view,
          list(part = first),
          rel = "next",
          class = "begin",
          "Start with ",
          first
        ),
        " Your marks are saved in:"
      )
    },
    tag("p", tag("code", view$app$path)),
    html_table(
      list(
        Student = lapply(students, student_link, view = view),
        Score = as.list(word_scores(view$review$totals)[students]),
        "Needs your eyes" = names_by_row(needs[students, , drop = FALSE]),
        "Worth a look" = vapply(students, pointers, "")
      ),
      class = "class"
    )
  )
}

# What a teacher should know about a student's work, although it leaves no part
# to be marked by hand.
review_pointers <- function(view, student) {
  sheet <- view$app$sheet
  cell <- \(name) as_text(sheet$grades[[name]][student])
  details <- sheet$details[[student]]
  c(
    if (cell("missing") != "") paste0("Missing: ", cell("missing"), "."),
    if (cell("misnamed") != "") {
      paste0("Wrongly named: ", cell("misnamed"), ".")
    },
    if (cell("knits") == "FALSE") "The report does not knit.",
    if (cell("late") == "TRUE") "It was late.",
    if (cell("similar_to") != "") {
      paste0("The functions are the same as those of ", cell("similar_to"), ".")
    },
    if (cell("weak") == "TRUE") "`play_cl()` had only a weak pass.",
    details$report$pointers,
    details$file$of_download
  )
}

part_view <- function(view, part, page) {
  students <- students_for(view, part)
  mistakes <- vapply(students, same_mistake, "", view = view, part = part)
  order <- order(match(mistakes, mistakes))
  pages <- split(order, (seq_along(order) - 1) %/% students_a_page)
  at <- unlist(pages[page])
  groups <- split(students[at], factor(mistakes[at], unique(mistakes[at])))
  group <- function(students, mistake) {
    cards <- lapply(students, part_card, view = view, part = part)
    is_shown <- vapply(cards, attr, TRUE, "is_shown")
    together <- if (mistake != "" && sum(is_shown) > 1) {
      text <- sprintf(
        "The next %d students have the same mistake. One mark for them all: ",
        length(students)
      )
      tag(
        "div",
        class = "together",
        tag("p", html_inline(mistake)),
        mark_box(view, students[is_shown], part, text)
      )
    }
    list(together, cards)
  }
  parts <- Filter(
    \(x) length(students_for(view, x)) > 0,
    colnames(view$review$totals$needs)
  )
  after <- if (page < length(pages)) {
    list(part = part, page = page + 1)
  } else {
    list(part = parts[match(part, parts) + 1])
  }
  list(
    tag(
      "h1",
      part,
      tag("small", sprintf("Page %d of %d", page, max(length(pages), 1)))
    ),
    html_text("p", part_guides[names(part_guides) == part]),
    if (!part %in% c("cap", "group")) {
      tag(
        "p",
        tag(
          "button",
          id = "all",
          "Give full points to all on this page who have no mark"
        )
      )
    },
    tag("p", class = "label", key_guide),
    unname(Map(group, groups, names(groups))),
    page_links(
      view,
      if (page > 1) list(part = part, page = page - 1) else list(),
      after
    )
  )
}

part_guides <- c(
  show_board = "Check that each arrow starts and ends on the right square.",
  flowcharts = "This mark is for the flowcharts, pseudocode and plots.",
  cap = "Give the most that each student can score.",
  group = "Only one of the two names the other. May this one share the score?"
)

key_guide <- paste(
  "Keys: Enter takes the proposed mark and goes on. f gives full points,",
  "a gives them to all, and n and p turn the page."
)

# The words that students with the same mistake share, or "".
same_mistake <- function(view, student, part) {
  verdict <- view$app$sheet$details[[student]][[part]]
  first <- if (part %in% all_roles()) verdict$problems[1]
  sub(
    "^After `set[.]seed[(][0-9]+[)]`, (.)",
    "\\U\\1",
    as_text(first),
    perl = TRUE
  )
}

part_card <- function(view, student, part) {
  work <- show_part(view$app, student, part)
  given <- show_given(view$app, view$review, student)
  is_shown <- !is.null(work) || !is.null(given)
  card <- tag(
    "section",
    class = "card",
    tag(
      "div",
      class = "top",
      tag("h2", student_link(view, student)),
      if (is_shown) mark_box(view, student, part),
      tag("p", class = "label", "Score: ", score_so_far(view, student))
    ),
    if (part != "flowcharts") show_findings(view$app, student, part),
    if (part == "group") show_group(view, student),
    if (is_shown) {
      list(work, given)
    } else {
      tag("p", class = "lacking", nothing_to_show)
    }
  )
  structure(card, is_shown = is_shown)
}

nothing_to_show <- paste(
  "There is nothing to show for this part: it was not handed in, or the",
  "download has moved. If you have seen the work, mark it in the CSV file."
)

student_view <- function(view, student) {
  app <- view$app
  marks <- view$review$marks
  given <- show_given(app, view$review, student)
  fields <- c(names(app$sheet$points), "cap", "score")
  box <- function(part) {
    is_shown <- part %in%
      c("cap", "score") ||
      !is.null(given) ||
      !is.null(show_part(app, student, part))
    if (is_shown) {
      mark_box(view, student, part)
    } else {
      tag("span", class = "label", "There is nothing to show.")
    }
  }
  comment <- tag(
    "textarea",
    rows = 3,
    `data-students` = student,
    `data-field` = "comment",
    disabled = NA,
    marks$comment[[student]]
  )
  group <- show_group(view, student)
  earlier <- marks$earlier_comment[[student]]
  left <- list(
    html_table(
      list(Part = fields, Mark = lapply(fields, box)),
      class = "marks"
    ),
    if (!is.null(group)) list(group, mark_box(view, student, "group")),
    tag(
      "label",
      class = "comment",
      "Your comment, which the student will see",
      comment
    ),
    html_text(
      "p",
      sprintf("On their earlier files you wrote: %s", earlier[earlier != ""]),
      class = "note"
    ),
    html_text("p", review_pointers(view, student), class = "note"),
    show_findings(app, student)
  )
  beside <- \(...) {
    tag(
      "div",
      class = "beside",
      lapply(Filter(length, list(...)), tag, .element = "div")
    )
  }
  neighbour <- \(step) {
    list(student = view$students[match(student, view$students) + step][1])
  }
  list(
    tag(
      "h1",
      review_labels(app$sheet$grades[student, ]),
      tag("small", "Score: ", score_so_far(view, student))
    ),
    beside(left, show_report(app, student, "answers"), show_key(app, student)),
    given,
    beside(
      show_code(app, student),
      list(
        show_pictures(app, student),
        if (!is_lab(app$sheet$assignment)) show_flowcharts(app, student)
      )
    ),
    show_file_list(app, student),
    page_links(view, neighbour(-1), neighbour(1))
  )
}

unclaimed_view <- function(view) {
  labels <- review_labels(view$app$sheet$grades)
  given <- strsplit(view$review$marks$given, "\n", fixed = TRUE)
  card <- function(name) {
    owner <- Position(\(names) name %in% names, given)
    option <- \(i) {
      tag("option", value = i, selected = if (i %in% owner) NA, labels[[i]])
    }
    choice <- tag(
      "select",
      `data-field` = "given",
      `data-file` = name,
      disabled = NA,
      tag("option", value = "", "Nobody"),
      lapply(order(labels), option)
    )
    top <- tag(
      "div",
      class = "top",
      tag("h2", name),
      tag("label", "Give it to ", choice)
    )
    tag("section", class = "card", top, show_file(view$app, 0, name))
  }
  list(
    tag("h1", "Files that match no student"),
    lapply(records_of(view$app, 0)$name, card)
  )
}
