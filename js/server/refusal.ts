import { PivotmarkError } from "../error.js";

/** A refusal that time will lift. */
export class NotNow extends PivotmarkError {
  constructor(
    code: "rate-limited" | "quota-used" | "busy",
    cause: string,
    readonly seconds: number,
  ) {
    const wait = seconds > 120 ? `${Math.ceil(seconds / 60)} minutes` : `${seconds} s`;
    super(code, `${cause} Try again in ${wait}.`);
  }
}

export const invalidRequest = (message: string): PivotmarkError =>
  new PivotmarkError("invalid-request", message);

const CODES = {
  400: ["invalid-request", "invalid-option", "invalid-text"],
  401: ["unauthorized"],
  403: ["other-origin", "other-host"],
  404: ["no-such-path"],
  405: ["wrong-method"],
  413: ["too-large", "file-too-large", "text-too-long", "out-of-memory"],
  415: ["unsupported-body"],
  429: ["rate-limited", "quota-used"],
  500: ["crashed"],
  503: ["busy", "audit-failed"],
  504: ["timed-out"],
};

const STATUS = new Map(
  Object.entries(CODES).flatMap(([status, codes]) => codes.map((code) => [code, Number(status)])),
);

/** Every other code is a reader's reason for refusing a file. */
export const statusOf = (code: string): number => STATUS.get(code) ?? 422;
