// A Python program that builds a watermark's config, or starts a server.
import { parser } from "@lezer/python";
import { toSettings } from "./data.js";
import {
  ENGINES,
  type Found,
  isPlaceholder,
  LIBRARIES,
  PUBLIC_GREEN_KEY,
  type ReadNested,
  type Variables,
} from "./found.js";
import { childrenOf, type Node, Values } from "./python-values.js";
import { readWords } from "./shell.js";

const CONFIG_CLASS = /(?:^|\.)(SynthIDTextWatermarkingConfig|WatermarkingConfig|WatermarkConfig)$/;
const CONFIG_NAME = /(?:^|\.)watermark(ing)?_config$/;

export function readPython(source: string, variables: Variables, readNested: ReadNested): Found[] {
  const [values, found]: [Values, Found[]] = [new Values(source), []];
  const imported = new Set<Found["formats"][number]>();
  let elsewhere: string | undefined;
  const ofLibrary = (): Found["formats"] => {
    const named = LIBRARIES.filter((format) => imported.has(format));
    return named.length > 0 ? named : LIBRARIES;
  };

  function assign(target: string, value: unknown): void {
    const [isConfig, ofTransformers] = CONFIG_NAME.exec(target) ?? [];
    if (!isConfig || value === null) return;
    // It may be a config that a class has made, which is found by itself.
    if (isPlaceholder(value)) elsewhere = value;
    else
      found.push({
        settings: toSettings(value),
        formats: ofTransformers ? ENGINES.transformers : ofLibrary(),
      });
  }

  function call(node: Node): void {
    const made = CONFIG_CLASS.exec(values.text(node.firstChild!))?.[1];
    const settings = values.named(node.lastChild!, { whole: made !== undefined });
    if (made === "WatermarkConfig") found.push({ settings, formats: ofLibrary() });
    else if (made === "WatermarkingConfig") {
      found.push({
        settings: { hashing_key: PUBLIC_GREEN_KEY, ...settings },
        formats: ["transformers-greenlist"],
      });
    } else if (made) found.push({ settings, formats: ["transformers-synthid"] });
    else for (const [name, value] of Object.entries(settings)) assign(name, value);
  }

  function visit(node: Node): void {
    const children = childrenOf(node);
    if (node.name === "ImportStatement") {
      const module = /\s(\w+)/.exec(values.text(node))?.[1];
      for (const [name, formats] of Object.entries(ENGINES))
        if (name === module) formats.forEach((format) => imported.add(format));
    } else if (node.name === "AssignStatement") {
      const [target, value] = [values.text(children[0]!), values.of(children.at(-1)!)];
      values.variables.set(target, value);
      assign(target, value);
    } else if (node.name === "CallExpression") {
      call(node);
    } else if (node.name === "ArrayExpression" && values.text(node).includes("--")) {
      found.push(...readWords((values.of(node) as unknown[]).map(String), variables, readNested));
    }
    children.forEach(visit);
  }

  visit(parser.parse(source).topNode);
  if (found.length === 0 && elsewhere) toSettings(elsewhere);
  return found;
}
