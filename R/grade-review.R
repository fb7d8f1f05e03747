# The teacher's page of all that needs their eyes, and the table to fill in.

# Returns the paths that were written. `rows` are those of `grades`, as lists,
# and `pages` are the names of the students' own pages.
write_review <- function(grades, rows, details, pages, dir, call) {
  shares <- part_shares(grades)
  asked <- intersect(names(shares), c(names(grades), "cap"))
  open <- open_parts(shares[asked])
  pointers <- Map(review_pointers, rows, details, is_absent_partner(grades))
  needed <- which(lengths(open) > 0)
  labels <- review_labels(grades)
  section <- function(i) {
    knitted <- save_knitted_page(
      details[[i]]$report$page,
      pages[[i]],
      dir,
      call
    )
    c(
      review_heading(labels[[i]], pages[[i]], open[[i]]),
      review_section(
        rows[[i]],
        details[[i]],
        open[[i]],
        pointers[[i]],
        knitted
      ),
      "</section>"
    )
  }
  others <- setdiff(which(lengths(pointers) > 0), needed)
  body <- c(
    html_text("p", count_review(length(needed), nrow(grades))),
    unlist(lapply(needed, section)),
    if (length(others) > 0) {
      c(
        "<h2>Worth a look</h2>",
        "<p>These students have scores, which you can change.</p><ul>",
        sprintf(
          "<li>%s: %s</li>",
          html_link(pages[others], labels[others]),
          html_inline(vapply(pointers[others], paste, "", collapse = " "))
        ),
        "</ul>"
      )
    }
  )
  paths <- c(file.path(dir, "review.html"), review_csv_path(dir))
  write_own(html_page("Homework review", body, "review"), paths[[1]], call)
  write_own(csv_lines(review_table(grades, open, asked)), paths[[2]], call)
  paths
}

count_review <- function(n_needed, n_students) {
  if (n_needed == 0) {
    return("Nothing needs your eyes.")
  }
  text <- "%s of %s need%s your eyes. For each part that is listed, put the
    points in `review.csv`, and give that file to `score_homework()` as
    `manual`. `cap` is the most that a student can score. This page is not for
    students."
  students <- count_of(n_students, "student")
  sentence(
    text,
    format_count(n_needed),
    students,
    if (n_needed == 1) "s" else ""
  )
}

review_labels <- function(grades) {
  labels <- student_labels(grades)
  names <- as_utf8(grades[["name"]] %||% labels)
  ifelse(
    is.na(names) | names == labels,
    labels,
    sprintf("%s (%s)", names, labels)
  )
}

# What a teacher should know of, though it leaves no part open.
review_pointers <- function(row, details, is_absent_partner) {
  has <- \(name) isTRUE(nzchar(as_text(row[[name]])))
  c(
    if (is_absent_partner) {
      absent_partner_text
    } else if (handed_in_nothing(row)) {
      "Nothing was handed in, so the score is zero."
    } else if (has("missing")) {
      sprintf("The score is zero, because of what is missing: %s.", row$missing)
    },
    if (isTRUE(row[["late"]])) "It was late.",
    if (has("similar_to")) {
      declared <- if (has("collaborators")) row$collaborators else "nobody"
      text <- "The functions are the same as those of %s. The report names %s."
      sprintf(text, row$similar_to, declared)
    },
    if (isTRUE(row[["weak"]])) "`play_cl()` had only a weak pass.",
    details$report$pointers,
    setdiff(details$file$of_download, details$file$problems)
  )
}

review_heading <- function(label, page, open) {
  c(
    "<section class=\"unjudged\">",
    sprintf(
      "<h2>%s <span>%s</span></h2>",
      html_link(page, label),
      toString(open)
    )
  )
}

review_section <- function(row, details, open, pointers, knitted) {
  problems <- findings_by_part(row$problems, details, "problems")
  labels <- part_labels()
  of_report <- !all(open %in% homework_functions())
  shown <- c("file", intersect(open, names(labels)), if (of_report) "report")
  lines <- Map(
    sprintf,
    "%s%s",
    labels[shown],
    lapply(problems[shown], as.character)
  )
  pictures <- if ("show_board" %in% open) details$show_board$pictures
  keys <- details$report$keys
  c(
    html_text("p", unlist(lines)),
    html_text("p", pointers, "note"),
    unlist(Map(html_picture, pictures, rlang::names2(pictures))),
    if (length(keys) > 0) html_text("p", sentence(about_keys), "note"),
    "<div class=\"beside\">",
    if (length(keys) > 0) {
      c("<div>", unlist(Map(key_table, keys, names(keys))), "</div>")
    },
    knitted,
    "</div>"
  )
}

about_keys <- "A right game gives other numbers by chance if it spins in another
  way. A key to Part B is for the board that the report made when it was knitted
  here."

# A row for each question, and a column for each run.
key_table <- function(key, part) {
  cells <- answer_cells()
  questions <- cells$statistic[cells$n_players == 3]
  columns <- lapply(1:3, function(n) format_answer(key[n, questions]))
  letters <- c("a", "b", "b", "b", "c", "d", "e", "f", "5")
  html_table(
    c(list(sprintf("%s. `%s`", letters, questions)), columns),
    c(paste("Key to Part", part), paste("Run", 1:3))
  )
}

# What write_review() may replace.
review_paths <- function(details, pages, dir) {
  knitted <- lapply(details, function(x) x$report$page)
  kept <- lengths(knitted) > 0
  names <- unlist(Map(knitted_page_name, knitted[kept], pages[kept]))
  file.path(dir, c("review.html", names))
}

knitted_page_name <- function(knitted, page) {
  file.path("reports", sub("html$", knitted$ending, page))
}

# Returns the HTML that shows it. A student's page may run no script.
save_knitted_page <- function(knitted, page, dir, call) {
  if (!is.null(knitted)) {
    make_folder(file.path(dir, "reports"), "dir", call)
    name <- knitted_page_name(knitted, page)
    write_own(memDecompress(knitted$bytes, "gzip"), file.path(dir, name), call)
    sprintf(
      "<iframe title=\"Their report\" loading=\"lazy\"%s src=\"%s\"></iframe>",
      if (knitted$ending == "html") " sandbox" else "",
      name
    )
  }
}

review_table <- function(grades, open, parts) {
  needed <- lengths(open) > 0
  who <- intersect(c("id", "site_id", "name"), names(grades))
  table <- grades[needed, who, drop = FALSE]
  table$needs <- vapply(open[needed], toString, "")
  table[c(parts, "score")] <- list(rep(NA, sum(needed)))
  table
}

# Marks that a teacher has typed are never replaced.
review_csv_path <- function(dir) {
  names <- c("review.csv", sprintf("review-%d.csv", 2:1000))
  name <- Find(function(name) is_replaceable(file.path(dir, name)), names)
  if (name != names[[1]]) {
    text <- "review.csv has your marks in it, so the new one is called %s."
    inform("written", sprintf(text, name))
  }
  file.path(dir, name)
}
