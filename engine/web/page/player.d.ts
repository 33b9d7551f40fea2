// What wasm-bindgen writes from `src/player.rs`, `src/input.rs` and `src/lab.rs`, which say what each method does.

import type { Sound } from "./sound.js";
import type { Saves } from "./storage.js";

export default function initialise(from: { module_or_path: Uint8Array }): Promise<unknown>;

export class Download {
  constructor(ledger: string);
  add(id: string, bytes: Uint8Array): void;
  fileStem(): string;
}

export class Player {
  constructor(files: Download, saves: Saves, sound: Sound, saveReport: (text: string) => void, width: number, height: number);
  attach(canvas: HTMLCanvasElement, backend: string): Promise<void>;
  advance(milliseconds: number): number;
  draw(): Promise<void>;
  describe(): string;
  isUiBusy(): boolean;
  takePointerLockRequest(): boolean | undefined;
  takeCopiedText(): string | undefined;
  writeSave(): void;
  hasEnded(): boolean;

  resize(width: number, height: number, ratio: number, insets: Uint32Array): void;
  usesKey(code: string): boolean;
  key(code: string, isDown: boolean): void;
  text(text: string): void;
  mouseAt(x: number, y: number): void;
  mouseBy(x: number, y: number): void;
  mouseLeft(): void;
  mouseButton(button: number, isDown: boolean): void;
  wheel(x: number, y: number): void;
  pointerLocked(isLocked: boolean): void;
  touchAt(id: number, x: number, y: number): void;
  touchEnded(id: number, isCancelled: boolean): void;
  focusLost(): void;
  pad(index: number, buttons: Float32Array, axes: Float32Array): void;
  noPad(index: number): void;
}

export class Lab {
  emitter(): string;
  setEmitter(text: string): void;
  setView(red: number, green: number, blue: number, height: number): void;
  setPicture(name: string, bytes: Uint8Array | undefined): void;
  advance(milliseconds: number): number;
  burst(): void;
  clear(): void;
  attach(canvas: HTMLCanvasElement, backend: string): Promise<void>;
  draw(width: number, height: number): Promise<void>;
}
