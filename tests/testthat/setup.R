# A backtrace takes longer than the rest of an error, and no test reads one.
withr::local_options(
  `rlang:::disable_trace_capture` = TRUE,
  cli.progress_show_after = Inf,
  .local_envir = teardown_env()
)
