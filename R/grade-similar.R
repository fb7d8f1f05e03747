# Points out students whose functions are the same apart from names, comments
# and layout.

# One string for all the functions among some `lines` of code, in any order, or
# NULL if they are only small ones, or the starter's `empty` ones.
code_fingerprint <- function(lines, empty) {
  is_written <- \(line) {
    is_definition(line) && !deparse1(line[[3]][[3]]) %in% empty
  }
  code <- Filter(is_written, lines)
  own <- unlist(lapply(code, names_set_by))
  shapes <- try_quietly(lapply(code, \(line) code_shape(line[[3]], own)))
  shapes <- if (!inherits(shapes, "condition")) shapes[lengths(shapes) > 20]
  if (length(shapes) > 0) {
    hashes <- vapply(shapes, function(shape) rlang::hash(toString(shape)), "")
    rlang::hash(sort(unique(hashes), method = "radix"))
  }
}

# A function's parts in order, with a number for each name that the student
# chose. `own` are the names of their functions.
code_shape <- function(code, own) {
  names <- character()
  number <- function(name) {
    names <<- union(names, name)
    paste0("name", match(name, names))
  }
  walk <- function(x) {
    if (is.name(x)) {
      number(as.character(x))
    } else if (is.pairlist(x) && !is.null(x)) {
      c(vapply(names(x), number, ""), unlist(lapply(x, walk)))
    } else if (!is.call(x)) {
      if (is.numeric(x)) as.character(x) else deparse(x)
    } else if (rlang::is_call(x, "{", 1)) {
      walk(x[[2]])
    } else if (rlang::is_call(x, "$")) {
      c(walk(x[[2]]), number(paste0("$", x[[3]])))
    } else {
      fun <- sub("^=$", "<-", deparse(x[[1]])[[1]])
      # A function's last part says where it is in the file.
      parts <- as.list(x)[if (fun == "function") 2:3 else -1]
      is_own <- fun %in% own || (fun %in% names && !exists(fun, baseenv()))
      c(
        if (is_own) number(fun) else fun,
        length(parts),
        unlist(lapply(parts, walk))
      )
    }
  }
  unname(walk(code))
}

# Adds to each student's `similar_to` the other students in this table who have
# the same functions.
with_similar <- function(grades) {
  if (!all(c("similar_to", "details") %in% names(grades))) {
    return(grades)
  }
  print_of <- \(x) if (is.list(x)) x$report$fingerprint
  prints <- vapply(unclass(grades$details), \(x) as_text(print_of(x)), "")
  labels <- gsub(",", "", student_labels(grades), fixed = TRUE)
  for (i in which(nzchar(prints) & prints %in% prints[duplicated(prints)])) {
    own <- c(labels[[i]], ids_in_cell(grades[["group"]][i]))
    others <- c(
      ids_in_cell(grades$similar_to[[i]]),
      labels[prints == prints[[i]]]
    )
    grades$similar_to[[i]] <- toString(sort(
      setdiff(others, own),
      method = "radix"
    ))
  }
  grades
}
