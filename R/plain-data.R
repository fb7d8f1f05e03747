# The format of a reply from a student's process. Unlike an RDS file, it can
# hold only vectors and lists, so reading one runs no code and loads no package.
#
# A value is three integers (its type, its length and its number of attributes),
# then its elements, and then each attribute's number and value.

plain_limit <- c(bytes = 64 * 2^20, values = 5e5, depth = 40)

plain_types <- c(
  c("NULL", "logical", "integer", "double", "raw", "character", "list"),
  "other"
)

plain_attributes <- c("dim", "dimnames", "names", "levels", "class")

# Any other class could choose which of the teacher's methods is called.
plain_classes <- c(
  c("data.frame", "factor", "table"),
  c("cl_board", "cl_rules", "cl_spinner", "cl_spinners"),
  c("cl_by_player", "cl_by_square", "cl_best_spinner")
)

# Other attributes are left out, and a value of another type is read back as a
# function that does nothing.
write_plain <- function(value, path) {
  connection <- file(path, "wb")
  on.exit(close(connection))
  put <- function(x) {
    type <- match(typeof(x), plain_types, length(plain_types))
    if (type == length(plain_types) || is.null(x)) {
      return(writeBin(c(type, 0L, 0L), connection))
    }
    extras <- attributes(x)
    kept <- which(plain_attributes %in% names(extras))
    attributes(x) <- NULL
    writeBin(c(type, length(x), length(kept)), connection)
    if (is.list(x)) {
      lapply(x, put)
    } else if (is.character(x)) {
      x <- enc2utf8(x)
      writeBin(nchar(x, "bytes", keepNA = TRUE), connection)
      writeBin(charToRaw(paste(x[!is.na(x)], collapse = "")), connection)
    } else {
      writeBin(x, connection)
    }
    for (number in kept) {
      writeBin(number, connection)
      put(extras[[plain_attributes[[number]]]])
    }
  }
  put(value)
}

# Stops if the file is not in the format, or is past a limit.
read_plain <- function(path) {
  size <- file.size(path)
  if (is_link(path) || !isTRUE(size > 0 && size <= plain_limit[["bytes"]])) {
    stop("The reply is too large, or is not an ordinary file.", call. = FALSE)
  }
  connection <- rawConnection(readBin(path, "raw", size))
  on.exit(close(connection))
  insist <- function(holds) {
    if (!isTRUE(holds)) {
      stop("The reply is damaged, or has too many parts.", call. = FALSE)
    }
  }
  take <- function(type, n) {
    insist(n >= 0 && n <= size)
    elements <- readBin(connection, type, n)
    insist(length(elements) == n)
    elements
  }
  left <- plain_limit[["values"]]
  get <- function(depth) {
    head <- take("integer", 3)
    n <- head[[2]]
    type <- plain_types[match(head[[1]], seq_along(plain_types))]
    left <<- left - 1 - if (type %in% c("list", "character")) n / 10 else 0
    insist(!is.na(type) && n >= 0 && left > 0 && depth < plain_limit[["depth"]])
    insist(head[[3]] %in% 0:length(plain_attributes))
    x <- switch(
      type,
      `NULL` = return(NULL),
      other = return(identity),
      list = lapply(seq_len(n), \(i) get(depth + 1)),
      character = plain_strings(take("integer", n), take),
      logical = take("integer", n) != 0,
      take(type, n)
    )
    extras <- list()
    for (i in seq_len(head[[3]])) {
      name <- plain_attributes[match(take("integer", 1), 1:5)]
      insist(!is.na(name))
      extras[[name]] <- get(depth + 1)
    }
    if (length(extras) > 0) with_plain_attributes(x, extras) else x
  }
  get(0)
}

plain_strings <- function(sizes, take) {
  known <- !is.na(sizes)
  text <- rawToChar(take("raw", sum(abs(as.double(sizes[known])))))
  Encoding(text) <- "bytes"
  ends <- cumsum(replace(sizes, !known, 0L))
  strings <- substr(rep(text, length(sizes)), ends - sizes + 1L, ends)
  iconv(strings, "UTF-8", "UTF-8", sub = "byte")
}

# R itself checks that names and dimensions fit.
with_plain_attributes <- function(x, extras) {
  classes <- plain_classes[match(extras$class, plain_classes, 0)]
  extras$class <- if (length(classes) > 0) classes
  if ("data.frame" %in% classes) {
    extras$row.names <- seq_len(if (length(x) > 0) length(x[[1]]) else 0)
  }
  `attributes<-`(x, extras)
}
