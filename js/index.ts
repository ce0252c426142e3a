import packageVersion from "inline:version";

export type { FileData } from "./bytes.js";
export { createDetector } from "./detector.js";
export type { Document, FormattingSpan, Unread } from "./document.js";
export type {
  Checkable,
  DetectOptions,
  Detector,
  DetectorOptions,
  DetectTokensOptions,
  Progress,
} from "./detector.js";
export * from "./efficiency.js";
export { PivotmarkError } from "./error.js";
export { LIMITS } from "./limits.js";
export type { FormatName, Profile } from "./profile/text.js";
export { isReportOf, reportFromJSON, reportToJSON, TokenStatus } from "./report.js";
export type * from "./report.js";
export * from "./second-look.js";
export * from "./simulate.js";
export { loadTokenizer, type Tokenizer } from "./tokenizer.js";
export * from "./watermarker.js";
export * from "./worker/detector.js";

/** The package's version. */
export const version: string = packageVersion;
