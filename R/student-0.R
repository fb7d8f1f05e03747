# The files student-*.R hold all that touches a student's code. They collect
# results as plain data, and neither judge nor word them.
#
# grade_homework() copies them to each student's own R process, which does not
# load this package: that would take longer than the games do. So they may call
# only each other, R's own packages, cli and rlang.

# R reads a package's files in alphabetical order. student-zz.R gathers all that
# has been defined since this line.
before_student_files <- ls()
