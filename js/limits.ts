const MB = 2 ** 20;

/** Inputs past these sizes are refused before any work is spent on them. */
export const LIMITS = {
  textBytes: 16 * MB,
  tokenizerBytes: 64 * MB,
  fileBytes: 100 * MB,
  archiveFiles: 5000,
  archiveDepth: 2,
} as const;
