// In place of the profile bar: signing in, and then which server and profile are in use.
import { h } from "../../js/dom/build.js";
import { droppedProfile } from "../session.js";
import { word } from "../setup/words.js";
import { reasonOf } from "../strings.js";
import { canConnect, connect, type Link, link, signOut } from "./connection.js";
import "./server.css";
import { serverWord } from "./words.js";

function notesOn({ exposure, model, caller }: NonNullable<Link["remote"]>): string[] {
  return [
    exposure && word(`${exposure}Note`),
    serverWord("sentTo"),
    model && serverWord("withModel", { model }),
    caller.who !== "token" && serverWord("signedInAs", { who: caller.who }),
  ].filter((note): note is string => Boolean(note));
}

export function mount(root: HTMLElement): void {
  const [name, notes] = [h("strong"), h("span", { class: "hint" })];
  const profile = h("p", { class: "profile-name" }, word("profile"), name, notes);
  // The reload takes the texts off a shared screen.
  const onclick = (): void => (signOut(), location.reload());
  const leave = h("button", { class: "quiet", onclick }, serverWord("signOut"));
  const notice = h("p", { class: "notice", role: "alert" });
  const again = h("button", { onclick: () => connect() }, serverWord("reconnect"));

  // It has no name, so no browser could put it in an address.
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    void connect(token.value.trim());
  };
  const form = h(
    "form",
    { class: "card sign-in", onsubmit },
    h("h1", {}, serverWord("signInTitle")),
    h("p", {}, serverWord("signInLead")),
    h("p", {}, serverWord("signInPrivacy")),
    h("label", {}, serverWord("token"), token),
    h("p", { class: "hint" }, serverWord("tokenHint")),
    h("button", { class: "primary" }, serverWord("signIn")),
  );
  const trouble = h("div", { class: "row server-trouble" }, notice, again);
  root.replaceChildren(profile, leave, form, trouble);

  link.watch(({ remote, isConnecting, failure }) => {
    const wasAsking = form.contains(document.activeElement);
    root.classList.toggle("signed-out", !remote);
    profile.hidden = !remote;
    name.textContent = remote?.name ?? "";
    notes.textContent = (remote ? notesOn(remote) : []).map((note) => ` · ${note}`).join("");
    leave.hidden = remote?.caller.by !== "token";
    form.hidden = canConnect() && (Boolean(remote) || Object(failure).code !== "unauthorized");
    notice.textContent = isConnecting ? serverWord("connecting") : failure ? reasonOf(failure) : "";
    again.hidden = !failure || !form.hidden;
    if (remote) token.value = "";
    if (!form.hidden && !isConnecting) {
      token.focus();
      token.select();
    }
    const heading =
      wasAsking && remote && document.querySelector<HTMLElement>("[data-view]:not([hidden]) h1");
    if (heading) Object.assign(heading, { tabIndex: -1 }).focus();
  });
  droppedProfile.watch((file) => file && (notice.textContent = serverWord("noOwnProfile")));
  if (canConnect()) void connect();
}
