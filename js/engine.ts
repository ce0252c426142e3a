import createBindings from "inline:bindings";
import wasm from "inline:wasm";
import { PivotmarkError } from "./error.js";
import { compile } from "./wasm.js";

/** @internal */
export type Bindings = ReturnType<typeof createBindings>;

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Promise<Engine> | undefined;

export function compiledModule(): Promise<WebAssembly.Module> {
  return (compiled ??= compile(wasm));
}

/** For a worker, which has no copy of the wasm file. */
export function useModule(module: WebAssembly.Module): void {
  compiled = Promise.resolve(module);
}

/**
 * One wasm instance. Its memory never shrinks, so each tokenizer gets its own: dropping it gives the memory
 * back, and a trap in one leaves the others whole.
 * @internal
 */
export class Engine {
  #crashed = false;

  private constructor(private readonly bindings: Bindings) {}

  static async create(): Promise<Engine> {
    const bindings = createBindings();
    await bindings.default({ module_or_path: await compiledModule() });
    return new Engine(bindings);
  }

  /** The instance for everything that has no tokenizer. */
  static async shared(): Promise<Engine> {
    const engine = await (shared ??= Engine.create());
    return engine.#crashed ? (shared = Engine.create()) : engine;
  }

  /** Calls into Rust, and turns whatever it throws into a `PivotmarkError`. */
  call<T>(action: (bindings: Bindings) => T): T {
    let cause: unknown;
    try {
      if (!this.#crashed) return action(this.bindings);
    } catch (error) {
      const { code, message } = error as Partial<PivotmarkError>;
      if (typeof code === "string") throw new PivotmarkError(code, message ?? code);
      cause = error;
    }
    this.#crashed = true;
    const message =
      "The WebAssembly stopped, perhaps for lack of memory. Load the tokenizer and profile again.";
    throw new PivotmarkError("crashed", message, { cause });
  }

  /** A crashed instance's memory goes with the instance. */
  free(object: { free(): void }): void {
    if (!this.#crashed) object.free();
  }
}

/** A Rust object and its instance, until it is disposed of. @internal */
export class Handle<T extends { free(): void }> {
  #live: { engine: Engine; object: T } | undefined;

  constructor(
    private readonly what: string,
    engine: Engine,
    create: (bindings: Bindings) => T,
  ) {
    this.#live = { engine, object: engine.call(create) };
  }

  get live(): { engine: Engine; object: T } {
    if (!this.#live)
      throw new PivotmarkError("disposed", `This ${this.what} was disposed of. Create a new one.`);
    return this.#live;
  }

  use<R>(action: (object: T, bindings: Bindings) => R): R {
    const { engine, object } = this.live;
    return engine.call((bindings) => action(object, bindings));
  }

  free(): void {
    this.#live?.engine.free(this.#live.object);
    this.#live = undefined;
  }
}
