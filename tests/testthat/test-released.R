# The promises to users. If a test here fails, mend the code, not the fixture.

saved_files <- Sys.glob(test_path("fixtures", "saved-*", "*.rds"))

test_that("seeds give the released results, in the released fields", {
  expect_gte(length(saved_files), length(released_calls))
  for (path in saved_files) {
    name <- sub("[.]rds$", "", basename(path))
    saved <- readRDS(path)
    now <- eval(released_calls[[name]])
    expect_true(all(class(saved) %in% class(now)), label = name)
    # A later version may add fields, and may reword the checker's advice.
    for (field in setdiff(names(saved), c("problems", "notes"))) {
      expect_equal(
        now[[field]],
        saved[[field]],
        tolerance = 1e-12,
        label = paste(name, field)
      )
    }
    if (is.atomic(saved)) {
      expect_identical(now, saved)
    }
  }
})

test_that("saved objects print, summarise, plot and combine", {
  withr::local_pdf(NULL)
  for (path in saved_files) {
    saved <- readRDS(path)
    expect_output(print(saved), "\\w")
    if (inherits(saved, c("cl_result", "strategy_result"))) {
      expect_gt(nrow(as.data.frame(summary(saved))), 1)
    }
    if (
      inherits(saved, c("cl_result", "strategy_result", "cl_board", "cl_game"))
    ) {
      expect_s3_class(plot(saved), "ggplot")
    }
    if (inherits(saved, c("cl_sim", "strategy_sim"))) {
      expect_equal(summary(bind_games(list(saved))), summary(saved))
    }
    if (inherits(saved, "cl_game")) {
      replay <- do.call(play_cl, c(saved$setup, list(spins = saved$moves$spin)))
      expect_identical(replay$moves, saved$moves)
    }
  }
})
