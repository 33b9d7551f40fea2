// What wasm-bindgen writes from `src/worker.rs`.

export default function initialise(): Promise<unknown>;
export function work(backend: string): Promise<void>;
