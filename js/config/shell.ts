// A launch command, a script, a systemd unit or a Dockerfile.
import { forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { readArguments } from "./command.js";
import { expand, type Found, type ReadNested, type Variables } from "./found.js";

/** The ways in which sh, PowerShell and cmd continue a line, with the spaces that copying leaves after them. */
const CONTINUATION = /[ \t][\\`^][ \t]*\n/g;

/** Comments of systemd, cmd and others, which a shell would run. */
const FOREIGN_COMMENT = /^[ \t]*(?:;|\/\/|::|rem\b).*$/gim;

/** An environment file needs no quotes around them. */
const FLAGS_IN_A_VARIABLE = /^\w+=(?=--)/gm;

/** What systemd puts before a command, which a shell would take for a variable. */
const UNIT_COMMAND = /^Exec\w+=[-@+!:]*/gm;

/** How a systemd unit and a Dockerfile set variables. The first may quote each name with its value. */
const FOREIGN_EXPORT = /^(?:Environment=|ENV )(.*)$/gm;

/** A Dockerfile's command as a JSON list. */
const EXEC_FORM = /^(?:CMD|ENTRYPOINT)[ \t]*(\[.*\])[ \t]*$/gm;

/** The settings in a list of arguments, and in any whole command that one of them holds, as after `sh -c`. */
export function readWords(words: string[], variables: Variables, readNested: ReadNested): Found[] {
  const holdsACommand = (word: string): boolean =>
    /(?:^|[\s=])--(?:watermark|synthid)[\w.-]*\s|\s--(?:watermark|synthid)/.test(word);
  const others = words.filter((word) => !holdsACommand(word)).map((word) => expand(word, variables));
  return [
    ...readArguments(others),
    ...words.filter(holdsACommand).flatMap((word) => readNested(word, variables)),
  ];
}

export function readShell(text: string, outer: Variables, readNested: ReadNested): Found[] {
  const script = text
    .replace(FOREIGN_COMMENT, "")
    .replace(UNIT_COMMAND, "")
    .replace(FOREIGN_EXPORT, (_, pairs: string) => pairs.replace(/(?<=^| )(["'])(\w+=)/g, "$2$1"))
    .replace(FLAGS_IN_A_VARIABLE, "")
    .replace(CONTINUATION, " \\\n");
  const [found, variables]: [Found[], Map<string, string>] = [[], new Map(outer)];
  // JSON that has no quotes around it keeps its own.
  const spell = ({ text, value }: Word): string => (/^\{|^"\w+":|^"\w+"[,}]$/.test(text) ? text : value);
  const read = (words: string[]): unknown => found.push(...readWords(words, variables, readNested));

  function visit(node: SyntaxNode): void {
    if (node.type === "Assignment") {
      if (node.value.type === "ArrayValue") return void read(node.value.elements.map(spell));
      variables.set(node.name, expand(node.value.value, variables));
      read([node.value.value]);
    } else if (node.type === "HereDoc") {
      found.push(...readNested(expand(node.body.text, variables), variables));
    } else if (node.type !== "Word") {
      forEachChild(node, visit);
    }
    if (node.type === "Command") {
      read([node.name, ...node.args].flatMap((word) => (word?.type === "Word" ? spell(word) : [])));
    }
  }

  visit(parse(script.replace(EXEC_FORM, "")));
  const lists = Array.from(script.replaceAll("\\\n", "").matchAll(EXEC_FORM), ([, list]) => list!);
  return [...found, ...lists.flatMap((list) => readNested(list, variables))];
}
