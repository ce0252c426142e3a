// A command is declared once, and both its parsing and its help come from that.
import { parseArgs } from "node:util";
import { PivotmarkError } from "../error.js";
import { columns, print, wrap } from "./terminal.js";

export const EXIT = { failed: 1, usage: 2, found: 3, notChecked: 4 } as const;

export interface Command {
  summary: string;
  /** `path` is what was typed to reach it, such as "pivotmark profile new". */
  run(args: string[], path: string): Promise<void>;
}

interface Option {
  help: string;
  /** What the help calls its value. An option without one is a switch. */
  value?: string;
  /** Default: the text as it is. */
  parse?: (text: string, flag: string) => unknown;
  required?: true;
  multiple?: true;
}

type Single<O> = O extends { parse: (...args: never[]) => infer T } ? T : string;
type Value<O> = O extends { multiple: true }
  ? Single<O>[]
  : O extends { value: string }
    ? Single<O> | (O extends { required: true } ? never : undefined)
    : boolean;
export type Values<Options> = { [Name in keyof Options]: Value<Options[Name]> };

interface Declaration<Options> {
  summary: string;
  /** The arguments that are not options. With "..." at its end, there may be several. */
  operand?: string;
  options: Options;
  /** Paragraphs that end the help. */
  notes?: string[];
  run(values: Values<Options>, operands: string[]): Promise<void>;
}

export const usageError = (message: string): PivotmarkError => new PivotmarkError("invalid-option", message);

export function isUsageError(error: unknown): boolean {
  return error instanceof PivotmarkError && ["invalid-option", "unsupported-rule"].includes(error.code);
}

export function number(text: string, flag: string): number {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw usageError(`${flag} must be a number, written like 0.05 or 1e-5.`);
}

export function count(text: string, flag: string): number {
  if (Number.isSafeInteger(Number(text)) && Number(text) > 0) return Number(text);
  throw usageError(`${flag} must be a whole number from 1, written like 5000.`);
}

export function oneOf<const T extends string>(...choices: T[]): (text: string, flag: string) => T {
  return (text, flag) => {
    if (choices.includes(text as T)) return text as T;
    throw usageError(`${flag} must be one of: ${choices.join(", ")}.`);
  };
}

export function command<const Options extends Record<string, Option>>(
  declared: Declaration<Options>,
): Command {
  const { summary, operand, options } = declared;
  return {
    summary,
    async run(args, path) {
      const { given, operands } = tokenize(args, options);
      if (given.has("help")) return print(helpOf(declared, path));
      const refuse = (problem: string): never => {
        throw usageError(`${problem} See ${path} --help.`);
      };
      for (const [name, [first]] of given) {
        if (!Object.hasOwn(options, name)) refuse(`The option ${first!.flag} is unknown.`);
      }
      const values = Object.entries(options).map(([name, option]) => [
        name,
        valueOf(`--${name}`, option, given.get(name) ?? [], refuse),
      ]);
      if (operand && operands.length === 0) refuse(`Give ${operand.replace("...", "")}.`);
      if (!operand?.endsWith("...") && operands.length > (operand ? 1 : 0))
        refuse("There is an argument too many.");
      return declared.run(Object.fromEntries(values) as Values<Options>, operands);
    },
  };
}

/** A command may be given as a function that loads it, so that running another does not wait for its code. */
export function group(
  summary: string,
  commands: Record<string, Command | (() => Promise<Command>)>,
): Command {
  const load = (name: string): Command | Promise<Command> => {
    const entry = commands[name]!;
    return typeof entry === "function" ? entry() : entry;
  };
  return {
    summary,
    async run([name, ...args], path) {
      if (name !== undefined && Object.hasOwn(commands, name))
        return (await load(name)).run(args, `${path} ${name}`);
      if (name === "help" && args.length > 0) return this.run([...args, "--help"], path);
      if (name !== "help" && name !== "--help" && name !== "-h") {
        throw usageError(`Give one of the commands ${Object.keys(commands).join(", ")}. See ${path} --help.`);
      }
      const list = columns(
        await Promise.all(
          Object.keys(commands).map(async (each) => [`  ${each}`, (await load(each)).summary]),
        ),
      );
      return print(
        `Usage: ${path} COMMAND\n\n${wrap(summary)}\n\n${list}\nEach command has its own --help.\n`,
      );
    },
  };
}

interface Use {
  flag: string;
  text: string | undefined;
}

/** Not strict, since parseArgs's own messages repeat the arguments, and one of those could be a key. */
function tokenize(
  args: string[],
  options: Record<string, Option>,
): { given: Map<string, Use[]>; operands: string[] } {
  const types = Object.entries(options).map(([name, { value }]) => [
    name,
    { type: value ? "string" : "boolean" },
  ]);
  const { tokens, positionals } = parseArgs({
    args,
    options: { ...Object.fromEntries(types), help: { type: "boolean", short: "h" } },
    strict: false,
    tokens: true,
  });
  const given = new Map<string, Use[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const text = !token.inlineValue && token.value?.startsWith("--") ? undefined : token.value;
    given.set(token.name, [...(given.get(token.name) ?? []), { flag: token.rawName, text }]);
  }
  return { given, operands: positionals };
}

function valueOf(flag: string, option: Option, uses: Use[], refuse: (problem: string) => never): unknown {
  if (!option.value)
    return uses.some(({ text }) => text !== undefined) ? refuse(`${flag} takes no value.`) : uses.length > 0;
  if (option.required && uses.length === 0) refuse(`Give ${flag} ${option.value}.`);
  if (!option.multiple && uses.length > 1) refuse(`Give ${flag} only once.`);
  const values = uses.map(({ text }) =>
    text ? (option.parse?.(text, flag) ?? text) : refuse(`${flag} needs a value: ${option.value}.`),
  );
  return option.multiple ? values : values[0];
}

function helpOf(declared: Omit<Declaration<Record<string, Option>>, "run">, path: string): string {
  const { summary, operand, options, notes = [] } = declared;
  const listed = Object.entries(options).map(([name, option]) => ({
    ...option,
    form: `--${name} ${option.value ?? ""}`.trim(),
  }));
  const required = listed.filter((option) => option.required).map(({ form }) => form);
  const usage = ["Usage:", path, operand, ...required, listed.length > required.length && "[options]"];
  const table = columns(listed.map(({ form, help }) => [`  ${form}`, help])).trimEnd();
  const parts = [usage.filter(Boolean).join(" "), wrap(summary), table, ...notes.map((text) => wrap(text))];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
