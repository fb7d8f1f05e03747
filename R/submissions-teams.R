# Finds the work that was handed in for a group, and the group's members.

# A team's work on Moodle gets a row for each of its members, whose `row` of the
# roster is then known.
split_teams <- function(students, roster) {
  key <- \(names) vapply(names, \(x) paste(name_words(x), collapse = ""), "")
  # A student may be in several groups, as in "Lab 1, Team A".
  teams <- lapply(roster$team, \(cell) key(c(cell, ids_in_cell(cell))))
  rows <- rep(seq_along(teams), lengths(teams))
  teams <- unlist(teams)
  members <- lapply(key(students$name), \(team) {
    unique(rows[teams == team & team != ""])
  })
  members[students$site != "moodle" | lengths(members) == 0] <- NA
  students <- students[rep(seq_along(members), lengths(members)), ]
  students$row <- as.integer(unlist(members))
  in_team <- !is.na(students$row)
  students$group[in_team] <- students$name[in_team]
  students$site_id[in_team] <- roster$site_id[students$row[in_team]]
  students
}

# Canvas lists a group's work under the group's name and one member's number,
# and Blackboard under the group's name, which unlike a user's can have a space.
# `names` are those that the roster gives.
is_for_team <- function(students, names) {
  is_other <- function(own, name) {
    words <- name_words(name)
    without <- \(own, word) sub(word, "", own, fixed = TRUE)
    own <- paste(name_words(own), collapse = "")
    longest_first <- setdiff(words[order(-nchar(words))], "")
    !own %in% name_keys(name) && Reduce(without, longest_first, own) != ""
  }
  is_named <- students$site == "canvas" & !is.na(students$name) & !is.na(names)
  (is_named & as.logical(mapply(is_other, students$name, names))) |
    (students$site == "blackboard" & grepl(" ", students$site_id))
}

# A group's files may be named after a member whom the site does not list. But a
# "group" with a word of the listed student's name may be only their nickname.
team_members <- function(students, roster, rows, for_team) {
  vapply(which(for_team), FUN.VALUE = "", function(i) {
    student <- lapply(students, `[[`, i)
    is_named <- id_key(roster$id) %in% id_key(student$claims)
    is_sure <- !isTRUE(shares_name(student, roster$name[rows[[i]]]))
    others <- if (is_sure) setdiff(which(is_named), rows)
    group_cell(roster$id[c(rows[[i]], others)])
  })
}
