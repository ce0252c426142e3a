// The values of Python's literals. Nothing is run: any other expression is a placeholder.
import type { parser } from "@lezer/python";
import { profileText } from "../profile/text.js";
import { isMapping, missing, type Settings } from "./found.js";

export type Node = ReturnType<typeof parser.parse>["topNode"];

const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", "Comment"]);

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.has(child.name)) children.push(child);
  }
  return children;
}

/** The runs of children between commas. */
function itemsOf(node: Node): Node[][] {
  const items: Node[][] = [[]];
  for (const child of childrenOf(node)) {
    if (child.name === ",") items.push([]);
    else items.at(-1)!.push(child);
  }
  return items.filter((item) => item.length > 0);
}

export class Values {
  /** What has been assigned so far. */
  readonly variables = new Map<string, unknown>();

  constructor(private readonly source: string) {}

  text(node: Node): string {
    return this.source.slice(node.from, node.to);
  }

  of(node: Node): unknown {
    const text = this.text(node);
    switch (node.name) {
      case "Number":
      case "UnaryExpression": {
        const digits = text.replace(/[_\s]/g, "");
        if (/^(?:-?\d+|0x[\da-f]+)$/i.test(digits)) return BigInt(digits);
        return Number.isFinite(Number(digits)) ? Number(digits) : "$";
      }
      case "String":
      case "FormatString":
        return this.#string(text);
      case "ContinuedString":
        return childrenOf(node)
          .map((part) => this.of(part))
          .join("");
      case "Boolean":
        return text === "True";
      case "None":
        return null;
      case "VariableName":
        return this.#variable(text);
      case "ParenthesizedExpression":
        return this.of(childrenOf(node)[0]!);
      case "ArrayExpression":
      case "TupleExpression":
        return itemsOf(node).map((item) => (item.length === 1 ? this.of(item[0]!) : "$"));
      case "DictionaryExpression":
        return this.named(node);
      default:
        return this.#computed(node);
    }
  }

  /** A dict's entries, or a call's keyword arguments. */
  named(node: Node, { whole = false } = {}): Settings {
    const entries = itemsOf(node).flatMap(([first, second, third]): [string, unknown][] => {
      if (third)
        return [[node.name === "ArgList" ? this.text(first!) : String(this.of(first!)), this.of(third)]];
      const unpacked = second ? this.of(second) : "$";
      if (isMapping(unpacked)) return Object.entries(unpacked);
      if (whole) throw missing(String(unpacked), "an argument that has no name");
      return [];
    });
    return Object.fromEntries(entries);
  }

  #variable(name: string): unknown {
    if (["true", "false", "null"].includes(name)) return JSON.parse(name);
    const value = this.variables.get(name);
    return value === undefined || value === "$" ? `$${name}` : value;
  }

  #string(literal: string): string {
    const [, prefix = "", , body = ""] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(literal) ?? [];
    const text = /r/i.test(prefix) ? body : body.replace(/\\([\\"'])|\\\n/g, "$1");
    if (!/f/i.test(prefix)) return text;
    return text.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (brace, field?: string) =>
      field === undefined
        ? brace[0]!
        : /^\w+$/.test(field)
          ? String(this.#variable(field)).slice(0, 4096)
          : "$",
    );
  }

  /** The few calls that only convert a value, and the environment. */
  #computed(node: Node): unknown {
    const [, variable] =
      /^(?:os\.)?(?:environ(?:\[|\.get\()|getenv\()\s*["'](\w+)/.exec(this.text(node)) ?? [];
    if (variable) return `$${variable}`;
    const list = node.name === "CallExpression" && node.lastChild;
    if (!list) return "$";
    const [callee, [[only, more] = []]] = [this.text(node.firstChild!), itemsOf(list)];
    if (callee === "dict") return this.named(list);
    if (!only || more || itemsOf(list).length > 1) return "$";
    const value = ["int", "str", "list", "json.dumps"].includes(callee) ? this.of(only) : "$";
    return callee === "json.dumps" && isMapping(value) ? profileText(value) : value;
  }
}
