// `pivotmark/model`: a small language model on the device. Nothing here uses the network.
export type * from "../hints.js";
export type { ModelFiles } from "./files.js";
export { loadModel, type LoadModelOptions } from "./load.js";
export { packModel, type PackModelOptions } from "./pack.js";
export { type Model, MODEL_LIMITS } from "./source.js";
