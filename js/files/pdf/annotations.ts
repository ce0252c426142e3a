import type { PDFPageProxy } from "unpdf/pdfjs";
import type { Box } from "./drawing.js";

/** A form's field or a text box, into which something may have been typed on top of the page. */
export interface Answer {
  id: string;
  /** As it was typed, without the box's wraps. Empty if only its drawing shows it. */
  text: string;
  box: Box;
}

interface Annotation {
  id: string;
  subtype?: string;
  rect: Box;
  fieldType?: string;
  fieldValue?: unknown;
  contentsObj?: { str?: string };
  hidden?: boolean;
  password?: boolean;
}

/** Notes, highlights and stamps are a reader's comments, and are left out. */
export async function answersOf(page: PDFPageProxy): Promise<Answer[]> {
  const annotations = (await page.getAnnotations()) as Annotation[];
  return annotations.flatMap(
    ({ id, subtype, rect, fieldType, fieldValue, contentsObj, hidden, password }) => {
      if (hidden || password || (subtype !== "FreeText" && fieldType !== "Tx")) return [];
      const value = subtype === "FreeText" ? contentsObj?.str : fieldValue;
      return [{ id, box: rect, text: typeof value === "string" ? value.replace(/\r\n?/g, "\n").trim() : "" }];
    },
  );
}
