import type { PDFPageProxy } from "unpdf/pdfjs";
import type { Line } from "../blocks.js";

/** What a tagged PDF says of the text under one mark. */
export type Tags = Pick<Line, "block" | "heading" | "cell" | "quote">;

interface Node {
  role?: string;
  id?: string;
  children?: Node[];
}

const BLOCK = /^(P|H[1-6]?|Title|LI|T[DH]|BlockQuote|Caption|TOCI)$/;

/** The tags of a page's marked content, by its number. Empty for a PDF that has none. */
export async function tagsOf(page: PDFPageProxy): Promise<Map<number | undefined, Tags>> {
  const found = new Map<number | undefined, Tags>();
  let blocks = 0;
  function visit({ role = "", id, children = [] }: Node, outer: Tags, column: number, outerRole = ""): void {
    const tags = { ...outer };
    // An item's label and its first paragraph are one line.
    if (BLOCK.test(role) && !(outerRole === "LBody" && column === 0)) tags.block = blocks++;
    if (/^(H[1-6]?|Title)$/.test(role)) tags.heading = Number(role[1]) || 1;
    if (role === "TD" || role === "TH") tags.cell = { column };
    if (role === "BlockQuote") tags.quote = true;
    const number = /_mc(\d+)$/.exec(id ?? "")?.[1];
    if (number) found.set(Number(number), tags);
    children.forEach((child, index) => visit(child, tags, index, role));
  }
  // Tags only add to what the page shows, so broken ones lose nothing.
  visit(((await page.getStructTree().catch(() => null)) as Node | null) ?? {}, {}, 0);
  return found;
}
