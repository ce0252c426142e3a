import { isIP } from "node:net";
import { count, number, usageError, type Values } from "../command.js";
import { PROFILE_OPTIONS } from "../detector-options.js";
import { EFFORT_OPTION, MODEL_OPTIONS } from "../model-options.js";

function port(text: string, flag: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw usageError(`${flag} must be a whole number from 0 to 65535.`);
}

function address(text: string, flag: string): string {
  if (text === "localhost") return "127.0.0.1";
  if (isIP(text)) return text;
  throw usageError(`${flag} must be an IP address, such as 127.0.0.1.`);
}

function origin(text: string, flag: string): URL {
  if (/^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text)) return new URL(text);
  throw usageError(`${flag} must be one whole address, such as https://check.example.edu.`);
}

function headerName(text: string, flag: string): string {
  if (/^[\w-]+$/.test(text)) return text.toLowerCase();
  throw usageError(`${flag} must be the name of a header, such as X-Remote-User.`);
}

export const OPTIONS = {
  ...PROFILE_OPTIONS,
  profile: { ...PROFILE_OPTIONS.profile, required: true },
  "as-of": { value: "DATE", help: "Try only the systems in use on this day, as 2027-01-31. Default: all." },
  alpha: { value: "A", parse: number, help: "The false-positive rate behind the verdict. Default 1e-5." },
  port: { value: "N", parse: port, help: "Default 8700. 0 picks a free one." },
  host: { value: "ADDRESS", parse: address, help: "The IP address to listen on. Default 127.0.0.1." },
  origin: {
    value: "URL",
    multiple: true,
    parse: origin,
    help: "The address at which others reach it, such as https://check.example.edu. Repeatable.",
  },
  tokens: { value: "FILE", help: "A name, a space and a bearer token on each line, beside PIVOTMARK_TOKEN." },
  "user-header": {
    value: "NAME",
    parse: headerName,
    help: "The header in which your sign-on proxy names the user. The proxy must set it on every request.",
  },
  proxy: {
    value: "ADDRESS",
    multiple: true,
    parse: address,
    help: "The proxy whose headers are believed. Default with --user-header: this computer. Repeatable.",
  },
  "signing-key": { value: "FILE", help: "Sign result files with this key. See pivotmark signing-key." },
  audit: { value: "FILE", help: "Append the audit log there. Default: standard output." },
  pivots: { help: "Give staff the pivots, which the heatmap needs. They would help a forger." },
  public: { help: "Let anyone ask POST /v1/verdict for the verdict alone, under a quota." },
  "public-quota": { value: "N", parse: count, help: "Public checks a day for each address. Default 3." },
  "public-total": { value: "N", parse: count, help: "Public checks a day in all. Default 200." },
  rate: { value: "N", parse: count, help: "Checks a minute for each caller. Default 6000." },
  queue: { value: "N", parse: count, help: "The most checks in hand. One caller gets half. Default 512." },
  "max-body": { value: "MB", parse: count, help: "The largest request. Default 20." },
  timeout: { value: "SECONDS", parse: count, help: "The time that a check may take, or wait. Default 30." },
  jobs: { value: "N", parse: count, help: "The threads to use. Default: one for each core, up to 8." },
  ...MODEL_OPTIONS,
  effort: EFFORT_OPTION,
} as const;

export type Given = Values<typeof OPTIONS>;
