"use strict";

// Plays the named sounds. Web Audio is used because one press of a button
// unlocks it for good, where Safari wants a press for each <audio> element.
function createSpeaker(names) {
  // How long to wait for a sound that is still loading, before leaving it out.
  const WAIT_MS = 1000;

  // Decoding needs no permission, so it can finish behind the splash screen.
  const decoder = window.OfflineAudioContext && new OfflineAudioContext(1, 1, 44100);
  const buffers = new Map(names.map((name) => [name, load(name)]));
  let context = null;
  let sources = [];
  let cue = 0;

  // A sound that cannot be had is left out, and the game goes on.
  async function load(name) {
    try {
      const response = await fetch(`chancegames/sounds/${name}.mp3`);
      return await decoder.decodeAudioData(await response.arrayBuffer());
    } catch (error) {
      console.warn(`The sound "${name}" did not load: ${error}`);
      return null;
    }
  }

  // Call this while handling a click or a key.
  function unlock() {
    if (!window.AudioContext) return;
    context = context || new AudioContext();
    if (context.state !== "running") context.resume();
  }

  function stop() {
    cue += 1;
    sources.forEach((source) => source.stop());
    sources = [];
  }

  // Plays the sounds one after another, in place of any that are playing.
  async function play(playlist) {
    stop();
    const mine = cue;
    const late = new Promise((resolve) => setTimeout(resolve, WAIT_MS, null));
    const loaded = await Promise.all(
      playlist.map((name) => Promise.race([buffers.get(name), late]))
    );
    if (mine !== cue || !context) return;
    let when = context.currentTime;
    for (const buffer of loaded.filter(Boolean)) {
      const source = context.createBufferSource();
      source.buffer = buffer;
      source.connect(context.destination);
      source.start(when);
      sources.push(source);
      when += buffer.duration;
    }
  }

  return { unlock, play, stop };
}
