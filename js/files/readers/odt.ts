import { append, Body, hasText, PLAIN, type Blocks, type Cell, type Run } from "../blocks.js";
import { assertTextFits } from "../text-limit.js";
import { integerOf } from "./list-markers.js";
import { walkXml, type Attributes, type Visit } from "./markup.js";
import { OdtLists } from "./odt-lists.js";
import { OdtStyles, type OdtStyle } from "./odt-styles.js";
import { inches, Pictures } from "./pictures.js";
import { hasOwnLook } from "./style-names.js";

/** Deleted text, comments, notes, page headers, picture data and captions, and ready-made list markers. */
const LEFT_OUT = new Set([
  ...["tracked-changes", "annotation", "note", "master-styles", "binary-data", "desc"],
  ...["ruby-text", "number", "index-title-template", "script"],
]);

interface OpenParagraph {
  runs: Run[];
  isHeading: boolean;
  /** Whitespace in the markup collapses, also across elements and at the paragraph's start. */
  afterSpace: boolean;
  /** The style of the text at this point. */
  style: OdtStyle;
}

/**
 * The body of an .odt. Named styles are in one part, and the content's own styles precede its body.
 * `embedded` has the text documents inside this one by their folder, with no blocks if they cannot be read.
 */
export function readOdt(
  content: string,
  namedStyles: string,
  embedded: Map<string, Blocks | undefined>,
): Blocks {
  const body = new Body();
  const styles = new OdtStyles();
  const lists = new OdtLists(styles);
  const pictures = new Pictures();
  let paragraph: OpenParagraph | undefined;
  let cell: Cell | undefined;
  let nextColumn = 0;
  let frame: Attributes = {};
  let spaces = 0;

  function write(text: string): undefined {
    if (!paragraph || paragraph.style.hidden) return;
    append(paragraph.runs, text, { ...PLAIN, ...paragraph.style });
    paragraph.afterSpace = false;
  }

  function writeMarkup(text: string): void {
    const collapsed = text.replace(/[ \t\r\n]+/g, " ");
    if (!paragraph || paragraph.style.hidden) return;
    write(paragraph.afterSpace ? collapsed.replace(/^ /, "") : collapsed);
    paragraph.afterSpace = collapsed.endsWith(" ");
  }

  function openParagraph(name: string, attributes: Attributes): Visit {
    const style = styles.get("paragraph", attributes["style-name"]);
    const role = { ...style.role };
    if (name === "h") role.heading = integerOf(attributes["outline-level"]) ?? role.heading ?? 1;
    const item = lists.itemOf(style.listStyle);
    // A frame's paragraphs come out before the paragraph that anchors it, which stays whole.
    const outer = paragraph;
    const runs: Run[] = [];
    const inherited = hasOwnLook(role) ? { ...style, ...PLAIN } : style;
    paragraph = { runs, isHeading: Boolean(role.heading), afterSpace: true, style: inherited };
    return () => {
      const isEmpty = !hasText({ runs });
      const rule = isEmpty && Boolean(role.rule || (style.bottomBorder && !cell));
      if (!isEmpty || !style.hidden) body.add({ ...role, runs, item, cell, rule });
      paragraph = outer;
    };
  }

  function openSpan(span: OdtStyle): Visit {
    const opened = paragraph;
    if (!opened) return;
    const outer = opened.style;
    const isOwnLook = opened.isHeading && span.sized;
    opened.style = { ...outer, ...span, ...(isOwnLook && { bold: false, italic: false }) };
    return () => (opened.style = outer);
  }

  function openFrame(attributes: Attributes): Visit {
    const outer = paragraph;
    const resumeLists = lists.suspend();
    frame = attributes;
    paragraph = undefined;
    return () => {
      paragraph = outer;
      resumeLists();
    };
  }

  function include(href = ""): void {
    const folder = href.toLowerCase().replace(/^\.\/|\/$/g, "");
    const blocks = embedded.get(folder);
    if (blocks) body.include(blocks);
    else if (embedded.has(folder)) body.leaveUnread("embedded-part");
    // The picture that follows is only the object's preview.
    frame = {};
  }

  function open(name: string, attributes: Attributes): Visit {
    if (LEFT_OUT.has(name) || (name === "title" && !paragraph)) return "skip";
    switch (name) {
      case "p":
      case "h":
        return openParagraph(name, attributes);
      case "span":
        return openSpan(styles.get("text", attributes["style-name"]));
      case "section":
        return attributes.display === "none" ? "skip" : undefined;
      case "hidden-text":
        return attributes["is-hidden"] === "false" ? undefined : "skip";
      case "frame":
      case "custom-shape":
      case "rect":
      case "ellipse":
        return openFrame(attributes);
      case "image":
        pictures.add(inches(frame.width), inches(frame.height));
        frame = {};
        return;
      case "object":
      case "object-ole":
        return void include(attributes.href);
      case "list":
        return lists.openList(attributes);
      case "list-item":
      case "list-header":
        return lists.openEntry(attributes, name === "list-header");
      case "table": {
        const outer = { cell, nextColumn };
        return () => ({ cell, nextColumn } = outer);
      }
      case "table-row":
        nextColumn = 0;
        return;
      case "covered-table-cell":
        nextColumn++;
        return "skip";
      case "table-cell": {
        const opened: Cell = (cell = { column: nextColumn++ });
        return () => opened.continued || body.add({ runs: [], cell: opened });
      }
      case "text":
      case "textarea": {
        // A form's fields keep what was typed into them in an attribute.
        const text = attributes["current-value"];
        return void (text && body.add({ runs: [{ ...PLAIN, text }] }));
      }
      case "s": {
        const count = Math.max(integerOf(attributes.c) ?? 1, 0);
        assertTextFits((spaces += count));
        return write(" ".repeat(count));
      }
      case "tab":
        return write("\t");
      case "line-break":
        return write("\n");
      default:
        return styles.open(name, attributes);
    }
  }

  for (const xml of [namedStyles, content]) walkXml(xml, { open, text: writeMarkup });
  pictures.report(body);
  return body.toBlocks();
}
