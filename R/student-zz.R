# Copies of the functions in student-*.R that work without the package. They are
# compiled here, so that no process has to do so.
student_kit <- local({
  package <- parent.env(environment())
  kit <- new.env(parent = baseenv())
  kit$`%||%` <- `environment<-`(\(x, y) if (is.null(x)) y else x, kit)
  earlier <- c(before_student_files, "before_student_files")
  for (name in setdiff(ls(package), earlier)) {
    kit[[name]] <- compiler::cmpfun(`environment<-`(package[[name]], kit))
  }
  kit
})
