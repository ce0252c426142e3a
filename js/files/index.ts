export { PivotmarkError } from "../error.js";
export { LIMITS } from "../limits.js";
export { CSV_HEADER, toCsv, toCsvLine, type ResultRow } from "./csv.js";
export * from "./document.js";
export { DOCUMENT_EXTENSIONS } from "./file-types.js";
export { isLitter, studentOf } from "./names.js";
export { listSubmissions, type Input, type Submission } from "./submissions.js";
export { withPdfUnpackLimit } from "./pdf/unpack-limit.js";
