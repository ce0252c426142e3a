// What a worker that holds a model can be asked to do.
import type { Call } from "../worker/protocol.js";
import { rust, wasm } from "./bindings.js";
import type { Reading } from "./source.js";
import type { LayoutArguments } from "./stored.js";

let model: wasm.Model;

/** @internal */
export const tasks = {
  open(module: WebAssembly.Module, layout: LayoutArguments): void {
    wasm.initSync({ module });
    model = rust(() => new wasm.Model(new wasm.Layout(...layout)));
  },

  addPart(bytes: Uint8Array): void {
    rust(() => model.addPart(bytes));
  },

  predict(this: Call<number>, ids: Uint32Array, from: number): Reading {
    const reading = rust(() => model.read(ids, from, this.progress));
    const { logprobs, topIds, topLogprobs } = reading;
    reading.free();
    return { logprobs, topIds, topLogprobs };
  },
};
