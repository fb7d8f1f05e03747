skip_if_not_installed("zip")

core_of <- function(id) core_name(id, c("R", "Rmd", "html"))

test_that("Canvas's names give the student's own, and never its numbers", {
  work <- list(
    a_55501_117654321_004512337_hw2.R = "",
    b_c_LATE_55502_90000002_script.R = "",
    `d_55503_31_104738291_stats102a_hw2-1.R` = "",
    `d_55503_32_104738291_stats102a_hw2-2.Rmd` = "![](f-1.png) ![](g.png)",
    `d_55503_33_f-1.png` = "",
    `d_55503_34_g-1.png` = "",
    e_55504_41_hw2.zip = zipped(c(
      with_prefix(bare_work("205118346"), "hw2/"),
      `__MACOSX/hw2/._x.R` = ""
    )),
    f_55505_text.html = "",
    g_55506_61_305927114_stats102a_hw2.R = "old",
    `g_55506_62_305927114_stats102a_hw2-1.R` = "new",
    LATE_anon_xY12z_71_405660872_stats102a_hw2.Rmd = ""
  )
  paths <- c(write_zip(work), write_work(with_prefix(work, "submissions/")))
  for (path in paths) {
    class <- expect_silent(read_submissions(path))
    expect_identical(class$site_id, c("anon_xY12z", 55501:55506))
    expect_identical(
      class$id,
      c("405660872", "004512337", NA, "104738291", "205118346", NA, "305927114")
    )
    expect_identical(which(class$late), c(1L, 3L))
    expect_identical(
      file_names(class)[2:5],
      list(
        "004512337_hw2.R",
        "script.R",
        c(core_of("104738291")[1:2], "f-1.png", "g.png"),
        paste0("hw2/", core_of("205118346"))
      )
    )
    expect_identical(
      readLines(class$files[[7]][[core_of("305927114")[[1]]]]),
      "new"
    )
    expect_identical(basename(class$files[[3]]), "script.R")
    expect_identical(
      class$return_as[[3]],
      "b_c_LATE_55502_90000002_feedback.r"
    )
  }
})

test_that("Moodle's three layouts are read", {
  work <- list(
    `A B_981_assignsubmission_file_stats102a_hw2.R` = "",
    `C D_982_assignsubmission_file/img/a.png` = "",
    `C D_982_assignsubmission_file/004512337_stats102a_hw2.R` = "",
    `C D_982_assignsubmission_onlinetext/onlinetext.html` = "",
    `E F_983_assignsubmission_file_/hw.zip` = zipped(bare_work("104738291"))
  )
  names(work) <- sub("E F", "\u00c9 F", names(work))
  skip_if_not(l10n_info()$`UTF-8`)
  class <- read_submissions(write_zip(work))
  expect_identical(class$id, c(NA, "004512337", "104738291"))
  expect_identical(class$site_id, c("981", "982", "983"))
  expect_identical(class$name, c("A B", "C D", "\u00c9 F"))
  expect_identical(file_names(class)[[1]], "stats102a_hw2.R")
  expect_true("img/a.png" %in% file_names(class)[[2]])
  expect_identical(
    class$return_as[[2]],
    "C D_982_assignsubmission_file_feedback.html"
  )
})

test_that("Gradescope's metadata gives the IDs, with their zeros", {
  skip_if_not_installed("yaml")
  work <- list(
    `submission_212345678/hw2/hw2.R` = "",
    `submission_212345679/a.Rmd` = "",
    submission_metadata.yml = c(
      "---",
      "submission_212345678:",
      "  :submitters:",
      "  - :name: A B",
      "    :sid: 004512337",
      "  :created_at: 2026-01-01 00:00:00.000000000 Z",
      "submission_212345679:",
      "  :submitters:",
      "  - {':name': C D, ':sid': '104738291', ':email': c@example.org}",
      "  - {':name': !expr stop(), ':sid': 205118346}",
      "submission_212345680:",
      "  :submitters:",
      "  - :sid: '305927114'"
    )
  )
  class <- read_submissions(write_zip(with_prefix(work, "export/")))
  expect_identical(
    class$id,
    c("004512337", "104738291", "205118346", "305927114")
  )
  expect_identical(
    file_names(class),
    list("hw2/hw2.R", "a.Rmd", "a.Rmd", character())
  )
  expect_identical(class$group[1:2], c("", "104738291, 205118346"))
  expect_match(class$problems[[4]], "no files")
  work$submission_metadata.yml <- "a: [b"
  expect_refusal(read_submissions(write_work(work)), "file", "cannot be read")
})

test_that("in a plain download, each file is somebody's or is reported", {
  work <- c(
    bare_work("004512337", "![](a.png)", "source('helpers.R')"),
    list(a.png = "", helpers.R = "", hw2.R = "", hw2.html = "", notes.pdf = ""),
    Screenshot_2026_12_01.png = "",
    `104738291/any.Rmd` = "",
    `104738291_stats102a_hw2.pdf` = "",
    `205118346.zip` = list(zipped(list(b.R = ""))),
    with_prefix(
      c(bare_work("305927114"), bare_work("405660872")),
      "section 2/"
    ),
    with_prefix(
      c(bare_work("506203958")[1], bare_work("506203985")[2]),
      "typo/"
    ),
    `.DS_Store` = ""
  )
  expect_warning(
    class <- read_submissions(write_work(work)),
    "2 files:\n.*Screenshot.*\n.*notes.pdf",
    class = "chancegames_warning_unclaimed"
  )
  expect_identical(
    stats::setNames(lengths(class$files), student_labels(class)),
    c(
      `004512337` = 5L,
      `104738291` = 2L,
      `205118346` = 1L,
      hw2 = 2L,
      `305927114` = 3L,
      `405660872` = 3L,
      typo = 2L
    )
  )
  for (table in list(
    subset(class, !late),
    merge(class, class[1]),
    rbind(class, class)
  )) {
    expect_setequal(file_names(table), file_names(class))
    expect_output(print(table), "<5 files>")
    expect_no_error(utils::write.csv(table, nullfile()))
  }
})

test_that("an ID that two have goes to neither, unless a roster knows", {
  work <- c(
    on_canvas(bare_work("004512337"), "ba", 501),
    on_canvas(bare_work("004512337"), "dc", 502)
  )
  folder <- write_work(work)
  expect_identical(read_submissions(folder)$id, c(NA_character_, NA))
  ids <- c("104738291", "004512337")
  for (roster in list(
    data.frame(id = ids, site_id = 501:502),
    data.frame(id = ids, name = c("A B", "D, C"))
  )) {
    expect_identical(read_submissions(folder, roster)$id, ids)
  }
  class <- read_submissions(folder, data.frame(id = ids))
  expect_identical(class$id, c(NA, NA, ids))
  expect_match(class$problems[[4]], "may be theirs")
  # Canvas's numbers show that neither is the student whose ID they used.
  class <- read_submissions(folder, data.frame(id = ids, site_id = 503:504))
  expect_identical(class$id, c(NA, NA, ids))
  expect_identical(class$problems, character(4))
})

test_that("a roster is read however a spreadsheet has saved it", {
  folder <- write_work(c(
    on_canvas(bare_work("004512337"), "ba", 501),
    on_canvas(list(script.R = ""), "dc", 502)
  ))
  plain <- c("id,name", "004512337,A B", "104738291,C D", "005927114,\u00c9 F")
  as_bytes <- \(to, mark) {
    c(
      as.raw(mark),
      iconv(paste0(plain, "\r\n", collapse = ""), "UTF-8", to, toRaw = TRUE)[[
        1
      ]]
    )
  }
  rosters <- list(
    plain,
    c(
      "Class list",
      "",
      toupper(gsub(",", ";", plain[1])),
      ";",
      gsub(",", " ; ", plain[-1])
    ),
    c("Student ID\tFirst name\tSurname", gsub("[, ]", "\t", plain[-1])),
    sub("^00", "", plain),
    sub("^([0-9]+)", "=\"\\1\"", plain),
    sub("^([0-9]{3})([0-9]{3})", "\\1-\\2-", plain),
    as_bytes("UTF-16LE", c(0xff, 0xfe)),
    as_bytes("UTF-8", c(0xef, 0xbb, 0xbf)),
    as_bytes("CP1252", NULL),
    c(
      "Student,ID,SIS User ID,SIS Login ID,Section",
      "    Points Possible,,,,",
      "A B,501,004512337,,S",
      "C D,502,104738291,,S",
      "\u00c9 F,503,005927114,,S",
      "\"Student, Test\",504,,,S"
    )
  )
  for (roster in rosters) {
    path <- file.path(write_work(list(r.csv = roster)), "r.csv")
    class <- suppressMessages(read_submissions(folder, path))
    expect_identical(class$id, c("004512337", "104738291", "005927114"))
    expect_identical(class$name, c("A B", "C D", "\u00c9 F"))
    expect_identical(lengths(class$files), c(3L, 1L, 0L))
  }
  numbers <- data.frame(id = c(4512337, 1e8))
  expect_message(class <- read_submissions(folder, numbers), "put back")
  expect_identical(class$id, c("004512337", NA, "100000000"))

  refused <- \(lines) {
    read_submissions(
      folder,
      file.path(write_work(list(r.csv = lines)), "r.csv")
    )
  }
  expect_refusal(refused(c("name", "A")), "argument", "no column of IDs")
  expect_refusal(
    refused(c("id,SID", "1,2")),
    "argument",
    "more than one column"
  )
  expect_refusal(refused(c("id", "1.04738E+08")), "argument", "rounded")
  expect_refusal(
    refused(c("id,name", "01,A", "1,B")),
    "argument",
    "more than one student"
  )
  expect_refusal(refused(c("id", 1:10001)), "limit", "10,000")
})

test_that("a roster may be a workbook", {
  skip_if_not_installed("readxl")
  folder <- write_work(on_canvas(bare_work("004512337"), "ba", 501))
  read <- \(path) suppressMessages(read_submissions(folder, path))
  # It has a title, IDs as numbers and as text, a chart and an empty sheet.
  class <- read(test_path("fixtures", "rosters", "class.xlsx"))
  expect_identical(class$id, c("004512337", "104738291", "005927114"))
  expect_identical(class$name, c("A B", "C D", "\u00c9 F"))
  expect_identical(lengths(class$files), c(3L, 0L, 0L))

  two_classes <- test_path("fixtures", "rosters", "two-classes.xlsx")
  expect_refusal(read(two_classes), "file", "more than one sheet")
  expect_refusal(
    read(board_fixture("bad-far-cell.xlsx")),
    "limit",
    "20 million"
  )
  text <- file.path(write_work(list(r.xlsx = "id")), "r.xlsx")
  expect_refusal(read(text), "argument", "no students")
})

test_that("Moodle's rosters match by participant, or else by name", {
  folder <- write_work(list(
    `A B_981_assignsubmission_file/a.R` = "",
    `A B_982_assignsubmission_file/104738291_stats102a_hw2.R` = ""
  ))
  roster <- data.frame(
    `Full name` = "A B",
    `ID number` = c("004512337", "104738291")
  )
  expect_identical(
    read_submissions(folder, roster)$id,
    c(NA, "104738291", "004512337")
  )
  roster$Identifier <- c("Participant 981", "Participant 982")
  expect_identical(
    read_submissions(folder, roster)$id,
    c("004512337", "104738291")
  )
})

test_that("a zip that cannot be trusted costs only its own student", {
  escape <- zipped(list(`aa/evil.R` = "", ok.R = ""))
  for (at in grepRaw("aa/", escape, all = TRUE)) {
    escape[at + 0:1] <- charToRaw("..")
  }
  nested <- list(a.R = "")
  for (i in 1:3) {
    nested <- list(a.zip = zipped(nested))
  }
  work <- list(
    `100000001.zip` = escape,
    `100000002.zip` = "not a zip",
    `100000003.zip` = zipped(list(big = raw(201 * 2^20))),
    `100000004.zip` = nested$a.zip,
    `100000005.zip` = zipped(bare_work("100000005"))
  )
  class <- read_submissions(write_zip(work))
  causes <- c("unsafe name", "damaged", "limit", "too many other", "^$")
  expect_true(all(mapply(grepl, causes, class$problems)))
  expect_identical(lengths(class$files), c(1L, 0L, 0L, 0L, 3L))
  expect_length(list.files(tempdir(), "evil", recursive = TRUE), 0)

  folder <- write_work(list(a.zip = "not a zip", b.txt = ""))
  expect_refusal(
    read_submissions(file.path(folder, "a.zip")),
    "file",
    "damaged"
  )
  expect_refusal(read_submissions(file.path(folder, "c")), "file", "not exist")
  expect_refusal(
    read_submissions(withr::local_tempdir()),
    "file",
    "no homework"
  )
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(download_limit = c(files = 2, bytes = 1e9))
  expect_refusal(
    read_submissions(write_zip(bare_work("100000001"))),
    "limit",
    "20,000"
  )
})

test_that("the ID in a file's name never gives work to another student", {
  roster <- data.frame(
    id = c("004512337", "104738291"),
    name = c("Alpha, Beta Gamma", "Delta Epsilon")
  )
  with_id <- \(id) {
    with_prefix(bare_work(id), "Beta Alpha_981_assignsubmission_file/")
  }
  class <- read_submissions(write_work(with_id("104738291")), roster)
  expect_identical(class$id, c(NA, roster$id))
  expect_match(class$problems[2:3], "may be theirs")
  class <- read_submissions(write_work(with_id("004512337")), roster)
  expect_identical(lengths(class$files[match(roster$id, class$id)]), c(3L, 0L))

  # A partner's script, a mistyped folder, and work in a format of its own.
  work <- c(
    with_prefix(c(bare_work("104738291"), bare_work("004512337")[1]), "d/"),
    with_prefix(bare_work("004512337"), "004512373/"),
    `205118346_hw2.docx` = ""
  )
  class <- read_submissions(write_work(work), roster)
  expect_identical(class$id, c("004512337", "205118346", "104738291"))
  expect_identical(lengths(class$files), c(3L, 1L, 4L))
})

test_that("a name that Windows forbids costs only its own file", {
  names <- c("why?.png", "a/step: 1.png", "Aux.R", "nul/a.R", "auxiliary.R")
  entries <- data.frame(filename = names, type = "file")
  expect_identical(entry_problems(entries, "unix"), rep("", 5))
  expect_identical(
    entry_problems(entries, "windows"),
    c(rep("has a name that Windows does not allow", 4), "")
  )
})
