// The body of a check, as JSON or as a form with a file. It is read in a worker, since a file can hang its reader.
import { checkOptions } from "../arguments.js";
import { readHandIn } from "../batch/hand-in.js";
import type { Checkable } from "../detector.js";
import { PivotmarkError } from "../error.js";
import { sha256 } from "../sha256.js";
import { invalidRequest } from "./refusal.js";

export interface Body {
  /** The Content-Type header. */
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface CheckRequest extends Labels {
  document: Exclude<Checkable, string>;
  exclude: string[];
  /** The caller has yet to see the text that was read. */
  wasFile?: boolean;
}

/** For a result file. */
interface Labels {
  name?: string;
  student?: string;
  lang?: string;
  fileSha256?: string;
}

type Fields = Labels & Partial<CheckRequest["document"]> & { exclude?: string | string[] };

const LABELS = { name: "string", student: "string", lang: "string" } as const;
const LONGEST_LABEL = 1000;

export const isJson = (type: string): boolean => /^application\/json\s*(;|$)/i.test(type);
export const isForm = (type: string): boolean => /^multipart\/form-data\s*;/i.test(type);

export async function readRequest(body: Body): Promise<CheckRequest> {
  const request = isJson(body.type) ? fromJson(body) : await fromForm(body);
  if ([request.name, request.student, request.lang].some((label = "") => label.length > LONGEST_LABEL))
    throw invalidRequest(`A name is over the limit of ${LONGEST_LABEL} characters.`);
  return request;
}

/** The public gives a text and nothing else. */
export function readPublicRequest(body: Body): CheckRequest {
  const { text } = checkOptions(parse<Fields>(body), { text: "string" } as never);
  return { document: { text: required(text) }, exclude: [] };
}

function parse<T>({ bytes }: Body): T {
  try {
    const value: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    if (value && typeof value === "object" && !Array.isArray(value)) return value as T;
  } catch {
    // The parser's own message would quote the text.
  }
  throw invalidRequest('The body must be a JSON object in UTF-8, such as {"text": "…"}.');
}

function required(text: string | undefined): string {
  if (text === undefined) throw invalidRequest('Give the "text" to check, or a "file" in a form.');
  return text;
}

function fromJson(body: Body): CheckRequest {
  const {
    text,
    formatting,
    unread,
    exclude = [],
    ...labels
  } = checkOptions(parse<Fields>(body), {
    text: "string",
    exclude: "any",
    formatting: "any",
    unread: "any",
    ...LABELS,
    fileSha256: "string",
  });
  if (labels.fileSha256 !== undefined && !/^[\da-f]{64}$/.test(labels.fileSha256))
    throw invalidRequest('"fileSha256" must be 64 hexadecimal digits, in lower case.');
  return { ...labels, document: { text: required(text), formatting, unread }, exclude: [exclude].flat() };
}

async function fromForm({ type, bytes }: Body): Promise<CheckRequest> {
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData().catch(() => {
    throw invalidRequest("The form is damaged or cut short. Send it again.");
  });
  const exclude: string[] = [];
  for (const part of form.getAll("exclude"))
    exclude.push(typeof part === "string" ? part : await excludedText(part));
  form.delete("exclude");

  const given = Object.fromEntries(form) as Labels & { text?: string; file?: File | string };
  if (Object.keys(given).length < [...form].length || (form.has("text") && form.has("file")))
    throw invalidRequest('Give one "file" or one "text" in each request, and only "exclude" more than once.');
  const { file, text, ...labels } = checkOptions(given, { file: "any", text: "string", ...LABELS } as never);
  if (file === undefined) return { ...labels, document: { text: required(text) }, exclude };
  if (typeof file === "string")
    throw invalidRequest('"file" must be a file. With curl, write -F file=@PATH.');
  const contents = new Uint8Array(await file.arrayBuffer());
  const document = await readHandIn(file.name, contents);
  return { name: file.name, ...labels, fileSha256: sha256(contents), document, exclude, wasFile: true };
}

async function excludedText(file: File): Promise<string> {
  try {
    return (await readHandIn(file.name, new Uint8Array(await file.arrayBuffer()))).text;
  } catch (error) {
    if (!(error instanceof PivotmarkError)) throw error;
    throw new PivotmarkError(error.code, `The file in "exclude": ${error.message}`);
  }
}
