# The links, scores and boxes that the review's pages share.

# A link to another page, within the same section unless `to` says otherwise.
review_link <- function(view, to, ...) {
  to <- utils::modifyList(list(section = view$section), to)
  to <- vapply(to, \(x) utils::URLencode(as_text(x), TRUE, TRUE), "")
  query <- paste(names(to), to, sep = "=")[to != ""]
  tag("a", href = paste0("?", paste(query, collapse = "&")), ...)
}

# The students for whom the teacher must mark this part, or has already marked
# it.
students_for <- function(view, part) {
  marks <- view$review$marks
  mark <- if (part == "group") marks$group else marks$points[, part]
  intersect(
    view$students,
    which(view$review$totals$needs[, part] | !is.na(mark))
  )
}

review_labels <- function(grades) {
  labels <- student_labels(grades)
  names <- texts_of(grades[["name"]] %||% labels)
  ifelse(
    names == "" | names == labels,
    labels,
    sprintf("%s (%s)", names, labels)
  )
}

student_link <- function(view, student) {
  label <- review_labels(view$app$sheet$grades[student, ])
  review_link(view, list(student = student), label)
}

score_so_far <- function(view, student) {
  tag(
    "span",
    `data-score` = student,
    word_scores(view$review$totals)[[student]]
  )
}

page_links <- function(view, before, after) {
  tag(
    "nav",
    class = "pages",
    review_link(view, before, rel = "prev", "Previous"),
    review_link(view, after, rel = "next", "Next")
  )
}

# The box for one mark, or for the same mark for several `students`.
mark_box <- function(view, students, part, label = NULL) {
  sheet <- view$app$sheet
  marks <- view$review$marks
  one <- \(x) if (length(unique(x)) == 1) x[[1]] else NA
  name <- paste(part, "of", toString(review_labels(sheet$grades[students, ])))
  field <- list(
    `data-students` = toString(students),
    `data-field` = part,
    `aria-label` = name,
    disabled = NA
  )
  if (part == "group") {
    chosen <- match(marks$group[[students]], c(NA, TRUE, FALSE))
    option <- \(i) {
      tag("option", selected = if (i == chosen) NA, c("", "yes", "no")[[i]])
    }
    return(tag(
      "label",
      "Shares the group's score: ",
      do.call(tag, c("select", field, list(lapply(1:3, option))))
    ))
  }
  is_part <- part %in% names(sheet$points)
  most <- if (is_part) sheet$points[[part]] else sum(sheet$points)
  share <- if (is_part) {
    sheet$marker$proposed[students, part]
  } else if (part == "cap") {
    sheet$cap$high[students]
  }
  proposed <- format_answer(round(one(share * most), 2))
  earlier <- format_answer(one(marks$earlier[students, part]))
  is_asked <- part != "score" && any(view$review$totals$needs[students, part])
  input <- list(
    inputmode = "decimal",
    autocomplete = "off",
    value = format_answer(one(marks$points[students, part])),
    `data-most` = most,
    `data-proposed` = proposed,
    `data-asked` = if (is_asked) NA
  )
  hint <- c(
    if (proposed != "") {
      sprintf(
        "The marker %s %s.",
        if (is_asked) "proposes" else "says",
        proposed
      )
    },
    if (earlier != "") sprintf("You gave %s for their earlier files.", earlier)
  )
  tag(
    "label",
    class = "mark",
    label,
    do.call(tag, c("input", field, input)),
    sprintf(" out of %g ", most),
    tag("span", class = "label", paste(hint, collapse = " "))
  )
}

show_group <- function(view, student) {
  links <- view$app$sheet$links
  links <- links[links$from == student, ]
  how <- ifelse(
    links$is_named,
    "is named, but does not name this student",
    "names this student, who does not name them"
  )
  how[links$is_sure] <- "is in the same group"
  member <- function(to, how) {
    said <- paste0(" ", how, ". Score: ")
    tag("li", student_link(view, to), said, score_so_far(view, to))
  }
  if (nrow(links) > 0) tag("ul", unname(Map(member, links$to, how)))
}
