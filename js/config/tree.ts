// A parsed JSON or YAML file: an engine's own, a generation_config.json, or one of Compose or Kubernetes.
import { toSettings } from "./data.js";
import {
  ENGINES,
  expand,
  type Found,
  invalid,
  isMapping,
  LIBRARIES,
  type ReadNested,
  SERVERS,
  type Settings,
  type Variables,
} from "./found.js";
import { readWords } from "./shell.js";

/** The settings of any one watermark have one of these. */
const KEY_NAMES = ["format", "key", "key_file", "keys", "hashing_key", "hash_key", "secret_key", "seed"];

export const isSettings = (value: unknown): value is Settings =>
  isMapping(value) && KEY_NAMES.some((name) => name in value);

const isScalar = (value: unknown): boolean => typeof value !== "object";

/** With a container's own: Compose has a mapping or `NAME=value`, and Kubernetes `{ name, value }`. */
function withEnvironment({ env, environment = env }: Settings, outer: Variables): Variables {
  const pairOf = (item: unknown): unknown[] =>
    isMapping(item) ? [item.name, item.value] : String(item).split(/=(.*)/s);
  const pairs = Array.isArray(environment) ? environment.map(pairOf) : Object.entries(environment ?? {});
  const known = pairs.filter(([, value]) => value !== undefined && isScalar(value));
  if (known.length === 0) return outer;
  return new Map([
    ...outer,
    ...known.map(([name, value]) => [String(name), expand(String(value), outer)] as const),
  ]);
}

/** The settings in a field of a name that engines give them. */
function readField(name: string, value: unknown, siblings: Settings, variables: Variables): Found[] {
  const put = (text: unknown): unknown => (typeof text === "string" ? expand(text, variables) : text);
  const settings = Object.entries(toSettings(put(value))).map(([name, value]) => [name, put(value)]);
  const isSglang = siblings["enable-watermark"] ?? siblings.enable_watermark;
  const formats =
    name === "watermarking_config"
      ? ENGINES.transformers
      : isSglang
        ? ENGINES.sglang
        : name.includes("-")
          ? SERVERS
          : LIBRARIES;
  return [{ settings: Object.fromEntries(settings), formats }];
}

export function readTree(root: unknown, outer: Variables, readNested: ReadNested): Found[] {
  function visit(node: unknown, inherited: Variables, image: string[]): Found[] {
    if (typeof node === "string") return /watermark|synthid/i.test(node) ? readNested(node, inherited) : [];
    if (Array.isArray(node)) {
      if (node.every(isScalar)) return readWords([...image, ...node.map(String)], inherited, readNested);
      return node.flatMap((item) => visit(item, inherited, []));
    }
    if (!isMapping(node)) return [];
    const variables = withEnvironment(node, inherited);
    // A container's arguments go on from its command, and its image can name the engine.
    const { command, args, ...fields } = node;
    const parts = Array.isArray(command) && Array.isArray(args) ? [[...command, ...args]] : [command, args];
    return [
      ...parts.flatMap((part) => visit(part, variables, typeof node.image === "string" ? [node.image] : [])),
      ...Object.entries(fields).flatMap(([name, value]) =>
        /^watermark(?:ing)?[-_]config$/.test(name) && value !== null
          ? readField(name, value, node, variables)
          : visit(value, variables, []),
      ),
    ];
  }

  const found = visit(root, outer, []);
  if (found.length > 0) return found;
  if (isMapping(root) && "transformers_version" in root) {
    throw invalid(
      "This generation_config.json has no `watermarking_config`. Paste the settings that go to generate().",
    );
  }
  return isSettings(root) ? [{ settings: toSettings(root), formats: [] }] : [];
}
