// Effects and music, through Web Audio. A browser allows no sound before the first gesture.

import { notify } from "./messages.js";
import { fetchPart } from "./parts.js";
import { parts } from "./settings.js";

/** @typedef {{ buffer: AudioBuffer, start: number, end: number }} Sound times are in seconds */

const RATE = 48000; // A multiple of the music's own, so that a loop is a whole number of samples.
const VOICES = 10;
const QUIET = 0.002;
// In seconds.
const REPEAT_GAP = 0.04;
const TOO_LATE = 0.3;
const FADE = 0.3;
const SEAM = 0.05;

/** Python calls this as its `Speaker`, which gives the three public methods their names. */
export class Speaker {
  /** @type {{ context: AudioContext, effects: GainNode, music: GainNode } | undefined} */
  #device;
  /** @type {Map<string, Promise<Sound | undefined>>} */
  #sounds = new Map();
  /** @type {Promise<Record<string, [number, number]>> | undefined} */
  #loops;
  /** @type {Map<string, number>} */
  #askedAt = new Map();
  /** @type {AudioBufferSourceNode[]} */
  #voices = [];
  /** @type {string | undefined} */
  #tune;
  /** @type {{ name: string, source: AudioBufferSourceNode, fader: GainNode } | undefined} */
  #playing;
  #gains = { effects: 1, music: 1 };

  constructor() {
    for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.#wake(), { capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#wake());
    // Later, so that decoding them does not slow the start.
    setTimeout(() => this.#loadEffects().catch(report), 500);
  }

  /** @param {string} name */
  play(name) {
    const asked = seconds();
    if (!this.#gains.effects || asked - (this.#askedAt.get(name) ?? -1) < REPEAT_GAP) return;
    this.#askedAt.set(name, asked);
    // A gamepad's button counts as a gesture, but sends no event.
    Promise.all([this.#sound(name), this.#wake()]).then(([sound]) => {
      if (!sound || this.#device?.context.state !== "running") return;
      if (seconds() - asked > TOO_LATE) return;
      const source = new AudioBufferSourceNode(this.#device.context, { buffer: sound.buffer });
      source.connect(this.#device.effects);
      source.start(0, sound.start);
      source.onended = () => {
        this.#voices = this.#voices.filter((voice) => voice !== source);
      };
      if (this.#voices.push(source) > VOICES) this.#voices.shift()?.stop();
    });
  }

  /** @param {string} [name] */
  play_music(name) {
    if (name === this.#tune) return;
    this.#tune = name;
    this.#changeMusic();
  }

  /**
   * They are squared, so that even steps sound about even.
   * @param {number} effects
   * @param {number} music
   */
  set_volumes(effects, music) {
    this.#gains = { effects: effects ** 2, music: music ** 2 };
    if (!this.#device) return;
    this.#device.effects.gain.value = this.#gains.effects;
    this.#device.music.gain.value = this.#gains.music;
  }

  /** Opens the device once that is allowed, and keeps it running only while the page is seen. */
  async #wake() {
    if (!this.#device) {
      if (navigator.userActivation?.hasBeenActive === false) return;
      const context = new AudioContext();
      const [effects, music] = [this.#gains.effects, this.#gains.music].map(
        (gain) => new GainNode(context, { gain }),
      );
      for (const node of [effects, music]) node.connect(context.destination);
      this.#device = { context, effects, music };
      this.#changeMusic();
    }
    const { context } = this.#device;
    // With no sound card these fail, and the game is silent.
    if (document.hidden) await context.suspend().catch(console.warn);
    else if (context.state !== "running") await context.resume().catch(console.warn);
  }

  async #changeMusic() {
    const name = this.#tune;
    const sound = name && (await this.#sound(name));
    if (!this.#device || name !== this.#tune || name === this.#playing?.name) return;
    const { context, music } = this.#device;
    let when = context.currentTime;
    if (this.#playing) {
      const { source, fader } = this.#playing;
      const level = fader.gain.value;
      fader.gain.cancelScheduledValues(when).setValueAtTime(level, when);
      when += FADE;
      fader.gain.linearRampToValueAtTime(0, when);
      source.stop(when);
      this.#playing = undefined;
    }
    if (!name || !sound) return;
    const { buffer, start: loopStart, end: loopEnd } = sound;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, loopStart, loopEnd });
    const fader = new GainNode(context, { gain: 0 });
    fader.gain.setValueAtTime(0, when).linearRampToValueAtTime(1, when + FADE);
    source.connect(fader).connect(music);
    source.start(when, loopStart);
    this.#playing = { name, source, fader };
  }

  async #loadEffects() {
    const loops = await this.#loopPoints();
    for (const part of Object.keys(parts)) {
      const name = part.match(/^sounds\/(.+)\.mp3$/)?.[1];
      if (name && !(name in loops)) this.#sound(name);
    }
  }

  #loopPoints() {
    this.#loops ??= fetchPart("sounds/loops.json").then((bytes) => new Response(bytes).json());
    return this.#loops;
  }

  /** @param {string} name */
  #sound(name) {
    const sound =
      this.#sounds.get(name) ??
      this.#loopPoints()
        .then((loops) => loadSound(name, loops[name]))
        .catch(report);
    this.#sounds.set(name, sound);
    return sound;
  }
}

/**
 * @param {string} name
 * @param {[number, number]} [loop] where a tune's loop starts and ends
 * @returns {Promise<Sound>}
 */
export async function loadSound(name, loop) {
  const file = await fetchPart(`sounds/${name}.mp3`);
  const buffer = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(file);
  const samples = buffer.getChannelData(0);
  if (!loop) {
    // Some decoders begin with a twentieth of a second of silence.
    const first = samples.findIndex((sample) => Math.abs(sample) > QUIET);
    return { buffer, start: Math.max(0, first) / RATE, end: buffer.duration };
  }
  // Compression leaves the two ends a little different, so the end fades into the start's lead-in.
  const [start, end, seam] = [...loop, SEAM].map((time) => Math.round(time * RATE));
  for (let back = 0; back < seam; back++) {
    const share = 1 - back / seam;
    samples[end - back] += share * (samples[start - back] - samples[end - back]);
  }
  return { buffer, start: loop[0], end: loop[1] };
}

/**
 * The game goes on without the sound.
 * @param {Error} error
 * @returns {undefined}
 */
function report(error) {
  notify("sound", error.message);
}

function seconds() {
  return performance.now() / 1000;
}
