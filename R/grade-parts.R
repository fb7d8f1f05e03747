# What share of each part's points a row of grades has earned. NA is a part that
# needs the teacher's eyes.

score_parts <- function() {
  c(homework_functions(), "answers", "style", "flowcharts")
}

# This many of lintr's complaints cost all the points for style.
most_complaints <- 20

# A column for each part, and `cap`: the most of the total that can be earned.
part_shares <- function(grades) {
  column <- \(name) as.double(grades[[name]] %||% rep(NA, nrow(grades)))
  shares <- sapply(score_parts(), column, simplify = FALSE)
  shares$style <- pmax(1 - shares$style / most_complaints, 0)
  shares$flowcharts <- pmin(shares$flowcharts / n_flowcharts, 1)
  list2DF(c(shares, list(cap = cap_shares(grades))))
}

cap_shares <- function(grades) {
  if (!has_reports(grades)) {
    return(rep(1, nrow(grades)))
  }
  halved <- grades$misnamed != "" | !grades$knits
  cap <- as.double(ifelse(grades$missing != "", 0, ifelse(halved, 0.5, 1)))
  replace(cap, is_absent_partner(grades), NA)
}

# Whether a table has more than a row for each script, with its functions.
is_for_class <- function(grades) {
  has_reports(grades) || all(c("site_id", "return_as") %in% names(grades))
}

has_reports <- function(grades) {
  all(c("missing", "misnamed", "knits") %in% names(grades))
}

# A group gets one score, so a collaborator may have handed in for a student.
is_absent_partner <- function(grades) {
  named <- id_key(ids_in_cell(grades[["collaborators"]]))
  handed_in_nothing(grades) & id_key(grades$id) %in% named
}

handed_in_nothing <- function(grades) {
  missing <- as.character(grades[["missing"]] %||% character(length(grades$id)))
  lengths(strsplit(missing, ", ", fixed = TRUE)) == length(core_endings)
}

# For each row, the names of the parts that are open. Nothing is, if the score
# is zero anyway.
open_parts <- function(shares) {
  lapply(seq_len(nrow(shares)), function(i) {
    row <- unlist(shares[i, ])
    names(row)[is.na(row) & !row[["cap"]] %in% 0]
  })
}

absent_partner_text <- paste(
  "Nothing was handed in, but another student names this one as a",
  "collaborator, and a group gets one score."
)
