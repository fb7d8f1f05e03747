# Makes inst/app/sounds/: three effects, and a reading of each line of
# inst/app/lines.csv. Run by `make sounds`.
#
# Needs sox, lame, and python3 with venv. The first run installs Piper and
# downloads its voice (63 MB) into out/piper/. Piper varies its delivery from
# run to run, so a line that has a recording keeps it. After changing a line,
# delete its recording.

rate <- 22050
voice <- "en_US-ljspeech-medium"
piper <- "out/piper"
python <- file.path(piper, "bin", "python")
sounds <- "inst/app/sounds"

run <- function(command, ..., input = NULL) {
  if (system2(command, shQuote(c(...)), input = input) != 0) {
    stop(command, " failed.", call. = FALSE)
  }
}

# Scales the samples to `peak`, and writes them as MP3, which every browser
# plays.
write_sound <- function(samples, name, peak) {
  raw <- tempfile(fileext = ".raw")
  wav <- tempfile(fileext = ".wav")
  samples <- as.integer(32767 * peak * samples / max(abs(samples)))
  writeBin(samples, raw, size = 2, endian = "little")
  run("sox", "-r", rate, "-c", 1, "-b", 16, "-e", "signed", "-L", raw, wav)
  mp3 <- file.path(sounds, paste0(name, ".mp3"))
  run("lame", "--quiet", "-b", 48, wav, mp3)
}

# Effects ---------------------------------------------------------------------

clock <- function(seconds) seq_len(seconds * rate) / rate

# Adds up sounds that begin at different times.
mix <- function(parts, starts) {
  offsets <- round(starts * rate)
  total <- numeric(max(offsets + lengths(parts)))
  for (i in seq_along(parts)) {
    at <- offsets[[i]] + seq_along(parts[[i]])
    total[at] <- total[at] + parts[[i]]
  }
  total
}

# `note` is in semitones above middle C, and `wobble` is the vibrato's depth.
horn <- function(note, seconds, wobble, brightness) {
  time <- clock(seconds)
  pitch <- 261.63 * 2^((note + wobble * sin(2 * pi * 6 * time)) / 12)
  phase <- 2 * pi * cumsum(pitch) / rate
  swell <- pmin(1, time / 0.03, (seconds - time) / (0.4 * seconds))
  partial <- function(k) sin(k * phase) * (brightness * swell)^(k - 1)
  swell * rowSums(vapply(1:9, partial, time))
}

knock <- function(pitches, decay) {
  time <- clock(6 * decay)
  rowSums(sin(2 * pi * outer(time, pitches))) * exp(-time / decay)
}

# A latch, then a hinge: wooden knocks, too close together to hear singly.
door_sound <- function() {
  slips <- cumsum(1 / seq(45, 170, length.out = 52))
  loudness <- 0.45 * sin(pi * seq_along(slips) / 53)
  creak <- lapply(loudness, `*`, knock(c(520, 940, 1630), 0.004))
  latch <- list(knock(c(1400, 2300, 3700), 0.006), knock(c(130, 310), 0.03))
  mix(c(latch, creak), c(0, 0.05, 0.14 + slips))
}

# A rising arpeggio and a major chord.
win_sound <- function() {
  rise <- lapply(c(7, 12, 16, 19, 16), horn, 0.15, 0, 0.65)
  chord <- lapply(c(0, 12, 16, 19, 24), horn, 0.9, 0.08, 0.55)
  mix(
    c(rise, lapply(chord, `*`, 0.5)),
    c(0, 0.12, 0.24, 0.36, 0.6, rep(0.72, 5))
  )
}

# A trombone that sinks by semitones.
lose_sound <- function() {
  notes <- Map(horn, -2:-5, c(0.3, 0.3, 0.3, 0.9), c(0, 0, 0, 0.5), 0.75)
  mix(notes, 0.32 * 0:3)
}

# Narration -------------------------------------------------------------------

get_piper <- function() {
  if (!file.exists(file.path(piper, "bin", "piper"))) {
    message("==> Installing piper-tts into ", piper)
    run("python3", "-m", "venv", piper)
    run(python, "-m", "pip", "install", "--quiet", "piper-tts>=1.3,<2")
  }
  if (!file.exists(file.path(piper, paste0(voice, ".onnx.json")))) {
    message("==> Downloading the voice ", voice)
    run(python, "-m", "piper.download_voices", "--download-dir", piper, voice)
  }
}

speak <- function(text) {
  wav <- tempfile(fileext = ".wav")
  model <- file.path(piper, paste0(voice, ".onnx"))
  options <- c("--model", model, "--sentence-silence", 0.2, "-f", wav)
  run(python, "-m", "piper", options, input = text)
  words <- readBin(wav, "integer", file.size(wav), size = 2, endian = "little")
  # The header takes 44 bytes.
  words[-(1:22)]
}

needed <- c("sox", "lame", "python3")
absent <- needed[Sys.which(needed) == ""]
if (length(absent) > 0) {
  stop("Install ", toString(absent), ", then try again.", call. = FALSE)
}
get_piper()
dir.create(sounds, showWarnings = FALSE)
write_sound(door_sound(), "door", 0.6)
write_sound(win_sound(), "win", 0.6)
write_sound(lose_sound(), "lose", 0.5)
lines <- read.csv("inst/app/lines.csv")
recordings <- paste0("say-", lines$id)
for (i in which(!file.exists(file.path(sounds, paste0(recordings, ".mp3"))))) {
  text <- trimws(paste(lines$headline[[i]], lines$detail[[i]]))
  write_sound(speak(text), recordings[[i]], 0.9)
}
bytes <- sum(file.size(list.files(sounds, full.names = TRUE)))
message("==> Wrote ", round(bytes / 1000), " KB to ", sounds)
