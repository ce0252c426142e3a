import { DEMO } from "../demo.js";
import { useProfile } from "../session.js";

export function mount(root: HTMLElement): void {
  root.replaceChildren();
  void useProfile(DEMO);
}
