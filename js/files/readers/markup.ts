import { Parser } from "htmlparser2";
import { refusal } from "../refusals.js";
import { MAX_DEPTH } from "./nesting.js";

export type Attributes = Record<string, string | undefined>;

/** What to do with an element: leave it out with all that it holds, run a function at its end, or nothing. */
export type Visit = "skip" | (() => void) | undefined;

export interface Visitor {
  open(name: string, attributes: Attributes): Visit;
  text?(text: string): void;
}

export function walkHtml(html: string, visitor: Visitor): void {
  walk(html, visitor, false);
}

/** Names come without their namespace prefixes, which each writer is free to choose. */
export function walkXml(xml: string, visitor: Visitor): void {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const open = (name: string, attributes: Attributes): Visit => {
    const renamed: Attributes = {};
    for (const key in attributes) renamed[local(key)] = attributes[key];
    return visitor.open(local(name), renamed);
  };
  walk(xml, { ...visitor, open }, true);
}

function walk(markup: string, visitor: Visitor, xmlMode: boolean): void {
  const visits: Visit[] = [];
  const skipping = (): boolean => visits.at(-1) === "skip";
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (visits.length === MAX_DEPTH) throw refusal("markup-too-deep");
        visits.push(skipping() ? "skip" : visitor.open(name, attributes));
      },
      ontext(text) {
        if (!skipping()) visitor.text?.(text);
      },
      onclosetag() {
        const visit = visits.pop();
        if (visit !== "skip") visit?.();
      },
    },
    { xmlMode },
  );
  parser.end(markup);
}
