import { Paragraphs, type Paragraph } from "../paragraphs.js";
import { assertTextFits } from "../text-limit.js";
import { BULLET, integerOf, listNumber } from "./list-markers.js";
import { walkXml, type Attributes, type Visit } from "./markup.js";

/** Deleted text, comments, notes, page headers, picture data and captions, and ready-made list markers. */
const LEFT_OUT = new Set([
  ...["tracked-changes", "annotation", "note", "master-styles", "binary-data", "desc", "hidden-text"],
  ...["ruby-text", "number", "index-title-template"],
]);

interface List {
  style: string | undefined;
  level: number;
  count: number | undefined;
}

/** The body text of an .odt. Named styles are in one part, and the content's own styles precede its body. */
export function readOdt(content: string, styles: string): string {
  const paragraphs = new Paragraphs();
  const hiddenStyles = new Set<string | undefined>();
  const listLevels = new Map<string, Attributes>();
  const lastCounts = new Map<string | undefined, number>();
  let styleName = "";
  let paragraph: Paragraph | undefined;
  let list: List | undefined;
  let marker: string | undefined;
  let spaces = 0;

  function write(text: string): undefined {
    if (paragraph) paragraph.text += text;
  }

  function openParagraph(): Visit {
    // A frame's paragraphs come out before the paragraph that anchors it, which stays whole.
    const outer = paragraph;
    const opened = (paragraph = { text: "", marker });
    marker = undefined;
    return () => {
      paragraphs.add(opened);
      paragraph = outer;
    };
  }

  function openFrame(): Visit {
    const outer = { paragraph, list };
    paragraph = list = undefined;
    return () => ({ paragraph, list } = outer);
  }

  function openList(attributes: Attributes): Visit {
    const outer = list;
    const style = attributes["style-name"] ?? outer?.style;
    const continues = !outer && (attributes["continue-numbering"] === "true" || attributes["continue-list"]);
    list = { style, level: (outer?.level ?? 0) + 1, count: continues ? lastCounts.get(style) : undefined };
    return () => (list = outer);
  }

  function nextMarker(current: List, restart: number | undefined): string | undefined {
    const level = listLevels.get(`${current.level} ${current.style}`) ?? {};
    const start = integerOf(level["start-value"]) ?? 1;
    current.count = restart ?? (current.count ?? start - 1) + 1;
    if (current.level === 1) lastCounts.set(current.style, current.count);
    const { "num-format": format, "num-prefix": prefix = "", "num-suffix": suffix = "" } = level;
    if (format === undefined) return BULLET;
    return format && prefix + listNumber(current.count, format) + suffix;
  }

  function open(name: string, attributes: Attributes): Visit {
    if (LEFT_OUT.has(name) || (name === "title" && !paragraph)) return "skip";
    if (name.startsWith("list-level-style-")) listLevels.set(`${attributes.level} ${styleName}`, attributes);
    const hidden = attributes.display === "none";
    switch (name) {
      case "style":
      case "list-style":
        styleName = attributes.name ?? "";
        if (hiddenStyles.has(attributes["parent-style-name"])) hiddenStyles.add(styleName);
        return;
      case "text-properties":
        if (hidden) hiddenStyles.add(styleName);
        return;
      case "section":
        return hidden ? "skip" : undefined;
      case "span":
      case "p":
      case "h":
        if (hiddenStyles.has(attributes["style-name"])) return "skip";
        return name === "span" ? undefined : openParagraph();
      case "frame":
      case "custom-shape":
        return openFrame();
      case "list":
        return openList(attributes);
      case "list-item":
        marker = list && nextMarker(list, integerOf(attributes["start-value"]));
        return () => (marker = undefined);
      case "s": {
        const count = Math.max(integerOf(attributes.c) ?? 1, 0);
        assertTextFits((spaces += count));
        return write(" ".repeat(count));
      }
      case "tab":
        return write("\t");
      case "line-break":
        return write("\n");
    }
  }

  for (const xml of [styles, content]) {
    walkXml(xml, { open, text: (text) => write(text.replace(/[ \t\r\n]+/g, " ")) });
  }
  return paragraphs.toString();
}
