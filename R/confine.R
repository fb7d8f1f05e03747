#' Can this computer confine students' code?
#'
#' [grade_homework()] runs each student's code in a *confined* process, which
#' can neither read nor change your files. `can_confine()` tests whether that
#' works on this computer. [grade_homework()] makes the same test before it runs
#' any student's code.
#'
#' @section What confined code can do:
#' These rules hold for the student's R, and for every program that it starts.
#'
#' * It can read only R, your installed packages, the system's programs and
#'   fonts, and copies of that student's own files. If it knows the path of
#'   another file, it can tell that the file is there and how large it is.
#' * It can write only in a new folder of its own. That is also its home, `~`,
#'   and is deleted afterwards.
#' * It has no network and none of your environment variables, and it cannot
#'   stop your R.
#' * It is stopped if it takes more than 2 GB of memory, 1 GB of disk, or 256
#'   processes and threads.
#'
#' Your own R only reads a student's code as text. Their process sends back
#' nothing but numbers and text, and at most 64 MB at a time.
#'
#' @section Where it works:
#' | System | Method |
#' |---|---|
#' | Linux 5.13 or later, on x86-64 or ARM64 | Landlock and seccomp. |
#' | macOS | `sandbox-exec`. This has not been tested on a Mac. |
#' | Windows | None. Mark in WSL 2, the Linux that comes with Windows. |
#'
#' The test starts a confined process, which tries to read, change and delete a
#' file that was made for the test, to signal your R, and to reach a socket on
#' this computer. If any of that works, marking stops with an error.
#'
#' @section Work that you trust:
#' With `confine = FALSE`, a student's code can do all that you can do. It still
#' has a home of its own, none of your environment variables, and a time limit.
#'
#' @return `TRUE` or `FALSE`. If it is `FALSE`, the error from
#'   [grade_homework()] gives the reason.
#' @export
#' @examples
#' can_confine()
can_confine <- function() {
  has_package("processx") &&
    is.null(confinement_fault(new_confinement(), needs_pandoc = FALSE))
}

process_limits <- c(memory = 2 * 2^30, disk = 2^30, processes = 256)

# The program in src/rust/launcher, or "" on a system that has none.
launcher_path <- function() {
  system.file(
    paste0(
      c("bin", .Platform$r_arch[nzchar(.Platform$r_arch)]),
      collapse = "/"
    ),
    "launcher",
    package = "chancegames"
  )
}

# The launcher's options for every student's process, once they have been seen
# to work.
check_confinement <- function(needs_pandoc, call) {
  confinement <- new_confinement()
  fault <- confinement_fault(confinement, needs_pandoc)
  if (!is.null(fault)) {
    abort(
      "confine",
      c(
        "Students' code cannot be kept away from your files on this computer, so
         nothing was marked.",
        x = "{fault}",
        i = "Mark on Linux 5.13 or later. On Windows, use WSL: run
             {.code wsl --install}, and install R there.",
        i = "If you trust all of the work, use {.code confine = FALSE}."
      ),
      call
    )
  }
  confinement
}

# A library may hold links to packages elsewhere, and things that are not
# packages. So its packages are named one by one.
new_confinement <- function() {
  read <- c(system_folders(), r_folders(), installed_folders(), pandoc_path())
  list(
    read = unique(normalizePath(read[file.exists(read)], "/")),
    list = package_libraries()
  )
}

# This package may not be on the usual path.
package_libraries <- function() {
  unique(c(dirname(getNamespaceInfo("chancegames", "path")), .libPaths()))
}

installed_folders <- function() {
  folders <- list.files(package_libraries(), full.names = TRUE)
  folders[file.exists(file.path(folders, "Meta", "package.rds"))]
}

pandoc_path <- function() {
  if (has_package("rmarkdown") && rmarkdown::pandoc_available()) {
    rmarkdown::pandoc_exec()
  }
}

# Where a system, or a package manager, keeps programs and what they need.
program_folders <- function(prefixes) {
  parts <- c(
    c("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"),
    c("Cellar", "opt", "fonts", "etc/fonts", "var/cache/fontconfig")
  )
  c(outer(prefixes, parts, file.path))
}

# Not all of /etc, which has passwords in it.
system_folders <- function() {
  settings <- c(
    c("ld.so.cache", "localtime", "timezone", "locale.alias", "os-release"),
    c("passwd", "group", "nsswitch.conf", "mime.types", "papersize"),
    c("R", "texmf", "ImageMagick-6", "ImageMagick-7", "ssl/openssl.cnf")
  )
  prefixes <- c("/usr", "/usr/local", "/opt/homebrew", "/opt/local", "/opt/X11")
  c(
    setdiff(program_folders(""), "/opt"),
    program_folders(c(prefixes, "/home/linuxbrew/.linuxbrew")),
    file.path("/etc", settings),
    # Debian's rmarkdown asks which of the system's packages are installed.
    c("/etc/dpkg", "/var/lib/dpkg"),
    c("/var/lib/texmf", "/nix/store", "/gnu/store"),
    c("/System/Library", "/System/Cryptexes", "/Library/Fonts", "/opt/R"),
    c("/private/var/db/timezone", "/private/var/select")
  )
}

r_folders <- function() {
  c(
    vapply(c("home", "share", "include", "doc"), R.home, ""),
    program_folders(conda_prefix()),
    grep("^/", strsplit(Sys.getenv("LD_LIBRARY_PATH"), ":")[[1]], value = TRUE)
  )
}

# An R from conda has its own copies of the system's programs.
conda_prefix <- function() {
  prefix <- dirname(dirname(R.home()))
  prefix[dir.exists(file.path(prefix, "conda-meta"))]
}

# Why confinement cannot be relied on here, or NULL if it can.
confinement_fault <- function(confinement, needs_pandoc) {
  own <- normalizePath(c("~", ".", tempdir()), "/", mustWork = FALSE)
  holds_own <- \(folder) {
    any(startsWith(paste0(own, "/"), sub("/*$", "/", folder)))
  }
  exposed <- Find(holds_own, confinement$read)
  if (!nzchar(launcher_path())) {
    "This system has no way to confine a program."
  } else if (!is.null(exposed)) {
    text <- "R needs to read %s, and your home, working or temporary folder is
      inside that."
    sentence(text, exposed)
  } else {
    probe_fault(confinement, needs_pandoc)
  }
}

probe_fault <- function(confinement, needs_pandoc) {
  found <- tryCatch(run_probe(confinement, needs_pandoc), error = identity)
  if (inherits(found, "error")) {
    paste("A confined R could not start.", condition_text(found))
  } else if (any(found$got_through)) {
    done <- names(which(found$got_through))
    paste0("A trial process was able to ", toString(done), ".")
  } else if (!is.null(found$error)) {
    paste("A confined R could not run ordinary code:", found$error)
  }
}

# Tests the confinement, by running try_to_get_out() in a confined process.
run_probe <- function(confinement, needs_pandoc) {
  decoy <- tempfile("decoy-")
  writeLines("decoy", decoy)
  on.exit(unlink(decoy))
  listener <- with_new_label(
    processx::process$new(launcher_path(), "listen", stdin = "|", stdout = "|")
  )
  on.exit(listener$kill(), add = TRUE)
  probe <- start_process(NULL, confinement, keep_errors = TRUE)
  on.exit(probe$end(), add = TRUE)
  listener$poll_io(60000)
  port <- as.integer(listener$read_output_lines())
  stopifnot("No socket could be opened for the trial." = length(port) == 1)
  arguments <- list(decoy, port, Sys.getpid(), needs_pandoc)
  probe$ask("try_to_get_out", arguments, seconds = 120)
}
