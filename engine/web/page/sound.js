// Sound, through Web Audio. A voice is heard at its own volume, times its bus's, times the master's.

/**
 * @typedef {object} Voice
 * @property {string} source The entity whose loop it is, or nothing.
 * @property {boolean} isLooped
 * @property {boolean} isPaused
 * @property {GainNode} gain
 * @property {number} offset How far into its clip it was, in seconds, when it last started or paused.
 * @property {number} startedAt The context's time when it last started.
 * @property {AudioBuffer} [clip] It is there once it has been decoded.
 * @property {AudioBufferSourceNode} [node] It is there while the voice sounds.
 */

/** Any more are not heard. */
const MOST_VOICES = 256;

export class Sound {
  #context = new AudioContext();
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} */
  #clips = new Map();
  /** @type {Map<string, GainNode>} */
  #buses = new Map();
  /** @type {Set<Voice>} */
  #voices = new Set();
  #hasHadGesture = false;

  constructor() {
    // A browser keeps a page silent until someone has pressed something in it.
    for (const type of ["pointerdown", "pointerup", "keydown", "click"]) {
      addEventListener(type, () => {
        this.#hasHadGesture = true;
        this.setHeld(false);
      }, { capture: true });
    }
  }

  /**
   * @param {string} id
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  addClip(id, bytes) {
    const decoded = this.#context.decodeAudioData(bytes.buffer);
    this.#clips.set(id, decoded.catch((error) => void console.warn(`this browser cannot play ${id}: ${error}`)));
  }

  /**
   * @param {string} id
   * @param {string} bus
   * @param {number} volume
   * @param {boolean} isLooped
   * @param {string} source
   */
  play(id, bus, volume, isLooped, source) {
    // A loop waits for the first gesture. Other sounds would all be heard at once then, so they are dropped.
    const isSilent = this.#context.state !== "running" && !this.#hasHadGesture;
    const decoded = this.#clips.get(id);
    if (!decoded || (isSilent && !isLooped) || this.#voices.size >= MOST_VOICES) {
      return;
    }
    const gain = new GainNode(this.#context, { gain: volume });
    gain.connect(this.#bus(bus));
    /** @type {Voice} */
    const voice = { source, isLooped, isPaused: false, gain, offset: 0, startedAt: 0 };
    this.#voices.add(voice);
    decoded.then((clip) => {
      voice.clip = clip;
      if (clip) {
        this.#start(voice);
      } else {
        this.#end(voice);
      }
    });
  }

  /**
   * Stops the loop of one entity, or every voice.
   * @param {string} [source]
   */
  stop(source) {
    for (const voice of this.#voices) {
      if (source === undefined || voice.source === source) {
        this.#end(voice);
      }
    }
  }

  /**
   * @param {string} bus
   * @param {number} volume
   */
  setVolume(bus, volume) {
    this.#bus(bus).gain.value = volume;
  }

  /**
   * Pauses or resumes the voices that there are now. A later one plays as usual.
   * @param {boolean} isPaused
   */
  setVoicesPaused(isPaused) {
    for (const voice of this.#voices) {
      voice.isPaused = isPaused;
      if (isPaused) {
        this.#silence(voice);
      } else {
        this.#start(voice);
      }
    }
  }

  /**
   * Holds all sound without the game knowing, as while its page is hidden.
   * @param {boolean} isHeld
   */
  setHeld(isHeld) {
    (isHeld ? this.#context.suspend() : this.#context.resume()).catch(console.warn);
  }

  /**
   * @param {string} name
   * @returns {GainNode}
   */
  #bus(name) {
    let bus = this.#buses.get(name);
    if (!bus) {
      bus = new GainNode(this.#context);
      bus.connect(name === "master" ? this.#context.destination : this.#bus("master"));
      this.#buses.set(name, bus);
    }
    return bus;
  }

  /** @param {Voice} voice */
  #start(voice) {
    if (voice.clip && !voice.node && !voice.isPaused && this.#voices.has(voice)) {
      const node = new AudioBufferSourceNode(this.#context, { buffer: voice.clip, loop: voice.isLooped });
      node.connect(voice.gain);
      node.onended = () => voice.node === node && this.#end(voice);
      node.start(0, voice.isLooped ? voice.offset % voice.clip.duration : voice.offset);
      [voice.node, voice.startedAt] = [node, this.#context.currentTime];
    }
  }

  /** @param {Voice} voice */
  #silence(voice) {
    if (voice.node) {
      voice.offset += this.#context.currentTime - voice.startedAt;
      voice.node.stop();
      voice.node = undefined;
    }
  }

  /** @param {Voice} voice */
  #end(voice) {
    this.#silence(voice);
    voice.gain.disconnect();
    this.#voices.delete(voice);
  }
}
