/** What the page says when `pivotmark serve` checks for it. */
export const SERVER = {
  privacy: "Texts are sent to {server} to be checked, and are not stored. The key stays there.",
  classLead:
    "Looks for the watermark of the AI system whose key is loaded. It cannot see text from ChatGPT, Gemini or Claude. The files are read on this device. Their text is sent to {server} to be checked, and is not stored.",
  verifyLead:
    "Checks that a saved result is whole and shows what it records and, if this server signs its results, that it signed this one. The file stays on this device.",
  verifySigned: "The file is whole, and this server signed it",

  signInTitle: "Sign in",
  signInLead:
    "This page looks for the watermark of your school’s AI system. It cannot detect ChatGPT, Gemini or Claude.",
  signInPrivacy:
    "Files are read on this device, and their text is sent to {server}. It stores no text. It logs who checked, when, the verdict and a fingerprint of the text.",
  token: "Access token",
  tokenHint: "Whoever runs this server gives it to you. It is forgotten when you close this tab.",
  signIn: "Sign in",
  signOut: "Sign out",
  connecting: "Connecting…",
  reconnect: "Connect again",
  sentTo: "Texts are sent to {server}",
  signedInAs: "Signed in as {who}",
  withModel: "Second look by {model}",
  noOwnProfile: "This page checks with the server’s profile, and opens no other.",
};
