test_that("every good sample is the same board", {
  good <- grep("^bad-|[.]xlsx?$", dir(board_fixture("")), invert = TRUE)
  expect_length(good, 6)
  for (name in dir(board_fixture(""))[good]) {
    board <- without_notes(read_board(board_fixture(name), 5, 6))
    expect_identical(board, sample_board())
  }
  expect_identical(read_board(board_fixture("clean.csv")), sample_board())
  board <- without_notes(read_board(board_fixture("pairs.txt")))
  expect_identical(board, sample_board(10, 10))
})

test_that("every bad sample's error names the line and the cause", {
  expect_snapshot(error = TRUE, {
    read_board(board_fixture("bad-direction.csv"))
    read_board(board_fixture("bad-missing-end.csv"))
    read_board(board_fixture("bad-two-from-one-square.csv"))
  })
})

two_jumps <- make_board(c(3, 17), c(14, 4))

test_that("headers may have any names, order and separator", {
  texts <- c(
    "END;Start / 14;3 / 4;17",
    "Start square\tGoes to / 3\t14 / 17\t4",
    "square,destination / 3,14 / 17,4",
    "startSquare:endSquare / 3:14 / 17:4",
    "Nach;Von;Typ / 14;3;Leiter / 4;17;Schlange",
    "End square   Start square / 14  3 / 4  17",
    "From -> To / 3 -> 14 / 17 -> 4",
    "sep=~ / to~from / 14~3 / 4~17",
    "# to,from / 14,3 / 4,17",
    "| to | from | / |---|--:| / | 14 | 3 | / | 4 | 17 |",
    '"to,from" / "14,3" / "4,17"',
    '"","V1","V2" / "1",3,14 / "2",17,4',
    '"end","start","" / 14,3,"1" / 4,17,"2"',
    '"to" "from" / "1" 14 3 / "2" 4 17',
    "    type from to / 1 ladder    3 14 / 2  chute   17  4",
    "#,from,to,length / 1,3,14,11 / 2,17,4,-13 / 3,,,",
    "kind,top,bottom / L,14,3 / Snake.,17,4",
    "from,to / 3,14 / from,to / 17,4",
    "Ladders / from,to / 3,14 /  / Chutes / to;from / 4;17"
  )
  expect_all_read_as(texts, two_jumps)
})

test_that("ladders and chutes may stand side by side", {
  texts <- c(
    "ladder_from,ladder_to,chute_from,chute_to / 3,14,17,4",
    "Snake head,Snake tail,Top of ladder,Foot of ladder / 17,4,14,3",
    "Ladder start,Chute start,Ladder end,Chute end / 3,NA,14,NA / ,17,,4",
    "Chutes,,,Ladders, / from,to,,from,to / 17,4,,3,14",
    "Ladders,,Chutes, / 3,14,17,4",
    "Ladders,Chutes / 3->14,17->4"
  )
  expect_all_read_as(texts, two_jumps)
  expect_all_refused_at(3, "Ladders,,Chutes, / from,to,from,to / 17,4,3,14")
  expect_all_refused_at(1, "ladder_from,ladder_to,chute_a,chute_b / 3,14,17,4")
})

test_that("jumps may be typed loosely", {
  texts <- c(
    "3-14 / 17 - 4",
    "3;14;; / ;; / 17,0;4,0",
    "ladder,3,14 / chute,17,4",
    "3,14,ladder / 17 4 (snake)",
    "3,14,the short one / 17 -> 4 ouch!",
    "1. 3 => 14 / 2) 17 --> 4.",
    "* Ladder from 3 to 14 / - Snake 1: square 17 goes down to square 4",
    "Ladders: 3->14 / Chutes: 17->4",
    "(3, 14), (17, 4)",
    "start: 3, end: 14 / chute, from=17, to=4",
    '{"3": 14, "17": 4}',
    "ladder 3 to 14 and chute 17 to 4",
    "## Ladders / 3 14 # my best / # 8 21 / Chutes (1): / 17 4",
    "3\u00a0\u2192\u00a014 / \uff11\uff17\u20134"
  )
  expect_all_read_as(texts, two_jumps)
  printed <- paste(capture.output(standard_board()), collapse = "\n")
  expect_all_read_as(printed, standard_board())
})

test_that("titles, notes and extra cells are skipped", {
  texts <- c(
    "Chutes and Ladders, class 7, 2024-01-05 / 3 14 / 17 4 / For 2-4 players",
    "Exported,2024-01-05 12:30 / Sheet 1 of 2 / from,to / 3,14 / 17,4",
    "from,to / square,square / 3,14 / 17,4 / Ladders go up, chutes go down",
    'note,from,to / "big, ""red""",3,14 / "two / lines",17,4',
    'from,to,note / 3,14,5" long / 17,4,6" long',
    "```csv / from,to / 3,14,,nice / 17,4 / ``` / 2 jumps in all",
    "A ladder game / 3 14 / 17 4"
  )
  expect_all_read_as(texts, two_jumps)
})

test_that("a line that may hold a jump is never skipped", {
  faulty <- c(
    "8",
    "8,",
    ",21",
    "8 ->",
    "8 2l",
    "ladder 8l 21",
    "8,x",
    "8,21,5",
    "8.5,21",
    "21 <- 8",
    "Go from 8 up until 21",
    "eight,twenty",
    "#REF!,21",
    "Mar-14",
    "Total,55,51",
    "ladder at 8",
    "8 ladder",
    "shute 21-8",
    "3,14,8,21",
    "2024-08-21",
    "\u0668,\u0662\u0661"
  )
  expect_all_refused_at(3, paste("from,to / 3,14 /", faulty))
  expect_all_refused_at(3, paste("17 4 / 3 14 /", faulty))
  expect_all_refused_at(1, paste(faulty, "/ 3 14"))
  expect_all_refused_at(
    2,
    c(
      "type,from,to / ladder,,",
      "type,from,to / portal,3,14",
      "name,from,to / Total,55,51",
      "what,from,to / chute,3,14",
      "Chutes: / 3 14",
      "3 14 / Board 2 / 17 4",
      "top,bottom / 14,3",
      "from,to,a,b / ,,5,6",
      "from to length / 8 13 / 3 14 11",
      "from,to / 1,38,37 / 2,20,18"
    )
  )
  expect_all_refused_at(3, 'from,to,note / 3,14,"a / 8,21,b / 17,4,c"')
})

test_that("what the first line means is never guessed", {
  expect_all_refused_at(
    1,
    c(
      "hacia,desde / 14,3",
      "to,whence / 14,3",
      "hacia\tdesde / 14\t3",
      "to: whence / 14: 3",
      '"","start" / "1",3 / "2",8',
      "Each line is to/from: / 14 3",
      "from,to,start,end / 3,14,8,21",
      "from,from,to / 3,8,14",
      "from,3,8 / to,14,21",
      "Ladders: 3, 8",
      "to: 14, from: 3",
      "12:30 / 3 14 / 17 4",
      "7-8 / 3,14 / 17,4",
      "5,6 / from,to / 3,14"
    )
  )
})

test_that("numbers may have decimals and thousands", {
  texts <- c(
    "from;to / 3,00;1.4e1 / +17.0;'4",
    'from,to / "3,0","14,0" / 17,4',
    "from,to / 3.000,14.000 / 17.000,4.000"
  )
  expect_all_read_as(texts, two_jumps)
  texts <- c(
    'from,to / 3,"1,000" / "1,200",4',
    "from;to / 3;1.000 / 1.200;4",
    "from;to / 3;1 000 / 1'200;4",
    "from;to / 3,0;1.000,0 / 1.200,0;4,0",
    "3 -> 1,000 / 1,200 -> 4"
  )
  expect_all_read_as(texts, make_board(c(3, 1200), c(1000, 4), 40, 40), 40, 40)
  unsure <- c("from;to / 1.000;2.000", "from;to / 3;1.000", "from,to / 3,1,000")
  expect_all_refused_at(2, unsure, 50, 50)
})

test_that("the size may be in a title, a note or columns", {
  sizes <- c(
    "My 5x6 board",
    "# 5 \u00d7 6",
    "5 rows, 6 columns, 2 jumps",
    "dim: 5 6",
    "6 columns by 5 rows",
    "rows 5 cols 6",
    "n_rows,5 / n_cols,6",
    "6 x 5 (columns x rows)",
    "Width: 6 / Height: 5",
    "Rows = 5 / 30 squares"
  )
  texts <- c(
    paste(sizes, "/ 3 14 / 17 4"),
    paste("from,to / 3,14 / 17,4 /", sizes),
    "from,to,Rows,Columns / 3,14,5,6 / 17,4,,",
    "from,to,5 x 6 / 3,14 / 17,4",
    "from,to / 3,14,,Rows: 5 / 17,4,,Columns: 6",
    "cols,rows / 6,5 / from,to / 3,14 / 17,4",
    "from,to,size / 3,14,5x6 / 17,4,5x6"
  )
  expect_all_read_as(texts, make_board(c(3, 17), c(14, 4), 5, 6))
})

test_that("sizes that differ or fall short are errors", {
  expect_snapshot(error = TRUE, {
    read_board(board_fixture("clean.csv"), n_rows = 6)
    read_board_from("from,to,rows,cols\n3,14,5,6\n17,4,5,7")
    read_board_from("from,to,rows,cols\n3,14,five,6")
    read_board_from("Rows: 5\n3 14")
    read_board_from("30 squares\n3 14")
    read_board_from("5 x 6\n3 44")
  })
})

test_that("a size may stand below its name", {
  sizes <- c("Size: / 5 6", "Board dimensions / 5,6", "Rows / 5 / Columns / 6")
  texts <- c(
    paste(sizes, "/ Ladders: / 3 14 / Chutes: / 17 4"),
    paste("from,to / 3,14 / 17,4 /", sizes)
  )
  expect_all_read_as(texts, make_board(c(3, 17), c(14, 4), 5, 6))
})

test_that("a first pair that could be the size is an error", {
  expect_all_refused_at(
    1,
    c("8,12 / ladders / 4,14 / chutes / 17,7", "8 12 / ladder 4 14")
  )
  expect_all_read_as("3 -> 14 / Chutes: / 17 4", two_jumps)
  expect_all_read_as("3 14 / Chutes: / 47 4", make_board(c(3, 47), c(14, 4)))
})

test_that("a number of squares asks for rows and columns", {
  texts <- c(
    "Number of squares: 30 / from,to / 3,14 / 17,4",
    "The board has 30 squares / 3 14 / 17 4",
    "Size / 30 / 3 14 / 17 4",
    "from,to,size / 3,14,30 / 17,4,30",
    "from,to,n_squares / 3,14,30 / 17,4,"
  )
  for (text in as_file_text(texts)) {
    expect_error(read_board_from(text), "n_rows", class = "chancegames_error")
  }
  expect_all_read_as(texts, make_board(c(3, 17), c(14, 4), 5, 6), n_rows = 5)
})

test_that("the size of something else is not the size of the board", {
  texts <- c(
    "Print on 11 x 17 paper / from,to / 3,14 / 17,4",
    "# A tibble: 2 \u00d7 2 / from to / <dbl> <dbl> / 1 3 14 / 2 17 4",
    "Poster 11 x 17 / from,to,rows,cols / 3,14,10,10 / 17,4,,",
    "#SIZE=64 / SIZE=100 / 3 14 / 17 4",
    "from,to,size / 3,14,11 / 17,4,13"
  )
  expect_all_read_as(texts, two_jumps)
  expect_all_read_as("Poster 11 x 17 / 3 14 / 17 4", two_jumps, 10, 10)
})

test_that("columns that look like more jumps are an error that names them", {
  headers <- c(
    "ladder_start,ladder_end,shute_start,shute_end",
    "from,to,ShuteFrom,ShuteTo",
    "Ladder foot,Ladder top,Shute top,Shute foot"
  )
  for (header in headers) {
    expect_error(
      read_board_from(paste0(header, "\n4,14,17,7")),
      "[Ss]hute",
      class = "chancegames_error_file"
    )
  }
  expect_all_read_as(
    "from,to,start_row,end_row / 3,14,1,2 / 17,4,2,1",
    two_jumps
  )
})

test_that("a count is followed by that many jumps", {
  texts <- c(
    "4 / 3 14 / 8 21 / 17 4 / 27 12",
    "2 / 3 14 / 8 21 / 0 / 2 / 17,4 27,12",
    "Ladders / 2 / 3 14 / 8 21 / Snakes: 2 / 17 4 / 27 12"
  )
  expect_all_read_as(texts, sample_board(), 5, 6)
  expect_all_refused_at(1, c("3 / 3 14 / 8 21", "1 / 3 14 / 8 21 / 1 / 17 4"))
  expect_all_refused_at(3, c("2 / 3 14 / 8 / 17 4", "2 / 3 14 / 8 2l"))
})

test_that("a lone number that is not the count may be the size", {
  jumps <- "3 14 / 8 21 / 17 4"
  for (start in c("30 /", "30 / 3 /", "5 / 6 /")) {
    expect_refusal(
      read_board_from(as_file_text(paste(start, jumps))),
      "file",
      "correct the count.*size of the board.*`5 x 6`"
    )
  }
  board <- make_board(c(3, 8, 17), c(14, 21, 4), 5, 6)
  expect_all_read_as(paste("5 x 6 /", jumps), board)
})

test_that("a chute may end on square 0", {
  board <- make_board(c(3, 17), c(14, 0))
  texts <- c("3,14 / 17,0", "3 -> 14 / Snake: 17 to 0", "to;from / 14;3 / 0;17")
  expect_all_read_as(c(texts, "3,14 17,0", '{"3": 14, "17": 0}'), board)
  path <- write_board(board, withr::local_tempfile())
  expect_identical(read_board(path), board)
  expect_identical(as_board(replace(1:100, c(3, 17), c(14, 0)), 10), board)
})

test_that("a line may list several pairs", {
  texts <- c(
    "3,14 8,21 / 17,4 27,12",
    "3,14; 8,21; 17,4; 27,12",
    "3 14, 8 21 / 17 4 | 27 12",
    "'ladders': [(3, 14), (8, 21)], / 'snakes': [(17, 4), (27, 12)],",
    "ladders = [ / [3, 14], [8, 21] / ] / snakes = {17: 4, / 27: 12}",
    "ladders_pos = [[3, 14], [8, 21]] / c(17, 4), c(27, 12)"
  )
  expect_all_read_as(texts, sample_board(), 5, 6)
  expect_all_read_as("80,100 71,91", make_board(c(80, 71), c(100, 91)))
  expect_all_refused_at(1, c("'snakes': [(3, 14)]", "3 14 8 21", "3,5;14,5"))
})

test_that("comments are never jumps, and are headers only where they fit", {
  texts <- c(
    "SNAKE=17,4 / #LADDER=7,8 / LADDER=3,14",
    "from,to / 3,14 / #8,21 / //9,31 / 17,4",
    "id,from,to / #1,3,14 / #2,17,4",
    "// head of snake: tail of snake / 17: 4, / // ladders / 3: 14",
    "// top of ladder: foot of ladder / 14: 3, / // snake head: tail / 17: 4",
    "// start, end / {3, 14}, / {17, 4}"
  )
  expect_all_read_as(texts, two_jumps)
})

test_that("in source code, an error names a line that is not a jump", {
  code <- "def move(start, end): / snakes = { / 17: 4, / } / roll = dice(1, 6)"
  expect_all_refused_at(5, code)
})

test_that("JSON is read however it is laid out", {
  skip_if_not_installed("jsonlite")
  texts <- c(
    '{"size": 100, "ladders": [{"start": 3, "end": 14}],
      "snakes": [{"end": 4, "start": 17}]}',
    '{"name": "Board 2", "board": {"rows": 10, "cols": 10},
      "jumps": [{"from": 3, "to": 14, "type": "ladder"}, [17, 4]]}',
    '{"data": {"ladders": {"3": 14}, "chutes": [{"head": 17, "tail": 4}]}}',
    "[[3, 14], [17, 4]]"
  )
  layouts <- c(
    texts,
    jsonlite::minify(texts[[1]]),
    lapply(texts, jsonlite::prettify)
  )
  expect_all_read_as(as.character(layouts), two_jumps)
  many <- make_board(1:2000, 4000:2001, 40, 100)
  json <- as.character(jsonlite::toJSON(unclass(many)))
  expect_identical(expect_silent(read_board_aloud(json)), many)
  expect_snapshot(error = TRUE, {
    read_board_from('{"ladders": [[3, 14], [8, null]]}')
    read_board_from('{"ladders": [[3, 14]], "sneaks": [[17, 4]]}')
    read_board_from('{"ladders": [[3, 14]], "snakes": [[17, 4]')
  })
  deep <- paste0(strrep("[", 1e5), strrep("]", 1e5))
  expect_error(read_board_from(deep), class = "chancegames_error_limit")
})

test_that("without jsonlite, JSON is read as far as it is typed text", {
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(has_package = function(name) FALSE)
  texts <- c(
    '{"3": 14, "17": 4}',
    '[ / {"start": 3, "end": 14}, / {"start": 17, "end": 4} / ]'
  )
  expect_all_read_as(texts, two_jumps)
  expect_error(
    read_board_from('{"size": 100, "jumps": [{"to": 14, "from": 3}]}'),
    "jsonlite",
    class = "chancegames_error_file"
  )
})

test_that("one message says what was assumed", {
  tell <- function(text, ...) {
    invisible(read_board_aloud(as_file_text(text), ...))
  }
  expect_snapshot({
    tell("3 14")
    tell("My 5x6 board / 3 14")
    tell("Poster 11 x 17 / from,to / 3,14", 5, 6)
    tell("hacia desde / 14 3", 5, 6)
    tell("Board: / 5 6 / 3 14", 5, 6)
    tell("board,from,to,length / 1,3,14,11 / 2,9,21,12", 5, 6)
    tell("Class 7 / Ladders (2): / 3 14 # was 15 / #8 21")
    tell("3,0 14,0", 5, 6)
    tell("# {stop('no')} %s 1 / 3 14", 5, 6)
  })
  notes <- paste0("5 x 6\n3 14\n", strrep("# note 1\n", 1000))
  said <- capture_messages(read_board_aloud(notes))
  expect_length(said, 1)
  expect_lt(nchar(said), 200)
  expect_message(tell("3 14"), class = "chancegames_message_assumed")
})

test_that("where the game starts and ends is not a ladder in silence", {
  texts <- c(
    "Size: 10 x 10 / Start: 1, End: 100 / Ladders: / 3 14",
    "Size: 10 x 10 / Start: 1, End: 100 / 3 14",
    "Ladders: / Start: 1, End: 100 / 3 14",
    "Size: 10 x 10 / Start: 1, End: 30 / Ladders: / 3 14"
  )
  expect_all_told(texts, "line 2 .* as a ladder from 1 to")
  expect_silent(read_board_aloud("10 x 10\n1 38\n80 100"))
  path <- write_board(make_board(1, 100), withr::local_tempfile())
  expect_silent(read_board(path))
})

test_that("a second board or an unknown heading is reported", {
  texts <- c(
    "Board A / Ladders / 3 14 / Board B / Ladders / 8 21",
    "Easy / from,to / 3,14 / Hard / from,to / 8,21",
    "Easy / 3 14 / 9 31 / Hard / 8 21",
    "# Board A / 3 -> 14 / 9 -> 31 / # Board B / 8 -> 21",
    "Ladders / 3 14 / Chutes: 17-4 / Ladders / 8 21",
    "Size: 10 x 10 / Ladders / 3 14 / Dice / 1-6",
    "Size: 10 x 10 / Ladders / 3 14 / Players / 2 4",
    "My board /  /  / Players / 2 to 4 / Ladders / 3 14"
  )
  expect_all_told(texts, "below line 4 ")
  text <- "My board / Ladders / 3 14 / # long / 8 21 / Chutes / 17 4 / Have fun"
  expect_silent(read_board_aloud(as_file_text(text), 10, 10))
})

test_that("JSON with more than one board's jumps is refused or reported", {
  skip_if_not_installed("jsonlite")
  expect_error(
    read_board_from('{"board1": {"jumps": [[3, 14]]}, "board2": [[8, 21]]}'),
    "more than one board",
    class = "chancegames_error_file"
  )
  json <- '{"easy": {"ladders": [[3, 14]]}, "hard": {"ladders": [[8, 21]]}}'
  pretty <- jsonlite::toJSON(jsonlite::fromJSON(json), pretty = TRUE)
  expect_all_told(pretty, "Did not understand the JSON")
  json <- '{"start": 1, "end": 100, "ladders": [[3, 14]]}'
  expect_all_told(json, "ladder from 1 to 100")
})

test_that("a list of two squares is refused with the reason", {
  expect_error(read_board_from("Ladders: 3, 14"), "starts of two jumps")
  expect_all_read_as("Ladders: 3 -> 14 / Chute: 17, 4", two_jumps)
})

test_that("a file that leaves nothing to assume gets no message", {
  texts <- c(
    "Size: 5 x 6 / Ladders (1): / 1. 3 -> 14 # mine / Chutes / 17 4",
    "rows: 5 / columns: 6 / 2 / 3 14 / 17 4",
    '"","from","to","rows","cols" / "1",3,14,5,6 / "2",17,4,5,6'
  )
  for (text in as_file_text(texts)) {
    expect_silent(read_board_aloud(text))
  }
})

test_that("a number that is added anywhere is never passed over in silence", {
  withr::local_seed(10)
  local_wordless_errors()
  files <- list(
    c("type,from,to,n_rows,n_cols", "ladder,3,14,9,9", "chute,17,4,9,9"),
    c("9 x 9", "Ladders:", "3 -> 14", "Chutes:", "17 4"),
    c("rows: 9", "cols: 9", "from to", "3 14", "17 4")
  )
  plain <- make_board(c(3, 17), c(14, 4), 9, 9)
  words <- c("ladder", "to", "size", "x", "class", "note", "#", "->", "52", "")
  for (i in 1:150) {
    lines <- sample(files, 1)[[1]]
    pieces <- sample(c("41", sample(words, sample(0:3, 1))))
    extra <- paste(pieces, collapse = sample(c(" ", ","), 1))
    at <- sample.int(length(lines), 1)
    lines[[at]] <- paste0(
      lines[[at]],
      sample(c("\n", "\n", " ", ","), 1),
      extra
    )
    text <- paste(lines, collapse = "\n")
    outcome <- tryCatch(
      read_board_aloud(text),
      chancegames_error = function(error) "refused",
      chancegames_message = function(message) "reported"
    )
    expect_false(identical(outcome, plain), info = text)
  }
})

test_that("a long file reports its progress", {
  skip_if_not_installed("testthat", "3.1.7")
  done <- NULL
  local_mocked_bindings(with_progress = function(label, total, run) {
    run(function(lines) done <<- c(done, lines / total))
  })
  text <- paste0(1:41000, ",", 50001:91000, "\n", collapse = "")
  for (header in c("", "from,to\n")) {
    done <- NULL
    board <- read_board_from(paste0(header, text), 1000, 100)
    expect_identical(board, make_board(1:41000, 50001:91000, 1000, 100))
    expect_equal(done, c(0, 20, 40) / 41, tolerance = 0.001)
  }
})

test_that("the usual encodings and line ends give the same board", {
  encodings <- c("UTF-8", "UTF-16LE", "UTF-16BE")
  encode <- function(text, to) iconv(text, "UTF-8", to, toRaw = TRUE)[[1]]
  for (ending in c("\n", "\r\n", "\r")) {
    text <- paste("Brett f\u00fcr uns", "3\u201314", "17\u00a04", sep = ending)
    expect_identical(read_board_from(encode(text, "CP1252")), two_jumps)
    for (encoding in encodings) {
      for (mark in c(if (encoding == "UTF-8") "", "\ufeff")) {
        bytes <- encode(paste0(mark, text), encoding)
        expect_identical(read_board_from(bytes), two_jumps)
      }
    }
    expect_all_refused_at(3, paste("3 14", "", "8", sep = ending))
  }
  for (encoding in c("UTF-16LE", "UTF-32BE")) {
    expect_refusal(
      read_board_from(encode("3 14", encoding)),
      "file",
      "encoding"
    )
  }
})

test_that("text in a legacy encoding keeps its letters", {
  read <- function(text, encoding) {
    decode_text(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1]], NULL)
  }
  western <- c(
    c(
      "\u00c9 F",
      "Mu\u00f1oz",
      "S\u00f8ren",
      "Jo\u00e3o",
      "\u00c5sa",
      "Zo\u00eb"
    ),
    c("Niccol\u00f2", "Stra\u00dfe", "\u00de\u00f3r", "\u0160imon", "\u00a35"),
    c("O\u2019Neil", "3\u201314", "17\u00a04", "5 \u00d7 6", "\u201cx\u201d")
  )
  for (text in c(western, toString(western))) {
    text <- paste0("id,name 1,", text)
    expect_identical(read(text, "CP1252"), text)
  }
})

test_that("a header alone is not a board", {
  for (text in c(
    "from,to",
    "type,from,to,n_rows,n_cols\n",
    "Ladders:\nChutes:"
  )) {
    expect_refusal(read_board_from(text), "file", "holds no board")
  }
})

test_that("files read the same in a C locale", {
  withr::local_locale(c(LC_CTYPE = "C", LC_COLLATE = "C"))
  for (name in c(
    "typed.txt",
    "spreadsheet-semicolons.csv",
    "unicode-text.txt"
  )) {
    board <- without_notes(read_board(board_fixture(name), 5, 6))
    expect_identical(board, sample_board())
  }
  expect_all_refused_at(2, "3 14 / 8 \u2192 f\u00fcnf")
})

test_that("errors quote the file's text harmlessly", {
  expect_snapshot(error = TRUE, {
    read_board_from("3 14\n8 {stop('no')} %s 21")
    read_board_from("from,to\n3,{1 + 1}")
    read_board_from("type,from,to\nportal,3,14")
    read_board_from("from,to\n3,14,8,21")
    read_board_from("from;to\n3;1.000")
    read_board_from("hacia,desde\n14,3")
    read_board_from("from,to,start,end\n3,14,8,21")
    read_board_from("3 14\n8")
    read_board_from(strrep("3 14 ", 3000))
  })
})

test_that("what is not a board file is refused", {
  withr::local_dir(withr::local_tempdir())
  dir.create("folder")
  saveRDS(standard_board(), "board.rds")
  expect_snapshot(error = TRUE, {
    read_board("missing.csv")
    read_board("folder")
    read_board("file://board.csv")
    read_board("board.rds")
    read_board(standard_board())
    read_board_from(raw())
    read_board_from("Just a title")
    read_board_from(as.raw(c(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 1)))
    read_board_from("%PDF-1.4")
    read_board_from("3 14", sheet = 1)
    read_board_from(raw(20 * 2^20 + 1))
  })
})

test_that("a pipe is refused without waiting", {
  skip_on_os("windows")
  path <- withr::local_tempfile()
  close(fifo(path, "w+"))
  expect_error(read_board(path), class = "chancegames_error_file")
  expect_error(write_board(two_jumps, path), "not an ordinary file")
})

test_that("workbooks are read by content, from every sheet", {
  skip_if_not_installed("readxl")
  path <- board_fixture("title-and-notes.xlsx")
  expect_identical(without_notes(read_board(path)), sample_board())
  expect_identical(read_board_from(file_bytes(path)), sample_board())
  path <- board_fixture("sheet-per-type.xlsx")
  expect_identical(without_notes(read_board(path, 5, 6)), sample_board())
  path <- board_fixture("bad-two-boards.xlsx")
  expect_identical(without_notes(read_board(path, sheet = "Second")), two_jumps)
  expect_identical(read_board(path, 5, 6, sheet = 1), sample_board())
})

test_that("charts and very hidden sheets are not second boards", {
  skip_if_not_installed("readxl")
  # Its sheets are a chart, another board that is very hidden, and the board.
  path <- board_fixture("chart-and-very-hidden.xlsx")
  expect_message(
    board <- read_board(path, 5, 6),
    'Ignored the hidden sheet "Old & unused"'
  )
  expect_identical(board, sample_board())
  expect_refusal(read_board(path, sheet = "Chart"), "file", "holds no board")
  expect_identical(
    read_board(path, 5, 6, sheet = 2),
    make_board(c(2, 20), c(9, 5), 5, 6)
  )
  expect_identical(read_board(path, 5, 6, sheet = 3), sample_board())
})

test_that("a very hidden sheet is read if the board needs it", {
  skip_if_not_installed("readxl")
  for (name in c("very-hidden-board.xlsx", "very-hidden-chutes.xlsx")) {
    expect_identical(read_board(board_fixture(name), 5, 6), sample_board())
  }
})

test_that("a workbook's limit counts the cells in use, not those it declares", {
  skip_if_not_installed("readxl")
  path <- board_fixture("formatted-to-the-edge.xlsx")
  expect_identical(read_board(path, 5, 6), sample_board())
  expect_error(
    read_board(board_fixture("bad-far-cell.xlsx")),
    class = "chancegames_error_limit"
  )
})

test_that("the older xls format is read too", {
  skip_if_not_installed("readxl")
  bytes <- file_bytes(readxl::readxl_example("geometry.xls"))
  expect_error(read_board_from(bytes), 'Row 3 of sheet "Sheet1"')
})

test_that("a workbook's errors name the sheet and the row", {
  skip_if_not_installed("readxl")
  expect_snapshot(error = TRUE, {
    read_board(board_fixture("bad-two-boards.xlsx"))
    read_board(board_fixture("bad-two-boards.xlsx"), sheet = "Third")
    read_board(board_fixture("bad-date.xlsx"), 1000, 1000)
    read_board_from(file_bytes(board_fixture("bad-date.xlsx"))[1:500])
    read_board_from(as.raw(c(0xd0, 0xcf, 0x11, 0xe0, 1:100)))
  })
})

test_that("a workbook without readxl is a classed error", {
  skip_if_not_installed("testthat", "3.1.7")
  local_mocked_bindings(has_package = function(name) FALSE)
  expect_error(
    read_board(board_fixture("sheet-per-type.xlsx")),
    "readxl",
    class = "chancegames_error_file"
  )
})

test_that("the example boards can be read", {
  skip_if_not_installed("readxl")
  paths <- dir(
    system.file("extdata", package = "chancegames"),
    pattern = "[.]",
    full.names = TRUE
  )
  sizes <- without_notes(vapply(paths, \(path) n_squares(read_board(path)), 1))
  expect_setequal(sizes, c(36, 64, 48))
})

test_that("a mangled file gives a board or a classed error", {
  withr::local_seed(20)
  names <- grep("xlsx$", dir(board_fixture("")), invert = TRUE, value = TRUE)
  samples <- lapply(board_fixture(names), file_bytes)
  marks <- charToRaw("0123456789,;\t\n\r \"'{}%\\#->.x")
  pick <- function(x, n = 1) x[sample.int(length(x), n, replace = TRUE)]
  mangle <- function(bytes) {
    at <- sample.int(length(bytes), 1)
    switch(
      sample.int(6, 1),
      bytes[seq_len(at)],
      c(bytes[-at], pick(marks)),
      replace(bytes, at, pick(as.raw(0:255))),
      replace(bytes, at, pick(marks)),
      append(bytes, pick(marks, 3), at),
      append(bytes, pick(samples)[[1]], at)
    )
  }
  outcomes <- vapply(
    1:200,
    function(i) {
      bytes <- pick(samples)[[1]]
      for (step in seq_len(sample.int(3, 1))) {
        bytes <- mangle(bytes)
      }
      tryCatch(
        class(read_board_from(bytes)),
        chancegames_error = function(error) "refused",
        error = conditionMessage,
        warning = conditionMessage
      )
    },
    ""
  )
  expect_setequal(outcomes, c("cl_board", "refused"))
})
