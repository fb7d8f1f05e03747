# Who handed in what, on each course site.

ids <- c("104738291", "205118346", "305927114")

owners <- function(class) stats::setNames(lengths(class$files), class$id)

test_that("a Moodle team's work goes to its members, whatever its number", {
  folder <- write_work(c(
    with_prefix(bare_work(ids[[2]]), "Team A_1_assignsubmission_file/"),
    with_prefix(bare_work(ids[[1]])[1], "Team B_2_assignsubmission_file/")
  ))
  roster <- data.frame(
    Identifier = paste("Participant", 1:3),
    `Full name` = c("Cd Ef", "Gh Ij", "Kl Mn"),
    `ID number` = ids,
    Group = c("Team B", "Team A", "Team A")
  )
  class <- read_submissions(folder, roster)
  expect_identical(owners(class)[ids], stats::setNames(c(1L, 3L, 3L), ids))
  expect_identical(class$group[class$id == ids[[3]]], toString(ids[2:3]))
  expect_identical(class$site_id[match(ids, class$id)], c("1", "2", "3"))

  # Without the column, nobody is given a team's work by its number.
  class <- read_submissions(folder, roster[1:3])
  on_roster <- class[class$id %in% ids, ]
  expect_true(all(lengths(on_roster$files) == 0 & on_roster$problems != ""))
})

test_that("the other members of a Canvas group do not get zero", {
  folder <- write_work(on_canvas(bare_work(ids[[1]]), "teamone", 501))
  roster <- data.frame(
    Student = c("Ef, Cd", "Ij, Gh"),
    ID = 501:502,
    `SIS User ID` = ids[1:2]
  )
  class <- read_submissions(folder, roster)
  expect_identical(class$id, ids[1:2])
  expect_match(class$problems[[2]], "work of groups")
})

test_that("anonymous work is matched by the ID in its names", {
  roster <- data.frame(id = ids[1:2], name = c("Cd Ef", "Gh Ij"))
  for (prefixes in list(
    c("anon_aB3dE_71_", "anon_Zz9yX_72_"),
    sprintf("Participant_%d_assignsubmission_file/", 7:8)
  )) {
    work <- Map(with_prefix, lapply(ids[c(1, 3)], bare_work), prefixes)
    class <- read_submissions(write_work(do.call(c, work)), roster)
    expect_identical(class$name[class$id %in% ids[[1]]], "Cd Ef")
    expect_identical(
      owners(class)[ids[1:2]],
      stats::setNames(c(3L, 0L), ids[1:2])
    )
  }
})

test_that("a namesake does not take the ID of the student on the roster", {
  roster <- data.frame(id = ids[1:2], name = c("Cd Ef", "Gh Ij"))
  folder <- write_work(c(
    on_canvas(bare_work("987654321"), "efcd", 501),
    on_canvas(bare_work(ids[[2]]), "ijgh", 502)
  ))
  class <- read_submissions(folder, roster)
  expect_identical(class$id, c(NA, ids[2:1]))
  expect_match(class$problems[[3]], "may be theirs")
})

test_that("Blackboard and Brightspace give the names of the latest attempt", {
  attempts <- function(prefixes) {
    c(
      with_prefix(bare_work(ids[[1]], script = "old"), prefixes[[1]]),
      with_prefix(bare_work(ids[[1]], script = "new"), prefixes[[2]]),
      with_prefix(bare_work(ids[[2]]), prefixes[[3]])
    )
  }
  blackboard <- sprintf(
    "HW_2_%s_attempt_2026-03-%s-00-00",
    c("cd_ef", "cd_ef", "ghij"),
    c("04-20", "05-09", "04-20")
  )
  brightspace <- sprintf(
    "%s - Mar %s/",
    c("40011-7300 - CD EF", "40011-7300 - CD EF", "40012-7300 - GH IJ"),
    c("9, 2026 1102 PM", "10, 2026 1205 AM", "4, 2026 902 AM")
  )
  downloads <- list(
    c(
      attempts(paste0(blackboard, "_")),
      stats::setNames(list("", "", ""), paste0(blackboard, ".txt"))
    ),
    c(attempts(brightspace), index.html = "")
  )
  for (work in downloads) {
    class <- expect_silent(read_submissions(write_work(work)))
    expect_identical(class$id, ids[1:2])
    files <- class$files[[1]]
    expect_setequal(
      setdiff(names(files), "attempt.txt"),
      names(bare_work(ids[[1]]))
    )
    expect_identical(readLines(files[[core_name(ids[[1]], "R")]]), "new")
  }
})

test_that("a layout in which most files look misnamed is refused", {
  skip_without_reports()
  work <- lapply(ids, \(id) {
    with_prefix(bare_work(id), paste0(id, "/upload 7 "))
  })
  expect_refusal(
    grade_homework(write_work(do.call(c, work))),
    "assignment",
    "3 of 3 students.*upload 7 104738291"
  )
})

test_that("the names in a zip from Windows keep their accents", {
  skip_if_not_installed("zip")
  skip_if_not(l10n_info()$`UTF-8`)
  bytes <- zipped(c(bare_work(ids[[1]]), diagrXmme.png = "image"))
  bytes[grepRaw("diagrX", bytes, all = TRUE) + 5] <- as.raw(0x82)
  # These bits say that the names are in UTF-8.
  flags <- c(
    grepRaw("PK\003\004", bytes, all = TRUE) + 7,
    grepRaw("PK\001\002", bytes, all = TRUE) + 9
  )
  bytes[flags] <- bytes[flags] & as.raw(0xf7)
  work <- stats::setNames(list(bytes), paste0(ids[[1]], ".zip"))
  files <- read_submissions(write_work(work))$files[[1]]
  expect_identical(readLines(files[["diagr\u00e9mme.png"]]), "image")
})

test_that("each kind of roster is read, or is clearly refused", {
  folder <- write_work(on_canvas(list(script.R = ""), "efcd", 55501))
  read <- function(...) {
    path <- file.path(write_work(list(r.csv = c(...))), "r.csv")
    read_submissions(folder, path)[c("id", "name", "site_id")]
  }
  right <- data.frame(id = ids[[1]], name = "Cd Ef", site_id = "55501")
  canvas <- "ID,SIS User ID,SIS Login ID,Section"
  expect_identical(
    read(
      paste0("LastName,FirstName,", canvas),
      "Points Possible,,,,,",
      "Ef,Cd,55501,104738291,cd,S"
    ),
    right
  )
  expect_identical(
    read(paste0("Student,", canvas), "Cd Ef,55501.0,104738291.0,cd,S"),
    right
  )
  expect_identical(
    read("Student,ID,Section", "    Points Possible,,", "Cd Ef,55501,S"),
    replace(right, "id", NA_character_)
  )
  expect_refusal(read("id,name"), "argument", "no students")
  expect_refusal(
    read("Nom,Matricule", "Cd Ef,104738291"),
    "argument",
    "no column of IDs"
  )
  expect_refusal(
    read(
      "Estudiante,ID,Secci\u00f3n",
      "Puntos posibles,,",
      "Cd Ef,55501,S",
      "Gh Ij,55502,S"
    ),
    "argument",
    "roster"
  )
})

test_that("files, folders and zips give the same students", {
  skip_if_not_installed("zip")
  work <- c(bare_work(ids[[1]]), bare_work(ids[[2]]))
  folder <- write_work(work)
  scripts <- file.path(folder, core_name(ids[1:2], "R"))
  for (path in list(write_zip(work), scripts)) {
    class <- read_submissions(path)
    expect_identical(class$id, ids[1:2])
    expect_identical(file_names(class), file_names(read_submissions(folder)))
  }
})

test_that("an ID is read from a name wherever it stands, but a date is none", {
  names <- c(
    "007" = "007_stats102a_hw2.R",
    "804512337" = "804512337_Stats102A_hw2-1.r",
    "0098765" = "hw2 0098765.R",
    "51234" = "hw2_51234_20260304.R"
  )
  expect_identical(id_in(unname(names)), names(names))
  expect_identical(id_in(c("main.R", "hw_20260304.R")), c(NA_character_, NA))
})

test_that("a few letters in common do not give work to another student", {
  roster <- data.frame(
    id = ids[1:2],
    name = c("Wei Li", "Jos\u00e9 Mu\u00f1oz")
  )
  for (stranger in c("collinsolivia", "smithali")) {
    folder <- write_work(c(
      on_canvas(bare_work(ids[[1]]), stranger, 501),
      on_canvas(bare_work(ids[[2]]), "munozjose", 502)
    ))
    class <- read_submissions(folder, roster)
    expect_identical(
      owners(class)[ids[1:2]],
      stats::setNames(c(0L, 3L), ids[1:2])
    )
    expect_match(class$problems[class$id %in% ids[[1]]], "may be theirs")
  }
})

test_that("a group's members are found, or else do not get zero", {
  roster <- data.frame(id = ids, name = c("Cd E. Fg", "Hi Jk", "Lm No"))
  read <- \(work, ...) read_submissions(write_work(work), cbind(roster, ...))
  work <- bare_work(ids[[2]])

  team <- with_prefix(work, "HW_Team 1_attempt_2026-03-04-20-00-00_")
  for (class in list(read(team, a = 1), read(team, username = letters[1:3]))) {
    expect_match(class$problems[lengths(class$files) == 0], "work of groups")
  }

  team <- with_prefix(work, "Team A_1_assignsubmission_file/")
  class <- read(team, Groups = c("Team A", "Lab 1, Team A", "Team AB"))
  expect_identical(owners(class), stats::setNames(c(3L, 3L, 0L), ids))

  # The files are named after a member other than the one whom Canvas lists.
  class <- read(on_canvas(work, "teama", 501), site_id = 501:503)
  expect_identical(class$group[[1]], toString(ids[1:2]))
  # A nickname is no sure sign of a group, and a group may have members' names.
  for (name in c("fgbob", "cdfgandlmno")) {
    class <- read(on_canvas(work, name, 501), site_id = 501:503)
    expect_identical(class$group, c("", "", ""))
    expect_match(class$problems[2:3], "work of groups")
  }
  # A middle initial does not make a group.
  class <- read(on_canvas(work, "fgcd", 501), site_id = 501:503)
  expect_identical(paste0(class$group, class$problems), c("", "", ""))
})

test_that("IDs on a roster may have separators between the thousands", {
  folder <- write_work(bare_work(ids[[1]]))
  for (id in c("104,738,291", "104.738.291", "104 738 291")) {
    expect_identical(read_submissions(folder, data.frame(id))$id, ids[[1]])
  }
})

test_that("a student who goes by another first name is found by their ID", {
  roster <- data.frame(id = ids[1:2], name = c("Jiyoung Kim", "Jose Lopez"))
  folder <- write_work(c(
    on_canvas(bare_work(ids[[1]]), "kimjenny", 501),
    on_canvas(bare_work(ids[[2]]), "garcialopezpepe", 502)
  ))
  class <- read_submissions(folder, roster)
  expect_identical(
    owners(class)[ids[1:2]],
    stats::setNames(c(3L, 3L), ids[1:2])
  )
})
