// How an HTML element shows its text: not at all, as a block, in which look, and with which white space.
import type { Look } from "../blocks.js";
import { isBoldWeight, type Declarations } from "./css.js";
import { integerOf } from "./list-markers.js";
import type { Attributes } from "./markup.js";
import { isMonospace } from "./style-names.js";

/** What an element inherits from the one around it. */
export interface Appearance extends Look {
  invisible: boolean;
  whitespace: "collapsed" | "line-ends" | "kept";
  heading: number | undefined;
  /** In a heading or a header cell, a weight or slant that a style sets is only the block's own look. */
  hasOwnLook: boolean;
  preformatted: boolean;
  quote: boolean;
}

export const PAGE_APPEARANCE: Appearance = {
  ...{ bold: false, italic: false, code: false, invisible: false, whitespace: "collapsed" },
  ...{ heading: undefined, hasOwnLook: false, preformatted: false, quote: false },
};

const BLOCK =
  /^(p|div|h[1-6]|li|[uod]l|menu|d[td]|pre|xmp|listing|textarea|blockquote|t[dhr]|table|caption|section|article|main|header|footer|aside|figure|figcaption|address|center|hr|details|summary|dialog|form|fieldset|legend|hgroup|iframe)$/;
const UNSEEN = /^(title|script|noscript|noembed|svg|nav|select|datalist|button|del|r[tp]|annotation)$/;
/** How LibreOffice, Word and Google Docs link to footnotes and comments and back. */
const NOTE_LINK = /^#(sd(foot|end)note|_ftn|_edn|_msocom|ftnt|cmnt)/;
/** What a browser adds after a selection, and a formula's second copy for screen readers. */
const UNSEEN_CLASS = /(^|\s)(Apple-interchange-newline|katex-mathml)(\s|$)/;

const WHITESPACE = new Map<string | undefined, Appearance["whitespace"]>([
  ["normal", "collapsed"],
  ["nowrap", "collapsed"],
  ["collapse", "collapsed"],
  ["pre-line", "line-ends"],
  ["preserve-breaks", "line-ends"],
  ["pre", "kept"],
  ["pre-wrap", "kept"],
  ["preserve", "kept"],
  ["break-spaces", "kept"],
]);

/** Whether an element is left out with all that it holds. */
export function isLeftOut(name: string, attributes: Attributes, style: Declarations): boolean {
  const { hidden, href = "", id = "", title } = attributes;
  // LibreOffice writes page headers, footers and notes as these divs.
  const isPageFurniture = title === "header" || title === "footer" || /^sd(foot|end)note/.test(id);
  const isClosed =
    (hidden !== undefined && hidden !== "until-found") ||
    (name === "dialog" && attributes.open === undefined);
  return (
    UNSEEN.test(name) ||
    (name === "template" && attributes.shadowrootmode === undefined) ||
    (style.get("display") ?? (isClosed && "none")) === "none" ||
    /^(foot|end|comment|header)/.test(style.get("mso-element") ?? "") ||
    UNSEEN_CLASS.test(attributes.class ?? "") ||
    NOTE_LINK.test(href) ||
    (name === "div" && isPageFurniture)
  );
}

export function isBlock(name: string, style: Declarations): boolean {
  const display = style.get("display") ?? "";
  if (display === "block") return name !== "br" && name !== "img";
  return BLOCK.test(name) && !(display === "inline" && (name === "div" || name === "p"));
}

export function appearanceOf(
  name: string,
  attributes: Attributes,
  style: Declarations,
  outer: Appearance,
): Appearance {
  const own = { ...outer };
  const heading = headingLevelOf(name, attributes, style);
  if (heading || name === "th") Object.assign(own, { heading, hasOwnLook: true, bold: false });
  own.quote ||= name === "blockquote" || /^Mso(Intense)?Quote$/.test(attributes.class ?? "");
  own.preformatted ||= /^(pre|xmp|listing)$/.test(name);
  if (/^(pre|xmp|listing|textarea)$/.test(name)) own.whitespace = "kept";
  own.whitespace =
    WHITESPACE.get(style.get("white-space-collapse") ?? style.get("white-space")) ?? own.whitespace;
  const visibility = style.get("visibility");
  if (visibility && visibility !== "inherit") own.invisible = /^(hidden|collapse)$/.test(visibility);

  own.bold ||= name === "b" || name === "strong";
  own.italic ||= /^(i|em|cite|dfn|var)$/.test(name);
  const [weight, slant] = [style.get("font-weight"), style.get("font-style")];
  const family = style.get("font-family") ?? attributes.face;
  if (family) own.code = isMonospace(family.split(",")[0] ?? "") || family.endsWith("monospace");
  own.code ||= /^(code|kbd|samp|tt)$/.test(name);
  if (own.hasOwnLook) return own;
  // Some chat windows show <strong> in a medium weight.
  if (weight && weight !== "inherit") own.bold = isBoldWeight(weight) || (own.bold && weight === "500");
  if (slant && slant !== "inherit" && !(own.quote && BLOCK.test(name))) own.italic = slant !== "normal";
  return own;
}

function headingLevelOf(name: string, attributes: Attributes, style: Declarations): number | undefined {
  if (/^h[1-6]$/.test(name)) return Number(name[1]);
  if (attributes.role === "heading") return integerOf(attributes["aria-level"]) ?? 2;
  return integerOf(style.get("mso-outline-level"));
}
