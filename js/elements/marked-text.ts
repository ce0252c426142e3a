// The text with its marks. Tokens get elements only in the blocks near the screen, so a long text costs little.
import { h } from "../dom/build.js";
import { type Passage, type RepairKind, type Tokens, TokenStatus } from "../report.js";
import type { Scale } from "./shades.js";
import { blocksOf, overlapping, type Span, tokensIn } from "./spans.js";

export interface Place extends Span {
  kind: RepairKind;
}

export interface Marks {
  text: string;
  tokens: Tokens;
  /** Absent when the text is not shaded. */
  scale: Scale | undefined;
  passages: Passage[];
  places: Place[];
  ignored: Span[];
}

interface Piece extends Span {
  element: HTMLElement;
}

interface Block extends Piece {
  pieces: Piece[];
  shaded: boolean;
}

/** A text up to this length is shaded whole. */
const SHORT = 10_000;
/** How much shows above a span that is scrolled to, so that the reader sees where it starts. */
const LEAD_IN_PX = 40;

export class MarkedText {
  readonly element: HTMLElement = h("div", { class: "text", part: "text", translate: "no" });
  #marks!: Marks;
  #blocks: Block[] = [];
  #highlighted: Piece[] = [];
  readonly #nearScreen = new Set<Element>();
  readonly #spans = new WeakMap<EventTarget, Span>();
  readonly #observer = new IntersectionObserver((entries) => this.#onScroll(entries), {
    rootMargin: "400px",
    scrollMargin: "400px",
  });

  /** It waits until the box has a size, which a hidden one has not. */
  readonly #opener = new ResizeObserver(() => {
    if (this.element.clientHeight === 0) return;
    this.#opener.disconnect();
    this.element.scrollTop = 0;
    this.scrollTo(this.element.querySelector("mark > span"));
  });

  /** A new text opens on its first passage. Blocks keep their elements, so an edit keeps the reader's place. */
  show(marks: Marks): void {
    if (this.#blocks.length === 0 || !isEdit(this.#marks.text, marks.text))
      this.#opener.observe(this.element);
    this.#marks = marks;
    const spans = blocksOf(marks.text);
    const isShort = marks.text.length <= SHORT;
    this.clear(spans.length);
    this.element.classList.toggle("long", !isShort);
    this.#blocks = spans.map((span, index) => {
      const element = this.#blocks[index]?.element ?? this.#addBlockElement();
      const block = { ...span, element, pieces: [], shaded: false };
      this.#draw(block, isShort || this.#nearScreen.has(element) || (index === 0 && !this.#nearScreen.size));
      return block;
    });
  }

  /** Drops every block but the first `keep`. */
  clear(keep = 0): void {
    for (const { element } of this.#blocks.splice(keep)) {
      this.#observer.unobserve(element);
      this.#nearScreen.delete(element);
      element.remove();
    }
  }

  /** The stretch of text that an event's target shows. */
  spanOf(target: EventTarget | null): Span | undefined {
    return target ? this.#spans.get(target) : undefined;
  }

  /** Highlights a span, or nothing, and gives the first element in it. */
  highlight(span: Span | undefined): HTMLElement | undefined {
    for (const { element } of this.#highlighted) element.classList.remove("current");
    const blocks = span ? overlapping(this.#blocks, span) : [];
    this.#highlighted = blocks.flatMap((block) => overlapping(this.#shade(block).pieces, span!));
    for (const { element } of this.#highlighted) element.classList.add("current");
    return this.#highlighted[0]?.element;
  }

  /** Scrolls the box, and not the page. */
  scrollTo(piece: Element | null): void {
    if (!piece) return;
    const box = this.element;
    box.scrollTop += piece.getBoundingClientRect().top - box.getBoundingClientRect().top - LEAD_IN_PX;
  }

  #addBlockElement(): HTMLElement {
    const element = this.element.appendChild(h("div"));
    this.#observer.observe(element);
    return element;
  }

  #onScroll(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#nearScreen.add(target);
      else this.#nearScreen.delete(target);
    }
    for (const block of this.#blocks) if (this.#nearScreen.has(block.element)) this.#shade(block);
  }

  #shade(block: Block): Block {
    if (!block.shaded && this.#marks.scale) this.#draw(block, true);
    return block;
  }

  #draw(block: Block, shaded: boolean): void {
    const { text, passages, places, ignored } = this.#marks;
    const scale = shaded ? this.#marks.scale : undefined;
    const content = new DocumentFragment();
    const outlines = new Map<Passage, HTMLElement>();
    block.shaded = shaded;
    block.pieces = this.#cut(block, Boolean(scale)).map((span) => {
      const element = document.createElement("span");
      element.textContent = text.slice(span.start, span.end);
      if (scale) element.className = this.#classOf(span, scale);
      else if (overlapping(ignored, span).length > 0) element.className = "ignored";
      const [[place], [passage]] = [overlapping(places, span), overlapping(passages, span)];
      if (place) element.dataset.disguised = place.kind;
      if (passage && !outlines.has(passage)) outlines.set(passage, content.appendChild(h("mark")));
      (passage ? outlines.get(passage)! : content).append(element);
      this.#spans.set(element, span);
      return { ...span, element };
    });
    block.element.replaceChildren(content);
  }

  /** Cuts a block wherever a mark begins or ends. */
  #cut(block: Span, atTokens: boolean): Span[] {
    const { tokens, passages, places, ignored } = this.#marks;
    const marked = [
      block,
      ...[passages, places, ignored].flatMap((spans: Span[]) => overlapping(spans, block)),
    ];
    const range = atTokens ? tokensIn(tokens, block) : [0, 0];
    const edges = new Set([
      ...marked.flatMap(({ start, end }) => [start, end]),
      ...tokens.start.subarray(...range),
      ...tokens.end.subarray(...range),
    ]);
    const cuts = [...edges].filter((at) => at >= block.start && at <= block.end).sort((a, b) => a - b);
    return cuts.slice(1).map((end, i) => ({ start: cuts[i]!, end }));
  }

  /** A character that several tokens share takes the darkest of their shades. */
  #classOf(span: Span, scale: Scale): string {
    const { tokens } = this.#marks;
    const [first, end] = tokensIn(tokens, span);
    if (first >= end) return "";
    let shade = -1;
    for (let i = first; i < end; i++)
      if (tokens.status[i] === TokenStatus.scored) shade = Math.max(shade, scale(i));
    return shade < 0 ? "unscored" : `shade-${shade}`;
  }
}

/** An edit leaves one end of a text alone, and most of its length. */
function isEdit(before: string, after: string): boolean {
  const keepsAnEnd = after.startsWith(before.slice(0, 100)) || after.endsWith(before.slice(-100));
  return keepsAnEnd && Math.abs(after.length - before.length) < before.length / 10;
}
