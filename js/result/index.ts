// Result files: one check as self-contained HTML. Nothing here needs a key, WebAssembly or a DOM.
export { PivotmarkError } from "../error.js";
export { createResult, resultParts, type ResultSource } from "./create.js";
export { isResultFile, type OpenedResult, openResult } from "./envelope.js";
export { resultFileNamer } from "./file-names.js";
export type { ResultParts } from "./v1/layout.js";
export type { Outcome, ResultRecord } from "./v1/record.js";
export type { Repeat, Repeater } from "./repeat.js";
export { type SignatureCheck, type Verification, verifyResult } from "./verify.js";
