/// <reference lib="esnext.disposable" preserve="true" />

/** Something that holds wasm memory or a worker until `dispose` is called. A second call does nothing. */
export interface Resource extends Disposable {
  dispose(): void;
}

export function disposable<T extends object>(object: T, dispose: () => void): T & Resource {
  // Where the symbol is missing, compilers of `using` look for the registered one.
  const symbol = Symbol.dispose ?? Symbol.for("Symbol.dispose");
  return Object.assign(object, { dispose, [symbol]: dispose }) as unknown as T & Resource;
}
